package document

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// pieces are lines of ISS text, and perhaps a grid, that may be one puzzle. The first is the titler's held draft.
type pieces struct {
	drafts []*draft.Draft
	lines  variant.Lines
	grid   *draft.Draft
	bytes  int
}

var errListOrParts = fmt.Errorf("%w: these lines of ISS text may be one puzzle or several; "+
	"give --format iss if they are one, or --format line if each is a puzzle", draft.ErrAmbiguous)

// isPiece reports whether d is a line of ISS text, with no more beside it than a comment.
func isPiece(d *draft.Draft) bool { return d.IsPiece && d.Err == nil }

// awaits reports whether d is a grid that is not square, to which the held ISS text may give a board.
func (t *titler) awaits(d *draft.Draft) bool {
	return d.Oblong != nil && !t.isList && t.held != nil && isPiece(t.held)
}

// gather adds d to the pieces if it may be a part of the held puzzle, and reports whether it did.
func (t *titler) gather(d *draft.Draft) bool {
	held, p := t.held, &t.pieces
	if held == nil || held.Err != nil && held.Oblong == nil || t.isList {
		return false
	}
	isGrid := func(d *draft.Draft) bool {
		return d.Oblong != nil || d.Err == nil && d.Variant == "" && draft.IsSquare(d.Count()) && !d.IsFull()
	}
	// In a longer file, a grid goes only with the rules that touch it.
	isNear := func(grid *draft.Draft) bool {
		return t.added-max(len(p.drafts), 1) == 0 || grid.HasRows && t.remarks.touches
	}
	switch {
	case isPiece(d) && (isPiece(held) || p.drafts != nil || isGrid(held) && isNear(held)):
	case isGrid(d) && (isPiece(held) || p.drafts != nil) && isNear(d) && (p.grid == nil || !d.HasRows):
	default:
		return false
	}
	if p.drafts == nil {
		p.add(held)
	}
	if p.add(d); p.lines.IsList() {
		t.isList = true
		t.release()
	}
	return true
}

func (p *pieces) add(d *draft.Draft) {
	if p.bytes += len(d.Variant) + d.Count(); p.bytes > draft.MaxBytes {
		return
	}
	text, _, _ := strings.Cut(d.Variant, "#")
	if p.drafts = append(p.drafts, d); d.Variant == "" {
		p.grid, text = cmp.Or(p.grid, d), givensOf(d)
	}
	p.lines.Add(text)
}

// givensOf writes the clues of a grid as ISS text.
func givensOf(d *draft.Draft) string {
	const digits = token.Alphanumerics
	size, text := draft.Side(d.Count()), "."
	if d.Oblong != nil {
		return text
	}
	for cell, clue := range d.Tokens() {
		if v := token.Value(clue); v != 0 && size < len(digits) {
			text += fmt.Sprintf("~R%cC%c_%d", digits[cell/size+1], digits[cell%size+1], v)
		}
	}
	return text
}

// settle returns the puzzles that the pieces are.
func (p *pieces) settle(joinsISS bool) []*draft.Draft {
	first := p.drafts[0]
	if p.bytes > draft.MaxBytes {
		return []*draft.Draft{{Line: first.Line, Err: draft.ErrTooLong}}
	}
	relation := p.lines.Relation()
	grids := token.Count(p.drafts, func(d *draft.Draft) bool { return d.Variant == "" })
	switch {
	case relation == variant.List, grids > 1 && len(p.drafts) == grids+1:
		return p.drafts
	case relation == variant.Unclear && !joinsISS, grids > 1:
		return []*draft.Draft{{Line: first.Line, Err: errListOrParts}}
	}
	whole := cmp.Or(p.grid, first)
	for _, d := range p.drafts {
		if d != whole {
			whole.Rules, whole.Stated, whole.Unread = append(whole.Rules, d.Variant), append(whole.Stated, d.Stated...), whole.Unread.With(d.Unread...)
		}
	}
	whole.TakeBoard()
	whole.Line, whole.Label, whole.Raw = first.Line, first.Label, ""
	return []*draft.Draft{whole}
}
