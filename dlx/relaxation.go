package dlx

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/bound"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/internal/turns"
)

// mostRelaxedSolutions is as many as a count lets the relaxation find. It takes
// as long over one as an engine does over thousands.
const mostRelaxedSolutions = 1000

// relaxer searches by the linear relaxation while the others are short of solutions.
// It sees totals that do not add up, which no engine can.
func (t methodTable) relaxer(name Engine) method {
	setup, s := bound.SetupWork(t.m), relaxerShares
	if t.m.Min != nil {
		s = boundedRelaxerShares
	}
	return method{
		Name: string(name), Setup: setup,
		Share: s.while(func(q *schedule.Query, found uint64) bool {
			return q.NewAdmit == nil && (found == 0 || 0 < q.Limit && q.Limit <= mostRelaxedSolutions)
		}),
		New: func(int) schedule.Run { return t.relax },
	}
}

// relax counts solutions as the cheapest of a problem in which all are free.
func (t methodTable) relax(turn *schedule.Turn) (ending schedule.Ending) {
	wanted := uint64(1)
	if turn.Visit == nil && turn.Limit <= mostRelaxedSolutions {
		wanted = max(turn.Limit, 1)
	}
	found := newShortlist(int(wanted), func(...cover.Option) cover.Cost { return 0 })
	// Beside the engines, its steps take about three times what it charges.
	tree := bound.NewTree(t.m, found.goal(turn.Prefix, bound.NoCosts(t.m.NumOptions())), func(work int) bool { return turn.Spend(3 * int64(work)) })
	if tree.Relax(); tree.Refuted() {
		t.refutation.Store(tree.Spent())
	}
	finished := tree.Search()
	solutions := found.sorted()
	ending.Stats = tree.Stats
	if ending.Answered = finished && (uint64(len(solutions)) < wanted || wanted == turn.Limit); ending.Answered && len(solutions) > 0 {
		ending.Count, ending.First = cover.CountOf(uint64(len(solutions))), prefixFirst(solutions[0].Options, turn.Prefix)
	}
	return ending
}

// prefixFirst orders a solution like [Result.Solution].
func prefixFirst(solution []cover.Option, prefix []cover.Decision) []cover.Option {
	ranks := map[cover.Option]int{}
	for i, d := range slices.Backward(prefix) {
		ranks[d.Option] = i - len(prefix)
	}
	slices.SortStableFunc(solution, func(a, b cover.Option) int { return cmp.Compare(ranks[a], ranks[b]) })
	return solution
}

// A Coloring proves that there is no solution, as black and white squares prove
// that dominoes cannot cover a chessboard that lacks two opposite corners. It
// gives each item a weight, and an option weighs what its items do together.
type Coloring struct {
	// Weights has the weight of each item of the problem.
	Weights []int64
	// By the bounds of the items, no solution weighs less than Needed.
	// Available, which is less, is the weight of the options that the prefix takes
	// and of all those above 0 that it leaves open.
	Needed, Available int64

	problem *cover.Problem
}

// coloringWork is enough for the usual colourings of a board of 2,500 cells.
const coloringWork = 4_000_000

// Coloring explains why a search of prefix found no solution. It returns nil if it
// finds no colouring, and not every problem without a solution has one. It works
// for some milliseconds, or for longer if the relaxation settled that search.
func (s *Solver) Coloring(ctx context.Context, prefix ...cover.Decision) (*Coloring, error) {
	if err := s.checkPrefix(prefix); err != nil {
		return nil, err
	}
	left := coloringWork + 4*s.refutation.Load()
	if s.refutation.Load() == 0 && bound.SetupWork(s.matrix) > left {
		return nil, nil
	}
	m := engine.NewMatrix(s.problem) // the proof must hold for the items as they are written
	found := bound.FindColoring(m, prefix, func(work int) bool { left -= int64(work); return left > 0 && turns.Err(ctx) == nil })
	if found == nil {
		return nil, ctx.Err()
	}
	c := &Coloring{Weights: make([]int64, m.NumItems), Needed: found.Needed, Available: found.Available, problem: s.problem}
	for i, item := range m.Origins {
		c.Weights[item] = found.Weights[i]
	}
	return c, nil
}

// String gives the argument in a sentence, which names only the first few items of each weight.
func (c *Coloring) String() string {
	const mostWeights, mostNames = 6, 4
	names := map[int64][]string{}
	for item, weight := range c.Weights {
		names[weight] = append(names[weight], c.problem.ItemName(cover.Item(item)))
	}
	delete(names, 0)
	var parts []string
	for _, weight := range slices.Backward(slices.Sorted(maps.Keys(names))) {
		if len(parts) == mostWeights {
			parts = append(parts, fmt.Sprintf("%d other weights to further items", len(names)-mostWeights))
			break
		}
		shown := names[weight][:min(len(names[weight]), mostNames)]
		part := fmt.Sprintf("%d to %s", weight, strings.Join(shown, " "))
		if more := len(names[weight]) - len(shown); more > 0 {
			part += fmt.Sprintf(" and %d more", more)
		}
		parts = append(parts, part)
	}
	return fmt.Sprintf("give the weight %s. Then the items need a total of at least %d, but the options can give at most %d",
		strings.Join(parts, "; "), c.Needed, c.Available)
}
