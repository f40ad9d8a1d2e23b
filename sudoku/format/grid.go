package format

import (
	"errors"
	"fmt"
	"regexp"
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

// readBlock reads lines as they are and, if they have them, without the names of rows and columns.
func (d *decoder) readBlock(lines []textLine) reading {
	body, columns := withoutColumnNames(lines)
	unnamed, hasRowNames := withoutRowNames(body)
	if columns > 0 && hasRowNames {
		if r := d.readLines(unnamed); r.isWhole && r.width == columns {
			return r
		}
	}
	plain := d.readLines(lines)
	if plain.isWhole {
		return plain
	}
	if columns > 0 {
		if r := d.readLines(body); r.isWhole && r.width == columns {
			return r
		}
	}
	if unnamed, hasRowNames = withoutRowNames(lines); hasRowNames {
		if r := d.readLines(unnamed); r.isWhole {
			return r
		}
	}
	return plain
}

var rowLabel = regexp.MustCompile(`^\s*"?((?i:row|r)?\s?\d{1,2}|[A-Za-z])"?[.)]?[\s:|!│║┃,;]`)

// counts reports whether names go 1, 2, 3 or 0, 1, 2 or A, B, C, perhaps skipping I.
func counts(names []string) bool {
	previous := 0
	for i, name := range names {
		if number := strings.TrimLeftFunc(name, func(r rune) bool { return !isDigit(r) }); number != "" {
			name = number
		}
		v := canonicalValue(name)
		if i == 0 && v != 0 && v != 1 && name != "A" && name != "a" || i > 0 && v != previous+1 && !(strings.EqualFold(name, "J") && v == previous+2) {
			return false
		}
		previous = v
	}
	return len(names) >= sudoku.MinSize
}

// withoutColumnNames drops a first line that numbers the columns, and its copy at the bottom.
func withoutColumnNames(lines []textLine) (body []textLine, columns int) {
	first := slices.IndexFunc(lines, func(line textLine) bool { return !isRule(line.text) })
	if first < 0 {
		return lines, 0
	}
	names := words(lines[first].text)
	if len(names) < sudoku.MinSize {
		names = characters(strings.Join(names, ""))
	}
	if !counts(names) {
		return lines, 0
	}
	body = lines[first+1:]
	if last := len(body) - 1; last >= len(names) && strings.TrimSpace(body[last].text) == strings.TrimSpace(lines[first].text) {
		body = body[:last]
	}
	return body, len(names)
}

// withoutRowNames drops the name before each row, and its copy after a frame.
func withoutRowNames(lines []textLine) (unnamed []textLine, ok bool) {
	var names []string
	for _, line := range lines {
		if line.text != "" && !isRule(line.text) {
			match := rowLabel.FindStringSubmatch(line.text)
			if match == nil {
				return lines, false
			}
			names = append(names, match[1])
			rest := line.text[len(match[0]):]
			if end := strings.TrimSuffix(strings.TrimSpace(rest), match[1]); strings.ContainsAny(match[0], "|!│║┃") || strings.HasSuffix(strings.TrimSpace(end), "|") && strings.HasPrefix(strings.TrimSpace(rest), "|") {
				rest = strings.TrimLeft(line.text[len(strings.TrimRight(match[0], "|!│║┃")):], " ")
				if framed := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(rest), match[1])); strings.LastIndexFunc(framed, isBar) > strings.LastIndexFunc(framed, func(r rune) bool { return !isBar(r) }) && strings.Count(line.text, "|") != 3 {
					rest = framed
				}
			}
			line.text = rest
		}
		unnamed = append(unnamed, line)
	}
	return unnamed, counts(names)
}

func (d *decoder) readLines(lines []textLine) reading {
	rows, isSheet := d.cutRows(lines)
	if len(rows) == 0 {
		return reading{}
	}
	r := reading{rows: len(rows), width: commonWidth(rows)}
	if drafts := d.rowsAsPuzzles(rows, r.width); drafts != nil {
		r.drafts, r.isWhole = drafts, true
		return r
	}
	var notes []string
	if isSheet {
		var err error
		if rows, notes, err = d.cropSheet(rows); err != nil {
			r.drafts = []*draft{{line: lines[0].number, isGrid: true, err: err}}
			return r
		}
		r.width = commonWidth(rows)
	}
	sure := dropRows(rows, func(r row) bool { return r.doubtful })
	for _, attempt := range [][]row{rows, sure, withoutTitles(rows, r.width)} {
		if r.width >= sudoku.MinSize && len(attempt) > 0 && len(attempt)%r.width == 0 {
			for grid := range slices.Chunk(attempt, r.width) {
				g := d.readGrid(grid)
				g.notes = append(g.notes, notes...)
				r.drafts = append(r.drafts, g)
			}
			r.isWhole = true
			return r
		}
	}
	if slices.ContainsFunc(sure, func(r row) bool { return slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" }) }) {
		r.drafts = []*draft{{line: rows[0].line, isGrid: true, err: shapeError(rows, r.width)}}
	}
	return r
}

func shapeError(rows []row, width int) error {
	if i := slices.IndexFunc(rows, func(r row) bool { return len(r.cells) != width || r.cells[0] == misaligned }); i >= 0 && len(rows) > 2 {
		return rowError(rows[i], i, width)
	}
	return fmt.Errorf("%s of %s do not make a square grid", plural(len(rows), "row"), plural(width, "cell"))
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
		slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.text, "|") && len(rows) > 1 }) {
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
	bands := []int{0}
	for i, r := range rows {
		if r.afterRule && i > 0 {
			bands = append(bands, 0)
		}
		bands[len(bands)-1]++
	}
	side := func(parts []int) int {
		if len(parts) > 1 && len(parts) < size && slices.Min(parts) == slices.Max(parts) {
			return parts[0]
		}
		return 0
	}
	height, width := side(bands), side(rows[0].stacks)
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
