// Package killer reads the two notations that hold a 9x9 killer Sudoku on one line.
//
// SudoCue's is "3x3::k:" and a number for each cell, 256 times the sum of its
// cage plus the cage's own number. In the other, each cell is one character:
// the sum of its cage, or an arrow to a cell that is nearer to the sum.
package killer

import (
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

const (
	size, numCells = 9, 81
	// sumDigits are the characters of the sums 0 to 45, where 0 is a cage without a sum.
	sumDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"
	// arrows are laid out like the cells that they point at, round a space.
	arrows = "`^'< >,v."
)

var sudoCueStart = token.Pattern(`^\dx\d:[a-z]*:k:`)

func isSudoCue(text string) bool {
	return len(text) > 1 && text[1] == 'x' && sudoCueStart().MatchString(text)
}

// Starts reports whether text is in one of the notations.
func Starts(text string) bool {
	if isSudoCue(text) {
		return true
	} else if len(text) != numCells {
		return false
	}
	// A classic puzzle may use one such character for its blanks, but not two.
	kinds := 0
	for _, arrow := range []byte("<>^v") {
		if strings.IndexByte(text, arrow) >= 0 {
			kinds++
		}
	}
	return kinds > 1 && strings.Trim(text, sumDigits+arrows) == "" && !strings.Contains(text, " ")
}

// Read returns the puzzle of a text that [Starts] accepts.
func Read(text string) *board.Board {
	b, _ := board.New(size)
	if isSudoCue(text) {
		readSudoCue(b, text)
	} else {
		readArrows(b, text)
	}
	return b
}

func readSudoCue(b *board.Board, text string) {
	fields := strings.Split(strings.TrimSuffix(text, ":"), ":")
	box, kind, numbers := fields[0], fields[1], fields[3:]
	switch {
	case box != "3x3":
		b.Failf("unsupported shape: a SudoCue killer with %s boxes", box)
	case len(numbers) != numCells:
		b.Failf("a SudoCue killer has %d numbers, not %d", len(numbers), numCells)
	case kind == "d":
		b.Add(rule.Diagonal{Rising: true})
		b.Add(rule.Diagonal{})
	case kind != "":
		b.Failf("unsupported rule %.20q in a SudoCue killer", kind)
	}
	if b.Err() != nil {
		return
	}
	var ids, sums [numCells]int
	for cell, field := range numbers {
		number, err := strconv.ParseUint(strings.TrimSpace(field), 10, 16)
		if err != nil {
			b.Failf("%s of a SudoCue killer is %.20q, not the number of a cage", name(cell), field)
		}
		if ids[cell], sums[cell] = int(number%256), int(number/256); sums[cell] == 0 {
			ids[cell] = -1 // in no cage
		}
	}
	for _, cells := range board.Groups(ids[:]) {
		sum := sums[cells[0]]
		if i := slices.IndexFunc(cells, func(cell sudoku.Cell) bool { return sums[cell] != sum }); i >= 0 {
			b.Failf("%s of a SudoCue killer gives its cage a second sum, %d", name(int(cells[i])), sums[cells[i]])
		}
		if sum != 0 {
			b.Add(rule.Cage{Sum: sum, Cells: cells})
		}
	}
}

func readArrows(b *board.Board, text string) {
	var roots [numCells]int
	for cell := range roots {
		root := cell
		for steps := 0; strings.IndexByte(sumDigits, text[root]) < 0; steps++ {
			arrow := strings.IndexByte(arrows, text[root])
			next, ok := b.Cell(root/size+arrow/3-1, root%size+arrow%3-1)
			if !ok || steps == numCells {
				b.Failf("the arrows from %s of a killer lead to no sum", name(cell))
				return
			}
			root = int(next)
		}
		roots[cell] = root
	}
	for _, cells := range board.Groups(roots[:]) {
		if sum := strings.IndexByte(sumDigits, text[roots[cells[0]]]); sum != 0 || len(cells) > 1 {
			b.Add(rule.Cage{Sum: sum, Cells: cells})
		}
	}
}

func name(cell int) string { return sudoku.Classic().CellName(sudoku.Cell(cell)) }
