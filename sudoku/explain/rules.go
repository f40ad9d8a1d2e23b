package explain

import (
	"cmp"
	"context"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// ConflictingRules is [Conflict] for the variant rules of a shape that has no
// solution even without clues. It returns indexes into [sudoku.Shape.Rules].
// While a rule such as [rule.StrictXV] is needed, all dots, Xs and Vs stay in the
// set, because to take one away would make that rule stricter.
func ConflictingRules(ctx context.Context, solver *sudoku.Solver, shape *sudoku.Shape) ([]int, error) {
	rules, empty := shape.Rules(), make(sudoku.Grid, shape.NumCells())
	if n, err := count(ctx, solver, sudoku.Puzzle{Shape: shape, Clues: empty}, 1); err != nil || n > 0 {
		return nil, cmp.Or(err, ErrSolvable)
	}
	kept := make([]int, len(rules))
	for i := range kept {
		kept[i] = i
	}
	order := slices.SortedStableFunc(slices.Values(kept), func(a, b int) int { return cmp.Compare(roleOf(rules[a]), roleOf(rules[b])) })
	for _, tried := range order {
		if roleOf(rules[tried]) == mark && slices.ContainsFunc(kept, func(i int) bool { return roleOf(rules[i]) == strict }) {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(kept), func(i int) bool { return i == tried })
		var restRules []sudoku.Rule
		for _, i := range rest {
			restRules = append(restRules, rules[i])
		}
		looser, err := shape.WithoutRules().With(restRules...)
		if err != nil {
			return nil, err
		}
		if n, err := count(ctx, solver, sudoku.Puzzle{Shape: looser, Clues: empty}, 1); err != nil {
			return nil, err
		} else if n == 0 {
			kept = rest
		}
	}
	return kept, nil
}

// A role says how a rule depends on others. Rules are tried in this order.
type role int

const (
	strict role = iota // it applies wherever there is no mark
	mark
	independent
)

func roleOf(r sudoku.Rule) role {
	switch r.(type) {
	case rule.StrictKropki, rule.StrictWhiteDots, rule.StrictBlackDots, rule.StrictXV,
		*rule.StrictKropki, *rule.StrictWhiteDots, *rule.StrictBlackDots, *rule.StrictXV:
		return strict
	case rule.WhiteDot, rule.BlackDot, rule.X, rule.V, *rule.WhiteDot, *rule.BlackDot, *rule.X, *rule.V:
		return mark
	}
	return independent
}
