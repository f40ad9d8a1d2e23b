package format

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A field is a word of a line, a column of a table, or a member of an object or an element.
type field struct {
	name string
	role role
	text string
	line int
	grid *draft // if the field holds a grid, even a damaged one
	// isNested says that grid came from an inner container rather than from text.
	isNested bool
}

// A role is what a name says about a grid. The greater, the surer that it is the puzzle.
type role int

const (
	roleRegions role = iota - 3
	roleSolution
	roleProgress
	roleNone
	roleBoard
	rolePuzzle
	roleGivens
)

func roleOf(name string) role {
	if len(name) < len("grid") {
		return roleNone
	}
	name = strings.ToLower(name)
	mentions := func(stems ...string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(name, stem) })
	}
	switch {
	case mentions("given", "clues", "initial", "original", "start", "unsolved"):
		return roleGivens
	case mentions("solution", "answer", "solved", "lösung", "loesung", "soluci", "soluz"):
		return roleSolution
	case mentions("region"):
		return roleRegions
	case mentions("progress", "state", "current", "user", "player", "entries", "notes", "history", "mask", "undo"):
		return roleProgress
	case mentions("puzzle", "quiz", "question", "mission", "problem", "rätsel"):
		return rolePuzzle
	case mentions("board", "grid", "sudoku"):
		return roleBoard
	}
	return roleNone
}

// A choice is the indexes of the fields that may yet be puzzles.
type choice struct {
	fields  []field
	indexes []int
}

// prefer narrows the choice, unless that would leave nothing.
func (c *choice) prefer(is func(f field) bool) {
	if len(c.indexes) > 1 && slices.ContainsFunc(c.indexes, func(i int) bool { return is(c.fields[i]) }) {
		c.indexes = slices.DeleteFunc(c.indexes, func(i int) bool { return !is(c.fields[i]) })
	}
}

func (c *choice) at(n int) field { return c.fields[c.indexes[n]] }

// choose goes by the settings, then by the names, and then sets ids and hashes aside.
func (d *decoder) choose(fields []field) choice {
	c := choice{fields: fields}
	for i, f := range fields {
		isColumn := d.column == "" || strings.EqualFold(f.name, d.column) || d.column == strconv.Itoa(i+1)
		if f.grid != nil && f.role != roleRegions && (isColumn || f.isNested && !namesColumn(fields, d.column)) {
			c.indexes = append(c.indexes, i)
		}
	}
	best, whole := roleSolution, 0
	for n := range c.indexes {
		best = max(best, c.at(n).role)
		if g := c.at(n).grid; d.isWhole(g) {
			whole = max(whole, g.count())
		}
	}
	c.prefer(func(f field) bool { return f.role == best })
	c.prefer(func(f field) bool { return f.isNested || !d.isID(f.grid, whole) })
	return c
}

func namesColumn(fields []field, column string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return strings.EqualFold(f.name, column) })
}

// isID reports whether g is an id or a hash, given the cells of the largest whole grid beside it.
func (d *decoder) isID(g *draft, whole int) bool {
	if g.err != nil || whole == 0 || g.count() == whole {
		return false
	}
	if d.isWhole(g) {
		return true
	}
	isHash := whole == classicCells && isAlphanumeric(g.run) && !isNumber(g.run)
	return isHash || 2*g.count() < whole
}

// record returns the one puzzle among the fields of a line, or nil if none holds a grid.
func (d *decoder) record(line int, fields []field) *draft {
	c := d.choose(fields)
	if len(c.indexes) == 0 {
		if slices.ContainsFunc(fields, func(f field) bool { return f.grid != nil && f.role != roleRegions }) {
			return faultyDraft(line, "no puzzle in column %s", quote(d.column))
		}
		return nil
	}
	if slices.ContainsFunc(fields, func(f field) bool { return f.grid != c.at(0).grid && isRoundedSolution(f.grid) }) &&
		strings.HasSuffix(c.at(0).grid.run, lostDigits) {
		return faultyDraft(line, "a spreadsheet turned the digits into a number, and kept only the first 15; %s", spreadsheetAdvice)
	}
	c.prefer(func(f field) bool { return !f.grid.isFull() })
	if first := c.at(0).grid; len(c.indexes) > 1 && (first.isFull() || !d.isWhole(first)) {
		c.indexes = c.indexes[:1]
	}
	if c.prefer(func(f field) bool { return d.isWhole(f.grid) }); len(c.indexes) > 1 {
		return faultyDraft(line, "%w: %d fields could be the puzzle; choose one with --column", ErrAmbiguous, len(c.indexes))
	}
	return d.complete(c)[0]
}

