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

	"example.com/exactcover/internal/turns"
	"example.com/exactcover/sudoku"
)

// ErrTooHard is returned by [Rater.RateUpTo] for a puzzle that is rated above the ceiling.
var ErrTooHard = errors.New("the puzzle is rated above the ceiling")

// ErrNoSolution is the [sudoku.ErrNotUnique] of a puzzle that has none.
var ErrNoSolution = fmt.Errorf("%w: it has none", sudoku.ErrNotUnique)

// A Rater holds scratch state. It belongs to one goroutine and can be used for
// any number of puzzles. The zero value is ready to use.
type Rater struct {
	// Exact makes every step the easiest one. By default that holds until a step is
	// rated above 9.3; from then on, any step that is no harder will do. That is
	// several times faster, and now and then raises such a rating, mostly by 0.1.
	Exact bool

	solver   *sudoku.Solver
	solution [numCells]sudoku.Value
	board    board
	chains   *search
	// hardest is the highest rating so far, and strongest the lowest rating of the last rung reached.
	hardest, strongest Rating
}

// exactUpTo is the rating above which a rater that is not Exact takes short cuts.
const exactUpTo Rating = 93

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
	directRung(DirectHiddenPair, 20, subsets{hiddenMatrices, 2, 3}.search),
	{lowest: 23, find: nakedSingle},
	directRung(DirectHiddenTriple, 25, subsets{hiddenMatrices, 3, 4}.search),
	patternRung(Pointing, 26, pointing),
	patternRung(Claiming, 28, claiming),
	patternRung(NakedPair, 30, subsets{nakedMatrices, 2, 4}.search),
	patternRung(XWing, 32, subsets{fishMatrices, 2, 4}.search),
	patternRung(HiddenPair, 34, subsets{hiddenMatrices, 2, 5}.search),
	patternRung(NakedTriple, 36, subsets{nakedMatrices, 3, 6}.search),
	patternRung(Swordfish, 38, subsets{fishMatrices, 3, 6}.search),
	patternRung(HiddenTriple, 40, subsets{hiddenMatrices, 3, 7}.search),
	{lowest: 42, find: xyWing},
	{lowest: 44, find: xyzWing},
	{lowest: 45, find: uniqueLoop},
	patternRung(NakedQuad, 50, subsets{nakedMatrices, 4, 8}.search),
	patternRung(Jellyfish, 52, subsets{fishMatrices, 4, 8}.search),
	patternRung(HiddenQuad, 54, subsets{hiddenMatrices, 4, 9}.search),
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
		fillTables()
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

func (r *Rater) start(p sudoku.Puzzle) {
	r.board.load(p)
	r.hardest, r.strongest = 0, 0
	if r.chains != nil {
		r.chains.resume = 0
	}
}

func (r *Rater) apply(m *move) {
	r.board.apply(m)
	r.hardest = max(r.hardest, m.rating)
}

// next returns the next move on a board that is not full.
func (r *Rater) next(ctx context.Context, ceiling Rating) (*move, error) {
	for i := 0; i < len(ladder) && ladder[i].lowest <= ceiling; i++ {
		var m *move
		switch rung := &ladder[i]; {
		case r.settles() && r.covers(rung):
		case rung.find != nil:
			m = rung.find(&r.board)
		default:
			if m = r.findChain(ctx, rung.method); turns.Err(ctx) != nil {
				return nil, ctx.Err()
			}
		}
		if m != nil && m.rating > ceiling {
			break
		}
		if m != nil {
			r.strongest = max(r.strongest, ladder[i].lowest)
			return m, nil
		}
	}
	if ceiling < MaxRating {
		return nil, ErrTooHard
	}
	c := r.board.open.first()
	return placement(TrialAndError, MaxRating, c.with(digit(r.solution[c]-1)), func() (string, cellSet) {
		return fmt.Sprintf("No technique applies. A search shows that %v is %d.", c, r.solution[c]), setOf(c)
	}), nil
}

// settles reports whether any move that is no harder than the hardest will now do.
func (r *Rater) settles() bool { return !r.Exact && r.hardest > exactUpTo }

// covers reports whether the strongest method so far finds what a costly rung
// would. Plain dynamic chains are kept, as they do most of the work at little cost.
func (r *Rater) covers(rung *rung) bool {
	return rung.lowest >= singleChains.lowest && rung.lowest < r.strongest && rung.method != dynamicChains
}

func (r *Rater) findChain(ctx context.Context, m *method) *move {
	if r.chains == nil {
		r.chains = new(search)
	}
	s := r.chains
	s.ctx, s.board, s.solution = ctx, &r.board, &r.solution
	s.quick, s.enough = !r.Exact && m.lowest > exactUpTo, 0
	if r.settles() {
		s.quick, s.enough = true, r.hardest
	}
	if s.marks != r.board.marks {
		s.build(&r.board.marks)
	}
	s.run(m)
	return s.move()
}
