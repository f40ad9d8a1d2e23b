package generate

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/sudoku"
)

// A completer adds clues to a puzzle that has solutions.
type completer struct {
	solver *sudoku.Solver
	orbits []orbit
	unitTable

	// witnesses are different solutions of the puzzle at hand. Clues that two of
	// them share cannot make it unique, which spares most searches. Which ones
	// were found depends on the backend, but changes no result.
	witnesses []sudoku.Grid
	found     []sudoku.Grid
	trials    int // that are left
}

// completions returns the unique puzzles that are clues and one more orbit.
// Large orbits have too many values to try, so it starts at the orbit *next,
// stops after a fixed number of trials, and leaves *next where to go on.
func (c *completer) completions(ctx context.Context, clues sudoku.Grid, next *int) ([]sudoku.Grid, error) {
	const maxTrials = 1000
	c.witnesses, c.found, c.trials = c.witnesses[:0], nil, maxTrials
	for n := 0; n < len(c.orbits) && c.trials > 0; n++ {
		if o := c.orbits[*next]; !o.isGiven(clues) {
			if err := c.tryValues(ctx, clues, o, 0); err != nil {
				return nil, err
			}
		}
		*next = (*next + 1) % len(c.orbits)
	}
	return c.found, nil
}

// tryValues tries all values in the cells of an orbit, the first filled of which have one.
func (c *completer) tryValues(ctx context.Context, clues sudoku.Grid, o orbit, filled int) error {
	if c.trials--; c.trials < 0 {
		return nil
	}
	count := c.countWitnesses(clues, o[:filled])
	if whole := filled == len(o); count == 0 || whole && count == 1 {
		var err error
		if count, err = c.countAndWitness(ctx, clues); err != nil {
			return err
		}
	}
	if filled == len(o) || count == 0 {
		if count == 1 {
			c.found = append(c.found, slices.Clone(clues))
		}
		return nil
	}
	cell := o[filled]
	for v := range c.candidates(cell, clues).All() {
		clues[cell] = v
		if err := c.tryValues(ctx, clues, o, filled+1); err != nil {
			return err
		}
	}
	clues[cell] = sudoku.Blank
	return nil
}

// countWitnesses counts, up to 2, those that agree with clues in some cells.
func (c *completer) countWitnesses(clues sudoku.Grid, cells []sudoku.Cell) (count int) {
	for _, witness := range c.witnesses {
		if !slices.ContainsFunc(cells, func(cell sudoku.Cell) bool { return witness[cell] != clues[cell] }) {
			if count++; count == 2 {
				break
			}
		}
	}
	return count
}

// countAndWitness counts solutions up to 2, and keeps those that are new.
func (c *completer) countAndWitness(ctx context.Context, clues sudoku.Grid) (count int, err error) {
	for solution, err := range c.solver.Solutions(ctx, sudoku.Puzzle{Shape: c.shape, Clues: clues}) {
		if err != nil {
			return 0, err
		}
		if !slices.ContainsFunc(c.witnesses, func(w sudoku.Grid) bool { return slices.Equal(w, solution) }) {
			c.witnesses = append(c.witnesses, slices.Clone(solution))
		}
		if count++; count == 2 {
			break
		}
	}
	return count, nil
}

// addAtRandom fills a random blank orbit, which there must be, with random values that leave a solution.
func (c *completer) addAtRandom(ctx context.Context, random *rand.Rand, clues sudoku.Grid) error {
	blank := slices.DeleteFunc(slices.Clone(c.orbits), func(o orbit) bool { return o.isGiven(clues) })
	for _, cell := range blank[random.IntN(len(blank))] {
		values := slices.Collect(c.candidates(cell, clues).All())
		shuffle(random, values)
		for _, clues[cell] = range values {
			result, err := c.solver.Count(ctx, sudoku.Puzzle{Shape: c.shape, Clues: clues}, 1)
			if err != nil {
				return err
			}
			if !result.Count.Is(0) {
				break
			}
		}
	}
	return nil
}

// candidates returns the values that no clue in the units of a blank cell has.
func (c *completer) candidates(cell sudoku.Cell, clues sudoku.Grid) sudoku.ValueSet {
	values := c.shape.AllValues()
	for rest := c.unitsOf[cell]; rest != (unitSet{}); {
		var index int
		index, rest = rest.cutFirst()
		for _, peer := range c.units[index] {
			values &^= 1 << (clues[peer] - 1) // none for a blank
		}
	}
	return values
}
