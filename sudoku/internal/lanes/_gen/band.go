package main

import "github.com/mmcloughlin/avo/operand"

// A band is three boxes in a line: bands 0 to 2 lie across the grid and bands 3
// to 5 run down it. A digit goes through a band by one of six routes, each of
// which gives it another line of the band in each box.
const (
	bandCount  = 6
	routeCount = 6
)

// lineOf[route][box] is the line that a route takes in a box.
var lineOf = [routeCount][3]int{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {0, 2, 1}, {2, 1, 0}, {1, 0, 2}}

// A band holds, per route, the digits that may still take it.
type band [routeCount]vec

func routeField(index, route int) operand.Mem { return field("routes", index*routeCount+route) }

func (b *block) loadBand(index int) (routes band) {
	for route := range routes {
		routes[route] = b.load(routeField(index, route))
	}
	return routes
}

// routesThrough returns the two routes that take a line in a box.
func routesThrough(box, line int) (routes []int) {
	for route, lines := range lineOf {
		if lines[box] == line {
			routes = append(routes, route)
		}
	}
	return routes
}

// triads returns the digits that may be in each line of one box of a band.
func (b *block) triads(routes band, box int) (may [3]vec) {
	for line := range may {
		through := routesThrough(box, line)
		may[line] = b.or(routes[through[0]], routes[through[1]])
	}
	return may
}

// A box is where a band across meets a band down.
type box struct{ row, col int }

func (x box) bandAcross() int { return x.row }
func (x box) bandDown() int   { return 3 + x.col }

// cell returns the number in the grid of a cell of the box.
func (x box) cell(row, col int) int { return (3*x.row+row)*9 + 3*x.col + col }
