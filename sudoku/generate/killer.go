package generate

import (
	"context"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// MaxKillerSize is the longest row of a shape that killers can be generated for.
// At 12 two took under a second, and at 16 two did not end in ten seconds.
const MaxKillerSize = 12

// Each join may make a cage of up to a number of cells drawn from this range,
// which gives the mix of sizes in a newspaper's killer.
const leastCageLimit, greatestCageLimit = 2, 5

// forKillers refuses the settings that mean nothing for a puzzle without clues.
func (s Settings) forKillers() (Settings, error) {
	if s.Shape.Size() > MaxKillerSize {
		return s, fmt.Errorf("%w shape: killers are generated up to %dx%[2]d, not %s", sudoku.ErrUnsupported, MaxKillerSize, s.Shape)
	}
	if s.MinClues != 0 || s.MaxClues != 0 || s.Hard || s.Effort != 0 || s.Ratings.wanted() {
		return s, fmt.Errorf("%w settings: a killer has no clues to count and no difficulty to search for", sudoku.ErrUnsupported)
	}
	s.MaxClues = s.Shape.NumCells()
	return s, nil
}

// killer returns the killer at an index of the series. It starts from a full
// grid with a cage round each cell, which is unique, and joins neighbouring
// cages in a random order for as long as the puzzle stays so.
func (g *Generator) killer(ctx context.Context, index uint64) (sudoku.Puzzle, error) {
	shape, random := g.settings.Shape, newRandom(g.settings.Seed, generating, index)
	solution, err := g.filler.fill(ctx, random)
	if err != nil {
		return sudoku.Puzzle{}, err
	}
	c := cager{solver: g.solver, shape: shape, solution: solution}
	c.turn, _ = g.settings.Symmetry.turn()
	var walls []wall
	for cell := range sudoku.Cell(shape.NumCells()) {
		c.cageOf = append(c.cageOf, cell)
		row, col := shape.Position(cell)
		if row > 0 {
			walls = append(walls, wall{shape.Cell(row-1, col), cell})
		}
		if col > 0 {
			walls = append(walls, wall{cell - 1, cell})
		}
	}
	shuffle(random, walls)
	for _, w := range walls {
		if err := c.tryJoin(ctx, w, leastCageLimit+random.IntN(greatestCageLimit-leastCageLimit+1)); err != nil {
			return sudoku.Puzzle{}, err
		}
	}
	// A cage of one cell gives its value away, so it may join a cage of any size.
	for _, w := range walls {
		if c.isAlone(w[0]) || c.isAlone(w[1]) {
			if err := c.tryJoin(ctx, w, shape.Size()); err != nil {
				return sudoku.Puzzle{}, err
			}
		}
	}
	return c.puzzle(c.cageOf)
}

// A wall lies between two cells.
type wall [2]sudoku.Cell

// A cager divides a full grid into cages whose sums have no other solution.
type cager struct {
	solver   *sudoku.Solver
	shape    *sudoku.Shape
	turn     turn
	solution sudoku.Grid
	cageOf   []sudoku.Cell // for each cell, the first of its cage
}

func (c *cager) isAlone(cell sudoku.Cell) bool {
	return c.cageOf[cell] == cell && !slices.Contains(c.cageOf[cell+1:], cell)
}

// tryJoin takes away a wall and its images under the symmetry, unless that
// makes a cage with more cells than limit or a value twice, or a second solution.
func (c *cager) tryJoin(ctx context.Context, w wall, limit int) error {
	joined := slices.Clone(c.cageOf)
	for image := w; joined[image[0]] != joined[image[1]]; {
		kept, gone := min(joined[image[0]], joined[image[1]]), max(joined[image[0]], joined[image[1]])
		var values sudoku.ValueSet
		for cell, cage := range joined {
			if cage == kept || cage == gone {
				if values.Has(c.solution[cell]) || values.Len() == limit {
					return nil
				}
				joined[cell], values = kept, values|sudoku.SetOf(c.solution[cell])
			}
		}
		image = wall{c.turn.apply(c.shape, image[0]), c.turn.apply(c.shape, image[1])}
	}
	if slices.Equal(joined, c.cageOf) {
		return nil
	}
	p, err := c.puzzle(joined)
	if err != nil {
		return err
	}
	result, err := c.solver.Count(ctx, p, 2)
	if err == nil && result.Unique() {
		c.cageOf = joined
	}
	return err
}

func (c *cager) puzzle(cageOf []sudoku.Cell) (sudoku.Puzzle, error) {
	cages := make([]rule.Cage, len(cageOf))
	for cell, first := range cageOf {
		cages[first].Cells = append(cages[first].Cells, sudoku.Cell(cell))
		cages[first].Sum += int(c.solution[cell])
	}
	var rules []sudoku.Rule
	for _, cage := range cages {
		if cage.Cells != nil {
			rules = append(rules, cage)
		}
	}
	shape, err := c.shape.With(rules...)
	return sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, len(c.solution))}, err
}
