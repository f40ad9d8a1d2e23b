package generate_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

func shapeOf(t testing.TB, layout sudoku.Layout) *sudoku.Shape {
	shape, err := sudoku.NewShape(layout)
	require.NoError(t, err)
	return shape
}

func jigsaw(labels string) sudoku.Layout {
	var layout sudoku.Layout
	for _, label := range labels {
		layout.Regions = append(layout.Regions, int(label))
	}
	return layout
}

// variedShapes returns a small shape of each kind.
func variedShapes(t testing.TB) (shapes []*sudoku.Shape) {
	for _, layout := range []sudoku.Layout{
		{}, {BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, {BoxRows: 1, BoxCols: 5},
		{BoxRows: 3, BoxCols: 2, Diagonal: true}, {Windoku: true}, jigsaw("AAABB" + "AABBB" + "CCCCC" + "DDEEE" + "DDDEE"),
	} {
		shapes = append(shapes, shapeOf(t, layout))
	}
	return shapes
}

func makePuzzles(t testing.TB, settings generate.Settings, n int) (puzzles []sudoku.Puzzle) {
	generator, err := generate.NewGenerator(settings)
	require.NoError(t, err)
	for index := range uint64(n) {
		p, err := generator.Puzzle(context.Background(), index)
		require.NoError(t, err)
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// A judge checks puzzles with Dancing Links, which the generator does not use unless told to.
type judge struct {
	testing.TB
	solver *sudoku.Solver
}

func newJudge(t testing.TB) judge {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.DLX})
	require.NoError(t, err)
	return judge{t, solver}
}

func (j judge) count(p sudoku.Puzzle, limit uint64) sudoku.Result {
	result, err := j.solver.Count(context.Background(), p, limit)
	require.NoError(j, err)
	result.Solution = slices.Clone(result.Solution)
	return result
}

func (j judge) requireUnique(p sudoku.Puzzle) {
	result := j.count(p, 2)
	require.True(j, result.Unique(), "%s is not unique", p.Clues)
}

func (j judge) requireMinimal(p sudoku.Puzzle) {
	j.requireUnique(p)
	for cell, clue := range p.Clues {
		if clue != sudoku.Blank {
			p.Clues[cell] = sudoku.Blank
			require.True(j, j.count(p, 2).Count.Is(2), "%s does not need cell %d", p.Clues, cell)
			p.Clues[cell] = clue
		}
	}
}

func numClues(p sudoku.Puzzle) int {
	return len(slices.DeleteFunc(slices.Clone(p.Clues), func(v sudoku.Value) bool { return v == sudoku.Blank }))
}

func fewerIfShort(n int) int {
	if testing.Short() {
		return max(n/10, 1)
	}
	return n
}

func TestPuzzlesAreUniqueAndMinimal(t *testing.T) {
	for _, shape := range variedShapes(t) {
		for _, p := range makePuzzles(t, generate.Settings{Shape: shape, Seed: 1}, fewerIfShort(20)) {
			newJudge(t).requireMinimal(p)
		}
	}
}

func TestLargePuzzlesAreUnique(t *testing.T) {
	newJudge(t).requireUnique(makePuzzles(t, generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 4, BoxCols: 4}), MinClues: 120}, 1)[0])
	if !testing.Short() {
		newJudge(t).requireUnique(makePuzzles(t, generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 5, BoxCols: 5}), MinClues: 360}, 1)[0])
		newJudge(t).requireMinimal(makePuzzles(t, generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 3, BoxCols: 4})}, 1)[0])
	}
}

func TestPatternsHaveTheirSymmetry(t *testing.T) {
	images := map[generate.Symmetry]func(row, col, last int) (int, int){
		generate.HalfTurn:    func(row, col, last int) (int, int) { return last - row, last - col },
		generate.QuarterTurn: func(row, col, last int) (int, int) { return col, last - row },
		generate.Mirror:      func(row, col, last int) (int, int) { return row, last - col },
		generate.Diagonal:    func(row, col, _ int) (int, int) { return col, row },
	}
	for symmetry, image := range images {
		for _, shape := range variedShapes(t)[:3] {
			for _, hard := range []bool{false, !testing.Short()} {
				for _, p := range makePuzzles(t, generate.Settings{Shape: shape, Symmetry: symmetry, Hard: hard, Effort: 10}, 3) {
					newJudge(t).requireUnique(p)
					for cell, clue := range p.Clues {
						twin := shape.Cell(image(cell/shape.Size(), cell%shape.Size(), shape.Size()-1))
						require.Equal(t, clue == sudoku.Blank, p.Clues[twin] == sudoku.Blank, "%s: %s", symmetry, p.Clues)
					}
				}
			}
		}
	}
}

func TestClueRangeIsKept(t *testing.T) {
	for _, settings := range []generate.Settings{
		{MinClues: 81, MaxClues: 81},
		{MinClues: 35, MaxClues: 35},
		{MinClues: 22, MaxClues: 22},
		{MaxClues: 21},
		{MinClues: 29, MaxClues: 31, Symmetry: generate.QuarterTurn},
		{MinClues: 26, MaxClues: 27, Symmetry: generate.Diagonal, Hard: true, Effort: 10},
	} {
		for _, p := range makePuzzles(t, settings, fewerIfShort(4)) {
			newJudge(t).requireUnique(p)
			require.GreaterOrEqual(t, numClues(p), settings.MinClues)
			require.LessOrEqual(t, numClues(p), settings.MaxClues)
		}
	}
}

