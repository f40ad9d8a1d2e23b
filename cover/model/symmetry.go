package model

import (
	"slices"

	"example.com/exactcover/cover"
)

// declareSymmetries declares enough of the motions that keep the board and the
// set of pieces to make all the others.
func (m *packer) declareSymmetries() {
	declared := []motion{unmoved}
	for _, candidate := range motions() {
		if slices.Contains(declared, candidate) {
			continue
		}
		cells, keepsBoard := m.moveCells(candidate)
		if !keepsBoard {
			continue
		}
		if pieces, keepsPieces := m.movePieces(candidate); keepsPieces {
			m.builder.Symmetry(append(cells, pieces...)...)
			declared = combinations(declared, candidate)
		}
	}
}

func (m *packer) moveCells(by motion) (moves [][2]cover.Item, ok bool) {
	for i, image := range m.board.images(by) {
		to, onBoard := m.cells[image]
		if !onBoard {
			return nil, false
		}
		moves = append(moves, [2]cover.Item{m.cells[m.board[i]], to})
	}
	return moves, true
}

// movePieces matches each piece with the one that it turns into. That is itself,
// unless a mirror makes it its twin, as with the two screws of the Soma cube.
func (m *packer) movePieces(by motion) (moves [][2]cover.Item, ok bool) {
	unmatched := slices.Clone(m.pieces)
	for _, piece := range m.pieces {
		var images []solid
		for _, body := range piece.orientations {
			images = append(images, body.moved(by))
		}
		i := slices.IndexFunc(unmatched, func(twin orientedPiece) bool {
			return twin.copies() == piece.copies() && len(twin.orientations) == len(images) &&
				!slices.ContainsFunc(images, func(image solid) bool { return !slices.ContainsFunc(twin.orientations, image.equals) })
		})
		if i < 0 {
			return nil, false
		}
		moves = append(moves, pairs(piece.counter, unmatched[i].counter)...)
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	return moves, true
}
