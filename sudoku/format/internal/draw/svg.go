package draw

import (
	"bufio"
	"fmt"
	"html"
	"image/color"
	"math"
)

// An SVG is a canvas that writes the elements of an SVG group, which must
// have the attributes [SVGAttributes]. An error stays in the writer.
type SVG struct{ *bufio.Writer }

// SVGScale is the width of a cell in the units of an [SVG]. Renderers lay out
// text badly at sizes below 1.
const SVGScale = 100

// SVGAttributes are the defaults that an [SVG] relies on.
const SVGAttributes = `text-anchor="middle"`

func scaled(length float64) float64 { return math.Round(length*SVGScale*10) / 10 }

func (w SVG) Path(points []Point, closed bool, s Style) {
	w.WriteString(`<path d="`)
	for i, p := range points {
		fmt.Fprintf(w, "%c%g %g", "ML"[min(i, 1)], scaled(p.X), scaled(p.Y))
	}
	if closed {
		w.WriteByte('z')
	}
	w.WriteByte('"')
	w.endShape(s)
}

func (w SVG) Circle(centre Point, radius float64, s Style) {
	fmt.Fprintf(w, `<circle cx="%g" cy="%g" r="%g"`, scaled(centre.X), scaled(centre.Y), scaled(radius))
	w.endShape(s)
}

func (w SVG) Text(centre Point, size float64, ink color.RGBA, text string) {
	const halfCapital = 0.36
	fmt.Fprintf(w, `<text x="%g" y="%g" font-size="%g"`, scaled(centre.X), scaled(centre.Y+halfCapital*size), scaled(size))
	if ink != black {
		fmt.Fprintf(w, ` fill="%s"`, paint(ink))
	}
	fmt.Fprintf(w, ">%s</text>\n", html.EscapeString(text))
}

func (w SVG) endShape(s Style) {
	fmt.Fprintf(w, ` fill="%s"`, paint(s.Fill))
	if s.Stroke.A != 0 {
		fmt.Fprintf(w, ` stroke="%s" stroke-width="%g"`, paint(s.Stroke), scaled(s.Width))
	}
	if s.Dash != 0 {
		fmt.Fprintf(w, ` stroke-dasharray="%g"`, scaled(s.Dash))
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
