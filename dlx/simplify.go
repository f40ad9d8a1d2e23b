package dlx

import (
	"context"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/learner"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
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

// A stage is one way to remove options.
type stage struct {
	run func(s *sets.Sets, spend func(work int64) bool) simplify.Outcome
	// Once it has removed what is worthwhile, the other methods had better wait for the rest.
	worthwhile float64
}

// worthwhile is the part of a problem that must go, for it to pay the methods to start again.
const worthwhile = 1.0 / 8

// Probing often removes options that a search would hardly have noticed, so more must go.
var stages = []stage{{simplify.Run, worthwhile}, {simplify.Probe, 0.4}}

// simplifier hands back the query with some options excluded, so that every
// answer still speaks of the problem's own options.
func (t methodTable) simplifier(name Engine) method {
	return method{
		Name: string(name), Setup: t.setup(sets.SetupWork(t.m)),
		Share: simplifierShares.while(always), New: func(int) schedule.Run { return t.simplify },
	}
}

func (t methodTable) simplify(turn *schedule.Turn) schedule.Ending {
	s, _ := load(t.m, turn.Prefix)
	if s == nil || !s.Force() {
		return schedule.Ending{Answered: true}
	}
	var (
		forced  = s.Top
		removed = func() float64 { return float64(s.Top-forced) / float64(len(s.Members)-int(forced)+1) }
		done    int64
		tally   schedule.Tally
	)
	turn.Watch(func() schedule.Tally { return tally })
	stages := stages
	if turn.Removed > 0 { // the blocked options are gone already
		stages = stages[1:]
	}
	for _, stage := range stages {
		outcome := stage.run(s, func(work int64) bool {
			if done += work; removed() >= stage.worthwhile {
				tally.Left = float64(done) // as good a guess as any
			}
			return turn.Spend(work)
		})
		if outcome != simplify.Finished {
			return schedule.Ending{Answered: outcome == simplify.Refuted}
		}
		if removed() >= stage.worthwhile {
			return schedule.Ending{Easier: simplified(*turn.Query, s)}
		}
	}
	if t.countsByParts(turn.Query) {
		return t.settleParts(turn, s)
	}
	return schedule.Ending{}
}

// sifter takes over as more solutions are found than the learner can list. What it leaves of a puzzle often falls into small parts.
func (t methodTable) sifter() method {
	share, few := sifterShares.while(always), float64(schedule.Few(t.m))
	return method{
		Name: string(Cells), Setup: t.setup(learner.SetupWork(t.m)), New: func(int) schedule.Run { return t.sift },
		Share: func(q *schedule.Query, found uint64) float64 {
			return share(q, found) * (float64(found) + 1) / (float64(found) + few)
		},
	}
}

func (t methodTable) sift(turn *schedule.Turn) (ending schedule.Ending) {
	s, _ := load(t.m, turn.Prefix)
	if s == nil {
		return schedule.Ending{Answered: true}
	}
	job := fading(turn, s)
	if learner.Sift(s, worthwhile, t.learnerBytes(), job); float64(s.Top) > worthwhile*float64(len(s.Members)) {
		ending.Easier = simplified(*turn.Query, s)
	}
	ending.Stats = job.Stats
	return ending
}

// simplified returns q, less the options that s has removed.
func simplified(q schedule.Query, s *sets.Sets) *schedule.Query {
	_, removed := s.Sort()
	q.Removed += (1 - q.Removed) * float64(s.Top) / float64(len(s.Members))
	q.Prefix = slices.Grow(slices.Clone(q.Prefix), len(removed))
	for _, option := range removed {
		q.Prefix = append(q.Prefix, cover.Exclude(option))
	}
	return &q
}
