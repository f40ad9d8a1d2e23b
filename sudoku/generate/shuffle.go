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
	stream rand.ChaCha8
	random *rand.Rand

	shape  *sudoku.Shape
	layout sudoku.Layout
	turned [][]sudoku.Cell // the cells, after each turn that maps shape onto itself

	labels             []sudoku.Value
	sources            []sudoku.Cell
	rows, cols, groups []int
}

// NewShuffler returns a shuffler whose forms follow from the seed.
func NewShuffler(seed uint64) *Shuffler {
	s := &Shuffler{seed: seed}
	s.random = rand.New(&s.stream)
	s.Restart(0)
	return s
}

// Restart begins one of the seed's independent series of forms; a new shuffler
// is at the start of series 0. With a series for each puzzle, goroutines can share out a set.
func (s *Shuffler) Restart(series uint64) { s.stream.Seed(streamKey(s.seed, shuffling, series)) }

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
		s.prepare(p.Shape)
	}
	labels, sources := s.draw()
	for cell, source := range sources {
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

// prepare works out the turns of a shape, and makes room for its transformations.
func (s *Shuffler) prepare(shape *sudoku.Shape) {
	size := shape.Size()
	s.shape, s.layout, s.turned = shape, shape.Layout(), nil
	for _, t := range turnsOf(shape) {
		cells := make([]sudoku.Cell, shape.NumCells())
		for cell := range cells {
			cells[cell] = t.apply(shape, sudoku.Cell(cell))
		}
		s.turned = append(s.turned, cells)
	}
	s.labels, s.sources = make([]sudoku.Value, size+1), make([]sudoku.Cell, shape.NumCells())
	s.rows, s.cols, s.groups = make([]int, size), make([]int, size), make([]int, size)
}

// draw returns a random new name for each value, and for each cell the one that moves there.
func (s *Shuffler) draw() (labels []sudoku.Value, sources []sudoku.Cell) {
	permute(s.random, s.labels[1:], 1)
	turned := s.turned[s.random.IntN(len(s.turned))]
	if !hasPlainBoxes(s.layout) {
		return s.labels, turned
	}
	s.orderLines(s.rows, s.layout.BoxRows)
	s.orderLines(s.cols, s.layout.BoxCols)
	sources = s.sources[:0]
	for _, row := range s.rows {
		line := turned[row*len(s.cols):]
		for _, col := range s.cols {
			sources = append(sources, line[col])
		}
	}
	return s.labels, sources
}

// orderLines makes a random order of the rows or columns that keeps each group of them together.
func (s *Shuffler) orderLines(order []int, groupSize int) {
	groups := s.groups[:len(order)/groupSize]
	permute(s.random, groups, 0)
	for i, group := range groups {
		permute(s.random, order[i*groupSize:][:groupSize], group*groupSize)
	}
}

// permute fills list with the numbers from first on, in a random order.
func permute[T int | sudoku.Value](random *rand.Rand, list []T, first T) {
	for i := range list {
		list[i] = first + T(i)
	}
	shuffle(random, list)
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
