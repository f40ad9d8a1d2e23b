package symmetry

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/cover"
)

// A group is listed in full, so both its order and its memory are limited.
const (
	maxOrder        = 100_000
	maxOrderByItems = 1 << 26
)

// A group is all that the declared symmetries of a problem make together.
type group struct {
	problem    *cover.Problem
	generators []cover.Symmetry
	elements   []cover.Symmetry // the identity first
	index      map[string]int   // into elements

	// Options with the same entries are still several. The k-th of them goes to
	// the k-th of their images, which makes the symmetries combine properly.
	alike map[string][]cover.Option
	rank  []int32
}

func newGroup(p *cover.Problem) (*group, error) {
	generators, err := p.Symmetries()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	identity := make(cover.Symmetry, p.NumItems())
	for item := range identity {
		identity[item] = cover.Item(item)
	}
	g := &group{problem: p, generators: generators, elements: []cover.Symmetry{identity},
		index: map[string]int{keyOf(identity): 0}, alike: map[string][]cover.Option{}}
	for o := range cover.Option(p.NumOptions()) {
		key := g.imageKey(identity, o)
		g.rank, g.alike[key] = append(g.rank, int32(len(g.alike[key]))), append(g.alike[key], o)
	}
	for i, s := range generators {
		if cause := g.fault(s); cause != "" {
			return nil, fmt.Errorf("%w: number %d is no symmetry: %s", ErrInvalid, i+1, cause)
		}
	}
	return g, g.list()
}

// fault says why s is no symmetry, or is empty.
func (g *group) fault(s cover.Symmetry) string {
	p := g.problem
	for item, image := range s {
		if p.Bounds(cover.Item(item)) != p.Bounds(image) {
			return fmt.Sprintf("it sends item %q to %q, which is needed a different number of times", p.ItemName(cover.Item(item)), p.ItemName(image))
		}
	}
	for o := range cover.Option(p.NumOptions()) {
		if int(g.rank[o]) >= len(g.alike[g.imageKey(s, o)]) {
			return fmt.Sprintf("it turns option %.200q into %.200q, which the problem lacks", g.describe(g.elements[0], o), g.describe(s, o))
		}
	}
	return ""
}

func (g *group) describe(s cover.Symmetry, o cover.Option) string {
	var words []string
	for _, entry := range g.problem.Entries(o) {
		words = append(words, strings.TrimSuffix(g.problem.ItemName(s[entry.Item])+":"+g.problem.ColorName(entry.Color), ":"))
	}
	return strings.Join(words, " ")
}

func (g *group) list() error {
	for i := 0; i < len(g.elements); i++ {
		for _, s := range g.generators {
			next := compose(g.elements[i], s)
			key := keyOf(next)
			if _, known := g.index[key]; known {
				continue
			}
			if most := min(maxOrder, maxOrderByItems/len(s)); len(g.elements) >= most {
				return fmt.Errorf("%w: together they make more than %d, which is the limit for %d items", ErrInvalid, most, len(s))
			}
			g.index[key], g.elements = len(g.elements), append(g.elements, next)
		}
	}
	return nil
}

// compose returns s followed by t.
func compose(s, t cover.Symmetry) cover.Symmetry {
	both := make(cover.Symmetry, len(s))
	for item, image := range s {
		both[item] = t[image]
	}
	return both
}

func keyOf(s cover.Symmetry) string {
	key, _ := binary.Append(nil, binary.LittleEndian, []cover.Item(s))
	return string(key)
}

// imageKey identifies the entries that s makes of those of o.
func (g *group) imageKey(s cover.Symmetry, o cover.Option) string {
	entries := g.problem.Entries(o)
	for i := range entries {
		entries[i].Item = s[entries[i].Item]
	}
	slices.SortFunc(entries, func(a, b cover.Entry) int { return cmp.Compare(a.Item, b.Item) })
	key := make([]byte, 0, 64)
	for _, entry := range entries {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(entry.Item)), uint64(entry.Color))
	}
	return string(key)
}

func (g *group) image(s cover.Symmetry, o cover.Option) cover.Option {
	return g.alike[g.imageKey(s, o)][g.rank[o]]
}

// A class is a set of conjugate symmetries, such as the two diagonal mirrors of a
// square. They leave equally many solutions unchanged.
type class struct {
	example cover.Symmetry
	size    int
}

// classes returns the identity's first.
func (g *group) classes() (classes []class) {
	seen := make([]bool, len(g.elements))
	for first, example := range g.elements {
		if seen[first] {
			continue
		}
		seen[first] = true
		members := []cover.Symmetry{example}
		for i := 0; i < len(members); i++ {
			for _, s := range g.generators {
				conjugate := make(cover.Symmetry, len(s))
				for item, image := range members[i] {
					conjugate[s[item]] = s[image]
				}
				if index := g.index[keyOf(conjugate)]; !seen[index] {
					seen[index], members = true, append(members, g.elements[index])
				}
			}
		}
		classes = append(classes, class{example, len(members)})
	}
	return classes
}
