package sudoku_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// A family is random puzzles of one shape.
type family struct {
	shape   *sudoku.Shape
	oracle  *oracle
	puzzles []sudoku.Puzzle
	// solutions holds all those of each puzzle, in order.
	solutions [][]sudoku.Grid
}

// corpus is made once, from fixed seeds, for all backends.
var corpus = sync.OnceValue(func() (families []*family) {
	for i, recipe := range []recipe{
		{sudoku.Layout{}, 0, 240, 54},
		{sudoku.Layout{Diagonal: true}, 0, 18, 58},
		{sudoku.Layout{Windoku: true}, 0, 18, 58},
		{sudoku.Layout{}, 9, 18, 54},
		{sudoku.Layout{BoxRows: 2, BoxCols: 2}, 0, 36, 16},
		{sudoku.Layout{BoxRows: 2, BoxCols: 2, Diagonal: true, Windoku: true}, 0, 18, 16},
		{sudoku.Layout{BoxRows: 1, BoxCols: 5}, 0, 18, 18},
		{sudoku.Layout{Diagonal: true}, 5, 18, 22},
		{sudoku.Layout{BoxRows: 2, BoxCols: 3}, 0, 36, 28},
		{sudoku.Layout{BoxRows: 3, BoxCols: 2, Diagonal: true}, 0, 18, 30},
		{sudoku.Layout{BoxRows: 4, BoxCols: 3}, 0, 12, 80},
		{sudoku.Layout{BoxRows: 4, BoxCols: 4}, 0, 12, 125},
		{sudoku.Layout{}, 17, 6, 120},
		{sudoku.Layout{BoxRows: 5, BoxCols: 5}, 0, 6, 240},
		{sudoku.Layout{BoxRows: 3, BoxCols: 11}, 0, 6, 200},
		{sudoku.Layout{BoxRows: 8, BoxCols: 8}, 0, 3, 300},
	} {
		if testing.Short() && recipe.blanks > 125 {
			continue
		}
		families = append(families, recipe.make(rand.New(rand.NewPCG(uint64(i), 1))))
	}
	return families
})

type recipe struct {
	layout     sudoku.Layout
	jigsawSize int // if not 0, the layout gets random regions
	puzzles    int
	blanks     int // at most
}

func slowTestsWanted() bool { return os.Getenv("DLX_SLOW") == "1" }

func (r recipe) make(random *rand.Rand) *family {
	if slowTestsWanted() && r.blanks <= 125 {
		r.puzzles *= 20
	} else if testing.Short() {
		r.puzzles = max(r.puzzles/4, 6)
	}
	var full sudoku.Grid
	if r.jigsawSize > 0 {
		r.layout.Regions, full = randomJigsaw(r.jigsawSize, random)
	}
	f := &family{shape: shapeOf(r.layout)}
	f.oracle = newOracle(f.shape)
	for i := range r.puzzles {
		if r.jigsawSize == 0 {
			full = f.randomGrid(random)
		}
		f.add(f.randomPuzzle(full, r.blanks, i, random), random)
	}
	return f
}

func shapeOf(layout sudoku.Layout) *sudoku.Shape {
	shape, err := sudoku.NewShape(layout)
	if err != nil {
		panic(err)
	}
	return shape
}

func emptyPuzzle(shape *sudoku.Shape) sudoku.Puzzle {
	return sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells())}
}

// randomJigsaw returns regions and a grid that fits them. If size is prime to 6,
// as 5 and 17 are, the grid fits the diagonals too.
func randomJigsaw(size int, random *rand.Rand) (regions []int, full sudoku.Grid) {
	regions, full = make([]int, size*size), make(sudoku.Grid, size*size)
	for v := range size {
		for row, region := range random.Perm(size) {
			cell := row*size + (v+2*row)%size
			regions[cell], full[cell] = region, sudoku.Value(v+1)
		}
	}
	return regions, full
}

func (f *family) randomGrid(random *rand.Rand) sudoku.Grid {
	size, layout := f.shape.Size(), f.shape.Layout()
	if size <= 9 {
		return f.oracle.solve(emptyPuzzle(f.shape), 1, random)[0]
	}
	// Too large for the oracle to fill: shift the rows of a pattern.
	grid, values := make(sudoku.Grid, size*size), random.Perm(size)
	for cell := range grid {
		row, col := cell/size, cell%size
		grid[cell] = sudoku.Value(1 + values[(row%layout.BoxRows*layout.BoxCols+row/layout.BoxRows+col)%size])
	}
	return grid
}

// randomPuzzle blanks cells of a full grid. By turns it adds pencilmarks, and makes a mistake.
func (f *family) randomPuzzle(full sudoku.Grid, blanks, turn int, random *rand.Rand) sudoku.Puzzle {
	p := sudoku.Puzzle{Shape: f.shape, Clues: slices.Clone(full)}
	cells := random.Perm(len(full))
	if size := f.shape.Size(); size > 25 {
		// Scattered blanks would all be forced, so start with every cell of three values.
		slices.SortStableFunc(cells, func(a, b int) int { return int(min(full[a], 4)) - int(min(full[b], 4)) })
	}
	cells = cells[:blanks-random.IntN(blanks/4)]
	for _, cell := range cells {
		p.Clues[cell] = sudoku.Blank
	}
	if turn%2 == 1 {
		p.Marks = make([]sudoku.ValueSet, len(full))
		for cell, v := range full {
			p.Marks[cell] = sudoku.ValueSet(random.Uint64()|random.Uint64())&f.shape.AllValues() | sudoku.SetOf(v)
		}
	}
	if turn%3 == 2 {
		f.makeMistake(p, full, cells)
	}
	return p
}

// makeMistake denies a cell its value, in a way that breaks no rule at once.
func (f *family) makeMistake(p sudoku.Puzzle, full sudoku.Grid, blanks []int) {
	for _, cell := range blanks {
		wrong := slices.DeleteFunc(f.oracle.legal(p.Clues, p.Marks, cell), func(v sudoku.Value) bool { return v == full[cell] })
		if len(wrong) > 0 && p.Marks != nil {
			p.Marks[cell] = sudoku.SetOf(wrong...)
			return
		} else if len(wrong) > 0 {
			p.Clues[cell] = wrong[0]
			return
		}
	}
}

// add gives p more clues until it has few enough solutions to list, and adds it to f.
func (f *family) add(p sudoku.Puzzle, random *rand.Rand) {
	const tooMany = 150
	solutions := f.oracle.solve(p, tooMany, nil)
	for len(solutions) == tooMany {
		first, last := solutions[0], solutions[tooMany-1]
		for cell := range first {
			if first[cell] != last[cell] && random.IntN(2) == 0 {
				p.Clues[cell] = first[cell]
			}
		}
		solutions = f.oracle.solve(p, tooMany, nil)
	}
	slices.SortFunc(solutions, slices.Compare)
	f.puzzles, f.solutions = append(f.puzzles, p), append(f.solutions, solutions)
}

func TestCorpusHasEveryKindOfPuzzle(t *testing.T) {
	type kind struct {
		classic, marks bool
		solutions      int // 2 stands for many
	}
	kinds := map[kind]int{}
	for _, f := range corpus() {
		for i, p := range f.puzzles {
			require.NoError(t, p.Validate())
			kinds[kind{p.Shape == sudoku.Classic(), p.Marks != nil, min(len(f.solutions[i]), 2)}]++
		}
	}
	require.Len(t, kinds, 2*2*3, "%+v", kinds)
}
