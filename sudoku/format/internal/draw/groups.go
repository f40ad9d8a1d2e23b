package draw

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

var indexShades = [...]color.RGBA{rule.ColumnIndex: rgb(0xfadcdc), rule.RowIndex: rgb(0xd9f2d9), rule.BoxIndex: rgb(0xdce6fa)}

// shading fills cells, and draws what lies under the lines.
func (d *drawing) shading(r sudoku.Rule) {
	switch r := r.(type) {
	case rule.Windoku:
		d.shade(slices.Concat(r.Windows(d.shape)...), paleGrey)
	case rule.AllDifferent:
		if len(r.Cells) == d.shape.Size() {
			d.shade(r.Cells, paleGrey)
		}
	case rule.SameValues:
		d.shade(slices.Concat(r.Sets...), rgb(0xf3ecd2))
	case rule.Indexing:
		d.shade(r.Cells, indexShades[r.Index])
	case rule.Minimum:
		d.extremes(r.Cells, -1)
	case rule.Maximum:
		d.extremes(r.Cells, 1)
	case rule.Odd:
		d.Circle(d.centre(r.Cell), 0.38, Style{Fill: rgb(0xd2d2d2)})
	case rule.Even:
		d.Path(rectangle(d.centre(r.Cell), Point{0.36, 0.36}), true, Style{Fill: rgb(0xd2d2d2)})
	}
}

// extremes shades cells, with chevrons that point outwards, or inwards if sign is -1.
func (d *drawing) extremes(cells []sudoku.Cell, sign float64) {
	d.shade(cells, paleGrey)
	inside := d.centres(cells...)
	for _, p := range inside {
		for _, step := range sideSteps {
			if next := p.plus(step); d.inGrid(next) && !slices.Contains(inside, next) {
				d.Path(chevron(p.plus(step.times(0.39)), step.times(sign), 0.08, 0.11), false, pen(black, 0.025))
			}
		}
	}
}

func (d *drawing) inGrid(p Point) bool {
	return min(p.X, p.Y) > 0 && d.shape.Cell(int(p.Y), int(p.X)) != sudoku.NoCell
}

// group outlines a cage or another set of cells.
func (d *drawing) group(r sudoku.Rule) {
	dashed := func(ink color.RGBA) Style { return Style{Stroke: ink, Width: 0.022, Dash: 0.08} }
	switch r := r.(type) {
	case rule.Cage:
		text := ""
		if r.Sum != 0 {
			text = fmt.Sprint(r.Sum)
		}
		d.enclose(r.Cells, dashed(black), text)
	case rule.AllDifferent:
		d.enclose(r.Cells, dashed(black), "")
	case rule.RellikCage:
		d.enclose(r.Cells, dashed(black), fmt.Sprint("no ", r.Sum))
	case rule.EqualityCage:
		d.enclose(r.Cells, dashed(black), "=")
	case rule.Lunchbox:
		d.label(r.Cells[0], fmt.Sprint(r.Sum), brown)
	case rule.SumLine:
		d.label(r.Cells[0], fmt.Sprint(r.Sum), darkGrey)
	case rule.Sum:
		d.enclose(r.Cells, dashed(blue), fmt.Sprint(r.Sum))
		weights := map[sudoku.Cell]int{}
		for i, cell := range r.Cells {
			if r.Weights == nil {
				weights[cell]++
			} else {
				weights[cell] += r.Weights[i]
			}
		}
		for _, cell := range slices.Sorted(maps.Keys(weights)) {
			if weights[cell] != 1 {
				d.label(cell, fmt.Sprint("×", weights[cell]), blue)
			}
		}
	case rule.LittleKiller:
		if d.inGrid(d.cluePlace(r)) {
			d.group(rule.Sum{Sum: r.Sum, Cells: r.Cells(d.shape)})
		}
	case rule.Jigsaw:
		for _, region := range board.Groups(r.Regions) {
			d.enclose(region, pen(rgb(0xc0392b), 0.03), "")
		}
	case rule.SameValues:
		tag := d.newTag()
		for _, set := range r.Sets {
			if len(set) == 1 {
				d.label(set[0], tag, brown)
			} else {
				d.enclose(set, pen(brown, 0.022), tag)
			}
		}
	case rule.Whisper:
		if r.Difference != 4 && r.Difference != 5 {
			d.label(r.Cells[0], fmt.Sprint(r.Difference), rgb(0x1e8a1e))
		}
	case rule.Modular:
		if r.Modulus != 3 {
			d.label(r.Cells[0], fmt.Sprint("mod ", r.Modulus), rgb(0x15877a))
		}
	case rule.Lockout:
		if r.Gap != 4 {
			d.label(r.Cells[0], fmt.Sprint(r.Gap), blue)
		}
	}
}

var brown = rgb(0x8a6a2a)

// enclose outlines cells, inside any outline that is there, and labels them.
// If they lie in several parts, the parts share a tag.
func (d *drawing) enclose(cells []sudoku.Cell, s Style, text string) {
	under := 0
	for _, cell := range cells {
		under = max(under, d.outlines[cell])
	}
	for _, cell := range cells {
		d.outlines[cell] = under + 1
	}
	var corners []sudoku.Cell
	for _, loop := range d.outline(cells, 0.09+0.05*float64(under%4)) {
		d.Path(loop, true, s)
		// The outer loop of a part runs clockwise, so it leaves its top left corner to the right.
		corner := slices.MinFunc(loop, func(a, b Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
		if next := loop[(slices.Index(loop, corner)+1)%len(loop)]; next.Y == corner.Y {
			corners = append(corners, d.shape.Cell(int(corner.Y), int(corner.X)))
		}
	}
	slices.Sort(corners)
	tag := ""
	if len(corners) > 1 {
		tag = d.newTag()
	}
	for _, corner := range corners {
		d.label(corner, text+tag, s.Stroke)
		text = ""
	}
}

// newTag returns the next of a, b, ... z, aa, ab, ...
func (d *drawing) newTag() (tag string) {
	d.tags++
	for n := d.tags; n > 0; n = (n - 1) / 26 {
		tag = string(rune('a'+(n-1)%26)) + tag
	}
	return tag
}

// A label is small text in a corner of a cell.
type label struct {
	cell sudoku.Cell
	text string
	ink  color.RGBA
}

func (d *drawing) label(cell sudoku.Cell, text string, ink color.RGBA) {
	if text != "" {
		d.labels = append(d.labels, label{cell, text, ink})
	}
}

// writeLabels puts each label in the next free corner of its cell, starting at the top left.
func (d *drawing) writeLabels() {
	const font, digitWidth = 0.25, 0.56
	corners := [...]Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
	taken := map[sudoku.Cell]int{}
	for _, l := range d.labels {
		corner, half := corners[taken[l.cell]%len(corners)], Point{font*digitWidth*float64(len([]rune(l.text)))/2 + 0.015, 0.11}
		taken[l.cell]++
		centre := d.centre(l.cell).plus(Point{corner.X * (0.45 - half.X), corner.Y * (0.45 - half.Y)})
		d.Path(rectangle(centre, half), true, Style{Fill: white})
		d.Text(centre, font, l.ink, l.text)
	}
}
