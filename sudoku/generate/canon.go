package generate

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"example.com/exactcover/sudoku"
)

// Canonical returns the lexicographically smallest equivalent form of a classic
// puzzle, with blanks lowest. Two puzzles have the same one exactly when one is
// the other with its values relabelled, its bands, stacks and the lines within
// them permuted, and its grid perhaps transposed. The puzzle need not be proper.
//
// Other shapes and pencilmarks give an error that wraps [sudoku.ErrUnsupported].
func Canonical(p sudoku.Puzzle) (sudoku.Puzzle, error) {
	clashes, err := checkClassic(p)
	if err != nil {
		return sudoku.Puzzle{}, err
	}
	return sudoku.Puzzle{Shape: p.Shape, Clues: canonicalForm(p.Clues, clashes)}, nil
}

// checkClassic returns an error unless p has a canonical form, and says whether its clues clash.
func checkClassic(p sudoku.Puzzle) (clashes bool, _ error) {
	switch err := p.Validate(); {
	case errors.Is(err, sudoku.ErrMalformed):
		return false, err
	case p.Shape != sudoku.Classic():
		return false, fmt.Errorf("%w shape: only classic 9x9 puzzles have a canonical form, not %s", sudoku.ErrUnsupported, p.Shape)
	case p.Marks != nil:
		return false, fmt.Errorf("%w pencilmarks: only clues have a canonical form", sudoku.ErrUnsupported)
	default:
		return err != nil, nil
	}
}

func canonicalForm(clues sudoku.Grid, clashes bool) sudoku.Grid {
	if !clashes && !slices.Contains(clues, sudoku.Blank) {
		return canonicalGrid(clues)
	}
	var c canonizer
	c.load(clues)
	// If no row has a value twice, the first row of the form follows from its pattern.
	var patterns [len(c.rows)]int
	for row := 0; row < len(c.rows) && !clashes; row++ {
		patterns[row] = leastPattern(&c.rows[row])
	}
	least := slices.Min(patterns[:])
	// The first band is settled before the rest, or many forms would be written to the end and then beaten.
	for _, c.end = range [...]int{27, 81} {
		for row, pattern := range patterns {
			if pattern == least {
				c.startRow(arrangement{}, 0, uint8(row))
			}
		}
	}
	return slices.Clone(c.best[:])
}

// leastPattern returns the numbers of clues in a row's stacks, from fewest to most, as the digits of a number.
func leastPattern(row *[9]sudoku.Value) int {
	count := func(at int) int { return bits.OnesCount8(showing(row[at], row[at+1], row[at+2])) }
	a, b, c := count(0), count(3), count(6)
	fewest, most := min(a, b, c), max(a, b, c)
	return 100*fewest + 10*(a+b+c-fewest-most) + most
}

// A canonizer writes out forms cell by cell, and abandons each as soon as it
// is above the best so far. Columns and stacks that have been blank in every
// row until now come first in any order, so their order is left open, and only
// those that show a clue are tried in each place.
type canonizer struct {
	rows    [18][9]sudoku.Value // the rows, and then the rows of the transpose
	best    [81]sudoku.Value
	bestLen int
	end     int // where forms are cut off
}

func (c *canonizer) load(clues sudoku.Grid) {
	for cell, v := range clues {
		c.rows[cell/9][cell%9], c.rows[9+cell%9][cell/9] = v, v
	}
}

// An arrangement is the part of a transformation that has been settled.
type arrangement struct {
	row       uint8 // the row that is being written
	usedRows  uint32
	stacks    trio
	columns   [3]trio // for each stack of the input
	labels    [10]sudoku.Value
	numLabels sudoku.Value
}

// A trio is an order of three things in which the first places may be open.
type trio struct {
	at     [3]uint8 // one more than the thing in each place, or 0
	placed uint8    // a bit for each thing that has a place
}

func (t *trio) put(thing, place int) {
	t.at[place] = uint8(thing + 1)
	t.placed |= 1 << thing
}

// candidates returns a bit for each thing that could take an open place, given
// those that show a clue in this row. It returns none if the place stays blank.
func (t *trio) candidates(place int, showing uint8) uint8 {
	if numBlank := bits.OnesCount8(0b111 &^ t.placed &^ showing); place < numBlank {
		return 0
	}
	return showing &^ t.placed
}

// showing returns a bit for each of three cells that has a clue.
func showing(a, b, c sudoku.Value) uint8 { return uint8(min(a, 1) | min(b, 1)<<1 | min(c, 1)<<2) }

// nextRow tries each row that may come at pos, the start of a row of the form.
func (c *canonizer) nextRow(a arrangement, pos int) {
	if pos == c.end {
		return
	}
	first, end := a.row/3*3, a.row/3*3+3
	if pos%27 == 0 {
		first, end = a.row/9*9, a.row/9*9+9
	}
	for row := first; row < end; row++ {
		if a.usedRows&(1<<row) == 0 {
			c.startRow(a, pos, row)
		}
	}
}

func (c *canonizer) startRow(a arrangement, pos int, row uint8) {
	a.row = row
	a.usedRows |= 1 << row
	c.continueRow(a, pos)
}

// continueRow writes the form from pos on.
func (c *canonizer) continueRow(a arrangement, pos int) {
	row := &c.rows[a.row]
	for col := pos % 9; col < 9; col, pos = col+1, pos+1 {
		v := sudoku.Blank
		if stack := int(a.stacks.at[col/3]) - 1; stack < 0 {
			shown := showing(row[0]|row[1]|row[2], row[3]|row[4]|row[5], row[6]|row[7]|row[8])
			if c.tryEach(&a, &a.stacks, col/3, shown, pos) {
				return
			}
		} else if columns, cells := &a.columns[stack], row[3*stack:]; columns.at[col%3] != 0 {
			v = a.label(cells[columns.at[col%3]-1])
		} else if c.tryEach(&a, columns, col%3, showing(cells[0], cells[1], cells[2]), pos) {
			return
		}
		if !c.write(pos, v) {
			return
		}
	}
	c.nextRow(a, pos)
}

// tryEach goes on from pos with each candidate for an open place of t, which is part of a, and reports whether there were any.
func (c *canonizer) tryEach(a *arrangement, t *trio, place int, showing uint8, pos int) bool {
	before, candidates := *t, t.candidates(place, showing)
	for rest := candidates; rest != 0; rest &= rest - 1 {
		t.put(bits.TrailingZeros8(rest), place)
		c.continueRow(*a, pos)
		*t = before
	}
	return candidates != 0
}

// label names the values in order of first appearance.
func (a *arrangement) label(v sudoku.Value) sudoku.Value {
	if v != sudoku.Blank && a.labels[v] == 0 {
		a.numLabels++
		a.labels[v] = a.numLabels
	}
	return a.labels[v]
}

// write extends a form that matches the best up to pos, and reports whether it is still the best.
func (c *canonizer) write(pos int, v sudoku.Value) bool {
	if pos == c.bestLen || v < c.best[pos] {
		c.best[pos], c.bestLen = v, pos+1
	}
	return v == c.best[pos]
}
