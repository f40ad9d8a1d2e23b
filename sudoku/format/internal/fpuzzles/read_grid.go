package fpuzzles

import (
	"encoding/json"
	"slices"
	"strconv"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// grid reads the clues, the given pencilmarks and the regions.
func (r *reader) grid(cells []fields) {
	const noRegion = -1
	usual := board.Labels(board.UsualBoxes(r.Size))
	labels := slices.Clone(usual)
	for cell, keys := range cells {
		var entry scalar
		isGiven := false
		for _, r.field = range keys {
			switch {
			case r.key == "region" && string(r.value) == "null":
				labels[cell] = noRegion
			case r.isUnset() || slices.Contains(harmlessCellKeys, r.key):
			case r.key == "region":
				labels[cell] = r.number(decode[scalar](r), 0)
			case r.key == "value":
				entry = decode[scalar](r)
			case r.key == "given":
				isGiven = decode[bool](r)
			case r.key == "givenPencilMarks":
				r.Allow(sudoku.Cell(cell), r.values(decode[[]number](r)...)...)
			case r.key == "c", r.key == "cArray", r.key == "parity":
				r.note(noteDrawings)
			default:
				r.unknown = append(r.unknown, r.key)
			}
		}
		if r.key = "grid"; entry != "" && entry != "0" && isGiven {
			r.Allow(sudoku.Cell(cell), r.values(number{entry})...)
		} else if entry != "" && entry != "0" {
			r.note(noteEntries)
		}
	}
	if slices.Equal(labels, usual) {
		if board.UsualLayout(r.Size).BoxRows == 1 {
			r.ReplaceBoxes(nil)
		}
		return
	}
	r.regions = [][]sudoku.Cell{}
	for _, region := range board.Groups(labels) {
		switch {
		case labels[region[0]] == noRegion:
		case len(region) != r.Size:
			r.Failf("unsupported shape: the region at %s has %d cells, not %d", cellID(r.Size, region[0]), len(region), r.Size)
		default:
			r.regions = append(r.regions, region)
		}
	}
	r.ReplaceBoxes(r.regions)
}

// solution reads a list of values, or a string of digits.
func (r *reader) solution() {
	var list []scalar
	if json.Unmarshal(r.value, &list) != nil {
		for _, digit := range decode[scalar](r) {
			list = append(list, scalar(digit))
		}
	}
	r.Solution = nil
	for _, text := range list {
		if n, _ := strconv.Atoi(string(text)); 1 <= n && n <= r.Size {
			r.Solution = append(r.Solution, sudoku.Value(n))
		}
	}
	if len(r.Solution) != len(list) || len(list) != r.Size*r.Size {
		r.Solution = nil
		r.note(noteSolution)
	}
}
