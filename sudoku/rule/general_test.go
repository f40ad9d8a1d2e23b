package rule_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/rule"
)

// labellings calls visit with each way to give the cells from some cell on one of some labels, so many times each.
func labellings(grid sudoku.Grid, cell int, left []int, visit func()) {
	if cell == len(grid) {
		visit()
		return
	}
	for label := range left {
		if left[label]--; left[label] >= 0 {
			grid[cell] = sudoku.Value(label + 1)
			labellings(grid, cell+1, left, visit)
		}
		left[label]++
	}
}

func TestChaosAgreesWithThePlainCheck(t *testing.T) {
	gac, cells := newSolver(t, sudoku.Settings{Backend: sudoku.GAC}), newSolver(t, sudoku.Settings{Backend: sudoku.Cells})
	for _, c := range []struct{ rows, cols, size int }{{3, 3, 3}, {2, 4, 4}, {2, 4, 2}, {2, 3, 3}} {
		board, n := sudoku.Rectangle(c.rows, c.cols, 0, 0), c.rows*c.cols
		grids := list(t, gac, sudoku.Puzzle{Shape: must(board.Shape()), Clues: make(sudoku.Grid, n)}, 0)
		board.Extra = []sudoku.VarGroup{{Name: "CC", Cells: n}}
		shape := must(board.Shape())
		labels := shape.Group("CC")
		p := sudoku.Puzzle{Shape: must(shape.With(rule.ChaosConstruction{Size: c.size, Labels: labels})), Clues: make(sudoku.Grid, 2*n)}
		copy(p.Clues, grids[0][:c.cols-1])
		var all []sudoku.Grid
		for _, grid := range grids {
			if grid = append(grid, make(sudoku.Grid, n)...); slices.Equal(grid[:c.cols-1], p.Clues[:c.cols-1]) {
				labellings(grid, n, slices.Repeat([]int{c.size}, n/c.size), func() {
					if p.Verify(grid) == nil {
						all = append(all, slices.Clone(grid))
					}
				})
			}
		}
		require.NotEmpty(t, all)
		chaos := p.Shape
		for _, r := range []sudoku.Rule{
			rule.And{}, rule.ChaosCount{Cell: sudoku.Cell(n - 1), Labels: labels[1:5]}, rule.AllDifferent{Cells: []sudoku.Cell{labels[0], labels[n-2]}},
			rule.ChaosArrow{Cell: sudoku.Cell(n - 2), Arms: [][]sudoku.Cell{labels[:3], {labels[0], labels[c.cols]}}},
			rule.SameValues{Sets: [][]sudoku.Cell{labels[1:2], labels[n-2 : n-1]}},
		} {
			p.Shape = must(chaos.With(r))
			want := slices.DeleteFunc(slices.Clone(all), func(g sudoku.Grid) bool { return p.Verify(g) != nil })
			require.ElementsMatch(t, want, list(t, gac, p, 0), "%v %v", c, r)
			require.ElementsMatch(t, want, list(t, cells, p, 0), "%v %v", c, r)
		}
	}
}

func TestDoppelgangerAgreesWithThePlainCheck(t *testing.T) {
	board := sudoku.Rectangle(4, 4, 0, 0)
	board.Least, board.Values, board.Extra = 0, 5, []sudoku.VarGroup{{Name: "R", Cells: 4}, {Name: "C", Cells: 4}}
	shape := must(board.Shape())
	r := rule.Doppelganger{Rows: shape.Group("R"), Cols: shape.Group("C")}
	var lacking []sudoku.Rule // which keeps the grids to filter few
	for i, unit := range shape.Units() {
		lacking = append(lacking, rule.AllDifferent{Cells: append(unit, slices.Concat(r.Rows, r.Cols)[i])})
	}
	p := sudoku.Puzzle{Shape: must(shape.With(lacking...)), Clues: make(sudoku.Grid, shape.NumCells())}
	copy(p.Clues, sudoku.Grid{1, 2, 3, 4, 2})
	gac := newSolver(t, sudoku.Settings{Backend: sudoku.GAC})
	want := slices.DeleteFunc(list(t, gac, p, 0), func(g sudoku.Grid) bool { return !r.Holds(shape, g) })
	require.NotEmpty(t, want)
	p.Shape = must(shape.With(r))
	require.Equal(t, want, list(t, gac, p, 0))
	require.Equal(t, want, list(t, newSolver(t, sudoku.Settings{Backend: sudoku.Cells}), p, 0))
}

