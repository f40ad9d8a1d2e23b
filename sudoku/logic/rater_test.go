package logic

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// A reference is a puzzle with what Sudoku Explainer 1.2.1.3 says of it.
type reference struct {
	puzzle sudoku.Puzzle
	er     Rating
	fields []string
}

func readReferences(t testing.TB, path string) (list []reference) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Fields(line)
		er, err := ParseRating(fields[1])
		require.NoError(t, err)
		list = append(list, reference{parse(t, fields[0]), er, fields[1:]})
	}
	return list
}

func ownReferences(t testing.TB) []reference { return readReferences(t, "testdata/rated.tsv") }

func publishedReferences(t testing.TB) []reference {
	if os.Getenv("DLX_DATA") == "" {
		t.Skip("needs DLX_DATA")
	}
	return readReferences(t, filepath.Join(os.Getenv("DLX_DATA"), "sudoku", "rated-published.tsv"))
}

func parse(t testing.TB, line string) sudoku.Puzzle {
	p, err := sudoku.Parse(line)
	require.NoError(t, err)
	return p
}

// stride says how thinly to sample a list, in a usual run and with -short.
func stride(usual, short int) int {
	switch {
	case testing.Short():
		return short
	case os.Getenv("DLX_SLOW") != "":
		return 1
	}
	return usual
}

func TestRatingsEqualTheReference(t *testing.T) {
	var r Rater
	list := ownReferences(t)
	for i := 0; i < len(list); i += stride(1, 4) {
		d, err := r.Rate(t.Context(), list[i].puzzle)
		require.NoError(t, err)
		assert.Equal(t, list[i].fields, []string{d.ER.String(), d.EP.String(), d.ED.String()}, list[i].puzzle.Clues)
	}
}

func TestPublishedRatings(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	quick, exact := Rater{}, Rater{Exact: true}
	for i, ref := range publishedReferences(t) {
		if ref.er > 105 && i%stride(20, 0) != 0 {
			continue
		}
		d, err := quick.Rate(t.Context(), ref.puzzle)
		require.NoError(t, err)
		if ref.er <= exactUpTo {
			assert.Equal(t, ref.er, d.ER, ref.puzzle.Clues)
			continue
		}
		assert.InDelta(t, int(ref.er), int(d.ER), 2, ref.puzzle.Clues)
		if ref.er <= 105 {
			d, err = exact.Rate(t.Context(), ref.puzzle)
			require.NoError(t, err)
			assert.InDelta(t, int(ref.er), int(d.ER), 1, ref.puzzle.Clues)
		}
	}
}

func TestCeiling(t *testing.T) {
	var r Rater
	list := ownReferences(t)
	for i := 0; i < len(list); i += stride(3, 20) {
		d, err := r.RateUpTo(t.Context(), list[i].puzzle, list[i].er)
		require.NoError(t, err)
		assert.Equal(t, list[i].er, d.ER)
		_, err = r.RateUpTo(t.Context(), list[i].puzzle, list[i].er-1)
		assert.ErrorIs(t, err, ErrTooHard)
	}
}

func TestRefusals(t *testing.T) {
	var r Rater
	rate := func(p sudoku.Puzzle) error {
		_, err := r.Rate(t.Context(), p)
		for _, stepErr := range r.Steps(t.Context(), p) {
			assert.Equal(t, err, stepErr)
		}
		return err
	}
	blanks := strings.Repeat(".", 63)
	several := rate(parse(t, "123456789456789123"+blanks))
	assert.ErrorIs(t, several, sudoku.ErrNotUnique)
	assert.NotErrorIs(t, several, ErrNoSolution)
	assert.ErrorIs(t, rate(parse(t, "12345678.........9"+blanks)), ErrNoSolution)
	assert.ErrorAs(t, rate(parse(t, "11................"+blanks)), new(*sudoku.ClashError))
	assert.ErrorIs(t, rate(sudoku.Puzzle{}), sudoku.ErrMalformed)

	diagonal, err := sudoku.NewShape(sudoku.Layout{Diagonal: true})
	require.NoError(t, err)
	assert.ErrorIs(t, rate(sudoku.Puzzle{Shape: diagonal, Clues: make(sudoku.Grid, 81)}), sudoku.ErrUnsupported)
}

// countdown is a context that ends after it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestRaterSurvivesCancellation(t *testing.T) {
	var r Rater
	p := nestedPuzzle(t)
	want, err := r.Rate(t.Context(), p)
	require.NoError(t, err)
	for _, polls := range []int{3, 100, 400} {
		_, err := r.Rate(&countdown{t.Context(), polls}, p)
		assert.ErrorIs(t, err, context.Canceled)
	}
	got, err := r.Rate(t.Context(), p)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestRatingsAndLevelsAsText(t *testing.T) {
	next := MinRating
	for _, level := range Levels() {
		parsed, err := ParseLevel(strings.ToUpper(level.String()))
		require.NoError(t, err)
		assert.Equal(t, level, parsed)
		lowest, highest := level.Range()
		assert.Equal(t, next, lowest)
		for ; next <= highest; next++ {
			assert.Equal(t, level, next.Level())
			again, err := ParseRating(next.String())
			require.NoError(t, err)
			assert.Equal(t, next, again)
		}
	}
	assert.Equal(t, MaxRating+1, next)
	for _, bad := range []string{"", "hard", "0.9", "7.25", "20.1", "-7", "NaN", "Inf"} {
		_, err := ParseRating(bad)
		assert.Error(t, err, bad)
	}
	_, err := ParseLevel("evil")
	assert.ErrorContains(t, err, "easy, medium, hard, expert, extreme")
}

func TestLengthRating(t *testing.T) {
	for nodes, want := range map[int]Rating{4: 0, 6: 0, 7: 1, 8: 1, 9: 2, 10: 2, 11: 3, 14: 3, 15: 4, 18: 4, 19: 5, 770: 15, 771: 16} {
		assert.Equal(t, want, lengthRating(nodes), nodes)
	}
}

func BenchmarkRate(b *testing.B) {
	list := publishedReferences(b)
	for _, band := range [][2]Rating{{10, 62}, {63, 75}, {76, 93}, {94, 119}} {
		b.Run("er="+band[0].String()+"-"+band[1].String(), func(b *testing.B) {
			var r Rater
			puzzles := 0
			for b.Loop() {
				for _, ref := range list {
					if band[0] <= ref.er && ref.er <= band[1] {
						_, err := r.Rate(b.Context(), ref.puzzle)
						require.NoError(b, err)
						puzzles++
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(puzzles), "ns/puzzle")
		})
	}
}

func TestTrialAndErrorWhenNothingApplies(t *testing.T) {
	whole := ladder
	defer func() { ladder = whole }()
	ladder = ladder[:1]
	var r Rater
	p := ownReferences(t)[0].puzzle
	checkPath(t, &r, p)
	d, err := r.Rate(t.Context(), p)
	require.NoError(t, err)
	assert.Equal(t, Difficulty{MaxRating, MaxRating, MaxRating, TrialAndError}, d)
}
