package pdf

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"

	"example.com/exactcover/sudoku/format/internal/draw"
)

// Lengths are in millimetres.
const margin, headerHeight, footerHeight, titleFont = 15.0, 12.0, 3.0, 5.6

// A document's latest page is a [draw.Page].
type document struct {
	file  *fpdf.Fpdf
	title string
}

func newDocument(settings Settings) document {
	file := fpdf.New(fpdf.OrientationPortrait, fpdf.UnitMillimeter, string(settings.Paper), "")
	file.SetTitle(settings.Title, true)
	file.SetCreator("dlx", true)
	file.SetAutoPageBreak(false, 0)
	file.AddUTF8FontFromBytes(fontFamily, "", liberationsansregular.TTF)
	file.AddUTF8FontFromBytes(fontFamily, "B", liberationsansbold.TTF)
	return document{file, settings.Title}
}

// addPages adds those of a section, each with the title and its number.
func (d document) addPages(section string, figures []draw.Figure, perPage int) {
	const baseline = margin + 0.7*titleFont
	width, height := d.file.GetPageSize()
	title, aside := draw.Font{Size: titleFont, Ink: draw.Caption.Ink, IsBold: true}, draw.Font{Size: titleFont, Ink: draw.Remark.Ink}
	for page := range slices.Chunk(figures, perPage) {
		d.file.AddPage()
		d.Write(draw.Point{X: width - margin, Y: baseline}, draw.End, aside, section)
		draw.WriteWithin(d, draw.Point{X: margin, Y: baseline}, width-2*margin-d.Width(aside, section)-draw.Gutter, title, d.title)
		d.Write(draw.Point{X: width / 2, Y: height - margin + footerHeight}, draw.Middle, draw.Remark, strconv.Itoa(d.file.PageNo()))
		draw.Tile(d, draw.Point{X: margin, Y: margin + headerHeight}, draw.Point{X: width - 2*margin, Y: height - 2*margin - headerHeight - footerHeight}, page, perPage)
	}
}

func (d document) Width(f draw.Font, text string) float64 {
	d.file.SetFont(fontFamily, map[bool]string{true: "B"}[f.IsBold], d.file.UnitToPointConvert(f.Size))
	return d.file.GetStringWidth(text)
}

func (d document) Write(at draw.Point, anchor draw.Anchor, f draw.Font, text string) {
	left := at.X - d.Width(f, text)*float64(anchor)/2 // which also sets the font
	d.file.SetTextColor(int(f.Ink.R), int(f.Ink.G), int(f.Ink.B))
	d.file.Text(left, at.Y, text)
}

func (d document) Path(points []draw.Point, closed bool, s draw.Style) {
	operator := d.prepare(s)
	if len(points) == 0 || operator == "" {
		return
	}
	d.file.MoveTo(points[0].X, points[0].Y)
	for _, p := range points[1:] {
		d.file.LineTo(p.X, p.Y)
	}
	if closed {
		d.file.ClosePath()
	}
	d.file.DrawPath(operator)
}

func (d document) Circle(centre draw.Point, radius float64, s draw.Style) {
	if operator := d.prepare(s); operator != "" {
		d.file.Circle(centre.X, centre.Y, radius, operator)
	}
}

// prepare sets a style, and returns fpdf's operator for it: "F" fills and "D" draws the line.
func (d document) prepare(s draw.Style) (operator string) {
	if s.Fill.A != 0 {
		operator += "F"
		d.file.SetFillColor(int(s.Fill.R), int(s.Fill.G), int(s.Fill.B))
	}
	if s.Stroke.A == 0 {
		return operator
	}
	d.file.SetDrawColor(int(s.Stroke.R), int(s.Stroke.G), int(s.Stroke.B))
	d.file.SetLineWidth(s.Width)
	ends, corners, dashes := "butt", "miter", []float64{}
	if s.Round {
		ends, corners = "round", "round"
	}
	if s.Dash > 0 {
		dashes = append(dashes, s.Dash)
	}
	d.file.SetLineCapStyle(ends)
	d.file.SetLineJoinStyle(corners)
	d.file.SetDashPattern(dashes, 0)
	return operator + "D"
}

// The font goes into the file, so that it prints alike everywhere. It has the Latin, Greek and Cyrillic scripts.
const fontFamily = "sans"

// glyphs tell which characters the font has.
type glyphs struct{ font *sfnt.Font }

func newGlyphs() (glyphs, error) {
	font, err := sfnt.Parse(liberationsansregular.TTF)
	return glyphs{font}, err
}

// printable returns text with "?" for each character that the font lacks.
func (g glyphs) printable(text string) string {
	return strings.Map(func(r rune) rune {
		if index, _ := g.font.GlyphIndex(nil, r); index == 0 || !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, text)
}
