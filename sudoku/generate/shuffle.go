package generate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/sudoku"
)

// A Shuffler makes random equivalent forms of puzzles. It belongs to one goroutine.
type Shuffler struct {
	seed   uint64
	random *rand.Rand
	shape  *sudoku.Shape
	turns  []turn // those that map shape onto itself
}

// NewShuffler returns a shuffler whose forms follow from the seed.
func NewShuffler(seed uint64) *Shuffler {
	return &Shuffler{seed: seed, random: newRandom(seed, shuffling, 0)}
}

// Restart begins one of the seed's independent series of forms; a new shuffler
// is at the start of series 0. With a series for each puzzle, goroutines can share out a set.
func (s *Shuffler) Restart(series uint64) { s.random = newRandom(s.seed, shuffling, series) }

// Shuffle returns a new puzzle that is p in disguise: it has the same shape, and
// as many solutions. A puzzle that is malformed, or that [CanShuffle] refuses,
// comes back as it is.
//
// The values are relabelled. With plain boxes, the bands, the stacks and the
// lines within each are permuted too, and the grid may be transposed if the boxes
// are square. Other shapes are turned or reflected, as far as their units allow.
func (s *Shuffler) Shuffle(p sudoku.Puzzle) sudoku.Puzzle {
	form := p.Clone()
	if errors.Is(p.Validate(), sudoku.ErrMalformed) || CanShuffle(p.Shape) != nil {
		return form
	}
	if p.Shape != s.shape {
		s.shape, s.turns = p.Shape, turnsOf(p.Shape)
	}
	labels := s.labels()
	for cell, source := range s.sources() {
		form.Clues[cell] = labels[p.Clues[source]]
		if p.Marks != nil {
			form.Marks[cell] = 0
			for v := range (p.Marks[source] & p.Shape.AllValues()).All() {
				form.Marks[cell] |= sudoku.SetOf(labels[v])
			}
		}
	}
	return form
}

// CanShuffle returns an error that wraps [sudoku.ErrUnsupported] if a shape has
// variant rules, which tell its values and its lines apart.
func CanShuffle(shape *sudoku.Shape) error {
	if shape != nil && shape.HasRules() {
		return fmt.Errorf("%w shape: a puzzle with variant rules cannot be shuffled", sudoku.ErrUnsupported)
	}
	return nil
}

// labels returns a random new name for each value.
func (s *Shuffler) labels() []sudoku.Value {
	labels := make([]sudoku.Value, s.shape.Size()+1)
	for v := range labels {
		labels[v] = sudoku.Value(v)
	}
	shuffle(s.random, labels[1:])
	return labels
}

// sources returns for each cell the one that moves there.
func (s *Shuffler) sources() []sudoku.Cell {
	size, layout := s.shape.Size(), s.shape.Layout()
	turn := s.turns[s.random.IntN(len(s.turns))]
	sources := make([]sudoku.Cell, 0, size*size)
	if !hasPlainBoxes(layout) {
		for cell := range sudoku.Cell(size * size) {
			sources = append(sources, turn.apply(s.shape, cell))
		}
		return sources
	}
	rows, cols := s.lineOrder(layout.BoxRows), s.lineOrder(layout.BoxCols)
	for _, row := range rows {
		for _, col := range cols {
			sources = append(sources, turn.apply(s.shape, s.shape.Cell(row, col)))
		}
	}
	return sources
}

// lineOrder returns a random order of the rows or columns that keeps each group of them together.
func (s *Shuffler) lineOrder(groupSize int) []int {
	order := make([]int, 0, s.shape.Size())
	for _, group := range s.random.Perm(s.shape.Size() / groupSize) {
		for line := range groupSize {
			order = append(order, group*groupSize+line)
		}
		shuffle(s.random, order[len(order)-groupSize:])
	}
	return order
}

func hasPlainBoxes(layout sudoku.Layout) bool {
	return layout.Regions == nil && !layout.Diagonal && !layout.Windoku
}

// A turn is one of the eight symmetries of a square, made of three reflections.
type turn uint8

const (
	flipRows turn = 1 << iota
	flipCols
	transpose
	numTurns
)

func (t turn) apply(shape *sudoku.Shape, cell sudoku.Cell) sudoku.Cell {
	row, col := shape.Position(cell)
	if t&flipRows != 0 {
		row = shape.Size() - 1 - row
	}
	if t&flipCols != 0 {
		col = shape.Size() - 1 - col
	}
	if t&transpose != 0 {
		row, col = col, row
	}
	return shape.Cell(row, col)
}

// turnsOf returns the turns that map every unit of a shape onto a unit.
func turnsOf(shape *sudoku.Shape) []turn {
	turnedUnits := func(t turn) [][]sudoku.Cell {
		units := shape.Units()
		for _, unit := range units {
			for i, cell := range unit {
				unit[i] = t.apply(shape, cell)
			}
			slices.Sort(unit)
		}
		slices.SortFunc(units, slices.Compare)
		return units
	}
	var turns []turn
	units := turnedUnits(0)
	for t := range numTurns {
		if slices.EqualFunc(units, turnedUnits(t), slices.Equal) {
			turns = append(turns, t)
		}
	}
	return turns
}
