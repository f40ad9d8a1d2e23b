package fpuzzles

import (
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// grid reads the clues, the given pencilmarks and the regions.
func (r *reader) grid(cells []fields) {
	const noRegion = -1
	usual := usualLabels(r.Size)
	labels := slices.Clone(usual)
	var colours []string
	for cell, keys := range cells {
		var entry scalar
		var marks []number
		isGiven := false
		for _, f := range keys {
			switch r.at(f); {
			case r.key == "region" && string(r.value) == "null":
				labels[cell] = noRegion
			case r.isUnset() || slices.Contains(harmlessCellKeys, r.key):
			case r.key == "region":
				labels[cell] = r.number(decode[scalar](r))
			case r.key == "value":
				entry = decode[scalar](r)
			case r.key == "given":
				isGiven = decode[bool](r)
			case r.key == "givenPencilMarks":
				marks = decode[[]number](r)
			case r.key == "c", r.key == "cArray", r.key == "parity":
				colours = append(colours, fmt.Sprintf("%s %s", cellID(r.Size, sudoku.Cell(cell)), decode[scalar](r)))
			default:
				r.unknown = append(r.unknown, r.key)
			}
		}
		if r.Where = "grid"; entry != "" && entry != "0" && isGiven {
			marks = []number{{entry}} // a given wins over its pencilmarks
		} else if entry != "" && entry != "0" {
			r.Notes = []string{board.NoteEntries}
		}
		if marks != nil {
			r.Allow(sudoku.Cell(cell), r.values(marks...)...)
		}
	}
	if colours != nil {
		r.Unread = r.Unread.With(doubt.Part{Name: "colours", Text: strings.Join(colours, ", ")})
	}
	if slices.Equal(labels, usual) {
		if board.UsualLayout(r.Size).BoxRows == 1 {
			r.ReplaceBoxes(nil)
		}
		return
	}
	r.regions, r.Where = [][]sudoku.Cell{}, ""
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

// usualLabels gives each cell the number of its usual box.
func usualLabels(size int) []int {
	shape, _ := sudoku.NewShape(board.UsualLayout(size)) // the size is that of a board
	return board.Labels(board.Regions(shape))
}

// readSolution reads a list of values or of rows, or a string.
func (r *reader) readSolution() {
	text := string(r.value)
	if text[0] != '[' {
		text = string(decode[scalar](r))
	}
	r.setSolution(text)
}

// setSolution takes values with separators, or a character for each.
func (r *reader) setSolution(text string) {
	values := token.Words(text)
	if len(values) != r.Size*r.Size {
		values = token.Characters(strings.Join(values, ""))
	}
	grid, err := sudoku.Grid(nil), error(nil)
	for cell, value := range values {
		if v := token.Value(token.WholeNumber(value)); 1 <= v && v <= r.Size {
			grid = append(grid, sudoku.Value(v))
		} else if err == nil {
			err = fmt.Errorf("r%dc%d is blank", cell/r.Size+1, cell%r.Size+1)
		}
	}
	if len(values) != r.Size*r.Size {
		err = fmt.Errorf("%s, not %d", token.Plural(len(values), "cell"), r.Size*r.Size)
	}
	switch {
	case err != nil && r.Stated == nil:
		r.StatedErr = err
	case err != nil:
	case r.Stated != nil && !slices.Equal(grid, r.Stated):
		r.Unread = r.Unread.With(doubt.Part{Name: "a second solution", Text: grid.String()})
	default:
		r.Stated, r.StatedErr = grid, nil
	}
}
