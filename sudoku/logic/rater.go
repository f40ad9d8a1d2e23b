// Package logic solves classic 9x9 Sudoku as a person does, one deduction at a
// time, to give hints and to rate puzzles on the scale of Sudoku Explainer 1.2.1.
//
// At each step the techniques are tried from the easiest, and one deduction of
// the first that has any is made. A puzzle's rating is that of its hardest step.
// Nothing depends on the machine or the clock.
package logic

import (
	"context"
	"errors"
	"fmt"

	"example.com/exactcover/sudoku"
)

// ErrTooHard is returned by [Rater.RateUpTo] for a puzzle that is rated above the ceiling.
var ErrTooHard = errors.New("the puzzle is rated above the ceiling")

// ErrNoSolution is the [sudoku.ErrNotUnique] of a puzzle that has none.
var ErrNoSolution = fmt.Errorf("%w: it has none", sudoku.ErrNotUnique)

// A Rater holds scratch state. It belongs to one goroutine and can be used for
// any number of puzzles. The zero value is ready to use.
type Rater struct {
	solver   *sudoku.Solver
	solution [numCells]sudoku.Value
	board    board
	chains   *search
	hardest  Rating // of the moves so far
}

// A rung is a technique with the lowest rating that it gives.
type rung struct {
	lowest Rating
	// It is either a pattern to find or a method of chains.
	find   func(*board) *move
	method *method
}

func patternRung(t Technique, r Rating, search patternSearch) rung {
	return rung{lowest: r, find: firstPattern(t, r, search)}
}

func directRung(t Technique, r Rating, search patternSearch) rung {
	return rung{lowest: r, find: direct(t, r, search)}
}

func chainRung(m *method) rung { return rung{lowest: m.lowest, method: m} }

// ladder has the techniques in the order of the scale.
var ladder = []rung{
	{lowest: 10, find: fullHouse},
	{lowest: 12, find: hiddenSingle},
	directRung(DirectPointing, 17, pointing),
	directRung(DirectClaiming, 19, claiming),
	directRung(DirectHiddenPair, 20, subsets(hiddenMatrices, 2)),
	{lowest: 23, find: nakedSingle},
	directRung(DirectHiddenTriple, 25, subsets(hiddenMatrices, 3)),
	patternRung(Pointing, 26, pointing),
	patternRung(Claiming, 28, claiming),
	patternRung(NakedPair, 30, subsets(nakedMatrices, 2)),
	patternRung(XWing, 32, subsets(fishMatrices, 2)),
	patternRung(HiddenPair, 34, subsets(hiddenMatrices, 2)),
	patternRung(NakedTriple, 36, subsets(nakedMatrices, 3)),
	patternRung(Swordfish, 38, subsets(fishMatrices, 3)),
	patternRung(HiddenTriple, 40, subsets(hiddenMatrices, 3)),
	{lowest: 42, find: xyWing},
	{lowest: 44, find: xyzWing},
	{lowest: 45, find: uniqueLoop},
	patternRung(NakedQuad, 50, subsets(nakedMatrices, 4)),
	patternRung(Jellyfish, 52, subsets(fishMatrices, 4)),
	patternRung(HiddenQuad, 54, subsets(hiddenMatrices, 4)),
	{lowest: 56, find: bivalueGrave},
	{lowest: 62, find: alignedPair},
	chainRung(singleChains),
	{lowest: 75, find: alignedTriple},
	chainRung(nishio),
	chainRung(multiple),
	chainRung(dynamicChains),
	chainRung(dynamicPlus),
	chainRung(nestedChains),
	chainRung(nestedMulti),
	chainRung(nestedDynamic),
	chainRung(nestedTwice),
}

// Rate returns the difficulty of p. A full grid is rated 0.
//
// The error wraps [sudoku.ErrUnsupported] if p is not a classic 9x9 puzzle, and
// [sudoku.ErrNotUnique] if it has no solution or several. Otherwise it is one of
// [sudoku.Solver.Count].
func (r *Rater) Rate(ctx context.Context, p sudoku.Puzzle) (Difficulty, error) {
	return r.RateUpTo(ctx, p, MaxRating)
}

// RateUpTo is like Rate, but returns [ErrTooHard] as soon as it is clear that ER
// is above the ceiling. Harder techniques are never tried, so a low ceiling is quick.
func (r *Rater) RateUpTo(ctx context.Context, p sudoku.Puzzle, ceiling Rating) (Difficulty, error) {
	if err := r.solve(ctx, p); err != nil {
		return Difficulty{}, err
	}
	r.start(p)
	d, placed := Difficulty{Hardest: Solved}, false
	for !r.board.open.empty() {
		m, err := r.next(ctx, ceiling)
		if err != nil {
			return Difficulty{}, err
		}
		if m.rating > d.ER {
			d.ER, d.Hardest = m.rating, m.technique
		}
		if d.ED == 0 {
			d.ED = m.rating
		}
		if !placed {
			d.EP, placed = d.ER, m.places
		}
		r.apply(m)
	}
	return d, nil
}

// Supports returns nil if p has the classic grid and no further rules, and
// otherwise an error that wraps [sudoku.ErrUnsupported].
func Supports(p sudoku.Puzzle) error {
	if p.Shape != nil && p.Shape != sudoku.Classic() {
		return fmt.Errorf("%w: ratings and hints are for classic 9x9 puzzles, and this is %v", sudoku.ErrUnsupported, p.Shape)
	}
	return nil
}

// solve finds the only solution of p. Some techniques are sound only if there is just one.
func (r *Rater) solve(ctx context.Context, p sudoku.Puzzle) (err error) {
	if err := Supports(p); err != nil {
		return err
	}
	if r.solver == nil {
		if r.solver, err = sudoku.NewSolver(sudoku.Settings{}); err != nil {
			return err
		}
	}
	result, err := r.solver.Count(ctx, p, 2)
	switch {
	case err != nil:
		return err
	case result.Count.Is(0):
		return ErrNoSolution
	case !result.Unique():
		return fmt.Errorf("%w: it has several", sudoku.ErrNotUnique)
	}
	copy(r.solution[:], result.Solution)
	return nil
}

// next returns the next move on a board that is not full.
func (r *Rater) next(ctx context.Context, ceiling Rating) (*move, error) {
	for _, rung := range ladder {
		if rung.lowest > ceiling {
			break
		}
		var m *move
		if rung.find != nil {
			m = rung.find(&r.board)
		} else if m = r.findChain(ctx, rung.method); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if m != nil {
			if m.rating > ceiling {
				break
			}
			return m, nil
		}
	}
	if ceiling < MaxRating {
		return nil, ErrTooHard
	}
	c := r.board.open.first()
	return placement(TrialAndError, MaxRating, c.with(digit(r.solution[c]-1)), func() (string, cellSet) {
		return fmt.Sprintf("No technique applies. A search shows that %v is %d.", c, r.solution[c]), setOf(c)
	}), ctx.Err()
}

func (r *Rater) findChain(ctx context.Context, m *method) *move {
	if r.chains == nil {
		r.chains = &search{}
	}
	s := r.chains
	s.ctx, s.board, s.solution = ctx, &r.board, &r.solution
	if s.marks != r.board.marks {
		s.build(&r.board.marks)
	}
	s.run(m)
	return s.move()
}

func (r *Rater) start(p sudoku.Puzzle) {
	r.board.load(p)
	r.hardest = 0
}

func (r *Rater) apply(m *move) {
	r.board.apply(m)
	r.hardest = max(r.hardest, m.rating)
}
