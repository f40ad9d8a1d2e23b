package format

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draw"
	"example.com/exactcover/sudoku/format/internal/symbols"
)

// maxSheetCells bounds the puzzles of an [SVG] sheet, to about 25,000 classic
// ones. They are held until the end, since the height of the sheet comes first.
const maxSheetCells = 2_000_000

// Lengths are in millimetres.
const (
	pageWidth, pageHeight   = 210.0, 297.0
	pageMargin              = 12.0
	captionHeight           = 7.0
	captionFont             = 3.6
	legendFont, legendPitch = 2.8, 3.5
)

func (w *Writer) addToSheet(r Record) error {
	if w.sheetCells += max(len(r.Puzzle.Clues), classicCells); w.sheetCells > maxSheetCells {
		return fmt.Errorf("%w: an SVG sheet holds only %d of these puzzles", ErrLimit, len(w.sheet))
	}
	if r.Err == nil {
		r.Puzzle = symbols.Simplify(r.Puzzle.Clone())
	}
	r.Stated = nil
	w.sheet = append(w.sheet, r)
	return nil
}

// pageLayout gives large grids and pencilmarks more room.
func pageLayout(records []Record) (across, down int) {
	largest := 0
	for _, r := range records {
		if r.Unread != nil {
			return 1, 1 // with room for the prose
		}
		if r.Err == nil {
			largest = max(largest, draw.Side(r.Puzzle.Shape)+min(len(r.Puzzle.Marks), 1)*classicSize/2)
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
			lines := wrap(draw.Legend(r.Puzzle)+" "+r.Unread.Prose(), side)
			// A page of one puzzle has room below it, and the others make some.
			below := slotHeight - captionHeight - 4 - side
			side := min(side, max(side+below-legendPitch*float64(len(lines)), side/4))
			drawPuzzle(w, r, side)
			for n, line := range lines {
				fmt.Fprintf(w, `<text y="%.2f" font-size="%g">%s</text>`+"\n", side+1+legendPitch*float64(n+1), legendFont, html.EscapeString(line))
			}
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
	return fit(text, int(width/(usualGlyph*captionFont)))
}

// usualGlyph is the width of a character of running text, in units of the font's size.
const usualGlyph = 0.52

// fit cuts text down to a number of characters, and replaces those that XML does not allow.
func fit(text string, room int) string {
	runes := []rune(text)
	for i, r := range runes {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			runes[i] = unicode.ReplacementChar
		}
	}
	if len(runes) > room {
		return string(runes[:room-1]) + "…"
	}
	return string(runes)
}

// wrap breaks a legend into lines of some width.
func wrap(text string, width float64) (lines []string) {
	room := int(width / (usualGlyph * legendFont))
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= room {
			lines[last] += " " + fit(word, room)
		} else {
			lines = append(lines, fit(word, room))
		}
	}
	return lines
}

// drawPuzzle fits a puzzle, with its outside clues, into a square.
func drawPuzzle(w *bufio.Writer, r Record, side float64) {
	size, margin := r.Puzzle.Shape.Size(), draw.Margin(r.Puzzle)
	cell := side / (float64(draw.Side(r.Puzzle.Shape)) + 2*margin)
	fmt.Fprintf(w, `<g transform="scale(%.6f) translate(%g %[2]g)" %s>`+"\n", cell/draw.SVGScale, margin*draw.SVGScale, draw.SVGAttributes)
	draw.Puzzle(draw.SVG{Writer: w}, r.Puzzle, func(v sudoku.Value) string { return r.Alphabet.Symbol(v, size) })
	w.WriteString("</g>\n")
}
