package enginetest

import (
	"fmt"
	"math/bits"

	"example.com/exactcover/cover"
)

// A Known is a problem too large for [Oracle], with a count from mathematics.
type Known struct {
	Name    string
	Problem *cover.Problem
	Count   uint64
}

// KnownProblems returns problems that each take many polls, but only milliseconds.
func KnownProblems(features Features) []Known {
	known := []Known{
		{"queens9", Queens(9), 352},
		{"partitions8", Partitions(8), 4140}, // a Bell number
		{"dominoes6x6", Dominoes(6, 6), 6728},
	}
	if features.Colors {
		known = append(known, Known{"cycle11", CycleColorings(11), 1<<11 - 2})
	}
	if features.Multiplicities {
		known = append(known,
			Known{"matrices5", BinaryMatrices(5, cover.Bounds{Min: 2, Max: 2}), 2040}, // OEIS A001499
			Known{"rooks5", BinaryMatrices(5, cover.Bounds{Min: 0, Max: 1}), 1546})    // OEIS A002720
	}
	return known
}

// Build returns the problem that model describes, and panics if it is invalid.
func Build(model func(b *cover.Builder)) *cover.Problem {
	var b cover.Builder
	model(&b)
	p, err := b.Build()
	if err != nil {
		panic(err)
	}
	return p
}

// Items declares n items with numbered names.
func Items(declare func(name string) cover.Item, name string, n int) []cover.Item {
	items := make([]cover.Item, n)
	for i := range items {
		items[i] = declare(fmt.Sprint(name, i))
	}
	return items
}

// Queens places n queens that do not attack each other.
func Queens(n int) *cover.Problem {
	return Build(func(b *cover.Builder) {
		rows, cols := Items(b.Primary, "r", n), Items(b.Primary, "c", n)
		sums, differences := Items(b.Secondary, "s", 2*n), Items(b.Secondary, "d", 2*n)
		for cell := range n * n {
			r, c := cell/n, cell%n
			b.Option(rows[r], cols[c], sums[r+c], differences[n+r-c])
		}
	})
}

// Partitions divides a set of n elements into subsets, in a very lopsided tree.
func Partitions(n int) *cover.Problem {
	return Build(func(b *cover.Builder) {
		elements := Items(b.Primary, "e", n)
		for subset := uint(1); subset < 1<<n; subset++ {
			var items []cover.Item
			for rest := subset; rest != 0; rest &= rest - 1 {
				items = append(items, elements[bits.TrailingZeros(rest)])
			}
			b.Option(items...)
		}
	})
}

// Dominoes tiles a rectangle.
func Dominoes(rows, cols int) *cover.Problem {
	return Build(func(b *cover.Builder) {
		cells := Items(b.Primary, "c", rows*cols)
		for i := range cells {
			if (i+1)%cols != 0 {
				b.Option(cells[i], cells[i+1])
			}
			if i+cols < len(cells) {
				b.Option(cells[i], cells[i+cols])
			}
		}
	})
}

// CycleColorings gives the n vertices of a cycle three colours, neighbours differing.
func CycleColorings(n int) *cover.Problem {
	return Build(func(b *cover.Builder) {
		edges, vertices := Items(b.Primary, "e", n), Items(b.Secondary, "v", n)
		colors := []cover.Color{b.Color("red"), b.Color("green"), b.Color("blue")}
		for i, edge := range edges {
			for pair := range 9 {
				if from, to := colors[pair/3], colors[pair%3]; from != to {
					b.ColoredOption(edge.Plain(), vertices[i].Colored(from), vertices[(i+1)%n].Colored(to))
				}
			}
		}
	})
}

// BinaryMatrices fills a square with 0 and 1, each line's sum within bounds.
func BinaryMatrices(n int, sum cover.Bounds) *cover.Problem {
	return Build(func(b *cover.Builder) {
		lines := Items(func(name string) cover.Item { return b.PrimaryWithin(name, sum) }, "l", 2*n)
		for cell := range n * n {
			b.Option(lines[cell/n], lines[n+cell%n])
		}
	})
}

// Independent has n items that each have their own options, so ways to the
// power of n solutions.
func Independent(n, ways int) *cover.Problem {
	return Build(func(b *cover.Builder) {
		for _, item := range Items(b.Primary, "i", n) {
			for range ways {
				b.Option(item)
			}
		}
	})
}
