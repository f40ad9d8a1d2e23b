package plain

import (
	"testing"

	"example.com/exactcover/sudoku"
)

const solution = "286514397915723486437698521842176953571439862369852714758361249693245178124987635"

func TestEveryByteInEveryCell(t *testing.T) {
	for cell := range Cells {
		for c := range 256 {
			var grid Grid
			text := Text([]byte(solution))
			text[cell] = byte(c)
			isValue := '1' <= c && c <= '9'
			want := sudoku.Blank
			if isValue {
				want = sudoku.Value(c - '0')
			}
			if ok := ParseClues(&grid, &text); ok != (isValue || c == '0' || c == '.') || ok && grid[cell] != want {
				t.Fatalf("ParseClues with %#x in cell %d: %v, %v", c, cell, ok, grid)
			}
			if ok := ParseSolution(&grid, &text); ok != isValue || ok && grid[cell] != want {
				t.Fatalf("ParseSolution with %#x in cell %d: %v, %v", c, cell, ok, grid)
			}
			ParseSolution(&grid, (*Text)([]byte(solution)))
			grid[cell] = sudoku.Value(c)
			if ok := FormatSolution(&text, &grid); ok != (1 <= c && c <= 9) || ok && string(text[:]) != sudoku.Grid(grid[:]).String() {
				t.Fatalf("FormatSolution with %d in cell %d: %v, %s", c, cell, ok, text)
			}
		}
	}
}
