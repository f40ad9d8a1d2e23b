package dlx_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/symmetry"
)

// clash says, from the problem alone, whether two options cannot both be taken.
func clash(p *cover.Problem, a, b cover.Option) bool {
	return a != b && slices.ContainsFunc(p.Entries(a), func(x cover.Entry) bool {
		return slices.ContainsFunc(p.Entries(b), func(y cover.Entry) bool {
			return x.Item == y.Item && p.Bounds(x.Item).Max < 2 && (x.Color == cover.NoColor || x.Color != y.Color)
		})
	})
}

func isBlocked(p *cover.Problem, option cover.Option) bool {
	compatible := make([]int, p.NumItems())
	for other := range cover.Option(p.NumOptions()) {
		for _, entry := range p.Entries(other) {
			if !clash(p, option, other) {
				compatible[entry.Item]++
			}
		}
	}
	for item, n := range compatible {
		if n < p.Bounds(cover.Item(item)).Min {
			return true
		}
	}
	return false
}

func TestSimplifyKeepsTheSolutionsAndNoBlockedOption(t *testing.T) {
	removed := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
			simpler, kept, err := dlx.Simplify(t.Context(), p)
			require.NoError(t, err)
			got := enginetest.Oracle(simpler)
			for _, solution := range got {
				for k, option := range solution {
					solution[k] = kept[option]
				}
			}
			require.ElementsMatch(t, enginetest.Oracle(p), got)
			for option, origin := range kept {
				require.False(t, isBlocked(simpler, cover.Option(option)))
				require.Equal(t, p.Cost(origin), simpler.Cost(cover.Option(option)))
			}
			if len(got) > 0 {
				removed += p.NumOptions() - len(kept)
			}
		}
	})
	require.Positive(t, removed)
}

func TestSimplifyKeepsSymmetries(t *testing.T) {
	p, err := cover.Read(strings.NewReader("a b c d\n| symmetry: a d | b c\na b\nb c\nc d\na\nd\na c\nb d\na b d\na c d\n"))
	require.NoError(t, err)
	simpler, kept, err := dlx.Simplify(t.Context(), p)
	require.NoError(t, err)
	require.Equal(t, []cover.Option{0, 1, 2, 3, 4, 5, 6}, kept)
	result, err := symmetry.Count(t.Context(), simpler, 0, dlx.Settings{})
	require.NoError(t, err)
	require.Equal(t, cover.CountOf(3), result.Count)
}
