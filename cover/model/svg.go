package model

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// cellPixels is the side of a cell. All else is measured in cells.
const cellPixels = 32

// WriteSVG writes one SVG image that holds the pictures side by side, in rows.
func WriteSVG(w io.Writer, pictures ...Picture) error {
	slot := Cell{1, 1} // a picture and the margin round it
	for _, p := range pictures {
		slot = Cell{max(slot.Row, p.size.Row+1), max(slot.Column, p.size.Column+1)}
	}
	across := int(math.Ceil(math.Sqrt(float64(len(pictures)*slot.Row) / float64(slot.Column))))
	across = max(min(across, len(pictures)), 1)
	width, height := across*slot.Column, (len(pictures)+across-1)/across*slot.Row

	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="-.5 -.5 %d %d" font-family="sans-serif" text-anchor="middle">`+"\n",
		width*cellPixels, height*cellPixels, width, height)
	fmt.Fprintf(out, `<rect x="-.5" y="-.5" width="%d" height="%d" fill="#fff"/>`+"\n", width, height)
	for i, p := range pictures {
		fmt.Fprintf(out, `<g transform="translate(%d %d)">`+"\n", i%across*slot.Column, i/across*slot.Row)
		for _, t := range p.tiles {
			p.writeTile(out, t)
		}
		p.writeOutlines(out)
		out.WriteString("</g>\n")
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

func (p Picture) writeTile(out *bufio.Writer, t *tile) {
	fmt.Fprintf(out, `<path fill="%s" stroke="#fff" stroke-opacity=".5" stroke-width=".03" d="`, t.color.rgb)
	for _, cell := range t.cells {
		fmt.Fprintf(out, "M%d %dh1v1h-1z", cell.Column, cell.Row)
	}
	out.WriteString(`"/>` + "\n")
	for _, cell := range t.cells {
		if label := p.labelAt(cell); label != "" {
			// Text is set large and scaled down, as renderers round tiny font sizes.
			fmt.Fprintf(out, `<text transform="translate(%d.5 %d.5) scale(%g)" dy=".35em" font-size="%d">`,
				cell.Column, cell.Row, 1.0/cellPixels, max(min(16, 44/utf8.RuneCountInString(label)), 4))
			xml.EscapeText(out, []byte(strings.Map(visible, label)))
			out.WriteString("</text>\n")
		}
	}
}

// visible replaces what XML would pass on, and a terminal obey.
func visible(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
		return unicode.ReplacementChar
	}
	return r
}

func (p Picture) writeOutlines(out *bufio.Writer) {
	out.WriteString(`<path fill="none" stroke="#222" stroke-width=".08" stroke-linecap="square" d="`)
	for row := range p.size.Row + 1 {
		for column := range p.size.Column + 1 {
			if p.wallAbove(Cell{row, column}) {
				fmt.Fprintf(out, "M%d %dh1", column, row)
			}
			if p.wallLeftOf(Cell{row, column}) {
				fmt.Fprintf(out, "M%d %dv1", column, row)
			}
		}
	}
	out.WriteString(`"/>` + "\n")
}
