package format

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

// A decoder holds the settings, and by them turns drafts into records.
type decoder struct {
	format   Format
	column   string
	layout   sudoku.Layout
	alphabet Alphabet
	// size is that of every puzzle, if the settings fix it.
	size int
	// plainShape is that of a line of 81 digits, or nil if those need the slow path.
	plainShape *sudoku.Shape

	shapes  map[shapeKey]*sudoku.Shape
	settled map[int]Alphabet // by size, as the earlier puzzles of the file showed it
	notes   []string
}

// Solvers compile a shape once, and know it again by its address.
type shapeKey struct {
	boxRows, boxCols  int
	diagonal, windoku bool
	regions           string
}

func newDecoder(s Settings) (*decoder, error) {
	d := &decoder{column: s.Column, layout: s.Layout, shapes: map[shapeKey]*sudoku.Shape{}, settled: map[int]Alphabet{}}
	var err error
	if d.format, err = s.Format.reader(); err != nil {
		return nil, err
	}
	if d.alphabet, err = s.Alphabet.Expand(); err != nil {
		return nil, err
	}
	if d.alphabet.isListed() {
		d.size = length(string(d.alphabet))
	}
	if hasSize(d.layout) {
		shape, err := d.shapeOf(d.layout)
		if err != nil {
			return nil, err
		}
		if d.size != 0 && d.size != shape.Size() {
			return nil, fmt.Errorf("the alphabet has %d symbols, but the grid is %s", d.size, shape)
		}
		d.size = shape.Size()
	}
	if d.alphabet == Canonical && d.column == "" && cmp.Or(d.size, classicSize) == classicSize && d.takesLines() {
		d.plainShape, err = d.shape(&draft{}, classicSize)
	}
	return d, err
}

func hasSize(l sudoku.Layout) bool { return l.Regions != nil || l.BoxRows != 0 || l.BoxCols != 0 }

func (d *decoder) takesLines() bool { return d.format == Auto || d.format == Line || d.format == CSV }
func (d *decoder) takesRows() bool  { return d.format != Line }

func (d *decoder) note(text string) {
	const enough = 16 // a file must not be able to fill memory with them
	if len(d.notes) < enough && !slices.Contains(d.notes, text) {
		d.notes = append(d.notes, text)
	}
}

func (d *decoder) decode(g *draft) (Record, error) {
	record, err := d.decodeCells(g)
	if err != nil {
		return Record{}, err
	}
	for _, text := range g.notes {
		d.note(text)
	}
	return record, nil
}

func (d *decoder) decodeCells(g *draft) (Record, error) {
	if g.err != nil {
		return Record{}, g.err
	}
	if g.digits != nil && d.plainShape != nil && g.alphabet == Canonical && (g.stated == nil || g.stated.digits != nil) {
		shape, err := d.shape(g, classicSize)
		record := Record{Puzzle: sudoku.Puzzle{Shape: shape, Clues: g.digits}}
		if g.stated != nil {
			record.Stated = g.stated.digits
		}
		return record, err
	}
	if record, isSukaku, err := d.decodeSukaku(g); isSukaku {
		return record, err
	}
	size := sideOf(g.count())
	lacksSymbols := g.run != "" && size > maxSymbolSize && !cmp.Or(d.alphabet, g.alphabet).isListed()
	if size*size != g.count() || size < sudoku.MinSize || size > sudoku.MaxSize || size != cmp.Or(d.size, size) || lacksSymbols {
		return Record{}, d.countError(g.count(), g.run)
	}
	shape, err := d.shape(g, size)
	if err != nil {
		return Record{}, err
	}
	return d.decodeGrid(g, shape)
}

// usualCount returns how many cells a puzzle with about so many was meant to have.
func (d *decoder) usualCount(cells int) int {
	if d.size != 0 {
		return d.size * d.size
	}
	for _, usual := range []int{16, 36, 144, 256, 625, 729} {
		if cells != usual && max(usual-cells, cells-usual) <= usual/16 {
			return usual
		}
	}
	return classicCells
}

