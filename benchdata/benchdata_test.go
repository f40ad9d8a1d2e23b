package benchdata_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/logic"
)

func ExampleLookup() {
	set, found := benchdata.Lookup("queens12")
	fmt.Println(found, set.Kind, set.Solutions)
	// Output: true cover 14200
}

func open(t *testing.T, name string) fs.File {
	set, found := benchdata.Lookup(name)
	require.True(t, found, name)
	file, err := set.Open()
	require.NoError(t, err)
	t.Cleanup(func() { file.Close() })
	return file
}

func readPuzzles(t *testing.T, file fs.File) (puzzles []sudoku.Puzzle) {
	reader, err := format.NewReader(file, "set", format.Settings{})
	require.NoError(t, err)
	for reader.Scan() {
		require.NoError(t, reader.Record().Err)
		puzzles = append(puzzles, reader.Record().Puzzle.Clone())
	}
	require.NoError(t, reader.Err())
	return puzzles
}

func countAll(t *testing.T, backend sudoku.Backend, puzzles []sudoku.Puzzle, limit uint64) []sudoku.Outcome {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: backend})
	require.NoError(t, err)
	outcomes, err := solver.CountBatch(t.Context(), nil, puzzles, limit)
	require.NoError(t, err)
	return outcomes
}

func TestManifestListsEveryFileWithinTheSizeLimit(t *testing.T) {
	listed, size := []string{"manifest.json"}, 0
	for _, set := range benchdata.Sets() {
		listed = append(listed, set.File)
	}
	var embedded []string
	require.NoError(t, fs.WalkDir(benchdata.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = fs.ReadFile(benchdata.FS(), path)
			embedded, size = append(embedded, path), size+len(text)
		}
		return err
	}))
	require.ElementsMatch(t, embedded, listed)
	require.Less(t, size, 2_000_000)
}

func TestSetsHaveTheAnswersOfTheManifest(t *testing.T) {
	for _, set := range benchdata.Sets() {
		t.Run(set.Name, func(t *testing.T) {
			if set.Kind == benchdata.Cover {
				checkProblem(t, set)
			} else {
				checkPuzzles(t, set)
			}
		})
	}
}

func checkProblem(t *testing.T, set benchdata.Set) {
	problem, err := cover.Read(open(t, set.Name))
	require.NoError(t, err)
	require.Equal(t, set.Size, problem.NumOptions())
	if testing.Short() {
		return
	}
	solver, err := dlx.NewSolver(problem, dlx.Settings{})
	require.NoError(t, err)
	result, err := solver.Count(t.Context(), 0)
	require.NoError(t, err)
	require.Equal(t, cover.CountOf(set.Solutions), result.Count)
}

func checkPuzzles(t *testing.T, set benchdata.Set) {
	puzzles := readPuzzles(t, open(t, set.Name))
	require.Len(t, puzzles, set.Size)
	if testing.Short() {
		return
	}
	var total uint64
	digest := sha256.New()
	for i, outcome := range countAll(t, sudoku.Auto, puzzles, 0) {
		require.NoError(t, outcome.Err)
		count, _ := outcome.Count.Uint64()
		require.Equal(t, set.Verdict, []string{"none", "unique", "multiple"}[min(count, 2)], "puzzle %d", i+1)
		total += count
		fmt.Fprintln(digest, outcome.Solution)
	}
	require.Equal(t, set.Solutions, total)
	if set.Verdict == "unique" {
		require.Equal(t, set.Digest, hex.EncodeToString(digest.Sum(nil)))
	}
}

func TestHardSetHasNoEquivalentPuzzles(t *testing.T) {
	puzzles := readPuzzles(t, open(t, "hard"))
	classes := map[string]bool{}
	for _, p := range puzzles {
		form, err := generate.Canonical(p)
		require.NoError(t, err)
		classes[form.Clues.String()] = true
	}
	require.Len(t, classes, len(puzzles))
	require.GreaterOrEqual(t, len(classes), 150)
}

