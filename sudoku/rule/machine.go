package rule

import (
	"encoding/binary"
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

// lowerMachine follows all of a machine's paths at once: a state of the automaton is a set of the machine's.
// It asks for the machine only if no rule of that name has had segments like these. One that is nil or invalid is refused.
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
	var s *subsets
	l.NamedAutomaton(fmt.Sprint(name, breaks), cells, func(set, place int, v sudoku.Value) (int, bool) {
		if s == nil {
			s = newSubsets(l, machine())
		}
		set = s.step(s.skip(set, breaks[place]), int(v-1))
		return set, set != noStates
	}, func(set int) bool { return s.accepts(s.skip(set, breaks[len(cells)])) })
}

// subsets numbers the sets of states that a machine can be in, from 0 for its starts.
type subsets struct {
	*sudoku.Lowering
	machine *Machine
	sets    [][]int
	steps   [][]int // per set that has been left, the set that follows each symbol
	numbers map[string]int
	key     []byte
}

const noStates = -1

func newSubsets(l *sudoku.Lowering, m *Machine) *subsets {
	if !l.Require(m.isValid(), "its machine names a state that it does not have") {
		m = new(Machine)
	}
	l.Spend(len(m.States))
	return &subsets{Lowering: l, machine: m, sets: [][]int{m.Starts}, steps: [][]int{nil}, numbers: map[string]int{}}
}

func (s *subsets) step(set, symbol int) int {
	if set == noStates {
		return noStates
	}
	if s.steps[set] == nil {
		steps := s.leave(s.sets[set])
		s.steps[set] = steps
	}
	return s.steps[set][symbol]
}

// leave returns the set that follows some states on each symbol.
func (s *subsets) leave(states []int) []int {
	steps := slices.Repeat([]int{noStates}, s.Shape().Size()+1)
	var targets [sudoku.MaxRuleSize + 1][]int
	for _, state := range states {
		moves := s.machine.States[state].Moves
		if !s.Spend(1 + len(moves)/4) {
			return steps
		}
		for _, move := range moves {
			if 0 <= move.Symbol && move.Symbol < len(steps) {
				targets[move.Symbol] = append(targets[move.Symbol], move.To)
			}
		}
	}
	for symbol := range steps {
		if slices.Sort(targets[symbol]); targets[symbol] != nil {
			steps[symbol] = s.number(slices.Compact(targets[symbol]))
		}
	}
	return steps
}

func (s *subsets) number(states []int) int {
	s.key = s.key[:0]
	for _, state := range states {
		s.key = binary.AppendUvarint(s.key, uint64(state))
	}
	number, known := s.numbers[string(s.key)]
	if !known {
		number, s.sets, s.steps = len(s.sets), append(s.sets, states), append(s.steps, nil)
		s.numbers[string(s.key)] = number
	}
	return number
}

// skip reads some breaks between segments.
func (s *subsets) skip(set, breaks int) int {
	for range breaks {
		set = s.step(set, s.Shape().Size())
	}
	return set
}

func (s *subsets) accepts(set int) bool {
	return set != noStates && slices.ContainsFunc(s.sets[set], func(state int) bool { return s.machine.States[state].Accepts })
}
