package iss

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// readers has a function for each item that can be read. It takes all the arguments.
var readers = map[string]func(*reader){
	"":      (*reader).givens,
	"Given": (*reader).givens,
	"Shape": func(r *reader) { r.args = nil },

	"NoBoxes":         func(*reader) {},
	"Jigsaw":          (*reader).jigsaw,
	"Diagonal":        (*reader).diagonal,
	"DisjointSets":    (*reader).disjointSets,
	"Windoku":         (*reader).windoku,
	"AntiKnight":      flag(rule.AntiKnight{}),
	"AntiKing":        flag(rule.AntiKing{}),
	"AntiConsecutive": flag(rule.AntiConsecutive{}),
	"StrictKropki":    flag(rule.StrictKropki{}),
	"StrictXV":        flag(rule.StrictXV{}),

	"Cage":            (*reader).cage,
	"Sum":             (*reader).sum,
	"Quad":            (*reader).quad,
	"ContainAtLeast":  (*reader).containAtLeast,
	"SameValues":      (*reader).sameValues,
	"AllDifferent":    func(r *reader) { r.Add(rule.AllDifferent{Cells: board.Distinct(r.cells(1))}) },
	"CountingCircles": cellsOnly[rule.CountingCircles],

	"Thermo":        cellsOnly[rule.Thermo],
	"DoubleArrow":   cellsOnly[rule.DoubleArrow],
	"Renban":        cellsOnly[rule.Renban],
	"Palindrome":    cellsOnly[rule.Palindrome],
	"Between":       cellsOnly[rule.Between],
	"RegionSumLine": cellsOnly[rule.RegionSumLine],
	"Entropic":      cellsOnly[rule.Entropic],
	"Zipper":        cellsOnly[rule.Zipper],
	"Arrow":         (*reader).arrow,
	"PillArrow":     (*reader).pillArrow,
	"Whisper":       (*reader).whisper,
	"Lockout":       func(r *reader) { r.Add(rule.Lockout{Gap: r.number(r.next()), Cells: r.cells(2)}) },
	"Modular":       func(r *reader) { r.Add(rule.Modular{Modulus: r.number(r.next()), Cells: r.cells(1)}) },

	"WhiteDot":    dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.WhiteDot{A: a, B: b} }),
	"BlackDot":    dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.BlackDot{A: a, B: b} }),
	"X":           dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.X{A: a, B: b} }),
	"V":           dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.V{A: a, B: b} }),
	"GreaterThan": dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.GreaterThan{A: a, B: b} }),
	"Pair":        pairs[rule.Pair](keyDigits),
	"PairX":       pairs[rule.PairX](keyDigits),
	"Binary":      pairs[rule.Pair](oldKeyDigits),
	"BinaryX":     pairs[rule.PairX](oldKeyDigits),

	"LittleKiller": (*reader).littleKiller,
	"Indexing":     (*reader).indexing,
	"Sandwich":     func(r *reader) { r.Add(rule.Sandwich{Sum: r.number(r.next()), View: r.view(r.next())}) },
	"XSum":         bothEnds(func(n int, v rule.View) sudoku.Rule { return rule.XSum{Sum: n, View: v} }),
	"Skyscraper":   bothEnds(func(n int, v rule.View) sudoku.Rule { return rule.Skyscraper{Count: n, View: v} }),
}

func flag(whole sudoku.Rule) func(*reader) { return func(r *reader) { r.Add(whole) } }

func cellsOnly[R board.CellsRule](r *reader) { r.Add(R{Cells: r.cells(1)}) }

// dots reads an item that binds each two of its cells that share a side.
func dots(newDot func(a, b sudoku.Cell) sudoku.Rule) func(*reader) {
	return func(r *reader) {
		cells := r.cells(2)
		for i := 0; i < len(cells) && r.Err() == nil; i++ {
			isAdjacent := func(other sudoku.Cell) bool { return board.Adjacent(r.Size, cells[i], other) }
			if !slices.ContainsFunc(cells, isAdjacent) {
				r.failf("%s shares a side with none of its other cells", cellID(r.Size, cells[i]))
			}
			for _, other := range cells[i+1:] {
				if isAdjacent(other) {
					r.Add(newDot(cells[i], other))
				}
			}
		}
	}
}

// bothEnds reads a row or column, and a clue at either end or both.
func bothEnds(newClue func(int, rule.View) sudoku.Rule) func(*reader) {
	return func(r *reader) {
		near := r.view(r.next())
		far := rule.View{From: rule.Right, Index: near.Index}
		if near.From == rule.Top {
			far.From = rule.Bottom
		}
		for _, view := range []rule.View{near, far} {
			if clue := r.next(); clue != "" {
				r.Add(newClue(r.number(clue), view))
			}
		}
	}
}

