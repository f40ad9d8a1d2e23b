package cover

import (
	"slices"

	"example.com/exactcover/cover/internal/draft"
)

// A Symmetry is a permutation of a problem's items that is claimed to turn its
// options into one another, as turning a board does. Item i goes to s[i], and
// colours stay as they are. Package dlx/symmetry checks the claim, and uses it.
type Symmetry []Item

// Symmetry declares one, as the pairs {from, to} of the items that it moves.
// Its combinations with the others need not be declared.
func (b *Builder) Symmetry(moves ...[2]Item) {
	s := identity(nil, len(b.draft.Names))
	for _, move := range moves {
		if min(move[0], move[1]) < 0 || int(max(move[0], move[1])) >= len(s) {
			b.failf("a symmetry moves item %d to item %d, which are not both declared", move[0], move[1])
			return
		}
		s[move[0]] = move[1]
	}
	if !slices.Equal(slices.Sorted(slices.Values(s)), identity(nil, len(s))) {
		b.failf("a symmetry sends two items to one")
	} else if !slices.IsSorted(s) {
		b.draft.Symmetries = append(b.draft.Symmetries, converted[draft.Item](s))
	}
}

// identity extends s to n items, which stay where they are.
func identity(s Symmetry, n int) Symmetry {
	for len(s) < n {
		s = append(s, Item(len(s)))
	}
	return s
}

// Symmetries returns the declared symmetries. A text declares them in comments,
// which must not keep it from being read, so a fault in one is reported here.
func (p *Problem) Symmetries() ([]Symmetry, error) {
	if p.symmetryFault != nil {
		return nil, p.symmetryFault
	}
	var all []Symmetry
	for _, s := range p.data.Symmetries {
		all = append(all, identity(converted[Item](s), p.NumItems()))
	}
	return all, nil
}

func converted[To, From ~int32](from []From) []To {
	to := make([]To, len(from))
	for i, n := range from {
		to[i] = To(n)
	}
	return to
}
