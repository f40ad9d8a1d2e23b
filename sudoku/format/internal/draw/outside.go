package draw

import (
	"fmt"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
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

var viewSteps = [...]Point{rule.Left: {1, 0}, rule.Right: {-1, 0}, rule.Top: {0, 1}, rule.Bottom: {0, -1}}

// sight returns the first cell that an outside clue sees, and the step to the
// next. Other rules have the first cell of the grid, and no step.
func (d *drawing) sight(r sudoku.Rule) (first, step Point) {
	if r, ok := r.(rule.LittleKiller); ok {
		return d.centre(r.First), Point{float64(board.Steps[r.Direction].Col), float64(board.Steps[r.Direction].Row)}
	}
	if view := partsOf(r).View; view != nil {
		return d.centre(view.Cells(d.shape)[0]), viewSteps[view.From]
	}
	return d.centre(0), Point{}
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
	if d.inGrid(d.cluePlace(r)) {
		return
	}
	p, text := d.takePlace(r), fmt.Sprint(partsOf(r).Number)
	switch r.(type) {
	case rule.XSum:
		d.Circle(p, 0.36, pen(darkGrey, 0.025))
	case rule.Skyscraper:
		d.Path(rectangle(p, Point{0.3, 0.36}), true, pen(darkGrey, 0.025))
	case rule.HiddenSkyscraper:
		d.Path(rectangle(p, Point{0.3, 0.36}), true, Style{Stroke: darkGrey, Width: 0.025, Dash: 0.08})
	case rule.NumberedRoom:
		d.Path(diamond(p, 0.44), true, pen(darkGrey, 0.025))
	case rule.FullRank:
		text = "#" + text
	case rule.LittleKiller:
		_, step := d.sight(r)
		tip := p.plus(step.times(0.42))
		d.Path([]Point{p.plus(step.times(0.2)), tip}, false, pen(black, 0.03))
		d.Path(chevron(tip.minus(step.unit().times(0.05)), step.unit(), 0.1, 0.08), false, pen(black, 0.03))
		p = p.minus(step.times(0.06))
	}
	d.Text(p, 0.46, black, text)
}
