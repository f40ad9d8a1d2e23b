package generate

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/sudoku"
)

// A filler makes random full grids. It searches for itself, because a grid must
// not depend on which solution a backend finds first, and because jigsaw
// regions that have no solution must use up a budget and not hang.
type filler struct {
	unitTable
	allValues sudoku.ValueSet
	levels    [][]domain

	random *rand.Rand
	// choose returns a guess, whose value is empty if every cell is solved.
	choose   func(domains []domain) (sudoku.Cell, sudoku.ValueSet)
	weights  []int // for each cell, the failures in its units: the search goes there first
	heaviest int
	budget   int // the failures left in this try
}

// A domain has the values of a cell in its low half and, if there is just one,
// in its high half too. So one pass over a unit counts both.
type domain uint64

func domainOf(values sudoku.ValueSet) domain {
	d := domain(values)
	if isSingle(values) {
		d |= d << 32
	}
	return d
}

func (d domain) values() sudoku.ValueSet { return sudoku.ValueSet(uint32(d)) }
func (d domain) solved() sudoku.ValueSet { return sudoku.ValueSet(d >> 32) }

const (
	fillTries           = 1000
	fillFailuresPerCell = 2 // in each try
)

func newFiller(units unitTable) *filler {
	n := units.shape.NumCells()
	levels := slices.Collect(slices.Chunk(make([]domain, (n+1)*n), n))
	return &filler{unitTable: units, allValues: units.shape.AllValues(), levels: levels, weights: make([]int, n)}
}

// fill returns a random solution of the empty grid. It starts again often, since an early mistake is costly.
func (f *filler) fill(ctx context.Context, random *rand.Rand) (sudoku.Grid, error) {
	f.random = random
	clear(f.weights)
	f.heaviest = 0
	for try := range fillTries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if f.choose = f.chooseByCell; try%2 == 1 {
			f.choose = f.chooseByValue
		}
		f.budget = fillFailuresPerCell * f.shape.NumCells()
		if grid := f.search(0, f.start()); grid != nil {
			return grid, nil
		}
		if f.budget > 0 {
			return nil, fmt.Errorf("%w: no grid of %s keeps the rules", ErrUnmet, f.shape)
		}
	}
	return nil, fmt.Errorf("%w: found no grid of %s that keeps the rules in %d tries", ErrUnmet, f.shape, fillTries)
}

// start opens every cell but the first row, where any order is as good as another, and returns the units to revise.
func (f *filler) start() (changed unitSet) {
	for cell := range f.levels[0] {
		f.levels[0][cell] = domainOf(f.allValues)
	}
	for cell, bit := range f.random.Perm(f.shape.Size()) {
		f.levels[0][cell] = domainOf(1 << bit)
		changed = changed.union(f.unitsOf[cell])
	}
	return changed
}

// search returns a solution within the domains at a depth, or nil.
func (f *filler) search(depth int, changed unitSet) sudoku.Grid {
	domains := f.levels[depth]
	for ; f.budget > 0 && f.propagate(domains, changed); f.budget-- {
		cell, value := f.choose(domains)
		if value == 0 {
			return gridOf(domains)
		}
		copy(f.levels[depth+1], domains)
		f.levels[depth+1][cell], changed = domainOf(value), f.unitsOf[cell]
		if grid := f.search(depth+1, changed); grid != nil {
			return grid
		}
		domains[cell] = domainOf(domains[cell].values() &^ value)
	}
	return nil
}

// propagate applies naked and hidden singles, and reports whether the domains survive.
func (f *filler) propagate(domains []domain, changed unitSet) bool {
	for changed != (unitSet{}) {
		index, rest := changed.cutFirst()
		narrowed, ok := f.revise(domains, index)
		if !ok {
			for _, cell := range f.units[index] {
				f.weights[cell]++
				f.heaviest = max(f.heaviest, f.weights[cell])
			}
			return false
		}
		changed = rest.union(narrowed)
	}
	return true
}

