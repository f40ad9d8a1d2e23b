package iss

import (
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// jigsaw reads a label for each cell. The one label that has another number of
// cells than a row, if there is one, marks the cells that are in no region.
func (r *reader) jigsaw() {
	if len(r.args) == 2 {
		r.next() // an older form names the shape first
	}
	labels := []rune(r.next())
	if len(labels) != r.Size*r.Size {
		r.failf("it has %d labels, not %d", len(labels), r.Size*r.Size)
		return
	}
	groups := board.Groups(labels)
	regions := slices.DeleteFunc(slices.Clone(groups), func(cells []sudoku.Cell) bool { return len(cells) != r.Size })
	switch {
	case len(regions) < len(groups)-1:
		r.failf("its regions do not have %d cells each", r.Size)
	case r.noBoxes && r.regions == nil:
		r.regions = regions
	case len(regions) == r.Size:
		r.Add(rule.Jigsaw{Regions: board.Labels(regions)})
	default:
		r.AddGroups(regions)
	}
}

func (r *reader) diagonal() {
	slope := r.number(r.next())
	if slope != 1 && slope != -1 {
		r.failf("its direction is %d, not 1 or -1", slope)
	}
	r.Add(rule.Diagonal{Rising: slope == 1})
}

// disjointSets goes by the usual boxes, even where they are not units.
func (r *reader) disjointSets() {
	if r.noBoxes && board.UsualLayout(r.Size).BoxRows > 1 {
		r.AddGroups(board.DisjointSets(board.UsualBoxes(r.Size)))
	} else {
		r.Add(rule.DisjointSets{})
	}
}

// windoku has windows of the shape of the usual boxes, square or not.
func (r *reader) windoku() {
	box := board.UsualLayout(r.Size)
	if box.BoxRows == box.BoxCols || box.BoxRows == 1 {
		r.Add(rule.Windoku{})
		return
	}
	for top := 1; top+box.BoxRows < r.Size; top += box.BoxRows + 1 {
		for left := 1; left+box.BoxCols < r.Size; left += box.BoxCols + 1 {
			window := board.UsualBoxes(r.Size)[0]
			for i := range window {
				window[i] += sudoku.Cell(top*r.Size + left)
			}
			r.Add(rule.AllDifferent{Cells: window})
		}
	}
}
