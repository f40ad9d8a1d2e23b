package logic

import "example.com/exactcover/sudoku"

// marks has, for each item, the candidates that are left: the digits of each
// cell, and the places of each digit in each house.
type marks [numItems]mask

func (m *marks) digits(c cell) mask           { return m[c] }
func (m *marks) places(h house, d digit) mask { return m[h.item(d)] }

func (m *marks) remove(c candidate) {
	for _, s := range &slots[c] {
		m[s.item] &^= s.bit
	}
}

// cellsOf returns the cells in which the items still have candidates.
func (m *marks) cellsOf(items ...item) (cells cellSet) {
	for _, it := range items {
		for i := range m[it].all {
			cells.add(members[it][i].cell())
		}
	}
	return cells
}

// A board is a position. A filled cell has no candidates.
type board struct {
	marks
	values [numCells]sudoku.Value
	holds  [9]cellSet // the cells that have each digit as a candidate
	open   cellSet
}

// load sets the board to a classic puzzle.
func (b *board) load(p sudoku.Puzzle) {
	*b = board{}
	var used [numHouses]mask
	for c, v := range p.Clues {
		if b.values[c] = v; v != sudoku.Blank {
			for _, h := range cell(c).houses() {
				used[h] |= 1 << (v - 1)
			}
		}
	}
	for c := range cell(numCells) {
		if b.values[c] != sudoku.Blank {
			continue
		}
		b.open.add(c)
		h := c.houses()
		for d := range (mask(p.Allowed(sudoku.Cell(c))) &^ (used[h[0]] | used[h[1]] | used[h[2]])).all {
			b.holds[d].add(c)
			for _, s := range &slots[c.with(digit(d))] {
				b.marks[s.item] |= s.bit
			}
		}
	}
}

func (b *board) puzzle() sudoku.Puzzle {
	p := sudoku.Puzzle{Shape: sudoku.Classic(), Clues: make(sudoku.Grid, numCells), Marks: make([]sudoku.ValueSet, numCells)}
	for c, v := range b.values {
		p.Clues[c], p.Marks[c] = v, sudoku.ValueSet(b.marks[c])|sudoku.SetOf(v)
	}
	return p
}

func (b *board) eliminate(c candidate) {
	b.remove(c)
	b.holds[c.digit()] = b.holds[c.digit()].without(setOf(c.cell()))
}

func (b *board) place(c candidate) {
	for _, s := range &slots[c] {
		for i := range b.marks[s.item].all {
			b.eliminate(members[s.item][i])
		}
	}
	b.values[c.cell()] = sudoku.Value(c.digit() + 1)
	b.open = b.open.without(setOf(c.cell()))
}

func (b *board) apply(m *move) {
	if m.places {
		b.place(m.targets[0])
		return
	}
	for _, c := range m.targets {
		b.eliminate(c)
	}
}

func (b *board) openIn(h house) cellSet { return b.open.and(houseCells[h]) }

// withAtMost returns the open cells that have at most n candidates, for n of 2 or 3.
func (b *board) withAtMost(n int) cellSet {
	var one, two, three, four cellSet // at least so many
	for _, cells := range &b.holds {
		one, two, three, four = one.or(cells), two.or(one.and(cells)), three.or(two.and(cells)), four.or(three.and(cells))
	}
	if n == 2 {
		return b.open.without(three)
	}
	return b.open.without(four)
}

// among returns the candidates that the cells have among the digits.
func (b *board) among(cells cellSet, digits mask) (list []candidate) {
	for c := range cells.all {
		for d := range (b.digits(c) & digits).all {
			list = append(list, c.with(digit(d)))
		}
	}
	return list
}

// digitsIn returns the digits that any of the cells has as a candidate.
func (b *board) digitsIn(cells cellSet) (digits mask) {
	for c := range cells.all {
		digits |= b.digits(c)
	}
	return digits
}
