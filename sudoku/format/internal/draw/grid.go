package draw

import (
	"image/color"
	"math"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// Puzzle draws p: its grid, rules, clues and pencilmarks.
func Puzzle(c Canvas, p sudoku.Puzzle, symbol func(sudoku.Value) string) {
	d := newDrawing(c, p.Shape, symbol)
	for _, unit := range p.Shape.Units()[3*p.Shape.Size():] {
		d.shade(unit, paleGrey)
	}
	d.eachRule(d.shading, d.line, d.lineEnds)
	d.walls()
	d.eachRule(d.group)
	d.writeLabels()
	d.eachRule(d.mark, d.outsideClue)
	d.values(p)
}

type drawing struct {
	Canvas
	shape  *sudoku.Shape
	symbol func(sudoku.Value) string

	// What is there already, so that later rules do not hide it.
	segments map[Point]int // lines, by the middle of each step
	outlines map[sudoku.Cell]int
	clues    map[Point]int // outside the grid
	labels   []label
	tags     int
}

func newDrawing(c Canvas, shape *sudoku.Shape, symbol func(sudoku.Value) string) *drawing {
	return &drawing{Canvas: c, shape: shape, symbol: symbol,
		segments: map[Point]int{}, outlines: map[sudoku.Cell]int{}, clues: map[Point]int{}}
}

// eachRule paints layers, one over another. A layer ignores the rules that have no part in it.
func (d *drawing) eachRule(layers ...func(sudoku.Rule)) {
	for _, layer := range layers {
		for _, r := range d.shape.Rules() {
			layer(r)
		}
	}
}

func (d *drawing) centre(cell sudoku.Cell) Point {
	row, col := d.shape.Position(cell)
	return Point{float64(col) + 0.5, float64(row) + 0.5}
}

func (d *drawing) centres(cells ...sudoku.Cell) (points []Point) {
	for _, cell := range cells {
		points = append(points, d.centre(cell))
	}
	return points
}

func (d *drawing) shade(cells []sudoku.Cell, fill color.RGBA) {
	for _, cell := range cells {
		d.Path(rectangle(d.centre(cell), Point{0.5, 0.5}), true, Style{Fill: fill})
	}
}

// walls draws the lines between all cells, and then those round the regions.
func (d *drawing) walls() {
	size := d.shape.Size()
	side := float64(size)
	// Grids of all sizes are printed about as wide, so a pen is a part of that width.
	thin, thick := Style{Stroke: darkGrey, Width: side / 500}, Style{Stroke: black, Width: side / 150, Round: true}
	for i := 1.0; i < side; i++ {
		d.Path([]Point{{0, i}, {side, i}}, false, thin)
		d.Path([]Point{{i, 0}, {i, side}}, false, thin)
	}
	regions := board.Regions(d.shape)
	if !board.HasRegions(d.shape) {
		regions = [][]sudoku.Cell{slices.Concat(regions...)}
	}
	for _, region := range regions {
		for _, loop := range d.outline(region, 0) {
			d.Path(loop, true, thick)
		}
	}
}

// outline returns the closed paths that run round some cells, a little inside their walls.
func (d *drawing) outline(cells []sudoku.Cell, inset float64) (loops [][]Point) {
	inside := map[Point]bool{}
	for _, cell := range cells {
		inside[d.centre(cell)] = true
	}
	// A walker keeps a wall on its left hand until it is back where it began.
	type walker struct{ at, ahead Point }
	walked := map[walker]bool{}
	for _, cell := range cells {
		for _, step := range sideSteps {
			var loop []Point
			for w := (walker{d.centre(cell), step}); !walked[w] && !inside[w.at.plus(w.ahead.turnedLeft())]; {
				walked[w] = true
				left, next := w.ahead.turnedLeft(), w.at.plus(w.ahead)
				beside := w.at.plus(left.times(0.5 - inset))
				switch {
				case !inside[next]:
					loop = append(loop, beside.plus(w.ahead.times(0.5-inset)))
					w.ahead = left.times(-1)
				case inside[next.plus(left)]:
					loop = append(loop, beside.plus(w.ahead.times(0.5+inset)))
					w = walker{next.plus(left), left}
				default:
					w.at = next
				}
			}
			if loop != nil {
				loops = append(loops, loop)
			}
		}
	}
	return loops
}

// values draws the clues, and each pencilmark in its own place in the cell.
// Marks that rule nothing out are left off where they would hide the rules.
func (d *drawing) values(p sudoku.Puzzle) {
	size := p.Shape.Size()
	perRow := int(math.Ceil(math.Sqrt(float64(size))))
	pitch := 0.9 / float64(perRow)
	clueFont, markFont := 0.64, 0.93*pitch
	if len([]rune(d.symbol(sudoku.Value(size)))) > 1 {
		clueFont, markFont = 0.54, 0.75*pitch
	}
	for cell, clue := range p.Clues {
		centre := d.centre(sudoku.Cell(cell))
		if clue != sudoku.Blank {
			d.Text(centre, clueFont, black, d.symbol(clue))
		} else if p.Marks != nil && (!p.Shape.HasRules() || p.Marks[cell] != p.Shape.AllValues()) {
			for v := range p.Marks[cell].All() {
				place := Point{float64(int(v-1)%perRow) + 0.5, float64(int(v-1)/perRow) + 0.5}
				d.Text(centre.minus(Point{0.45, 0.45}).plus(place.times(pitch)), markFont, black, d.symbol(v))
			}
		}
	}
}
