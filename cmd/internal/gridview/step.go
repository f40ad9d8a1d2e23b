package gridview

import (
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/logic"
)

// AppendStep draws the position before a step, with rows and columns numbered
// and the cells concerned marked. Pencilmarks are drawn if the step needs them.
func AppendStep(dst []byte, step logic.Step, clues sudoku.Grid, color bool) []byte {
	v := stepView{step, clues, color}
	width := 1
	if step.NeedsMarks() {
		for _, marks := range step.Position.Marks {
			width = max(width, marks.Len())
		}
	}
	heading := "   "
	for col := range 9 {
		if col%3 == 0 {
			heading += "  "
		}
		heading += fmt.Sprintf("%*d ", width, col+1)
	}
	dst = append(dst, strings.TrimRight(heading, " ")+"\n"...)
	f := newFrame(step.Position.Shape)
	for row := range f.rows {
		if f.rowLanes[row] {
			dst = fmt.Appendf(dst, "   %s\n", f.drawLane(row, width))
		}
		dst = fmt.Appendf(dst, "%2d %s\n", row+1, f.drawRow(row, width, func(c sudoku.Cell) string { return v.cell(c, width) }))
	}
	return fmt.Appendf(dst, "   %s\n", f.drawLane(f.rows, width))
}

type stepView struct {
	logic.Step
	clues sudoku.Grid
	color bool
}

// cell returns the text of a cell and the column after it. Without colour, that
// holds "!" for a cell that the step changes and "*" for one that it rests on.
func (v stepView) cell(c sudoku.Cell, width int) string {
	values, style, sign := v.Position.Marks[c], "", " "
	switch {
	case v.clues[c] != sudoku.Blank:
		style = bold
	case v.Position.Clues[c] != sudoku.Blank:
		style = cyan
	case !v.NeedsMarks():
		values = 0
	}
	if slices.Contains(v.Cells, c) {
		style, sign = onYellow, "*"
	}
	placed, eliminated := valuesAt(v.Placed, c), valuesAt(v.Eliminated, c)
	if placed|eliminated|valuesAt(v.Restored, c) != 0 {
		values, sign = values|placed, "!"
	}
	text := strings.Repeat(" ", width-max(values.Len(), 1))
	for value := range values.All() {
		switch digit := fmt.Sprint(int(value)); {
		case placed.Has(value):
			text += paint(digit, reversedGreen, v.color)
		case eliminated.Has(value):
			text += paint(digit, reversedRed, v.color)
		default:
			text += paint(digit, style, v.color)
		}
	}
	if values == 0 {
		text += paint(".", style, v.color)
	}
	if v.color {
		sign = " "
	}
	return text + sign
}

func valuesAt(candidates []logic.Candidate, cell sudoku.Cell) (values sudoku.ValueSet) {
	for _, c := range candidates {
		if c.Cell == cell {
			values |= sudoku.SetOf(c.Value)
		}
	}
	return values
}

// AppendCaption writes a step for a person: a heading, and the reason below it in short lines.
func AppendCaption(dst []byte, step logic.Step, color bool) []byte {
	dst = append(dst, paint(string(step.Technique), bold, color)...)
	if step.Rating > 0 {
		dst = fmt.Appendf(dst, " (%v)", step.Rating)
	}
	if effects := step.Effects(); effects != "" {
		dst = append(dst, ": "+effects...)
	}
	used := columns
	for word := range strings.FieldsSeq(step.Reason) {
		if used += 1 + len(word); used >= columns {
			dst, used = append(dst, "\n "...), 2+len(word)
		}
		dst = append(dst, " "+word...)
	}
	return append(dst, '\n')
}
