package rule

import (
	"slices"

	"example.com/exactcover/sudoku"
)

// Or says that at least one of its rules holds. A grid counts once, however many
// do. It cannot hold [ConnectedValues] or [ChaosConstruction].
type Or struct{ Rules []sudoku.Rule }

// Holds implements [sudoku.Rule].
func (r Or) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return slices.ContainsFunc(r.Rules, func(branch sudoku.Rule) bool { return branch.Holds(shape, grid) })
}

// Lower implements [sudoku.Rule].
func (r Or) Lower(l *sudoku.Lowering) {
	branches := make([]func(), len(r.Rules))
	for i, branch := range r.Rules {
		branches[i] = func() { l.Lower(branch) }
	}
	l.Any(branches...)
}

// And says that all of its rules hold. It makes them one branch of an [Or].
type And struct{ Rules []sudoku.Rule }

// Holds implements [sudoku.Rule].
func (r And) Holds(shape *sudoku.Shape, grid sudoku.Grid) bool {
	return every(r.Rules, func(part sudoku.Rule) bool { return part.Holds(shape, grid) })
}

// Lower implements [sudoku.Rule].
func (r And) Lower(l *sudoku.Lowering) {
	for _, part := range r.Rules {
		l.Lower(part)
	}
}

// A Given says that a cell has one of some values. It is a clue that an [Or] can hold.
type Given struct {
	Cell   sudoku.Cell
	Values sudoku.ValueSet
}

// Holds implements [sudoku.Rule].
func (r Given) Holds(_ *sudoku.Shape, grid sudoku.Grid) bool { return r.Values.Has(grid[r.Cell]) }

// Lower implements [sudoku.Rule].
func (r Given) Lower(l *sudoku.Lowering) {
	l.RequireCells(1, r.Cell)
	l.Allow(r.Cell, r.Values.Has)
}

// Walk calls visit with each of some rules and with those inside them, and says which lie inside an [Or].
func Walk(rules []sudoku.Rule, visit func(r sudoku.Rule, inOr bool)) { walk(rules, false, 0, visit) }

func walk(rules []sudoku.Rule, inOr bool, depth int, visit func(sudoku.Rule, bool)) {
	for _, r := range rules {
		visit(r, inOr)
		if block, ok := r.(interface{ parts() ([]sudoku.Rule, bool) }); ok && depth <= sudoku.MaxNesting {
			parts, isOr := block.parts()
			walk(parts, inOr || isOr, depth+1, visit)
		}
	}
}

func (r Or) parts() (_ []sudoku.Rule, isOr bool)  { return r.Rules, true }
func (r And) parts() (_ []sudoku.Rule, isOr bool) { return r.Rules, false }
