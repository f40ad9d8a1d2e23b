package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/killer"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// Columns remember which fields of a list of records hold the puzzle and the
// solution. The first whole record decides, so that in a later one no other field
// can stand in for a puzzle that is missing.
type Columns struct {
	// Puzzle and Solution are names, or numbers from 1 where fields have no names.
	Puzzle, Solution string
	// Cells is how many that record has.
	Cells int
	// Answers are the fields that have held a stated solution so far.
	Answers []string
}

func key(fields []Field, i int) string {
	if fields[i].Name != "" {
		return fields[i].Name
	}
	return strconv.Itoa(i + 1)
}

func isColumn(fields []Field, i int, column string) bool {
	return column != "" && (strings.EqualFold(fields[i].Name, column) || column == strconv.Itoa(i+1))
}

func hasField(fields []Field, name string) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return strings.EqualFold(f.Name, name) })
}

// A choice is the indexes of some fields.
type choice []int

// prefer narrows the choice, unless that would leave nothing.
func (c choice) prefer(is func(i int) bool) choice {
	if len(c) < 2 || !slices.ContainsFunc(c, is) {
		return c
	}
	return slices.DeleteFunc(c, func(i int) bool { return !is(i) })
}

// choose goes by the hints, then by the names, and then sets ids, hashes and maps aside.
func (h *Hints) choose(fields []Field) (c choice) {
	isNamed := hasField(fields, h.Column)
	whole, hasClues, rules := 0, false, ""
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Grid != nil && f.Grid.Variant != "" }); i >= 0 {
		rules = fields[i].Grid.Variant
	}
	for i, f := range fields {
		if f.Grid == nil || isColumn(fields, i, h.AnswerColumn) || f.Role < Solution && !isColumn(fields, i, h.Column) && (f.Grid.Variant == "" || f.Role == Result) {
			continue
		}
		if isMap := f.Heading >= doubt.Rules && f.Grid.IsFull(); h.Column == "" && !isMap || isColumn(fields, i, h.Column) || f.IsNested && !isNamed && !isMap {
			if c = append(c, i); h.IsWhole(f.Grid) || rules != "" && (f.Grid.Err == nil || f.Grid.Oblong != nil) && f.Role >= Board && variant.StatesBoard(rules) {
				whole = max(whole, f.Grid.Count())
				hasClues = hasClues || f.Grid.Variant == "" && f.Role >= None && !f.Grid.Solves(rules) && f.Grid.AsMap() == nil
			}
		}
	}
	// Rules beside a grid are a part of it, whatever their names.
	c = c.prefer(func(i int) bool { return !hasClues || fields[i].Grid.Variant == "" })
	c = c.prefer(func(i int) bool { return fields[i].Heading < doubt.Rules || fields[i].Grid.Variant != "" })
	best := Result
	for _, i := range c {
		best = max(best, fields[i].Role)
	}
	c = c.prefer(func(i int) bool { return fields[i].Role == best })
	c = c.prefer(func(i int) bool { return fields[i].Grid.Variant == "" || !variant.IsShortLink(fields[i].Grid.Variant) })
	c = c.prefer(func(i int) bool { return fields[i].Grid.Variant != "" })
	c = c.prefer(func(i int) bool { return fields[i].IsNested || !h.isID(fields[i].Grid, whole) })
	return c.prefer(func(i int) bool { return fields[i].Grid.AsMap() == nil })
}

// isID reports whether d is an id or a hash, given the cells of the largest whole grid beside it.
func (h *Hints) isID(d *Draft, whole int) bool {
	if d.Err != nil || d.Variant != "" || whole == 0 || d.Count() == whole {
		return false
	}
	isHash := whole == ClassicCells && token.IsAlphanumeric(d.Run) && !token.IsNumber(d.Run)
	return h.IsWhole(d) || isHash || 2*d.Count() < whole
}

// Record returns the one puzzle among the fields of a line or a row, or nil if none holds a grid.
func (h *Hints) Record(line int, fields []Field, columns *Columns) *Draft {
	c := h.choose(fields)
	if len(c) == 0 {
		if d := h.cagesAlone(fields); d != nil {
			return d
		}
		if h.Column != "" && slices.ContainsFunc(fields, func(f Field) bool { return f.Grid != nil && f.Role >= Solution }) {
			return Faulty(line, "no puzzle in column %s", token.Quote(h.Column))
		}
		return nil
	}
	if first := fields[c[0]].Grid; strings.HasSuffix(first.Run, lostDigits) &&
		slices.ContainsFunc(fields, func(f Field) bool { return f.Grid != first && isRoundedSolution(f.Grid) }) {
		return Faulty(line, "a spreadsheet turned the digits into a number, and kept only the first 15; %s", spreadsheetAdvice)
	}
	if own := expected(fields, *columns); own >= 0 && columns.Puzzle != "" && fields[own].Name != "" && fields[own].Grid != nil && h.IsWhole(fields[own].Grid) {
		c = choice{own}
	}
	c = c.prefer(func(i int) bool { return !fields[i].Grid.IsFull() })
	if first := fields[c[0]].Grid; len(c) > 1 && (first.IsFull() || !h.IsWhole(first)) {
		c = c[:1]
	}
	if c = c.prefer(func(i int) bool { return h.IsWhole(fields[i].Grid) }); len(c) > 1 {
		return Faulty(line, "%w: %d fields could be the puzzle; choose one with --column", ErrAmbiguous, len(c))
	}
	return h.single(fields, c[0], columns)
}

