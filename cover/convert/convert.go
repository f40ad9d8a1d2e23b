// Package convert hands an exact-cover problem to a general solver, as an integer
// program or as a formula. In both, variable n is true if a solution holds option n-1.
package convert

import "example.com/exactcover/cover"

// A variable is numbered from 1, and the options come first.
type variable int64

// The uses of one item.
type uses struct {
	plain  []variable
	colors []colorUses // in the order first met
}

type colorUses struct {
	color   cover.Color
	options []variable
}

func usesOf(p *cover.Problem) []uses {
	all := make([]uses, p.NumItems())
	colorIndex := map[cover.Entry]int{}
	var entries []cover.Entry
	for o := range cover.Option(p.NumOptions()) {
		entries = p.AppendEntries(entries[:0], o)
		for _, entry := range entries {
			u := &all[entry.Item]
			if entry.Color == cover.NoColor {
				u.plain = append(u.plain, variable(o)+1)
				continue
			}
			i, met := colorIndex[entry]
			if !met {
				i, colorIndex[entry] = len(u.colors), len(u.colors)
				u.colors = append(u.colors, colorUses{color: entry.Color})
			}
			u.colors[i].options = append(u.colors[i].options, variable(o)+1)
		}
	}
	return all
}
