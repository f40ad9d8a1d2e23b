package gac

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// supported returns, for each cell of a unit, the values that some assignment
// of different values to all its cells gives it: the definition of GAC.
func supported(domains []Set) []Set {
	support, chosen := make([]Set, len(domains)), make([]Set, len(domains))
	var assign func(i int, used Set)
	assign = func(i int, used Set) {
		if i == len(domains) {
			for j, bit := range chosen {
				support[j] |= bit
			}
			return
		}
		for rest := domains[i] &^ used; rest != 0; rest &= rest - 1 {
			chosen[i] = rest & -rest
			assign(i+1, used|chosen[i])
		}
	}
	assign(0, 0)
	return support
}

// closure applies the definition to every unit until nothing changes. It
// returns nil if a unit has no assignment.
func closure(n *Network, domains []Set) []Set {
	domains = slices.Clone(domains)
	for before := []Set(nil); !slices.Equal(before, domains); {
		before = slices.Clone(domains)
		for _, unit := range n.units {
			var sets []Set
			for _, cell := range unit {
				sets = append(sets, domains[cell])
			}
			for i, set := range supported(sets) {
				domains[unit[i]] = set
			}
		}
	}
	if slices.Contains(domains, 0) {
		return nil
	}
	return domains
}

func TestFilterKeepsExactlyTheSupportedValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 7).Draw(t, "size")
		// The open cells, and the values that they miss, may lie anywhere in a large unit.
		spread := rapid.SliceOfNDistinct(rapid.IntRange(0, maxValues-1), size, size, rapid.ID)
		places, values := spread.Draw(t, "places"), spread.Draw(t, "values")
		hints := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Value {
			return Value(rapid.SampledFrom(values).Draw(t, "hint"))
		}), maxValues, maxValues).Draw(t, "hints")

		var f filter[Set]
		var open uint64
		domains := make([]Set, size)
		for i, place := range places {
			for _, v := range rapid.SliceOfN(rapid.SampledFrom(values), 1, size+1).Draw(t, "domain") {
				domains[i] |= 1 << v
			}
			f.domains[place] = domains[i]
			open |= 1 << place
		}

		want := supported(domains)
		require.Equal(t, want[0] != 0, f.match(open, hints))
		if want[0] == 0 {
			return
		}
		narrowed := f.prune()
		for i, place := range places {
			require.Equal(t, want[i], f.domains[place])
			require.Equal(t, want[i] != domains[i], narrowed>>place&1 == 1)
		}
	})
}

// An auditor holds every propagation of a search against the definition.
type auditor struct {
	*allDifferent[uint16]
	t *rapid.T
}

func (a auditor) sets() []Set {
	sets := make([]Set, a.numCells())
	for cell := range sets {
		sets[cell] = Set(a.domains[cell])
	}
	for _, cell := range a.path[:a.placed] {
		sets[cell] = 1 << a.values[cell]
	}
	return sets
}

func (a auditor) propagate() bool {
	want := closure(a.Network, a.sets())
	alive := a.allDifferent.propagate()
	require.Equal(a.t, want != nil, alive)
	if alive {
		require.Equal(a.t, want, a.sets())
	}
	return alive
}

func TestEveryNodeIsTheFixedPointOfTheDefinition(t *testing.T) {
	network := boxedNetwork(2, 3)
	rapid.Check(t, func(rt *rapid.T) {
		s := NewSolver(network, AllDifferent)
		s.store = auditor{s.store.(*allDifferent[uint16]), rt}
		left := 4
		_, err := s.Search(t.Context(), drawAllowed(rt, network), func() bool { left--; return left > 0 })
		require.NoError(rt, err)
	})
}
