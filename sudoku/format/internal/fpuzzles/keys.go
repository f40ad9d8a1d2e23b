package fpuzzles

import (
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// readers has a function for each key that lists rules. It reads one object of the list.
var readers = map[string]func(*reader, object){
	"killercage":  func(r *reader, o object) { r.Add(rule.Cage{Sum: r.number(o.Value, 0), Cells: r.cells(o.Cells)}) },
	"extraregion": func(r *reader, o object) { r.Add(rule.AllDifferent{Cells: r.cells(o.Cells)}) },
	"quadruple":   func(r *reader, o object) { r.Add(rule.Quad{Values: r.values(o.Values...), Cells: r.cells(o.Cells)}) },
	"clone":       (*reader).clone,

	"odd":           func(r *reader, o object) { r.Add(rule.Odd{Cell: r.cell(o.Cell)}) },
	"even":          func(r *reader, o object) { r.Add(rule.Even{Cell: r.cell(o.Cell)}) },
	"minimum":       func(r *reader, o object) { r.minimum = append(r.minimum, r.cell(o.Cell)) },
	"maximum":       func(r *reader, o object) { r.maximum = append(r.maximum, r.cell(o.Cell)) },
	"rowindexer":    indexer(rule.RowIndex),
	"columnindexer": indexer(rule.ColumnIndex),
	"boxindexer":    indexer(rule.BoxIndex),

	"thermometer":     lines[rule.Thermo],
	"slowthermometer": lines[rule.SlowThermo],
	"palindrome":      lines[rule.Palindrome],
	"renban":          sets[rule.Renban],
	"betweenline":     lines[rule.Between],
	"regionsumline":   lines[rule.RegionSumLine],
	"entropicline":    lines[rule.Entropic],
	"zipperline":      lines[rule.Zipper],
	"nabner":          sets[rule.Nabner],
	"doublearrow":     lines[rule.DoubleArrow],
	"modularline":     (*reader).modular,
	"lockout":         (*reader).lockout,
	"whispers":        (*reader).whispers,
	"arrow":           (*reader).arrow,

	"difference": (*reader).difference,
	"ratio":      (*reader).ratio,
	"xv":         (*reader).xv,

	"littlekillersum": (*reader).littleKiller,
	"sandwichsum":     outside(func(n int, v rule.View) sudoku.Rule { return rule.Sandwich{Sum: n, View: v} }),
	"xsum":            outside(func(n int, v rule.View) sudoku.Rule { return rule.XSum{Sum: n, View: v} }),
	"skyscraper":      outside(func(n int, v rule.View) sudoku.Rule { return rule.Skyscraper{Count: n, View: v} }),
}

// directions are in the order of [rule.Direction].
var directions = [...]struct {
	name       string
	rows, cols int
}{{"DR", 1, 1}, {"DL", 1, -1}, {"UL", -1, -1}, {"UR", -1, 1}}

// place reads a name like R1C12, and counts from 0. It may lie outside the grid.
func (r *reader) place(id string) (row, col int) {
	rowText, colText, _ := strings.Cut(strings.TrimPrefix(strings.ToUpper(id), "R"), "C")
	row, rowErr := strconv.Atoi(rowText)
	col, colErr := strconv.Atoi(colText)
	if rowErr != nil || colErr != nil {
		r.failf("%.20q is not the name of a cell", id)
	}
	return row - 1, col - 1
}

func (r *reader) cell(id string) sudoku.Cell {
	cell, ok := r.Cell(r.place(id))
	if !ok {
		r.failf("%.20q is not a cell of a %dx%[2]d grid", id, r.Size)
	}
	return cell
}

func (r *reader) cells(ids []string) (cells []sudoku.Cell) {
	r.CheckLength(len(ids))
	for _, id := range ids {
		cells = append(cells, r.cell(id))
	}
	return cells
}

// lines returns the lines of an object, less any that is only a click.
func (r *reader) lines(o object) (lines [][]sudoku.Cell) {
	if o.Lines == nil {
		r.failf(`it has no "lines"`)
	}
	for _, ids := range o.Lines {
		if cells := r.cells(ids); len(cells) > 1 {
			lines = append(lines, cells)
		}
	}
	return lines
}

func (r *reader) pair(o object) (a, b sudoku.Cell) {
	if len(o.Cells) != 2 {
		r.failf("it has %d cells, not 2", len(o.Cells))
		return 0, 0
	}
	return r.cell(o.Cells[0]), r.cell(o.Cells[1])
}

// positive is like number, for the rules in which 0 would stand for the default.
func (r *reader) positive(text scalar) int {
	n := r.number(text, 0)
	if n == 0 && text != "" {
		r.failf("the value 0 is not supported")
	}
	return n
}

// isBlank reports whether a clue has no value, which makes it a drawing.
func (r *reader) isBlank(o object) bool {
	isBlank := o.Value == "" || o.Value == "?"
	if isBlank {
		r.leaveUnread(o)
	}
	return isBlank
}

func lines[R board.CellsRule](r *reader, o object) {
	for _, cells := range r.lines(o) {
		r.Add(R{Cells: cells})
	}
}

// sets reads lines whose order does not matter, and which may therefore close a loop or cross themselves.
func sets[R board.CellsRule](r *reader, o object) {
	for _, cells := range r.lines(o) {
		r.Add(R{Cells: board.Distinct(cells)})
	}
}

func indexer(index rule.Index) func(*reader, object) {
	return func(r *reader, o object) { r.Add(rule.Indexing{Index: index, Cells: r.cells(o.Cells)}) }
}

func outside(newClue func(int, rule.View) sudoku.Rule) func(*reader, object) {
	return func(r *reader, o object) {
		if r.isBlank(o) {
			return
		}
		row, col := r.place(o.Cell)
		for side := range rule.Bottom + 1 {
			for _, index := range []int{row, col} {
				if view := (rule.View{From: side, Index: index}); 0 <= index && index < r.Size && clueID(r.Size, view) == placeID(row, col) {
					r.Add(newClue(r.number(o.Value, 0), view))
					return
				}
			}
		}
		r.failf("%.20q is not beside a row or a column", o.Cell)
	}
}

func (r *reader) clone(o object) {
	if len(o.Cells) != len(o.CloneCells) {
		r.failf("%d cells are cloned into %d", len(o.Cells), len(o.CloneCells))
		return
	}
	for i, id := range o.Cells {
		kept, gone := r.original[r.cell(id)], r.original[r.cell(o.CloneCells[i])]
		for cell, original := range r.original {
			if original == gone {
				r.original[cell] = kept
			}
		}
	}
}

// addGathered adds the rules that come from several objects.
func (r *reader) addGathered() {
	if r.minimum != nil {
		r.Add(rule.Minimum{Cells: r.minimum})
	}
	if r.maximum != nil {
		r.Add(rule.Maximum{Cells: r.maximum})
	}
	for _, clones := range board.Groups(r.original) {
		if len(clones) > 1 {
			r.Add(rule.SameValues{Sets: slices.Collect(slices.Chunk(clones, 1))})
		}
	}
}

func (r *reader) modular(o object) {
	for _, cells := range r.lines(o) {
		r.Add(rule.Modular{Modulus: 3, Cells: cells})
	}
}

func (r *reader) lockout(o object) {
	for _, cells := range r.lines(o) {
		r.Add(rule.Lockout{Gap: r.Size / 2, Cells: cells})
	}
}

func (r *reader) whispers(o object) {
	for _, cells := range r.lines(o) {
		r.Add(rule.Whisper{Difference: r.number(o.Value, (r.Size+1)/2), Cells: cells})
	}
}

// arrow reads a bulb and its shafts, each of which starts in the bulb.
func (r *reader) arrow(o object) {
	bulb, shafts := r.cells(o.Cells), r.lines(o)
	if len(shafts) == 0 {
		r.leaveUnread(o)
	}
	for _, line := range shafts {
		switch {
		case !slices.Contains(bulb, line[0]):
			r.failf("the line from %s does not start in its bulb", cellID(r.Size, line[0]))
		case len(bulb) == 1:
			r.Add(rule.Arrow{Bulb: bulb[0], Shaft: line[1:]})
		default:
			r.Add(rule.PillArrow{Pill: bulb, Shaft: line[1:]})
		}
	}
}

func (r *reader) difference(o object) {
	a, b := r.pair(o)
	r.Add(rule.WhiteDot{A: a, B: b, Difference: r.positive(o.Value)})
}

func (r *reader) ratio(o object) {
	a, b := r.pair(o)
	r.Add(rule.BlackDot{A: a, B: b, Ratio: r.positive(o.Value)})
}

func (r *reader) xv(o object) {
	switch a, b := r.pair(o); {
	case r.isBlank(o):
	case strings.EqualFold(string(o.Value), "X"):
		r.Add(rule.X{A: a, B: b})
	case strings.EqualFold(string(o.Value), "V"):
		r.Add(rule.V{A: a, B: b})
	default:
		r.failf("the value %.20q is not X or V", o.Value)
	}
}

func (r *reader) littleKiller(o object) {
	if o.Value == "0" || o.Value == "?" || r.isBlank(o) { // setters write these for a sum that is not given
		return
	}
	row, col := r.place(o.Cell)
	for direction, step := range directions {
		if first, ok := r.Cell(row+step.rows, col+step.cols); ok && step.name == o.Direction {
			r.Add(rule.LittleKiller{Sum: r.number(o.Value, 0), First: first, Direction: rule.Direction(direction)})
			return
		}
	}
	r.failf("the direction %.20q from %.20q does not lead into the grid", o.Direction, o.Cell)
}
