// Package bands counts the solutions of a classic Sudoku without listing them.
//
// Fix which three digits each box has in each of its columns. The three bands
// can then be filled independently, so the count is a sum of products of three
// numbers, which come from tables. docs/internals/bands.md has a worked example.
package bands

import (
	"math"
	"math/rand/v2"
)

// The roles of the three stacks.
const (
	outer  = iota // its triples fill the lanes, a block of them at a time
	middle        // its splits are the rows of the tables
	inner         // its splits are their columns
)

// Costs in CPU cycles, from profiles of sparse puzzles on a Zen 3 with AVX2.
const (
	termCost  = 2.4 // one term of the sum, for all lanes
	runCost   = 8   // the end of a run of terms
	addCost   = 1.5 // adding one vector of a strip
	entryCost = 12  // a table entry, besides its sums
	// fillChance is the share of the pairs of a row split and a column split that fill an empty box.
	fillChance = 216.0 / maxSplits
)

// A Plan says how to count one grid. It does not change once made.
type Plan struct {
	bands, stacks [3]*chute // exchanged, if the grid is better counted transposed
	roles         order     // the outer, middle and inner stack
	bandOrder     order     // the band of the first table, and of the other two
	likeDigits    []Digits

	// Cycles predicts the work of the count, in CPU cycles with AVX2.
	Cycles float64
	// Entries predicts the size of the tables, at 32 bytes each.
	Entries float64
}

// NewPlan chooses the orientation and the roles with the least predicted work.
func NewPlan(g *Grid) *Plan {
	rows, columns := g.chutes(), g.transposed().chutes()
	best, classes := Plan{Cycles: math.Inf(1)}, g.likeDigits()
	for _, chutes := range [][2][3]*chute{{rows, columns}, {columns, rows}} {
		var orbits [3]float64
		for i, stack := range chutes[1] {
			orbits[i] = stack.estimateOrbits(classes)
		}
		for _, roles := range orders {
			for first := range 3 {
				p := Plan{bands: chutes[0], stacks: chutes[1], roles: roles, likeDigits: classes}
				p.bandOrder = order{first, (first + 1) % 3, (first + 2) % 3}
				if p.predict(orbits[roles[outer]]); p.Cycles < best.Cycles {
					best = p
				}
			}
		}
	}
	return &best
}

func (p *Plan) stack(role int) *chute { return p.stacks[p.roles[role]] }

// predict sets Cycles and Entries, given the number of orbits of the outer stack.
func (p *Plan) predict(orbits float64) {
	triples := func(c *chute) float64 { return float64(len(c.triples)) }
	// Only one box of a chute can have its splits cut down by swaps.
	splits := func(c *chute, box, least int) float64 {
		if box == least {
			return float64(c.numSplits[box])
		}
		return min(float64(c.numSplits[box]*len(c.swaps)), triples(c))
	}
	first := p.bandOrder[0]
	perBlock := triples(p.stack(middle)) * (termCost*triples(p.stack(inner)) + runCost*splits(p.stack(inner), first, first))
	for i, band := range p.bands {
		rows, columns := splits(p.stack(middle), i, first), splits(p.stack(inner), i, first)
		middles := splits(band, p.roles[middle], p.roles[middle])
		p.Entries += rows * columns
		perBlock += columns * (rows*(entryCost+addCost*fillChance*middles) + entryCost*(middles+fillChance*triples(band)/2))
	}
	// About half of the first table's splits leave an orbit without a partner.
	pairs := min(orbits, orbits/2+splits(p.stack(outer), first, first)/4)
	p.Cycles = math.Ceil(pairs/numPairs) * perBlock
}

// Solutions estimates the count as if the nine boxes were filled independently
// of each other, which is a fraction of a percent off for the empty grid.
func (p *Plan) Solutions() float64 {
	const samples = 1024 // about one in eight fills its box
	estimate := 1.0
	for _, c := range append(p.bands[:], p.stacks[:]...) {
		estimate *= float64(len(c.triples) * len(c.swaps))
	}
	if estimate == 0 {
		return 0
	}
	random := rand.New(rand.NewPCG(0, 0))
	draw := func(c *chute, box int) split {
		return c.triples[random.IntN(len(c.triples))][box].reordered(c.swaps[random.IntN(len(c.swaps))])
	}
	for i, band := range p.bands {
		for j, stack := range p.stacks {
			filled := 0.0
			for range samples {
				if x := band.crossing(j, draw(band, j)); x.fills(draw(stack, i)) {
					filled++
				}
			}
			estimate *= filled / samples
		}
	}
	return estimate
}
