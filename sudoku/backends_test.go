package sudoku_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

// eachBackend runs a subtest for every backend that this CPU runs, and that finds solutions.
func eachBackend(t *testing.T, test func(t *testing.T, b sudoku.Backend)) {
	for _, b := range slices.DeleteFunc(sudoku.Backends(), sudoku.Backend.CountsOnly) {
		t.Run(string(b), func(t *testing.T) {
			if err := b.Available(); err != nil {
				t.Skip(err)
			}
			test(t, b)
		})
	}
}

// eachFamily runs a test on all the shapes that each backend takes, with one solver for them all.
func eachFamily(t *testing.T, test func(t *testing.T, s *sudoku.Solver, f *family)) {
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s := solverFor(t, sudoku.Settings{Backend: b})
		for _, f := range corpus() {
			if b.Supports(f.shape) == nil && f.shape.Size() <= 25 {
				test(t, s, f)
			}
		}
	})
}

func solverFor(t testing.TB, settings sudoku.Settings) *sudoku.Solver {
	s, err := sudoku.NewSolver(settings)
	require.NoError(t, err)
	return s
}

func onlyForwardChecks(b sudoku.Backend) bool { return strings.HasPrefix(string(b), string(sudoku.FC)) }

// requireAnswer holds a result against all the solutions of its puzzle.
func requireAnswer(t require.TestingT, p sudoku.Puzzle, solutions []sudoku.Grid, limit uint64, r sudoku.Result) {
	count := uint64(len(solutions))
	exact := limit == 0 || count < limit
	if !exact {
		count = limit
	}
	_, isSolution := slices.BinarySearchFunc(solutions, r.Solution, slices.Compare)
	if !r.Count.Is(count) || r.Exact != exact || count > 0 && !isSolution || count == 0 && len(r.Solution) > 0 {
		require.FailNow(t, "wrong answer", "%s\nclues %s\nmarks %x\nlimit %d: got %+v, but there are %d solutions",
			p.Shape, p.Clues, p.Marks, limit, r, len(solutions))
	}
}

func requireCounts(t *testing.T, s *sudoku.Solver, puzzles []sudoku.Puzzle, solutions [][]sudoku.Grid, limit uint64) {
	outcomes, err := s.CountBatch(t.Context(), nil, puzzles, limit)
	require.NoError(t, err)
	require.Len(t, outcomes, len(puzzles))
	for i, p := range puzzles {
		require.NoError(t, outcomes[i].Err)
		requireAnswer(t, p, solutions[i], limit, outcomes[i].Result)
		r, err := s.Count(t.Context(), p, limit)
		require.NoError(t, err)
		requireAnswer(t, p, solutions[i], limit, r)
	}
}

func TestCountsAgreeWithOracle(t *testing.T) {
	eachFamily(t, func(t *testing.T, s *sudoku.Solver, f *family) {
		for _, limit := range []uint64{0, 1, 2, 7} {
			requireCounts(t, s, f.puzzles, f.solutions, limit)
		}
	})
}

// The largest shapes take so long to set up that they have one test for everything.
func TestLargestShapesAgreeWithOracle(t *testing.T) {
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s := solverFor(t, sudoku.Settings{Backend: b})
		for _, f := range corpus() {
			if f.shape.Size() <= 25 {
				continue
			}
			if _, err := s.Count(t.Context(), f.puzzles[0], 1); errors.Is(err, sudoku.ErrUnsupported) {
				require.True(t, b.Supports(f.shape) != nil || b == sudoku.Bits, err)
				continue
			}
			requireCounts(t, s, f.puzzles, f.solutions, 0)
			requireSteps(t, s, f)
		}
	})
}

func TestCountsOnSeveralThreadsAgreeWithOracle(t *testing.T) {
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s, f := solverFor(t, sudoku.Settings{Backend: b, Threads: 3}), corpus()[0]
		for _, limit := range []uint64{0, 7} {
			requireCounts(t, s, f.puzzles[:30], f.solutions, limit)
		}
	})
}

