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
}

// Problem returns the packing as an exact-cover problem. The cells are items
// named like r1c2, which is all that [NewPainter] needs to know.
func (p Packing) Problem() (*cover.Problem, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	var b cover.Builder
	board := p.Board.normalized()
	cells := declareCells(&b, board)
	pieceItems := declarePieces(&b, p.Pieces)
	for i, piece := range p.Pieces {
		for _, shape := range piece.Shape.orientations(p.Turns) {
			for _, anchor := range board {
				if items, fits := place(shape, anchor, cells); fits {
					b.Option(slices.Concat(pieceItems[i], items)...)
				}
			}
		}
	}
	return b.Build()
}

func (p Packing) check() error {
	if len(p.Board) == 0 || len(p.Pieces) == 0 {
		return errors.New("a packing needs a board and a piece")
	}
	entriesPerCell := 0
	for _, piece := range p.Pieces {
		if len(piece.Shape) == 0 {
			return fmt.Errorf("piece %q has no cells", piece.Name)
		}
		if _, isCell := rowColumnCell(piece.Name); isCell {
			return fmt.Errorf("piece %q is named like a cell", piece.Name)
		}
		entriesPerCell += len(piece.Shape.orientations(p.Turns)) * (len(piece.Shape) + 1)
	}
	if entriesPerCell > cover.MaxEntries/len(p.Board) {
		return fmt.Errorf("these pieces on a board of %d cells would pass the limit of %d entries", len(p.Board), cover.MaxEntries)
	}
	return nil
}

// declareCells runs across the board's shorter side. A search that follows that
// order has a short frontier, which makes for early failures and few states to memoise.
func declareCells(b *cover.Builder, board Shape) map[Cell]cover.Item {
	if _, size := board.extent(); size.Column > size.Row {
		board = slices.Clone(board)
		slices.SortStableFunc(board, func(a, b Cell) int { return cmp.Compare(a.Column, b.Column) })
	}
	cells := make(map[Cell]cover.Item, len(board))
	for _, cell := range board {
		cells[cell] = b.Primary(fmt.Sprintf("r%dc%d", cell.Row+1, cell.Column+1))
	}
	return cells
}

// declarePieces returns for each piece the item that counts its copies, if it needs one.
func declarePieces(b *cover.Builder, pieces []Piece) [][]cover.Item {
	items := make([][]cover.Item, len(pieces))
	for i, piece := range pieces {
		switch copies := piece.copies(); copies {
		case AnyNumber():
		case cover.Bounds{Min: 0, Max: 1}:
			// More engines take a secondary item than take bounds.
			items[i] = []cover.Item{b.Secondary(piece.Name)}
		default:
			items[i] = []cover.Item{b.PrimaryWithin(piece.Name, copies)}
		}
	}
	return items
}

// place puts the first cell of shape on anchor, and returns the cells covered.
func place(shape Shape, anchor Cell, cells map[Cell]cover.Item) (items []cover.Item, fits bool) {
	for _, cell := range shape {
		item, onBoard := cells[anchor.plus(cell.minus(shape[0]))]
		if !onBoard {
			return nil, false
		}
		items = append(items, item)
	}
	return items, true
}

// CheckArea returns an error if the pieces' areas cannot add up to the board's,
// which a search may take very long to find out.
func (p Packing) CheckArea() error {
	var least, most, step int64
	for _, piece := range p.Pieces {
		area, copies := int64(len(piece.Shape)), piece.copies()
		least, most = least+area*int64(copies.Min), most+area*int64(copies.Max)
		for copies.Min < copies.Max && area > 0 {
			step, area = area, step%area
		}
	}
	switch board := int64(len(p.Board)); {
	case board < least:
		return fmt.Errorf("the board has %d cells, but the pieces need %d", board, least)
	case board > most:
		return fmt.Errorf("the board has %d cells, but the pieces cover only %d", board, most)
	case step > 0 && (board-least)%step != 0:
		return fmt.Errorf("the board has %d cells, and no choice of the pieces has that area", board)
	}
	return nil
}
