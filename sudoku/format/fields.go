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
	if name == "" {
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

// record returns the one puzzle among the fields of a line, or nil if none holds a grid.
func (d *decoder) record(fields []field) *draft {
	puzzles := d.puzzles(fields)
	if len(puzzles) > 1 {
		return faultyDraft(puzzles[0].line, "%w: %d fields could be the puzzle; choose one with --column", ErrAmbiguous, len(puzzles))
	}
	if len(puzzles) == 0 {
		return nil
	}
	return puzzles[0]
}

// puzzles picks the puzzles among fields, and gives them what the others say about them.
func (d *decoder) puzzles(fields []field) []*draft {
	chosen := d.choose(fields)
	if len(chosen) == 0 {
		return nil
	}
	var puzzles, solutions []*draft
	var notes []string
	for i, f := range fields {
		switch {
		case slices.Contains(chosen, i):
			puzzles = append(puzzles, f.grid)
		case f.grid == nil || f.role == roleRegions || f.role == roleProgress:
		case f.grid.isFull() && answers(f.grid, fields[chosen[0]].grid):
			solutions = append(solutions, f.grid)
		case f.role == roleSolution:
			notes = append(notes, noteBadSolution)
		case d.column == "" && d.isWhole(f.grid) && f.grid.count() == fields[chosen[0]].grid.count():
			notes = append(notes, fmt.Sprintf("the puzzle was taken from %s, and other grids beside it skipped (see --column)", quote(fields[chosen[0]].name)))
		}
	}
	if len(solutions) > len(puzzles) || len(solutions) > 0 && len(solutions) < len(puzzles) {
		notes, solutions = append(notes, noteUnmatchedSolutions), nil
	}
	for i, p := range puzzles {
		if p.notes = append(p.notes, notes...); solutions != nil {
			p.stated = solutions[i]
		}
		describe(p, fields)
		if f := fields[chosen[i]]; len(puzzles) > 1 && f.name != fields[chosen[(i+1)%len(chosen)]].name {
			p.label = cmp.Or(p.label, f.name)
		}
	}
	if len(puzzles) == 1 {
		puzzles[0].label = cmp.Or(puzzles[0].label, labelOf(fields))
	}
	return puzzles
}

const noteUnmatchedSolutions = "stated solutions that are not one to a puzzle were ignored"

func answers(solution, puzzle *draft) bool {
	size := sideOf(solution.count())
	return puzzle.count() == size*size || puzzle.count() == size*size*size
}

// choose returns the indexes of the fields that hold puzzles.
func (d *decoder) choose(fields []field) []int {
	var chosen []int
	for i, f := range fields {
		if f.grid != nil && f.role != roleRegions {
			chosen = append(chosen, i)
		}
	}
	// prefer narrows the choice, unless that would leave nothing.
	prefer := func(is func(i int) bool) {
		if len(chosen) > 1 && slices.ContainsFunc(chosen, is) {
			chosen = slices.DeleteFunc(chosen, func(i int) bool { return !is(i) })
		}
	}
	if d.column != "" {
		prefer(func(i int) bool { return d.isColumn(fields, i) })
	}
	best, whole := roleSolution, 0
	for _, i := range chosen {
		best = max(best, fields[i].role)
	}
	prefer(func(i int) bool { return fields[i].role == best })
	for _, i := range chosen {
		if d.isWhole(fields[i].grid) {
			whole = max(whole, fields[i].grid.count())
		}
	}
	if best <= roleNone && all(chosen, func(i int) bool { return fields[i].name == "" }) {
		prefer(func(i int) bool { return !d.isID(fields[i].grid, whole) })
		prefer(func(i int) bool { return !fields[i].grid.isFull() })
		prefer(func(i int) bool {
			return fields[i].grid.err == nil && d.isWhole(fields[i].grid) || i == chosen[0] && !d.anyWhole(fields, chosen)
		})
	} else if best <= roleBoard {
		prefer(func(i int) bool { return d.isWhole(fields[i].grid) || !d.isID(fields[i].grid, whole) })
		if len(chosen) == 2 {
			prefer(func(i int) bool { return !fields[i].grid.isFull() })
		}
	}
	if len(chosen) == 2 && fields[chosen[1]].grid.isFull() && fields[chosen[0]].name == "" {
		return chosen[:1]
	}
	return chosen
}

func (d *decoder) anyWhole(fields []field, chosen []int) bool {
	return slices.ContainsFunc(chosen, func(i int) bool { return d.isWhole(fields[i].grid) })
}

func (d *decoder) isColumn(fields []field, i int) bool {
	return strings.EqualFold(fields[i].name, d.column) || d.column == strconv.Itoa(i+1)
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

func labelOf(fields []field) string {
	for _, name := range []string{"label", "title", "name", "id", "source", "comment"} {
		for _, f := range fields {
			if f.text != "" && strings.EqualFold(f.name, name) {
				return f.text
			}
		}
	}
	return ""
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
			g.alphabet, err = Alphabet(f.text).expand()
		case f.role == roleRegions && f.grid != nil && f.text == "":
			g.layout.Regions, err = numberRegions(f.grid.tokens())
		case f.role == roleRegions && len(f.text) >= minCells && (f.grid != nil || name == "regions"):
			g.layout.Regions, err = parseRegions(f.text)
		}
		if g.layout.Regions != nil {
			g.layout.BoxRows, g.layout.BoxCols = 0, 0
		}
		g.err = cmp.Or(g.err, err)
	}
}
