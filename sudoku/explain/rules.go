package explain

import (
	"cmp"
	"context"
	"errors"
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

// RemovableRules is [Removable] for the variant rules of a proper puzzle: without any one of
// them, it would have the same one solution. It returns indexes into [sudoku.Shape.Rules].
func RemovableRules(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (removable []int, _ error) {
	solution, err := solutionFor(ctx, solver, p)
	for i := 0; err == nil && i < len(p.Shape.Rules()); i++ {
		var spare bool
		if _, spare, err = without(ctx, solver, p, i, solution); spare {
			removable = append(removable, i)
		}
	}
	return removable, err
}

// WithoutRemovableRules returns a proper puzzle less as many of its variant rules, taken in
// their order, as leave it the same one solution. It shares the clues of p.
func WithoutRemovableRules(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (sudoku.Puzzle, error) {
	solution, err := solutionFor(ctx, solver, p)
	for i := 0; err == nil && i < len(p.Shape.Rules()); i++ {
		var looser sudoku.Puzzle
		var spare bool
		if looser, spare, err = without(ctx, solver, p, i, solution); !spare {
			continue
		}
		// The marks that a strict rule held on to may be free now.
		if i--; roleOf(p.Shape.Rules()[i+1]) != independent {
			i = -1
		}
		p = looser
	}
	return p, err
}

// solutionFor returns the one solution of p, if it has rules.
func solutionFor(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) (sudoku.Grid, error) {
	if p.Shape != nil && len(p.Shape.Rules()) == 0 {
		return nil, nil
	}
	result, err := countProper(ctx, solver, p)
	return slices.Clone(result.Solution), err
}

// without returns p less one rule, and whether that has just the same solution. To take a
// mark from under a strict rule makes that rule apply there, so it may have another, or none.
func without(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle, index int, solution sudoku.Grid) (_ sudoku.Puzzle, same bool, err error) {
	rest := slices.Delete(slices.Clone(p.Shape.Rules()), index, index+1)
	if p.Shape, err = p.Shape.WithoutRules().With(rest...); errors.Is(err, sudoku.ErrRule) {
		return p, false, nil // another rule cannot be stated without it
	} else if err != nil {
		return p, false, err
	}
	result, err := solver.Count(ctx, p, 2)
	if isClash(err) {
		return p, false, nil
	}
	return p, err == nil && result.Unique() && slices.Equal(result.Solution, solution), cmp.Or(err, ctx.Err())
}

// A role says how a rule depends on others. Rules are tried in this order.
type role int

const (
	strict role = iota // it applies wherever there is no mark
	mark
	independent
)

// roleOf gives a block the first role of the rules in it.
func roleOf(r sudoku.Rule) role {
	first := independent
	rule.Walk([]sudoku.Rule{r}, func(part sudoku.Rule, _ bool) { first = min(first, ownRole(part)) })
	return first
}

func ownRole(r sudoku.Rule) role {
	switch r.(type) {
	case rule.StrictKropki, rule.StrictWhiteDots, rule.StrictBlackDots, rule.StrictXV,
		*rule.StrictKropki, *rule.StrictWhiteDots, *rule.StrictBlackDots, *rule.StrictXV:
		return strict
	case rule.WhiteDot, rule.BlackDot, rule.X, rule.V, *rule.WhiteDot, *rule.BlackDot, *rule.X, *rule.V:
		return mark
	}
	return independent
}
