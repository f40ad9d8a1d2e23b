package dlx

import (
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/simplify"
	"example.com/exactcover/internal/turns"
)

// Simplify returns p less the options that it finds to be in no solution, and for
// each option of that its number in p. The items, the costs and the solutions stay
// the same. If it finds that there is no solution, no option is left.
//
// It removes each option that would leave some primary item too few others, and
// goes on until there is none such. Engine [Auto] does that by itself, where it pays.
func Simplify(ctx context.Context, p *cover.Problem) (simpler *cover.Problem, kept []cover.Option, err error) {
	if p == nil {
		return nil, nil, errNilProblem
	}
	s, _ := load(engine.NewMatrix(p), nil)
	if s != nil && simplify.Run(s, func(int64) bool { return turns.Err(ctx) == nil }) == simplify.Finished {
		kept, _ = s.Sort()
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	simpler, err = withOptions(p, kept)
	return simpler, kept, err
}

// withOptions keeps the symmetries, since the images of a blocked option are blocked.
func withOptions(p *cover.Problem, options []cover.Option) (*cover.Problem, error) {
	symmetries, err := p.Symmetries()
	if err != nil {
		return nil, err
	}
	var b cover.Builder
	for item := range cover.Item(p.NumItems()) {
		if p.IsPrimary(item) {
			b.PrimaryWithin(p.ItemName(item), p.Bounds(item))
		} else {
			b.Secondary(p.ItemName(item))
		}
	}
	var entries []cover.Entry
	for _, option := range options {
		entries = p.AppendEntries(entries[:0], option)
		for k, entry := range entries {
			if entry.Color != cover.NoColor {
				entries[k].Color = b.Color(p.ColorName(entry.Color))
			}
		}
		b.SetCost(b.ColoredOption(entries...), p.Cost(option))
	}
	for _, symmetry := range symmetries {
		var moves [][2]cover.Item
		for from, to := range symmetry {
			moves = append(moves, [2]cover.Item{cover.Item(from), to})
		}
		b.Symmetry(moves...)
	}
	return b.Build()
}
