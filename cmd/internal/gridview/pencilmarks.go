package gridview

import (
	"math"
	"strings"
	"unicode/utf8"

	"example.com/exactcover/sudoku"
)

// AppendPencilmarks draws each cell of p as a small block with a place for every
// value. A clue, or the only value that a cell allows, stands alone in the middle.
func AppendPencilmarks(dst []byte, p sudoku.Puzzle, symbol func(sudoku.Value) string, color bool) []byte {
	f, size := newFrame(p.Shape), p.Shape.Size()
	b := block{symbol: symbol, size: size, across: int(math.Ceil(math.Sqrt(float64(size))))}
	b.down = (size + b.across - 1) / b.across
	if b.width = utf8.RuneCountInString(symbol(sudoku.Value(size))); b.width > 1 {
		b.width++ // numbers need a space between them
	}
	width := b.across*b.width + 2
	for row := range f.rows {
		first := -1 // a blank line parts the rows, where no wall does
		if f.rowLanes[row] {
			dst, first = append(dst, f.drawLane(row, width)+"\n"...), 0
		}
		for line := first; line < b.down; line++ {
			view := func(cell sudoku.Cell) string {
				return Square{Text: b.line(p.Allowed(cell), line) + " ", Given: p.Clues[cell] != sudoku.Blank}.styled(width, color)
			}
			dst = append(dst, f.drawRow(row, width, view)+"\n"...)
		}
	}
	return append(dst, f.drawLane(f.rows, width)+"\n"...)
}

// A block lays out the values of one cell.
type block struct {
	symbol              func(sudoku.Value) string
	size                int
	across, down, width int // in places, in lines, and of a place
}

func (b block) line(values sudoku.ValueSet, line int) string {
	var text strings.Builder
	for place := range b.across {
		shown := ""
		switch v := sudoku.Value(line*b.across + place + 1); {
		case values.Len() == 1 && line == (b.down-1)/2 && place == (b.across-1)/2:
			for only := range values.All() {
				shown = b.symbol(only)
			}
		case values.Len() == 1 || line < 0 || int(v) > b.size:
		case values.Has(v):
			shown = b.symbol(v)
		default:
			shown = "·"
		}
		text.WriteString(strings.Repeat(" ", b.width-utf8.RuneCountInString(shown)) + shown)
	}
	return text.String()
}
