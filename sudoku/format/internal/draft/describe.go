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
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/killer"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// Describe gives d the shape, the alphabet and the cages that fields state. Those
// of the fields without a grid that are no labels become its unread parts.
func (h *Hints) Describe(d *Draft, fields []Field) {
	var doubtful []*Field
	for i := range fields {
		f := &fields[i]
		if f.Grid == d || d.Err != nil || f.Grid == nil && doubt.IsUnset(f.Text) && !f.IsUnread() {
			continue
		}
		var isApplied bool
		if isApplied, d.Err = d.apply(f); !isApplied && f.Grid == nil && f.IsUnread() {
			doubtful = append(doubtful, f)
		}
	}
	for _, f := range doubtful {
		if !h.appliesKind(d, f) {
			d.Unread = d.Unread.With(f.Part())
		}
	}
}

// Describes reports whether a field may say more about a puzzle than its cells do.
func (f *Field) Describes() bool {
	return f.Role == Shape || f.Role == Regions || f.Grid == nil && f.IsUnread()
}

// IsUnread reports whether a field without a grid is in doubt, unless it can be applied.
func (f *Field) IsUnread() bool {
	return f.Judge() == doubt.Unread
}

// Judge says what a field without a grid holds.
func (f *Field) Judge() doubt.Content {
	switch {
	case f.Role == Result, f.Role == Solution && f.Heading < doubt.Rules:
		return doubt.Nothing // an answer may reason about cells
	case f.Role == Progress && (f.IsNested || isMoves(f.Text)):
		return doubt.Nothing
	case f.IsNested:
		return f.Heading.OfList(f.Content)
	case f.Content != doubt.Nothing:
		return f.Content
	}
	return f.Heading.OfText(f.Text)
}

// isMoves reports whether text is numbers and entries like r1c2=5, without a word.
func isMoves(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) && !strings.ContainsRune("rcRC", r) || strings.ContainsRune("+<>", r)
	})
}

// Part returns a field as an unread part.
func (f *Field) Part() doubt.Part {
	isProse := !f.IsNested && f.Grid == nil && strings.Contains(f.Text, " ") && !strings.ContainsAny(f.Text[:1], "[{(")
	return doubt.Part{Name: token.CleanLabel(cmp.Or(f.Name, "text")), Text: f.written(), IsProse: isProse}
}

func (f *Field) written() string {
	if f.IsNested {
		return f.Raw
	}
	return f.Text
}

// kindsOfShape are the names of the variants that a layout or cages can make up.
var kindsOfShape = token.Pattern(`(diagonal|^x$|\bx sudoku|sudoku ?x\b)|(windoku|hyper)|(jigsaw|irregular|squiggly)|(killer)`)

// appliesKind reports whether a field like "variant" names only what d has.
func (h *Hints) appliesKind(d *Draft, f *Field) bool {
	kind := spaced(f.Text)
	if doubt.IsTrue(kind) {
		kind = spaced(f.Name)
	} else if f.Heading == doubt.Kind || strings.HasPrefix(f.Name, "variant") {
		if (d.Variant != "" || d.Rules != nil) && !doubt.NamesCells(f.Text) {
			return true // the notation says which rules there are
		}
	}
	has := []bool{
		d.Layout.Diagonal || h.Layout.Diagonal, d.Layout.Windoku || h.Layout.Windoku,
		d.Layout.Regions != nil || h.Layout.Regions != nil, d.Cages != nil,
	}
	matches := kindsOfShape().FindAllStringSubmatch(kind, -1)
	for _, match := range matches {
		if !has[slices.IndexFunc(match[1:], func(name string) bool { return name != "" })] {
			return false
		}
	}
	return matches != nil && doubt.IsStock(kindsOfShape().ReplaceAllString(kind, ""))
}

// apply gives d the shape, the regions or the cages in a field, and reports whether it has any.
func (d *Draft) apply(f *Field) (isApplied bool, err error) {
	switch {
	case f.Role == Shape:
		return !doubt.NamesCells(f.Text), d.describeShape(spaced(f.Name), f)
	case f.Role == Regions && f.IsNested && f.Grid != nil:
		d.Layout.Regions, err = numberRegions(f.Grid.Tokens())
	case f.Role == Regions && !f.IsNested && len(f.Text) >= MinCells && (f.Grid != nil || strings.EqualFold(f.Name, "regions")):
		d.Layout.Regions, err = ParseRegions(f.Text)
	case f.HasCages():
		d.Cages = killer.ParseCages(f.written())
		return d.Cages != nil, nil
	default:
		return false, nil
	}
	return true, err
}

// HasCages reports whether the name of a field says that it lists the cages of a killer.
func (f *Field) HasCages() bool {
	return f.Heading == doubt.Variant && strings.HasSuffix(strings.ToLower(f.Name), "cages")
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

var boxInTitle = token.Pattern(`(?i)\b(?:box(?:es)?|blocks?)(?: size)?[ :=]+(\dx\d)\b|\b(\dx\d) (?:box|block)`)

// BoxInTitle returns the boxes that a title like "Boxes 3x2" gives a grid of some size.
func BoxInTitle(title string, size int) (rows, cols int, ok bool) {
	if !strings.Contains(title, "x") {
		return 0, 0, false
	}
	if match := boxInTitle().FindStringSubmatch(title); match != nil {
		rows, cols, _ = ParseBox(match[1] + match[2])
	}
	return rows, cols, rows > 0 && rows*cols == size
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
	regions := board.Labels(board.Groups(labels))
	if _, err := sudoku.NewShape(sudoku.Layout{Regions: regions}); err != nil {
		return nil, err
	}
	return regions, nil
}

// AsMap returns the regions of a jigsaw if d is their map, and otherwise nil. In a
// map most cells have a neighbour with their label, in a solution none has.
func (d *Draft) AsMap() []int {
	size := Side(d.Count())
	if d.Err != nil || d.IsClues || size < sudoku.MinSize || size*size != d.Count() {
		return nil
	}
	if d.Digits != "" && strings.Count(d.Digits, d.Digits[:1]) != size || d.Digits == "" && token.Copies(d.Cells, d.Cells[0]) != size {
		return nil
	}
	across, down := touching(d.Cells, size)
	if d.Digits != "" {
		across, down = touching([]byte(d.Digits), size)
	}
	// A connected region has size-1 such pairs at least. Mere rows or columns make no jigsaw.
	if across == 0 || down == 0 || 4*(across+down) < 3*size*(size-1) || slices.Contains(d.Tokens(), ".") {
		return nil
	}
	regions, _ := numberRegions(d.Tokens())
	return regions
}

// touching counts the neighbours in a square that have one label.
func touching[Label comparable](labels []Label, size int) (across, down int) {
	for cell := 1; cell < len(labels); cell++ {
		if labels[cell] == labels[cell-1] && cell%size > 0 {
			across++
		}
		if cell >= size && labels[cell] == labels[cell-size] {
			down++
		}
	}
	return across, down
}
