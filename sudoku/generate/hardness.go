package generate

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/internal/bitboard"
)

// A hardnessMeter measures how many guesses a puzzle needs, with fixed solvers in plain
// Go. Local search learns the habits of whatever scores it, so a puzzle is measured
// in several forms and, if classic, by the bit boards as well as by GAC. GAC
// counts twice: puzzles that its inference sees through are not hard.
//
// Scores are only multiplied and rooted, which rounds alike on every CPU.
type hardnessMeter struct {
	shape    *sudoku.Shape
	shuffler Shuffler
	classic  bitboard.Solver
	gac      *sudoku.Solver
}

const (
	numForms = 4
	// luck is how far below the bar the first forms may score before the rest are skipped.
	luck = 0.3
)

func newHardnessMeter(shape *sudoku.Shape) (*hardnessMeter, error) {
	gac, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})
	return &hardnessMeter{shape: shape, gac: gac}, err
}

// measure returns the geometric mean of the scores of random forms, or 0 once it looks set to miss the bar.
func (m *hardnessMeter) measure(ctx context.Context, random *rand.Rand, clues sudoku.Grid, bar float64) (float64, error) {
	m.shuffler.random = random
	product, least := 1.0, 1.0
	for range numForms {
		form := m.shuffler.Shuffle(sudoku.Puzzle{Shape: m.shape, Clues: clues})
		result, err := m.gac.Count(ctx, form, 2)
		byGAC := float64(result.Stats.Guesses + 1)
		score := m.measureQuickly(form) * byGAC * byGAC
		if product, least = product*score, least*bar*luck; err != nil || product < least {
			return 0, err
		}
	}
	return math.Sqrt(math.Sqrt(product)), nil
}

// measureQuickly returns the part of a score that comes from the bit boards, or 1 if the puzzle is not classic.
func (m *hardnessMeter) measureQuickly(p sudoku.Puzzle) float64 {
	if m.shape != sudoku.Classic() {
		return 1
	}
	return m.guesses(p, bitboard.BestCell) * m.guesses(p, bitboard.FirstPair)
}

func (m *hardnessMeter) guesses(p sudoku.Puzzle, rule bitboard.Branching) float64 {
	m.classic.Branching = rule
	bitboard.Load(&m.classic, p.Clues, p.Marks)
	for m.classic.Next(math.MaxUint64) == bitboard.Found {
		continue // through the whole tree, as a uniqueness check goes
	}
	return float64(m.classic.Guesses + 1)
}
