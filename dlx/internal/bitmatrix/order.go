package bitmatrix

import (
	"math/rand/v2"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// narrowOrder returns the order in which to break ties between primary items,
// and the width of its frontier. It keeps the problem's own order if that is
// about as good.
//
// A search that keeps its frontier narrow finds its dead ends soon after it has
// caused them. A breadth-first order from one end of the problem does that
// (Cuthill and McKee, 1969), so a long board is covered along its length
// however its cells were listed.
func narrowOrder(m *engine.Matrix) (order []int32, frontier int) {
	given := make([]int32, m.NumPrimary)
	for item := range given {
		given[item] = int32(item)
	}
	m = sample(m)
	g := graph{m, m.OptionsByItem()}
	// The last item that a walk reaches lies at an end.
	walked := g.walk(given)
	slices.Reverse(walked)
	walked = g.walk(walked)
	before, after := g.frontier(given), g.frontier(walked)
	if 4*after < 3*before {
		return walked, after
	}
	return given, before
}

// sample returns as many options of m as show its shape.
func sample(m *engine.Matrix) *engine.Matrix {
	const enoughPerItem, enough = 16, 1 << 14
	wanted := max(enoughPerItem*m.NumItems, enough)
	if len(m.Items) < 2*wanted {
		return m
	}
	random, options := rand.New(rand.NewPCG(1, 2)), make([]cover.Option, m.NumOptions()/(len(m.Items)/wanted))
	for i := range options {
		options[i] = cover.Option(random.IntN(m.NumOptions()))
	}
	return m.Select(options)
}

// A graph joins the items that share an option.
type graph struct {
	*engine.Matrix
	options [][]cover.Option // per item
}

// walk returns the primary items breadth first, from each start not yet reached.
func (g graph) walk(starts []int32) []int32 {
	queue := make([]int32, 0, g.NumItems)
	reached, crossed := make([]bool, g.NumItems), make([]bool, g.NumOptions())
	reach := func(items ...int32) {
		for _, item := range items {
			if !reached[item] {
				reached[item], queue = true, append(queue, item)
			}
		}
	}
	next := 0
	for _, start := range starts {
		for reach(start); next < len(queue); next++ {
			for _, option := range g.options[queue[next]] {
				if !crossed[option] {
					crossed[option] = true
					reach(g.ItemsOf(option)...)
				}
			}
		}
	}
	return slices.DeleteFunc(queue, func(item int32) bool { return int(item) >= g.NumPrimary })
}

// frontier returns the most items that have some options decided and others not,
// while the primary items are covered in the given order.
func (g graph) frontier(order []int32) (widest int) {
	decided, crossed := make([]int32, g.NumItems), make([]bool, g.NumOptions())
	width := 0
	for _, item := range order {
		for _, option := range g.options[item] {
			if crossed[option] {
				continue
			}
			crossed[option] = true
			for _, other := range g.ItemsOf(option) {
				if decided[other]++; decided[other] == 1 {
					width++
				}
				if decided[other] == g.Sizes[other] {
					width--
				}
			}
		}
		widest = max(widest, width)
	}
	return widest
}
