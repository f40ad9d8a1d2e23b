package orbits

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

func find(f *Finder, prefix ...cover.Decision) []Branch {
	var job engine.Job
	engine.NewPrefixChecker(f.sets.Matrix).Load(&job, prefix)
	return f.Find(job.Taken, job.Excluded, func(int) bool { return true })
}

// requireBranches goes down the tree of branches, and returns how many times it has branched,
// and how many branches with solutions stand for several orbits.
func requireBranches(t *testing.T, f *Finder, solutions [][]cover.Option, prefix ...cover.Decision) (branched, shared int) {
	branches, total := find(f, prefix...), 0
	for _, branch := range branches {
		agreeing := slices.DeleteFunc(slices.Clone(solutions), func(s []cover.Option) bool { return !enginetest.Agrees(s, branch.Decisions) })
		total += int(branch.Weight) * len(agreeing)
		below, sharedBelow := requireBranches(t, f, agreeing, slices.Concat(prefix, branch.Decisions)...)
		branched, shared = branched+below, shared+sharedBelow+min(branch.Orbits-1, len(agreeing), 1)
	}
	if branches != nil {
		require.Equal(t, len(solutions), total, "after %v", prefix)
		branched += min(total, 1)
	}
	return branched, shared
}

func TestOrbitsAddUpToTheOracle(t *testing.T) {
	branched, shared := 0, 0
	for seed := range uint64(1000) {
		p := enginetest.Symmetric(seed, 16)
		b, s := requireBranches(t, New(engine.NewMatrix(p)), enginetest.Oracle(p))
		branched, shared = branched+b, shared+s
	}
	require.Greater(t, branched, 100)
	require.Greater(t, shared, 10)
}

// sizes returns the orbits and the weight of each branch.
func sizes(p *cover.Problem) (sizes [][2]int) {
	for _, branch := range find(New(engine.NewMatrix(p))) {
		sizes = append(sizes, [2]int{branch.Orbits, int(branch.Weight)})
	}
	return sizes
}

func TestKnownOrbits(t *testing.T) {
	require.Equal(t, [][2]int{{1, 2}, {1, 2}, {1, 2}, {1, 2}, {1, 1}}, sizes(enginetest.Queens(9)))
	require.Equal(t, [][2]int{{1, 1}, {1, 4}, {1, 6}, {1, 4}, {1, 1}}, sizes(enginetest.Partitions(5)))
	require.Equal(t, [][2]int{{1, 2}}, sizes(enginetest.Dominoes(6, 6)))
}

// Every vertex of a triangle and of a pentagon has two edges, so refining cannot tell the two apart.
func TestRegularProblemHasOnlyTrueSymmetries(t *testing.T) {
	p := enginetest.Build(func(b *cover.Builder) {
		one := b.Primary("one")
		for _, ring := range [][]cover.Item{enginetest.Items(b.Secondary, "a", 3), enginetest.Items(b.Secondary, "b", 5)} {
			for i, vertex := range ring {
				b.Option(one, vertex, ring[(i+1)%len(ring)])
			}
		}
	})
	require.Equal(t, [][2]int{{1, 3}, {1, 5}}, sizes(p))
}

func TestFinderStopsWhenTold(t *testing.T) {
	f, calls := New(engine.NewMatrix(enginetest.Queens(12))), 0
	require.Nil(t, f.Find(nil, nil, func(int) bool { calls++; return calls < 6 }))
	require.Equal(t, 6, calls)
}
