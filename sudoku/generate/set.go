package generate

import (
	"math/bits"
	"sync"

	"example.com/exactcover/sudoku"
)

// A Set holds classic puzzles up to equivalence, as [Canonical] defines it. It
// is exact, but works out a canonical form only when a cheap invariant cannot
// tell two puzzles apart. Its zero value is empty, and goroutines may share it.
type Set struct {
	mu     sync.RWMutex
	firsts map[uint64]first // by invariant
	forms  map[packedGrid]struct{}
	len    int
}

// A first is the first puzzle that had some invariant.
type first struct {
	puzzle  packedPuzzle
	inForms bool // then so is every later one
}

// A Key stands for a puzzle in the methods of a [Set]. It shares no memory with the puzzle.
type Key struct {
	puzzle    packedPuzzle
	invariant uint64
	form      packedGrid
	hasForm   bool
}

// Key returns the key of p, or the error of [Canonical]. It does most of the
// work, so goroutines can make keys side by side and add them in order.
func (s *Set) Key(p sudoku.Puzzle) (Key, error) {
	clashes, err := checkClassic(p)
	if err != nil {
		return Key{}, err
	}
	k := Key{puzzle: packedPuzzle{pack(p.Clues), clashes}, invariant: invariant((*[81]sudoku.Value)(p.Clues))}
	s.mu.RLock()
	f, collides := s.firsts[k.invariant]
	s.mu.RUnlock()
	if collides && f.puzzle != k.puzzle {
		k.form, k.hasForm = k.puzzle.form(), true
	}
	return k, nil
}

// Add adds a puzzle, and reports whether s had no equivalent one.
func (s *Set) Add(k Key) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.find(&k) {
		return false
	}
	if s.len++; s.firsts == nil {
		s.firsts, s.forms = map[uint64]first{}, map[packedGrid]struct{}{}
	}
	if _, collides := s.firsts[k.invariant]; collides {
		s.forms[k.form] = struct{}{}
	} else {
		s.firsts[k.invariant] = first{puzzle: k.puzzle}
	}
	return true
}

// Contains reports whether s has an equivalent puzzle.
func (s *Set) Contains(k Key) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.find(&k)
}

// Len returns the number of puzzles, no two of them equivalent.
func (s *Set) Len() int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.len
}

// find is Contains. If only forms can tell, it gives k its form, and puts its rival's in s.forms.
func (s *Set) find(k *Key) bool {
	f, collides := s.firsts[k.invariant]
	if !collides || f.puzzle == k.puzzle {
		return collides
	}
	if !f.inForms {
		s.firsts[k.invariant], s.forms[f.puzzle.form()] = first{f.puzzle, true}, struct{}{}
	}
	if !k.hasForm {
		k.form, k.hasForm = k.puzzle.form(), true
	}
	_, found := s.forms[k.form]
	return found
}

// A packedGrid has two cells to a byte.
type packedGrid [41]byte

func pack(grid sudoku.Grid) (p packedGrid) {
	for i := range len(p) - 1 {
		p[i] = byte(grid[2*i] | grid[2*i+1]<<4)
	}
	p[40] = byte(grid[80])
	return p
}

type packedPuzzle struct {
	clues   packedGrid
	clashes bool
}

func (p *packedPuzzle) form() packedGrid {
	var grid [81]sudoku.Value
	for cell := range grid {
		grid[cell] = sudoku.Value(p.clues[cell/2] >> (cell % 2 * 4) & 0xf)
	}
	return pack(canonicalForm(grid[:], p.clashes))
}

// invariant returns a hash that equivalent puzzles share. A clue is known by how
// many clues its lines, their triads and their bands have, and a value by its
// clues. Sums forget each order that a transformation can change.
func invariant(clues *[81]sudoku.Value) (hash uint64) {
	// Lines 0 to 8 are the rows, and 9 to 17 the columns.
	var triads [18][3]uint64
	for row := range 9 {
		for col := range 9 {
			given := uint64(min(clues[9*row+col], 1))
			triads[row][col/3] += given
			triads[9+col][row/3] += given
		}
	}
	var lines [18]uint64
	var bands [6]uint64
	for i, t := range &triads {
		lines[i] = mix(1<<(8*t[0]) + 1<<(8*t[1]) + 1<<(8*t[2]))
		bands[i/3] += lines[i]
	}
	for i := range triads {
		for j, count := range triads[i] {
			triads[i][j] = mix(count + lines[i] + 3*bands[i/3])
		}
	}
	var values [16]uint64
	for row := range 9 {
		for col := range 9 {
			values[clues[9*row+col]%16] += mix(triads[row][col/3] + triads[9+col][row/3])
		}
	}
	for _, sum := range values[1:10] {
		hash += mix(sum)
	}
	return hash
}

// mix scatters the bits of x, so that sums of unlike terms differ.
func mix(x uint64) uint64 {
	high, low := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return high ^ low
}
