package grid

import (
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file finds the grids in rows that a spreadsheet saved. An empty field may
// be a blank, or a margin round a grid, or a gap between two.

// WidestGap is the most empty rows between two grids.
const WidestGap = 3

const noteShortRows = "short rows filled up with blanks at their end"

var (
	errUnclearEdge = fmt.Errorf("%w: an empty row or column at the edge may or may not belong to the grid; "+
		"delete it, or write 0 in one of its cells", draft.ErrAmbiguous)
	errLastGridShort = errors.New("the last of these grids lacks some rows")
)

// cropSheet returns the rows of the grids alone, or all rows if it finds no grids.
func (h reader) cropSheet(rows []row) ([]row, error) {
	width := commonWidth(rows)
	usedRows, usedCols, largest := make([]bool, len(rows)), make([]bool, width), 0
	for i, r := range rows {
		for j, cell := range r.Cells {
			if cell != "" && len(r.Cells) != width {
				return rows, nil
			}
			if cell != "" {
				usedRows[i], usedCols[j], largest = true, true, max(largest, token.Value(cell))
			}
		}
	}
	isLargeGrid := len(rows) == width && width >= 12 && h.IsSize(width) // however few its values
	for _, size := range h.sheetSizes(width, largest) {
		keptCols := slices.DeleteFunc(placements(usedCols, size), func(kept []int) bool { return len(kept) != size })
		keptRows := placements(usedRows, size)
		if ways := len(keptCols) * len(keptRows); ways == 1 {
			return crop(rows, keptRows[0], keptCols[0]), nil
		} else if ways > 1 && !isLargeGrid {
			return nil, errUnclearEdge
		}
	}
	if hasGaps(usedRows, width) {
		return nil, errLastGridShort
	}
	return rows, nil
}

func crop(rows []row, keptRows, keptCols []int) []row {
	cropped := make([]row, len(keptRows))
	for i, from := range keptRows {
		cropped[i] = row{Row: draft.Row{Line: rows[from].Line, Cells: make([]string, len(keptCols))}}
		for j, col := range keptCols {
			if col < len(rows[from].Cells) {
				cropped[i].Cells[j] = rows[from].Cells[col]
			}
		}
	}
	return cropped
}

// evenOut undoes two habits: a delimiter after the last cell, and leaving out the empty fields at the end.
func evenOut(rows []row) (even []row, padded bool) {
	trimmed, width, used := slices.Clone(rows), 1, 1
	var emptyInside, emptyAtEnd, written bool
	for i, r := range rows {
		end := len(r.Cells)
		for end > 0 && r.Cells[end-1] == "" {
			end--
		}
		trimmed[i].Cells = r.Cells[:end:end]
		first := max(0, slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" }))
		emptyInside = emptyInside || slices.Contains(r.Cells[first:end], "")
		emptyAtEnd = emptyAtEnd || end < len(r.Cells)
		written = written || slices.ContainsFunc(r.Cells, func(cell string) bool { return cell != "" && token.IsBlank(cell) })
		width, used = max(width, len(r.Cells)), max(used, end)
	}
	switch {
	case !emptyInside && (written || len(rows)%used == 0 && len(rows)%width != 0):
		return trimmed, false
	case written || emptyAtEnd || !emptyInside:
		return rows, false
	}
	for i, r := range trimmed {
		padded = padded || len(r.Cells) < width
		trimmed[i].Cells = append(r.Cells, make([]string, width-len(r.Cells))...)
	}
	return trimmed, padded
}

// sheetSizes lists the sizes that a grid in so many columns may have, the likeliest first.
func (h reader) sheetSizes(width, largest int) []int {
	if h.Size != 0 {
		return []int{h.Size}
	}
	sizes := []int{width, draft.ClassicSize, draft.HexSize, draft.MaxSymbolSize, 12, 6, 4}
	if largest <= draft.ClassicSize && width > draft.ClassicSize {
		sizes[0], sizes[1] = draft.ClassicSize, width
	}
	return slices.DeleteFunc(sizes, func(size int) bool {
		switch {
		case size >= width:
			return size > width || !h.IsSize(size)
		case size < draft.ClassicSize: // only on good evidence, as it may be a sparse 9x9
			return largest != size || width > size+2
		}
		return size < largest && size < draft.HexSize
	})
}

// placements lists the ways to lay equally spaced grids over rows or columns, so
// that all the used ones are in a grid. A way that leaves no margin is the only one.
func placements(used []bool, size int) [][]int {
	total := token.Count(used, func(is bool) bool { return is })
	if len(used) == size {
		return [][]int{lay(used, 0, size, 0)}
	}
	if side := draft.Side(size); side*side == size && len(used) == size+side-1 {
		if kept := lay(append(used[:len(used):len(used)], false), 0, side, 1); len(kept) == size && covers(kept, used) == total {
			return [][]int{kept} // the boxes are set apart
		}
	}
	var ways [][]int
	for start := 0; start+size <= len(used) && !slices.Contains(used[:start], true); start++ {
		for gap := WidestGap; gap >= 0; gap-- {
			if gap == 0 && hasGaps(used[start:], size) {
				break
			}
			kept := lay(used, start, size, gap)
			if len(kept) == 0 || covers(kept, used) != total || slices.ContainsFunc(ways, func(way []int) bool { return slices.Equal(way, kept) }) {
				continue
			}
			if margin := len(used) - 1 - kept[len(kept)-1]; start == 0 && len(kept) > size && (margin == 0 || margin == gap) {
				return [][]int{kept}
			}
			ways = append(ways, kept)
		}
	}
	return ways
}

// hasGaps reports whether empty rows come too regularly to belong to grids that touch.
func hasGaps(used []bool, size int) bool {
	const enough = 3
	for gap := 1; gap <= WidestGap && len(used) > enough*(size+gap); gap++ {
		regular := true
		for i := 0; regular && i < len(used); i++ {
			regular = !used[i] || i%(size+gap) < size
		}
		if regular {
			return true
		}
	}
	return false
}

// lay returns the indexes of stretches of a size, with gaps between them, until nothing used is left.
func lay(used []bool, start, size, gap int) []int {
	var kept []int
	for ; start+size <= len(used) && (len(kept) == 0 || slices.Contains(used[start:], true)); start += size + gap {
		for i := range size {
			kept = append(kept, start+i)
		}
	}
	return kept
}

func covers(kept []int, used []bool) int {
	return token.Count(kept, func(i int) bool { return used[i] })
}
