package variant

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// rows returns the rows of a table, each by the names of the columns.
func rows(t testing.TB, path string) (rows []map[string]string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	names := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, field := range strings.Split(line, "\t") {
			row[names[i]] = field
		}
		rows = append(rows, row)
	}
	require.NotEmpty(t, rows)
	return rows
}

func published(t testing.TB, name string) []map[string]string {
	if os.Getenv("DLX_DATA") == "" {
		t.Skip("needs DLX_DATA to name the folder of the public puzzle sets")
	}
	return rows(t, filepath.Join(os.Getenv("DLX_DATA"), "variants", name))
}

func read(t testing.TB, text string) Record {
	require.True(t, Starts(text) || StartsJSON([]byte(text)), text)
	r, err := Read(text, sudoku.Layout{})
	require.NoError(t, err, text)
	return r
}

// gridOf reads a solution, which is all in letters if it has values above 9.
func gridOf(text string) (grid sudoku.Grid) {
	for _, c := range text {
		if c > '9' {
			c += '1' - 'A'
		}
		grid = append(grid, sudoku.Value(c-'0'))
	}
	return grid
}

func TestPublishedSolutionsKeepTheRules(t *testing.T) {
	for _, row := range append(published(t, "iss.tsv"), published(t, "fpuzzles.tsv")...) {
		if p := read(t, row["puzzle"]).Puzzle; row["solutions"] == "1" {
			require.NoError(t, p.Verify(gridOf(row["solution"])), row["name"])
		}
	}
}
