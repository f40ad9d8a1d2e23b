package fpuzzles

import (
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// A form says which fields an object has.
type form uint8

const (
	onCell  form = iota // "cell"
	onCells             // "cells"
	onEdge              // two "cells"
	onLines             // "lines", each a rule
	onSets              // "lines" whose order does not matter, and which may therefore close a loop or cross themselves
	beside              // a "cell" outside the grid
	special             // the reader and the writer have a case for it
)

// A kind is a key that lists rules. The reader and the writer both go by it.
type kind struct {
	key      string
	form     form
	pattern  sudoku.Rule
	hasValue bool
	// f-puzzles itself lacks some, so tools repeat them as a drawing of this name and ink.
	drawing, ink string
}

// kinds returns those of a grid of some size. Of two with one key, or whose patterns fit one rule, the first is the usual one.
func kinds(size int) []kind {
	return []kind{
		{"killercage", onCells, rule.Cage{}, true, "", ""},
		{"extraregion", onCells, rule.AllDifferent{}, false, "", ""},
		{"rowindexer", onCells, rule.Indexing{Index: rule.RowIndex}, false, "Row Indexer", ""},
		{"boxindexer", onCells, rule.Indexing{Index: rule.BoxIndex}, false, "Box Indexer", ""},
		{"columnindexer", onCells, rule.Indexing{Index: rule.ColumnIndex}, false, "Column Indexer", ""},
		{"odd", onCell, rule.Odd{}, false, "", ""},
		{"even", onCell, rule.Even{}, false, "", ""},
		{"difference", onEdge, rule.WhiteDot{}, true, "", ""},
		{"ratio", onEdge, rule.BlackDot{}, true, "", ""},

		{"thermometer", onLines, rule.Thermo{}, false, "", ""},
		{"palindrome", onLines, rule.Palindrome{}, false, "", ""},
		{"betweenline", onLines, rule.Between{}, false, "", ""},
		{"slowthermometer", onLines, rule.SlowThermo{}, false, "Slow Thermometer", "#9DB8E8"},
		{"regionsumline", onLines, rule.RegionSumLine{}, false, "Region Sum Line", "#5CC0F0"},
		{"entropicline", onLines, rule.Entropic{}, false, "Entropic Line", "#FFC4A3"},
		{"modularline", onLines, rule.Modular{Modulus: 3}, false, "Modular Line", "#4FC4B4"},
		{"zipperline", onLines, rule.Zipper{}, false, "Zipper Line", "#B9A7F0"},
		{"doublearrow", onLines, rule.DoubleArrow{}, false, "Double Arrow", "#E07070"},
		{"lockout", onLines, rule.Lockout{Gap: size / 2}, false, "Lockout", "#AABEEF"},
		{"renban", onSets, rule.Renban{}, false, "Renban", "#E08AE0"},
		{"nabner", onSets, rule.Nabner{}, false, "Nabner", "#E3C33B"},
		// The script that adds whispers to f-puzzles deletes those of any other difference.
		{"whispers", onLines, rule.Whisper{Difference: (size + 1) / 2}, true, "German Whispers", "#5FD35F"},
		{"whispers", onLines, rule.Whisper{Difference: (size+1)/2 - 1}, true, "Dutch Whispers", "#F5A623"},

		{"sandwichsum", beside, rule.Sandwich{}, true, "", ""},
		{"xsum", beside, rule.XSum{}, true, "X Sum", "#000000"},
		{"skyscraper", beside, rule.Skyscraper{}, true, "Skyscraper", "#000000"},
	}
}

// specialKeys list rules for which the reader and the writer have a case.
var specialKeys = []string{"quadruple", "clone", "minimum", "maximum", "arrow", "xv", "littlekillersum"}

// kindOf returns the first kind that has a key, and whether it lists rules.
func kindOf(key string, size int) (kind, bool) {
	all := kinds(size)
	if i := slices.IndexFunc(all, func(k kind) bool { return k.key == key }); i >= 0 {
		return all[i], true
	}
	return kind{key: key, form: special}, slices.Contains(specialKeys, key)
}

// directions are in the order of [rule.Direction].
var directions = []string{"DR", "DL", "UL", "UR"}

// readObject reads one object of a list.
func (r *reader) readObject(k kind, o object) {
	if k.form == beside && r.isBlank(o) {
		return
	}
	var p board.Parts
	if k.hasValue {
		p.Number = r.number(o.Value)
	}
	switch k.form {
	case onCell:
		p.Cells = r.cells([]string{o.Cell})
	case onCells:
		p.Cells = r.cells(o.Cells)
	case onEdge:
		if p.Cells = r.pair(o); p.Number == 0 && o.Value != "" {
			r.Failf("the value 0 is not supported") // it would stand for the default
		}
	case onLines, onSets:
		if k.hasValue && o.Value != "" {
			k.pattern = rule.Whisper{} // no other line has a value
		}
		for _, p.Cells = range r.lines(o) {
			if k.form == onSets {
				p.Cells = board.Distinct(p.Cells)
			}
			r.Add(p.As(k.pattern))
		}
		return
	case beside:
		r.AddOutside(k.pattern, p.Number, r.place(o.Cell))
		return
	case special:
		r.readSpecial(o)
		return
	}
	r.Add(p.As(k.pattern))
}

func (r *reader) readSpecial(o object) {
	switch r.key {
	case "quadruple":
		r.Add(rule.Quad{Values: r.values(o.Values...), Cells: r.cells(o.Cells)})
	case "minimum":
		r.minimum = append(r.minimum, r.cell(o.Cell))
	case "maximum":
		r.maximum = append(r.maximum, r.cell(o.Cell))
	case "clone":
		if len(o.Cells) != len(o.CloneCells) {
			r.Failf("%d cells are cloned into %d", len(o.Cells), len(o.CloneCells))
			return
		}
		for i, id := range o.Cells {
			board.Join(r.clones, r.cell(id), r.cell(o.CloneCells[i]))
		}
	case "arrow":
		bulb, lines := r.cells(o.Cells), r.lines(o)
		if len(lines) == 0 {
			r.leaveUnread(o)
		}
		for _, line := range lines {
			r.AddArrow(bulb, line)
		}
	case "xv":
		p, pattern := board.Parts{Cells: r.pair(o)}, map[string]sudoku.Rule{"X": rule.X{}, "V": rule.V{}}[strings.ToUpper(string(o.Value))]
		if pattern != nil {
			r.Add(p.As(pattern))
		} else if !r.isBlank(o) {
			r.Failf("the value %.20q is not X or V", o.Value)
		}
	case "littlekillersum":
		if o.Value == "0" || o.Value == "?" || r.isBlank(o) { // setters write these for a sum that is not given
			return
		}
		at, direction := r.place(o.Cell), slices.Index(directions, o.Direction)
		if direction < 0 || !r.AddLittleKiller(r.number(o.Value), at, rule.Direction(direction)) {
			r.Failf("the direction %.20q from %.20q does not lead into the grid", o.Direction, o.Cell)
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
	for _, cells := range board.Groups(r.clones) {
		r.AddClones(cells)
	}
}

// place reads a name like R1C12, and counts from 0. It may lie outside the grid.
func (r *reader) place(id string) sudoku.Place {
	rowText, colText, _ := strings.Cut(strings.TrimPrefix(strings.ToUpper(id), "R"), "C")
	row, rowErr := strconv.Atoi(rowText)
	col, colErr := strconv.Atoi(colText)
	if rowErr != nil || colErr != nil {
		r.Failf("%.20q is not the name of a cell", id)
	}
	return sudoku.Place{Row: row - 1, Col: col - 1}
}

func (r *reader) cell(id string) sudoku.Cell {
	at := r.place(id)
	cell, ok := r.Cell(at.Row, at.Col)
	if !ok {
		r.Failf("%.20q is not a cell of a %dx%[2]d grid", id, r.Size)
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
		r.Failf(`it has no "lines"`)
	}
	for _, ids := range o.Lines {
		if cells := r.cells(ids); len(cells) > 1 {
			lines = append(lines, cells)
		}
	}
	return lines
}

// isBlank reports whether a clue has no value, which makes it a drawing.
func (r *reader) isBlank(o object) bool {
	isBlank := o.Value == "" || o.Value == "?"
	if isBlank {
		r.leaveUnread(o)
	}
	return isBlank
}

func (r *reader) pair(o object) []sudoku.Cell {
	if len(o.Cells) != 2 {
		r.Failf("it has %d cells, not 2", len(o.Cells))
		return make([]sudoku.Cell, 2)
	}
	return r.cells(o.Cells)
}
