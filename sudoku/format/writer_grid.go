package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/symbols"
	"example.com/exactcover/sudoku/format/internal/token"
)

// canBeDrawn reports whether a drawing would read back as r. A frame shows only boxes,
// and its pencilmarks must be digits, at least one to a cell.
func (r *Record) canBeDrawn() bool {
	p := symbols.Simplify(r.Puzzle)
	layout := p.Shape.Layout()
	showsShape := !r.needsISS(Grid) || !p.Shape.HasRules() && min(layout.BoxRows, layout.BoxCols) > 1 && !layout.Diagonal && !layout.Windoku
	showsMarks := p.Marks == nil || p.Shape.HasLayout() && p.Shape.Size() <= classicSize && r.Alphabet == Canonical && !slices.Contains(p.Marks, 0)
	return showsShape && showsMarks && !r.looksLikeSolution() && (&draft.Draft{Cells: r.drawnCells(p)}).AsMap() == nil
}

// looksLikeSolution reports whether r, under its label, would be read as the solution of the puzzle before it.
func (r *Record) looksLikeSolution() bool {
	return draft.TitleRole(r.Label) == draft.Solution && !slices.Contains(symbols.Simplify(r.Puzzle).Clues, sudoku.Blank)
}

// drawnCells returns the clue or the candidates of each cell of p, which is r's puzzle simplified.
func (r *Record) drawnCells(p sudoku.Puzzle) []string {
	cells, symbols := make([]string, len(p.Clues)), r.Alphabet.symbols(p.Shape.Size())
	for cell, clue := range p.Clues {
		var text []byte
		if p.Marks == nil {
			text = appendSymbol(text, symbols, clue)
		} else {
			for v := range p.Allowed(sudoku.Cell(cell)).All() {
				text = appendSymbol(text, symbols, v)
			}
		}
		cells[cell] = string(text)
	}
	return cells
}

// appendDrawing appends a frame with each cell's clue or candidates, without its last line ending.
func (r *Record) appendDrawing(dst []byte) []byte {
	p := symbols.Simplify(r.Puzzle)
	if draft.IsSamurai(p.Shape) {
		return appendSamurai(dst, p)
	}
	size, layout := p.Shape.Size(), p.Shape.Layout()
	cells, width := r.drawnCells(p), 0
	for _, text := range cells {
		width = max(width, token.Length(text))
	}
	boxRows, boxCols := cmp.Or(layout.BoxRows, size), cmp.Or(layout.BoxCols, size)
	rule := strings.Repeat("+"+strings.Repeat("-", boxCols*(width+1)+1), size/boxCols) + "+"
	for cell, text := range cells {
		if cell%(size*boxRows) == 0 {
			dst = append(append(dst, rule...), '\n')
		}
		if cell%boxCols == 0 {
			dst = append(dst, "| "...)
		}
		if dst = append(dst, strings.Repeat(" ", width-token.Length(text))+text+" "...); cell%size == size-1 {
			dst = append(dst, "|\n"...)
		}
	}
	return append(dst, rule...)
}

// appendSamurai draws spaces for the holes.
func appendSamurai(dst []byte, p sudoku.Puzzle) []byte {
	for row := range p.Shape.Rows() {
		for col := range p.Shape.Cols() {
			if cell := p.Shape.Cell(row, col); cell == sudoku.NoCell {
				dst = append(dst, "  "...)
			} else {
				dst = append(dst, Canonical.Symbol(p.Clues[cell], classicSize)+" "...)
			}
		}
		dst = append(bytes.TrimRight(dst, " "), '\n')
	}
	return dst[:len(dst)-1]
}
