package bitboard

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

type grid = [81]uint8

// A puzzle is the arguments of Load.
type puzzle struct {
	clues grid
	marks []uint64
}

func sees(a, b int) bool {
	return a != b && (a/9 == b/9 || a%9 == b%9 || a/27 == b/27 && a%9/3 == b%9/3)
}

// oracle lists up to limit solutions by plain backtracking on the narrowest cell.
func oracle(p puzzle, limit int) (solutions []grid) {
	var filled grid
	var rows, cols, boxes [9]uint64
	options := func(cell int) digitSet {
		free := 0o777 &^ (rows[cell/9] | cols[cell%9] | boxes[cell/27*3+cell%9/3])
		if p.marks != nil {
			free &= p.marks[cell]
		}
		if p.clues[cell] != 0 {
			free &= 1 << (p.clues[cell] - 1)
		}
		return digitSet(free)
	}
	toggle := func(cell int, v uint8) {
		filled[cell] ^= v
		rows[cell/9] ^= 1 << (v - 1)
		cols[cell%9] ^= 1 << (v - 1)
		boxes[cell/27*3+cell%9/3] ^= 1 << (v - 1)
	}
	var search func()
	search = func() {
		best, fewest := -1, 10
		for cell := 0; cell < 81 && fewest > 1; cell++ {
			if filled[cell] == 0 && options(cell).len() < fewest {
				best, fewest = cell, options(cell).len()
			}
		}
		if best < 0 {
			solutions = append(solutions, filled)
			return
		}
		for v := uint8(1); v <= 9 && len(solutions) < limit; v++ {
			if options(best)>>(v-1)&1 != 0 {
				toggle(best, v)
				search()
				toggle(best, v)
			}
		}
	}
	search()
	return solutions
}

// randomPuzzle takes clues or marks from a random solution, and often spoils one.
func randomPuzzle(random *rand.Rand) (p puzzle) {
	for box := range 3 {
		for i, d := range random.Perm(9) {
			p.clues[box*30+i/3*9+i%3] = uint8(d + 1)
		}
	}
	solution := oracle(p, 1)[0]
	p.clues = grid{}
	numClues := 27 + random.IntN(20)
	if random.IntN(3) == 0 {
		numClues = random.IntN(15)
		for _, v := range solution {
			p.marks = append(p.marks, random.Uint64()&random.Uint64()|1<<(v-1)|1<<random.IntN(9))
		}
	}
	for _, cell := range random.Perm(81)[:numClues] {
		p.clues[cell] = solution[cell]
	}
	if random.IntN(3) == 0 {
		p.clues[random.IntN(81)] = uint8(1 + random.IntN(9))
	}
	return p
}

// listSolutions lists up to limit solutions, with a pause after every step nodes.
func listSolutions(s *Solver, p puzzle, limit int, step uint64) (solutions []grid) {
	Load(s, p.clues[:], p.marks)
	for len(solutions) < limit {
		switch s.Next(s.Nodes + step) {
		case Exhausted:
			return solutions
		case Found:
			var solution grid
			Solution(s, solution[:])
			solutions = append(solutions, solution)
		}
	}
	return solutions
}

func sorted(grids []grid) []grid {
	return slices.SortedFunc(slices.Values(grids), func(a, b grid) int { return slices.Compare(a[:], b[:]) })
}

func TestFindsTheSolutionsThatTheOracleFinds(t *testing.T) {
	const limit = 300
	trials := 3000
	if testing.Short() {
		trials = 200
	}
	random := rand.New(rand.NewPCG(1, 2))
	var s Solver
	var kinds [3]int
	for range trials {
		p := randomPuzzle(random)
		want := oracle(p, limit)
		kinds[min(len(want), 2)]++
		got := listSolutions(&s, p, limit, math.MaxUint32)
		if len(want) == limit {
			require.Len(t, got, limit, "%v", p)
			continue
		}
		require.Equal(t, sorted(want), sorted(got), "%v", p)

		nodes := s.Nodes
		require.Equal(t, got, listSolutions(&s, p, limit, 1), "pauses changed the search of %v", p)
		require.Equal(t, nodes, s.Nodes)
	}
	require.NotContains(t, kinds, 0, "puzzles with no, one and many solutions")
}

func TestClashingCluesHaveNoSolution(t *testing.T) {
	var s Solver
	for a := range 81 {
		for b := range a {
			var p puzzle
			p.clues[a], p.clues[b] = uint8(1+a%9), uint8(1+a%9)
			require.Equal(t, sees(a, b), listSolutions(&s, p, 1, math.MaxUint32) == nil, "cells %d and %d", a, b)
		}
	}
}
