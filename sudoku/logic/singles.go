package logic

import "fmt"

func placement(t Technique, r Rating, c candidate, explain func() (string, cellSet)) *move {
	return &move{technique: t, rating: r, places: true, targets: []candidate{c}, explain: explain}
}

func fullHouse(b *board) *move {
	for _, h := range &scanOrder {
		if open := b.openIn(h); open.len() == 1 {
			c := open.first()
			d := digit(b.digits(c).first())
			return placement(FullHouse, 10, c.with(d), func() (string, cellSet) {
				return fmt.Sprintf("%v is the last empty cell of %v, which lacks only %v.", c, h, d), houseCells[h]
			})
		}
	}
	return nil
}

func hiddenSingle(b *board) *move {
	for _, h := range &scanOrder {
		for d, places := range b.marks[h.item(0):][:9] {
			if !places.single() {
				continue
			}
			c, rating := h.cell(places.first()).with(digit(d)), Rating(15)
			if h < firstRow {
				rating = 12
			}
			return placement(HiddenSingle, rating, c, func() (string, cellSet) {
				return fmt.Sprintf("In %v, %v can only go in %v.", h, c.digit(), c.cell()), b.blockers(h, c.digit())
			})
		}
	}
	return nil
}

// blockers returns the filled cells that keep a digit out of empty cells of a house.
func (b *board) blockers(h house, d digit) (cells cellSet) {
	for c, v := range b.values {
		if int(v) == int(d)+1 && !peers[c].and(b.openIn(h)).empty() {
			cells.add(cell(c))
		}
	}
	return cells
}

func nakedSingle(b *board) *move {
	for c := range b.open.all {
		if b.digits(c).single() {
			d := digit(b.digits(c).first())
			return placement(NakedSingle, 23, c.with(d), func() (string, cellSet) {
				return fmt.Sprintf("%v is the only candidate left in %v.", d, c), peers[c].without(b.open)
			})
		}
	}
	return nil
}
