package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// A reading is what the lines of a block come to.
type reading struct {
	// drafts is empty if the lines are only decoration.
	drafts []*draft
	// isWhole says that the rows make up grids, with none left over.
	isWhole     bool
	rows, width int
}

func (d *decoder) readLines(lines []textLine) reading {
	rows, isSheet := d.cutRows(lines)
	if all(rows, func(r row) bool { return r.doubtful && !d.isSize(len(r.cells)) }) {
		return reading{}
	}
	r := reading{rows: len(rows), width: commonWidth(rows)}
	if drafts := d.rowsAsPuzzles(rows, r.width); drafts != nil {
		r.drafts, r.isWhole = drafts, true
		return r
	}
	var notes []string
	if isSheet {
		even, padded := evenOut(rows)
		if padded {
			notes = []string{noteShortRows}
		}
		var err error
		if rows, err = d.cropSheet(even); err != nil {
			r.drafts = []*draft{{line: lines[0].number, isGrid: true, err: err}}
			return r
		}
		r.width = commonWidth(rows)
	}
	grids := cutGrids(rows, r.width)
	for _, grid := range grids {
		g := d.readGrid(grid)
		g.notes = append(g.notes, notes...)
		r.drafts, r.isWhole = append(r.drafts, g), true
	}
	hasContent := func(r row) bool { return !r.doubtful && strings.Join(r.cells, "") != "" }
	if !r.isWhole && slices.ContainsFunc(rows, hasContent) {
		r.drafts = []*draft{{line: rows[0].line, isGrid: true, err: shapeError(rows, r.width)}}
	}
	return r
}

// cutGrids cuts rows into squares: as they are, or else without what may be rules or titles.
func cutGrids(rows []row, size int) [][]row {
	squares := func(rows []row) [][]row {
		if size < sudoku.MinSize || len(rows)%size != 0 {
			return nil
		}
		return slices.Collect(slices.Chunk(rows, size))
	}
	if grids := squares(rows); grids != nil {
		return grids
	}
	grids := squares(dropRows(rows, isDoubtful))
	hasOtherRules := len(bandsOf(rows)) > 1
	if grids != nil && !hasOtherRules && all(grids, func(grid []row) bool { return isEven(bandsOf(grid)) }) {
		return grids
	}
	return squares(withoutTitles(rows, size))
}

// bandsOf returns the number of rows in each stretch between rules.
func bandsOf(rows []row) []int {
	bands := []int{0}
	for i, r := range rows {
		if r.afterRule && i > 0 {
			bands = append(bands, 0)
		}
		bands[len(bands)-1]++
	}
	return bands
}

func isEven(counts []int) bool { return len(counts) > 0 && slices.Min(counts) == slices.Max(counts) }

func shapeError(rows []row, width int) error {
	if i := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) != width || r.cells[0] == misaligned }); i >= 0 && len(rows) > 2 {
		return rowError(rows[i], i, width)
	}
	advice := ""
	if len(rows) >= sudoku.MinSize && width >= 2*len(rows) {
		advice = "; if these are grids side by side, put them one under another"
	}
	return fmt.Errorf("not a square grid: %s of %s%s", plural(len(rows), "row"), plural(width, "cell"), advice)
}

func rowError(r row, index, width int) error {
	if len(r.cells) == 1 && r.cells[0] == misaligned {
		return lineError{r.line, fmt.Errorf("row %d is not aligned with the frame, so its blanks cannot be placed", index+1)}
	}
	return lineError{r.line, fmt.Errorf("row %d has %s, not %d", index+1, plural(len(r.cells), "cell"), width)}
}

// withoutTitles drops the single lines, such as numbers and dates, that stand before whole grids.
func withoutTitles(rows []row, width int) []row {
	var kept []row
	for i, r := range rows {
		if len(r.cells) == width || width == 0 || len(kept)%width != 0 || i+width >= len(rows) || !isTitle(r.text) {
			kept = append(kept, r)
		}
	}
	return kept
}

// rowsAsPuzzles reads each row as a small puzzle, unless symbols or a frame show a large grid.
func (d *decoder) rowsAsPuzzles(rows []row, width int) []*draft {
	size := sideOf(width)
	if size*size != width || size < sudoku.MinSize || !d.isSize(size) || d.format == Grid || d.format == Pencilmarks ||
		all(rows, isDoubtful) || len(rows) > 1 && strings.Contains(rows[0].text, "|") {
		return nil
	}
	fits := func(r row) bool { return len(r.cells) != width || d.size != 0 || fitsSize(r.cells, size) }
	if !all(rows, fits) && (len(rows)%width == 0 || 2*countFunc(rows, fits) <= len(rows)) {
		return nil
	}
	var drafts []*draft
	for i, r := range rows {
		if i > 0 || len(r.cells) == width || !isTitle(r.text) {
			drafts = append(drafts, &draft{line: r.line, cells: r.cells})
		}
	}
	return drafts
}

func (d *decoder) readGrid(rows []row) *draft {
	size := len(rows)
	g := &draft{line: rows[0].line, isGrid: true}
	for i, r := range rows {
		if len(r.cells) != size {
			g.err = rowError(r, i, size)
			return g
		}
		g.cells = append(g.cells, r.cells...)
	}
	if !hasSize(d.layout) {
		g.layout, g.err = drawnBoxes(rows)
	}
	return g
}

var errOddFrame = errors.New("the frame does not show equal boxes: give --box, or --regions for a jigsaw")

// drawnBoxes returns the boxes that bars, rules and gaps show, if they show any.
func drawnBoxes(rows []row) (sudoku.Layout, error) {
	size := len(rows)
	side := func(parts []int) int {
		if len(parts) > 1 && len(parts) < size && isEven(parts) {
			return parts[0]
		}
		return 0
	}
	height, width := side(bandsOf(rows)), side(rows[0].stacks)
	barred := strings.Contains(rows[0].text, "|") && all(rows, func(r row) bool { return len(r.stacks) > 1 })
	if !all(rows, func(r row) bool { return side(r.stacks) == width }) {
		width = 0
	}
	switch {
	case barred && width == 0, height*width != 0 && height*width != size:
		return sudoku.Layout{}, errOddFrame
	case height*width == 0 && isSquare(size), height+width == 0:
		return sudoku.Layout{}, nil
	case width == 0:
		width = size / height
	}
	return sudoku.Layout{BoxRows: size / width, BoxCols: width}, nil
}
