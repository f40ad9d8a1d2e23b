package rule

import (
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

// A Machine is a nondeterministic automaton. Its states are numbered from 0.
type Machine struct {
	Starts []int
	States []State
}

// A State is a state of a [Machine].
type State struct {
	Accepts bool
	Moves   []Move
}

// A Move leads to a state on a symbol. The symbol of value v is v-1, and the one
// between two segments of an [NFA] is the number of values.
type Move struct{ Symbol, To int }

func (m *Machine) isValid() bool {
	isState := func(s int) bool { return 0 <= s && s < len(m.States) }
	return m != nil && every(m.Starts, isState) &&
		every(m.States, func(s State) bool { return every(s.Moves, func(move Move) bool { return isState(move.To) }) })
}

// An NFA says that a machine accepts the values of its segments, read one after another. Name is only a label.
type NFA struct {
	Name     string
	Machine  *Machine
	Segments [][]sudoku.Cell
}

// Holds implements [sudoku.Rule].
func (r NFA) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	states := r.Machine.Starts
	read := func(symbol int) {
		var next []int
		for _, state := range states {
			for _, move := range r.Machine.States[state].Moves {
				if move.Symbol == symbol {
					next = append(next, move.To)
				}
			}
		}
		slices.Sort(next)
		states = slices.Compact(next)
	}
	for i, segment := range r.Segments {
		if i > 0 {
			read(shape.Size())
		}
		for _, cell := range segment {
			read(int(grid[cell]) - 1)
		}
	}
	return slices.ContainsFunc(states, func(s int) bool { return r.Machine.States[s].Accepts })
}

// Lower implements [sudoku.Rule].
func (r NFA) Lower(l *sudoku.Lowering) {
	if l.Require(r.Machine != nil, "it has no machine") {
		lowerMachine(l, fmt.Sprintf("NFA %p", r.Machine), r.Segments, func() *Machine { return r.Machine })
	}
}

// lowerMachine asks for the machine only if no rule of that name has had segments like these. One that is nil or invalid is refused.
func lowerMachine(l *sudoku.Lowering, name string, segments [][]sudoku.Cell, machine func() *Machine) {
	cells := slices.Concat(segments...)
	if !l.RequireCells(1, cells...) {
		return
	}
	breaks, end := make([]int, len(cells)+1), 0 // before each cell, and after the last
	for _, segment := range segments[:len(segments)-1] {
		end += len(segment)
		breaks[end]++
	}
	var m *Machine
	var from, to []int
	// follow leaves in from the states that some lead to on a symbol.
	follow := func(symbol int) {
		to = to[:0]
		for i := 0; i < len(from) && l.Spend(len(m.States[from[i]].Moves)/movesPerPart); i++ {
			for _, move := range m.States[from[i]].Moves {
				if move.Symbol == symbol {
					to = append(to, move.To)
				}
			}
		}
		slices.Sort(to)
		from, to = slices.Compact(to), from
	}
	skipBreaks := func(place int) {
		for i := 0; i < breaks[place] && l.Spend(len(from)); i++ {
			follow(l.Shape().Size())
		}
	}
	l.NFA(fmt.Sprint(name, breaks), cells, func(states []int, state, place int, v sudoku.Value) []int {
		if m == nil {
			if m = machine(); !l.Require(m.isValid(), "its machine names a state that it does not have") {
				m = new(Machine)
			}
			l.Spend(len(m.States))
		}
		if from = append(from[:0], state); place == 0 {
			from = append(from[:0], m.Starts...)
		}
		skipBreaks(place)
		follow(int(v - 1))
		if place == len(cells)-1 {
			skipBreaks(len(cells))
		}
		return append(states, from...)
	}, func(state int) bool { return m.States[state].Accepts })
}

// movesPerPart is how many moves take as long to look through as a part of a rule takes to make.
const movesPerPart = 64
