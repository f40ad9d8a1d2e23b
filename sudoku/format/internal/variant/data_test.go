package variant

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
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

func read(t testing.TB, text string) board.Record {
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

func count(t testing.TB, backend sudoku.Backend, p sudoku.Puzzle, limit uint64) sudoku.Result {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: backend})
	require.NoError(t, err)
	result, err := solver.Count(t.Context(), p, limit)
	if _, clashed := errors.AsType[*sudoku.ClashError](err); !clashed { // which is a count of 0
		require.NoError(t, err)
	}
	return result
}

var isSlow = os.Getenv("DLX_SLOW") == "1"

// The counts come from filtering the solutions of the clues alone, and ISS gives the same.
func TestRandomRulesHaveTheirCounts(t *testing.T) {
	for i, row := range rows(t, "testdata/counted.tsv") {
		if testing.Short() && i%30 != 0 {
			continue
		}
		p := read(t, row["puzzle"]).Puzzle
		for _, backend := range []sudoku.Backend{sudoku.Auto, sudoku.GAC, sudoku.DLX} {
			require.Equal(t, row["solutions"], count(t, backend, p, 0).Count.String(), "%s on %s", row["puzzle"], backend)
		}
	}
}

func TestPublishedPuzzlesHaveTheirAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for _, row := range append(published(t, "iss.tsv"), published(t, "fpuzzles.tsv")...) {
		p := read(t, row["puzzle"]).Puzzle
		if row["solutions"] == "1" {
			require.NoError(t, p.Verify(gridOf(row["solution"])), row["name"])
		}
		const longest = 100 // milliseconds, as ISS took them
		if ms, _ := strconv.ParseFloat(row["iss_ms"], 64); ms < longest || isSlow {
			require.Equal(t, row["solutions"], count(t, sudoku.Auto, p, 2).Count.String(), row["name"])
		}
	}
}

// The counts come from plain predicates over all 4x4 grids, and ISS gives the same.
func TestGeneralRulesHaveTheirCounts(t *testing.T) {
	for i, row := range rows(t, "testdata/general.tsv") {
		if testing.Short() && i%30 != 0 {
			continue
		}
		p := read(t, row["puzzle"]).Puzzle
		require.Equal(t, row["solutions"], count(t, sudoku.Cells, p, 0).Count.String(), row["puzzle"])
		for _, p := range []sudoku.Puzzle{p, rewritten(t, p)["iss"]} {
			require.Equal(t, row["solutions"], count(t, sudoku.GAC, p, 0).Count.String(), row["puzzle"])
		}
	}
}

func TestPublishedPuzzlesWithGeneralRulesHaveTheirVerdicts(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for _, row := range published(t, "iss-other-rules.tsv") {
		p := rewritten(t, read(t, row["puzzle"]).Puzzle)["iss"]
		result := count(t, sudoku.Auto, p, 2)
		require.Equal(t, row["solutions"], result.Count.String(), row["name"])
		if len(result.Solution) > 0 {
			require.NoError(t, p.Verify(result.Solution), row["name"])
		}
	}
}
