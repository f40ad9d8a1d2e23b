package sudoku_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/dlx/trace"
	"example.com/exactcover/sudoku"
)

const twentySixSolutions = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58"

func traceable() []sudoku.Backend {
	return []sudoku.Backend{sudoku.DLX, sudoku.Textbook, sudoku.GAC, sudoku.FC, sudoku.FCLCV, sudoku.FCSnapshot, sudoku.FCList}
}

func TestATraceIsTheSearchThatCounts(t *testing.T) {
	base, err := sudoku.Parse(twentySixSolutions)
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 24 {
		p := base.Clone()
		if round > 0 { // narrow it, often to nothing
			p.Marks = make([]sudoku.ValueSet, len(p.Clues))
			for cell := range p.Marks {
				p.Marks[cell] = p.Shape.AllValues()
			}
			for range round % 6 {
				p.Marks[random.IntN(81)] &= sudoku.ValueSet(random.Uint32() | random.Uint32())
			}
		}
		for _, backend := range traceable() {
			checkTrace(t, backend, p, []uint64{0, 2}[round%2])
		}
	}
}

func checkTrace(t *testing.T, backend sudoku.Backend, p sudoku.Puzzle, limit uint64) {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: backend})
	require.NoError(t, err)
	want, err := solver.Count(t.Context(), p, limit)
	require.NoError(t, err)
	seen, depth, ended := map[trace.Kind]uint64{}, 0, false
	for e, err := range solver.Trace(t.Context(), p, limit) {
		require.NoError(t, err)
		if seen[e.Kind]++; ended {
			require.True(t, e.Kind == trace.Guess && e.Depth <= depth, "%s: after an end comes another branch", backend)
		} else if e.Kind == trace.Guess {
			require.Equal(t, depth+1, e.Depth, backend)
		}
		if e.Kind == trace.Solution {
			require.NoError(t, p.Verify(e.Grid), backend)
		}
		depth, ended = e.Depth, e.Kind == trace.DeadEnd || e.Kind == trace.Solution
	}
	assert.True(t, ended, backend)
	assert.True(t, want.Count.Is(seen[trace.Solution]), backend)
	assert.Equal(t, want.Stats.Nodes, seen[trace.Guess]+seen[trace.Forced], backend)
	if want.Exact {
		assert.Equal(t, want.Stats.Guesses+1, seen[trace.DeadEnd]+seen[trace.Solution], backend)
	}
}

func TestATraceCanBeCutShort(t *testing.T) {
	empty := sudoku.Puzzle{Shape: sudoku.Classic(), Clues: make(sudoku.Grid, 81)}
	for _, backend := range append(traceable(), sudoku.Bitboard) {
		solver, err := sudoku.NewSolver(sudoku.Settings{Backend: backend})
		require.NoError(t, err)
		for range solver.Trace(t.Context(), empty, 0) {
			break
		}
		ctx, cancel := context.WithCancel(t.Context())
		for _, err = range solver.Trace(ctx, empty, 0) {
			cancel()
		}
		cancel()
		if backend == sudoku.Bitboard {
			assert.ErrorIs(t, err, sudoku.ErrUnsupported)
		} else {
			assert.ErrorIs(t, err, context.Canceled, backend)
		}
	}
}
