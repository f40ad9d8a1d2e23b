package sudoku

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Puzzle is plain data, so that a reader can fill one without allocating.
// Nothing in this package changes a puzzle, or keeps it past a call.
type Puzzle struct {
	Shape *Shape
	// Clues has a value or a Blank for every cell.
	Clues Grid
	// Marks is nil, or has for every cell the values that it may take. A cell
	// with both a clue and marks must satisfy both.
	Marks []ValueSet
}

// ErrMalformed is wrapped by the errors about a [Puzzle] whose parts do not fit its shape.
var ErrMalformed = errors.New("malformed puzzle")

// ErrNotSolution is wrapped by the errors about a grid that does not solve a puzzle.
var ErrNotSolution = errors.New("not a solution")

// A ClashError reports two clues of one value in one unit.
type ClashError struct {
	Shape *Shape
	Value Value
	Cells [2]Cell
}

func (e *ClashError) Error() string {
	symbol := string(appendValue(nil, e.Value, e.Shape.size >= len(symbols)))
	if e.Shape.board.Least != 1 {
		symbol = fmt.Sprint(e.Shape.Number(e.Value))
	}
	return fmt.Sprintf("%s at %s and %s", symbol, e.Shape.CellName(e.Cells[0]), e.Shape.CellName(e.Cells[1]))
}

// Parse reads a classic puzzle from 81 characters, with "." or "0" for a
// blank. Package format reads files, other shapes and other notations.
func Parse(line string) (Puzzle, error) {
	line = strings.TrimSpace(line)
	clues := make(Grid, 0, classic.NumCells())
	for _, r := range line {
		switch {
		case r == '.':
			clues = append(clues, Blank)
		case '0' <= r && r <= '9':
			clues = append(clues, Value(r-'0'))
		default:
			return Puzzle{}, fmt.Errorf("%w: character %d is %q, not a digit or a blank", ErrMalformed, len(clues)+1, r)
		}
	}
	p := Puzzle{Shape: classic, Clues: clues}
	if err := p.checkForm(); err != nil {
		return Puzzle{}, err
	}
	return p, nil
}

// Clone returns a copy of p that shares only its shape.
func (p Puzzle) Clone() Puzzle {
	return Puzzle{Shape: p.Shape, Clues: slices.Clone(p.Clues), Marks: slices.Clone(p.Marks)}
}

// Allowed returns the values that a cell's own clue and marks leave it. It
// does not look at other cells.
func (p Puzzle) Allowed(c Cell) ValueSet {
	allowed := p.Shape.AllValues()
	if clue := p.Clues[c]; clue != Blank {
		allowed &= 1 << (clue - 1)
	}
	if p.Marks != nil {
		allowed &= p.Marks[c]
	}
	return allowed
}

// Validate returns an error that wraps [ErrMalformed] if p does not fit its
// shape, or a [*ClashError] if two of its clues clash.
func (p Puzzle) Validate() error {
	if err := p.checkForm(); err != nil {
		return err
	}
	if clash := p.Shape.findClash(p.Clues); clash != nil {
		return clash
	}
	return nil
}

func (p Puzzle) checkForm() error {
	switch {
	case p.Shape == nil || p.Shape.size == 0:
		return fmt.Errorf("%w: it has no shape", ErrMalformed)
	case len(p.Clues) != p.Shape.NumCells():
		return fmt.Errorf("%w: %d cells, not %d", ErrMalformed, len(p.Clues), p.Shape.NumCells())
	case p.Marks != nil && len(p.Marks) != len(p.Clues):
		return fmt.Errorf("%w: marks for %d cells, not %d", ErrMalformed, len(p.Marks), len(p.Clues))
	}
	for cell, clue := range p.Clues {
		if int(clue) > p.Shape.size {
			return fmt.Errorf("%w: the value %d at %s is above %d", ErrMalformed, clue, p.Shape.CellName(Cell(cell)), p.Shape.size)
		}
	}
	return nil
}

func (s *Shape) findClash(grid Grid) *ClashError {
	if s == classic && !classicClashes((*[classicCells]Value)(grid)) {
		return nil
	}
	for i := range s.board.Units {
		var seen ValueSet
		unit := s.board.Units[i].Cells
		for _, cell := range unit {
			v := grid[cell]
			if seen.Has(v) {
				first := slices.IndexFunc(unit, func(c Cell) bool { return grid[c] == v })
				return &ClashError{Shape: s, Value: v, Cells: [2]Cell{unit[first], cell}}
			}
			seen |= 1 << (v - 1)
		}
	}
	return nil
}

// Verify returns nil if solution is a full grid that keeps the rules and p's
// clues and marks. It works from the definition and shares no code with any search.
func (p Puzzle) Verify(solution Grid) error {
	if err := p.checkForm(); err != nil {
		return err
	}
	if len(solution) != len(p.Clues) {
		return fmt.Errorf("%w: %d cells, not %d", ErrNotSolution, len(solution), len(p.Clues))
	}
	for cell, v := range solution {
		if !p.Allowed(Cell(cell)).Has(v) {
			return fmt.Errorf("%w: %s cannot be %d", ErrNotSolution, p.Shape.CellName(Cell(cell)), p.Shape.Number(v))
		}
	}
	if clash := p.Shape.findClash(solution); clash != nil {
		return fmt.Errorf("%w: %v", ErrNotSolution, clash)
	}
	if i := p.Shape.brokenRule(solution); i >= 0 {
		return fmt.Errorf("%w: it breaks the rule %s", ErrNotSolution, p.Shape.RuleName(i))
	}
	return nil
}

// brokenRule returns the index of the first rule that a full grid breaks, or -1.
func (s *Shape) brokenRule(grid Grid) int {
	return slices.IndexFunc(s.rules, func(rule Rule) bool { return !rule.Holds(s, grid) })
}
