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

// board states the rules that the values and the units make. A plain Sudoku needs none.
func (w wording) board(symbol func(v sudoku.Value, size int) string) []string {
	has := func(kinds ...sudoku.UnitKind) bool { return w.UnitsOfKind(kinds...) != nil }
	isJigsaw := w.Layout().Regions != nil
	if w.HasLayout() && !w.HasRules() && board.HasRegions(w.Shape) && !isJigsaw && !has(sudoku.DiagonalUnit, sudoku.WindowUnit) {
		return nil
	}
	values := slices.Collect(w.AllValues().All())
	fill := fmt.Sprintf("Fill each cell with a number from %d to %d", w.Number(1), w.Number(sudoku.Value(w.Size())))
	if symbols := join(values, " ", func(v sudoku.Value) string { return symbol(v, w.Size()) }); w.Number(1) == 1 && symbols != w.field(values) {
		fill += ", written as " + symbols
	}
	sentences := []string{fill}
	say := func(applies bool, sentence string) {
		if applies {
			sentences = append(sentences, sentence)
		}
	}
	hasLines, hasHoles := has(sudoku.RowUnit, sudoku.ColumnUnit), len(w.Board().Holes) > 0
	say(!hasLines, "Numbers may repeat in a row or a column")
	say(hasLines && !hasHoles, "No number repeats in a row or a column")
	say(hasLines && hasHoles, "The grids overlap, and no number repeats in a row or a column of any one grid")
	say(board.HasRegions(w.Shape), "No number repeats in a box or region with a thick outline")
	say(has(sudoku.DiagonalUnit), "No number repeats on a shaded diagonal")
	say(has(sudoku.WindowUnit), "No number repeats in a shaded window")
	say(has(sudoku.OtherUnit), "No number repeats in a shaded area")
	for _, group := range w.Board().Extra {
		sentences = append(sentences, strings.TrimSuffix(fmt.Sprintf("The cells %s, numbered in reading order, are off the grid: %.40s", group.Name, group.Label), ": "))
	}
	return sentences
}

// sentences state the rules that are never drawn, by the names of their types. A field stands in braces.
var sentences = map[string]string{
	"NoBoxes":           "",
	"AntiKnight":        "cells a knight's move apart differ",
	"AntiKing":          "cells a king's move apart differ",
	"AntiConsecutive":   "no two cells that share a side are consecutive",
	"AntiTaxicab":       "no two cells that hold n are just n steps apart, along rows and columns",
	"DisjointSets":      "cells at the same place in their boxes differ",
	"StrictKropki":      "neighbours without a dot are neither consecutive nor in the ratio of a black dot",
	"StrictWhiteDots":   "neighbours without a dot are not consecutive",
	"StrictBlackDots":   "neighbours without a dot are not in the ratio of a black dot",
	"StrictXV":          "neighbours without an X or a V add up to neither 10 nor 5",
	"DutchFlatmates":    "each 5 has a 1 just above it or a 9 just below",
	"NoRankTies":        "no two rows or columns read the same, from either end",
	"Doppelganger":      "each row, column and box has a 0 and lacks another number; no two of a kind lack the same, nor do the three that meet at a 0",
	"Squares":           "each 2x2 square has a number from each of {Sets}",
	"ChaosConstruction": "divide the grid into connected regions of {Size} cells, in which no number repeats",

	"Given":         "{Cell} is {Values}",
	"Quad":          "{Cells} have at least {Values}",
	"CountDistinct": "{Cell} counts the different numbers in {Cells}",
	"EqualSum":      "{Sets} have the same sum",
	"ValueIndexing": "{Index} tells which of {Cells} is the same as {Cell}",
	"Regex":         "{Cells} match the pattern {Pattern}",
	"NFA":           `{Segments} keep the rule of the machine "{Name}"`,
	"ChaosArrow":    "{Cell} plus {Offset} counts the cells that its region runs for along {Arms}",
	"ChaosCount":    "{Cell} plus {Offset} counts those of {Labels} that are in the region of the first",
}

// rule states a rule without the help of a picture.
func (w wording) rule(r sudoku.Rule) string {
	switch r := r.(type) {
	case rule.ConnectedValues:
		return strings.TrimSuffix(fmt.Sprintf("the cells of %s that hold %s form one connected piece of %d", cmp.Or(r.Group, "the grid"), w.field(r.Values), r.Size), " of 0")
	case rule.ContainExact:
		return fmt.Sprintf("%s have %s, and no more of %s", w.field(r.Cells), w.field(r.Values), w.field(sudoku.SetOf(r.Values...)|r.Absent))
	case rule.Cycle:
		return fmt.Sprintf("any %d cells in a row along %s hold one each of %s", len(r.Sets), w.field(r.Cells), w.field(r.Sets))
	case rule.WhiteDot:
		return fmt.Sprintf("%s and %s differ by %d", w.field(r.A), w.field(r.B), cmp.Or(r.Difference, 1))
	case rule.BlackDot:
		return fmt.Sprintf("one of %s and %s is %d times the other", w.field(r.A), w.field(r.B), cmp.Or(r.Ratio, 2))
	case rule.Cage:
		return strings.TrimSuffix(fmt.Sprintf("%s differ and add up to %d", w.field(r.Cells), r.Sum), " and add up to 0")
	case rule.Or:
		return "at least one of these holds: (" + join(r.Rules, "; ", w.rule) + ")"
	case rule.And:
		return "(" + join(r.Rules, " and ", w.rule) + ")"
	}
	var fills, named []string
	value := reflect.Indirect(reflect.ValueOf(r))
	for i := 0; value.Kind() == reflect.Struct && i < value.NumField(); i++ {
		if field := value.Type().Field(i); field.IsExported() {
			words := w.field(value.Field(i).Interface())
			if fills = append(fills, "{"+field.Name+"}", words); words != "" {
				named = append(named, strings.ToLower(field.Name)+" "+words)
			}
		}
	}
	if sentence, ok := sentences[board.Name(r)]; ok && value.Type().PkgPath() == reflect.TypeFor[rule.Or]().PkgPath() {
		return strings.NewReplacer(fills...).Replace(sentence)
	}
	// A rule that is drawn where it stands alone, or one of the user's own, is named with its fields.
	return strings.TrimSuffix(board.Name(r)+" with "+strings.Join(named, ", "), " with ")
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
