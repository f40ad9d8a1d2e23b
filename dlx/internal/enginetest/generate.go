package enginetest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"pgregory.net/rapid"

	"example.com/exactcover/cover"
)

// Features say what a generated problem may have besides primary and secondary items.
type Features struct{ Colors, Multiplicities bool }

// AllFeatures allows every kind of problem.
func AllFeatures() Features { return Features{Colors: true, Multiplicities: true} }

// A Problem prints itself in the text format when a property fails.
type Problem struct{ *cover.Problem }

// Problems generates problems with costs, small enough for [Oracle].
func Problems(features Features) *rapid.Generator[Problem] {
	return rapid.Custom(func(t *rapid.T) Problem {
		colored := features.Colors && rapid.Bool().Draw(t, "colored")
		counted := features.Multiplicities && rapid.Bool().Draw(t, "counted")
		mostOptions := 22
		if counted {
			mostOptions = 11
		}
		// Rapid favours small values, which alone would give trivial trees.
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var b cover.Builder
		primary, all := declareItems(&b, random, counted)
		for range mostOptions - rapid.IntRange(0, mostOptions).Draw(t, "fewer options") {
			anchor := primary[random.IntN(len(primary))]
			var entries []cover.Entry
			for _, i := range random.Perm(len(all)) {
				if item := all[i]; item.id == anchor || random.IntN(len(all)+2) < 2 {
					entries = append(entries, item.entry(&b, random, colored))
				}
			}
			b.SetCost(b.ColoredOption(entries...), cover.Cost(random.IntN(10)))
		}
		p, err := b.Build()
		if err != nil {
			t.Fatal(err)
		}
		return Problem{p}
	})
}

type declared struct {
	id        cover.Item
	secondary bool
}

func declareItems(b *cover.Builder, random *rand.Rand, counted bool) (primary []cover.Item, all []declared) {
	for i, n := 0, 1+random.IntN(9); i < n || len(primary) == 0; i++ {
		name := fmt.Sprint("i", i)
		if random.IntN(3) == 0 {
			all = append(all, declared{b.Secondary(name), true})
			continue
		}
		bounds := cover.Bounds{Min: 1, Max: 1}
		if counted {
			bounds.Min = random.IntN(3)
			bounds.Max = max(1, bounds.Min+random.IntN(3))
		}
		primary = append(primary, b.PrimaryWithin(name, bounds))
		all = append(all, declared{id: primary[len(primary)-1]})
	}
	return primary, all
}

func (d declared) entry(b *cover.Builder, random *rand.Rand, colored bool) cover.Entry {
	if color := random.IntN(5); d.secondary && colored && color > 0 {
		return d.id.Colored(b.Color(fmt.Sprint(color % 2)))
	}
	return d.id.Plain()
}

// GoString lists the items, and then the options with their costs.
func (p Problem) GoString() string {
	var text strings.Builder
	for item := range cover.Item(p.NumItems()) {
		fmt.Fprintf(&text, "%d:%d|%s ", p.Bounds(item).Min, p.Bounds(item).Max, p.ItemName(item))
	}
	for option := range cover.Option(p.NumOptions()) {
		text.WriteString("\n")
		for _, entry := range p.Entries(option) {
			text.WriteString(strings.TrimSuffix(p.ItemName(entry.Item)+":"+p.ColorName(entry.Color), ":") + " ")
		}
		fmt.Fprintf(&text, "|%d", p.Cost(option))
	}
	return text.String()
}

// Prefixes generates short prefixes of p, some repeating or contradicting themselves.
func Prefixes(p *cover.Problem) *rapid.Generator[[]cover.Decision] {
	if p.NumOptions() == 0 {
		return rapid.Just[[]cover.Decision](nil)
	}
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) cover.Decision {
		return cover.Decision{
			Option:   cover.Option(rapid.IntRange(0, p.NumOptions()-1).Draw(t, "option")),
			Excluded: rapid.Bool().Draw(t, "excluded"),
		}
	}), 0, 3)
}

// Sparse is too large for the oracle, and near the density at which solutions appear.
func Sparse(seed uint64) *cover.Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	return Build(func(b *cover.Builder) {
		primary, secondary := Items(b.Primary, "p", 36), Items(b.Secondary, "s", 10)
		colors := []cover.Color{cover.NoColor, b.Color("a"), b.Color("a"), b.Color("b"), b.Color("b")}
		for range 130 + random.IntN(40) {
			entries := []cover.Entry{secondary[random.IntN(len(secondary))].Colored(colors[random.IntN(len(colors))])}
			for _, i := range random.Perm(len(primary))[:2+random.IntN(3)] {
				entries = append(entries, primary[i].Plain())
			}
			b.ColoredOption(entries...)
		}
	})
}

// Symmetric returns a problem that a cycle of its items and colours maps to itself, with about so many
// options. Every other seed spoils that in one small place.
func Symmetric(seed uint64, options int) *cover.Problem {
	random := rand.New(rand.NewPCG(seed, 2))
	order, flaw := 2+random.IntN(3), int(seed%2)*(1+random.IntN(4))
	rings := max(options/order/5, 2)
	return Build(func(b *cover.Builder) {
		var items []cover.Item // ring after ring; those of the last two are secondary
		for ring := range rings + 2 {
			bounds := []cover.Bounds{{Min: 1, Max: 1}, {Min: 1, Max: 2}, {Min: 2, Max: 2}, {Max: 1}}[min(ring, 1)*max(random.IntN(12)-8, 0)]
			items = append(items, Items(func(name string) cover.Item {
				if ring >= rings {
					return b.Secondary(name)
				} else if flaw == 1 && ring == 1 {
					flaw = 0
					return b.PrimaryWithin(name, cover.Bounds{Min: bounds.Min, Max: bounds.Max + 1})
				}
				return b.PrimaryWithin(name, bounds)
			}, fmt.Sprint("ring", ring, "_"), order)...)
		}
		for first := range options / order {
			held := append(random.Perm(rings * order)[:min(1+first%3, 1+random.IntN(3))], rings*order+random.IntN(2*order))
			held, color, copies := held[:len(held)-random.IntN(2)], random.IntN(3*order), 1+random.IntN(12)/11
			for turn := range order * copies {
				var entries []cover.Entry
				for _, i := range held {
					entry := items[i-i%order+(i+turn)%order].Plain()
					if i >= rings*order && color >= order {
						entry.Color = b.Color(fmt.Sprint((color + turn) % order))
					}
					entries = append(entries, entry)
				}
				if last := &entries[len(entries)-1]; flaw == 2 && last.Color != cover.NoColor {
					flaw, last.Color = 0, b.Color(fmt.Sprint((color+turn+1)%order))
				} else if flaw == 3 {
					flaw = 0
					b.ColoredOption(entries...)
				} else if flaw == 4 {
					flaw = 0
					continue
				}
				b.ColoredOption(entries...)
			}
		}
	})
}