func (d *decoder) countError(cells int, run string) error {
	want := d.usualCount(cells)
	if want == classicCells && 50 < len(run) && len(run) < want && isNumber(run) && run[0] != '0' {
		return fmt.Errorf("%d cells, not %d: if a spreadsheet turned the digits into a number and dropped the leading zeros, %s",
			cells, want, spreadsheetAdvice)
	}
	return fmt.Errorf("%s, not %d", plural(cells, "cell"), want)
}

const spreadsheetAdvice = "import the column as text"

// shape goes by the settings, then by the file, and last by the default boxes.
func (d *decoder) shape(g *draft, size int) (*sudoku.Shape, error) {
	layout := d.layout
	if !hasSize(layout) {
		layout = g.layout
	}
	layout.Diagonal, layout.Windoku = d.layout.Diagonal || g.layout.Diagonal, d.layout.Windoku || g.layout.Windoku
	if !hasSize(layout) {
		layout.BoxRows, layout.BoxCols = defaultBox(size)
		if layout.BoxRows == 1 {
			return nil, fmt.Errorf("%d cells, but a %dx%[2]d grid has no boxes: give --regions, or --box 1x%[2]d for a Latin square", size*size, size)
		}
		if layout.BoxRows != layout.BoxCols {
			g.notes = append(g.notes, fmt.Sprintf("%dx%[1]d read with the default %dx%d boxes (see --box)", size, layout.BoxRows, layout.BoxCols))
		}
	}
	shape, err := d.shapeOf(layout)
	if err == nil && shape.Size() != size {
		err = fmt.Errorf("%d cells, but the grid is %s", size*size, shape)
	}
	return shape, err
}

func (d *decoder) shapeOf(layout sudoku.Layout) (*sudoku.Shape, error) {
	key := shapeKey{boxRows: layout.BoxRows, boxCols: layout.BoxCols, diagonal: layout.Diagonal, windoku: layout.Windoku}
	if layout.Regions != nil {
		key.regions = fmt.Sprint(layout.Regions)
	}
	if shape := d.shapes[key]; shape != nil {
		return shape, nil
	}
	const enough = 16 // every puzzle may bring regions of its own
	if len(d.shapes) >= enough {
		clear(d.shapes)
	}
	shape, err := sudoku.NewShape(layout)
	d.shapes[key] = shape
	return shape, err
}

// defaultBox returns the squarest box that is no taller than wide.
func defaultBox(size int) (rows, cols int) {
	rows = 1
	for side := 2; side*side <= size; side++ {
		if size%side == 0 {
			rows = side
		}
	}
	return rows, size / rows
}

// isSize reports whether a grid may have that many rows.
func (d *decoder) isSize(size int) bool {
	if d.size != 0 {
		return size == d.size
	}
	rows, _ := defaultBox(size)
	return rows > 1 && size <= sudoku.MaxSize
}

// isWhole reports whether g has the right number of cells for a puzzle. If it
// is short enough to be an id or a row, its symbols must fit too.
func (d *decoder) isWhole(g *draft) bool {
	size := sideOf(g.count())
	switch {
	case g.err != nil:
		return false
	case g.isGrid || g.count() > classicCells && cubeSide(g.count()) != 0:
		return true
	case size*size != g.count() || !d.isSize(size):
		return false
	}
	return size >= classicSize || d.alphabet.isListed() || fitsSize(g.cells, size)
}

// fitsSize reports whether all cells are blanks or among the first values, as digits or as letters.
func fitsSize(cells []string, size int) bool {
	const firstLetter = 10
	return all(cells, func(cell string) bool { return canonicalValue(cell) <= size }) ||
		all(cells, func(cell string) bool {
			v := canonicalValue(cell)
			return v == 0 || len(cell) == 1 && firstLetter <= v && v < firstLetter+min(size, 4)
		})
}
