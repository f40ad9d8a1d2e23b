package sudoku

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// MaxRuleSize is the side of the largest grid that takes rules.
const MaxRuleSize = primitive.MaxValues

// Limits that keep every sum within 32 bits.
const (
	maxTerms  = 1024
	maxWeight = 10_000
	maxTotal  = 1_000_000_000
)

// maxRuleParts bounds the memory and time that the rules of one shape take.
const maxRuleParts = 2_000_000

// A Rule is a variant rule: something that a solution must keep besides the
// units of its shape. Package rule has the usual ones. A rule says the same
// thing twice, so that either way can be tested against the other.
type Rule interface {
	// Holds reports whether a full grid, whose units are right, keeps the rule.
	// The rule is one of the shape's.
	Holds(shape *Shape, grid Grid) bool
	// Lower states the rule in the primitives that the backends know.
	Lower(l *Lowering)
}

// ErrRule is wrapped by every error of [Shape.With].
var ErrRule = errors.New("invalid rule")

// With returns a shape like s that also has the given rules, or s itself if
// there are none. A shape with rules is never [Classic]. The shape keeps the
// rules, so the slices in them must not be changed afterwards.
func (s *Shape) With(rules ...Rule) (*Shape, error) {
	if len(rules) == 0 {
		return s, nil
	}
	if s.size < MinSize || s.size > MaxRuleSize {
		return nil, fmt.Errorf("%w: rules need a grid of side %d to %d, not %d", ErrRule, MinSize, MaxRuleSize, s.size)
	}
	with := &Shape{layout: s.layout, size: s.size, units: s.units, unitsOf: s.unitsOf, plain: s.WithoutRules()}
	with.rules = slices.Concat(s.rules, rules)
	l := Lowering{shape: with, system: primitive.System{Size: s.size}}
	for _, rule := range with.rules {
		if rule == nil {
			return nil, fmt.Errorf("%w: it is nil", ErrRule)
		}
		l.first = noCell
		if rule.Lower(&l); l.err != nil {
			return nil, fmt.Errorf("%w %s: %w", ErrRule, with.describe(rule, l.first), l.err)
		}
		with.ruleCells = append(with.ruleCells, l.first)
	}
	with.system = &l.system
	return with, nil
}

// Rules returns the rules of s, as they were given to [Shape.With].
func (s *Shape) Rules() []Rule { return slices.Clone(s.rules) }

// RuleName returns a name like "Cage at r1c1" for the rule at an index of [Shape.Rules].
func (s *Shape) RuleName(index int) string { return s.describe(s.rules[index], s.ruleCells[index]) }

// HasRules reports whether a solution must keep more than the units of s.
func (s *Shape) HasRules() bool { return s.rules != nil }

// WithoutRules returns the shape that has the units of s and no rules.
func (s *Shape) WithoutRules() *Shape {
	if s.HasRules() {
		return s.plain
	}
	return s
}

const noCell Cell = -1

// describe names a rule by its type and, if it has one, its first cell.
func (s *Shape) describe(rule Rule, first Cell) string {
	name := reflect.Indirect(reflect.ValueOf(rule)).Type().Name()
	if first == noCell {
		return name
	}
	return name + " at " + s.CellName(first)
}

// A Lowering collects the primitives of rules. It keeps the first mistake for
// [Shape.With] to report, so that a rule needs no error checks along the way.
type Lowering struct {
	shape  *Shape
	system primitive.System
	first  Cell // of the present rule
	parts  int  // cells of primitives, and states and arcs of automata
	err    error
}

// Shape returns the shape that is being made. It has all its rules, but cannot be solved yet.
func (l *Lowering) Shape() *Shape { return l.shape }

// Require reports whether ok is true and there has been no mistake. If ok is
// false, the rule is invalid for the reason given.
func (l *Lowering) Require(ok bool, reason string) bool {
	if !ok && l.err == nil {
		l.err = errors.New(reason)
	}
	return l.err == nil
}

// RequireCells is like Require, for there being at least so many cells, all in
// the grid. Messages name the rule by the first cell that is given here.
func (l *Lowering) RequireCells(least int, cells ...Cell) bool {
	if l.inGrid(cells) && len(cells) > 0 && l.first == noCell {
		l.first = cells[0]
	}
	if len(cells) < least {
		l.Require(false, fmt.Sprintf("it needs %d or more cells, and has %d", least, len(cells)))
	}
	return l.err == nil
}

func (l *Lowering) inGrid(cells []Cell) bool { return l.below(l.shape.NumCells(), cells) }