const lostDigits = "000000000000000000000000000000000000000000000000000000000000"

func isRoundedSolution(d *Draft) bool {
	return d != nil && d.Digits != "" && strings.HasSuffix(d.Run, lostDigits) && !strings.Contains(d.Run[:14], "0")
}

// Members returns the puzzles among the members of an object, which may hold several.
func (h *Hints) Members(fields []Field, columns *Columns) (puzzles []*Draft) {
	c := h.choose(fields)
	differ := func(i int) bool { return fields[i].Name != fields[c[0]].Name }
	if isOpen := func(i int) bool { return !fields[i].Grid.IsFull() }; slices.ContainsFunc(c, differ) && token.Count(c, isOpen) == 1 {
		c = c.prefer(isOpen)
	}
	if len(c) == 0 || len(c) == 1 && fields[c[0]].Role <= None && fields[c[0]].Grid.IsFull() {
		if d := h.cagesAlone(fields); d != nil {
			return []*Draft{d}
		}
	}
	if len(c) == 1 {
		return []*Draft{h.single(fields, c[0], columns)}
	}
	var solutions []*Draft
	var unread doubt.Parts
	for i, f := range fields {
		switch {
		case f.Grid == nil || slices.Contains(c, i):
		case f.Role == Solution || f.Role == None && f.Grid.IsFull():
			solutions = append(solutions, f.Grid)
		case f.Role >= None && h.Column == "" && h.IsWhole(f.Grid):
			unread = unread.With(f.Part())
		}
	}
	unanswered := slices.Clone(c).prefer(func(i int) bool { return len(solutions) == len(c) || fields[i].Grid.Stated == nil })
	for n, i := range unanswered {
		if d := fields[i].Grid; len(solutions) == len(unanswered) {
			d.Stated = append(d.Stated, solutions[n])
		} else if solutions != nil {
			d.Unread = d.Unread.With(UnmatchedSolutions)
		}
	}
	for _, i := range c {
		d := fields[i].Grid
		if d.Unread = d.Unread.With(unread...); slices.ContainsFunc(c, differ) {
			d.Label = cmp.Or(d.Label, fields[i].Name)
		}
		h.Describe(d, fields)
		puzzles = append(puzzles, d)
	}
	return puzzles
}

// cagesAlone returns the killer of a record that has cages and no clues, or else nil.
func (h *Hints) cagesAlone(fields []Field) *Draft {
	i := slices.IndexFunc(fields, func(f Field) bool { return f.HasCages() && killer.ParseCages(f.written()) != nil })
	if i < 0 || slices.ContainsFunc(fields, func(f Field) bool { return f.Role == Puzzle && len(f.Text) >= MinCells }) {
		return nil
	}
	size := killer.Span(killer.ParseCages(fields[i].written()))
	for _, f := range fields {
		if stated, err := strconv.Atoi(f.Text); err == nil && slices.Contains([]string{"size", "grid size", "n"}, spaced(f.Name)) {
			size = min(max(stated, 0), LongestRow)
		}
	}
	empty := Field{Role: Givens, Grid: &Draft{Line: fields[i].Line, HasRows: true, Cells: slices.Repeat([]string{"."}, size*size)}}
	return h.single(append(slices.Clip(fields), empty), len(fields), new(Columns))
}

// single gives the puzzle in a field what the other fields say about it.
func (h *Hints) single(fields []Field, at int, columns *Columns) *Draft {
	puzzle, d := fields[at], fields[at].Grid
	d.IsClues = strings.EqualFold(puzzle.Name, "puzzle")
	if puzzle.Role == Progress && h.Column == "" {
		d.Notes = append(d.Notes, fmt.Sprintf("the puzzle was taken from %s, which may not hold the givens (see --column)", token.Quote(puzzle.Name)))
	}
	var stated choice
	for i, f := range fields {
		switch g := f.Grid; {
		case i == at:
		case h.isStated(fields, i, at):
			stated = append(stated, i)
		case g == nil || f.Role == Result:
		case g.Variant != "":
			if !variant.IsShortLink(g.Variant) && g.Variant != d.Variant {
				d.Rules, d.Unread = slices.Concat(d.Rules, []string{g.Variant}, g.Rules), d.Unread.With(g.Unread...)
			}
		case f.Role < Solution:
		case g.Count() == d.Count() && g.AsMap() != nil && f.Name != "label":
			d.Layout.Regions = g.AsMap()
		case f.Role == Progress:
			d.Played = g
		case h.isSecondGrid(f, d):
			d.Unread = d.Unread.With(f.Part())
		}
	}
	d.TakeBoard()
	if missing := h.standsIn(fields, at, len(stated) == 0, *columns); missing != nil {
		return missing
	}
	if h.state(d, fields, stated, columns); columns.Puzzle == "" && h.IsWhole(d) {
		if columns.Puzzle, columns.Cells = key(fields, at), d.Count(); len(stated) > 0 {
			columns.Solution = key(fields, stated.prefer(func(i int) bool { return fields[i].Grid != nil && fields[i].Grid.IsFull() })[0])
		}
	}
	h.Describe(d, fields)
	_, label := LabelOf(fields)
	if puzzle.Name != "" {
		d.Columns = slices.Grow(d.Columns, len(fields)-1)
	}
	for i, f := range fields {
		column := Column{Name: f.Name, Text: f.written(), IsJSON: f.IsNested}
		switch {
		case i == at || f.Name == "" || f.Role == Shape || f.Role == Regions && d.Layout.Regions != nil:
			continue
		case f.Grid != nil && f.Grid.Variant != "" && slices.Contains(d.Rules, f.Grid.Variant), f.HasCages() && d.Cages != nil:
			continue
		case i == label && d.Label == "":
			d.Label, column.Use = f.Text, AsLabel
		case len(stated) == 1 && stated[0] == i && f.Grid != nil && f.Grid.IsFull():
			column.Use = AsSolution
		}
		d.Columns = append(d.Columns, column)
	}
	return d
}

