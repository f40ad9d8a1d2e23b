package draw

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

type cells = []sudoku.Cell

// A record is a canvas that lists its circles and texts.
type record []string

func (r *record) Path([]Point, bool, Style) {}

func (r *record) Circle(p Point, _ float64, _ Style) {
	*r = append(*r, fmt.Sprintf("circle %.1f,%.1f", p.X, p.Y))
}

func (r *record) Text(p Point, _ float64, _ color.RGBA, text string) {
	*r = append(*r, fmt.Sprintf("%s %.1f,%.1f", text, p.X, p.Y))
}

func puzzleWith(t *testing.T, rules ...sudoku.Rule) sudoku.Puzzle {
	shape, err := sudoku.Classic().With(rules...)
	require.NoError(t, err)
	return sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells())}
}

func TestRulesAreDrawnInTheirPlaces(t *testing.T) {
	left := rule.View{From: rule.Left, Index: 2}
	for _, c := range []struct {
		rules  []sudoku.Rule
		want   record
		margin float64
	}{
		{[]sudoku.Rule{rule.Cage{Sum: 12, Cells: cells{10, 9, 1}}}, record{"12 1.2,0.2"}, 0},
		{[]sudoku.Rule{rule.Cage{Sum: 40, Cells: cells{0, 1, 2, 9, 11, 18, 19, 20}}}, record{"40 0.2,0.2"}, 0},
		{[]sudoku.Rule{rule.Sum{Sum: 5, Cells: cells{10, 0}}}, record{"5a 0.2,0.2", "a 1.1,1.2"}, 0},
		{[]sudoku.Rule{rule.Thermo{Cells: cells{10, 1}}, rule.WhiteDot{A: 0, B: 9}, rule.X{A: 0, B: 1}},
			record{"circle 1.5,1.5", "circle 0.5,1.0", "circle 1.0,0.5", "X 1.0,0.5"}, 0},
		{[]sudoku.Rule{rule.Quad{Values: []sudoku.Value{3, 4}, Cells: cells{0, 1, 9, 10}}}, record{"circle 1.0,1.0", "3 4 1.0,1.0"}, 0},
		{[]sudoku.Rule{rule.LittleKiller{Sum: 9, First: 79, Direction: rule.UpRight}}, record{"9 6.4,9.6"}, 1},
		{[]sudoku.Rule{rule.Sandwich{View: left}, rule.Skyscraper{Count: 3, View: left}}, record{"0 -0.5,2.5", "3 -1.5,2.5"}, 2},
	} {
		var got record
		p := puzzleWith(t, c.rules...)
		Puzzle(&got, p, func(v sudoku.Value) string { return fmt.Sprint(v) })
		assert.Equal(t, c.want, got)
		assert.Equal(t, c.margin, Margin(p))
	}
}

func TestOutlineTurnsInsideAnL(t *testing.T) {
	loops := newDrawing(nil, sudoku.Classic(), nil).outline(cells{0, 9, 10}, 0.25)
	assert.Equal(t, [][]Point{{{0.75, 0.25}, {0.75, 1.25}, {1.75, 1.25}, {1.75, 1.75}, {0.25, 1.75}, {0.25, 0.25}}}, loops)
}

func TestLegendNamesWhatIsNotDrawn(t *testing.T) {
	custom := rule.Automaton{Cells: cells{0}, Next: func(int, int, sudoku.Value) (int, bool) { return 0, true }}
	p := puzzleWith(t, rule.AntiKnight{}, rule.Cage{Cells: cells{0}}, rule.Renban{Cells: cells{0, 1}}, rule.Renban{Cells: cells{2, 3}}, custom)
	assert.Equal(t, "The numbers in a dashed cage differ, and add up to its clue if it has one. "+
		"A pink line holds a run of consecutive numbers, in any order. Cells a knight's move apart differ. Automaton with cells r1c1.", variantRules(t, p))

	or := rule.Or{Rules: []sudoku.Rule{rule.Given{Cell: 1, Values: 0b101}, rule.And{Rules: []sudoku.Rule{rule.Thermo{Cells: cells{0, 1}}, rule.XSum{Sum: 6}}}}}
	assert.Equal(t, "At least one of these holds: (r1c2 is 1 or 3; (Thermo with cells r1c1 r1c2 and XSum with sum 6, view row 1 from the left)).", variantRules(t, puzzleWith(t, or)))

	dots := rule.Or{Rules: []sudoku.Rule{rule.WhiteDot{A: 0, B: 1}, rule.BlackDot{A: 0, B: 1}, rule.Cage{Cells: cells{0, 40}}}}
	assert.Equal(t, "At least one of these holds: (r1c1 and r1c2 differ by 1; one of r1c1 and r1c2 is 2 times the other; r1c1 r5c5 differ).", variantRules(t, puzzleWith(t, dots)))

	var many []sudoku.Rule
	for n := range 200 {
		many = append(many, rule.NFA{Name: strconv.Itoa(n), Machine: new(rule.Machine), Segments: [][]sudoku.Cell{{0}}})
	}
	assert.Regexp(t, `machine "0"\. .* Not shown, for lack of room: 1\d\d of the rules\.$`, variantRules(t, puzzleWith(t, many...)))
}

