package csp

import (
	"maps"
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A choice has a selector, whose value names the branch that is in force. The literal
// that says so is the guard of the branch's constraints. A selector that is itself in a
// branch has one more value, idle, for when that branch is not in force.
const (
	maxBranches     = primitive.MaxValues - 1
	idle        set = 1 << maxBranches
)

// always stands for no guard.
var always = literal{}

func (b *builder) addChoice(choice primitive.Choice, guard literal) {
	for len(choice) > maxBranches {
		var fewer primitive.Choice
		for part := range slices.Chunk(choice, maxBranches) {
			fewer = append(fewer, primitive.System{Choices: []primitive.Choice{part}})
		}
		choice = fewer
	}
	branches := set(1)<<len(choice) - 1
	selector := b.newVariable(branches, loose)
	if guard != always {
		b.initial[selector] |= idle
		b.addLink(guard.x, selector, func(v int) set {
			if v == guard.values.first() {
				return branches
			}
			return idle
		})
	}
	// What the branches ask of one cell is a table, so that the cell keeps only what some branch allows.
	banned := map[variable]*[primitive.MaxValues]set{}
	for i, branch := range choice {
		b.addSystem(branch, literal{1 << i, selector})
		for _, a := range branch.Automata {
			if x := a.Cells[0]; len(a.Cells) == 1 {
				if banned[x] == nil {
					banned[x] = new([primitive.MaxValues]set)
				}
				banned[x][i] |= ^allowedBy(a)
			}
		}
	}
	for _, x := range slices.Sorted(maps.Keys(banned)) {
		b.addLink(selector, x, func(v int) set { return ^banned[x][v] })
	}
}

// chainOf returns a table as an automaton, which unlike an arc can have a guard.
func (b *builder) chainOf(t primitive.Table) primitive.Automaton {
	a, known := b.chains[t.Relation]
	if !known {
		a = b.model.Chain(t)
		b.chains[t.Relation] = a
	}
	a.Cells = []variable{t.A, t.B}
	return a
}

func (b *builder) addGuarded(guard literal, p refuter, scope []variable) {
	if guard == always {
		b.add(costly, p, scope)
	} else {
		b.add(costly, &guarded{guard, p, scope[0]}, scope, guard.x)
	}
}

// A refuter is a propagator that can tell whether its constraint is broken, and change nothing.
type refuter interface {
	propagator
	// refute reports whether the first variable of its scope could lose every value, and for what detail.
	refute(s *Solver) (detail uint16, broken bool)
}

// A guarded constraint is in force only if its guard is true.
type guarded struct {
	guard literal
	inner refuter
	first variable
}

func (g *guarded) propagate(s *Solver, why reason) bool {
	switch domain := s.domains[g.guard.x]; {
	case domain&g.guard.values == 0:
		return true
	case domain == g.guard.values:
		return g.inner.propagate(s, why)
	}
	var broken bool
	why.detail, broken = g.inner.refute(s)
	return !broken || s.remove(g.guard.x, ^g.guard.values, why)
}

func (g *guarded) explain(s *Solver, r removal) set {
	if r.x != g.guard.x {
		s.because(g.guard.x, ^g.guard.values)
		return g.inner.explain(s, r)
	}
	r.x, r.values = g.first, s.domains[g.first]
	s.because(g.first, ^g.inner.explain(s, r))
	return g.guard.values
}
