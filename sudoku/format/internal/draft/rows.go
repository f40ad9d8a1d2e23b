package draft

import (
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Row is the cells of a line of a drawing, or of an inner array.
type Row struct {
	Line  int
	Cells []string
}

// Width returns the commonest number of cells in a row, or the greatest of those.
func Width(rows []Row) int {
	counts, best := map[int]int{}, 0
	for _, r := range rows {
		if width := len(r.Cells); width > 0 {
			if counts[width]++; counts[width] > counts[best] || counts[width] == counts[best] && width > best {
				best = width
			}
		}
	}
	return best
}

// RowsAsPuzzles reads each row as a small puzzle, or returns nil if the symbols show a large grid.
func (h *Hints) RowsAsPuzzles(rows []Row, width int) (puzzles []*Draft) {
	size := Side(width)
	if size*size != width || size < sudoku.MinSize || !h.IsSize(size) || h.Notation == Grid || h.Notation == Pencilmarks {
		return nil
	}
	fitting := token.Count(rows, func(r Row) bool { return len(r.Cells) != width || h.Size != 0 || fitsSize(r.Cells, size) })
	if fitting < len(rows) && (len(rows)%width == 0 || 2*fitting <= len(rows)) {
		return nil
	}
	for _, r := range rows {
		puzzles = append(puzzles, &Draft{Line: r.Line, Cells: r.Cells})
	}
	return puzzles
}

// Square returns the grid that has these rows. It is faulty unless there are width of them, each that long.
func Square(rows []Row, width int) *Draft {
	d := &Draft{Line: rows[0].Line, HasRows: true}
	if i := slices.IndexFunc(rows, func(r Row) bool { return len(r.Cells) != width }); i >= 0 && len(rows) > 2 {
		d.FaultLine, d.Err = rows[i].Line, fmt.Errorf("row %d has %s, not %d", i+1, token.Plural(len(rows[i].Cells), "cell"), width)
	} else if len(rows) != width || i >= 0 {
		d.Err = fmt.Errorf("not a square grid: %s of %s", token.Plural(len(rows), "row"), token.Plural(width, "cell"))
		if len(rows) >= sudoku.MinSize && width >= 2*len(rows) {
			d.Err = fmt.Errorf("%w; if these are grids side by side, put them one under another", d.Err)
		}
	} else {
		for _, r := range rows {
			d.Cells = append(d.Cells, r.Cells...)
		}
	}
	return d
}
