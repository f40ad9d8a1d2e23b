// Package symbols gives the cells of a draft their values: it settles the size,
// the shape and the alphabet, and tells numbers from lists of candidates.
package symbols

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/killer"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// A Record is what a draft means.
type Record struct {
	Puzzle, Played sudoku.Puzzle
	Stated         sudoku.Grid
	StatedErr      error
	Alphabet       draft.Alphabet
	Advice         string
	// HasOwnShape says that the hints alone would give the puzzle another layout.
	HasOwnShape bool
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
	case d.Variant != "" || slices.ContainsFunc(d.Rules, variant.StatesBoard):
	case h.IsSize(draft.ClassicSize) && isSamurai(d):
		r, err = c.decodeSamurai(d)
	case d.Digits != "" && cmp.Or(h.Alphabet, d.Alphabet) == draft.Canonical && h.IsSize(draft.ClassicSize) && !(d.HasRows && h.Notation == draft.Pencilmarks):
		if r.Puzzle.Clues = plain.Clues(d.Digits); d.HasRows {
			c.settled[draft.ClassicSize] = draft.Canonical
		}
		r.Puzzle.Shape, err = c.Shape(d, draft.ClassicSize)
	default:
		r, err = c.decodeCells(d)
	}
	if err == nil && (d.Variant != "" || d.Rules != nil) {
		err = c.addRules(&r, d)
	}
	if err == nil && d.Cages != nil {
		r.Puzzle, err = killer.WithCages(r.Puzzle, d.Cages)
	}
	if err == nil && c.hints.OneAnswer && c.hints.AnswerColumn == "" && len(d.Stated)+min(len(r.Stated), 1) > 1 {
		err = draft.ErrSeveralAnswers(nil)
	}
	if err != nil {
		return Record{}, err
	}
	shape := r.Puzzle.Shape
	if r.HasOwnShape = shape != sudoku.Classic() && !c.isAsHinted(shape); !shape.HasLayout() {
		r.Alphabet = AlphabetOf(shape)
	}
	if r.state(d.Stated); r.StatedErr != nil {
		d.Notes = append(d.Notes, "some stated solutions are not full grids")
	}
	if d.Played != nil {
		r.Played = r.speller().position(d.Played, r.Puzzle)
	}
	if d.Deleted != "" {
		r.Played = withoutCandidates(r.Puzzle, r.Played, d.Deleted)
	}
	if layout := shape.Layout(); !shape.HasRules() && layout.BoxRows != layout.BoxCols && !draft.HasSize(c.hints.Layout) && !draft.HasSize(d.Layout) && d.Variant == "" {
		r.Advice = c.fittingBox(r.Puzzle)
	}
	return r, nil
}

// addRules reads the texts of d that are in a notation with rules. The clues that r has, if any, stay.
func (c *Decoder) addRules(r *Record, d *draft.Draft) error {
	grid, texts, size := r.Puzzle, d.Rules, 0
	if d.Variant != "" {
		texts = append([]string{d.Variant}, d.Rules...)
	} else if grid.Shape != nil {
		size = grid.Shape.Size()
	}
	text, rest := variant.Join(texts, size)
	v, err := variant.Read(text, c.layout(d))
	if err != nil && grid.Shape != nil && variant.IsLink(text) {
		rest, v, err = append(rest, text), board.Record{Puzzle: grid}, nil
	}
	for _, text := range rest {
		d.Unread = d.Unread.With(doubt.Part{Name: "further rules", Text: text})
	}
	if err != nil {
		return err
	}
	d.Label, d.Notes, d.Unread = cmp.Or(d.Label, v.Label), append(d.Notes, v.Notes...), d.Unread.With(v.Unread...)
	if v.Unread == nil && doubt.InProse(v.Label) {
		d.Unread = d.Unread.With(doubt.Part{Name: "label", Text: v.Label, IsProse: true})
	}
	if c.hints.AnswerColumn == "" || c.hints.AnswerColumn == "solution" {
		r.Stated, r.StatedErr = v.Stated, v.StatedErr
	}
	if r.Puzzle = v.Puzzle; d.Count() == 0 {
		return nil
	}
	shape := v.Puzzle.Shape
	if cells := cmp.Or(len(grid.Clues), d.Count()); cells != shape.NumGridCells() {
		return fmt.Errorf("the grid has %d cells, but the rules beside it are for %s", cells, shape)
	}
	if grid.Shape == nil { // only the rules could tell what its symbols mean
		grid.Shape = shape
		if grid.Clues, err = boardSpeller(shape).grid(d.Tokens()); err != nil {
			return err
		}
	}
	r.Puzzle = withClues(v.Puzzle, grid)
	return nil
}

