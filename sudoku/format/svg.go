package format

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"slices"

	"example.com/exactcover/sudoku"
)

// maxSheetCells bounds the puzzles of an [SVG] sheet, to about 25,000 classic
// ones. They are held until the end, since the height of the sheet comes first.
const maxSheetCells = 2_000_000

// Lengths are in millimetres.
const (
	pageWidth, pageHeight = 210.0, 297.0
	pageMargin            = 12.0
	captionHeight         = 7.0
	captionFont           = 3.6
)

func (w *Writer) addToSheet(r Record) error {
	if w.sheetCells += max(len(r.Puzzle.Clues), classicCells); w.sheetCells > maxSheetCells {
		return fmt.Errorf("%w: an SVG sheet holds only %d of these puzzles", ErrLimit, len(w.sheet))
	}
	if r.Err == nil {
		r.Puzzle = simplify(r.Puzzle.Clone())
	}
	r.Stated = nil
	w.sheet = append(w.sheet, r)
	return nil
}

// pageLayout gives large grids and pencilmarks more room.
func pageLayout(records []Record) (across, down int) {
	largest := 0
	for _, r := range records {
		if r.Err == nil {
			largest = max(largest, r.Puzzle.Shape.Size()+min(len(r.Puzzle.Marks), 1)*classicSize/2)
		}
	}
	switch {
	case len(records) == 1 || largest > hexSize:
		return 1, 1
	case len(records) == 2 || largest > 12:
		return 1, 2
	}
	return 2, 3
}

func writeSheet(out io.Writer, records []Record) error {
	across, down := pageLayout(records)
	pages := (len(records) + across*down - 1) / (across * down)
	slotWidth, slotHeight := (pageWidth-2*pageMargin)/float64(across), (pageHeight-2*pageMargin)/float64(down)
	side := min(slotWidth-8, slotHeight-captionHeight-4)

	w := bufio.NewWriter(out)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%gmm" height="%gmm" viewBox="0 0 %[1]g %[2]g"
 font-family="Helvetica, Arial, sans-serif">
<rect width="100%%" height="100%%" fill="white"/>
`, pageWidth, pageHeight*float64(pages))
	for i, r := range records {
		page, slot := i/(across*down), i%(across*down)
		left := pageMargin + float64(slot%across)*slotWidth + (slotWidth-side)/2
		top := float64(page)*pageHeight + pageMargin + float64(slot/across)*slotHeight + captionHeight
		fmt.Fprintf(w, `<g transform="translate(%.2f %.2f)">`+"\n", left, top)
		if text := caption(r, i, len(records), side); text != "" {
			fmt.Fprintf(w, `<text y="-2.2" font-size="%g">%s</text>`+"\n", captionFont, html.EscapeString(text))
		}
		if r.Err == nil {
			drawPuzzle(w, r, side)
		}
		w.WriteString("</g>\n")
	}
	w.WriteString("</svg>\n")
	return w.Flush()
}

func caption(r Record, index, records int, width float64) string {
	text := r.Label
	if r.Err != nil {
		text = unreadable + ": " + reason(r)
	} else if text == "" && records > 1 {
		text = fmt.Sprint(index + 1)
	}
	const usualGlyph = 0.52 * captionFont
	if runes, room := []rune(text), int(width/usualGlyph); len(runes) > room {
		return string(runes[:room-1]) + "…"
	}
	return text
}

// drawPuzzle draws in units of a tenth of a cell.
func drawPuzzle(w *bufio.Writer, r Record, side float64) {
	shape := r.Puzzle.Shape
	size := shape.Size()
	scale := side / float64(10*size)
	fmt.Fprintf(w, `<g transform="scale(%.5f)" text-anchor="middle">`+"\n", scale)
	for _, cell := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(shape.Units()[3*size:]...)))) {
		row, col := shape.Position(cell)
		fmt.Fprintf(w, `<rect x="%d" y="%d" width="10" height="10" fill="#e2e2e2"/>`+"\n", 10*col, 10*row)
	}
	thin, thick := walls(shape)
	fmt.Fprintf(w, `<path d="%s" stroke="#777" stroke-width="%.3f"/>`+"\n", thin, 0.18/scale)
	fmt.Fprintf(w, `<path d="%s" stroke="black" stroke-width="%.3f" stroke-linecap="square"/>`+"\n", thick, 0.65/scale)

	symbols, perRow := r.Alphabet.symbols(size), sideOf(size)
	clueFont, markFont := 6.4, 8.4/float64(perRow)
	if symbols == nil {
		clueFont, markFont = 5.4, markFont*0.8
	}
	draw := func(v sudoku.Value, x, y, font float64) {
		const halfCapital = 0.36
		fmt.Fprintf(w, `<text x="%.5g" y="%.5g" font-size="%.3g">%s</text>`+"\n",
			x, y+halfCapital*font, font, html.EscapeString(string(appendSymbol(nil, symbols, v))))
	}
	for cell, clue := range r.Puzzle.Clues {
		x, y := float64(10*(cell%size)), float64(10*(cell/size))
		if clue != sudoku.Blank {
			draw(clue, x+5, y+5, clueFont)
		} else if r.Puzzle.Marks != nil {
			pitch := 9 / float64(perRow)
			for v := range r.Puzzle.Marks[cell].All() {
				draw(v, x+0.5+pitch*(float64(int(v-1)%perRow)+0.5), y+0.5+pitch*(float64(int(v-1)/perRow)+0.5), markFont)
			}
		}
	}
	w.WriteString("</g>\n")
}

// walls returns the paths of the lines between all cells, and of those round the regions.
func walls(shape *sudoku.Shape) (thin, thick []byte) {
	size, regions := shape.Size(), regionsOf(shape)
	thick = fmt.Appendf(nil, "M0 0h%dM0 0v%[1]dM0 %[1]dh%[1]dM%[1]d 0v%[1]d", 10*size)
	for i := 1; i < size; i++ {
		thin = fmt.Appendf(thin, "M0 %dh%dM%[1]d 0v%[2]d", 10*i, 10*size)
		for j := range size {
			if regions[shape.Cell(i-1, j)] != regions[shape.Cell(i, j)] {
				thick = fmt.Appendf(thick, "M%d %dh10", 10*j, 10*i)
			}
			if regions[shape.Cell(j, i-1)] != regions[shape.Cell(j, i)] {
				thick = fmt.Appendf(thick, "M%d %dv10", 10*i, 10*j)
			}
		}
	}
	return thin, thick
}
