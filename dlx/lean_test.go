package dlx_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// withEchoes returns p with so many more items. Each is in the options of some item of p, except those
// that it skips. It is secondary if its bounds are zero.
func withEchoes(p *cover.Problem, echoes int, bounds func() cover.Bounds, skips func() bool) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		for item := range cover.Item(p.NumItems() + echoes) {
			within := p.Bounds(item % cover.Item(p.NumItems()))
			if int(item) >= p.NumItems() {
				within = bounds()
			} else if !p.IsPrimary(item) {
				within = cover.Bounds{}
			}
			if within == (cover.Bounds{}) {
				b.Secondary(fmt.Sprint(item))
			} else {
				b.PrimaryWithin(fmt.Sprint(item), within)
			}
		}
		for option := range cover.Option(p.NumOptions()) {
			entries := entriesFor(b, p, option)
			for _, entry := range entries {
				for echo := int(entry.Item) + p.NumItems(); echo < p.NumItems()+echoes; echo += p.NumItems() {
					if !skips() {
						entries = append(entries, cover.Item(echo).Plain())
					}
				}
			}
			b.ColoredOption(entries...)
		}
	})
}

func TestItemsThatShareTheirOptions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		given := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		kinds := []cover.Bounds{{}, {}, {Max: 1}, {Max: 2}, {Min: 1, Max: 1}, {Min: 1, Max: 2}, {Min: 2, Max: 2}}
		echoes := 1 + random.IntN(6)
		if random.IntN(5) == 0 { // options of more than 64 entries
			kinds, echoes = kinds[:4], 400
		}
		p := withEchoes(given, echoes, func() cover.Bounds { return kinds[random.IntN(len(kinds))] }, func() bool { return random.IntN(6) == 0 })
		requireOracle(t, p, newSolver(t, p, dlx.Settings{}))
	})
}

func TestImpliedItemsCostNoSearch(t *testing.T) {
	queens, random := enginetest.Queens(9), rand.New(rand.NewPCG(1, 2))
	plain := newSolver(t, queens, dlx.Settings{})
	requireCount(t, queens, plain, 0, 352)
	p := withEchoes(queens, 2*queens.NumItems(), func() cover.Bounds { return cover.Bounds{} }, func() bool { return random.IntN(3) == 0 })
	s := newSolver(t, p, dlx.Settings{})
	requireCount(t, p, s, 0, 352)
	require.Equal(t, plain.Stats(), s.Stats())
}
