package pdf

import (
	"image/color"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"
)

// The font goes into the file, so that it prints alike everywhere. It has the
// Latin, Greek and Cyrillic scripts.
const (
	fontFamily    = "sans"
	capitalHeight = 0.7 // of the font's size
)

// A weight is a style of the font, by fpdf's name for it.
type weight string

const (
	regular weight = ""
	bold    weight = "B"
)

func (d document) addFonts() {
	d.AddUTF8FontFromBytes(fontFamily, string(regular), liberationsansregular.TTF)
	d.AddUTF8FontFromBytes(fontFamily, string(bold), liberationsansbold.TTF)
}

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

// A pen is how text is written.
type pen struct {
	weight weight
	size   float64
	ink    color.RGBA
}

func (d document) take(p pen) {
	d.SetFont(fontFamily, string(p.weight), d.UnitToPointConvert(p.size))
	d.SetTextColor(int(p.ink.R), int(p.ink.G), int(p.ink.B))
}

// write starts text at left, cuts it short to fit a width, and returns where it ends.
func (d document) write(text string, left, baseline, width float64, p pen) (right float64) {
	d.take(p)
	if d.GetStringWidth(text) > width {
		used := d.GetStringWidth("…")
		text = text[:strings.IndexFunc(text+"…", func(r rune) bool {
			used += d.GetStringWidth(string(r))
			return used > width
		})] + "…"
	}
	d.Text(left, baseline, text)
	return left + d.GetStringWidth(text)
}

// writeBefore ends text at right, and returns where it starts.
func (d document) writeBefore(text string, right, baseline float64, p pen) (left float64) {
	d.take(p)
	left = right - d.GetStringWidth(text)
	d.Text(left, baseline, text)
	return left
}

func (d document) writeAround(text string, middle, baseline float64, p pen) {
	d.take(p)
	d.Text(middle-d.GetStringWidth(text)/2, baseline, text)
}

// wrap breaks small print into lines.
func (d document) wrap(text string, width float64) []string {
	d.take(pen{regular, smallFont, grey})
	return d.SplitText(text, width)
}
