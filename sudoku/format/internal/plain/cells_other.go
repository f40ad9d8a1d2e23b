//go:build !(amd64 || arm64) || purego

package plain

import "example.com/exactcover/sudoku"

// ParseClues reports whether text is all digits and dots, and if so fills grid.
func ParseClues(grid *Grid, text *Text) bool {
	var highest byte
	for cell, c := range text {
		value := c - '0'
		if c == '.' {
			value = 0
		}
		grid[cell], highest = sudoku.Value(value), max(highest, value)
	}
	return highest <= 9
}

// ParseSolution reports whether text is all digits from 1 to 9, and if so fills grid.
func ParseSolution(grid *Grid, text *Text) bool { return shift(grid, text, '1', 1) }

// FormatSolution reports whether grid holds only 1 to 9, and if so fills text.
func FormatSolution(text *Text, grid *Grid) bool { return shift(text, grid, 1, '1') }

// shift copies cells that lie among the nine from srcOne on, to the nine from dstOne on.
func shift[Dst, Src ~byte](dst *[Cells]Dst, src *[Cells]Src, srcOne Src, dstOne Dst) bool {
	var highest Src
	for cell, c := range src {
		dst[cell], highest = Dst(c-srcOne)+dstOne, max(highest, c-srcOne)
	}
	return highest < 9
}