func (r *reader) givens() {
	for len(r.args) > 0 {
		id, list, found := strings.Cut(r.next(), "_")
		cell := r.cell(id)
		if !found {
			r.failf("%s has no value", id)
		}
		r.Allow(cell, r.values(strings.FieldsFunc(list, func(c rune) bool { return c == '_' }))...)
	}
}

func (r *reader) cage() {
	sum := 0
	if text := r.next(); text != "" {
		sum = r.number(text)
	}
	cells := r.cells(1)
	if each := board.Distinct(cells); len(each) < len(cells) {
		// A cell counts towards the sum as often as it is listed.
		if r.Add(rule.Cage{Cells: each}); sum != 0 {
			r.Add(rule.Sum{Sum: sum, Cells: cells})
		}
		return
	}
	r.Add(rule.Cage{Sum: sum, Cells: cells})
}

func (r *reader) sum() {
	total, weights, isWeighted := strings.Cut(r.next(), "_=_")
	sum := rule.Sum{Sum: r.number(total), Cells: r.cells(1)}
	if isWeighted {
		for weight := range strings.SplitSeq(weights, "_") {
			sum.Weights = append(sum.Weights, r.number(weight))
		}
	}
	r.Add(sum)
}

func (r *reader) quad() {
	corner := r.cell(r.next())
	if _, ok := r.Cell(int(corner)/r.Size+1, int(corner)%r.Size+1); !ok {
		r.failf("%s is not the top left of four cells", cellID(r.Size, corner))
	}
	r.Add(rule.Quad{Values: r.values(r.args), Cells: square(r.Size, corner)})
	r.args = nil
}

func square(size int, corner sudoku.Cell) []sudoku.Cell {
	below := corner + sudoku.Cell(size)
	return []sudoku.Cell{corner, corner + 1, below, below + 1}
}

func (r *reader) containAtLeast() {
	quad := rule.Quad{Values: r.values(strings.Split(r.next(), "_")), Cells: r.cells(1)}
	if len(quad.Values) > 4 {
		r.failf("more than four values are not supported")
	}
	r.Add(quad)
}

func (r *reader) sameValues() {
	sets, cells := r.number(r.next()), r.cells(2)
	if sets < 2 || len(cells)%sets != 0 {
		r.failf("%d cells do not make %d sets of one size", len(cells), sets)
		return
	}
	r.Add(rule.SameValues{Sets: slices.Collect(slices.Chunk(cells, len(cells)/sets))})
}

func (r *reader) arrow() {
	cells := r.cells(2)
	r.Add(rule.Arrow{Bulb: cells[0], Shaft: cells[1:]})
}

func (r *reader) pillArrow() {
	length := r.number(r.next())
	if length != 2 && length != 3 {
		r.failf("its pill has %d cells, not 2 or 3", length)
		return
	}
	cells := r.cells(length + 1)
	slices.Sort(cells[:length])
	r.Add(rule.PillArrow{Pill: cells[:length:length], Shaft: cells[length:]})
}

func (r *reader) whisper() {
	difference := 5
	if len(r.args) > 0 && strings.IndexAny(r.args[0], "Rr") != 0 {
		difference = r.number(r.next())
	}
	r.Add(rule.Whisper{Difference: difference, Cells: r.cells(1)})
}

func (r *reader) littleKiller() {
	sum, first := r.number(r.next()), r.cell(r.next())
	direction, ok := directionFrom(r.Size, first)
	if !ok {
		r.failf("no diagonal starts at %s", cellID(r.Size, first))
	}
	r.Add(rule.LittleKiller{Sum: sum, First: first, Direction: direction})
}

// directionFrom returns the way that the diagonal named by a cell runs, which its edge settles.
func directionFrom(size int, first sudoku.Cell) (_ rule.Direction, ok bool) {
	switch row, col, last := int(first)/size, int(first)%size, size-1; {
	case col == 0 && row < last:
		return rule.DownRight, true
	case row == 0:
		return rule.DownLeft, true
	case col == last:
		return rule.UpLeft, row < last
	default:
		return rule.UpRight, row == last && col > 0
	}
}

func (r *reader) indexing() {
	kind := r.next()
	index, ok := map[string]rule.Index{"C": rule.ColumnIndex, "R": rule.RowIndex}[kind]
	if !ok {
		r.failf("its kind is %.20q, not C or R", kind)
	}
	r.Add(rule.Indexing{Index: index, Cells: r.cells(1)})
}
