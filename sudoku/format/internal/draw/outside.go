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
	d, deepest := newDrawing(nil, p.Shape, nil), 0.0
	for _, r := range d.rules {
		if !d.inGrid(d.cluePlace(r)) {
			place := d.takePlace(r)
			deepest = max(deepest, 0.5-min(place.X, place.Y), max(place.X, place.Y)+0.5-float64(Side(p.Shape)))
		}
	}
	return deepest
}

var diagonalSteps = [...]Point{rule.DownRight: {1, 1}, rule.DownLeft: {-1, 1}, rule.UpLeft: {-1, -1}, rule.UpRight: {1, -1}}

var viewSteps = [...]Point{rule.Left: {1, 0}, rule.Right: {-1, 0}, rule.Top: {0, 1}, rule.Bottom: {0, -1}}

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
	case rule.HiddenSkyscraper:
		view = r.View
	case rule.NumberedRoom:
		view = r.View
	case rule.FullRank:
		view = r.View
	default:
		return d.centre(0), Point{}
	}
	return d.centre(view.Cells(d.shape)[0]), viewSteps[view.From]
}

// cluePlace returns where the clue of a rule stands, which is in the grid if it is no outside clue.
func (d *drawing) cluePlace(r sudoku.Rule) Point {
	first, step := d.sight(r)
	return first.minus(step)
}

// takePlace returns the nearest place on a clue's line of sight that no other clue has, and keeps it for that one.
func (d *drawing) takePlace(r sudoku.Rule) Point {
	_, step := d.sight(r)
	p := d.cluePlace(r)
	for d.clues[p] || d.inGrid(p) {
		p = p.minus(step)
	}
	d.clues[p] = true
	return p
}

func (d *drawing) outsideClue(r sudoku.Rule) {
	const font = 0.46
	if d.inGrid(d.cluePlace(r)) {
		return
	}
	_, step := d.sight(r)
	p := d.takePlace(r)
	switch r := r.(type) {
	case rule.Sandwich:
		d.Text(p, font, black, fmt.Sprint(r.Sum))
	case rule.XSum:
		d.Circle(p, 0.36, pen(darkGrey, 0.025))
		d.Text(p, font, black, fmt.Sprint(r.Sum))
	case rule.Skyscraper:
		d.Path(rectangle(p, Point{0.3, 0.36}), true, pen(darkGrey, 0.025))
		d.Text(p, font, black, fmt.Sprint(r.Count))
	case rule.HiddenSkyscraper:
		d.Path(rectangle(p, Point{0.3, 0.36}), true, Style{Stroke: darkGrey, Width: 0.025, Dash: 0.08})
		d.Text(p, font, black, fmt.Sprint(r.Number))
	case rule.NumberedRoom:
		d.Path([]Point{p.plus(Point{0.44, 0}), p.plus(Point{0, 0.44}), p.minus(Point{0.44, 0}), p.minus(Point{0, 0.44})}, true, pen(darkGrey, 0.025))
		d.Text(p, font, black, fmt.Sprint(r.Number))
	case rule.FullRank:
		d.Text(p, font, black, fmt.Sprint("#", r.Rank))
	case rule.LittleKiller:
		d.Text(p.minus(step.times(0.06)), font, black, fmt.Sprint(r.Sum))
		tip := p.plus(step.times(0.42))
		d.Path([]Point{p.plus(step.times(0.2)), tip}, false, pen(black, 0.03))
		d.Path(chevron(tip.minus(step.unit().times(0.05)), step.unit(), 0.1, 0.08), false, pen(black, 0.03))
	}
}
