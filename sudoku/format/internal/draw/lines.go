package draw

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// A stroke is how a kind of line looks, and what the legend says of it.
type stroke struct {
	cells  []sudoku.Cell
	ink    color.RGBA
	width  float64
	legend string
}

const (
	broad, narrow = 0.24, 0.08
	bulbRadius    = 0.39
	arrowWidth    = 0.05
)

// strokeOf returns the stroke of a rule, which has no cells if the rule is not a plain line.
func strokeOf(r sudoku.Rule) stroke {
	switch r := r.(type) {
	case rule.Thermo:
		return stroke{r.Cells, midGrey, 0.3, ""}
	case rule.SlowThermo:
		return stroke{r.Cells, rgb(0xb4c8e6), 0.3, "Thermometer with a hollow bulb: never falling"}
	case rule.Palindrome:
		return stroke{r.Cells, midGrey, broad, "Grey line: palindrome"}
	case rule.Renban:
		return stroke{r.Cells, rgb(0xeba6eb), broad, "Pink line: renban"}
	case rule.Nabner:
		return stroke{r.Cells, rgb(0xead45e), broad, "Yellow line: nabner"}
	case rule.RegionSumLine:
		return stroke{r.Cells, rgb(0x86d0f5), broad, "Blue line: equal sums in each region"}
	case rule.Entropic:
		return stroke{r.Cells, rgb(0xffd2b8), broad, "Peach line: entropic"}
	case rule.Zipper:
		return stroke{r.Cells, rgb(0xc2b4f2), broad, "Violet line: zipper"}
	case rule.Modular:
		return stroke{r.Cells, rgb(0x6fd1c4), broad, "Teal line: modular, with 3 classes unless marked"}
	case rule.Whisper:
		if r.Difference == 4 {
			return stroke{r.Cells, rgb(0xffb454), broad, "Orange line: neighbours differ by at least 4"}
		}
		return stroke{r.Cells, rgb(0x8fe68f), broad, "Green line: neighbours differ by at least 5, or as marked"}
	case rule.Between:
		return stroke{r.Cells, rgb(0xa8a8a8), narrow, "Grey line with circles: between"}
	case rule.DoubleArrow:
		return stroke{r.Cells, rgb(0xe07878), narrow, "Red line with circles: double arrow"}
	case rule.Lockout:
		return stroke{r.Cells, rgb(0x7c9be0), narrow, "Line with diamonds: lockout, with ends at least 4 apart unless marked"}
	case rule.Pair:
		return tableStroke(r, "neighbours")
	case rule.PairX:
		return tableStroke(rule.Pair(r), "all pairs")
	}
	return stroke{}
}

// tableStroke picks a colour by the table, so that lines with one relation look alike.
func tableStroke(r rule.Pair, between string) stroke {
	inks := [...]struct {
		name string
		hex  uint32
	}{{"brown", 0xb98a5e}, {"olive", 0xa6ad4a}, {"crimson", 0xe0708f}, {"slate", 0x7f98ad}, {"purple", 0xa878c8}, {"green", 0x62b382}, {"amber", 0xe8a33d}}
	hash := uint64(0)
	for _, row := range r.Table {
		hash = (hash*31 + uint64(row)) % 65521
	}
	ink := inks[hash%uint64(len(inks))]
	return stroke{r.Cells, rgb(ink.hex), narrow, fmt.Sprintf("Beaded %s line: %.40s, on %s", ink.name, cmp.Or(r.Name, "a relation"), between)}
}

// line draws the body of a line or an arrow.
func (d *drawing) line(r sudoku.Rule) {
	switch r := r.(type) {
	case rule.Diagonal:
		side := float64(d.shape.Size())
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
	s := strokeOf(r)
	if len(s.cells) == 0 {
		return
	}
	// A line that runs along others is thinner, so that all show. The branches of a thermometer look alike anyway.
	_, isThermo := r.(rule.Thermo)
	points, under := d.centres(s.cells...), 0
	for i := 1; i < len(points) && s.width >= broad; i++ {
		middle := points[i-1].plus(points[i])
		under = max(under, d.segments[middle])
		d.segments[middle]++
	}
	if !isThermo {
		s.width /= float64(1 + under)
	}
	d.Path(points, false, pen(s.ink, s.width))
}

// shaft draws an arrow from the nearest cell of its bulb.
func (d *drawing) shaft(bulb, cells []sudoku.Cell) {
	points := d.centres(cells...)
	start := d.centre(bulb[0])
	for _, p := range d.centres(bulb...) {
		if p.minus(points[0]).length() < start.minus(points[0]).length() {
			start = p
		}
	}
	points = append([]Point{start}, points...)
	last := len(points) - 1
	along := points[last].minus(points[last-1]).unit()
	points[last] = points[last].plus(along.times(0.1))
	d.Path(points, false, pen(arrowGrey, arrowWidth))
	d.Path(chevron(points[last].minus(along.times(0.09)), along, 0.18, 0.16), false, pen(arrowGrey, arrowWidth))
}

var arrowGrey = rgb(0x969696)

// lineEnds draws the bulbs, circles and diamonds, which lie over every line.
func (d *drawing) lineEnds(r sudoku.Rule) {
	s := strokeOf(r)
	points := d.centres(s.cells...)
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
			var diamond []Point
			for _, step := range sideSteps {
				diamond = append(diamond, end.plus(step.times(0.32*math.Sqrt2)))
			}
			d.Path(diamond, true, hollow(s.ink, arrowWidth))
		}
	case rule.Pair, rule.PairX:
		for _, p := range points {
			d.Circle(p, 0.1, Style{Fill: s.ink})
		}
	case rule.CountingCircles:
		for _, p := range d.centres(r.Cells...) {
			d.Circle(p, bulbRadius-0.04, pen(black, 0.025))
		}
	}
}
