package logic

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"example.com/exactcover/sudoku"
)

// Steps yields the steps that solve p, the same ones that [Rater.Rate] rates. If
// it cannot start or is cut short, the last pair holds an error, as for Rate. The
// loop's body must not use r.
func (r *Rater) Steps(ctx context.Context, p sudoku.Puzzle) iter.Seq2[Step, error] {
	return r.StepsFrom(ctx, p, p)
}

// StepsFrom is like Steps, but starts from a position that a player has reached:
// its clues are the values entered, and its marks the pencilmarks. A cell without
// any marks may hold anything. The first steps correct the player's mistakes.
func (r *Rater) StepsFrom(ctx context.Context, p, position sudoku.Puzzle) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		if err := r.solve(ctx, p); err != nil {
			yield(Step{}, err)
			return
		}
		g, err := newGame(p, position, r.solution[:])
		if err != nil {
			yield(Step{}, err)
			return
		}
		if !g.correctEntries(yield) || !g.correctMarks(yield) {
			return
		}
		for r.start(g.position); !r.board.open.empty(); {
			m, err := r.next(ctx, MaxRating)
			if err != nil {
				yield(Step{}, err)
				return
			}
			if !yield(m.step(&r.board), nil) {
				return
			}
			r.apply(m)
		}
	}
}

// A game is a puzzle, with a position that has its clues and perhaps mistakes.
type game struct {
	puzzle, position sudoku.Puzzle
	solution         sudoku.Grid
}

func newGame(p, played sudoku.Puzzle, solution sudoku.Grid) (*game, error) {
	if err := Supports(played); err != nil {
		return nil, err
	}
	if err := played.Validate(); errors.Is(err, sudoku.ErrMalformed) {
		return nil, err
	}
	position := sudoku.Puzzle{Shape: p.Shape, Clues: slices.Clone(played.Clues), Marks: make([]sudoku.ValueSet, numCells)}
	for c := range sudoku.Cell(numCells) {
		if position.Clues[c] == sudoku.Blank {
			position.Clues[c] = p.Clues[c]
		}
		position.Marks[c] = p.Allowed(c)
		if position.Clues[c] == sudoku.Blank && played.Allowed(c) != 0 {
			position.Marks[c] &= played.Allowed(c)
		}
	}
	return &game{p, position, solution}, nil
}

func (g *game) correctEntries(yield func(Step, error) bool) bool {
	for c, v := range g.position.Clues {
		if v == sudoku.Blank || v == g.solution[c] {
			continue
		}
		step := g.mistake(WrongEntry, cell(c))
		step.Eliminated = []Candidate{{sudoku.Cell(c), v}}
		step.Reason = fmt.Sprintf("The puzzle has no solution with %d in %v. Erase it.", v, cell(c))
		for peer := range peers[c].all {
			if g.position.Clues[peer] == v && g.solution[peer] == v {
				step.Reason = fmt.Sprintf("The %d in %v clashes with the %[1]d in %[3]v. Erase it.", v, cell(c), peer)
				step.Cells = append(step.Cells, sudoku.Cell(peer))
				break
			}
		}
		if given := g.puzzle.Clues[c]; given != sudoku.Blank {
			step.Reason = fmt.Sprintf("The puzzle gives %d in %v, not %d.", given, cell(c), v)
		}
		if !yield(step, nil) {
			return false
		}
		g.position.Clues[c] = g.puzzle.Clues[c]
	}
	return true
}

// correctMarks restores all of a cell's candidates, so as not to give its value away.
func (g *game) correctMarks(yield func(Step, error) bool) bool {
	var plain board
	plain.load(sudoku.Puzzle{Shape: g.puzzle.Shape, Clues: g.position.Clues, Marks: g.puzzle.Marks})
	for c := range plain.open.all {
		if g.position.Marks[c].Has(g.solution[c]) {
			continue
		}
		step := g.mistake(WrongMarks, c)
		step.Reason = fmt.Sprintf("The pencilmarks of %v leave out its value. Put back those that you removed.", c)
		for v := range (sudoku.ValueSet(plain.digits(c)) &^ g.position.Marks[c]).All() {
			step.Restored = append(step.Restored, Candidate{sudoku.Cell(c), v})
		}
		if !yield(step, nil) {
			return false
		}
		g.position.Marks[c] = sudoku.ValueSet(plain.digits(c))
	}
	return true
}

func (g *game) mistake(t Technique, c cell) Step {
	var b board
	b.load(g.position)
	return Step{Technique: t, Cells: []sudoku.Cell{sudoku.Cell(c)}, Position: b.puzzle()}
}
