package dlx_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// withCopies returns p with each option so many times. A copy has its entries in another order.
func withCopies(p *cover.Problem, copies func(cover.Option) int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		for item := range cover.Item(p.NumItems()) {
			if p.IsPrimary(item) {
				b.PrimaryWithin(fmt.Sprint(item), p.Bounds(item))
			} else {
				b.Secondary(fmt.Sprint(item))
			}
		}
		for option := range cover.Option(p.NumOptions()) {
			entries := entriesFor(b, p, option)
			for range copies(option) {
				b.ColoredOption(entries...)
				slices.Reverse(entries)
			}
		}
	})
}

func TestTwinsAreCounted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			given := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
			// Twins that come by item can be weighed, and a stray one spoils that.
			item, stray := cover.Item(rapid.IntRange(0, given.NumItems()-1).Draw(t, "item")), rapid.IntRange(0, 40).Draw(t, "stray")
			p := withCopies(given, func(option cover.Option) (copies int) {
				if copies = 1; slices.ContainsFunc(given.Entries(option), func(e cover.Entry) bool { return e.Item == item }) {
					copies++
				}
				if int(option) == stray {
					copies++
				}
				return copies
			})
			prefix := enginetest.Prefixes(p).Draw(t, "prefix")
			requireSimplifiedCount(t, p, big.NewInt(int64(len(enginetest.Oracle(p, prefix...)))), prefix)
		}
	})
}

func TestTwinsCostLittleSearch(t *testing.T) {
	queens := enginetest.Queens(8)
	s := newSolver(t, withCopies(queens, func(cover.Option) int { return 4 }), dlx.Settings{Threads: 1})
	result, err := s.CountSimplified(t.Context(), 0)
	require.NoError(t, err)
	require.Equal(t, cover.CountOf(92<<16), result.Count)
	require.Less(t, result.Stats.Nodes, uint64(10_000))
}
