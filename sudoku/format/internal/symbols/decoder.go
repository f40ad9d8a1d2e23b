// Package symbols gives the cells of a draft their values: it settles the size,
// the shape and the alphabet, and tells numbers from lists of candidates.
package symbols

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// A Record is what a draft means.
type Record struct {
	Puzzle, Played sudoku.Puzzle
	Stated         sudoku.Grid
	StatedErr      error
	Alphabet       draft.Alphabet
	Advice         string
}

// A Decoder decodes the drafts of one file, in order.
type Decoder struct {
	hints   *draft.Hints
	shapes  map[shapeKey]*sudoku.Shape
	settled map[int]draft.Alphabet // by size, as the earlier puzzles showed it
}

// Solvers compile a shape once, and know it again by its address.
type shapeKey struct {
	boxRows, boxCols  int
	diagonal, windoku bool
	regions           string
}

// NewDecoder returns a decoder for one file.
func NewDecoder(h *draft.Hints) *Decoder {
	return &Decoder{hints: h, shapes: map[shapeKey]*sudoku.Shape{}, settled: map[int]draft.Alphabet{}}
}

// Decode returns the meaning of d. It adds the defaults that it used to d's notes.
func (c *Decoder) Decode(d *draft.Draft) (r Record, err error) {
	switch h := c.hints; {
	case d.Err != nil:
		return r, d.Err
	case d.Variant != "":
		r, err = c.decodeVariant(d)
	case d.Digits != nil && cmp.Or(h.Alphabet, d.Alphabet) == draft.Canonical && cmp.Or(h.Size, draft.ClassicSize) == draft.ClassicSize:
		r.Puzzle.Clues = d.Digits
		r.Puzzle.Shape, err = c.Shape(d, draft.ClassicSize)
	default:
		r, err = c.decodeCells(d)
	}
	if err != nil {
		return Record{}, err
	}
	if r.state(d.Stated); r.StatedErr != nil {
		d.Notes = append(d.Notes, "some stated solutions are not full grids")
	}
	if d.Played != nil {
		r.Played = r.speller().position(d.Played, r.Puzzle)
	}
	if layout := r.Puzzle.Shape.Layout(); layout.BoxRows != layout.BoxCols && !draft.HasSize(c.hints.Layout) && !draft.HasSize(d.Layout) && d.Variant == "" {
		r.Advice = c.fittingBox(r.Puzzle)
	}
	return r, nil
}

func (c *Decoder) decodeVariant(d *draft.Draft) (Record, error) {
	v, err := variant.Read(d.Variant, c.layout(d))
	d.Label, d.Notes = cmp.Or(d.Label, v.Label), append(d.Notes, v.Notes...)
	return Record{Puzzle: v.Puzzle, Stated: v.Stated}, err
}

func (c *Decoder) decodeCells(d *draft.Draft) (Record, error) {
	if r, isSukaku, err := c.decodeSukaku(d); isSukaku {
		return r, err
	}
	h, size := c.hints, draft.Side(d.Count())
	// A row of a grid that is too large can pass for a whole puzzle.
	isTooGreat := func(cell string) bool {
		return len(cell) > 1 && sudoku.MaxSize < token.Value(cell) && token.Value(cell) <= d.Count()
	}
	if !d.HasRows && d.Run == "" && d.Count() != draft.ClassicCells && size < draft.HexSize && slices.ContainsFunc(d.Cells, isTooGreat) {
		return Record{}, fmt.Errorf("%w, if these %d cells are one row", draft.ErrTooLarge, d.Count())
	}
	lacksSymbols := d.Run != "" && size > draft.MaxSymbolSize && !cmp.Or(h.Alphabet, d.Alphabet).IsListed()
	if size*size != d.Count() || size < sudoku.MinSize || size > sudoku.MaxSize || size != cmp.Or(h.Size, size) || lacksSymbols {
		return Record{}, h.CountError(d.Count(), d.Run)
	}
	shape, err := c.Shape(d, size)
	if err != nil {
		return Record{}, err
	}
	return c.decodeGrid(d, shape)
}

// state takes the stated solution. Of several it takes a wrong one, so that none goes unchecked.
func (r *Record) state(stated []*draft.Draft) {
	for _, d := range stated {
		if r.Stated, r.StatedErr = r.speller().solution(d); r.StatedErr != nil || len(stated) > 1 && r.Puzzle.Verify(r.Stated) != nil {
			return
		}
	}
}

// layout goes by the hints, and then by the file.
func (c *Decoder) layout(d *draft.Draft) sudoku.Layout {
	given, layout := c.hints.Layout, d.Layout
	if draft.HasSize(given) {
		layout = given
	} else if layout.Regions != nil {
		layout.BoxRows, layout.BoxCols = 0, 0
	}
	layout.Diagonal, layout.Windoku = given.Diagonal || d.Layout.Diagonal, given.Windoku || d.Layout.Windoku
	return layout
}

// Shape returns the shape of d, with the default boxes if nothing gives others.
func (c *Decoder) Shape(d *draft.Draft, size int) (*sudoku.Shape, error) {
	layout := c.layout(d)
	switch {
	case !draft.HasSize(layout):
		layout.BoxRows, layout.BoxCols = draft.DefaultBox(size)
		if layout.BoxRows == 1 {
			return nil, fmt.Errorf("%d cells, but a %dx%[2]d grid has no boxes: give --regions, or --box 1x%[2]d for a Latin square", size*size, size)
		}
		if layout.BoxRows != layout.BoxCols {
			d.Notes = append(d.Notes, fmt.Sprintf("%dx%[1]d read with the default %dx%d boxes (see --box)", size, layout.BoxRows, layout.BoxCols))
		}
	case layout.Regions == nil && layout.BoxRows == 0:
		layout.BoxRows = size / layout.BoxCols
	case layout.Regions == nil && layout.BoxCols == 0:
		layout.BoxCols = size / layout.BoxRows
	}
	shape, err := c.shapeOf(layout)
	if err == nil && shape.Size() != size {
		err = fmt.Errorf("%d cells, but the grid is %s", size*size, shape)
	}
	return shape, err
}

func (c *Decoder) shapeOf(layout sudoku.Layout) (*sudoku.Shape, error) {
	key := shapeKey{boxRows: layout.BoxRows, boxCols: layout.BoxCols, diagonal: layout.Diagonal, windoku: layout.Windoku}
	if layout.Regions != nil {
		key.regions = fmt.Sprint(layout.Regions)
	}
	if shape := c.shapes[key]; shape != nil {
		return shape, nil
	}
	const enough = 16 // every puzzle may bring regions of its own
	if len(c.shapes) >= enough {
		clear(c.shapes)
	}
	shape, err := sudoku.NewShape(layout)
	c.shapes[key] = shape
	return shape, err
}

// fittingBox names the boxes under which the clues of p do not clash, if they do under its own.
func (c *Decoder) fittingBox(p sudoku.Puzzle) string {
	layout, size := p.Shape.Layout(), p.Shape.Size()
	for rows := 2; rows < size && p.Validate() != nil; rows++ {
		if layout.BoxRows, layout.BoxCols = rows, size/rows; size%rows == 0 {
			if shape, err := c.shapeOf(layout); err == nil && (sudoku.Puzzle{Shape: shape, Clues: p.Clues}).Validate() == nil {
				return fmt.Sprintf("the clues fit --box %dx%d", rows, size/rows)
			}
		}
	}
	return ""
}
