package cover

import (
	"slices"
	"strconv"

	"example.com/exactcover/cover/internal/draft"
)

// Renamed returns p with plain names, in the order of the ids. The items are
// i0, i1, ... The first 62 colours are single letters and digits, as Knuth's
// programs need, and the rest c63, c64, ...
func (p *Problem) Renamed() *Problem {
	const shortColors = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return p.withNames(
		func(i int, _ string) string { return "i" + strconv.Itoa(i) },
		func(i int, _ string) string {
			if i < len(shortColors) {
				return shortColors[i : i+1]
			}
			return "c" + strconv.Itoa(i+1)
		})
}

// A renaming is given the index and the name of an item or a colour.
type renaming func(index int, name string) string

func (p *Problem) withNames(item, color renaming) *Problem {
	renamed := *p
	d := &renamed.data
	d.Names, d.ColorNames, d.Named = slices.Clone(d.Names), slices.Clone(d.ColorNames), make(map[string]draft.Item, len(d.Names))
	for i, name := range d.Names {
		d.Names[i] = item(i, name)
		d.Named[d.Names[i]] = draft.Item(i)
	}
	for i, name := range d.ColorNames {
		d.ColorNames[i] = color(i, name)
	}
	return &renamed
}
