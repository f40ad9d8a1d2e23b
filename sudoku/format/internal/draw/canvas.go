// Package draw pictures a puzzle and its rules on a [Canvas], as setters draw them.
//
// A cell is 1 wide. The origin is the grid's top left corner, and y runs down.
package draw

import (
	"image/color"
	"math"
)

// A Canvas paints each thing over those that came before.
type Canvas interface {
	Path(points []Point, closed bool, s Style)
	Circle(centre Point, radius float64, s Style)
	// Text centres a line of digits or capitals on a point. The size is the font's.
	Text(centre Point, size float64, ink color.RGBA, text string)
}

// A Style says how to paint a path or a circle. Colours are opaque, or zero for no paint.
type Style struct {
	Stroke, Fill color.RGBA
	Width        float64
	// Dash is the length of the dashes and of the gaps, or 0 for a solid line.
	Dash float64
	// Round rounds the ends and corners of a line.
	Round bool
}

// A Point is a place on the canvas, or the step between two.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{k * p.X, k * p.Y} }
func (p Point) turnedLeft() Point     { return Point{p.Y, -p.X} }
func (p Point) length() float64       { return math.Hypot(p.X, p.Y) }

// unit returns the step of length 1 in the direction of p, or no step if p is none.
func (p Point) unit() Point { return p.times(1 / max(p.length(), 1e-9)) }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	black     = rgb(0x000000)
	darkGrey  = rgb(0x777777)
	midGrey   = rgb(0xc4c4c4)
	blue      = rgb(0x2a6fc9)
	paleGrey  = rgb(0xe2e2e2)
	white     = rgb(0xffffff)
	sideSteps = [4]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
)

// rectangle returns the corners of the rectangle that reaches half each way from centre.
func rectangle(centre, half Point) []Point {
	other := Point{half.X, -half.Y}
	return []Point{centre.minus(half), centre.plus(other), centre.plus(half), centre.minus(other)}
}

func diamond(centre Point, half float64) []Point {
	return []Point{centre.plus(Point{half, 0}), centre.plus(Point{0, half}), centre.minus(Point{half, 0}), centre.minus(Point{0, half})}
}

// chevron returns a V that is centred on a point and points along a step of length 1.
func chevron(centre, along Point, depth, halfWidth float64) []Point {
	back, across := centre.minus(along.times(depth/2)), along.turnedLeft().times(halfWidth)
	return []Point{back.plus(across), centre.plus(along.times(depth / 2)), back.minus(across)}
}

func pen(ink color.RGBA, width float64) Style { return Style{Stroke: ink, Width: width, Round: true} }

// hollow is the style of a shape that hides what is under it.
func hollow(ink color.RGBA, width float64) Style {
	return Style{Stroke: ink, Fill: white, Width: width, Round: true}
}
