package sudoku_test

import (
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// publicSets returns the folder of puzzles that others compiled, or skips the test.
func publicSets(t testing.TB) fs.FS {
	dir := os.Getenv("DLX_DATA")
	if dir == "" {
		t.Skip("set DLX_DATA to the folder of the public puzzle sets")
	}
	return os.DirFS(dir + "/sudoku")
}

// readRows returns the fields of each line of a file, but for comments and a header.
func readRows(t testing.TB, files fs.FS, name string) (rows [][]string) {
	text, err := fs.ReadFile(files, name)
	require.NoError(t, err)
	toTabs := strings.NewReplacer(":", "\t", ",", "\t")
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && line[0] != '#' {
			rows = append(rows, strings.Split(toTabs.Replace(line), "\t"))
		}
	}
	if strings.HasSuffix(name, "sv") {
		return rows[1:]
	}
	return rows
}

func readPuzzles(t testing.TB, files fs.FS, name string) (puzzles []sudoku.Puzzle) {
	var shape *sudoku.Shape
	for _, row := range readRows(t, files, name) {
		p := parsePuzzle(row[0], shape)
		puzzles, shape = append(puzzles, p), p.Shape
	}
	return puzzles
}

// parsePuzzle reads a line of clues, or 729 pencilmarks. If shape is nil, the boxes are square.
func parsePuzzle(line string, shape *sudoku.Shape) sudoku.Puzzle {
	values := make(sudoku.Grid, len(line))
	for i, symbol := range []byte(line) {
		values[i] = sudoku.Value(1 + strings.IndexByte("123456789ABCDEFGHIJKLMNOP", symbol))
	}
	if len(line) == 729 {
		p := emptyPuzzle(sudoku.Classic())
		for cell := range p.Clues {
			p.Marks = append(p.Marks, sudoku.SetOf(values[9*cell:][:9]...))
		}
		return p
	}
	if shape == nil {
		side := int(math.Sqrt(math.Sqrt(float64(len(line)))))
		shape = shapeOf(sudoku.Layout{BoxRows: side, BoxCols: side})
	}
	return sudoku.Puzzle{Shape: shape, Clues: values}
}
