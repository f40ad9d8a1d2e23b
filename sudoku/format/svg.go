package format

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"example.com/exactcover/sudoku/format/internal/draw"
	"example.com/exactcover/sudoku/format/internal/symbols"
)

// maxSheetCells bounds the puzzles of an [SVG] sheet, to about 25,000 classic
// ones. They are held until the end, since the height of the sheet comes first.
const maxSheetCells = 2_000_000

func (w *Writer) addToSheet(r Record) error {
	if w.sheetCells += max(len(r.Puzzle.Clues), classicCells); w.sheetCells > maxSheetCells {
		return fmt.Errorf("%w: an SVG sheet holds only %d of these puzzles", ErrLimit, len(w.sheet))
	}
	f := draw.Figure{Label: cmp.Or(r.Label, fmt.Sprint(len(w.sheet)+1)), Symbol: r.Alphabet.Symbol}
	if r.Err != nil {
		f.Label = unreadable + ": " + reason(r)
	} else {
		f.Puzzle, f.Legend = symbols.Simplify(r.Puzzle.Clone()), draw.Legend(r.Puzzle, f.Symbol)+" "+r.Unread.Prose()
	}
	w.sheet = append(w.sheet, f)
	return nil
}

func writeSheet(out io.Writer, figures []draw.Figure) error {
	const width, height, margin = 210, 297, 12 // A4
	if len(figures) == 1 && figures[0].Label == "1" {
		figures[0].Label = "" // it needs no number
	}
	perPage, _ := draw.PerPage(figures)
	pages := slices.Collect(slices.Chunk(figures, perPage))
	svg := draw.SVG{Writer: bufio.NewWriter(out)}
	svg.Open(draw.Point{X: width, Y: height * float64(len(pages))})
	for n, page := range pages {
		draw.Tile(svg, draw.Point{X: margin, Y: margin + height*float64(n)}, draw.Point{X: width - 2*margin, Y: height - 2*margin}, page, perPage)
	}
	return svg.Close()
}
