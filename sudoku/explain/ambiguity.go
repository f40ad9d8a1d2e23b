package explain

import (
	"cmp"
	"context"
	"slices"

	"example.com/exactcover/sudoku"
)

// A Difference shows that a puzzle has more than one solution.
type Difference struct {
	Solutions [2]sudoku.Grid
	// Cells are where the two differ.
	Cells []sudoku.Cell
}

// TwoSolutions returns two solutions of an ambiguous puzzle.
func TwoSolutions(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (Difference, error) {
	solutions, err := upToTwo(ctx, solver, p)
	if err != nil || len(solutions) < 2 {
		return Difference{}, cmp.Or(err, ErrNotAmbiguous)
	}
	difference := Difference{Solutions: [2]sudoku.Grid(solutions)}
	for cell := range sudoku.Cell(len(p.Clues)) {
		if solutions[0][cell] != solutions[1][cell] {
			difference.Cells = append(difference.Cells, cell)
		}
	}
	return difference, nil
}

// A Clue is a value given in a cell.
type Clue struct {
	Cell  sudoku.Cell
	Value sudoku.Value
}

// MissingClue returns the first clue, by cell and then by value, whose addition
// leaves an ambiguous puzzle with one solution. If found is false there is none.
func MissingClue(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (clue Clue, found bool, err error) {
	if n, err := count(ctx, solver, p, 2); err != nil || n < 2 {
		return Clue{}, false, cmp.Or(err, ErrNotAmbiguous)
	}
	// A clue that two solutions share cannot be the one, so need not be tried.
	shared := make([]sudoku.ValueSet, len(p.Clues))
	trial := p.Clone()
	for cell := range sudoku.Cell(len(p.Clues)) {
		for value := range (p.Allowed(cell) &^ shared[cell]).All() {
			trial.Clues[cell] = value
			solutions, err := upToTwo(ctx, solver, trial)
			switch {
			case err != nil:
				return Clue{}, false, err
			case len(solutions) == 1:
				return Clue{Cell: cell, Value: value}, true, nil
			case len(solutions) == 2:
				addShared(shared, solutions[0], solutions[1])
			}
		}
		trial.Clues[cell] = p.Clues[cell]
	}
	return Clue{}, false, nil
}

func addShared(shared []sudoku.ValueSet, a, b sudoku.Grid) {
	for cell, value := range a {
		if b[cell] == value {
			shared[cell] |= sudoku.SetOf(value)
		}
	}
}

func upToTwo(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) ([]sudoku.Grid, error) {
	var solutions []sudoku.Grid
	for solution, err := range solver.Solutions(ctx, p) {
		if isClash(err) {
			break
		} else if err != nil {
			return nil, err
		}
		if solutions = append(solutions, slices.Clone(solution)); len(solutions) == 2 {
			break
		}
	}
	return solutions, ctx.Err()
}
