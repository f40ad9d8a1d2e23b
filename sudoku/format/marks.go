package format

import (
	"math/bits"

	"example.com/exactcover/sudoku"
)

// simplify returns a puzzle with the solutions of p, in which every cell with
// one candidate is a clue. It has marks only if they say more than the clues imply.
func simplify(p sudoku.Puzzle) sudoku.Puzzle {
	if p.Marks == nil {
		return p
	}
	all := p.Shape.AllValues()
	clues, marks := make(sudoku.Grid, len(p.Clues)), make([]sudoku.ValueSet, len(p.Clues))
	for cell := range clues {
		if marks[cell] = p.Allowed(sudoku.Cell(cell)); marks[cell].Len() == 1 {
			clues[cell], marks[cell] = sudoku.Value(bits.Len64(uint64(marks[cell]))), all
		}
	}
	excluded := make([]sudoku.ValueSet, len(clues))
	for _, unit := range p.Shape.Units() {
		var placed sudoku.ValueSet
		for _, cell := range unit {
			placed |= sudoku.SetOf(clues[cell])
		}
		for _, cell := range unit {
			excluded[cell] |= placed
		}
	}
	for cell := range marks {
		if marks[cell]|excluded[cell] != all {
			return sudoku.Puzzle{Shape: p.Shape, Clues: clues, Marks: marks}
		}
	}
	return sudoku.Puzzle{Shape: p.Shape, Clues: clues}
}

// AppendPuzzle appends p, which must fit its shape, on one line without a line
// ending. If its pencilmarks say more than its solved cells imply, every cell
// gets a place for every value: 729 characters for a classic puzzle.
func (a Alphabet) AppendPuzzle(dst []byte, p sudoku.Puzzle) []byte {
	if p = simplify(p); p.Marks == nil {
		return a.AppendGrid(dst, p.Clues)
	}
	symbols := a.symbols(p.Shape.Size())
	for cell := range sudoku.Cell(len(p.Clues)) {
		allowed := p.Allowed(cell)
		for v := range p.Shape.AllValues().All() {
			if symbols == nil && (cell > 0 || v > 1) {
				dst = append(dst, ' ')
			}
			if !allowed.Has(v) {
				v = sudoku.Blank
			}
			dst = appendSymbol(dst, symbols, v)
		}
	}
	return dst
}
