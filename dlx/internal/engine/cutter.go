package engine

import (
	"slices"

	"example.com/exactcover/cover"
)

// A Cutter cuts parts out of a matrix, each in a time that goes by its own size.
type Cutter struct {
	whole    *Matrix
	boundsOf func(item int32) cover.Bounds
	// These have the numbers in the part, and are 0 between cuts.
	numbers []int32
	colors  []cover.Color
}

// NewCutter returns a cutter for m, whose parts give the primary items other bounds.
func NewCutter(m *Matrix, boundsOf func(item int32) cover.Bounds) *Cutter {
	return &Cutter{m, boundsOf, make([]int32, m.NumItems), make([]cover.Color, len(m.ColorItems)+1)}
}

// Cut returns the matrix of some options, numbered in the order given. It has only the items that they hold.
func (c *Cutter) Cut(options []cover.Option) *Matrix {
	part := c.whole.entriesOf(options)
	var items []int32
	for _, item := range part.Items {
		if c.numbers[item] == 0 {
			c.numbers[item], items = 1, append(items, item) // met, and numbered below
		}
	}
	slices.Sort(items)
	part.NumItems, part.Sizes, part.Origins = len(items), make([]int32, len(items)), make([]cover.Item, len(items))
	part.NumPrimary, _ = slices.BinarySearch(items, int32(c.whole.NumPrimary))
	for number, item := range items {
		c.numbers[item], part.Origins[number] = int32(number), c.whole.Origins[item]
	}
	for entry, item := range part.Items {
		part.Items[entry] = c.numbers[item]
		part.Sizes[part.Items[entry]]++
	}
	for _, item := range items {
		c.numbers[item] = 0
	}
	c.renumberColors(part)
	part.setBounds(func(number int) cover.Bounds { return c.boundsOf(items[number]) })
	return part
}

func (c *Cutter) renumberColors(part *Matrix) {
	var met []cover.Color
	for entry, color := range part.Colors {
		if color != cover.NoColor && c.colors[color] == cover.NoColor {
			met, part.ColorItems = append(met, color), append(part.ColorItems, part.Items[entry])
			c.colors[color] = cover.Color(len(met))
		}
		part.Colors[entry] = c.colors[color]
	}
	for _, color := range met {
		c.colors[color] = cover.NoColor
	}
	if met == nil {
		part.Colors = nil
	}
}
