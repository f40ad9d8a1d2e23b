package bound

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

// midsize is too large for the oracle, and has a relaxation far from its solutions.
func midsize(seed uint64) *cover.Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	return enginetest.Build(func(b *cover.Builder) {
		primary := enginetest.Items(func(name string) cover.Item {
			if seed%2 == 0 || random.IntN(4) > 0 {
				return b.Primary(name)
			}
			return b.PrimaryWithin(name, cover.Bounds{Min: random.IntN(3), Max: 2})
		}, "p", 24)
		secondary := enginetest.Items(b.Secondary, "s", 12)
		for range 90 + random.IntN(30) {
			i := random.IntN(len(secondary))
			entries := []cover.Entry{secondary[i].Plain()}
			if i < 4 {
				entries[0].Color = b.Color("ab"[random.IntN(2):][:1])
			}
			for _, i := range random.Perm(len(primary))[:2+random.IntN(3)] {
				entries = append(entries, primary[i].Plain())
			}
			b.SetCost(b.ColoredOption(entries...), cover.Cost(random.IntN(50)))
		}
	})
}

func costsByLinks(p *cover.Problem) (costs []cover.Cost) {
	job := &engine.Job{Visit: func(s []cover.Option) bool { costs = append(costs, p.Cost(s...)); return true }}
	job.Start()
	links.New(engine.NewMatrix(p)).Search(job)
	slices.Sort(costs)
	return costs
}

func TestTreeFindsWhatLinksDoes(t *testing.T) {
	seeds, nodes := uint64(24), uint64(0)
	if testing.Short() {
		seeds = 4
	}
	for seed := range seeds {
		p := midsize(seed)
		want := costsByLinks(p)
		// With a fixed ceiling the tree must report all below it, and in a small frontier as well as a large one.
		ceiling := Unbounded
		if len(want) > 0 {
			ceiling = want[min(len(want)-1, 10)]
		}
		for _, room := range []int{3 * bytesPerNode, math.MaxInt} {
			var found [][]cover.Option
			tree := NewTree(engine.NewMatrix(p), Goal{
				Costs:   NewCosts(p.NumOptions(), func(o cover.Option) cover.Cost { return p.Cost(o) }),
				Ceiling: func() cover.Cost { return ceiling },
				Found: func(s []cover.Option) {
					require.NoError(t, p.Verify(s))
					if p.Cost(s...) <= ceiling && !slices.ContainsFunc(found, func(old []cover.Option) bool { return slices.Equal(old, s) }) {
						found = append(found, slices.Clone(s))
					}
				},
				Proved: func(floor cover.Cost) {
					cheaper, _ := slices.BinarySearch(want, min(floor, ceiling))
					require.GreaterOrEqual(t, len(found), cheaper, "seed %d: a floor of %d is too high", seed, floor)
				},
			}, func(int) bool { return true })
			tree.frontier.room = room
			tree.Relax()
			require.True(t, tree.Search())
			under := slices.DeleteFunc(slices.Clone(want), func(cost cover.Cost) bool { return cost > ceiling })
			require.Len(t, found, len(under), "seed %d", seed)
			nodes += tree.Stats.Nodes
		}
	}
	require.Greater(t, nodes, 100*seeds)
}
