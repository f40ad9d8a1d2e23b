package grid

import (
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// readSamurai reads rows of 18, 21 and 9 cells, whose holes are spaces or are left out.
// Those with fillers are squares like any other, until their cells get values.
func readSamurai(lines []draft.Line) (r Reading, ok bool) {
	const sure = 7 // so many rows have two widths
	var rows []draft.Row
	for _, line := range lines {
		cells := token.Characters(strings.Join(token.Words(line.Text), ""))
		isBlanks := len(cells) == draft.SamuraiWidth(len(rows)%draft.SamuraiSide) && !strings.Contains(line.Text, "+") &&
			slices.ContainsFunc(lines, func(l draft.Line) bool { return hasCells(l) && strings.Contains(l.Text, cells[0]) })
		if len(cells) > 0 && (hasCells(line) || isBlanks) {
			rows = append(rows, draft.Row{Line: line.Number, Cells: cells})
		}
		if n := len(rows); n > 0 && n <= sure && len(rows[n-1].Cells) != draft.SamuraiWidth(n-1) {
			return r, false
		}
	}
	r = Reading{Rows: len(rows), Width: draft.SamuraiSide, IsWhole: len(rows)%draft.SamuraiSide == 0}
	for rows := range slices.Chunk(rows, draft.SamuraiSide) {
		d := &draft.Draft{Line: rows[0].Line, HasRows: true}
		for i, row := range rows {
			if d.Cells = append(d.Cells, row.Cells...); len(row.Cells) != draft.SamuraiWidth(i) && d.Err == nil {
				d.FaultLine, d.Err = row.Line, fmt.Errorf("row %d of a Samurai has %s, not %d", i+1, token.Plural(len(row.Cells), "cell"), draft.SamuraiWidth(i))
			}
		}
		if len(rows) < draft.SamuraiSide && d.Err == nil {
			d.Err = fmt.Errorf("a Samurai has %d rows, not %d", draft.SamuraiSide, len(rows))
		}
		r.Drafts = append(r.Drafts, d)
	}
	return r, len(rows) >= sure
}
