package fpuzzles

import (
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// A drawing repeats a rule that f-puzzles itself lacks, so that it shows there
// and in SudokuPad. The tools that know the rule drop the drawing by its name.
type drawing struct {
	object
	Outline string  `json:"outlineC,omitempty"`
	Width   float64 `json:"width,omitempty"`
	Font    string  `json:"fontC,omitempty"`
	Size    float64 `json:"size,omitempty"`
}

// line writes a rule along a line, and reports whether r is one that it could write.
func (w *writer) line(r sudoku.Rule) bool {
	path := func(cells ...sudoku.Cell) object { return object{Lines: [][]string{w.ids(cells...)}} }
	drawn := func(key, name, colour string, o object) bool {
		w.add("line", drawing{object: object{Lines: o.Lines, FromConstraint: name}, Outline: colour, Width: 0.3})
		return w.add(key, o)
	}
	switch r := r.(type) {
	case rule.Thermo:
		return w.add("thermometer", path(r.Cells...))
	case rule.GreaterThan:
		return w.add("thermometer", path(r.B, r.A))
	case rule.Palindrome:
		return w.add("palindrome", path(r.Cells...))
	case rule.Between:
		return w.add("betweenline", path(r.Cells...))
	case rule.Arrow:
		return w.line(rule.PillArrow{Pill: []sudoku.Cell{r.Bulb}, Shaft: r.Shaft})
	case rule.PillArrow:
		start := slices.MinFunc(r.Pill, func(a, b sudoku.Cell) int { return w.distance(a, r.Shaft[0]) - w.distance(b, r.Shaft[0]) })
		o := path(append([]sudoku.Cell{start}, r.Shaft...)...)
		o.Cells = w.ids(r.Pill...)
		return w.add("arrow", o)
	case rule.Whisper:
		o := path(r.Cells...)
		if o.Value = text(r.Difference); r.Difference == (w.size+1)/2-1 {
			return drawn("whispers", "Dutch Whispers", "#F5A623", o)
		}
		// The script that adds whispers to f-puzzles deletes those of any other difference.
		return r.Difference == (w.size+1)/2 && drawn("whispers", "German Whispers", "#5FD35F", o)
	case rule.Lockout:
		return r.Gap == w.size/2 && drawn("lockout", "Lockout", "#AABEEF", path(r.Cells...))
	case rule.SlowThermo:
		return drawn("slowthermometer", "Slow Thermometer", "#9DB8E8", path(r.Cells...))
	case rule.Renban:
		return drawn("renban", "Renban", "#E08AE0", path(r.Cells...))
	case rule.Nabner:
		return drawn("nabner", "Nabner", "#E3C33B", path(r.Cells...))
	case rule.RegionSumLine:
		return drawn("regionsumline", "Region Sum Line", "#5CC0F0", path(r.Cells...))
	case rule.Entropic:
		return drawn("entropicline", "Entropic Line", "#FFC4A3", path(r.Cells...))
	case rule.Modular:
		return r.Modulus == 3 && drawn("modularline", "Modular Line", "#4FC4B4", path(r.Cells...))
	case rule.Zipper:
		return drawn("zipperline", "Zipper Line", "#B9A7F0", path(r.Cells...))
	case rule.DoubleArrow:
		return drawn("doublearrow", "Double Arrow", "#E07070", path(r.Cells...))
	}
	return false
}

// distance returns the square of the distance between two cells.
func (w *writer) distance(a, b sudoku.Cell) int {
	rows, cols := int(a)/w.size-int(b)/w.size, int(a)%w.size-int(b)%w.size
	return rows*rows + cols*cols
}

func (w *writer) outside(key, name string, view rule.View, clue int) bool {
	id := clueID(w.size, view)
	w.add("text", drawing{object: object{Cells: []string{id}, Value: text(clue), FromConstraint: name}, Font: "#000000", Size: 0.7})
	return w.add(key, object{Cell: id, Value: text(clue)})
}
