package sudoku_test

import (
	"math/rand/v2"
	"slices"

	"example.com/exactcover/sudoku"
)

// An oracle solves puzzles naively. It takes nothing from the package but the
// layout, and works out for itself which cells see each other.
type oracle struct {
	size  int
	peers [][]int
}

func newOracle(shape *sudoku.Shape) *oracle {
	size, layout := shape.Size(), shape.Layout()
	o := &oracle{size: size, peers: make([][]int, size*size)}
	places := make([]place, size*size)
	for cell := range places {
		places[cell] = placeOf(layout, size, cell)
	}
	for a := range places {
		for b := range a {
			if places[a].sees(&places[b]) {
				o.peers[a], o.peers[b] = append(o.peers[a], b), append(o.peers[b], a)
			}
		}
	}
	return o
}

// A place says which units a cell is in.
type place struct {
	row, col, region int
	falling, rising  bool // the diagonals
	window           int  // 0 for none
}

func placeOf(l sudoku.Layout, size, cell int) place {
	row, col := cell/size, cell%size
	p := place{row: row, col: col, falling: l.Diagonal && row == col, rising: l.Diagonal && row+col == size-1}
	if l.Regions != nil {
		p.region = l.Regions[cell]
	} else {
		p.region = row/l.BoxRows*size + col/l.BoxCols
	}
	if pitch := l.BoxRows + 1; l.Windoku && row%pitch != 0 && col%pitch != 0 {
		p.window = 1 + row/pitch*size + col/pitch
	}
	return p
}

func (p *place) sees(q *place) bool {
	return p.row == q.row || p.col == q.col || p.region == q.region ||
		p.falling && q.falling || p.rising && q.rising || p.window != 0 && p.window == q.window
}

// legal returns the values that a blank cell's marks allow and that no peer has.
func (o *oracle) legal(grid sudoku.Grid, marks []sudoku.ValueSet, cell int) (values []sudoku.Value) {
	var used [sudoku.MaxSize + 1]bool
	for _, peer := range o.peers[cell] {
		used[grid[peer]] = true
	}
	for v := 1; v <= o.size; v++ {
		if !used[v] && (marks == nil || marks[cell]>>(v-1)&1 == 1) {
			values = append(values, sudoku.Value(v))
		}
	}
	return values
}

// solve returns up to limit solutions of p. If random is set, it tries values in a random order.
func (o *oracle) solve(p sudoku.Puzzle, limit int, random *rand.Rand) (solutions []sudoku.Grid) {
	grid := slices.Clone(p.Clues)
	for cell, clue := range grid {
		if clue != sudoku.Blank && !slices.Contains(o.legal(grid, p.Marks, cell), clue) {
			return nil
		}
	}
	var fill func()
	fill = func() {
		cell, values := o.tightest(grid, p.Marks)
		if cell < 0 {
			solutions = append(solutions, slices.Clone(grid))
			return
		}
		if random != nil {
			random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		}
		for _, v := range values {
			if grid[cell] = v; len(solutions) < limit {
				fill()
			}
		}
		grid[cell] = sudoku.Blank
	}
	fill()
	return solutions
}

// tightest returns a blank cell with few legal values, or -1 if the grid is full.
func (o *oracle) tightest(grid sudoku.Grid, marks []sudoku.ValueSet) (best int, values []sudoku.Value) {
	best = -1
	for cell, v := range grid {
		if v != sudoku.Blank {
			continue
		}
		if legal := o.legal(grid, marks, cell); best < 0 || len(legal) < len(values) {
			if best, values = cell, legal; len(values) <= 1 {
				break
			}
		}
	}
	return best, values
}
