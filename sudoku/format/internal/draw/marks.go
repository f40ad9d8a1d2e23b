package draw

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// mark draws what sits on a wall or a corner: dots, letters, signs and quadruples.
func (d *drawing) mark(r sudoku.Rule) {
	switch r := r.(type) {
	case rule.WhiteDot:
		d.dot(d.between(r.A, r.B), white, black, r.Difference, 1)
	case rule.BlackDot:
		d.dot(d.between(r.A, r.B), black, white, r.Ratio, 2)
	case rule.X:
		d.letter(d.between(r.A, r.B), "X")
	case rule.V:
		d.letter(d.between(r.A, r.B), "V")
	case rule.GreaterThan:
		p := d.between(r.A, r.B)
		d.Circle(p, 0.15, Style{Fill: white})
		d.Path(chevron(p, d.centre(r.B).minus(d.centre(r.A)).unit(), 0.16, 0.13), false, pen(black, 0.04))
	case rule.Quad:
		if len(r.Values) <= maxQuad {
			d.quad(r)
		}
	}
}

// between returns the middle of two cells, and joins them by a line unless they share a side.
func (d *drawing) between(a, b sudoku.Cell) Point {
	ends := d.centres(a, b)
	if ends[0].minus(ends[1]).length() > 1 {
		d.Path(ends, false, pen(darkGrey, 0.02))
	}
	return ends[0].plus(ends[1]).times(0.5)
}

// dot draws a dot, with its number unless that is the usual one.
func (d *drawing) dot(p Point, fill, ink color.RGBA, number, usual int) {
	s := Style{Stroke: black, Fill: fill, Width: 0.025}
	if number == 0 || number == usual {
		d.Circle(p, 0.12, s)
		return
	}
	d.Circle(p, 0.16, s)
	d.Text(p, 0.24, ink, fmt.Sprint(number))
}

func (d *drawing) letter(p Point, text string) {
	d.Circle(p, 0.16, Style{Fill: white})
	d.Text(p, 0.34, black, text)
}

// maxQuad is how many values fit in the circle of a quad.
const maxQuad = 4

func (d *drawing) quad(r rule.Quad) {
	var symbols []string
	for _, v := range r.Values {
		symbols = append(symbols, d.symbol(v))
	}
	var centre Point
	points := d.centres(r.Cells...)
	for _, p := range points {
		centre = centre.plus(p.times(1 / float64(len(points))))
	}
	if len(points) != 4 || slices.ContainsFunc(points, func(p Point) bool { return p.minus(centre).length() > 0.75 }) {
		for _, p := range points {
			d.Path([]Point{centre, p}, false, pen(darkGrey, 0.02))
		}
	}
	d.Circle(centre, 0.29, hollow(black, 0.025))
	rows := slices.Collect(slices.Chunk(symbols, 2))
	for i, row := range rows {
		const pitch = 0.21
		d.Text(centre.plus(Point{0, pitch * (float64(i) - float64(len(rows)-1)/2)}), 0.23, black, strings.Join(row, " "))
	}
}
