package explain

import (
	"math/bits"

	"example.com/exactcover/sudoku"
)

// cluesThatStopSwaps returns clues of a proper classic puzzle that are needed, as far as that shows without a search.
func cluesThatStopSwaps(clues, solution sudoku.Grid) (needed [81]bool) {
	numClues := 0
	for _, v := range clues {
		numClues += isClue(v)
	}
	// Swaps saved a fifth of the time on puzzles of 24 clues, and cost a tenth on those of 38.
	if numClues < 32 {
		findSwaps(&needed, clues, solution, 9, 1)
		findSwaps(&needed, clues, solution, 1, 9)
	}
	return needed
}

// findSwaps marks the clues that alone rule out a second solution. Where two rows
// of a band hold the same values in some columns, they can swap them. Steps of 9
// between lines and 1 along them are for rows; the other way round, for columns.
func findSwaps(needed *[81]bool, clues, solution sudoku.Grid, between, along int) {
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
				needed[sumOfCells] = true
			}
		}
	}
}

// isClue returns 1 or 0, without a branch that could not be predicted.
func isClue(v sudoku.Value) int { return (int(v) + 15) >> 4 }
