package generate

import (
	"context"
	"fmt"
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
	thinners    []*thinner // one for each search that is under way
	completer   *completer
	meter       *hardnessMeter
	rater       logic.Rater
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
	g := &Generator{settings: settings, orbits: orbitsOf(shape, turn), filler: newFiller(units)}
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
	switch {
	case g.settings.Killer:
		return g.killer(ctx, index)
	case g.settings.Hard:
		return g.puzzleOf(g.searchHard(ctx, index))
	}
	return g.puzzleOf(g.newSearch(0, index).finish(ctx))
}

// Puzzles returns the n puzzles from an index on. For a few hundred classic ones it is
// several times as fast as [Generator.Puzzle]. If one fails, it returns those before it, and the error.
func (g *Generator) Puzzles(ctx context.Context, first uint64, n int) (puzzles []sudoku.Puzzle, err error) {
	gains := !g.settings.Killer && !g.settings.Hard && g.batchSolver.BatchSize(g.settings.Shape) > 1
	puzzles = make([]sudoku.Puzzle, 0, max(n, 0))
	var begun []*localSearch
	for i := range n {
		if gains && len(begun) == 0 {
			begun = g.beginTogether(ctx, first+uint64(i), min(n-i, mostTogether))
		}
		var p sudoku.Puzzle
		if gains {
			p, err = g.puzzleOf(begun[0].finish(ctx))
			begun = begun[1:]
		} else {
			p, err = g.Puzzle(ctx, first+uint64(i))
		}
		if err != nil {
			break
		}
		puzzles = append(puzzles, p)
	}
	return puzzles, err
}

// beginTogether returns n searches that have filled their pools side by side, which for most requests is all the work.
func (g *Generator) beginTogether(ctx context.Context, first uint64, n int) []*localSearch {
	searches := make([]*localSearch, n)
	for i := range searches {
		searches[i] = g.newSearch(i, first+uint64(i))
	}
	for busy := slices.Clone(searches); len(busy) >= leastTogether && busy[0].samplesLeft > 0; {
		var thinners []*thinner
		for _, s := range busy {
			if s.err = s.draw(ctx); s.err == nil {
				thinners = append(thinners, s.thinner)
			}
		}
		thinTogether(ctx, g.batchSolver, thinners)
		for _, s := range busy {
			if s.samplesLeft--; s.err == nil {
				s.err = s.admit(ctx)
			}
		}
		busy = slices.DeleteFunc(busy, func(s *localSearch) bool { return s.err != nil || s.done() })
	}
	return searches
}

// puzzleOf returns the result of a search.
func (g *Generator) puzzleOf(best *member, err error) (sudoku.Puzzle, error) {
	if err == nil && !best.meetsRequest() {
		err = g.unmet(best)
	}
	if err != nil {
		return sudoku.Puzzle{}, err
	}
	return sudoku.Puzzle{Shape: g.settings.Shape, Clues: best.clues}, nil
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
