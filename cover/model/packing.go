package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/cover"
)

// A Packing asks to fill a board with pieces. Copies of a piece are alike, so
// swapping two makes no new solution; turning the whole board over does.
type Packing struct {
	Board  Shape
	Pieces []Piece
	Turns  Turns
	// Above holds the further layers of a board in three dimensions. Cells of the
	// same row and column lie on one another.
	Above []Shape
}

// Problem returns the packing as an exact-cover problem that declares its
// symmetries. The cells are items named like r1c2, or like r1c2l3 if there are
// layers, which is all that [NewPainter] needs to know.
func (p Packing) Problem() (*cover.Problem, error) {
	board := stack(p.Board, p.Above)
	if len(board) == 0 || len(p.Pieces) == 0 {
		return nil, errors.New("a packing needs a board and a piece")
	}
	m := &packer{board: board.moved(unmoved)}
	if err := m.orient(p.Pieces, p.Turns); err != nil {
		return nil, err
	}
	m.declareCells()
	for i := range m.pieces {
		m.pieces[i].declare(&m.builder)
	}
	for _, piece := range m.pieces {
		m.place(piece)
	}
	m.declareSymmetries()
	return m.builder.Build()
}

// A packer states one packing.
type packer struct {
	builder cover.Builder
	board   solid
	cells   map[cube]cover.Item
	pieces  []orientedPiece
}

type orientedPiece struct {
	Piece
	orientations []solid      // those that fit the box round the board
	counter      []cover.Item // the item that counts the copies, if they need one
}

func (m *packer) orient(pieces []Piece, turns Turns) error {
	_, room := m.board.extent()
	entriesPerCell := 0
	for _, piece := range pieces {
		body := piece.solid()
		if len(body) == 0 {
			return fmt.Errorf("piece %q has no cells", piece.Name)
		}
		if _, isCell := rowColumnCell(piece.Name); isCell {
			return fmt.Errorf("piece %q is named like a cell", piece.Name)
		}
		fitting := slices.DeleteFunc(body.orientations(turns), func(s solid) bool {
			_, size := s.extent()
			return size[layer] > room[layer] || size[row] > room[row] || size[column] > room[column]
		})
		m.pieces = append(m.pieces, orientedPiece{Piece: piece, orientations: fitting})
		entriesPerCell += len(fitting) * (len(body) + 1)
	}
	if entriesPerCell > cover.MaxEntries/len(m.board) {
		return fmt.Errorf("these pieces on a board of %d cells would pass the limit of %d entries", len(m.board), cover.MaxEntries)
	}
	return nil
}

// declareCells runs across the board's shortest side. A search that follows that
// order has a short frontier, which makes for early failures and few states to memoise.
func (m *packer) declareCells() {
	_, size := m.board.extent()
	axes := []axis{layer, row, column}
	slices.SortStableFunc(axes, func(a, b axis) int { return cmp.Compare(size[b], size[a]) })
	order := slices.SortedFunc(slices.Values(m.board), func(a, b cube) int {
		return cmp.Or(cmp.Compare(a[axes[0]], b[axes[0]]), cmp.Compare(a[axes[1]], b[axes[1]]), cmp.Compare(a[axes[2]], b[axes[2]]))
	})
	m.cells = make(map[cube]cover.Item, len(order))
	for _, c := range order {
		name := fmt.Sprintf("r%dc%d", c[row]+1, c[column]+1)
		if size[layer] > 1 {
			name += fmt.Sprintf("l%d", c[layer]+1)
		}
		m.cells[c] = m.builder.Primary(name)
	}
}

func (p *orientedPiece) declare(b *cover.Builder) {
	switch copies := p.copies(); copies {
	case AnyNumber():
	case cover.Bounds{Min: 0, Max: 1}:
		// More engines take a secondary item than take bounds.
		p.counter = []cover.Item{b.Secondary(p.Name)}
	default:
		p.counter = []cover.Item{b.PrimaryWithin(p.Name, copies)}
	}
}

// place adds an option for each way in which the piece lies on the board.
func (m *packer) place(piece orientedPiece) {
	var items []cover.Item
	for _, body := range piece.orientations {
	anchors:
		for _, anchor := range m.board {
			items = append(items[:0], piece.counter...)
			for _, c := range body {
				item, onBoard := m.cells[anchor.plus(c.minus(body[0]))]
				if !onBoard {
					continue anchors
				}
				items = append(items, item)
			}
			m.builder.Option(items...)
		}
	}
}

// CheckArea returns an error if the pieces' areas cannot add up to the board's,
// which a search may take very long to find out.
func (p Packing) CheckArea() error {
	var least, most, step int64
	for _, piece := range p.Pieces {
		area, copies := int64(len(piece.solid())), piece.copies()
		least, most = least+area*int64(copies.Min), most+area*int64(copies.Max)
		for copies.Min < copies.Max && area > 0 {
			step, area = area, step%area
		}
	}
	switch board := int64(len(stack(p.Board, p.Above))); {
	case board < least:
		return fmt.Errorf("the board has %d cells, but the pieces need %d", board, least)
	case board > most:
		return fmt.Errorf("the board has %d cells, but the pieces cover only %d", board, most)
	case step > 0 && (board-least)%step != 0:
		return fmt.Errorf("the board has %d cells, and no choice of the pieces has that area", board)
	}
	return nil
}
