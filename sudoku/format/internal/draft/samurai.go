package draft

import (
	"fmt"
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

// AsSamurai returns the cells of d without the holes, or nil if it is no Samurai.
func (d *Draft) AsSamurai() []string {
	if cells, err := d.SamuraiCells(); err == nil {
		return cells
	}
	return nil
}

// SamuraiCells is like AsSamurai, with an error for one that has a clue in a hole. A
// square of 21 rows is a Samurai if it has clues, hardly any above 9, and hardly any in the holes.
func (d *Draft) SamuraiCells() (cells []string, err error) {
	const mostSlips = 3
	if len(d.Cells) == SamuraiCells {
		return d.Cells, nil
	} else if len(d.Cells) != SamuraiSide*SamuraiSide {
		return nil, nil
	}
	isClue := func(cell string) bool { return token.IsCandidates(cell, ClassicSize) }
	filler, slips := d.Cells[ClassicSize], 0
	for i, cell := range d.Cells {
		if row, col := i/SamuraiSide, i%SamuraiSide; Samurai().Cell(row, col) != sudoku.NoCell {
			cells = append(cells, cell)
		} else if isClue(cell) || cell != filler && !token.IsBlank(cell) {
			slips, err = slips+1, fmt.Errorf("%s at r%dc%d is in a hole of a Samurai; for a 21x21 grid, give --box", token.Quote(cell), row+1, col+1)
		}
	}
	isLarge := func(cell string) bool { return !token.IsBlank(cell) && token.Value(cell) > ClassicSize }
	if token.Count(cells, isClue) == 0 || slips+token.Count(cells, isLarge) > mostSlips {
		return nil, nil
	}
	return cells, err
}
