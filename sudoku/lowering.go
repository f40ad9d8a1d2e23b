package sudoku

import (
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// Limits that keep every sum within 32 bits.
const (
	maxTerms  = 1024
	maxWeight = 10_000
	maxTotal  = 1_000_000_000
)

// maxRuleParts bounds the memory and time that the rules of one shape take.
const maxRuleParts = 4_000_000

// MaxNesting is how deep rules may lie inside other rules.
const MaxNesting = 32

// A Lowering collects the primitives of rules. It keeps the first mistake for
// [Shape.With] to report, so that a rule needs no error checks along the way.
type Lowering struct {
	shape    *Shape
	system   *primitive.System // of the model, or of the present branch
	first    Cell              // of the present rule
	depth    int               // of rules inside rules
	parts    int               // cells of primitives, and states and arcs of automata
	unrolled map[string]primitive.Automaton
	flags    map[[2]Cell]Cell // of Same
	err      error
}

// Shape returns the shape that is being made. It has all its rules, but cannot be solved yet.
func (l *Lowering) Shape() *Shape { return l.shape }

// Lower lowers a rule that is a part of the present one.
func (l *Lowering) Lower(rule Rule) {
	if l.depth > MaxNesting {
		l.Require(false, fmt.Sprintf("rules are nested more than %d deep", MaxNesting))
	}
	if l.Require(rule != nil, "a rule in it is nil") && l.Spend(1) {
		l.depth++
		rule.Lower(l)
		l.depth--
	}
}

// Require reports whether ok is true and there has been no mistake. If ok is
// false, the rule is invalid for the reason given.
func (l *Lowering) Require(ok bool, reason string) bool {
	if !ok && l.err == nil {
		l.err = errors.New(reason)
	}
	return l.err == nil
}

// RequireCells is like Require, for there being at least so many cells, all on
// the board. Messages name the rule by the first cell that is given here.
func (l *Lowering) RequireCells(least int, cells ...Cell) bool {
	if l.onBoard(cells) && len(cells) > 0 && l.first == NoCell {
		l.first = cells[0]
	}
	if len(cells) < least {
		l.Require(false, fmt.Sprintf("it needs %d or more cells, and has %d", least, len(cells)))
	}
	return l.err == nil
}

func (l *Lowering) onBoard(cells []Cell) bool {
	return l.below(l.shape.cells, cells) && l.Require(len(cells) <= maxTerms, "it has more than 1024 cells")
}

func (l *Lowering) below(end int, cells []Cell) bool {
	for _, cell := range cells {
		if cell < 0 || int(cell) >= end {
			return l.Require(false, fmt.Sprintf("cell number %d is not in the grid", cell))
		}
	}
	return l.Spend(len(cells))
}

// Spend is like Require, for the rules of the shape staying within their limit
// with so many more parts. A rule calls it for long work of its own.
func (l *Lowering) Spend(parts int) bool {
	if l.err == nil {
		l.parts += min(parts, maxRuleParts+1)
	}
	return l.Require(l.parts <= maxRuleParts, "the rules up to here are too large: they have more than 4000000 parts")
}

// InBranch reports whether the present rule is inside a branch of [Lowering.Any].
func (l *Lowering) InBranch() bool { return l.system != &l.shape.model.System }

// Different says that no two of the cells have the same value.
func (l *Lowering) Different(cells ...Cell) {
	if !l.onBoard(cells) || len(cells) < 2 {
		return
	}
	var pairs [][2]Cell
	for i, cell := range cells {
		for j := 0; l.InBranch() && j < i && i < l.shape.size; j++ {
			pairs = append(pairs, [2]Cell{cells[j], cell})
		}
		if slices.Contains(cells[:i], cell) {
			l.Require(false, l.shape.CellName(cell)+" is listed twice")
			return
		}
	}
	switch model := l.shape.model; {
	case len(cells) > l.shape.size:
		l.never()
	case l.InBranch():
		l.Table(func(a, b Value) bool { return a != b }, pairs...)
	case len(cells) == l.shape.size:
		// It is one more unit, so that backends without rules take it.
		l.shape.addUnit(Unit{OtherUnit, slices.Clone(cells)})
		model.Units = append(model.Units, primitive.Unit{Kind: primitive.Other, Cells: primitiveCells(cells)})
	default:
		model.Groups = append(model.Groups, primitiveCells(cells))
	}
}

func (l *Lowering) never() { l.Allow(0, func(Value) bool { return false }) }

// Sum says that the numbers in the cells, each times its weight, add up to
// total. If weights is nil, each is 1. A cell counts as often as it is listed.
func (l *Lowering) Sum(total int, cells []Cell, weights []int) {
	l.Require(weights == nil || len(weights) == len(cells), "it needs one weight for each cell")
	l.Require(-maxTotal <= total && total <= maxTotal, "its total is beyond 1000000000")
	if !l.onBoard(cells) {
		return
	}
	terms := make([]primitive.Term, 0, len(cells))
	for i, cell := range cells {
		term := primitive.Term{Cell: primitive.Cell(cell), Weight: 1}
		if weights != nil {
			term.Weight = weights[i]
		}
		if !l.Require(-maxWeight <= term.Weight && term.Weight <= maxWeight, "a weight is beyond 10000") {
			return
		}
		total -= term.Weight * (l.shape.board.Least - 1) // the primitive adds values, which count from 1
		if same := slices.IndexFunc(terms, func(t primitive.Term) bool { return t.Cell == term.Cell }); same >= 0 {
			terms[same].Weight += term.Weight
		} else {
			terms = append(terms, term)
		}
	}
	switch terms = slices.DeleteFunc(terms, func(t primitive.Term) bool { return t.Weight == 0 }); {
	case len(terms) > 0:
		l.system.Sums = append(l.system.Sums, primitive.Sum{Terms: terms, Total: total})
	case total != 0:
		l.never()
	}
}

// Table says that the values of each pair of cells are allowed.
func (l *Lowering) Table(allowed func(a, b Value) bool, pairs ...[2]Cell) {
	relation := primitive.NewRelation(l.shape.size, func(a, b int) bool { return allowed(Value(a), Value(b)) })
	for _, pair := range pairs {
		if a, b := pair[0], pair[1]; a == b {
			l.Allow(a, func(v Value) bool { return allowed(v, v) })
		} else if l.onBoard(pair[:]) {
			l.system.Tables = append(l.system.Tables, primitive.Table{A: primitive.Cell(a), B: primitive.Cell(b), Relation: relation})
		}
	}
}

// Allow says that the value of a cell is allowed. It is an automaton of one step.
func (l *Lowering) Allow(cell Cell, allowed func(Value) bool) {
	if model := l.shape.model; l.below(model.Variables(), []Cell{cell}) {
		l.system.Automata = append(l.system.Automata, model.Given(primitive.Cell(cell), func(v int) bool { return allowed(Value(v)) }))
	}
}

// Automaton says that an automaton accepts the values of the cells, in order.
// It starts in state 0. Given a state, a place in cells and the value there,
// next returns the following state, from 0 to 1048575, or false to reject. The
// state after the last cell must be accepted; if accepts is nil, any is.
func (l *Lowering) Automaton(cells []Cell, next func(state, place int, v Value) (int, bool), accepts func(state int) bool) {
	l.NamedAutomaton("", cells, next, accepts)
}

// NamedAutomaton is [Lowering.Automaton] for one that many rules use. It is
// worked out once for each name, so automata of one name must be the same in all
// but their cells. Those must be as many, and take the same values.
func (l *Lowering) NamedAutomaton(name string, cells []Cell, next func(state, place int, v Value) (int, bool), accepts func(state int) bool) {
	if l.Require(next != nil, "an automaton needs cells and transitions") {
		l.unroll(name, cells, func(states []int, state, place, v int) []int {
			if state, ok := next(state, place, Value(v)); ok {
				return append(states, state)
			}
			return states
		}, accepts)
	}
}

// NFA is like [Lowering.NamedAutomaton], but next appends to states all that may follow, and any
// path that ends in an accepted state will do. The name may be empty.
func (l *Lowering) NFA(name string, cells []Cell, next func(states []int, state, place int, v Value) []int, accepts func(state int) bool) {
	if l.Require(next != nil, "an automaton needs cells and transitions") {
		l.unroll(name, cells, func(states []int, state, place, v int) []int { return next(states, state, place, Value(v)) }, accepts)
	}
}

func (l *Lowering) unroll(name string, cells []Cell, next primitive.Fork, accepts func(state int) bool) {
	model := l.shape.model
	if !l.below(model.Variables(), cells) || !l.Require(len(cells) > 0, "an automaton needs cells and transitions") {
		return
	}
	a, known := l.unrolled[name]
	if a.Cells = primitiveCells(cells); !known {
		var err error
		if a, err = model.UnrollForks(a.Cells, next, accepts); err != nil {
			l.Require(false, err.Error())
		}
		l.Spend(a.Work)
	}
	if l.unrolled == nil {
		l.unrolled = map[string]primitive.Automaton{}
	}
	if name != "" {
		l.unrolled[name] = a
	}
	if l.Require(len(a.Arcs) == len(cells), "automata of one name differ in length") && l.Spend(a.States) {
		l.system.Automata = append(l.system.Automata, a)
	}
}

// Var returns a new cell that is no part of a solution, through which automata
// can share a fact. It has some of the values 1 to 16, and nothing but automata may
// name it. They must leave it just one value in each grid that keeps the rule, or that
// grid is counted once for each.
func (l *Lowering) Var(values ValueSet) Cell {
	l.Require(0 < values && values < 1<<MaxRuleSize, "a variable needs some of the values 1 to 16")
	cell := l.newVar(values)
	if model := l.shape.model; l.InBranch() {
		l.system.HasVars, model.Loose = true, append(model.Loose, primitive.Cell(cell))
	}
	return cell
}

// Hidden is [Lowering.Var] for the values of the shape.
func (l *Lowering) Hidden() Cell { return l.Var(l.shape.AllValues()) }

func (l *Lowering) newVar(values ValueSet) Cell {
	model := l.shape.model
	l.Spend(MaxRuleSize)
	model.Hidden = append(model.Hidden, primitive.Set(values))
	return Cell(model.Variables() - 1)
}

// The values of the cell that [Lowering.Same] returns.
const (
	No  Value = primitive.No
	Yes Value = primitive.Yes
)

// Same returns a cell like that of [Lowering.Var]. It is [Yes] if two cells have the same value, and otherwise [No].
func (l *Lowering) Same(a, b Cell) Cell {
	pair := [2]Cell{min(a, b), max(a, b)}
	flag, known := l.flags[pair]
	if known || !l.onBoard(pair[:]) {
		return flag
	}
	if l.flags == nil {
		l.flags = map[[2]Cell]Cell{}
	}
	if model := l.shape.model; a == b {
		flag = l.newVar(SetOf(Yes))
	} else {
		flag = l.newVar(SetOf(No, Yes))
		model.Matches = append(model.Matches, primitive.Match{A: primitive.Cell(pair[0]), B: primitive.Cell(pair[1]), Flag: primitive.Cell(flag)})
	}
	l.flags[pair] = flag
	return flag
}

// Any says that all that some branch lowers is true. A grid counts once, however many branches it keeps.
func (l *Lowering) Any(branches ...func()) {
	outer, choice := l.system, make(primitive.Choice, len(branches))
	for i, branch := range branches {
		if l.system = &choice[i]; l.Spend(MaxRuleSize) {
			branch()
		}
		outer.HasVars = outer.HasVars || choice[i].HasVars
	}
	if l.system = outer; len(branches) == 0 {
		l.never()
	} else if !slices.ContainsFunc(choice, func(branch primitive.System) bool { return branch.IsEmpty() }) {
		outer.Choices = append(outer.Choices, choice)
	}
}

// Connected says that those of the cells that have a value in some set form one piece,
// in which a cell joins those that share a side with it. The piece has size cells or,
// if that is 0, one or more. It cannot be said in a branch.
func (l *Lowering) Connected(cells []Cell, in ValueSet, size int) {
	l.Require(size >= 0, "its size is negative")
	if graph, ok := l.graph(cells); ok {
		piece := primitive.Piece{Graph: graph, In: primitive.Set(in & l.shape.AllValues()), Size: size}
		l.shape.model.Pieces = append(l.shape.model.Pieces, piece)
	}
}

// Regions says that the grid falls into connected regions of some size, in which no value
// is repeated. For each cell of the grid, labels has one that holds the number of
// its region, as a value from 1 up. It cannot be said in a branch.
func (l *Lowering) Regions(labels []Cell, size int) {
	cells := l.shape.Group("")
	l.Require(len(labels) == len(cells) && l.onBoard(labels), "it needs a label for each cell of the grid")
	l.Require(size > 0 && len(cells)%size == 0, "regions of its size cannot fill the grid")
	l.Require(size > 0 && len(cells)/size <= l.shape.size, "there are more regions than values to label them")
	graph, ok := l.graph(cells)
	if !ok {
		return
	}
	for i, label := range labels {
		l.Require(int(label) >= len(cells) && !slices.Contains(labels[:i], label), "its labels must be different extra cells")
		l.Allow(label, func(v Value) bool { return int(v) <= len(cells)/size })
		for _, next := range graph.Next[i] {
			l.Same(label, labels[next])
		}
	}
	graph.Cells = primitiveCells(labels)
	l.shape.model.Partitions = append(l.shape.model.Partitions, primitive.Partition{Graph: graph, Size: size})
}

// graph returns which of some cells share a side.
func (l *Lowering) graph(cells []Cell) (primitive.Graph, bool) {
	l.Require(!l.InBranch(), "it cannot be in a branch of another rule")
	if !l.Require(len(cells) > 0, "it has no cells") || !l.below(l.shape.cells, cells) || !l.Spend(MaxRuleSize*len(cells)) {
		return primitive.Graph{}, false
	}
	indexes := map[Cell]int32{}
	for i, cell := range cells {
		indexes[cell] = int32(i)
	}
	graph := primitive.Graph{Cells: primitiveCells(cells), Next: make([][]int32, len(cells))}
	for i, cell := range cells {
		for _, next := range l.shape.Neighbours(cell) {
			if index, ok := indexes[next]; ok {
				graph.Next[i] = append(graph.Next[i], index)
			}
		}
	}
	return graph, l.Require(len(indexes) == len(cells), "a cell is listed twice")
}

func primitiveCells(cells []Cell) []primitive.Cell {
	converted := make([]primitive.Cell, len(cells))
	for i, cell := range cells {
		converted[i] = primitive.Cell(cell)
	}
	return converted
}
