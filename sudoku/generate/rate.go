package generate

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/internal/bitboard"
)

// A rater measures how many guesses a puzzle needs, with fixed solvers in plain
// Go. Local search learns the habits of whatever scores it, so a puzzle is rated
// in several forms and, if classic, by the bit boards as well as by GAC. GAC
// counts twice: puzzles that its inference sees through are not hard.
//
// Ratings are only multiplied and rooted, which rounds alike on every CPU.
type rater struct {
	shape    *sudoku.Shape
	shuffler Shuffler
	classic  bitboard.Solver
	gac      *sudoku.Solver
}

const (
	numForms = 4
	// luck is how far below the bar the first forms may rate before the rest are skipped.
	luck = 0.3
)

func newRater(shape *sudoku.Shape) (*rater, error) {
	gac, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})
	return &rater{shape: shape, gac: gac}, err
}

// rate returns the geometric mean of the ratings of random forms, or 0 once it looks set to miss the bar.
func (r *rater) rate(ctx context.Context, random *rand.Rand, clues sudoku.Grid, bar float64) (float64, error) {
	r.shuffler.random = random
	product, least := 1.0, 1.0
	for range numForms {
		form := r.shuffler.Shuffle(sudoku.Puzzle{Shape: r.shape, Clues: clues})
		result, err := r.gac.Count(ctx, form, 2)
		byGAC := float64(result.Stats.Guesses + 1)
		rating := r.rateQuickly(form) * byGAC * byGAC
		if product, least = product*rating, least*bar*luck; err != nil || product < least {
			return 0, err
		}
	}
	return math.Sqrt(math.Sqrt(product)), nil
}

// rateQuickly returns the part of a rating that comes from the bit boards, or 1 if the puzzle is not classic.
func (r *rater) rateQuickly(p sudoku.Puzzle) float64 {
	if r.shape != sudoku.Classic() {
		return 1
	}
	return r.guesses(p, bitboard.BestCell) * r.guesses(p, bitboard.FirstPair)
}

func (r *rater) guesses(p sudoku.Puzzle, rule bitboard.Branching) float64 {
	r.classic.Branching = rule
	bitboard.Load(&r.classic, p.Clues, p.Marks)
	for r.classic.Next(math.MaxUint64) == bitboard.Found {
		continue // through the whole tree, as a uniqueness check goes
	}
	return float64(r.classic.Guesses + 1)
}
