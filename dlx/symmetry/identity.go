package symmetry

import (
	"maps"
	"slices"

	"example.com/exactcover/cover"
)

// A term is a prefix whose every solution stands for several.
type term struct {
	prefix []cover.Decision
	weight int
	share  float64 // of the work
}

// identityTerms counts all the solutions with less search. Take an item that occurs
// once, such as the X pentomino. The symmetries that keep it in place gather its
// options into orbits, and the options of an orbit are in equally many solutions.
// So one of each is enough, and orbits of one size can be searched together.
func (g *group) identityTerms() []term {
	orbits := g.orbitsOf(g.anchor())
	if orbits == nil {
		return []term{{weight: 1, share: 1}}
	}
	sizes := map[int]int{}
	for _, orbit := range orbits {
		sizes[len(orbit)]++
	}
	var terms []term
	for _, size := range slices.Sorted(maps.Keys(sizes)) {
		t := term{weight: size, share: float64(sizes[size]) / float64(len(orbits))}
		for _, orbit := range orbits {
			if len(orbit) == size {
				orbit = orbit[1:]
			}
			for _, option := range orbit {
				t.prefix = append(t.prefix, cover.Exclude(option))
			}
		}
		terms = append(terms, t)
	}
	return terms
}

// An anchor is an item's options, and the symmetries that keep the item in place.
type anchor struct {
	options    []cover.Option
	stabilizer []cover.Symmetry
}

// anchor prefers an item with a large stabilizer, which saves most, and with few
// orbits, so that the search branches on it early enough to reap that.
func (g *group) anchor() (best anchor) {
	p := g.problem
	options := make([][]cover.Option, p.NumItems())
	var entries []cover.Entry
	for o := range cover.Option(p.NumOptions()) {
		entries = p.AppendEntries(entries[:0], o)
		for _, entry := range entries {
			options[entry.Item] = append(options[entry.Item], o)
		}
	}
	for item := range cover.Item(p.NumItems()) {
		if p.Bounds(item) != (cover.Bounds{Min: 1, Max: 1}) || len(options[item]) < 2 {
			continue
		}
		candidate := anchor{options: options[item]}
		for _, s := range g.elements {
			if s[item] == item {
				candidate.stabilizer = append(candidate.stabilizer, s)
			}
		}
		if len(candidate.stabilizer) > 1 && (best.options == nil || candidate.cost() < best.cost()) {
			best = candidate
		}
	}
	return best
}

func (a anchor) cost() float64 {
	saving := float64(min(len(a.stabilizer), len(a.options)))
	return float64(len(a.options)) / (saving * saving)
}

func (g *group) orbitsOf(a anchor) (orbits [][]cover.Option) {
	seen := map[cover.Option]bool{}
	for _, first := range a.options {
		if seen[first] {
			continue
		}
		var orbit []cover.Option
		for _, s := range a.stabilizer {
			if image := g.image(s, first); !seen[image] {
				seen[image], orbit = true, append(orbit, image)
			}
		}
		orbits = append(orbits, orbit)
	}
	return orbits
}
