package sudoku_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
)

// isFast reports whether a backend gets through the large 9x9 sets in a second or two.
func isFast(b sudoku.Backend) bool {
	return b == sudoku.Auto || b == sudoku.Bitboard || strings.HasPrefix(string(b), string(sudoku.SIMD))
}

// countAll returns the results of a batch in which no puzzle may fail, each solution verified.
func countAll(t *testing.T, b sudoku.Backend, puzzles []sudoku.Puzzle, limit uint64) []sudoku.Outcome {
	outcomes, err := solverFor(t, sudoku.Settings{Backend: b}).CountBatch(t.Context(), nil, puzzles, limit)
	require.NoError(t, err)
	for i, outcome := range outcomes {
		if err = outcome.Err; err == nil && !outcome.Count.Is(0) {
			err = puzzles[i].Verify(outcome.Solution)
		}
		require.NoError(t, err, i)
	}
	return outcomes
}

func TestTrickyPuzzles(t *testing.T) {
	rows := readRows(t, os.DirFS("testdata"), "tricky.tsv")
	require.NotEmpty(t, rows)
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		settings := sudoku.Settings{Backend: b}
		if onlyForwardChecks(b) || testing.Short() { // some puzzles were made to defeat simple searches
			settings.Timeout = 10 * time.Millisecond
		}
		s := solverFor(t, settings)
		for _, row := range rows {
			p := parsePuzzle(row[1], nil)
			if b.Supports(p.Shape) != nil {
				continue
			}
			outcomes, err := s.CountBatch(t.Context(), nil, []sudoku.Puzzle{p}, 1000)
			require.NoError(t, err)
			r, err := s.Count(t.Context(), p, 1000)
			for _, outcome := range append(outcomes, sudoku.Outcome{Result: r, Err: err}) {
				requireTricky(t, row, p, outcome)
			}
		}
	})
}

func requireTricky(t *testing.T, row []string, p sudoku.Puzzle, got sudoku.Outcome) {
	name, count, clash, solution := row[0], row[2], row[3], row[4]
	if !got.Count.Is(0) {
		require.NoError(t, p.Verify(got.Solution), name)
	}
	if errors.Is(got.Err, context.DeadlineExceeded) {
		require.False(t, got.Exact, name)
		return
	}
	if clash == "" {
		require.NoError(t, got.Err, name)
	} else {
		var err *sudoku.ClashError
		require.ErrorAs(t, got.Err, &err, name)
		require.Contains(t, newOracle(p.Shape).peers[err.Cells[0]], int(err.Cells[1]), name)
		require.Equal(t, sudoku.Grid{err.Value, err.Value}, sudoku.Grid{p.Clues[err.Cells[0]], p.Clues[err.Cells[1]]}, name)
	}
	count, isBound := strings.CutPrefix(count, ">=")
	require.Equal(t, count, got.Count.String(), name)
	require.Equal(t, !isBound, got.Exact, name)
	if solution != "" {
		require.Equal(t, solution, got.Solution.String(), name)
	}
}

func TestEmptyGridsHaveThePublishedCounts(t *testing.T) {
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		four, six := emptyPuzzle(shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 2})), emptyPuzzle(shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 3}))
		if err := b.Supports(four.Shape); err != nil {
			t.Skip(err)
		}
		sixCount := uint64(28_200_960)
		if !slowTestsWanted() || onlyForwardChecks(b) { // each of the 720 first rows has as many
			copy(six.Clues, sudoku.Grid{1, 2, 3, 4, 5, 6})
			sixCount /= 720
		}
		if testing.Short() && !slowTestsWanted() { // and so has each of the 6 ways to finish the first box
			copy(six.Clues[6:], sudoku.Grid{4, 5, 6})
			sixCount /= 6
		}
		got := countAll(t, b, []sudoku.Puzzle{four, six}, 0)
		require.Equal(t, cover.CountOf(288), got[0].Count)
		require.Equal(t, cover.CountOf(sixCount), got[1].Count)
	})
}

func TestCountedPuzzles(t *testing.T) {
	rows, puzzles := readRows(t, publicSets(t), "counted43.txt"), readPuzzles(t, publicSets(t), "counted43.txt")
	require.Len(t, rows, 43)
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		if testing.Short() && !isFast(b) {
			t.Skip("slow")
		}
		for i, got := range countAll(t, b, puzzles, 0) {
			require.Equal(t, rows[i][1], got.Count.String(), rows[i][0])
			require.True(t, got.Exact)
		}
	})
}

