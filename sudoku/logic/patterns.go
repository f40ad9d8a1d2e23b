package logic

import (
	"fmt"
	"slices"
)

// A pattern is n base items whose candidates all lie in n cover items. The base
// uses the cover up, so the cover's other candidates are false. Locked
// candidates, naked and hidden subsets and fish are all of this form.
type pattern struct {
	size        int
	base, cover [4]item
}

// A patternSearch yields the patterns of one kind that eliminate something.
type patternSearch func(m *marks, yield func(pattern) bool)

// victims yields the candidates that p eliminates.
func (p *pattern) victims(m *marks, yield func(candidate)) {
	for _, it := range p.cover[:p.size] {
		for i := range m[it].all {
			if c := members[it][i]; !c.covers(p.base[:p.size]...) {
				yield(c)
			}
		}
	}
}

// firstPattern makes a technique of a search.
func firstPattern(t Technique, r Rating, search patternSearch) func(*board) *move {
	return func(b *board) (found *move) {
		search(&b.marks, func(p pattern) bool {
			found = &move{technique: t, rating: r, explain: func() (string, cellSet) {
				return p.premise() + ", so " + p.conclusion() + ".", b.cellsOf(p.base[:p.size]...)
			}}
			p.victims(&b.marks, func(c candidate) { found.targets = append(found.targets, c) })
			return false
		})
		return found
	}
}

// The places of a house that it shares with another: three in a run, or every third.
const firstRun, firstStride mask = 0o007, 0o111

// crossings has, for each set of two or three places of a house that lie in one
// run, 1 to 3; for those that lie in one stride, 4 to 6; and otherwise 0.
var crossings [allNine + 1]uint8

func fillCrossings() {
	for places := range allNine + 1 {
		for i := range uint8(3) {
			switch {
			case places.len() < 2:
			case places&^(firstRun<<(3*i)) == 0:
				crossings[places] = 1 + i
			case places&^(firstStride<<i) == 0:
				crossings[places] = 4 + i
			}
		}
	}
}

// pointing yields the digits whose places in a box lie in one column or row.
func pointing(m *marks, yield func(pattern) bool) {
	_ = locked(m, firstBox, 4, 3, yield) && locked(m, firstBox, 1, 2, yield)
}

// claiming yields the digits whose places in a column or row lie in one box.
func claiming(m *marks, yield func(pattern) bool) {
	_ = locked(m, firstColumn, 1, 1, yield) && locked(m, firstRow, 1, 1, yield)
}

// locked searches the nine houses from first for places with one of the three
// crossings from crossing. The cover is the item in that slot of their candidates.
func locked(m *marks, first house, crossing uint8, slot int, yield func(pattern) bool) bool {
	start := first.item(0)
	for i, places := range m[start:][:81] {
		if crossings[places&allNine]-crossing >= 3 {
			continue
		}
		base := start + item(i)
		cover := slots[members[base][places.first()]][slot].item
		if m[cover].len() > places.len() && !yield(pattern{1, [4]item{base}, [4]item{cover}}) {
			return false
		}
	}
	return true
}

// A matrix is nine items against nine others: bit j of the i-th base item and
// bit i of the j-th cover item are the same candidate.
type matrix struct{ base, cover [9]item }

// nakedMatrices set the cells of a house against its digits, hiddenMatrices the
// reverse, and fishMatrices the columns of a digit against its rows and the reverse.
var nakedMatrices, hiddenMatrices, fishMatrices = make([]matrix, numHouses), make([]matrix, numHouses), make([]matrix, 18)

func fillMatrices() {
	for i, h := range scanOrder {
		x := &nakedMatrices[i]
		for j := range 9 {
			x.base[j], x.cover[j] = h.cell(j).item(), h.item(digit(j))
		}
		hiddenMatrices[i] = matrix{x.cover, x.base}
	}
	for d := range digit(9) {
		x := &fishMatrices[d]
		for j := range house(9) {
			x.base[j], x.cover[j] = (firstColumn + j).item(d), (firstRow + j).item(d)
		}
		fishMatrices[9+d] = matrix{x.cover, x.base}
	}
}

