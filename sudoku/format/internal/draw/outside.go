package draw

import (
	"fmt"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// Margin returns how many cells of room p needs on each side of its grid.
func Margin(p sudoku.Puzzle) float64 {
	if !p.Shape.HasRules() {
		return 0
	}
	d, deepest := newDrawing(nil, p.Shape, nil), 0
	for _, r := range p.Shape.Rules() {
		if place := d.cluePlace(r); !d.inGrid(place) {
			d.clues[place]++
			deepest = max(deepest, d.clues[place])
		}
	}
	return float64(deepest)
}

var diagonalSteps = [...]Point{rule.DownRight: {1, 1}, rule.DownLeft: {-1, 1}, rule.UpLeft: {-1, -1}, rule.UpRight: {1, -1}}

// sight returns the first cell that an outside clue sees, and the step to the
// next. Other rules have the first cell of the grid, and no step.
func (d *drawing) sight(r sudoku.Rule) (first, step Point) {
	var view rule.View
	switch r := r.(type) {
	case rule.LittleKiller:
		return d.centre(r.First), diagonalSteps[r.Direction]
	case rule.Sandwich:
		view = r.View
	case rule.XSum:
		view = r.View
	case rule.Skyscraper:
		view = r.View
	default:
		return d.centre(0), Point{}
	}
	points := d.centres(view.Cells(d.shape)...)
	return points[0], points[1].minus(points[0])
}

// cluePlace returns where the clue of a rule stands, which is in the grid if it is no outside clue.
func (d *drawing) cluePlace(r sudoku.Rule) Point {
	first, step := d.sight(r)
	return first.minus(step)
}

// outsideClue draws a clue, further out than any that is in its place.
func (d *drawing) outsideClue(r sudoku.Rule) {
	const font = 0.46
	place := d.cluePlace(r)
	if d.inGrid(place) {
		return
	}
	_, step := d.sight(r)
	p := place.minus(step.times(float64(d.clues[place])))
	d.clues[place]++
	switch r := r.(type) {
	case rule.Sandwich:
		d.Text(p, font, black, fmt.Sprint(r.Sum))
	case rule.XSum:
		d.Circle(p, 0.36, pen(darkGrey, 0.025))
		d.Text(p, font, black, fmt.Sprint(r.Sum))
	case rule.Skyscraper:
		d.Path(rectangle(p, Point{0.3, 0.36}), true, pen(darkGrey, 0.025))
		d.Text(p, font, black, fmt.Sprint(r.Count))
	case rule.LittleKiller:
		d.Text(p.minus(step.times(0.06)), font, black, fmt.Sprint(r.Sum))
		tip := p.plus(step.times(0.42))
		d.Path([]Point{p.plus(step.times(0.2)), tip}, false, pen(black, 0.03))
		d.Path(chevron(tip.minus(step.unit().times(0.05)), step.unit(), 0.1, 0.08), false, pen(black, 0.03))
	}
}