// With DLX_ISS_OUT set, it also leaves each text and its count in that file, for ISS itself to count.
func TestEveryKindReadsBackFromISSText(t *testing.T) {
	gac := newSolver(t, sudoku.Settings{Backend: sudoku.GAC})
	shapes := append(otherBoards(), must(sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})), must(sudoku.NewShape(sudoku.Layout{BoxRows: 3, BoxCols: 2})), sudoku.Classic())
	var texts strings.Builder
	tried, refused := 0, 0
	for round, shape := range shapes {
		if b := shape.Board(); b.Holes != nil || b.Least > 1 {
			continue
		}
		m := maker{rand.New(rand.NewPCG(17, uint64(round))), shape}
		p, all := loosePuzzle(t, m)
		for kind := range m.everyKind() {
			if p.Shape = m.shapeWith(kind, all[m.IntN(len(all))]); p.Shape == nil {
				continue
			}
			text := string(format.Canonical.AppendPuzzle(nil, p))
			if tried++; strings.Contains(text, "cannot state") {
				refused++
				continue
			}
			again, _, err := format.ParseVariant(text)
			require.NoError(t, err, text)
			want := list(t, gac, p, 0)
			require.Equal(t, want, list(t, gac, again.Puzzle, 0), "%s\n%#v", text, p.Shape.Rules())
			fmt.Fprintf(&texts, "%d.%d\t%s\t%d\n", round, kind, text, len(want))
		}
	}
	require.Less(t, refused, tried/15)
	if path := os.Getenv("DLX_ISS_OUT"); path != "" {
		require.NoError(t, os.WriteFile(path, []byte(texts.String()), 0o644))
	}
}

// Threads split the search, and candidates skip parts of it. Neither may lose or repeat a grid, even one that keeps two branches.
func TestThreadsAndCandidatesAgreeWithTheList(t *testing.T) {
	one, team := newSolver(t, sudoku.Settings{}), newSolver(t, sudoku.Settings{Threads: 3})
	shape := must(sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 3}))
	const enough = 3000
	long := 0
	for round := range uint64(12) {
		m := maker{rand.New(rand.NewPCG(18, round)), shape}
		_, grids := loosePuzzle(t, m)
		p := sudoku.Puzzle{Clues: make(sudoku.Grid, shape.NumCells())}
		var all []sudoku.Grid
		for n := 6; all == nil || len(all) == enough; n += 2 {
			or := rule.Or{Rules: []sudoku.Rule{rule.Thermo{Cells: m.line(3, 3)}, rule.Renban{Cells: m.group(2, 3)}, rule.Given{Cell: 0, Values: sudoku.SetOf(grids[0][0])}}}
			p.Shape = must(m.plant(grids[0], n).With(or))
			all = list(t, one, p, enough)
		}
		if one.Stats().Guesses > 400 {
			long++
		}
		for _, limit := range []int{0, 2, len(all)/2 + 3} {
			r, err := team.Count(t.Context(), p, uint64(limit))
			require.NoError(t, err)
			require.NoError(t, p.Verify(r.Solution))
			require.Equal(t, fmt.Sprint(min(len(all), cmp.Or(limit, enough))), r.Count.String())
			require.Equal(t, limit == 0 || limit > len(all), r.Exact)
		}
		want := make([]sudoku.ValueSet, len(p.Clues))
		for _, grid := range all {
			for cell, v := range grid {
				want[cell] |= sudoku.SetOf(v)
			}
		}
		require.Equal(t, want, must(one.Candidates(t.Context(), p)))
	}
	require.Greater(t, long, 2, "too few searches are long enough to share")
}