// subsets are the patterns of a size in the matrices that have at least so many open
// items. In a smaller one, the items outside a pattern form an easier one with the same effect.
type subsets struct {
	matrices    []matrix
	size, least int
}

func (s subsets) search(m *marks, yield func(pattern) bool) {
	fits := uint(2)<<s.size - 4 // the bits 2 to size
	for i := range s.matrices {
		x := &s.matrices[i]
		var small, open mask
		for j := 8; j >= 0; j-- {
			n := uint(m[x.base[j]].len())
			small, open = small<<1|mask(fits>>(n&15)&1), open+mask(n+15)>>4
		}
		if int(open) >= s.least && small.len() >= s.size && !x.extend(m, s.size, small, 0, 0, yield) {
			return
		}
	}
}

// extend adds base items from choices to those chosen, whose candidates lie in covered.
func (x *matrix) extend(m *marks, size int, choices, chosen, covered mask, yield func(pattern) bool) bool {
	for ; choices != 0; choices = choices.rest() {
		base, cover := chosen|choices&-choices, covered|m[x.base[choices.first()]]
		switch {
		case cover.len() > size:
		case base.len() < size:
			if !x.extend(m, size, choices.rest(), base, cover, yield) {
				return false
			}
		case cover.len() == size:
			p, touched := pattern{size: size}, mask(0)
			for i, rows, columns := 0, base, cover; i < size; i, rows, columns = i+1, rows.rest(), columns.rest() {
				p.base[i], p.cover[i] = x.base[rows.first()], x.cover[columns.first()]
				touched |= m[p.cover[i]]
			}
			if touched != base && !yield(p) {
				return false
			}
		}
	}
	return true
}

// direct makes a technique of the patterns that at once leave a hidden single.
// As on the reference scale, it places the single and makes no elimination.
func direct(t Technique, r Rating, search patternSearch) func(*board) *move {
	return func(b *board) (found *move) {
		search(&b.marks, func(p pattern) bool {
			p.victims(&b.marks, func(victim candidate) {
				// The single must be in the same kind of house as the base.
				it := slots[victim][p.base[0].kind()].item
				if c, ok := p.survivor(&b.marks, it); ok && found == nil {
					found = placement(t, r, c, p.explainSingle(b, it, c))
				}
			})
			return found == nil
		})
		return found
	}
}

// survivor returns the candidate of an item outside the cover, if there is just one.
func (p *pattern) survivor(m *marks, it item) (survivor candidate, ok bool) {
	count := 0
	for i := range m[it].all {
		if c := members[it][i]; !c.covers(p.cover[:p.size]...) {
			survivor = c
			count++
		}
	}
	return survivor, count == 1
}

func (p pattern) explainSingle(b *board, it item, c candidate) func() (string, cellSet) {
	return func() (string, cellSet) {
		return fmt.Sprintf("%s, so %s. That leaves %v as the only place for %v in %v.",
			p.premise(), p.conclusion(), c.cell(), c.digit(), it.house()), b.cellsOf(p.base[:p.size]...)
	}
}

// parts returns the cells, digits and houses that the items name.
func parts(items []item) (cells cellSet, digits mask, houses []house) {
	for _, it := range items {
		if it.isCell() {
			cells.add(cell(it))
			continue
		}
		digits |= 1 << it.digit()
		houses = append(houses, it.house())
	}
	return cells, digits, slices.Compact(houses)
}

func (p pattern) premise() string {
	baseCells, digits, houses := parts(p.base[:p.size])
	coverCells, coverDigits, coverHouses := parts(p.cover[:p.size])
	if !baseCells.empty() {
		return fmt.Sprintf("The cells %v can only hold %s", baseCells, join(coverDigits.digits(), "and"))
	}
	where := join(coverHouses, "and")
	if !coverCells.empty() {
		where = coverCells.String()
	}
	return fmt.Sprintf("In %s, %s can only go in %s", join(houses, "and"), join(digits.digits(), "and"), where)
}

func (p pattern) conclusion() string {
	cells, digits, houses := parts(p.cover[:p.size])
	if !cells.empty() {
		return "those cells hold nothing else"
	}
	return fmt.Sprintf("no other cell of %s can be %s", join(houses, "or"), join(digits.digits(), "or"))
}
