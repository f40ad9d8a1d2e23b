package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
)

// A Painter makes pictures of the solutions of one packing.
type Painter struct {
	problem *cover.Problem
	board   map[cover.Item]cube
	corner  cube
	size    cube
}

// NewPainter takes any problem whose cells are named by row and column: like
// r1c2, like 1,2 or (1,2), or like 12 with a digit or a small letter for each.
// A third coordinate, as in r1c2l3, 1,2,3 or 123, is the layer, and the layers are
// drawn side by side. An option's first other item labels its piece.
func NewPainter(p *cover.Problem) (*Painter, error) {
	board, err := boardOf(p)
	if err != nil {
		return nil, err
	}
	corner, size := solid(slices.Collect(maps.Values(board))).extent()
	return &Painter{p, board, corner, size}, nil
}

// A Picture shows a solution of a packing.
type Picture struct {
	size  Cell
	pitch int // in columns, from one layer to the next
	tiles []*tile
	at    map[Cell]*tile
}

// A tile is a piece in its place.
type tile struct {
	label string
	cells Shape // in reading order, a layer after another
	color color
}

// A color is light enough for black text. It is one of a terminal's 256.
type color struct {
	rgb      string
	terminal int
}

var palette = [...]color{
	{"#ffafaf", 217}, {"#87d7ff", 117}, {"#ffd75f", 221}, {"#87d787", 114},
	{"#d7afff", 183}, {"#ffaf5f", 215}, {"#5fd7d7", 80}, {"#d7ff87", 192},
	{"#ff87d7", 212}, {"#87afff", 111}, {"#d7af87", 180}, {"#d0d0d0", 252},
}

// Paint returns the picture of a solution.
func (p *Painter) Paint(solution []cover.Option) (Picture, error) {
	if err := p.problem.Verify(solution); err != nil {
		return Picture{}, err
	}
	picture := Picture{size: Cell{p.size[row], p.size[layer]*p.pitch() - 1}, pitch: p.pitch(), at: map[Cell]*tile{}}
	// In the order of the options, a piece keeps its colour from picture to picture.
	for _, option := range slices.Sorted(slices.Values(solution)) {
		t := p.tileOf(option)
		if len(t.cells) == 0 {
			continue
		}
		if t.label == "" && p.size[layer] > 1 { // or nothing would join its parts in several layers
			t.label = strconv.Itoa(len(picture.tiles) + 1)
		}
		t.color = picture.freeColor(t.cells)
		picture.tiles = append(picture.tiles, t)
		for _, cell := range t.cells {
			if picture.at[cell] != nil {
				return Picture{}, fmt.Errorf("this is no packing: options overlap in row %d, column %d", cell.Row+1, cell.Column%picture.pitch+1)
			}
			picture.at[cell] = t
		}
	}
	return picture, nil
}

func (p *Painter) pitch() int { return p.size[column] + 1 }

func (p *Painter) tileOf(option cover.Option) *tile {
	t := &tile{}
	for _, entry := range p.problem.Entries(option) {
		if c, isCell := p.board[entry.Item]; isCell {
			c = c.minus(p.corner)
			t.cells = append(t.cells, Cell{c[row], c[layer]*p.pitch() + c[column]})
		} else if t.label == "" {
			t.label = p.problem.ItemName(entry.Item)
		}
	}
	slices.SortFunc(t.cells, func(a, b Cell) int {
		return cmp.Or(cmp.Compare(a.Column/p.pitch(), b.Column/p.pitch()), inReadingOrder(a, b))
	})
	return t
}

// freeColor returns the next colour in turn that no neighbour of cells has.
func (p Picture) freeColor(cells Shape) color {
	taken := map[color]bool{}
	for _, cell := range cells {
		for _, near := range cell.neighbors(p.pitch) {
			if t := p.at[near]; t != nil {
				taken[t.color] = true
			}
		}
	}
	turn := len(p.tiles)
	for tries := 0; tries < len(palette) && taken[palette[turn%len(palette)]]; tries++ {
		turn++
	}
	return palette[turn%len(palette)]
}

// wallAbove and wallLeftOf report whether an outline runs along that side of a cell.
func (p Picture) wallAbove(c Cell) bool  { return p.at[c] != p.at[c.minus(Cell{1, 0})] }
func (p Picture) wallLeftOf(c Cell) bool { return p.at[c] != p.at[c.minus(Cell{0, 1})] }

// labelAt labels a flat piece in its middle. In layers it labels every cell,
// since the parts of a piece may not touch there.
func (p Picture) labelAt(c Cell) string {
	if t := p.at[c]; t != nil && (p.size.Column >= p.pitch || t.cells[len(t.cells)/2] == c) {
		return t.label
	}
	return ""
}
