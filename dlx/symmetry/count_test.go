package symmetry_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/symmetry"
)

func packing(pieces string, turns model.Turns, layers, rows, columns int) func() (*cover.Problem, error) {
	return func() (*cover.Problem, error) {
		box, _ := model.Box(layers, rows, columns)
		set, _ := model.StandardPieces(pieces)
		return model.Packing{Board: box[0], Above: box[1:], Pieces: set, Turns: turns}.Problem()
	}
}

func TestPublishedCounts(t *testing.T) {
	for name, c := range map[string]struct {
		build func() (*cover.Problem, error)
		want  string
		slow  bool
	}{
		"1 queen":           {build: func() (*cover.Problem, error) { return model.Queens(1) }, want: "1"},
		"8 queens":          {build: func() (*cover.Problem, error) { return model.Queens(8) }, want: "12"},
		"9 queens":          {build: func() (*cover.Problem, error) { return model.Queens(9) }, want: "46"},
		"12 queens":         {build: func() (*cover.Problem, error) { return model.Queens(12) }, want: "1787"},
		"langford":          {build: func() (*cover.Problem, error) { return model.Langford(7) }, want: "26"},
		"3x20":              {build: packing("pentominoes", 0, 1, 3, 20), want: "2"},
		"soma":              {build: packing("soma", 0, 3, 3, 3), want: "240"},
		"dominoes":          {build: packing("dominoes", 0, 1, 6, 6), want: "930"},
		"18 dominoes":       {build: packing("I2:18", 0, 1, 6, 6), want: "930"},
		"dominoes in cubes": {build: packing("dominoes", 0, 2, 2, 2), want: "2"},
		"6x10":              {packing("pentominoes", 0, 1, 6, 10), "2339", true},
		"2x3x10":            {packing("pentominoes", 0, 2, 3, 10), "12", true},
		"3x4x5":             {packing("pentominoes", 0, 3, 4, 5), "3940", true},
	} {
		if c.slow && os.Getenv("DLX_SLOW") == "" {
			continue
		}
		p, err := c.build()
		require.NoError(t, err)
		result, err := symmetry.Count(t.Context(), p, 0, dlx.Settings{})
		require.NoError(t, err, name)
		assert.Equal(t, c.want, result.Count.String(), name)
		assert.True(t, result.Exact, name)
	}
}

// A symmetric problem has every image of each of its options, some of them twice.
type symmetric struct {
	*cover.Problem
	images [][]cover.Option // per generator, per option
}

func randomSymmetric(t *testing.T, r *rand.Rand) symmetric {
	// Items come in rows, and a symmetry treats each row in one way, or leaves it alone.
	width := 2 + r.IntN(3)
	var b cover.Builder
	var rows [][]cover.Item
	primaryRows := 1 + r.IntN(2)
	for row := range primaryRows + r.IntN(2) {
		least := r.IntN(3)
		bounds := cover.Bounds{Min: least, Max: max(1, least+r.IntN(4))}
		if r.IntN(2) == 0 {
			bounds = cover.Bounds{Min: 1, Max: 1}
		}
		var items []cover.Item
		for i := range []int{1, width, width}[r.IntN(3)] {
			if name := fmt.Sprint(row, ".", i); row < primaryRows {
				items = append(items, b.PrimaryWithin(name, bounds))
			} else {
				items = append(items, b.Secondary(name))
			}
		}
		rows = append(rows, items)
	}
	var generators []map[cover.Item]cover.Item
	for range 1 + r.IntN(2) {
		permutation, moves := r.Perm(width), map[cover.Item]cover.Item{}
		for _, items := range rows {
			for i, item := range items {
				moves[item] = items[permutation[i]%len(items)]
			}
		}
		var pairs [][2]cover.Item
		for from, to := range moves {
			pairs = append(pairs, [2]cover.Item{from, to})
		}
		b.Symmetry(pairs...)
		generators = append(generators, moves)
	}

	colors := []cover.Color{cover.NoColor, b.Color("a"), b.Color("b")}
	images, count := make([][]cover.Option, len(generators)), 0
	for range 6 {
		var entries []cover.Entry
		for row, items := range rows {
			for _, item := range items {
				if entry := item.Plain(); r.IntN(3) == 0 || len(entries) == 0 && row == 0 {
					if row >= primaryRows {
						entry.Color = colors[r.IntN(3)]
					}
					entries = append(entries, entry)
				}
			}
		}
		orbit, next := [][]cover.Entry{entries}, make([][]cover.Option, len(generators))
		for i := 0; i < len(orbit); i++ {
			for g, moves := range generators {
				image := slices.Clone(orbit[i])
				for j := range image {
					image[j].Item = moves[image[j].Item]
				}
				slices.SortFunc(image, func(a, b cover.Entry) int { return int(a.Item - b.Item) })
				at := slices.IndexFunc(orbit, func(other []cover.Entry) bool { return slices.Equal(other, image) })
				if at < 0 {
					at, orbit = len(orbit), append(orbit, image)
				}
				next[g] = append(next[g], cover.Option(count+at))
			}
		}
		if count+len(orbit) <= 12 {
			for _, entries := range orbit {
				b.ColoredOption(entries...)
			}
			for g := range images {
				images[g] = append(images[g], next[g]...)
			}
			count += len(orbit)
		}
	}
	p, err := b.Build()
	require.NoError(t, err)
	return symmetric{p, images}
}

