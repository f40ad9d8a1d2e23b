package generate

import (
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

// A Symmetry is one that the pattern of a puzzle's clues has.
type Symmetry string

// The symmetries.
const (
	None        Symmetry = "none"
	HalfTurn    Symmetry = "half-turn"
	QuarterTurn Symmetry = "quarter-turn"
	Mirror      Symmetry = "mirror"   // left to right
	Diagonal    Symmetry = "diagonal" // about the line from top left to bottom right
)

// Symmetries returns every symmetry.
func Symmetries() []Symmetry { return []Symmetry{None, HalfTurn, QuarterTurn, Mirror, Diagonal} }

func (s Symmetry) turn() (turn, error) {
	switch s {
	case None, "":
		return 0, nil
	case HalfTurn:
		return flipRows | flipCols, nil
	case QuarterTurn:
		return flipRows | transpose, nil
	case Mirror:
		return flipCols, nil
	case Diagonal:
		return transpose, nil
	}
	return 0, fmt.Errorf("%w symmetry %q: choose one of %v", sudoku.ErrUnsupported, string(s), Symmetries())
}

// An orbit is a set of cells that a symmetry makes all clues or all blanks.
type orbit []sudoku.Cell

// orbitsOf partitions the cells into the cycles of a turn.
func orbitsOf(shape *sudoku.Shape, t turn) []orbit {
	var orbits []orbit
	for first := range sudoku.Cell(shape.NumCells()) {
		cycle := orbit{first}
		for cell := t.apply(shape, first); cell != first; cell = t.apply(shape, cell) {
			cycle = append(cycle, cell)
		}
		if slices.Min(cycle) == first {
			orbits = append(orbits, cycle)
		}
	}
	return orbits
}

func (o orbit) isGiven(clues sudoku.Grid) bool { return clues[o[0]] != sudoku.Blank }

func (o orbit) erase(clues sudoku.Grid) {
	for _, cell := range o {
		clues[cell] = sudoku.Blank
	}
}

func (o orbit) copy(dst, src sudoku.Grid) {
	for _, cell := range o {
		dst[cell] = src[cell]
	}
}

func countClues(clues sudoku.Grid) (n int) {
	for _, v := range clues {
		n += int(min(v, 1))
	}
	return n
}