const normalRules = "Fill each cell with a number from 1 to 9. No number repeats in a row or a column. No number repeats in a box or region with a thick outline. "

func hexadecimal(v sudoku.Value, _ int) string { return fmt.Sprintf("%X", int(v)) }

// variantRules returns what the legend of p says after the normal rules.
func variantRules(t *testing.T, p sudoku.Puzzle) string {
	rest, ok := strings.CutPrefix(Legend(p, hexadecimal), normalRules)
	require.True(t, ok, rest)
	return rest
}

func TestLegendStatesTheRulesOfTheBoard(t *testing.T) {
	of := func(layout sudoku.Layout) sudoku.Puzzle {
		shape, err := sudoku.NewShape(layout)
		require.NoError(t, err)
		return sudoku.Puzzle{Shape: shape}
	}
	assert.Empty(t, Legend(of(sudoku.Layout{BoxRows: 3, BoxCols: 3}), hexadecimal))
	assert.Equal(t, "No number repeats on a shaded diagonal. No number repeats in a shaded window.",
		variantRules(t, of(sudoku.Layout{BoxRows: 3, BoxCols: 3, Diagonal: true, Windoku: true})))
	assert.Equal(t, "Fill each cell with a number from 1 to 11, written as 1 2 3 4 5 6 7 8 9 A B. No number repeats in a row or a column.",
		Legend(of(sudoku.Layout{BoxRows: 1, BoxCols: 11}), hexadecimal))
}

// A sketch is a page that keeps the styles of its paths, and how far down they and the small print are.
type sketch struct {
	styles               []Style
	gridEnd, legendStart float64
}

func (s *sketch) Circle(Point, float64, Style)      {}
func (s *sketch) Width(f Font, text string) float64 { return SVG{}.Width(f, text) }

func (s *sketch) Path(points []Point, _ bool, style Style) {
	s.styles = append(s.styles, style)
	for _, p := range points {
		s.gridEnd = max(s.gridEnd, p.Y+style.Width/2)
	}
}

func (s *sketch) Write(at Point, _ Anchor, f Font, _ string) {
	if f == smallPrint && s.legendStart == 0 {
		s.legendStart = at.Y - f.Size
	}
}

func sketchOf(p sudoku.Puzzle) *sketch {
	s := new(sketch)
	Tile(s, Point{}, Point{186, 273}, []Figure{{Puzzle: p, Symbol: hexadecimal, Legend: Legend(p, hexadecimal)}}, 1)
	return s
}

func TestLegendKeepsClearOfTheGrid(t *testing.T) {
	s := sketchOf(puzzleWith(t, rule.AntiKnight{}))
	assert.Greater(t, s.legendStart-s.gridEnd, 2.0)
}

func TestNoTwoKindsOfLineLookAlike(t *testing.T) {
	inks := map[color.RGBA]bool{}
	for _, l := range looks() {
		if l.width >= broad {
			assert.False(t, inks[l.ink], l.legend)
			inks[l.ink] = true
		}
	}
	styles := sketchOf(puzzleWith(t, rule.Palindrome{Cells: cells{0, 10}})).styles
	assert.Equal(t, []color.RGBA{darkGrey, white}, []color.RGBA{styles[0].Stroke, styles[1].Stroke})
}
