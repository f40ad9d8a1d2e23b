package primitive

import (
	"fmt"
	"slices"

	"example.com/exactcover/cover"
)

// Exact cover has no good form for being connected, unless the ways can be listed.
// Otherwise it gets only the size of a piece, and the filter does the rest.

// maxShapes is the most ways to lay a region for which each becomes an option. A 6x6 grid has 2,816.
const maxShapes = 5000

func (c *Compiler) addPiece(p Piece) {
	c.Relaxed = true
	a, err := c.model.Unroll(p.Cells, func(n, _, v int) (int, bool) {
		n += int(p.In >> (v - 1) & 1)
		return n, n <= p.Size
	}, func(n int) bool { return n == p.Size })
	if p.Size > 0 && err == nil {
		c.addAutomaton(a, nil)
	}
}

// shapes returns the connected sets of some size, or nil if there are too many (Redelmeier, 1981).
func (g Graph) shapes(size int) (shapes [][]int32) {
	seen, steps := make([]bool, len(g.Cells)), 0
	var grow func(shape, untried []int32)
	grow = func(shape, untried []int32) {
		if len(shape) == size {
			shapes = append(shapes, slices.Clone(shape))
			return
		}
		for i := 0; i < len(untried) && steps <= size*maxShapes; i, steps = i+1, steps+1 {
			next := slices.Clone(untried[i+1:])
			for _, cell := range g.Next[untried[i]] {
				if !seen[cell] {
					next, seen[cell] = append(next, cell), true
				}
			}
			grow(append(shape, untried[i]), next)
			for _, cell := range next[len(untried)-i-1:] {
				seen[cell] = false
			}
		}
	}
	for first := range int32(len(g.Cells)) {
		seen[first] = true
		grow(nil, []int32{first})
	}
	if len(shapes) > maxShapes || steps > size*maxShapes {
		return nil
	}
	return shapes
}

// A partition has an option for each value and label of each cell of the grid,
// and if they are few, for each way to lay each region.
type partition struct {
	Partition
	cells   []cover.Item // primary, per cell
	values  []cover.Item // secondary, per label and value
	shapes  [][]int32
	regions []cover.Item // primary, per label, if there are shapes
}

func (c *Compiler) addPartition(p Partition) {
	compiled := partition{Partition: p, shapes: p.shapes(p.Size)}
	for label := range len(p.Cells) / p.Size {
		if compiled.shapes == nil {
			c.addPiece(Piece{Graph: p.Graph, In: 1 << label, Size: p.Size})
		} else {
			compiled.regions = append(compiled.regions, c.b.Primary(fmt.Sprint("p", len(c.partitions)+1, "=", label+1)))
		}
	}
	for cell := range p.Cells {
		compiled.cells = append(compiled.cells, c.b.Primary(fmt.Sprint("p", len(c.partitions)+1, ".", cell+1)))
	}
	c.partitions = append(c.partitions, compiled)
}

func (c *Compiler) addLabellings(p partition, allowed func(Cell) Set) {
	for label, region := range p.regions {
		for _, shape := range p.shapes {
			option, ok := []cover.Entry{{Item: region}}, true
			for i := 0; ok && i < len(shape); i++ {
				option, ok = c.appendEntries(option, p.Cells[shape[i]], label+1)
			}
			if ok {
				c.b.ColoredOption(option...)
			}
		}
	}
	for cell, label := range p.Cells {
		for labels := allowed(label) & (1<<(len(p.Cells)/p.Size) - 1); labels != 0; labels &= labels - 1 {
			for values := allowed(Cell(cell)); values != 0; values &= values - 1 {
				option := []cover.Entry{{Item: p.cells[cell]}, {Item: p.values[(labels.Least()-1)*c.size+values.Least()-1]}}
				option, _ = c.appendEntries(option, Cell(cell), values.Least())
				if option, ok := c.appendEntries(option, label, labels.Least()); ok {
					c.b.ColoredOption(option...)
				}
			}
		}
	}
}