// revise narrows the cells of a unit, and returns the units that must be revised in turn.
func (f *filler) revise(domains []domain, index int) (changed unitSet, ok bool) {
	var once, twice domain
	unit := f.units[index]
	for _, cell := range unit {
		once, twice = once|domains[cell], twice|once&domains[cell]
	}
	solved, lone := once.solved(), once.values()&^twice.values()
	if twice.solved() != 0 || once.values() != f.allValues {
		return unitSet{}, false
	}
	if solved == lone { // each solved value is nowhere else, and no other has just one place
		return unitSet{}, true
	}
	// Which cells change is past foreseeing, so all are written, without a branch.
	var nowSolved, least domain = 0, 1
	unitsOf := f.unitsOf[:len(domains)]
	for _, cell := range unit {
		old := domains[cell]
		narrowed := old.values()&^solved | old.solved()
		if hidden := narrowed & lone; hidden != 0 {
			narrowed = hidden & -hidden // any second one fails the next revision
		}
		d := domainOf(narrowed)
		differs := uint64(int64(d.values()-old.values()) >> 63)
		changed = changed.union(unitSet{unitsOf[cell].low & differs, unitsOf[cell].high & differs})
		domains[cell], nowSolved, least = d, nowSolved|d^old, min(least, d)
	}
	if nowSolved.solved() == 0 {
		changed = changed.without(unitSetOf(index))
	}
	return changed, least != 0
}

// chooseByCell returns a random value of the open cell that has the most weight for each of its values.
func (f *filler) chooseByCell(domains []domain) (best sudoku.Cell, value sudoku.ValueSet) {
	bestWeight, bestLen, longest := 0, 1, MaxSize // no longer domain could do better
	for cell, d := range domains {
		n := d.values().Len()
		if uint(n-2) > uint(longest-2) { // solved, or too long
			continue
		}
		if weight := 1 + f.weights[cell]; weight*bestLen > bestWeight*n {
			best, bestWeight, bestLen = sudoku.Cell(cell), weight, n
			if longest = ((1+f.heaviest)*n - 1) / weight; longest < 2 {
				break
			}
		}
	}
	if bestWeight == 0 {
		return 0, 0
	}
	return best, randomMember(f.random, domains[best].values())
}

// chooseByValue returns a random place for the value that has the fewest in
// some unit. It is slower, but finds its way in many jigsaws where cells do not.
func (f *filler) chooseByValue(domains []domain) (sudoku.Cell, sudoku.ValueSet) {
	var bestUnit []sudoku.Cell
	bestValue, fewest := sudoku.Blank, MaxSize+1
	for _, unit := range f.units {
		var numPlaces [MaxSize + 1]int
		for _, cell := range unit {
			for v := range domains[cell].values().All() {
				numPlaces[v]++
			}
		}
		for v, n := range numPlaces {
			if 1 < n && n < fewest {
				bestUnit, bestValue, fewest = unit, sudoku.Value(v), n
			}
		}
	}
	if bestUnit == nil {
		return 0, 0
	}
	places := slices.DeleteFunc(slices.Clone(bestUnit), func(cell sudoku.Cell) bool { return !domains[cell].values().Has(bestValue) })
	return places[f.random.IntN(len(places))], sudoku.SetOf(bestValue)
}

func isSingle(set sudoku.ValueSet) bool { return set&(set-1) == 0 }

func randomMember(random *rand.Rand, set sudoku.ValueSet) sudoku.ValueSet {
	for range random.IntN(set.Len()) {
		set &= set - 1
	}
	return set & -set
}

func gridOf(singles []domain) sudoku.Grid {
	grid := make(sudoku.Grid, len(singles))
	for cell, single := range singles {
		grid[cell] = sudoku.Value(bits.Len64(uint64(single.values())))
	}
	return grid
}
