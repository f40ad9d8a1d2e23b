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
	"example.com/exactcover/internal/turns"
)

// mostRelaxedSolutions is as many as a count lets the relaxation find. It takes
// as long over one as an engine does over thousands.
const mostRelaxedSolutions = 1000

// relaxationRival searches by the linear relaxation while the engine is short of
// solutions. It sees totals that do not add up, which no engine can.
func relaxationRival() rival {
	return rival{after: 2_000_000, share: 0.2, run: searchRelaxed, suits: func(s *searcher, q query) bool {
		return q.newAdmit == nil && !makesHeadway(s, q)
	}}
}

// relaxedSprint is the work within which most of its wins come, as a multiple of
// that of setting up. Impossible rotas of up to 14,000 options took at most 3.
const relaxedSprint = 5

// relaxedCharge divides that share. The whole of it is for the start of a problem
// with multiplicities, where totals that do not add up are the usual cause of a stall.
func relaxedCharge(m *engine.Matrix, sprintOver bool) int64 {
	switch {
	case sprintOver:
		return 8
	case m.Min == nil:
		return 4
	}
	return 1
}

// makesHeadway reports whether the engine has found a solution, and so has less
// need of help, where more are wanted than the relaxation would find.
func makesHeadway(s *searcher, q query) bool {
	return (q.limit == 0 || q.limit > mostRelaxedSolutions) && !s.lead.job.Count().Is(0)
}

// searchRelaxed counts solutions as the cheapest of a problem in which all are free.
func searchRelaxed(s *searcher, q query, prefix []cover.Decision, spend func(int64) bool) (Result, bool) {
	// Setting up is paid for beforehand, so that a search which ends first has not waited for it.
	setup := bound.SetupWork(s.matrix)
	if !spend(setup*relaxedCharge(s.matrix, false)) || makesHeadway(s, q) {
		return Result{}, false
	}
	wanted := uint64(1)
	if q.visit == nil && q.limit <= mostRelaxedSolutions {
		wanted = max(q.limit, 1)
	}
	var tree *bound.Tree
	found := newShortlist(int(wanted), func(...cover.Option) cover.Cost { return 0 })
	tree = bound.NewTree(s.matrix, found.goal(prefix, bound.NoCosts(s.matrix.NumOptions())), func(work int) bool {
		return spend(int64(work)*relaxedCharge(s.matrix, tree.Spent() > relaxedSprint*setup && found.empty())) && !makesHeadway(s, q)
	})
	if tree.Relax(); tree.Refuted() {
		s.refutation = tree.Spent()
	}
	finished := tree.Search()
	solutions := found.sorted()
	result := Result{Count: cover.CountOf(uint64(len(solutions))), Stats: Stats(tree.Stats)}
	if len(solutions) > 0 {
		result.Solution = prefixFirst(solutions[0].Options, prefix)
	}
	return result, finished && (uint64(len(solutions)) < wanted || wanted == q.limit)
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
	m := s.searcher.matrix
	left := coloringWork + 4*s.searcher.refutation
	if s.searcher.refutation == 0 && bound.SetupWork(m) > left {
		return nil, nil
	}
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
