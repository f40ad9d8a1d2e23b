package sudoku

import "slices"

// split returns at least want puzzles whose solutions partition those of a
// valid puzzle, or fewer if its search tree ends before that.
func (p Puzzle) split(want int) []Puzzle {
	var full []Puzzle
	queue := []Puzzle{p.Clone()}
	for ; len(queue) > 0 && len(full)+len(queue) < want; queue = queue[1:] {
		part := queue[0]
		cell, values, open := part.fillForcedCells()
		if !open {
			full = append(full, part)
		}
		for v := range values.All() {
			child := Puzzle{Shape: part.Shape, Clues: slices.Clone(part.Clues), Marks: part.Marks}
			child.Clues[cell] = v
			queue = append(queue, child)
		}
	}
	return append(full, queue...)
}

// fillForcedCells writes into p's clues every value that is a cell's last. It
// returns a blank cell with the fewest values left, if any cell is blank.
func (p Puzzle) fillForcedCells() (best Cell, fewest ValueSet, open bool) {
	used := make([]ValueSet, len(p.Shape.units))
	place := func(cell Cell, v Value) {
		p.Clues[cell] = v
		for _, unit := range p.Shape.unitsOf[cell] {
			used[unit] |= SetOf(v)
		}
	}
	for cell, v := range p.Clues {
		place(Cell(cell), v)
	}
	for changed := true; changed; {
		best, fewest, open, changed = 0, 0, false, false
		for cell := range Cell(len(p.Clues)) {
			if p.Clues[cell] != Blank {
				continue
			}
			values := p.Allowed(cell)
			for _, unit := range p.Shape.unitsOf[cell] {
				values &^= used[unit]
			}
			if values.Len() == 1 {
				place(cell, values.least())
				changed = true
			} else if !open || values.Len() < fewest.Len() {
				best, fewest, open = cell, values, true
			}
		}
	}
	return best, fewest, open
}
