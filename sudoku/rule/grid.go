package rule

import "example.com/exactcover/sudoku"

// Diagonal says that the cells of one long diagonal of a square grid differ. It falls from the top
// left corner, or rises from the bottom left.
type Diagonal struct{ Rising bool }

// Cells returns the cells of the diagonal, from left to right.
func (r Diagonal) Cells(shape *sudoku.Shape) []sudoku.Cell {
	if r.Rising {
		return LittleKiller{First: shape.Cell(shape.Rows()-1, 0), Direction: UpRight}.Cells(shape)
	}
	return LittleKiller{Direction: DownRight}.Cells(shape)
}

// Holds implements [sudoku.Rule].
func (r Diagonal) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return distinctAt(grid, r.Cells(shape))
}

// Lower implements [sudoku.Rule].
func (r Diagonal) Lower(l *sudoku.Lowering) {
	shape := l.Shape()
	if l.Require(shape.Rows() == shape.Cols() && shape.NumGridCells() == shape.Rows()*shape.Cols(), "it needs a square grid") {
		l.Different(r.Cells(shape)...)
	}
}

// AntiKnight says that cells a knight's move apart differ.
type AntiKnight struct{}

// Holds implements [sudoku.Rule].
func (AntiKnight) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return differAt(shape, grid, func(rows, cols int) bool { return rows*cols == 2 })
}

// Lower implements [sudoku.Rule].
func (AntiKnight) Lower(l *sudoku.Lowering) {
	for _, p := range pairsByMove(l.Shape(), move{1, -2}, move{1, 2}, move{2, -1}, move{2, 1}) {
		l.Different(p[:]...)
	}
}

// AntiKing says that cells a king's move apart differ.
type AntiKing struct{}

// Holds implements [sudoku.Rule].
func (AntiKing) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return differAt(shape, grid, func(rows, cols int) bool { return max(rows, cols) == 1 })
}

// Lower implements [sudoku.Rule].
func (AntiKing) Lower(l *sudoku.Lowering) {
	moves := []move{{1, -1}, {1, 1}}
	if !l.Shape().HasLayout() { // its rows and columns need not be units
		moves = append(moves, move{0, 1}, move{1, 0})
	}
	for _, p := range pairsByMove(l.Shape(), moves...) {
		l.Different(p[:]...)
	}
}

// differAt reports whether every two cells differ that are so many rows and columns apart.
func differAt(shape *sudoku.Shape, grid sudoku.Grid, near func(rows, cols int) bool) bool {
	for a := range sudoku.Cell(shape.NumGridCells()) {
		for b := range a {
			if grid[a] == grid[b] && near(apart(shape, a, b)) {
				return false
			}
		}
	}
	return true
}

// AntiConsecutive says that no two cells that share a side are consecutive, dot or no dot.
type AntiConsecutive struct{}

// Holds implements [sudoku.Rule].
func (AntiConsecutive) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return everyPair(grid, adjacentPairs(shape), func(a, b int) bool { return a != b+1 && b != a+1 })
}

// Lower implements [sudoku.Rule].
func (AntiConsecutive) Lower(l *sudoku.Lowering) {
	l.Table(notConsecutive, adjacentPairs(l.Shape())...)
}

// DisjointSets says that the cells at the same place in each box differ.
type DisjointSets struct{}

// Holds implements [sudoku.Rule].
func (DisjointSets) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	boxes := regions(shape)
	for i, box := range boxes {
		for _, other := range boxes[:i] {
			for place := range box {
				if grid[box[place]] == grid[other[place]] {
					return false
				}
			}
		}
	}
	return true
}

// Lower implements [sudoku.Rule].
func (DisjointSets) Lower(l *sudoku.Lowering) {
	boxes, layout := regions(l.Shape()), l.Shape().Layout()
	alike := boxes != nil && every(boxes, func(box []sudoku.Cell) bool { return len(box) == len(boxes[0]) })
	if !l.Require(alike && (!l.Shape().HasLayout() || min(layout.BoxRows, layout.BoxCols) > 1), "it needs a grid with boxes") {
		return
	}
	for place := range boxes[0] {
		var set []sudoku.Cell
		for _, box := range boxes {
			set = append(set, box[place])
		}
		l.Different(set...)
	}
}

// Windoku says that the cells of each window differ. The windows are squares that
// lie one cell apart, inside the border. Unlike [sudoku.Layout.Windoku], it does
// not need boxes, only a size that is a square.
type Windoku struct{}

// Windows returns the cells of each window.
func (Windoku) Windows(shape *sudoku.Shape) [][]sudoku.Cell {
	for n, side := shape.Rows(), 2; side*side <= n; side++ {
		if side*side == n && shape.Cols() == n && shape.NumGridCells() == n*n {
			windoku, _ := sudoku.NewShape(sudoku.Layout{BoxRows: side, BoxCols: side, Windoku: true})
			return windoku.UnitsOfKind(sudoku.WindowUnit)
		}
	}
	return nil
}

// Holds implements [sudoku.Rule].
func (r Windoku) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Windows(shape), func(window []sudoku.Cell) bool { return distinctAt(grid, window) })
}

// Lower implements [sudoku.Rule].
func (r Windoku) Lower(l *sudoku.Lowering) {
	windows := r.Windows(l.Shape())
	l.Require(windows != nil, "it needs a grid of side 4, 9 or 16")
	for _, window := range windows {
		l.Different(window...)
	}
}

// Jigsaw adds regions to a grid that keeps its boxes. Regions gives each cell a
// label, as [sudoku.Layout.Regions] does for a grid that has regions instead of boxes.
type Jigsaw struct{ Regions []int }

// Holds implements [sudoku.Rule].
func (r Jigsaw) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool {
	for a := range r.Regions {
		for b := range a {
			if grid[a] == grid[b] && r.Regions[a] == r.Regions[b] {
				return false
			}
		}
	}
	return true
}

// Lower implements [sudoku.Rule].
func (r Jigsaw) Lower(l *sudoku.Lowering) {
	if !l.Require(len(r.Regions) == l.Shape().NumGridCells(), "it needs a label for each cell") {
		return
	}
	jigsaw, err := sudoku.NewShape(sudoku.Layout{Regions: r.Regions})
	if err != nil {
		l.Require(false, err.Error())
		return
	}
	for _, region := range regions(jigsaw) {
		l.Different(region...)
	}
}