func TestBadRequestsEnd(t *testing.T) {
	for _, c := range []struct {
		settings generate.Settings
		want     error
		message  string
	}{
		{generate.Settings{MaxClues: 16}, generate.ErrUnmet, "at least 17 clues"},
		{generate.Settings{MinClues: 82}, generate.ErrUnmet, "at least 82 clues and at most 81"},
		{generate.Settings{MinClues: 30, MaxClues: 31, Symmetry: generate.QuarterTurn}, generate.ErrUnmet, "no pattern"},
		{generate.Settings{MaxClues: 17, Effort: 20}, generate.ErrUnmet, "in 20 steps"},
		{generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 2, BoxCols: 2}), MaxClues: 3}, generate.ErrUnmet, "the nearest had 4"},
		{generate.Settings{Shape: shapeOf(t, jigsaw("AAAB"+"BBBA"+"CCCC"+"DDDD"))}, generate.ErrUnmet, "no grid of 4x4"},
		{generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 5, BoxCols: 5})}, sudoku.ErrUnsupported, "281 clues or more"},
		{generate.Settings{Shape: shapeOf(t, sudoku.Layout{BoxRows: 5, BoxCols: 6})}, sudoku.ErrUnsupported, "up to 25x25"},
		{generate.Settings{Shape: new(sudoku.Shape)}, sudoku.ErrUnsupported, "up to 25x25"},
		{generate.Settings{Shape: shapeOf(t, sudoku.Layout{Diagonal: true}), Backend: sudoku.Bitboard}, sudoku.ErrUnsupported, "only classic"},
		{generate.Settings{Backend: sudoku.Bands}, sudoku.ErrUnsupported, "only counts"},
		{generate.Settings{Symmetry: "spiral"}, sudoku.ErrUnsupported, "spiral"},
		{generate.Settings{Effort: -1}, sudoku.ErrUnsupported, "negative"},
	} {
		generator, err := generate.NewGenerator(c.settings)
		if err == nil {
			_, err = generator.Puzzle(context.Background(), 0)
		}
		require.ErrorIs(t, err, c.want)
		require.ErrorContains(t, err, c.message)
	}
}

func TestPuzzlesDoNotDependOnTheBackend(t *testing.T) {
	for _, settings := range []generate.Settings{
		{Seed: 7},
		{MaxClues: 21},
		{Hard: true, Effort: 25},
		{Hard: true, Effort: 15, Symmetry: generate.Mirror, Shape: shapeOf(t, sudoku.Layout{BoxRows: 2, BoxCols: 3})},
	}[:fewerIfShort(4)] {
		want := makePuzzles(t, settings, 2)
		for _, settings.Backend = range []sudoku.Backend{sudoku.DLX, sudoku.GAC, sudoku.SIMDAVX2, sudoku.SIMDAVX512, sudoku.SIMDNEON} {
			if settings.Backend.Supports(want[0].Shape) == nil {
				require.Equal(t, want, makePuzzles(t, settings, 2), "%+v", settings)
			}
		}
	}
}

func TestPuzzlesDoNotDependOnEarlierCalls(t *testing.T) {
	for _, settings := range []generate.Settings{{}, {Hard: true, Effort: 5}}[:fewerIfShort(2)] {
		want := makePuzzles(t, settings, 22)
		generator, err := generate.NewGenerator(settings)
		require.NoError(t, err)
		cancelled, cancel := context.WithCancel(context.Background())
		cancel()
		_, err = generator.Puzzle(cancelled, 21)
		require.ErrorIs(t, err, context.Canceled)
		for _, index := range []uint64{21, 3} {
			p, err := generator.Puzzle(context.Background(), index)
			require.NoError(t, err)
			require.Equal(t, want[index], p)
		}
	}
}

// The published sets follow from their seeds. If this test fails, so has that:
// make them again. It also notices a change in the measure of hard puzzles.
func TestSeedsKeepTheirPuzzles(t *testing.T) {
	require.Equal(t, "8......4.75...3.....9..5.......4.....86..731...36..........1.3....2..87...2.5.6..", makePuzzles(t, generate.Settings{Seed: 1}, 1)[0].Clues.String())
	if !testing.Short() {
		require.Equal(t, "7...3...9..4...8.....5.1....47.23....1.....6.......9......9..8..73...2....2.6...7", makePuzzles(t, generate.Settings{Seed: 1, Hard: true, Effort: 200}, 1)[0].Clues.String())
	}
}

func TestHardPuzzlesAreHarderAndDistinct(t *testing.T) {
	if testing.Short() {
		t.Skip("the search takes a second")
	}
	judge, shuffler := newJudge(t), generate.NewShuffler(1)
	// It branches by a fixed rule, and had no part in choosing the puzzles.
	textbook, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.Textbook})
	require.NoError(t, err)
	guesses := func(puzzles []sudoku.Puzzle) (sum uint64) {
		for _, p := range puzzles {
			result, err := textbook.Count(t.Context(), shuffler.Shuffle(p), 2)
			require.NoError(t, err)
			sum += result.Stats.Guesses
		}
		return sum
	}
	hard := makePuzzles(t, generate.Settings{Hard: true, Effort: 300}, 4)
	require.Greater(t, guesses(hard), 2*guesses(makePuzzles(t, generate.Settings{}, 20)), "ten times the guesses a puzzle")
	classes := map[string]bool{}
	for _, p := range hard {
		judge.requireMinimal(p)
		classes[canonical(t, p).String()] = true
	}
	require.Len(t, classes, len(hard))
}