const lostDigits = "000000000000000000000000000000000000000000000000000000000000"

func isRoundedSolution(g *draft) bool {
	return g != nil && g.digits != nil && strings.HasSuffix(g.run, lostDigits) && !strings.Contains(g.run[:14], "0")
}

// members returns the puzzles among the members of an object, which may hold several.
func (d *decoder) members(fields []field) []*draft {
	c := d.choose(fields)
	if len(c.indexes) == 2 && c.at(0).name != c.at(1).name {
		c.prefer(func(f field) bool { return !f.grid.isFull() })
	}
	if len(c.indexes) == 0 {
		return nil
	}
	puzzles := d.complete(c)
	if slices.ContainsFunc(c.indexes, func(i int) bool { return fields[i].name != c.at(0).name }) {
		for n, g := range puzzles {
			g.label = cmp.Or(g.label, c.at(n).name)
		}
	}
	return puzzles
}

const noteUnmatchedSolutions = "stated solutions that are not one to a puzzle were ignored"

// complete gives the chosen puzzles what the other fields say about them.
func (d *decoder) complete(c choice) []*draft {
	var puzzles, solutions []*draft
	var notes []string
	first := c.at(0)
	if first.role == roleProgress && d.column == "" {
		notes = append(notes, fmt.Sprintf("the puzzle was taken from %s, which may not hold the givens (see --column)", quote(first.name)))
	}
	for i, f := range c.fields {
		switch {
		case slices.Contains(c.indexes, i):
			puzzles = append(puzzles, f.grid)
		case f.grid == nil && f.role == roleSolution && len(f.text) > minCells:
			notes = append(notes, noteBadSolution)
		case f.grid == nil || f.role == roleRegions || f.role == roleProgress:
		case f.grid.isFull() && answers(f.grid, first.grid):
			solutions = append(solutions, f.grid)
		case f.role == roleSolution || f.name == "" && i > c.indexes[0] && !d.isID(f.grid, first.grid.count()) && !d.isWhole(f.grid):
			notes = append(notes, noteBadSolution)
		case d.column == "" && d.isWhole(f.grid) && f.grid.count() == first.grid.count():
			notes = append(notes, fmt.Sprintf("the puzzle was taken from %s, and other grids beside it skipped (see --column)", quote(first.name)))
		}
	}
	if solutions != nil && len(solutions) != len(puzzles) {
		notes, solutions = append(notes, noteUnmatchedSolutions), nil
	}
	for n, g := range puzzles {
		if g.notes = append(g.notes, notes...); solutions != nil {
			g.stated = solutions[n]
		}
		describe(g, c.fields)
	}
	if len(puzzles) == 1 {
		puzzles[0].label = cmp.Or(puzzles[0].label, labelOf(c.fields))
	}
	return puzzles
}

// answers reports whether solution has the size of puzzle, which may be a sukaku.
func answers(solution, puzzle *draft) bool {
	size := sideOf(solution.count())
	return puzzle.count() == size*size || puzzle.count() == size*size*size
}

func labelOf(fields []field) string {
	for _, name := range []string{"label", "title", "name", "id", "source", "comment"} {
		for _, f := range fields {
			if len(f.name) == len(name) && f.text != "" && strings.EqualFold(f.name, name) {
				return f.text
			}
		}
	}
	return ""
}

func describesShape(name string) bool {
	return slices.Contains([]string{"box", "diagonal", "windoku", "alphabet"}, strings.ToLower(name)) || roleOf(name) == roleRegions
}

// describe takes the shape and the alphabet from the fields that name them.
func describe(g *draft, fields []field) {
	for _, f := range fields {
		var err error
		switch name := strings.ToLower(f.name); {
		case name == "box":
			if rows, cols, err := ParseBox(f.text); err == nil {
				g.layout.BoxRows, g.layout.BoxCols = rows, cols
			}
		case name == "diagonal":
			g.layout.Diagonal = strings.EqualFold(f.text, "true")
		case name == "windoku":
			g.layout.Windoku = strings.EqualFold(f.text, "true")
		case name == "alphabet":
			g.alphabet, err = Alphabet(f.text).Expand()
		case f.role == roleRegions && f.isNested:
			g.layout.Regions, err = numberRegions(f.grid.tokens())
		case f.role == roleRegions && len(f.text) >= minCells && (f.grid != nil || name == "regions"):
			g.layout.Regions, err = parseRegions(f.text)
		}
		g.err = cmp.Or(g.err, err)
	}
	if g.layout.Regions != nil {
		g.layout.BoxRows, g.layout.BoxCols = 0, 0
	}
}
