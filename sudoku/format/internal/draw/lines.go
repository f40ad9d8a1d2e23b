package draw

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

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
		return stroke{r.Cells, midGrey, 0.3, "Numbers rise along a thermometer, from its bulb"}
	case rule.SlowThermo:
		return stroke{r.Cells, rgb(0xb4c8e6), 0.3, "Numbers never fall along a thermometer with a hollow bulb"}
	case rule.Palindrome:
		return stroke{r.Cells, midGrey, broad, "A grey line reads the same from both ends"}
	case rule.Renban:
		return stroke{r.Cells, rgb(0xeba6eb), broad, "A pink line holds a run of consecutive numbers, in any order"}
	case rule.Nabner:
		return stroke{r.Cells, rgb(0xead45e), broad, "No two numbers on a yellow line are equal or consecutive"}
	case rule.RegionSumLine:
		return stroke{r.Cells, rgb(0x86d0f5), broad, "The borders of regions cut a blue line into pieces that all have the same sum"}
	case rule.Entropic:
		return stroke{r.Cells, rgb(0xffd2b8), broad, "Any three cells in a row on a peach line hold a low, a middle and a high number"}
	case rule.Zipper:
		return stroke{r.Cells, rgb(0xc2b4f2), broad, "On a violet line, each two cells equally far from its ends have the same sum, which is in the middle cell if there is one"}
	case rule.Modular:
		return stroke{r.Cells, rgb(0x6fd1c4), broad, "Any n cells in a row on a teal line leave different remainders when divided by n, which is 3 unless marked"}
	case rule.Whisper:
		if r.Difference == 4 {
			return stroke{r.Cells, rgb(0xffb454), broad, "Neighbours on an orange line differ by at least 4"}
		}
		return stroke{r.Cells, rgb(0x8fe68f), broad, "Neighbours on a green line differ by at least 5, or as marked"}
	case rule.Between:
		return stroke{r.Cells, rgb(0xa8a8a8), narrow, "The numbers on a grey line between two circles lie strictly between those in the circles"}
	case rule.DoubleArrow:
		return stroke{r.Cells, rgb(0xe07878), narrow, "The numbers on a red line between two circles add up to the sum of the circles"}
	case rule.Lockout:
		return stroke{r.Cells, rgb(0x7c9be0), narrow, "Two joined diamonds differ by at least 4, or as marked, and each number on their line is below both or above both"}
	case rule.Sequence:
		return stroke{r.Cells, rgb(0x9fb8a0), broad, "Numbers change by equal steps, which may be 0, along a sage line"}
	case rule.Lunchbox:
		return stroke{r.Cells, rgb(0xe6cfa3), broad, "The numbers on a tan line differ, and those between its least and its greatest add up to its clue"}
	case rule.SumLine:
		if r.Loop {
			r.Cells = append(slices.Clip(r.Cells), r.Cells[0])
		}
		return stroke{r.Cells, darkGrey, narrow, "A thin dark line can be cut into runs that each add up to its clue"}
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
