package generate

import (
	"errors"
	"fmt"
	"math/big"

	"example.com/exactcover/sudoku"
)

// MaxSize is the longest row of a shape that puzzles can be generated for.
// Above 16, [Settings.MinClues] must keep at least 45% of the cells.
const MaxSize = 25

// ErrUnmet is wrapped by the errors about a request that cannot be met, or was not within its budget.
var ErrUnmet = errors.New("cannot meet the request")

// Settings describe the puzzles of a [Generator]. The zero value asks for minimal classic puzzles.
type Settings struct {
	// Shape is the grid. The default is [sudoku.Classic].
	Shape *sudoku.Shape
	Seed  uint64
	// Symmetry is that of the pattern of clues. The default is [None].
	Symmetry Symmetry
	// MinClues and MaxClues bound the number of clues; 0 is no bound. A puzzle
	// is minimal unless MinClues or the symmetry keeps a clue in it.
	MinClues, MaxClues int
	// Ratings ask for classic puzzles of a difficulty. Each comes from a search of its own.
	Ratings Ratings
	// Hard asks for puzzles that need many guesses, by a measure that is no backend's.
	Hard bool
	// Effort is the budget, in steps, of the local search that serves Ratings, Hard and MaxClues. The default depends on the shape.
	Effort int
	// Backend checks uniqueness. It changes the speed, never the puzzles.
	Backend sudoku.Backend
	// Killer asks for cages with sums in place of clues. Symmetry is then that of the cages.
	Killer bool
}

// A scale is how much local search a shape can afford.
type scale struct {
	steps    int // by default
	poolSize int
}

func scaleOf(shape *sudoku.Shape) scale {
	switch size := shape.Size(); {
	case shape == sudoku.Classic():
		return scale{steps: 3000, poolSize: 40}
	case size <= 6:
		return scale{steps: 1000, poolSize: 40}
	case size <= 12:
		return scale{steps: 100, poolSize: 10}
	}
	return scale{steps: 4, poolSize: 3}
}

// leastMinClues keeps large grids from the slow end of thinning. On one core, a
// 25x25 took 0.1 s with 50% of its clues left, 0.4 s with 47% and 5 s with 45%.
func leastMinClues(shape *sudoku.Shape) int {
	if shape.Size() <= 16 {
		return 0
	}
	return shape.NumCells() * 45 / 100
}

func (s Settings) withDefaults() (Settings, error) {
	if s.Shape == nil {
		s.Shape = sudoku.Classic()
	}
	if size := s.Shape.Size(); size < sudoku.MinSize || size > MaxSize {
		return s, fmt.Errorf("%w shape: puzzles are generated up to %dx%d, not %s", sudoku.ErrUnsupported, MaxSize, MaxSize, s.Shape)
	}
	if s.Shape.HasRules() {
		return s, fmt.Errorf("%w shape: puzzles are not generated for given variant rules", sudoku.ErrUnsupported)
	}
	if s.Killer {
		return s.forKillers()
	}
	if min(s.MinClues, s.MaxClues, s.Effort) < 0 {
		return s, fmt.Errorf("%w settings: the effort or a number of clues is negative", sudoku.ErrUnsupported)
	}
	if least := leastMinClues(s.Shape); s.MinClues < least {
		return s, fmt.Errorf("%w settings: a puzzle of %s needs a minimum of %d clues or more, as fewer can take hours; %d is quick",
			sudoku.ErrUnsupported, s.Shape, least, s.Shape.NumCells()/2)
	}
	if err := s.Ratings.check(s.Shape); err != nil {
		return s, err
	}
	if s.MaxClues == 0 || s.MaxClues > s.Shape.NumCells() {
		s.MaxClues = s.Shape.NumCells()
	}
	if s.Effort == 0 {
		s.Effort = scaleOf(s.Shape).steps
	}
	if s.Backend.CountsOnly() {
		return s, fmt.Errorf("%w backend: %s only counts, and finds no solution", sudoku.ErrUnsupported, s.Backend)
	}
	// The searches are many and tiny, and setting up vector lanes for each costs more than it saves.
	if s.Shape == sudoku.Classic() && (s.Backend == "" || s.Backend == sudoku.Auto) {
		s.Backend = sudoku.Bitboard
	}
	return s, s.Backend.Supports(s.Shape)
}

// checkRange refuses at once the clue ranges that are known to hold no puzzle.
func (s Settings) checkRange(orbits []orbit) error {
	fewest := s.Shape.Size() - 1 // two values without a clue could be swapped
	if s.Shape == sudoku.Classic() {
		fewest = 17 // McGuire, Tugemann and Civario, 2012
	}
	if s.MaxClues < fewest {
		return fmt.Errorf("%w: a unique puzzle of %s has at least %d clues", ErrUnmet, s.Shape, fewest)
	}
	if s.MinClues > s.MaxClues {
		return fmt.Errorf("%w: no puzzle has at least %d clues and at most %d", ErrUnmet, s.MinClues, s.MaxClues)
	}
	totals := big.NewInt(1) // bit n is set if some orbits have n cells in all
	for _, o := range orbits {
		totals.Or(totals, new(big.Int).Lsh(totals, uint(len(o))))
	}
	for n := s.MinClues; n <= s.MaxClues; n++ {
		if totals.Bit(n) != 0 {
			return nil
		}
	}
	return fmt.Errorf("%w: no pattern with %s symmetry has %s", ErrUnmet, s.Symmetry, s.clueRange())
}

func (s Settings) clueRange() string {
	switch s.MinClues {
	case 0:
		return fmt.Sprintf("at most %d clues", s.MaxClues)
	case s.MaxClues:
		return fmt.Sprintf("%d clues", s.MaxClues)
	}
	return fmt.Sprintf("%d to %d clues", s.MinClues, s.MaxClues)
}
