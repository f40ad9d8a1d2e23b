package pdf

import (
	"image/color"
	"strconv"

	"codeberg.org/go-pdf/fpdf"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draw"
)

// Lengths are in millimetres.
const (
	margin        = 15.0
	headerHeight  = 12.0
	footerHeight  = 3.0
	gutter        = 8.0
	captionHeight = 6.0
	titleFont     = 5.6
	captionFont   = 3.7
	smallFont     = 2.8
)

var (
	black  = color.RGBA{A: 255}
	grey   = color.RGBA{90, 90, 90, 255}
	pencil = color.RGBA{70, 100, 170, 255} // grey on a printer without colour
)

// tilings gives the puzzles across a page for each number on it.
var tilings = map[int]int{1: 1, 2: 1, 4: 2, 6: 2, 12: 3}

// perPage returns how many puzzles, and how many answers, fit on a page with
// cells that are large enough to write in, and to read.
func perPage(entries []entry) (puzzles, answers int) {
	const longLegend = 800 // characters, which take a third of half a page
	largest := 0
	for _, e := range entries {
		if len(e.legend) > longLegend {
			largest = sudoku.MaxSize
		}
		if p := e.puzzle; p.Shape != nil && (p.Marks != nil || p.Shape.HasRules()) {
			largest = max(largest, draw.Side(p.Shape)*3/2)
		} else if p.Shape != nil {
			largest = max(largest, draw.Side(p.Shape))
		}
	}
	switch {
	case len(entries) == 1 || largest > 16:
		return 1, min(len(entries), 2)
	case len(entries) == 2 || largest > 12:
		return 2, 6
	case len(entries) <= 4 || largest > 9:
		return 4, 6
	}
	return 6, 12
}

type document struct {
	*fpdf.Fpdf
	title string
}

func newDocument(settings Settings) document {
	d := document{fpdf.New(fpdf.OrientationPortrait, fpdf.UnitMillimeter, string(settings.Paper), ""), settings.Title}
	d.SetTitle(settings.Title, true)
	d.SetCreator("dlx", true)
	d.SetAutoPageBreak(false, 0)
	d.addFonts()
	return d
}

// addPages starts a page, and draws each entry under its caption.
func (d document) addPages(section string, entries []entry, perPage int, drawEntry func(canvas, entry)) {
	pageWidth, pageHeight := d.GetPageSize()
	across := tilings[perPage]
	slotWidth := (pageWidth - 2*margin + gutter) / float64(across)
	slotHeight := (pageHeight - 2*margin - headerHeight - footerHeight + gutter/2) / float64(perPage/across)
	for i, e := range entries {
		slot := i % perPage
		if slot == 0 {
			d.startPage(section)
		}
		side, legend := slotHeight-gutter/2-captionHeight, ""
		if section == "" { // the answers need none
			legend = e.legend
		}
		lines := d.wrap(legend, slotWidth-gutter)
		side = min(max(side-smallFont*1.25*float64(len(lines)), side/4), slotWidth-gutter)
		slotLeft := margin + float64(slot%across)*slotWidth
		left := slotLeft + (slotWidth-gutter-side)/2
		top := margin + headerHeight + float64(slot/across)*slotHeight + captionHeight
		d.addCaption(i+1, e, left, top-2, side)
		for n, line := range lines {
			d.write(line, slotLeft, top+side+smallFont*1.25*float64(n+1), slotWidth-gutter, pen{regular, smallFont, grey})
		}
		if shape := e.puzzle.Shape; shape != nil {
			border := draw.Margin(e.puzzle)
			cell := side / (float64(draw.Side(shape)) + 2*border)
			drawEntry(canvas{document: d, left: left + border*cell, top: top + border*cell, cell: cell}, e)
		}
	}
}

func (d document) startPage(section string) {
	d.AddPage()
	width, height := d.GetPageSize()
	const baseline = margin + titleFont*capitalHeight
	room := d.writeBefore(section, width-margin, baseline, pen{regular, titleFont, grey}) - margin
	d.write(d.title, margin, baseline, room-gutter, pen{bold, titleFont, black})
	d.writeAround(strconv.Itoa(d.PageNo()), width/2, height-margin+footerHeight, pen{regular, captionFont, grey})
}

// addCaption writes the number and the label at the left, and the remark at the right.
func (d document) addCaption(number int, e entry, left, baseline, width float64) {
	const space = 2.0
	right := d.writeBefore(e.remark, left+width, baseline, pen{regular, captionFont, grey})
	left = d.write(strconv.Itoa(number), left, baseline, width, pen{bold, captionFont, black})
	d.write(e.label, left+space, baseline, right-left-2*space, pen{regular, captionFont, black})
}

func (e entry) symbol(v sudoku.Value) string {
	return draw.Symbols(e.puzzle.Shape, func(v sudoku.Value) string { return e.alphabet.Symbol(v, e.puzzle.Shape.Size()) })(v)
}

func drawPuzzle(c canvas, e entry) { draw.Puzzle(c, e.puzzle, e.symbol) }

// drawAnswer has the clues in bold, and the rest as if in pencil.
func drawAnswer(c canvas, e entry) {
	p := e.puzzle
	p.Marks, c.weight = nil, bold
	draw.Puzzle(c, p, e.symbol)
	size := 0.58
	if len([]rune(e.symbol(sudoku.Value(p.Shape.Size())))) > 1 {
		size = 0.5
	}
	c.weight = regular
	for cell, v := range e.solution {
		if row, col := p.Shape.Position(sudoku.Cell(cell)); p.Clues[cell] == sudoku.Blank {
			c.Text(draw.Point{X: float64(col) + 0.5, Y: float64(row) + 0.5}, size, pencil, e.symbol(v))
		}
	}
}
