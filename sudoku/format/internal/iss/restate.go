package iss

import (
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/internal/primitive"
	"example.com/exactcover/sudoku/rule"
)

// restate writes the primitives of a rule, for each of which ISS has an item, and reports whether it could.
func (w *writer) restate(r sudoku.Rule) bool {
	m := w.shape.Primitives(r)
	if len(m.Matches)+len(m.Pieces)+len(m.Partitions) > 0 {
		return false
	}
	for _, unit := range m.Units {
		w.item("AllDifferent", cellsOf(unit.Cells))
	}
	for _, group := range m.Groups {
		w.item("AllDifferent", cellsOf(group))
	}
	return w.system(m.System, board.Name(r))
}

func cellsOf(given []primitive.Cell) (cells []sudoku.Cell) {
	for _, cell := range given {
		cells = append(cells, sudoku.Cell(cell))
	}
	return cells
}

func (w *writer) system(s primitive.System, name string) bool {
	w.tables(s.Tables, name)
	ok := true
	for _, sum := range s.Sums {
		stated := rule.Sum{Sum: sum.Total}
		for _, t := range sum.Terms {
			stated.Cells, stated.Weights = append(stated.Cells, sudoku.Cell(t.Cell)), append(stated.Weights, t.Weight)
			stated.Sum += t.Weight * (w.shape.Number(1) - 1)
		}
		ok = ok && w.sum(stated)
	}
	for _, a := range s.Automata {
		ok = ok && w.automaton(a, name, len(s.Automata) == 1)
	}
	for _, choice := range s.Choices {
		w.item("Or")
		for _, branch := range choice {
			ok = ok && w.block("And", func() bool { return w.system(branch, name) })
		}
		w.item("End")
	}
	return ok
}

// tables writes an item for each run of tables with one relation, and a list for each line of them.
func (w *writer) tables(tables []primitive.Table, name string) {
	for i, t := range tables {
		switch {
		case i == 0 || t.Relation != tables[i-1].Relation:
			table := rule.NewTable(w.shape.Size(), func(a, b sudoku.Value) bool { return t.Relation.Forward[a-1]>>(b-1)&1 != 0 })
			w.item("Pair", keyOf(table), "_"+escape(name), sudoku.Cell(t.A))
		case t.A != tables[i-1].B:
			w.arguments("", sudoku.Cell(t.A))
		}
		w.arguments(sudoku.Cell(t.B))
	}
}

// automaton writes a machine with the same states. If no other automaton can share its
// hidden cells, and it reads them first, the states that they lead to are its starts.
func (w *writer) automaton(a primitive.Automaton, name string, isAlone bool) bool {
	isHidden := func(cell primitive.Cell) bool { return int(cell) >= w.shape.NumCells() }
	m, skipped := &rule.Machine{Starts: []int{0}, States: make([]rule.State, a.States)}, 0
	for ; isAlone && skipped < len(a.Cells)-1 && isHidden(a.Cells[skipped]) && !slices.Contains(a.Cells[:skipped], a.Cells[skipped]); skipped++ {
		m.Starts = nil
		for _, arc := range a.Arcs[skipped] {
			m.Starts = append(m.Starts, int(arc.To))
		}
	}
	var allowed sudoku.ValueSet
	for _, arc := range slices.Concat(a.Arcs[skipped:]...) {
		allowed |= sudoku.ValueSet(arc.Values)
		for v := range sudoku.ValueSet(arc.Values).All() {
			m.States[arc.From].Moves = append(m.States[arc.From].Moves, rule.Move{Symbol: int(v - 1), To: int(arc.To)})
		}
	}
	m.States[a.States-1].Accepts = true
	switch cells := cellsOf(a.Cells[skipped:]); {
	case slices.ContainsFunc(a.Cells[skipped:], isHidden):
		return false
	case len(cells) == 1 || allowed == 0:
		return w.native(rule.Given{Cell: cells[0], Values: allowed})
	default:
		return w.native(rule.NFA{Name: name, Machine: m, Segments: [][]sudoku.Cell{cells}})
	}
}