// Without DLX_SLOW it holds only a sample of each set to its range.
func TestSetsHaveTheRatingsOfTheManifest(t *testing.T) {
	samples := 25
	if testing.Short() {
		samples = 2
	}
	var rater logic.Rater
	for _, set := range benchdata.Sets() {
		if set.Verdict != "unique" {
			continue
		}
		puzzles, step := readPuzzles(t, open(t, set.Name)), max(set.Size/samples, 1)
		if logic.Supports(puzzles[0]) != nil {
			require.Zero(t, set.Ratings, set.Name)
			continue
		}
		if os.Getenv("DLX_SLOW") == "1" {
			step = 1
		}
		var ratings []float64
		for i := 0; i < len(puzzles); i += step {
			difficulty, err := rater.Rate(t.Context(), puzzles[i])
			require.NoError(t, err)
			ratings = append(ratings, float64(difficulty.ER)/10)
		}
		slices.Sort(ratings)
		got := benchdata.Ratings{Lowest: ratings[0], Median: ratings[len(ratings)/2], Highest: ratings[len(ratings)-1]}
		require.GreaterOrEqual(t, got.Lowest, set.Ratings.Lowest, set.Name)
		require.LessOrEqual(t, got.Highest, set.Ratings.Highest, set.Name)
		if step == 1 {
			require.Equal(t, set.Ratings, got, set.Name)
		}
	}
}

func publicSet(t *testing.T, name string) []sudoku.Puzzle {
	if os.Getenv("DLX_DATA") == "" || testing.Short() {
		t.Skip("needs DLX_DATA to name the folder of the public puzzle sets, and no -short")
	}
	file, err := os.Open(filepath.Join(os.Getenv("DLX_DATA"), "sudoku", name))
	require.NoError(t, err)
	defer file.Close()
	return readPuzzles(t, file)
}

func meanGuesses(t *testing.T, backend sudoku.Backend, puzzles []sudoku.Puzzle) (mean float64) {
	for _, outcome := range countAll(t, backend, puzzles, 2) {
		mean += float64(outcome.Stats.Guesses) / float64(len(puzzles))
	}
	return mean
}

func TestHardSetTakesTwiceTheGuessesOfTop1465(t *testing.T) {
	top, hard := publicSet(t, "top1465.txt"), readPuzzles(t, open(t, "hard"))
	require.GreaterOrEqual(t, meanGuesses(t, sudoku.Textbook, hard), 2*meanGuesses(t, sudoku.Textbook, top))
}

func TestHardSetIsAsFairToGACAsAPublicOne(t *testing.T) {
	var sample []sudoku.Puzzle
	for chunk := range slices.Chunk(publicSet(t, "hardest11plus.txt"), 100) {
		sample = append(sample, chunk[0])
	}
	ratio := func(puzzles []sudoku.Puzzle) float64 {
		return meanGuesses(t, sudoku.GAC, puzzles) / meanGuesses(t, sudoku.DLX, puzzles)
	}
	require.InDelta(t, math.Log2(ratio(sample)), math.Log2(ratio(readPuzzles(t, open(t, "hard")))), 1)
}

func TestCommandsMakeTheSets(t *testing.T) {
	if os.Getenv("DLX_SLOW") != "1" {
		t.Skip("set DLX_SLOW=1 to make every set again, which takes minutes")
	}
	bin := t.TempDir()
	require.NoError(t, exec.Command("go", "build", "-o", bin, "../cmd/dlx").Run())
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, set := range benchdata.Sets() {
		t.Run(set.Name, func(t *testing.T) {
			want, err := fs.ReadFile(benchdata.FS(), set.File)
			require.NoError(t, err)
			command := exec.Command("sh", "-c", set.Command)
			command.Dir = t.TempDir()
			got, err := command.Output()
			require.NoError(t, err)
			require.Equal(t, string(want), string(got))
		})
	}
}
