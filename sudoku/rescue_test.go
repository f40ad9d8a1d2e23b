package sudoku_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

func mustParse(t testing.TB, line string) sudoku.Puzzle {
	p, err := sudoku.Parse(line)
	require.NoError(t, err)
	return p
}

// pigeonhole gives six cells of a row the same five values, and the first some more.
func pigeonhole(more sudoku.ValueSet) sudoku.Puzzle {
	p := emptyPuzzle(sudoku.Classic())
	p.Marks = slices.Repeat([]sudoku.ValueSet{p.Shape.AllValues()}, len(p.Clues))
	for _, cell := range []int{1, 2, 4, 5, 7, 8} {
		p.Marks[cell] = sudoku.SetOf(1, 2, 3, 4, 5)
	}
	p.Marks[1] |= more
	return p
}

// traps returns puzzles with a small contradiction in a vast search tree.
// Without a rescue, the lanes or the bitboard make millions of guesses on each.
func traps(t testing.TB) []sudoku.Puzzle {
	return []sudoku.Puzzle{
		mustParse(t, "...5...........6..............6........47...............9351.........762........."),
		mustParse(t, ".........1.2..6........7.........3.5...4.2...24............3.........5..........."),
		mustParse(t, "59....6.......................4.97...28.............49..............2........4..."),
		mustParse(t, ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."),
		pigeonhole(0),
	}
}

func rescuedBackends() []sudoku.Backend {
	return slices.DeleteFunc([]sudoku.Backend{sudoku.Auto, sudoku.Bitboard, sudoku.SIMD}, func(b sudoku.Backend) bool { return b.Available() != nil })
}

func TestTrapsAreEscapedInAnyForm(t *testing.T) {
	forms := 10
	if testing.Short() {
		forms = 1
	}
	const fewNodes = uint64(1_000_000)
	for _, b := range rescuedBackends() {
		s, shuffler := solverFor(t, sudoku.Settings{Backend: b}), generate.NewShuffler(1)
		for range forms {
			for _, p := range traps(t) {
				outcomes, err := s.CountBatch(t.Context(), nil, []sudoku.Puzzle{shuffler.Shuffle(p)}, 2)
				require.NoError(t, err)
				requireAnswer(t, p, nil, 2, outcomes[0].Result)
				require.Less(t, outcomes[0].Stats.Nodes, fewNodes)
			}
		}
		// This one has a way out, which a count and a listing must both find. One form in twenty is a trap.
		for range 5 * forms {
			p := shuffler.Shuffle(pigeonhole(sudoku.SetOf(9)))
			r, err := s.Count(t.Context(), p, 5)
			require.NoError(t, err)
			require.True(t, r.Count.Is(5) && !r.Exact && p.Verify(r.Solution) == nil && r.Stats.Nodes < fewNodes, r)
			listed := map[string]bool{}
			for solution, err := range s.Solutions(t.Context(), p) {
				require.True(t, err == nil && p.Verify(solution) == nil && !listed[solution.String()])
				if listed[solution.String()] = true; len(listed) == 5 {
					break
				}
			}
			require.Len(t, listed, 5)
			require.Less(t, s.Stats().Nodes, fewNodes)
		}
	}
}

func BenchmarkTraps(b *testing.B) {
	puzzles := randomForms(traps(b))
	for _, backend := range rescuedBackends() {
		b.Run("backend="+string(backend), func(b *testing.B) { benchmarkCheck(b, backend, puzzles) })
	}
}
