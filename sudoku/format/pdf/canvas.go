package pdf

import (
	"image/color"

	"example.com/exactcover/sudoku/format/internal/draw"
)

// A canvas is the place of one grid on the current page. It is a [draw.Canvas].
type canvas struct {
	document        document
	left, top, cell float64
	weight          weight
}

func (c canvas) onPage(p draw.Point) (x, y float64) { return c.left + p.X*c.cell, c.top + p.Y*c.cell }

func (c canvas) Path(points []draw.Point, closed bool, s draw.Style) {
	operator := c.prepare(s)
	if len(points) == 0 || operator == "" {
		return
	}
	c.document.MoveTo(c.onPage(points[0]))
	for _, p := range points[1:] {
		c.document.LineTo(c.onPage(p))
	}
	if closed {
		c.document.ClosePath()
	}
	c.document.DrawPath(operator)
}

func (c canvas) Circle(centre draw.Point, radius float64, s draw.Style) {
	if operator := c.prepare(s); operator != "" {
		x, y := c.onPage(centre)
		c.document.Circle(x, y, radius*c.cell, operator)
	}
}

func (c canvas) Text(centre draw.Point, size float64, ink color.RGBA, text string) {
	x, y := c.onPage(centre)
	size *= c.cell
	c.document.writeAround(text, x, y+size*capitalHeight/2, pen{c.weight, size, ink})
}

// prepare sets a style, and returns fpdf's operator for it: "F" fills and "D" draws the line.
func (c canvas) prepare(s draw.Style) (operator string) {
	d := c.document
	if s.Fill.A != 0 {
		operator += "F"
		d.SetFillColor(int(s.Fill.R), int(s.Fill.G), int(s.Fill.B))
	}
	if s.Stroke.A == 0 {
		return operator
	}
	d.SetDrawColor(int(s.Stroke.R), int(s.Stroke.G), int(s.Stroke.B))
	d.SetLineWidth(s.Width * c.cell)
	ends, corners, dashes := "butt", "miter", []float64{}
	if s.Round {
		ends, corners = "round", "round"
	}
	if s.Dash > 0 {
		dashes = append(dashes, s.Dash*c.cell)
	}
	d.SetLineCapStyle(ends)
	d.SetLineJoinStyle(corners)
	d.SetDashPattern(dashes, 0)
	return operator + "D"
}