func TestCountsSurviveRelabelingPermutingAndTransposing(t *testing.T) {
	shuffler := generate.NewShuffler(1)
	eachFamily(t, func(t *testing.T, s *sudoku.Solver, f *family) {
		for i, p := range f.puzzles {
			form := shuffler.Shuffle(p)
			r, err := s.Count(t.Context(), form, 0)
			require.NoError(t, err)
			require.Equal(t, cover.CountOf(uint64(len(f.solutions[i]))), r.Count, "%s as %s", p.Clues, form.Clues)
		}
	})
}

func TestSolutionsAreTheOracles(t *testing.T) {
	eachFamily(t, func(t *testing.T, s *sudoku.Solver, f *family) {
		for i, p := range f.puzzles {
			for range s.Solutions(t.Context(), p) {
				break // and the solver must be as good as new
			}
			var got []sudoku.Grid
			for solution, err := range s.Solutions(t.Context(), p) {
				require.NoError(t, err)
				got = append(got, slices.Clone(solution))
			}
			slices.SortFunc(got, slices.Compare)
			require.True(t, slices.EqualFunc(f.solutions[i], got, slices.Equal), "%s: got %v", p.Clues, got)
		}
	})
}

func TestStepsReplayToTheSolution(t *testing.T) {
	eachFamily(t, func(t *testing.T, s *sudoku.Solver, f *family) {
		if _, _, err := s.Steps(t.Context(), f.puzzles[0]); errors.Is(err, sudoku.ErrUnsupported) {
			t.Skip(err)
		}
		requireSteps(t, s, f)
	})
	for _, b := range []sudoku.Backend{sudoku.Auto, sudoku.DLX, sudoku.FC, sudoku.GAC} {
		_, _, err := solverFor(t, sudoku.Settings{Backend: b}).Steps(t.Context(), emptyPuzzle(sudoku.Classic()))
		require.NoError(t, err, "%s promises steps", b)
	}
}

func requireSteps(t *testing.T, s *sudoku.Solver, f *family) {
	for i, p := range f.puzzles {
		steps, r, err := s.Steps(t.Context(), p)
		require.NoError(t, err)
		requireAnswer(t, p, f.solutions[i], 1, r)
		if r.Count.Is(0) {
			require.Empty(t, steps)
			continue
		}
		grid, left := slices.Clone(p.Clues), slices.Clone(f.solutions[i])
		for _, step := range steps {
			before := len(left)
			left = slices.DeleteFunc(left, func(g sudoku.Grid) bool { return g[step.Cell] != step.Value })
			if grid[step.Cell] != sudoku.Blank || !step.Guess && len(left) < before {
				require.FailNow(t, "a step fills a cell twice, or loses solutions without guessing", "%s: %+v", p.Clues, step)
			}
			grid[step.Cell] = step.Value
		}
		require.Equal(t, r.Solution, grid)
	}
}

func TestOutcomesDoNotDependOnTheirBatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		s, puzzles := solverFor(t, sudoku.Settings{Backend: b}), corpus()[0].puzzles
		want, err := s.CountBatch(t.Context(), nil, puzzles, 2)
		require.NoError(t, err)
		for picks := range slices.Chunk(random.Perm(len(puzzles)), 1+random.IntN(40)) {
			var batch []sudoku.Puzzle
			for _, i := range picks {
				batch = append(batch, puzzles[i])
			}
			got, err := s.CountBatch(t.Context(), nil, batch, 2)
			require.NoError(t, err)
			for k, i := range picks {
				require.Equal(t, want[i].Solution.String(), got[k].Solution.String())
				require.Equal(t, want[i].Stats, got[k].Stats)
			}
		}
	})
}

