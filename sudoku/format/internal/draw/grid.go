package draw

import (
	"image/color"
	"math"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// Puzzle draws p: its grid, rules, clues and pencilmarks.
func Puzzle(c Canvas, p sudoku.Puzzle, symbol func(sudoku.Value) string) {
	d := newDrawing(c, p.Shape, symbol)
	for _, unit := range p.Shape.UnitsOfKind(sudoku.DiagonalUnit, sudoku.WindowUnit, sudoku.OtherUnit) {
		d.shade(unit, paleGrey)
	}
	d.eachRule(d.shading, d.line, d.lineEnds)
	d.walls()
	d.nameGroups()
	d.eachRule(d.group)
	d.writeLabels()
	d.eachRule(d.mark, d.outsideClue)
	d.values(p)
}

// Side returns the side of the square that holds the cells of a shape. Any extra ones lie below the grid.
func Side(shape *sudoku.Shape) int {
	side := max(shape.Rows(), shape.Cols())
	for cell := shape.NumGridCells(); cell < shape.NumCells(); cell++ {
		row, col := shape.Position(sudoku.Cell(cell))
		side = max(side, row+1, col+1)
	}
	return side
}

type drawing struct {
	Canvas
	shape  *sudoku.Shape
	rules  []sudoku.Rule
	symbol func(sudoku.Value) string

	// What is there already, so that later rules do not hide it.
	segments map[Point]int // lines, by the middle of each step
	outlines map[sudoku.Cell]int
	clues    map[Point]bool // outside the grid
	labels   []label
	tags     int
}

func newDrawing(c Canvas, shape *sudoku.Shape, symbol func(sudoku.Value) string) *drawing {
	return &drawing{Canvas: c, shape: shape, rules: flatten(shape.Rules()), symbol: symbol,
		segments: map[Point]int{}, outlines: map[sudoku.Cell]int{}, clues: map[Point]bool{}}
}

// flatten puts the parts of each And in its place.
func flatten(rules []sudoku.Rule) (flat []sudoku.Rule) {
	rule.Walk(rules, func(r sudoku.Rule, inOr bool) {
		if _, isAnd := r.(rule.And); !isAnd && !inOr {
			flat = append(flat, r)
		}
	})
	return flat
}

// eachRule paints layers, one over another. A layer ignores the rules that have no part in it.
func (d *drawing) eachRule(layers ...func(sudoku.Rule)) {
	for _, layer := range layers {
		for _, r := range d.rules {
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
	side := float64(Side(d.shape))
	// Grids of all sizes are printed about as wide, so a pen is a part of that width.
	thin, thick := Style{Stroke: darkGrey, Width: side / 500}, Style{Stroke: black, Width: side / 150, Round: true}
	all := make([]sudoku.Cell, d.shape.NumCells())
	for i := range all {
		all[i] = sudoku.Cell(i)
	}
	for _, p := range d.centres(all...) {
		d.wallFrom(p, Point{1, 0}, thin)
		d.wallFrom(p, Point{0, 1}, thin)
	}
	regions := [][]sudoku.Cell{all}
	if board.HasRegions(d.shape) {
		regions = append(regions, board.Regions(d.shape)...)
	}
	for _, region := range regions {
		for _, loop := range d.outline(region, 0) {
			d.Path(loop, true, thick)
		}
	}
}

// wallFrom draws the line that starts beside a cell, if one does, for as long as it has cells on both hands.
func (d *drawing) wallFrom(p, along Point, s Style) {
	across := Point{along.Y, along.X}
	isWall := func(p Point) bool { return d.inGrid(p) && d.inGrid(p.plus(across)) }
	if !isWall(p) || isWall(p.minus(along)) {
		return
	}
	end := p
	for isWall(end) {
		end = end.plus(along)
	}
	corner := across.minus(along).times(0.5)
	d.Path([]Point{p.plus(corner), end.plus(corner)}, false, s)
}

// nameGroups writes the name of each group of extra cells above its first.
func (d *drawing) nameGroups() {
	for _, group := range d.shape.Board().Extra {
		d.Text(d.centre(d.shape.Group(group.Name)[0]).minus(Point{0, 0.8}), 0.36, darkGrey, group.Name)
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
	clueFont, markFont := fonts(p.Shape, d.symbol)
	for cell, clue := range p.Clues {
		centre := d.centre(sudoku.Cell(cell))
		if clue != sudoku.Blank {
			d.Text(centre, clueFont, black, d.symbol(clue))
		} else if p.Marks != nil && (!p.Shape.HasRules() || p.Marks[cell] != p.Shape.AllValues()) {
			for v := range p.Marks[cell].All() {
				place := Point{float64(int(v-1)%perRow) + 0.5, float64(int(v-1)/perRow) + 0.5}
				d.Text(centre.minus(Point{0.45, 0.45}).plus(place.times(pitch)), markFont*pitch, black, d.symbol(v))
			}
		}
	}
}

// fonts returns the sizes of a clue, in cells, and of a pencilmark, in places.
func fonts(shape *sudoku.Shape, symbol func(sudoku.Value) string) (clue, mark float64) {
	if len([]rune(symbol(sudoku.Value(shape.Size())))) > 1 {
		return 0.54, 0.75
	}
	return 0.64, 0.93
}
