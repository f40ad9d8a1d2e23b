package cover

import (
	"bytes"
	"slices"
)

// A Symmetry is a permutation of a problem's items that is claimed to turn its
// options into one another, as turning a board does. Item i goes to s[i], and
// colours stay as they are. Package dlx/symmetry checks the claim, and uses it.
type Symmetry []Item

// Symmetry declares one, as the pairs {from, to} of the items that it moves.
// Its combinations with the others need not be declared.
func (b *Builder) Symmetry(moves ...[2]Item) {
	s := identity(nil, b.problem.NumItems())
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
		b.problem.symmetries = append(b.problem.symmetries, s)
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
	for _, s := range p.symmetries {
		all = append(all, identity(slices.Clone(s), p.NumItems()))
	}
	return all, nil
}

// symmetryComment starts a line that lists the cycles of a symmetry, parted by
// bars. "a b c | d e" sends a to b, b to c and c to a, and swaps d and e.
const symmetryComment = "| symmetry:"

func (p *Problem) appendSymmetry(text []byte, s Symmetry) []byte {
	text = append(text, symmetryComment...)
	written := make([]bool, len(s))
	for first := range Item(len(s)) {
		if written[first] || s[first] == first {
			continue
		}
		for item := first; !written[item]; item = s[item] {
			text, written[item] = append(append(text, ' '), p.ItemName(item)...), true
		}
		text = append(text, " |"...)
	}
	return bytes.TrimSuffix(text, []byte(" |"))
}

// maxSymmetries bounds the declarations, each of which takes memory for every
// item. The generators of a group that can be counted with are far fewer.
const maxSymmetries = 64

func (t *textReader) declareSymmetries() {
	for i, l := range t.symmetries {
		fault := t.lines.errorAt(l.first(), "more than %d symmetries are declared, which is the limit", maxSymmetries)
		if i < maxSymmetries {
			fault = t.declareSymmetry(l)
		}
		if fault != nil {
			t.builder.problem.symmetries, t.builder.problem.symmetryFault = nil, fault
			t.document.Warnings = append(t.document.Warnings, fault)
			return
		}
	}
}

func (t *textReader) declareSymmetry(l line) *SyntaxError {
	var moves [][2]Item
	moved := map[Item]bool{}
	cycle := 0 // where the current one starts in moves
	skip := bytes.Index(l.text, []byte(symmetryComment)) + len(symmetryComment)
	for start, end := l.word(skip); start < end; start, end = l.word(end) {
		word := l.span(start, end)
		item, declared := t.builder.Item(string(word.text))
		switch {
		case word.is("|"):
			cycle = len(moves)
			continue
		case !declared:
			return t.lines.errorAt(word, "the symmetry names %s, which is no item", quote(word.text))
		case moved[item]:
			return t.lines.errorAt(word, "the symmetry names item %s twice", quote(word.text))
		}
		if len(moves) > cycle {
			moves[len(moves)-1][1] = item
		}
		moves, moved[item] = append(moves, [2]Item{item, item}), true
		moves[len(moves)-1][1] = moves[cycle][0]
	}
	t.builder.Symmetry(moves...)
	return nil
}
