package explain

import (
	"math/bits"

	"example.com/exactcover/sudoku"
)

// evidence settles many clues of a proper classic puzzle without a search.
type evidence struct {
	rows, cols, boxes [10]uint16 // those with a clue of each value
	blanksInRow       [9]uint16  // a bit for each column
	blanksInCol       [9]uint16  // a bit for each row
	numClues          int
	needed            [81]bool
}

func gatherEvidence(clues, solution sudoku.Grid) (e evidence) {
	for cell, v := range clues {
		row, col := cell/9, cell%9
		e.numClues += isClue(v)
		e.rows[v] |= 1 << row
		e.cols[v] |= 1 << col
		e.boxes[v] |= 1 << (row/3*3 + col/3)
		e.blanksInRow[row] |= uint16(1-isClue(v)) << col
		e.blanksInCol[col] |= uint16(1-isClue(v)) << row
	}
	// Swaps saved a fifth of the time on puzzles of 24 clues, and cost a tenth on those of 38.
	if e.numClues < 32 {
		e.findSwaps(clues, solution, 9, 1)
		e.findSwaps(clues, solution, 1, 9)
	}
	return e
}

// isImplied reports whether the other clues make this one a hidden single.
func (e *evidence) isImplied(cell sudoku.Cell, v sudoku.Value) bool {
	row, col := int(cell)/9, int(cell)%9
	band, stack := row/3, col/3
	openRows, openCols := ^e.rows[v]|1<<row, ^e.cols[v]|1<<col
	otherBoxes := e.boxes[v] &^ (1 << (3*band + stack))
	// The other places for v in the cell's row, column and box.
	inRow, inCol, inBox := e.blanksInRow[row]&openCols, e.blanksInCol[col]&openRows, uint16(0)
	for i := range 3 {
		inRow &^= (otherBoxes >> (3*band + i) & 1) * (0b111 << (3 * i))
		inCol &^= (otherBoxes >> (3*i + stack) & 1) * (0b111 << (3 * i))
		inBox |= (openRows >> (3*band + i) & 1) * e.blanksInRow[3*band+i]
	}
	return inRow == 0 || inCol == 0 || inBox&openCols&(0b111<<(3*stack)) == 0
}

// findSwaps marks the clues that alone rule out a second solution. Where two rows
// of a band hold the same values in some columns, they can swap them. Steps of 9
// between lines and 1 along them are for rows; the other way round, for columns.
func (e *evidence) findSwaps(clues, solution sudoku.Grid, between, along int) {
	for line := range 9 {
		first, second := line*between, (line/3*3+(line+1)%3)*between
		var placeOf [10]int // in the first line
		for place := range 9 {
			placeOf[solution[first+place*along]] = place
		}
		for unseen := uint(0b111_111_111); unseen != 0; {
			numClues, sumOfCells := 0, 0
			for place := bits.TrailingZeros(unseen); unseen>>place&1 != 0; place = placeOf[solution[second+place*along]] {
				unseen &^= 1 << place
				a, b := first+place*along, second+place*along
				numClues += isClue(clues[a]) + isClue(clues[b])
				sumOfCells += isClue(clues[a])*a + isClue(clues[b])*b
			}
			if numClues == 1 {
				e.needed[sumOfCells] = true
			}
		}
	}
}

// isClue returns 1 or 0, without a branch that could not be predicted.
func isClue(v sudoku.Value) int { return (int(v) + 15) >> 4 }
