package orbits

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

func find(f *Finder, taken ...cover.Option) []Orbit {
	return f.Find(taken, nil, func(int) bool { return true })
}

// requireOrbits goes down the tree of orbits, and returns how many times it has branched.
func requireOrbits(t *testing.T, f *Finder, solutions [][]cover.Option, taken ...cover.Option) (branched int) {
	orbits, total := find(f, taken...), 0
	for _, orbit := range orbits {
		holding := slices.DeleteFunc(slices.Clone(solutions), func(s []cover.Option) bool { return !slices.Contains(s, orbit.Option) })
		total += int(orbit.Size) * len(holding)
		branched += requireOrbits(t, f, holding, append(slices.Clip(taken), orbit.Option)...)
	}
	if orbits != nil {
		require.Equal(t, len(solutions), total, "after %v", taken)
		branched += min(total, 1)
	}
	return branched
}

func TestOrbitsAddUpToTheOracle(t *testing.T) {
	branched := 0
	for seed := range uint64(1000) {
		p := enginetest.Symmetric(seed, 16)
		branched += requireOrbits(t, New(engine.NewMatrix(p)), enginetest.Oracle(p))
	}
	require.Greater(t, branched, 100)
}

func TestKnownOrbits(t *testing.T) {
	sizes := func(p *cover.Problem) (sizes []uint64) {
		for _, orbit := range find(New(engine.NewMatrix(p))) {
			sizes = append(sizes, orbit.Size)
		}
		return sizes
	}
	require.Equal(t, []uint64{2, 2, 2, 2, 1}, sizes(enginetest.Queens(9)))
	require.Equal(t, []uint64{1, 4, 6, 4, 1}, sizes(enginetest.Partitions(5)))
	require.Equal(t, []uint64{2}, sizes(enginetest.Dominoes(6, 6)))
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
	require.Equal(t, []Orbit{{0, 3}, {3, 5}}, find(New(engine.NewMatrix(p))))
}

func TestFinderStopsWhenTold(t *testing.T) {
	f, calls := New(engine.NewMatrix(enginetest.Queens(12))), 0
	require.Nil(t, f.Find(nil, nil, func(int) bool { calls++; return calls < 6 }))
	require.Equal(t, 6, calls)
}
