package bands

import "math/bits"

// Digits is a set of digits, with digit d as bit d-1.
type Digits uint16

// AllDigits is the set of 1 to 9.
const AllDigits Digits = 1<<9 - 1

func (d Digits) len() int { return bits.OnesCount16(uint16(d)) }

// A Grid has the digits that each cell may hold, by row and column.
type Grid [9][9]Digits

func (g *Grid) transposed() *Grid {
	var t Grid
	for row := range g {
		for column, digits := range g[row] {
			t[column][row] = digits
		}
	}
	return &t
}

// A chute is a band, whose lines are rows, or a stack, whose lines are columns.
type chute struct {
	lines [3][9]Digits
	// swaps are the orders of the lines that leave the marks as they are. The first changes nothing.
	swaps []order
	// triples are those that the lines' own cells allow, and numSplits is how many
	// splits each box has in them. Both are up to swaps: one stands for len(swaps).
	triples   []triple
	numSplits [3]int
}

// chutes returns the bands of g.
func (g *Grid) chutes() (bands [3]*chute) {
	for i := range bands {
		bands[i] = newChute([3][9]Digits(g[3*i:]))
	}
	return bands
}

func newChute(lines [3][9]Digits) *chute {
	c := &chute{lines: lines}
	for _, o := range orders {
		if lines == [3][9]Digits{lines[o[0]], lines[o[1]], lines[o[2]]} {
			c.swaps = append(c.swaps, o)
		}
	}
	var thirds [numKeys]bool
	for _, third := range c.splits(2) {
		thirds[third.key()] = true
	}
	seconds := c.splits(1)
	for _, first := range c.splits(0) {
		if c.leastSwap(first) != c.swaps[0] {
			continue
		}
		for _, second := range seconds {
			if third := allLines ^ first ^ second; first&second == 0 && thirds[third.key()] {
				c.triples = append(c.triples, triple{first, second, third})
			}
		}
	}
	for box := range c.numSplits {
		c.numSplits[box] = len(number(c.leastIn(box), box).splits)
	}
	return c
}

// splits returns the splits that leave each cell of a box a digit.
func (c *chute) splits(box int) []split {
	var fits [3][AllDigits + 1]bool
	for line := range fits {
		cells := c.lines[line][3*box:]
		for _, t := range triads {
			fits[line][t] = t&cells[0] != 0 && t&cells[1] != 0 && t&cells[2] != 0 && t&^(cells[0]|cells[1]|cells[2]) == 0
		}
	}
	var splits []split
	for _, first := range triads {
		if !fits[0][first] {
			continue
		}
		for _, second := range triads {
			if third := AllDigits ^ first ^ second; first&second == 0 && fits[1][second] && fits[2][third] {
				splits = append(splits, splitOf(first, second, third))
			}
		}
	}
	return splits
}

// A crossing is a split of a box together with the box's marks: for each line,
// the digits that its three cells may then hold.
type crossing [3]split

func (c *chute) crossing(box int, s split) (x crossing) {
	for line := range x {
		cells := c.lines[line][3*box:]
		x[line] = split(s.line(line)) * eachLine & splitOf(cells[0], cells[1], cells[2])
	}
	return x
}

// fills reports whether a split in the other direction gives every cell a digit.
// Nine cells share nine digits, so each then has exactly one.
func (x *crossing) fills(across split) bool {
	// Adding a full line carries into the spare bit unless the cell is empty.
	const spare = allLines + eachLine
	return (x[0]&across+allLines)&(x[1]&across+allLines)&(x[2]&across+allLines)&spare == spare
}
