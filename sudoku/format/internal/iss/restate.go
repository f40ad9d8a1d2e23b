package iss

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// restate writes a rule in other items than its own, and reports whether it could.
func (w *writer) restate(r sudoku.Rule) bool {
	switch r := r.(type) {
	case rule.Odd:
		w.item("", w.given(r.Cell, w.shape.AllValues()&0x5555))
	case rule.Even:
		w.item("", w.given(r.Cell, w.shape.AllValues()&0xaaaa))
	case rule.DisjointSets:
		for _, set := range board.DisjointSets(board.Regions(w.shape)) {
			w.item("AllDifferent", set)
		}
	case rule.Quad:
		w.item("ContainAtLeast", join(r.Values, "_"), r.Cells)
	case rule.LittleKiller:
		return w.native(rule.Sum{Sum: r.Sum, Cells: r.Cells(w.shape)})
	case rule.PillArrow:
		weights := slices.Repeat([]int{-1}, len(r.Pill)+len(r.Shaft))
		for i, weight := len(r.Pill)-1, 1; i >= 0; i, weight = i-1, weight*10 {
			weights[i] = weight
		}
		return w.native(rule.Sum{Cells: slices.Concat(r.Pill, r.Shaft), Weights: weights})
	case rule.Minimum:
		w.eachBorder(r.Cells, func(in, out sudoku.Cell) { w.item("GreaterThan", out, in) })
	case rule.Maximum:
		w.eachBorder(r.Cells, func(in, out sudoku.Cell) { w.item("GreaterThan", in, out) })
	case rule.SlowThermo:
		w.table("Pair", "SlowThermo", w.relation(rule.SlowThermo{Cells: firstTwo}), r.Cells)
	case rule.Nabner:
		w.table("PairX", "Nabner", w.relation(rule.Nabner{Cells: firstTwo}), r.Cells)
	case rule.PairX:
		for i, first := range r.Cells {
			for _, later := range r.Cells[i+1:] {
				w.table("Pair", r.Name, r.Table.Allows, []sudoku.Cell{first, later})
			}
		}
	case rule.Entropic:
		for i := range max(len(r.Cells)-2, 1) {
			w.table("PairX", "Entropic", w.relation(rule.Entropic{Cells: firstTwo}), r.Cells[i:min(i+3, len(r.Cells))])
		}
	case rule.WhiteDot:
		w.pair(fmt.Sprint("Difference ", cmp.Or(r.Difference, 1)), rule.WhiteDot{B: 1, Difference: r.Difference}, r.A, r.B)
	case rule.BlackDot:
		w.pair(fmt.Sprint("Ratio ", cmp.Or(r.Ratio, 2)), rule.BlackDot{B: 1, Ratio: r.Ratio}, r.A, r.B)
	case rule.X:
		w.item("Sum", 10, r.A, r.B)
	case rule.V:
		w.item("Sum", 5, r.A, r.B)
	case rule.GreaterThan:
		w.item("Thermo", r.B, r.A)
	case rule.StrictWhiteDots:
		w.withoutDots("Not consecutive", []sudoku.Rule{rule.WhiteDot{B: 1}})
	case rule.StrictBlackDots:
		var banned []sudoku.Rule
		for _, other := range w.shape.Rules() {
			if dot, ok := other.(rule.BlackDot); ok {
				banned = append(banned, rule.BlackDot{B: 1, Ratio: dot.Ratio})
			}
		}
		if banned == nil {
			banned = append(banned, rule.BlackDot{B: 1})
		}
		w.withoutDots("Not in ratio", banned)
	case rule.StrictKropki:
		return w.restate(rule.StrictWhiteDots{}) && w.restate(rule.StrictBlackDots{})
	case rule.Indexing:
		w.boxIndexing(r.Cells)
	default:
		return false
	}
	return true
}

var firstTwo = []sudoku.Cell{0, 1}

// relation returns what a rule on the first two cells of a grid allows them.
func (w *writer) relation(r sudoku.Rule) func(a, b sudoku.Value) bool {
	return func(a, b sudoku.Value) bool { return r.Holds(w.shape, sudoku.Grid{a, b}) }
}

func (w *writer) pair(name string, onFirstTwo sudoku.Rule, a, b sudoku.Cell) {
	w.table("Pair", name, w.relation(onFirstTwo), []sudoku.Cell{a, b})
}

func (w *writer) table(item, name string, allowed func(a, b sudoku.Value) bool, lists ...[]sudoku.Cell) {
	args := []any{keyOf(rule.NewTable(w.size, allowed)), nameArg(name)}
	for i, cells := range lists {
		if i > 0 {
			args = append(args, "")
		}
		args = append(args, cells)
	}
	w.item(item, args...)
}

// eachBorder visits each of some cells with each neighbour that is not one of them.
func (w *writer) eachBorder(cells []sudoku.Cell, visit func(in, out sudoku.Cell)) {
	for _, in := range cells {
		for out := range sudoku.Cell(w.shape.NumCells()) {
			if board.Adjacent(w.size, in, out) && !slices.Contains(cells, out) {
				visit(in, out)
			}
		}
	}
}

// withoutDots says that neighbours with no dot between them keep none of some rules on the first two cells.
func (w *writer) withoutDots(name string, banned []sudoku.Rule) {
	dotted := map[[2]sudoku.Cell]bool{}
	for _, r := range w.shape.Rules() {
		switch r := r.(type) {
		case rule.WhiteDot:
			dotted[[2]sudoku.Cell{min(r.A, r.B), max(r.A, r.B)}] = true
		case rule.BlackDot:
			dotted[[2]sudoku.Cell{min(r.A, r.B), max(r.A, r.B)}] = true
		}
	}
	var lists [][]sudoku.Cell
	for cell := range sudoku.Cell(w.shape.NumCells()) {
		w.eachBorder([]sudoku.Cell{cell}, func(a, b sudoku.Cell) {
			if a < b && !dotted[[2]sudoku.Cell{a, b}] {
				lists = append(lists, []sudoku.Cell{a, b})
			}
		})
	}
	w.table("Pair", name, func(a, b sudoku.Value) bool {
		return !slices.ContainsFunc(banned, func(r sudoku.Rule) bool { return w.relation(r)(a, b) })
	}, lists...)
}

// boxIndexing ties each of some cells to every other cell of its region.
func (w *writer) boxIndexing(cells []sudoku.Cell) {
	for _, region := range board.Regions(w.shape) {
		for own, cell := range region {
			for place, target := range region {
				if target != cell && slices.Contains(cells, cell) {
					allowed := func(v, there sudoku.Value) bool { return int(v) != place+1 || int(there) == own+1 }
					w.table("Pair", "Box index", allowed, []sudoku.Cell{cell, target})
				}
			}
		}
	}
}
