package draw

import (
	"bufio"
	"fmt"
	"html"
	"image/color"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An SVG is a page that writes the elements of a picture. An error stays in the writer.
type SVG struct{ *bufio.Writer }

// scaled returns a length in tenths of a millimetre, since renderers lay out text badly at sizes below 1.
func scaled(length float64) float64 { return math.Round(length*100) / 10 }

// Open starts a picture of some size.
func (w SVG) Open(size Point) {
	fmt.Fprintf(w.Writer, `<svg xmlns="http://www.w3.org/2000/svg" width="%gmm" height="%gmm" viewBox="0 0 %.0f %.0f"
 font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<rect width="100%%" height="100%%" fill="white"/>
`, size.X, size.Y, scaled(size.X), scaled(size.Y))
}

// Close ends the picture, and flushes it.
func (w SVG) Close() error {
	w.WriteString("</svg>\n")
	return w.Flush()
}

func (w SVG) Path(points []Point, closed bool, s Style) {
	w.WriteString(`<path d="`)
	for i, p := range points {
		fmt.Fprintf(w.Writer, "%c%g %g", "ML"[min(i, 1)], scaled(p.X), scaled(p.Y))
	}
	if closed {
		w.WriteByte('z')
	}
	w.WriteByte('"')
	w.endShape(s)
}

func (w SVG) Circle(centre Point, radius float64, s Style) {
	fmt.Fprintf(w.Writer, `<circle cx="%g" cy="%g" r="%g"`, scaled(centre.X), scaled(centre.Y), scaled(radius))
	w.endShape(s)
}

func (w SVG) Write(at Point, anchor Anchor, f Font, text string) {
	if text == "" {
		return
	}
	fmt.Fprintf(w.Writer, `<text x="%g" y="%g" font-size="%g"`, scaled(at.X), scaled(at.Y), scaled(f.Size))
	w.WriteString([...]string{Start: ` text-anchor="start"`, End: ` text-anchor="end"`}[anchor])
	if f.Ink != black {
		fmt.Fprintf(w.Writer, ` fill="%s"`, paint(f.Ink))
	}
	fmt.Fprintf(w.Writer, ">%s</text>\n", html.EscapeString(strings.Map(allowedInXML, text)))
}

func allowedInXML(r rune) rune {
	if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
		return unicode.ReplacementChar
	}
	return r
}

// Width is a guess, since the viewer has the font.
func (w SVG) Width(f Font, text string) float64 {
	const usualGlyph = 0.52
	return usualGlyph * f.Size * float64(utf8.RuneCountInString(text))
}

func (w SVG) endShape(s Style) {
	fmt.Fprintf(w.Writer, ` fill="%s"`, paint(s.Fill))
	if s.Stroke.A != 0 {
		fmt.Fprintf(w.Writer, ` stroke="%s" stroke-width="%g"`, paint(s.Stroke), scaled(s.Width))
	}
	if s.Dash != 0 {
		fmt.Fprintf(w.Writer, ` stroke-dasharray="%g"`, scaled(s.Dash))
	}
	if s.Round {
		w.WriteString(` stroke-linecap="round" stroke-linejoin="round"`)
	}
	w.WriteString("/>\n")
}

func paint(c color.RGBA) string {
	if c.A == 0 {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
