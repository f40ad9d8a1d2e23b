package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/logic"
)

// A Generator makes the endless series of puzzles that its settings define,
// each with exactly one solution. It belongs to one goroutine; generators with
// the same settings can share out a series by index.
type Generator struct {
	settings    Settings
	orbits      []orbit
	solver      *sudoku.Solver
	batchSolver *sudoku.Solver // lone searches may have another backend
	filler      *filler
	thinner     *thinner
	completer   *completer
	meter       *hardnessMeter
	rater       *logic.Rater

	random *rand.Rand
	share  func() error // if set, has the thinner's questions answered with those of other puzzles
}

// NewGenerator returns a generator, or an error that wraps [ErrUnmet] or [sudoku.ErrUnsupported].
func NewGenerator(settings Settings) (*Generator, error) {
	given := settings.Backend
	settings, err := settings.withDefaults()
	if err != nil {
		return nil, err
	}
	turn, err := settings.Symmetry.turn()
	if err != nil {
		return nil, err
	}
	shape, units := settings.Shape, unitTableOf(settings.Shape)
	g := &Generator{settings: settings, orbits: orbitsOf(shape, turn), filler: newFiller(units), thinner: new(thinner), rater: new(logic.Rater)}
	if err := settings.checkRange(g.orbits); err != nil {
		return nil, err
	}
	if g.solver, err = sudoku.NewSolver(sudoku.Settings{Backend: settings.Backend}); err != nil {
		return nil, err
	}
	if g.batchSolver, err = sudoku.NewSolver(sudoku.Settings{Backend: given}); err != nil {
		return nil, err
	}
	g.completer = &completer{solver: g.solver, orbits: g.orbits, unitTable: units}
	if settings.Hard {
		g.meter = newHardnessMeter(shape)
	}
	return g, nil
}

// Puzzle returns the puzzle at an index of the series. The error wraps
// [ErrUnmet] if the budget of work ran out, or is the context's.
func (g *Generator) Puzzle(ctx context.Context, index uint64) (sudoku.Puzzle, error) {
	if g.settings.Killer {
		return g.killer(ctx, index)
	}
	search := g.search
	if g.settings.Hard {
		search = g.searchHard
	}
	best, err := search(ctx, index)
	if err != nil {
		return sudoku.Puzzle{}, err
	}
	if !best.meetsRequest() {
		return sudoku.Puzzle{}, g.unmet(best)
	}
	return sudoku.Puzzle{Shape: g.settings.Shape, Clues: best.clues}, nil
}

// Puzzles returns the n puzzles from an index on. For a few hundred classic ones it is
// several times as fast as [Generator.Puzzle]. If one fails, it returns those before it, and the error.
func (g *Generator) Puzzles(ctx context.Context, first uint64, n int) (_ []sudoku.Puzzle, failure error) {
	puzzles := make([]sudoku.Puzzle, max(n, 0))
	gains := n >= leastTogether && g.batchSolver.BatchSize(g.settings.Shape) > 1
	together(ctx, g.batchSolver, gains, n, func(i int, t *thinner, share func()) {
		if i >= len(puzzles) {
			return
		}
		// The jobs have in common all that is not in use while one of them waits.
		own := *g
		own.thinner, own.share = t, func() error {
			if share(); i >= len(puzzles) {
				return failure
			}
			return nil
		}
		if p, err := own.Puzzle(ctx, first+uint64(i)); i < len(puzzles) {
			if puzzles[i] = p; err != nil {
				puzzles, failure = puzzles[:i], err
			}
		}
	})
	return puzzles, failure
}

// unmet says how near the best member of a search came.
func (g *Generator) unmet(best *member) error {
	s := g.settings
	if best.excess > 0 {
		return fmt.Errorf("%w: found no puzzle with %s in %d steps; the nearest had %d", ErrUnmet, s.clueRange(), s.Effort, countClues(best.clues))
	}
	nearest := "all were harder"
	if best.shortfall != tooHard {
		nearest = fmt.Sprint("the nearest below was rated ", s.Ratings.Lowest-logic.Rating(best.shortfall))
	}
	return fmt.Errorf("%w: found no puzzle rated %v in %d steps; %s", ErrUnmet, s.Ratings, s.Effort, nearest)
}

// thin removes clues in a random order.
func (g *Generator) thin(ctx context.Context, clues sudoku.Grid) error {
	orbits := g.shuffledOrbits(g.thinner.orbits, clues)
	g.thinner.start(g.filler.unitTable, sudoku.Puzzle{Shape: g.settings.Shape, Clues: clues}, orbits, g.settings.MinClues)
	if g.share != nil {
		if err := g.share(); err != nil {
			return err
		}
	}
	return g.thinner.finish(ctx, g.solver)
}

// shuffledOrbits returns the orbits of the clues in a random order, in the memory of spare.
func (g *Generator) shuffledOrbits(spare []orbit, clues sudoku.Grid) []orbit {
	orbits := slices.DeleteFunc(append(spare[:0], g.orbits...), func(o orbit) bool { return !o.isGiven(clues) })
	shuffle(g.random, orbits)
	return orbits
}
