package draft

import (
	"reflect"
	"sync"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Samurai is five classic grids, the middle one sharing a box with each of the others.
const SamuraiSide, SamuraiCells = 21, 369

// Samurai returns its shape.
var Samurai = sync.OnceValue(func() *sudoku.Shape {
	corners := []sudoku.Place{{Row: 0, Col: 0}, {Row: 0, Col: 12}, {Row: 6, Col: 6}, {Row: 12, Col: 0}, {Row: 12, Col: 12}}
	board, _ := sudoku.Overlapping(sudoku.Layout{}, corners...) // they fit
	shape, _ := board.Shape()
	return shape
})

// IsSamurai reports whether a shape is that of a Samurai without further rules.
func IsSamurai(shape *sudoku.Shape) bool {
	return shape.NumCells() == SamuraiCells && len(shape.Rules()) == 0 && (shape == Samurai() || reflect.DeepEqual(shape.Board(), Samurai().Board()))
}

// SamuraiWidth returns the number of cells in a row, counted from 0.
func SamuraiWidth(row int) int { return [...]int{18, 18, 21, 9, 21, 18, 18}[row/3] }

// AsSamurai returns the cells of d without the holes, or nil if it is no Samurai. A square
// of 21 rows is one if it has clues, none above 9, and the same filler in every hole.
func (d *Draft) AsSamurai() (cells []string) {
	if len(d.Cells) != SamuraiSide*SamuraiSide {
		if len(d.Cells) == SamuraiCells {
			return d.Cells
		}
		return nil
	}
	isClue := func(cell string) bool { return token.IsCandidates(cell, ClassicSize) }
	filler := d.Cells[ClassicSize]
	for i, cell := range d.Cells {
		if Samurai().Cell(i/SamuraiSide, i%SamuraiSide) != sudoku.NoCell {
			cells = append(cells, cell)
		} else if cell != filler || isClue(cell) {
			return nil
		}
	}
	isLarge := func(cell string) bool { return !token.IsBlank(cell) && token.Value(cell) > ClassicSize }
	if token.Count(cells, isClue) == 0 || token.Count(cells, isLarge) > ClassicSize/3 {
		return nil
	}
	return cells
}