func (l *Lowering) below(end int, cells []Cell) bool {
	for _, cell := range cells {
		if cell < 0 || int(cell) >= end {
			return l.Require(false, fmt.Sprintf("cell number %d is not in the grid", cell))
		}
	}
	return l.Require(len(cells) <= maxTerms, "it has more than 1024 cells") && l.spend(len(cells))
}

func (l *Lowering) spend(parts int) bool {
	l.parts += parts
	return l.Require(l.parts <= maxRuleParts, "the rules up to here are too large: they have more than 2000000 parts")
}

// Different says that no two of the cells have the same value.
func (l *Lowering) Different(cells ...Cell) {
	if !l.inGrid(cells) || len(cells) < 2 {
		return
	}
	for i, cell := range cells {
		if slices.Contains(cells[:i], cell) {
			l.Require(false, l.shape.CellName(cell)+" is listed twice")
			return
		}
	}
	l.system.Groups = append(l.system.Groups, primitiveCells(cells))
}

// Sum says that the values of the cells, each times its weight, add up to
// total. If weights is nil, each is 1. A cell counts as often as it is listed.
func (l *Lowering) Sum(total int, cells []Cell, weights []int) {
	l.Require(weights == nil || len(weights) == len(cells), "it needs one weight for each cell")
	l.Require(-maxTotal <= total && total <= maxTotal, "its total is beyond 1000000000")
	if !l.inGrid(cells) {
		return
	}
	terms := make([]primitive.Term, 0, len(cells))
	for i, cell := range cells {
		term := primitive.Term{Cell: primitive.Cell(cell), Weight: 1}
		if weights != nil {
			term.Weight = weights[i]
		}
		l.Require(-maxWeight <= term.Weight && term.Weight <= maxWeight, "a weight is beyond 10000")
		if same := slices.IndexFunc(terms, func(t primitive.Term) bool { return t.Cell == term.Cell }); same >= 0 {
			terms[same].Weight += term.Weight
		} else {
			terms = append(terms, term)
		}
	}
	terms = slices.DeleteFunc(terms, func(t primitive.Term) bool { return t.Weight == 0 })
	if len(terms) == 0 {
		l.Allow(0, func(Value) bool { return total == 0 })
		return
	}
	l.system.Sums = append(l.system.Sums, primitive.Sum{Terms: terms, Total: total})
}

// Table says that the values of each pair of cells are allowed.
func (l *Lowering) Table(allowed func(a, b Value) bool, pairs ...[2]Cell) {
	relation := primitive.NewRelation(l.shape.size, func(a, b int) bool { return allowed(Value(a), Value(b)) })
	for _, pair := range pairs {
		if a, b := pair[0], pair[1]; a == b {
			l.Allow(a, func(v Value) bool { return allowed(v, v) })
		} else if l.inGrid(pair[:]) {
			l.system.Tables = append(l.system.Tables, primitive.Table{A: primitive.Cell(a), B: primitive.Cell(b), Relation: relation})
		}
	}
}

// Allow says that the value of a cell is allowed. It is an automaton of one step.
func (l *Lowering) Allow(cell Cell, allowed func(Value) bool) {
	l.Automaton([]Cell{cell}, func(_, _ int, v Value) (int, bool) { return 0, allowed(v) }, nil)
}

// Automaton says that an automaton accepts the values of the cells, in order.
// It starts in state 0. Given a state, a place in cells and the value there,
// next returns the following state, from 0 to 1048575, or false to reject. The
// state after the last cell must be accepted; if accepts is nil, any is.
func (l *Lowering) Automaton(cells []Cell, next func(state, place int, v Value) (int, bool), accepts func(state int) bool) {
	if !l.below(l.shape.NumCells()+l.system.Hidden, cells) || !l.Require(len(cells) > 0 && next != nil, "an automaton needs cells and transitions") {
		return
	}
	a, err := primitive.Unroll(l.shape.size, primitiveCells(cells),
		func(state, place, v int) (int, bool) { return next(state, place, Value(v)) },
		func(state int) bool { return accepts == nil || accepts(state) })
	l.system.Automata, l.err = append(l.system.Automata, a), err
	for _, arcs := range a.Arcs {
		l.spend(len(arcs))
	}
	l.spend(a.States)
}

// Hidden returns a new cell outside the grid, through which automata can share
// a fact. Nothing else may name it. They must leave it just one value in each
// grid that keeps the rule, or that grid is counted once for each.
func (l *Lowering) Hidden() Cell {
	l.system.Hidden++
	return Cell(l.shape.NumCells() + l.system.Hidden - 1)
}

func primitiveCells(cells []Cell) []primitive.Cell {
	converted := make([]primitive.Cell, len(cells))
	for i, cell := range cells {
		converted[i] = primitive.Cell(cell)
	}
	return converted
}
