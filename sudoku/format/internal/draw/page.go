package draw

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// A Page is a sheet of paper. Its lengths are in millimetres.
type Page interface {
	Path(points []Point, closed bool, s Style)
	Circle(centre Point, radius float64, s Style)
	// Write puts a point of the text's baseline at a place.
	Write(at Point, anchor Anchor, f Font, text string)
	Width(f Font, text string) float64
}

// An Anchor is the start, the middle or the end of some text.
type Anchor uint8

const (
	Start Anchor = iota
	Middle
	End
)

// A Font is how text is written.
type Font struct {
	Size   float64
	Ink    color.RGBA
	IsBold bool
}

// Gutter is the space between two puzzles side by side.
const Gutter = 8.0

var (
	// Caption and Remark are the fonts of what is said about a puzzle.
	Caption, Remark = Font{Size: 3.7, Ink: black}, Font{Size: 3.7, Ink: rgb(0x5a5a5a)}
	smallPrint      = Font{Size: 2.8, Ink: Remark.Ink}
	pencil          = rgb(0x4664aa) // grey on a printer without colour
)

// A Figure is a puzzle with all that is printed about it. Any of that may be empty.
type Figure struct {
	Puzzle                sudoku.Puzzle
	Symbol                func(v sudoku.Value, size int) string
	Number, Label, Remark string
	// Legend stands below it.
	Legend string
	// IsAnswer has the clues in bold, and the rest of any Solution as if in pencil.
	IsAnswer bool
	Solution sudoku.Grid
}

// Across gives the figures across a page, for each number that one can hold.
var Across = map[int]int{1: 1, 2: 1, 4: 2, 6: 2, 12: 3}

// PerPage returns how many puzzles, and how many answers, fit on a page with
// cells that are large enough to write in, and to read.
func PerPage(figures []Figure) (puzzles, answers int) {
	const longLegend = 800 // characters, which take a third of half a page
	largest := 0
	for _, f := range figures {
		if p := f.Puzzle; len(f.Legend) > longLegend {
			largest = sudoku.MaxSize
		} else if p.Shape != nil && (p.Marks != nil || p.Shape.HasRules()) {
			largest = max(largest, Side(p.Shape)*3/2)
		} else if p.Shape != nil {
			largest = max(largest, Side(p.Shape))
		}
	}
	switch {
	case len(figures) == 1 || largest > 16:
		return 1, min(len(figures), 2)
	case len(figures) == 2 || largest > 12:
		return 2, 6
	case len(figures) <= 4 || largest > 9:
		return 4, 6
	}
	return 6, 12
}

// Tile draws up to perPage figures, each under its caption, in an area of a page.
func Tile(page Page, corner, area Point, figures []Figure, perPage int) {
	const captionHeight, legendGap, pitch = 6.0, 2.5, 3.5
	across := Across[perPage]
	slot := Point{(area.X + Gutter) / float64(across), (area.Y + Gutter/2) / float64(perPage/across)}
	for i, f := range figures {
		at := corner.plus(Point{float64(i%across) * slot.X, float64(i/across)*slot.Y + captionHeight})
		lines := wrap(page, f.Legend, slot.X-Gutter)
		side := slot.Y - Gutter/2 - captionHeight
		if lines != nil {
			side = max(side-legendGap-pitch*float64(len(lines)), side/4)
		}
		side = min(side, slot.X-Gutter)
		origin := at.plus(Point{(slot.X - Gutter - side) / 2, 0})
		f.caption(page, origin.minus(Point{0, 2}), side)
		for n, line := range lines {
			WriteWithin(page, at.plus(Point{0, side + legendGap + pitch*float64(n+1)}), slot.X-Gutter, smallPrint, line)
		}
		if shape := f.Puzzle.Shape; shape != nil {
			border := Margin(f.Puzzle)
			cell := side / (float64(Side(shape)) + 2*border)
			f.draw(placed{page, origin.plus(Point{border, border}.times(cell)), cell, f.IsAnswer})
		}
	}
}

// caption writes the number and the label at the left, and the remark at the right.
func (f *Figure) caption(page Page, start Point, width float64) {
	const space = 2.0
	page.Write(start.plus(Point{width, 0}), End, Remark, f.Remark)
	bold, indent := Font{Caption.Size, black, true}, 0.0
	if page.Write(start, Start, bold, f.Number); f.Number != "" {
		indent = page.Width(bold, f.Number) + space
	}
	WriteWithin(page, start.plus(Point{indent, 0}), width-indent-space-page.Width(Remark, f.Remark), Caption, f.Label)
}

func (f *Figure) draw(c placed) {
	p := f.Puzzle
	symbol := func(v sudoku.Value) string { return f.Symbol(v, p.Shape.Size()) }
	if p.Shape.Number(1) != 1 { // sums make sense only in numbers
		symbol = func(v sudoku.Value) string { return fmt.Sprint(p.Shape.Number(v)) }
	}
	if f.IsAnswer {
		p.Marks = nil
	}
	Puzzle(c, p, symbol)
	size, _ := fonts(p.Shape, symbol)
	c.isBold = false
	for cell, v := range f.Solution {
		if row, col := p.Shape.Position(sudoku.Cell(cell)); f.IsAnswer && p.Clues[cell] == sudoku.Blank {
			c.Text(Point{float64(col) + 0.5, float64(row) + 0.5}, 0.9*size, pencil, symbol(v))
		}
	}
}

// WriteWithin starts text at a point, and cuts it short to fit a width.
func WriteWithin(page Page, start Point, width float64, f Font, text string) {
	if used := page.Width(f, "…"); page.Width(f, text) > width {
		text = text[:strings.IndexFunc(text+"…", func(r rune) bool {
			used += page.Width(f, string(r))
			return used > width
		})] + "…"
	}
	page.Write(start, Start, f, text)
}

// wrap breaks small print into lines.
func wrap(page Page, text string, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && page.Width(smallPrint, lines[last]+" "+word) <= width {
			lines[last] += " " + word
			continue
		}
		// A long word, such as a pattern, is broken rather than cut short.
		for part := range slices.Chunk([]rune(word), int(width/smallPrint.Size)) {
			lines = append(lines, string(part))
		}
	}
	return lines
}

// placed is the canvas of one grid on a page.
type placed struct {
	page   Page
	origin Point
	cell   float64
	isBold bool
}

func (c placed) at(p Point) Point { return c.origin.plus(p.times(c.cell)) }

func (c placed) style(s Style) Style {
	s.Width, s.Dash = s.Width*c.cell, s.Dash*c.cell
	return s
}

func (c placed) Path(points []Point, closed bool, s Style) {
	points = slices.Clone(points)
	for i, p := range points {
		points[i] = c.at(p)
	}
	c.page.Path(points, closed, c.style(s))
}

func (c placed) Circle(centre Point, radius float64, s Style) {
	c.page.Circle(c.at(centre), radius*c.cell, c.style(s))
}

func (c placed) Text(centre Point, size float64, ink color.RGBA, text string) {
	const halfCapital = 0.35
	c.page.Write(c.at(centre.plus(Point{0, halfCapital * size})), Middle, Font{size * c.cell, ink, c.isBold}, text)
}
