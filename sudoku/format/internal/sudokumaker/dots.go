package sudokumaker

import (
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// This file reads the clues on the edges between cells, and their bans on the edges without one.

// An edge is two neighbours, the earlier one first.
type edge [2]sudoku.Cell

// edge reads an id. Each row has those of the edges left of its cells, and then of the edges below them.
func (r *reader) edge(id int) edge {
	cols := r.Grid.Cols()
	row, col := id/(2*cols), id%cols
	a, hasA := r.Cell(row, col-1)
	b, hasB := r.Cell(row, col)
	if id%(2*cols) >= cols {
		a, hasA = b, hasB
		b, hasB = r.Cell(row+1, col)
	}
	if !hasA || !hasB || id < 0 {
		r.Failf("the edge %d is not between two cells", id)
	}
	return edge{a, b}
}

// valueOf returns the number of a dot, which need not be written.
func valueOf(id kindID, c clue) int {
	switch {
	case c.Value != nil:
		return *c.Value
	case id == ratios:
		return 2
	}
	return 1
}

func dots(r *reader, pattern sudoku.Rule) {
	for _, c := range r.Clues {
		switch e, n := r.edge(c.Edge), valueOf(r.Type, c); {
		case r.Type == sums && c.Value == nil:
			r.Failf("a clue has no value")
		case r.Type == sums && n == 10:
			r.Add(rule.X{A: e[0], B: e[1]})
		case r.Type == sums && n == 5:
			r.Add(rule.V{A: e[0], B: e[1]})
		case r.Type == differences && n == 0:
			r.AddClones(e[:])
		case r.Type != sums && n < 1:
			r.Failf("the value %d is not supported", n)
		default:
			r.Add(board.Parts{Cells: e[:], Number: n}.As(pattern))
		}
	}
	if len(r.Negative) > 0 {
		r.ban(r.Type, r.Negative)
	}
}

// ban forbids some differences, ratios or sums on each edge that no clue frees. A
// clue frees its edge from its own constraint, and a dot may from those of the other colour.
func (r *reader) ban(id kindID, banned []int) {
	free, others := map[edge]bool{}, 0
	var ratiosOfDots []int
	for _, c := range r.Clues {
		free[r.edge(c.Edge)] = true
	}
	for _, other := range r.all {
		frees := id == ratios && other.Type == differences && other.OverrideNegativeRatios || id == differences && other.Type == ratios && other.OverrideNegativeDifferences
		isRelated := other.Type == id || id != sums && (other.Type == ratios || other.Type == differences)
		for _, c := range other.Clues {
			if !isRelated {
				break
			}
			e, n := r.edge(c.Edge), valueOf(other.Type, c)
			if other.Type == id && !free[e] && slices.Contains(banned, n) {
				r.Failf("unsupported rule: a ban on %d, beside a clue of %[1]d in another constraint", n)
			}
			if free[e] = free[e] || frees; !free[e] || other.Type == differences && n < 1 || id == sums && n != 5 && n != 10 {
				others++
			}
			if other.Type == ratios {
				ratiosOfDots = append(ratiosOfDots, n)
			}
		}
	}
	if named := namedBan(id, banned, ratiosOfDots); named != nil && others == 0 {
		r.Add(named)
		return
	}
	r.CheckLength(len(banned))
	table := rule.NewTable(r.Size, func(v, w sudoku.Value) bool {
		a, b := r.Grid.Number(min(v, w)), r.Grid.Number(max(v, w))
		return !slices.ContainsFunc(banned, func(n int) bool {
			return id == differences && b-a == n || id == ratios && (b == a*n || a == b*n) || id == sums && a+b == n
		})
	})
	for a := range sudoku.Cell(r.Grid.NumCells()) {
		for _, b := range r.Grid.Neighbours(a) {
			if a < b && !free[edge{a, b}] && r.Err() == nil {
				r.Add(rule.Pair{Name: "no clue", Table: table, Cells: []sudoku.Cell{a, b}})
			}
		}
	}
}

// namedBan returns the rule that has the same bans, if there is one. In those rules every dot, X and V frees its edge.
func namedBan(id kindID, banned, ratiosOfDots []int) sudoku.Rule {
	set := func(numbers []int) []int { return slices.Compact(slices.Sorted(slices.Values(numbers))) }
	if ratiosOfDots == nil {
		ratiosOfDots = []int{2}
	}
	switch banned = set(banned); {
	case id == differences && slices.Equal(banned, []int{1}):
		return rule.StrictWhiteDots{}
	case id == ratios && slices.Equal(banned, set(ratiosOfDots)):
		return rule.StrictBlackDots{}
	case id == sums && slices.Equal(banned, []int{5, 10}):
		return rule.StrictXV{}
	}
	return nil
}