// isSecondGrid reports whether a field holds a grid that is neither the puzzle again, nor an id, nor one that the user has passed over.
func (h *Hints) isSecondGrid(f Field, puzzle *Draft) bool {
	switch g := f.Grid; {
	case f.Heading >= doubt.Rules:
		return true
	case h.Column != "" && h.IsWhole(g), h.AnswerColumn != "" && (f.Role == Solution || g.IsFull()), g.isCopyOf(puzzle):
		return false
	case f.IsNested || h.IsWhole(g) && g.Count() >= min(puzzle.Count(), ClassicCells):
		return h.IsWhole(g) || f.Heading != doubt.Facts
	}
	return f.Name != "" && f.IsUnread()
}

// expected returns the index of the field that should hold the puzzle, or -1.
// Before the first whole record that is one which is named so, and is no mere number.
func expected(fields []Field, columns Columns) int {
	for i, f := range fields {
		if key(fields, i) == columns.Puzzle || columns.Puzzle == "" && f.Role >= Board && f.Role != Givens && !f.IsShortNumber() && !strings.HasSuffix(spaced(f.Name), " id") {
			return i
		}
	}
	return -1
}

// Missing returns the record of fields that lack their puzzle, or nil if none of them should hold it.
func (h *Hints) Missing(fields []Field, columns Columns) *Draft {
	switch i := expected(fields, columns); {
	case i < 0:
		return nil
	case strings.TrimSpace(fields[i].Text) == "" || fields[i].IsNested:
		return Faulty(fields[i].Line, "no puzzle in column %s", token.Quote(key(fields, i)))
	default:
		return h.NoPuzzle(fields[i].Line, fields[i].Text, columns.Cells)
	}
}

// standsIn returns the record's fault if the grid in a field only stands in for the puzzle.
func (h *Hints) standsIn(fields []Field, at int, isLone bool, columns Columns) *Draft {
	f, own := fields[at], expected(fields, columns)
	isLone = isLone && f.Grid.IsFull()
	switch {
	case h.Column != "" || f.Grid.Err != nil || own == at:
	case isLone && own < 0 && (f.Role == Solution || f.Role == None && slices.ContainsFunc(fields, isLostPuzzle)):
		return Faulty(f.Line, "a solution without its puzzle; if %s is the puzzle, name it with --column", token.Quote(key(fields, at)))
	case isLone && columns.Puzzle == "" && f.Role <= None && at > 0 && own < 0 && isCutShort(fields[at-1]):
		return h.Missing(fields, Columns{Puzzle: key(fields, at-1), Cells: f.Grid.Count()})
	case isLone && columns.Solution != "":
		return cmp.Or(h.Missing(fields, columns), Faulty(f.Line, "no puzzle in column %s", token.Quote(columns.Puzzle)))
	case own < 0 || f.Name == "" || fields[own].Role < f.Role || fields[own].Grid != nil && h.IsWhole(fields[own].Grid):
	case columns.Puzzle != "" || f.Role < Board && (f.Role == Solution || h.IsStray(f.Grid)):
		return h.Missing(fields, columns)
	}
	return nil
}

// isCutShort tells what is left of a puzzle from an id or a rating.
func isCutShort(f Field) bool {
	isCells := token.Only(f.Text, func(r rune) bool { return token.IsDigit(r) || token.IsBlankRune(r) })
	return !f.IsNested && f.LabelRank == 0 &&
		(f.Text == "null" || isCells && (f.Text == "" || f.Text[0] == '.' || strings.Contains(f.Text, "..") || len(f.Text) >= MinCells))
}

// isLostPuzzle reports whether a field is text, such as a prompt, that may have a puzzle which was not found.
func isLostPuzzle(f Field) bool {
	return f.Grid == nil && strings.Contains(f.Text, " ") && MayHoldGrid(f.Text) && f.LabelRank == 0
}
