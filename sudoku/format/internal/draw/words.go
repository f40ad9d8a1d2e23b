package draw

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// A wording puts the rules of a shape into words.
type wording struct{ *sudoku.Shape }

// board says what a solver cannot assume of a board that has no layout.
func (w wording) board() []string {
	if w.HasLayout() {
		return nil
	}
	sentences := []string{fmt.Sprintf("Use the numbers %d to %d", w.Number(1), w.Number(sudoku.Value(w.Size())))}
	if b := w.Board(); w.UnitsOfKind(sudoku.RowUnit, sudoku.ColumnUnit) == nil {
		sentences = append(sentences, "Numbers may repeat in a row or a column")
	} else if len(b.Holes) > 0 {
		sentences = append(sentences, "The grids overlap, and each keeps the usual rules")
	}
	for _, group := range w.Board().Extra {
		sentences = append(sentences, strings.TrimSuffix(fmt.Sprintf("The cells %s, numbered in reading order, are off the grid: %.40s", group.Name, group.Label), ": "))
	}
	return sentences
}

// rule states a rule without the help of a picture.
func (w wording) rule(r sudoku.Rule) string {
	switch r := r.(type) {
	case rule.NoBoxes:
		return ""
	case rule.AntiKnight:
		return "cells a knight's move apart differ"
	case rule.AntiKing:
		return "cells a king's move apart differ"
	case rule.AntiConsecutive:
		return "no two cells that share a side are consecutive"
	case rule.AntiTaxicab:
		return "no two cells that hold n are just n steps apart, along rows and columns"
	case rule.DisjointSets:
		return "cells at the same place in their boxes differ"
	case rule.StrictKropki:
		return "neighbours without a dot are neither consecutive nor in the ratio of a black dot"
	case rule.StrictWhiteDots:
		return "neighbours without a dot are not consecutive"
	case rule.StrictBlackDots:
		return "neighbours without a dot are not in the ratio of a black dot"
	case rule.StrictXV:
		return "neighbours without an X or a V add up to neither 10 nor 5"
	case rule.DutchFlatmates:
		return "each 5 has a 1 just above it or a 9 just below"
	case rule.NoRankTies:
		return "no two rows or columns read the same, from either end"
	case rule.Doppelganger:
		return "each row, column and box has a 0 and lacks another number; no two of a kind lack the same, nor do the three that meet at a 0"
	case rule.Squares:
		return "each 2x2 square has a number from each of " + w.field(r.Sets)
	case rule.ChaosConstruction:
		return fmt.Sprintf("divide the grid into connected regions of %d cells, in which no number repeats", r.Size)
	case rule.ConnectedValues:
		return strings.TrimSuffix(fmt.Sprintf("the cells of %s that hold %s form one connected piece of %d", cmp.Or(r.Group, "the grid"), w.field(r.Values), r.Size), " of 0")
	case rule.Or:
		return "at least one of these holds: " + w.rules(r.Rules, "; ")
	case rule.And:
		return w.rules(r.Rules, " and ")
	}
	return w.local(r)
}

// local is for the rules on some cells.
func (w wording) local(r sudoku.Rule) string {
	say := func(format string, fields ...any) string {
		for i, field := range fields {
			fields[i] = w.field(field)
		}
		return fmt.Sprintf(format, fields...)
	}
	switch r := r.(type) {
	case rule.Given:
		return say("%v is %v", r.Cell, r.Values)
	case rule.Quad:
		return say("%v have at least %v", r.Cells, r.Values)
	case rule.ContainExact:
		return say("%v have %v, and no more of %v", r.Cells, r.Values, sudoku.SetOf(r.Values...)|r.Absent)
	case rule.CountDistinct:
		return say("%v counts the different numbers in %v", r.Cell, r.Cells)
	case rule.EqualSum:
		return say("%v have the same sum", r.Sets)
	case rule.ValueIndexing:
		return say("%v tells which of %v is the same as %v", r.Index, r.Cells, r.Cell)
	case rule.Cycle:
		return say("any %v cells in a row along %v hold one each of %v", len(r.Sets), r.Cells, r.Sets)
	case rule.Regex:
		return say("%v match the pattern %v", r.Cells, r.Pattern)
	case rule.NFA:
		return say("%v keep the rule of the machine \"%v\"", r.Segments, r.Name)
	case rule.ChaosArrow:
		return say("%v plus %v counts the cells that its region runs for along %v", r.Cell, r.Offset, r.Arms)
	case rule.ChaosCount:
		return say("%v plus %v counts those of %v that are in the region of the first", r.Cell, r.Offset, r.Labels)
	}
	// A rule that is drawn where it stands alone, or one of the user's own, is named with its fields.
	var fields []string
	if value := reflect.Indirect(reflect.ValueOf(r)); value.Kind() == reflect.Struct {
		for field, value := range value.Fields() {
			if field.IsExported() && w.field(value.Interface()) != "" {
				fields = append(fields, strings.ToLower(field.Name)+" "+w.field(value.Interface()))
			}
		}
	}
	return strings.TrimSuffix(board.Name(r)+" with "+strings.Join(fields, ", "), " with ")
}

func (w wording) rules(rules []sudoku.Rule, separator string) string {
	return "(" + join(rules, separator, w.rule) + ")"
}

// field puts a field of a rule into words, if it is of a kind that has any.
func (w wording) field(field any) string {
	number := func(v sudoku.Value) string { return fmt.Sprint(w.Number(v)) }
	switch field := field.(type) {
	case int, string:
		return fmt.Sprint(field)
	case []int:
		return strings.Trim(fmt.Sprint(field), "[]")
	case sudoku.Cell:
		return w.CellName(field)
	case []sudoku.Cell:
		return join(field, " ", w.CellName)
	case [][]sudoku.Cell:
		return join(field, " / ", func(cells []sudoku.Cell) string { return w.field(cells) })
	case []sudoku.Value:
		return cmp.Or(join(field, " ", number), "anything")
	case sudoku.ValueSet:
		return cmp.Or(join(slices.Collect((field&w.AllValues()).All()), " or ", number), "nothing")
	case []sudoku.ValueSet:
		return join(field, " / ", func(set sudoku.ValueSet) string { return w.field(slices.Collect(set.All())) })
	case rule.View:
		return fmt.Sprintf([...]string{rule.Left: "row %d from the left", rule.Right: "row %d from the right",
			rule.Top: "column %d from the top", rule.Bottom: "column %d from the bottom"}[field.From], field.Index+1)
	case rule.Direction:
		return [...]string{rule.DownRight: "down and right", rule.DownLeft: "down and left", rule.UpLeft: "up and left", rule.UpRight: "up and right"}[field]
	case rule.Index:
		return [...]string{rule.ColumnIndex: "of columns", rule.RowIndex: "of rows", rule.BoxIndex: "of boxes"}[field]
	}
	return ""
}

func join[T any](list []T, separator string, word func(T) string) string {
	words := make([]string, len(list))
	for i, element := range list {
		words[i] = word(element)
	}
	return strings.Join(words, separator)
}