// classes tries every set of options, and floods each class of solutions.
func (s symmetric) classes() (classes uint64) {
	seen := make([]bool, 1<<s.NumOptions())
	var flood func(set int)
	members := func(set int) (options []cover.Option) {
		for o := range cover.Option(s.NumOptions()) {
			if set>>o&1 == 1 {
				options = append(options, o)
			}
		}
		return options
	}
	flood = func(set int) {
		if seen[set] {
			return
		}
		seen[set] = true
		for _, images := range s.images {
			image := 0
			for _, o := range members(set) {
				image |= 1 << images[o]
			}
			flood(image)
		}
	}
	for set := range seen {
		if !seen[set] {
			if flood(set); s.Verify(members(set)) == nil {
				classes++
			}
		}
	}
	return classes
}

func TestAgainstListing(t *testing.T) {
	rounds := 600
	if testing.Short() {
		rounds = 60
	}
	for seed := range uint64(rounds) {
		s := randomSymmetric(t, rand.New(rand.NewPCG(seed, 0)))
		want := s.classes()
		for _, limit := range []uint64{0, want, want + 1, want / 2} {
			result, err := symmetry.Count(t.Context(), s.Problem, limit, dlx.Settings{})
			require.NoError(t, err, "seed %d", seed)
			exact := limit == 0 || limit > want
			require.Equal(t, exact, result.Exact, "seed %d", seed)
			require.True(t, exact && result.Count.Is(want) || !exact && result.Count.Is(limit), "seed %d: %d, not %d", seed, result.Count, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const many = "a b c d e f g h i\n| symmetry: a b\n| symmetry: a b c d e f g h i\n"
	for text, want := range map[string]string{
		"a b c\na c\nb\n| symmetry: a b\n": `number 1 is no symmetry: it turns option "a c" into "b c", which the problem lacks`,
		"a b\na\na\nb\n| symmetry: a b\n":  `it turns option "a" into "b"`,
		"a 2|b\na\nb\n| symmetry: a b\n":   `it sends item "a" to "b"`,
		"a b\na\nb\n| symmetry: a z\n":     `line 4, column 15: the symmetry names "z"`,
		many:                               "more than 100000",
	} {
		p, err := cover.Read(strings.NewReader(text))
		require.NoError(t, err)
		_, err = symmetry.Count(t.Context(), p, 0, dlx.Settings{})
		assert.ErrorIs(t, err, symmetry.ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
}

func TestStoppedCountIsNotExact(t *testing.T) {
	p, err := model.Queens(8)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := symmetry.Count(ctx, p, 0, dlx.Settings{})
	assert.ErrorIs(t, err, context.Canceled)
	assert.False(t, result.Exact)
}
