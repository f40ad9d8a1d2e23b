package generate

import (
	"context"
	"slices"

	"example.com/exactcover/sudoku"
)

// A thinner removes clues from unique puzzles.
type thinner struct {
	ask   solvable
	trial sudoku.Puzzle // its marks are changed for each search, and put back
	peers [][]sudoku.Cell
	saved sudoku.Grid
}

// newThinner returns a thinner for puzzles that are like p in all but their clues.
func newThinner(ask solvable, p sudoku.Puzzle, peers [][]sudoku.Cell) *thinner {
	if p.Marks == nil {
		p.Marks = slices.Repeat([]sudoku.ValueSet{p.Shape.AllValues()}, p.Shape.NumCells())
	}
	return &thinner{ask: ask, trial: p, peers: peers}
}

// thin erases in turn each orbit that the puzzle can spare, unless that leaves fewer than minClues.
func (t *thinner) thin(ctx context.Context, clues sudoku.Grid, orbits []orbit, minClues int) error {
	t.saved = append(t.saved[:0], clues...)
	numClues := countClues(clues)
	for _, o := range orbits {
		if !o.isGiven(clues) || numClues-len(o) < minClues {
			continue
		}
		spare, err := t.eraseIfImplied(ctx, clues, o)
		if err != nil {
			return err
		}
		if spare {
			numClues -= len(o)
		} else {
			o.copy(clues, t.saved)
		}
	}
	return nil
}

// eraseIfImplied erases the clues of an orbit, and gives up at the first that the rest do not imply.
func (t *thinner) eraseIfImplied(ctx context.Context, clues sudoku.Grid, o orbit) (bool, error) {
	t.trial.Clues = clues
	for _, cell := range o {
		allowed := t.trial.Marks[cell]
		others := allowed & candidates(t.trial.Shape, t.peers[cell], clues) &^ sudoku.SetOf(clues[cell])
		clues[cell] = sudoku.Blank
		if others == 0 {
			continue
		}
		// To ask for another value is cheaper than to find the known solution as well.
		t.trial.Marks[cell] = others
		another, err := t.ask(ctx, t.trial)
		t.trial.Marks[cell] = allowed
		if err != nil || another {
			return false, err
		}
	}
	return true, nil
}
