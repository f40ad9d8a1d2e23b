package primitive

import (
	"fmt"
	"math/bits"
	"slices"

	"example.com/exactcover/cover"
)

// A cage is a sum of cells that must differ, in exact cover. Each combination
// of values that makes the total is an option.
type cage struct {
	Sum
	around []Cell // the cells of the units and groups that the cage lies in
	choice cover.Item
	// Per value, a primary item. A cell of the cage covers it, or else the combination does.
	values []cover.Item
	// Per value, a secondary item. The combination takes it, or else the other cells around may share it.
	held []cover.Item
}

// groupsAround returns the cells of the groups that have all the cells of s, if it is a plain sum.
func groupsAround(s Sum, groups [][]Cell) (around []Cell) {
	for _, group := range groups {
		if !slices.ContainsFunc(s.Terms, func(t Term) bool { return t.Weight != 1 || !slices.Contains(group, t.Cell) }) {
			around = append(around, group...)
		}
	}
	return around
}

// addCage declares the primary items of a cage.
func (c *Compiler) addCage(sum Sum, around []Cell) {
	name := fmt.Sprint("k", len(c.cages)+1)
	k := cage{Sum: sum, around: around, choice: c.b.Primary(name)}
	for v := range c.size {
		k.values = append(k.values, c.b.Primary(fmt.Sprint(name, "=", v+1)))
	}
	c.cages = append(c.cages, k)
}

func (c *Compiler) addCombinations(k cage) {
	for values := range 1 << c.size {
		if !k.fits(Set(values)) {
			continue
		}
		option := []cover.Item{k.choice}
		for v := range c.size {
			if values>>v&1 == 0 {
				option = append(option, k.values[v])
			} else {
				option = append(option, k.held[v])
			}
		}
		c.b.Option(option...)
	}
}

func (s Sum) has(cell Cell) bool {
	return slices.ContainsFunc(s.Terms, func(t Term) bool { return t.Cell == cell })
}

// fits reports whether some values, one to a cell, make the total of a cage.
func (s Sum) fits(values Set) bool {
	if bits.OnesCount16(uint16(values)) != len(s.Terms) {
		return false
	}
	total := 0
	for ; values != 0; values &= values - 1 {
		total += values.Least()
	}
	return total == s.Total
}