func TestBadPuzzlesKeepTheirPlaceInABatch(t *testing.T) {
	classic, small := corpus()[0], emptyPuzzle(shapeOf(sudoku.Layout{BoxRows: 2, BoxCols: 2}))
	good := classic.puzzles[0]
	clash, tooHigh, noValues, deniedClue := emptyPuzzle(good.Shape), good.Clone(), good.Clone(), good.Clone()
	clash.Clues[3], clash.Clues[75] = 4, 4
	tooHigh.Clues[80] = 17
	noValues.Marks = make([]sudoku.ValueSet, 81)
	deniedClue.Marks = slices.Repeat([]sudoku.ValueSet{good.Shape.AllValues()}, 81)
	cell := slices.IndexFunc(good.Clues, func(v sudoku.Value) bool { return v != sudoku.Blank })
	deniedClue.Marks[cell] &^= sudoku.SetOf(good.Clues[cell])
	strayMarks := good.Clone() // bits beyond the values of the shape mean nothing
	strayMarks.Marks = slices.Repeat([]sudoku.ValueSet{^sudoku.ValueSet(0)}, 81)
	malformed := []sudoku.Puzzle{{}, tooHigh, {Shape: good.Shape, Clues: good.Clues[:80]},
		{Shape: good.Shape, Clues: good.Clues, Marks: noValues.Marks[:80]}}

	eachBackend(t, func(t *testing.T, b sudoku.Backend) {
		batch := append([]sudoku.Puzzle{clash, small, noValues, deniedClue, strayMarks}, malformed...)
		got, err := solverFor(t, sudoku.Settings{Backend: b}).CountBatch(t.Context(), nil, append(batch, good), 0)
		require.NoError(t, err)

		require.EqualError(t, got[0].Err, "4 at r1c4 and r9c4")
		requireAnswer(t, clash, nil, 0, got[0].Result)
		if b.Supports(small.Shape) == nil {
			require.Equal(t, cover.CountOf(288), got[1].Count)
		} else {
			require.ErrorIs(t, got[1].Err, sudoku.ErrUnsupported)
		}
		requireAnswer(t, noValues, nil, 0, got[2].Result)
		requireAnswer(t, deniedClue, nil, 0, got[3].Result)
		requireAnswer(t, strayMarks, classic.solutions[0], 0, got[4].Result)
		for _, outcome := range got[5:len(batch)] {
			require.ErrorIs(t, outcome.Err, sudoku.ErrMalformed)
			require.False(t, outcome.Exact)
		}
		requireAnswer(t, good, classic.solutions[0], 0, got[len(batch)].Result)
	})
}

func TestWarmSolverDoesNotAllocate(t *testing.T) {
	ctx := context.Background()
	eachFamily(t, func(t *testing.T, s *sudoku.Solver, f *family) {
		var outcomes []sudoku.Outcome
		var batchErr, countErr error
		puzzles := f.puzzles[:min(len(f.puzzles), 40)]
		solve := func() {
			outcomes, batchErr = s.CountBatch(ctx, outcomes[:0], puzzles, 2)
			_, countErr = s.Count(ctx, puzzles[0], 0)
		}
		// The count is of the whole process, so a stray one by the runtime gets a second chance.
		require.True(t, testing.AllocsPerRun(1, solve) == 0 || testing.AllocsPerRun(3, solve) == 0, f.shape)
		require.NoError(t, errors.Join(batchErr, countErr))
	})
}

func TestBackendsDescribeThemselves(t *testing.T) {
	for _, b := range sudoku.Backends() {
		require.NotEmpty(t, b.Description(), b)
	}
	require.NoError(t, sudoku.Backend("").Available())
	_, err := sudoku.NewSolver(sudoku.Settings{Backend: "guesswork"})
	require.ErrorIs(t, err, sudoku.ErrUnsupported)
	require.ErrorContains(t, err, "guesswork")
	require.ErrorContains(t, sudoku.Bitboard.Supports(shapeOf(sudoku.Layout{Diagonal: true})), "only classic 9x9")
}

func TestNoBackendSupportsAMissingShape(t *testing.T) {
	for _, b := range sudoku.Backends() {
		require.ErrorIs(t, b.Supports(nil), sudoku.ErrUnsupported, b)
		require.ErrorIs(t, b.Supports(new(sudoku.Shape)), sudoku.ErrUnsupported, b)
	}
}

// A time until a deadline that has passed must not turn into no timeout.
func TestNegativeSettingsAreRefused(t *testing.T) {
	for _, settings := range []sudoku.Settings{{Threads: -1}, {Timeout: -1}} {
		_, err := sudoku.NewSolver(settings)
		require.ErrorIs(t, err, sudoku.ErrUnsupported)
	}
}
