package sudoku_test

import (
	"cmp"
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
)

const (
	twentyClues      = "9..5.......5..1...2..39.56....9....7.5...3.......1..........1..59......8.....54.."
	twentyCluesCount = 2511479
)

func TestBandsAgreesWithOracle(t *testing.T) {
	s, f := solverFor(t, sudoku.Settings{Backend: sudoku.Bands}), corpus()[0]
	for i, p := range f.puzzles {
		want, limit := uint64(len(f.solutions[i])), []uint64{0, 1, 2, 7}[i%4]
		exact := limit == 0 || want < limit
		if !exact {
			want = limit
		}
		r, err := s.Count(t.Context(), p, limit)
		require.NoError(t, err)
		require.True(t, r.Count.Is(want) && r.Exact == exact && len(r.Solution) == 0, "%s: %+v", p.Clues, r)
	}
	var listErr error
	for _, listErr = range s.Solutions(t.Context(), f.puzzles[0]) {
	}
	require.ErrorIs(t, listErr, sudoku.ErrUnsupported)
}

func TestAutoCountsWithoutListing(t *testing.T) {
	p := mustParse(t, twentyClues)
	for _, threads := range []int{1, 3} {
		s := solverFor(t, sudoku.Settings{Threads: threads})
		var last sudoku.Progress
		s.OnProgress(func(now sudoku.Progress) { last = now })
		for _, limit := range []uint64{10_001, twentyCluesCount, twentyCluesCount + 1, 0} {
			r, err := s.Count(t.Context(), p, limit)
			require.NoError(t, err)
			require.Equal(t, limit == 0 || limit > twentyCluesCount, r.Exact)
			require.True(t, r.Count.Is(limit) != r.Exact && r.Count.Is(twentyCluesCount) == (limit != 10_001), r.Count)
			require.NoError(t, p.Verify(r.Solution))
			require.Less(t, r.Stats.Nodes, uint64(twentyCluesCount/10))
		}
		if threads == 1 {
			require.Equal(t, sudoku.Progress{Count: cover.CountOf(twentyCluesCount), Fraction: 1}, last)
		}
	}
}

// Taking one candidate from many cells leaves the bands nearly as free as in the empty grid.
func TestAutoBoundsAHugeCountFromBelow(t *testing.T) {
	if testing.Short() {
		t.Skip("the plan alone is slow under the race detector")
	}
	p := emptyPuzzle(sudoku.Classic())
	p.Marks = slices.Repeat([]sudoku.ValueSet{p.Shape.AllValues()}, len(p.Clues))
	for v := range p.Shape.AllValues().All() {
		p.Marks[10*(v-1)] &^= sudoku.SetOf(v)
	}
	s := solverFor(t, sudoku.Settings{})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	s.OnProgress(func(sudoku.Progress) { cancel() })
	r, err := s.Count(ctx, p, 0)
	require.ErrorIs(t, err, context.Canceled)
	require.True(t, !r.Exact && r.Count.Cmp(cover.CountOf(1e9)) > 0, r.Count)
}

// When every cell is marked odd or even, the estimate is 0, so auto starts to
// list, and has to give up. The two kinds of cell do not affect each other, so
// the count is the product of two that are small enough to list.
func TestAutoGoesBackToBandsWhenListingDragsOn(t *testing.T) {
	if testing.Short() {
		t.Skip("the listing is slow under the race detector")
	}
	grid := mustParse(t, "831962745754183926269475183517349268486527319923618457648791532195236874372854691").Clues
	var byParity [2]sudoku.ValueSet
	for v := range sudoku.Classic().AllValues().All() {
		byParity[v%2] |= sudoku.SetOf(v)
	}
	p := emptyPuzzle(sudoku.Classic())
	for _, v := range grid {
		p.Marks = append(p.Marks, byParity[v%2])
	}
	want := uint64(1)
	for parity := range sudoku.Value(2) {
		half := p.Clone()
		for cell, v := range grid {
			if v%2 == parity {
				half.Clues[cell] = v
			}
		}
		r, err := solverFor(t, sudoku.Settings{Backend: sudoku.Bitboard}).Count(t.Context(), half, 0)
		require.NoError(t, err)
		n, _ := r.Count.Uint64()
		want *= n
	}
	for _, threads := range []int{1, 3} {
		s := solverFor(t, sudoku.Settings{Threads: threads})
		first, err := s.Count(t.Context(), p, 10_000)
		require.NoError(t, err)
		for _, limit := range []uint64{0, want - 1} {
			r, err := s.Count(t.Context(), p, limit)
			require.NoError(t, err)
			require.Equal(t, cover.CountOf(cmp.Or(limit, want)), r.Count)
			require.Equal(t, limit == 0, r.Exact)
			require.Greater(t, r.Stats.Nodes, 3*first.Stats.Nodes, "listing was not tried")
			require.Less(t, r.Stats.Nodes, want/100, "listing was not given up")
		}
	}
}
