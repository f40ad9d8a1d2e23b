package generate

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/sudoku"
)

// A hardnessMeter measures how many choices it takes to search a puzzle.
//
// Local search learns the blind spots of any solver that scores it, so the meter
// is no backend and has no habits. It knows only singles, treats cells and units
// alike, and branches at random, looking ahead just enough to pass over idle choices.
type hardnessMeter struct {
	size    int
	items   [][]candidate // a cell, or a value in a unit: exactly one of its candidates holds
	itemsOf [][]item
	rivals  [][]candidate // of each candidate, the others of its items
	empty   position

	path    []position // at each depth of the search
	singles []candidate
	ties    []item
	random  *rand.Rand
	choices int
}

type item int32

// A candidate is a value in a cell.
type candidate int32

// A position has a status for each candidate, and then the number of candidates left to each item.
type position []uint8

const (
	struck = iota
	open
	placed
)

const (
	searches  = 4 // of which a score is the geometric mean
	lookAhead = 3 // items that are tried for each choice
	// luck is how far below the bar the first searches may score before the rest are skipped.
	luck = 0.45
	// maxWork bounds the choices of a search times the size of a position, for the sake of large grids.
	maxWork = 1 << 26
)

func newHardnessMeter(shape *sudoku.Shape) *hardnessMeter {
	size, candidates := shape.Size(), shape.NumCells()*shape.Size()
	m := &hardnessMeter{size: size, itemsOf: make([][]item, candidates), rivals: make([][]candidate, candidates)}
	m.items = make([][]candidate, shape.NumCells())
	for c := range candidate(candidates) {
		m.items[int(c)/size] = append(m.items[int(c)/size], c)
	}
	for _, unit := range shape.Units() {
		for value := range size {
			var places []candidate
			for _, cell := range unit {
				places = append(places, candidate(int(cell)*size+value))
			}
			m.items = append(m.items, places)
		}
	}
	m.empty = slices.Repeat(position{open}, candidates)
	for i, members := range m.items {
		m.empty = append(m.empty, uint8(len(members)))
		for _, c := range members {
			m.itemsOf[c] = append(m.itemsOf[c], item(i))
			for _, rival := range members {
				if rival != c && !slices.Contains(m.rivals[c], rival) {
					m.rivals[c] = append(m.rivals[c], rival)
				}
			}
		}
	}
	m.path = make([]position, shape.NumCells()+2)
	return m
}

// measure returns the score of a puzzle that has a solution, or 0 once it looks set to miss the bar.
// Scores are only multiplied and rooted, which rounds alike on every CPU.
func (m *hardnessMeter) measure(random *rand.Rand, clues sudoku.Grid, bar float64) float64 {
	m.random, m.path[0], m.singles = random, append(m.path[0][:0], m.empty...), m.singles[:0]
	for cell, v := range clues {
		if v != sudoku.Blank {
			m.singles = append(m.singles, candidate(cell*m.size+int(v)-1))
		}
	}
	m.settle(m.path[0])
	product, least := 1.0, luck
	for range searches {
		m.choices = 0
		m.search(0)
		if product, least = product*float64(m.choices+1), least*bar; product < least {
			return 0
		}
	}
	return math.Sqrt(math.Sqrt(product))
}

// search goes through the whole tree, as a uniqueness check does.
func (m *hardnessMeter) search(depth int) {
	chosen, found := m.choose(depth)
	if !found || m.choices*len(m.empty) > maxWork {
		return
	}
	m.choices++
	for _, c := range m.items[chosen] {
		if m.path[depth][c] == open && m.try(depth, c) {
			m.search(depth + 1)
		}
	}
}

// choose draws a few of the items with the fewest candidates, and returns the one whose branches force most.
func (m *hardnessMeter) choose(depth int) (best item, found bool) {
	const deadEnd = 100 // is worth so many singles
	ties, fewest := m.ties[:0], uint8(math.MaxUint8)
	for i, left := range m.path[depth][len(m.rivals):] {
		if 1 < left && left <= fewest {
			if left < fewest {
				ties, fewest = ties[:0], left
			}
			ties = append(ties, item(i))
		}
	}
	m.ties = ties
	most := 0.0
	for i := range min(lookAhead, len(ties)) {
		j := i + m.random.IntN(len(ties)-i)
		ties[i], ties[j] = ties[j], ties[i]
		forced := 1.0
		for _, c := range m.items[ties[i]] {
			switch {
			case m.path[depth][c] != open:
			case m.try(depth, c):
				forced *= float64(len(m.singles) + 1)
			default:
				forced *= deadEnd
			}
		}
		if forced > most {
			best, most = ties[i], forced
		}
	}
	return best, len(ties) > 0
}

// try places c in a copy of the position, one level deeper.
func (m *hardnessMeter) try(depth int, c candidate) bool {
	m.path[depth+1], m.singles = append(m.path[depth+1][:0], m.path[depth]...), append(m.singles[:0], c)
	return m.settle(m.path[depth+1])
}

// settle places m.singles and all that follow, and reports whether that met no contradiction.
func (m *hardnessMeter) settle(p position) bool {
	for i := 0; i < len(m.singles); i++ {
		c := m.singles[i]
		if p[c] == placed {
			continue
		}
		p[c] = placed
		for _, rival := range m.rivals[c] {
			if p[rival] != struck && !m.strike(p, rival) {
				return false
			}
		}
	}
	return true
}

// strike notes the singles that it makes, and reports whether each item still has a candidate.
func (m *hardnessMeter) strike(p position, c candidate) bool {
	p[c] = struck
	left := p[len(m.rivals):]
	for _, i := range m.itemsOf[c] {
		switch left[i]--; left[i] {
		case 0:
			return false
		case 1:
			for _, last := range m.items[i] {
				if p[last] == open {
					m.singles = append(m.singles, last)
				}
			}
		}
	}
	return true
}
