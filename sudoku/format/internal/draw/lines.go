package draw

import (
	"math"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

const (
	broad, narrow = 0.24, 0.08
	bulbRadius    = 0.39
	arrowWidth    = 0.05
)

// line draws the body of a line or an arrow.
func (d *drawing) line(r sudoku.Rule) {
	switch r := r.(type) {
	case rule.Diagonal:
		side := float64(d.shape.Rows())
		ends := []Point{{0, 0}, {side, side}}
		if r.Rising {
			ends = []Point{{0, side}, {side, 0}}
		}
		d.Path(ends, false, pen(rgb(0x56b4e9), 0.035))
	case rule.Arrow:
		d.shaft([]sudoku.Cell{r.Bulb}, r.Shaft)
	case rule.PillArrow:
		d.shaft(r.Pill, r.Shaft)
	}
	s, cells := lookOf(r), partsOf(r).Cells
	if s.width == 0 || len(cells) == 0 {
		return
	} else if line, _ := r.(rule.SumLine); line.Loop {
		cells = append(cells, cells[0])
	}
	// A line that runs along others is thinner, so that all show. The branches of a thermometer look alike anyway.
	_, isThermo := r.(rule.Thermo)
	points, under := d.centres(cells...), 0
	for i := 1; i < len(points) && s.width >= broad; i++ {
		middle := points[i-1].plus(points[i])
		under = max(under, d.segments[middle])
		d.segments[middle]++
	}
	if !isThermo {
		s.width /= float64(1 + under)
	}
	d.Path(points, false, pen(s.ink, s.width))
	if _, isDouble := r.(rule.Palindrome); isDouble { // which tells it from a thermometer even without colour
		d.Path(points, false, pen(white, 0.7*s.width))
	}
}

// shaft draws an arrow from the nearest cell of its bulb.
func (d *drawing) shaft(bulb, cells []sudoku.Cell) {
	points := append(d.centres(board.Nearest(d.shape, bulb, cells[0])), d.centres(cells...)...)
	last := len(points) - 1
	along := points[last].minus(points[last-1]).unit()
	points[last] = points[last].plus(along.times(0.1))
	d.Path(points, false, pen(arrowGrey, arrowWidth))
	d.Path(chevron(points[last].minus(along.times(0.09)), along, 0.18, 0.16), false, pen(arrowGrey, arrowWidth))
}

var arrowGrey = rgb(0x969696)

// lineEnds draws the bulbs, circles and diamonds, which lie over every line.
func (d *drawing) lineEnds(r sudoku.Rule) {
	s, points := lookOf(r), d.centres(partsOf(r).Cells...)
	ends := func() []Point { return []Point{points[0], points[len(points)-1]} }
	switch r := r.(type) {
	case rule.Thermo:
		d.Circle(points[0], bulbRadius, Style{Fill: s.ink})
	case rule.SlowThermo:
		d.Circle(points[0], bulbRadius-0.05, hollow(s.ink, 0.1))
	case rule.Arrow:
		d.Circle(d.centre(r.Bulb), bulbRadius, hollow(arrowGrey, arrowWidth))
	case rule.PillArrow:
		pill := d.centres(append(r.Pill[:1:1], r.Pill...)...) // a path needs two points
		d.Path(pill, false, pen(arrowGrey, 2*bulbRadius+arrowWidth))
		d.Path(pill, false, pen(white, 2*bulbRadius-arrowWidth))
	case rule.Between, rule.DoubleArrow:
		for _, end := range ends() {
			d.Circle(end, bulbRadius, hollow(s.ink, arrowWidth))
		}
	case rule.Lockout:
		for _, end := range ends() {
			d.Path(diamond(end, 0.32*math.Sqrt2), true, hollow(s.ink, arrowWidth))
		}
	case rule.Pair, rule.PairX:
		for _, p := range points {
			d.Circle(p, 0.1, Style{Fill: s.ink})
		}
	case rule.CountingCircles:
		for _, p := range points {
			d.Circle(p, bulbRadius-0.04, pen(black, 0.025))
		}
	}
}