func TestSolutionsHaveTheKnownDigests(t *testing.T) {
	for _, row := range readRows(t, publicSets(t), "solutions.tsv") {
		name, size, digest := row[0], row[1], row[2]
		if testing.Short() && name != "top95.txt" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			puzzles := readPuzzles(t, publicSets(t), name)
			require.Equal(t, size, strconv.Itoa(len(puzzles)))
			outcomes, hash := countAll(t, sudoku.Auto, puzzles, 2), sha256.New()
			for _, got := range outcomes {
				if got.Unique() {
					fmt.Fprintln(hash, got.Solution)
				}
			}
			require.Equal(t, digest, fmt.Sprintf("%x", hash.Sum(nil)))
			eachBackend(t, func(t *testing.T, b sudoku.Backend) {
				if !isFast(b) && !slowTestsWanted() && (name != "top95.txt" || onlyForwardChecks(b)) {
					t.Skip("slow: set DLX_SLOW=1")
				}
				// These take about a millisecond for each puzzle, or more.
				most := len(puzzles)
				if onlyForwardChecks(b) || b == sudoku.Textbook || b == sudoku.Bands {
					most = min(most, 2000)
				}
				for i, got := range countAll(t, b, puzzles[:most], 2) {
					if want := outcomes[i]; got.Count.Cmp(want.Count) != 0 || got.Unique() && got.Solution.String() != want.Solution.String() {
						require.Fail(t, "another answer than auto's", "puzzle %d", i)
					}
				}
			})
		})
	}
}

func TestSergPuzzlesHaveSeveralSolutions(t *testing.T) {
	all := readPuzzles(t, publicSets(t), "serg.txt")
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		puzzles := all
		if testing.Short() || !isFast(b) && !slowTestsWanted() {
			puzzles = all[:200]
		}
		for i, got := range countAll(t, b, puzzles, 2) {
			require.True(t, got.Count.Is(2) && !got.Exact, i)
		}
	})
}

func TestPencilmarkPuzzlesAreUnique(t *testing.T) {
	puzzles := readPuzzles(t, publicSets(t), "sukaku_generated.txt")
	require.Len(t, puzzles, 14)
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		if onlyForwardChecks(b) {
			t.Skip("beyond forward checking")
		} else if !slowTestsWanted() && (!isFast(b) || testing.Short()) {
			t.Skip("slow: set DLX_SLOW=1")
		}
		for i, got := range countAll(t, b, puzzles, 2) {
			require.True(t, got.Unique(), i)
		}
	})
}

func TestLargePuzzlesAreSolved(t *testing.T) {
	for name, stride := range map[string]int{"16x16_lloyd_amos.txt": 1, "25x25_lloyd_amos.txt": 50} {
		if slowTestsWanted() {
			stride = 1
		} else if testing.Short() {
			stride = 300
		}
		var puzzles []sudoku.Puzzle
		for i, p := range readPuzzles(t, publicSets(t), name) {
			if i%stride == 0 {
				puzzles = append(puzzles, p)
			}
		}
		for i, got := range countAll(t, sudoku.Auto, puzzles, 1) {
			require.True(t, got.Count.Is(1), "%s: puzzle %d", name, i*stride)
		}
	}
}

func TestAutoFillsEmptyLargeGrids(t *testing.T) {
	layouts := []sudoku.Layout{{BoxRows: 5, BoxCols: 5, Diagonal: true}, {BoxRows: 4, BoxCols: 4, Windoku: true}}
	if !testing.Short() {
		layouts = append(layouts, sudoku.Layout{BoxRows: 6, BoxCols: 6})
	}
	if slowTestsWanted() {
		layouts = append(layouts, sudoku.Layout{BoxRows: 7, BoxCols: 7}, sudoku.Layout{BoxRows: 8, BoxCols: 8})
	}
	for _, layout := range layouts {
		got := countAll(t, sudoku.Auto, []sudoku.Puzzle{emptyPuzzle(shapeOf(layout))}, 2)
		require.True(t, got[0].Count.Is(2), "%+v", layout)
	}
}
