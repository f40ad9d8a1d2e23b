package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
)

// Describe gives d the shape and the alphabet that fields state. It refuses d if they state a rule.
func (h *Hints) Describe(d *Draft, fields []Field) {
	var kinds []*Field
	for i := range fields {
		switch f := &fields[i]; {
		case f.Grid == d || d.Err != nil || !f.Describes() || f.Grid == nil && isUnset(f.Text):
		case f.Role < Solution:
			d.Err = d.describe(f)
		default:
			kinds = append(kinds, f)
		}
	}
	for _, f := range kinds {
		if d.Err == nil && d.Variant == "" && !h.appliesKind(d, f) {
			d.Err = ruleError(f)
		}
	}
}

func ruleError(f *Field) error {
	return fmt.Errorf("the field %s looks like a rule that is not applied", token.Quote(f.Name))
}

// appliesKind reports whether d has all that a field like "variant" or "rules" calls for.
func (h *Hints) appliesKind(d *Draft, f *Field) bool {
	kind := spaced(f.Text)
	if kind == "true" {
		kind = spaced(f.Name)
	}
	return !ruleWords().MatchString(diagonalKind().ReplaceAllString(kind, "")) &&
		(!f.IsNested || usualKind().MatchString(kind) || !strings.Contains(strings.ToLower(f.Name), "rule")) &&
		(!diagonalKind().MatchString(kind) || d.Layout.Diagonal || h.Layout.Diagonal) &&
		(!windokuKind().MatchString(kind) || d.Layout.Windoku || h.Layout.Windoku) &&
		(!jigsawKind().MatchString(kind) || d.Layout.Regions != nil || h.Layout.Regions != nil)
}

var (
	usualKind    = token.Pattern(`^((classic|standard|normal|regular|vanilla|sudoku|rows?|col(umn)?s?|box(es)?|blocks?) ?)+$`)
	diagonalKind = token.Pattern(`diagonal|^x$|\bx sudoku|sudoku ?x\b`)
	windokuKind  = token.Pattern(`windoku|hyper`)
	jigsawKind   = token.Pattern(`jigsaw|irregular|squiggly`)
)

// isUnset reports whether a value says that its field does not apply.
func isUnset(text string) bool {
	return slices.Contains([]string{"", "0", "0.0", "false", "no", "n", "off", "null", "none", "nil", "nan", "na", "n/a", "-", "[]", "{}"}, strings.ToLower(text))
}

func (d *Draft) describe(f *Field) (err error) {
	switch {
	case f.Role == Shape:
		return d.describeShape(spaced(f.Name), f)
	case f.Role == Regions && f.IsNested && f.Grid != nil:
		d.Layout.Regions, err = numberRegions(f.Grid.Tokens())
	case f.Role == Regions && len(f.Text) >= MinCells && (f.Grid != nil || strings.EqualFold(f.Name, "regions")):
		d.Layout.Regions, err = ParseRegions(f.Text)
	case !f.IsNested && len(f.Text) < MinCells && listOfRules().MatchString(spaced(f.Name)):
	case f.Role == Rule && !usualKind().MatchString(spaced(f.Text)), f.Role == Regions && f.IsNested:
		return ruleError(f)
	}
	return err
}

func (d *Draft) describeShape(name string, f *Field) (err error) {
	side, sideErr := strconv.Atoi(token.WholeNumber(f.Text))
	switch hasEnd := func(ends ...string) bool {
		return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(name, end) })
	}; {
	case name == "alphabet":
		d.Alphabet, err = Alphabet(f.Text).Expand()
	case hasEnd("diagonal", "diagonals", "windoku", "hyper") && !slices.Contains([]string{"true", "1", "yes", "y", "on", "both"}, strings.ToLower(f.Text)):
		return fmt.Errorf("the field %s is neither true nor false", token.Quote(f.Name))
	case hasEnd("diagonal", "diagonals"):
		d.Layout.Diagonal = true
	case hasEnd("windoku", "hyper"):
		d.Layout.Windoku = true
	case sideErr != nil:
		if rows, cols, err := ParseBox(strings.Join(strings.FieldsFunc(f.Text, func(r rune) bool { return !token.IsDigit(r) }), "x")); err == nil {
			d.Layout.BoxRows, d.Layout.BoxCols = rows, cols
		}
	case hasEnd("w", "width", "cols", "columns"):
		d.Layout.BoxCols = side
	case hasEnd("h", "height", "rows"):
		d.Layout.BoxRows = side
	}
	return err
}

// ParseBox reads the size of a box, written as rows by columns: "2x3".
func ParseBox(text string) (rows, cols int, err error) {
	before, after, _ := strings.Cut(strings.ToLower(text), "x")
	rows, rowsErr := strconv.Atoi(before)
	cols, colsErr := strconv.Atoi(after)
	if rowsErr != nil || colsErr != nil || rows < 1 || cols < 1 {
		return 0, 0, fmt.Errorf("the box %q is not rows by columns, like 2x3", text)
	}
	return rows, cols, nil
}

// ParseRegions reads the map of a jigsaw, whose labels are words or else characters.
func ParseRegions(text string) ([]int, error) {
	labels := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(labels) == 0 {
		return nil, errors.New("no region labels found")
	}
	byWord, wordErr := numberRegions(labels)
	if wordErr == nil {
		return byWord, nil
	}
	byChar, charErr := numberRegions(token.Characters(strings.Join(labels, "")))
	if charErr != nil && IsSquare(len(labels)) && len(labels) > MaxSymbolSize {
		return nil, wordErr
	}
	return byChar, charErr
}

func numberRegions(labels []string) ([]int, error) {
	regions, numbers := make([]int, len(labels)), map[string]int{}
	for cell, label := range labels {
		numbers[label] = cmp.Or(numbers[label], len(numbers)+1)
		regions[cell] = numbers[label] - 1
	}
	if _, err := sudoku.NewShape(sudoku.Layout{Regions: regions}); err != nil {
		return nil, err
	}
	return regions, nil
}

// AsMap returns the regions of a jigsaw if d is their map, and otherwise nil. In a
// map most cells have a neighbour with their label, in a solution none has.
func (d *Draft) AsMap() []int {
	size := Side(d.Count())
	if d.Err != nil || size < sudoku.MinSize || size*size != d.Count() || strings.Contains(d.Run, ".") ||
		d.Digits != nil && strings.Count(d.Run, d.Run[:1]) != size {
		return nil
	}
	labels, across, down := d.Tokens(), 0, 0
	for cell, label := range labels {
		if cell%size > 0 && label == labels[cell-1] {
			across++
		}
		if cell >= size && label == labels[cell-size] {
			down++
		}
	}
	// A connected region has size-1 such pairs at least. Mere rows or columns make no jigsaw.
	if across == 0 || down == 0 || 4*(across+down) < 3*size*(size-1) || token.Count(labels, func(l string) bool { return l == labels[0] }) != size {
		return nil
	}
	regions, _ := numberRegions(labels)
	return regions
}
