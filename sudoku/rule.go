package sudoku

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// MaxRuleSize is the most values of a grid that takes rules.
const MaxRuleSize = primitive.MaxValues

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
	if s.size == 0 || s.size > MaxRuleSize {
		return nil, fmt.Errorf("%w: rules need a grid of side %d to %d, not %d", ErrRule, MinSize, MaxRuleSize, s.size)
	}
	with := s.withRules(slices.Concat(s.rules, rules))
	l := Lowering{shape: with, system: &with.model.System}
	with.ruleCells = make([]Cell, len(with.rules))
	for i, rule := range with.rules {
		l.first = NoCell
		if l.Lower(rule); rule == nil {
			return nil, fmt.Errorf("%w: it is nil", ErrRule)
		} else if l.err != nil {
			return nil, fmt.Errorf("%w %s: %w", ErrRule, with.locate(kindOf(rule), l.first), l.err)
		}
		with.ruleCells[i] = l.first
	}
	return with, nil
}

// newModel returns the model of the board of a shape without rules.
func (s *Shape) newModel() *primitive.Model {
	return &primitive.Model{Values: s.size, Cells: s.cells, GridCells: s.gridCells, Units: s.modelUnits()}
}

func (s *Shape) lowerUnits() []primitive.Unit {
	units := make([]primitive.Unit, len(s.board.Units))
	for i, unit := range s.board.Units {
		units[i] = primitive.Unit{Kind: min(primitive.UnitKind(unit.Kind), primitive.Other), Cells: primitiveCells(unit.Cells)}
	}
	return units
}

// isUnitsOnly reports whether a solution need keep nothing but units that hold every value.
func (s *Shape) isUnitsOnly() bool {
	return s.model == nil || s.model.IsEmpty() && len(s.units) == len(s.model.Units)
}

// Primitives returns what one of the rules of s, or a rule inside one, is lowered to. It serves the
// writers of package format, which state in primitives what a notation has no name for.
func (s *Shape) Primitives(rule Rule) *primitive.Model {
	alone := s.withRules(s.rules)
	alone.model.Units = nil
	l := Lowering{shape: alone, system: &alone.model.System}
	l.Lower(rule)
	return alone.model
}

// Rules returns the rules of s, as they were given to [Shape.With].
func (s *Shape) Rules() []Rule { return slices.Clone(s.rules) }

// RuleName returns a name like "Cage at r1c1" for the rule at an index of [Shape.Rules].
// Rules that would have the same name are told apart by their order, as in "Cage 2 at r1c1".
func (s *Shape) RuleName(index int) string {
	name, first := kindOf(s.rules[index]), s.ruleCells[index]
	var place, alike int
	for i, other := range s.rules {
		if s.ruleCells[i] == first && kindOf(other) == name {
			if alike++; i == index {
				place = alike
			}
		}
	}
	if alike > 1 {
		name = fmt.Sprint(name, " ", place)
	}
	return s.locate(name, first)
}

// HasRules reports whether s is more than a [Layout] can describe: it has
// variant rules, or another kind of board, which is a rule of its own.
func (s *Shape) HasRules() bool { return s.model != nil }

// WithoutRules returns the shape that has the board of s and no variant rules.
func (s *Shape) WithoutRules() *Shape {
	if s.plain != nil {
		return s.plain
	}
	return s
}

func kindOf(rule Rule) string { return reflect.Indirect(reflect.ValueOf(rule)).Type().Name() }

// locate adds to the name of a rule its first cell, if it has one.
func (s *Shape) locate(name string, first Cell) string {
	if first == NoCell {
		return name
	}
	return name + " at " + s.CellName(first)
}