// withClues returns p with the clues and the marks of another puzzle as well.
func withClues(p, other sudoku.Puzzle) sudoku.Puzzle {
	for cell := range sudoku.Cell(len(other.Clues)) {
		if p.Clues[cell] = cmp.Or(p.Clues[cell], other.Clues[cell]); p.Allowed(cell)&^other.Allowed(cell) == 0 || other.Allowed(cell) == other.Shape.AllValues() {
			continue
		}
		board.Marks(&p)[cell] &= other.Allowed(cell)
	}
	return p
}

// isAsHinted reports whether a bare line of cells would get the layout of a shape.
func (c *Decoder) isAsHinted(shape *sudoku.Shape) bool {
	if !shape.HasLayout() {
		return false
	}
	hinted, err := c.Shape(new(draft.Draft), shape.Size())
	return err == nil && (hinted == shape || reflect.DeepEqual(hinted.Units(), shape.Units()))
}

func isSamurai(d *draft.Draft) bool {
	cells, _ := d.SamuraiCells()
	return cells != nil || d.Count() == draft.SamuraiCells*draft.ClassicSize
}

// decodeSamurai reads its cells, or a place for every value of every cell.
func (c *Decoder) decodeSamurai(d *draft.Draft) (Record, error) {
	shape := draft.Samurai()
	if layout := c.layout(d); layout.Diagonal || layout.Windoku || layout.Regions != nil {
		return Record{}, errors.New("unsupported shape: a Samurai with diagonals, windows or regions")
	}
	speller := boardSpeller(shape)
	if cells, err := d.SamuraiCells(); err != nil {
		return Record{}, err
	} else if cells != nil {
		clues, err := speller.grid(cells)
		return Record{Puzzle: sudoku.Puzzle{Shape: shape, Clues: clues}}, err
	}
	marks, _, err := speller.places(d.Cells)
	if err != nil {
		return Record{}, err
	}
	return speller.marked(shape, marks), nil
}

func (c *Decoder) decodeCells(d *draft.Draft) (Record, error) {
	if r, isSukaku, err := c.decodeSukaku(d); isSukaku {
		return r, err
	}
	h, size := c.hints, draft.Side(d.Count())
	if mayBeOneRow(d) {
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

// mayBeOneRow reports whether a list that could pass for a whole puzzle has the values of a row of a grid that is too large.
func mayBeOneRow(d *draft.Draft) bool {
	isAbove := func(least int) func(string) bool {
		return func(cell string) bool {
			isCandidates := d.Count() == draft.ClassicCells && token.IsCandidates(cell, draft.ClassicSize)
			return len(cell) > 1 && token.IsNumber(cell) && least < token.Value(cell) && token.Value(cell) <= d.Count() && !isCandidates
		}
	}
	if d.HasRows || d.Run != "" || draft.Side(d.Count()) >= draft.HexSize {
		return false
	} else if d.Count() == draft.ClassicCells {
		return token.Count(d.Cells, isAbove(draft.ClassicSize)) > 1 // one would be a slip
	}
	return slices.ContainsFunc(d.Cells, isAbove(sudoku.MaxSize))
}

// state takes the stated solution. Of several it takes a wrong one, so that none goes unchecked.
func (r *Record) state(stated []*draft.Draft) {
	for _, d := range stated {
		if r.StatedErr != nil || r.Stated != nil && r.Puzzle.Verify(r.Stated) != nil {
			return
		}
		r.Stated, r.StatedErr = r.speller().solution(d)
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
	case !draft.HasSize(layout) && size == draft.ClassicSize && !layout.Diagonal && !layout.Windoku:
		return sudoku.Classic(), nil
	case !draft.HasSize(layout):
		usual := board.UsualLayout(size)
		if layout.BoxRows, layout.BoxCols = usual.BoxRows, usual.BoxCols; layout.BoxRows == 1 {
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
