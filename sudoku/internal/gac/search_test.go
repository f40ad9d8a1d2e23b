package gac

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func boxedNetwork(boxRows, boxCols int32) *Network {
	size := boxRows * boxCols
	units := make([][]int32, 3*size)
	for cell := range size * size {
		row, col := cell/size, cell%size
		for _, u := range []int32{row, size + col, 2*size + row/boxRows*boxRows + col/boxCols} {
			units[u] = append(units[u], cell)
		}
	}
	return NewNetwork(units)
}

// drawAllowed thins out the values at random, to about where solutions run out.
func drawAllowed(t *rapid.T, n *Network) []Set {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	density := 0.5 + 0.25*random.Float64()
	allowed := make([]Set, n.numCells())
	for cell := range allowed {
		allowed[cell] = 1 << random.IntN(n.numValues())
		for v := range n.numValues() {
			if random.Float64() < density {
				allowed[cell] |= 1 << v
			}
		}
	}
	return allowed
}

func TestStorageDoesNotChangeTheTree(t *testing.T) {
	network := boxedNetwork(2, 3)
	rapid.Check(t, func(rt *rapid.T) {
		allowed := drawAllowed(rt, network)
		search := func(method Method) (guesses uint64, paths [][]Cell) {
			s := NewSolver(network, method)
			stats, err := s.Search(t.Context(), slices.Clone(allowed), func() bool {
				paths = append(paths, slices.Clone(s.board.path))
				return len(paths) < 20
			})
			require.NoError(rt, err)
			return stats.Guesses, paths
		}
		wantGuesses, wantPaths := search(Trail)
		for _, method := range []Method{Snapshot, Lists} {
			guesses, paths := search(method)
			require.Equal(rt, wantGuesses, guesses)
			require.Equal(rt, wantPaths, paths)
		}
	})
}

func TestChooseTakesTheFirstCellWithFewestValues(t *testing.T) {
	domains := slices.Repeat([]Set{0b1111}, 16)
	domains[0] = 0                          // placed
	domains[5], domains[9] = 0b1101, 0b0111 // the fewest
	for method, want := range map[Method][]Value{
		Trail: {0, 2, 3}, Snapshot: {0, 2, 3}, Lists: {0, 2, 3}, AllDifferent: {0, 2, 3},
		LeastConstraining: {3, 0, 2}, // cell 9, a peer, cannot take 3
	} {
		s := NewSolver(boxedNetwork(2, 2), method)
		s.store.load(domains)
		cell, values := s.store.choose(nil)
		require.Equal(t, Cell(5), cell, "method %d", method)
		require.Equal(t, want, values, "method %d", method)
	}
}
