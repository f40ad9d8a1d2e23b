package dlx

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/bound"
	"example.com/exactcover/dlx/internal/engine"
)

// divePolls is the work allowed to a plain branch and bound, before effort goes
// into better bounds. It settles small problems, and gives large ones something
// to show if they are stopped.
const divePolls = 128

// Cheapest returns the k cheapest solutions that agree with prefix, by branch
// and bound. Of those that tie for the last place, which are returned may depend
// on the settings.
//
// If ctx ends the search, the error is the context's and the ranking holds the
// best solutions found until then.
func (s *Solver) Cheapest(ctx context.Context, k int, prefix ...cover.Decision) (Ranking, error) {
	return s.cheapest(ctx, k, prefix, divePolls)
}

func (s *Solver) cheapest(ctx context.Context, k int, prefix []cover.Decision, divePolls int) (Ranking, error) {
	if k < 1 {
		return Ranking{}, fmt.Errorf("%w number of solutions: %d", ErrUnsupported, k)
	}
	if err := s.checkPrefix(prefix); err != nil {
		return Ranking{}, err
	}
	h := newHunt(s, k, prefix)
	var done bool
	var err error
	if divePolls > 0 {
		done, err = h.search(ctx, bound.Unbounded, divePolls+2*len(s.team.matrix.Items)/engine.PollInterval)
	}
	if !done && err == nil {
		err = h.deepen(ctx)
	}
	s.stats = Stats(h.stats)
	return Ranking{Solutions: h.best.sorted(), Exact: err == nil, Stats: s.stats}, err
}

// A hunt is one call of Cheapest.
type hunt struct {
	solver  *Solver
	prefix  []cover.Decision
	decided []bool // per option
	bounds  *bound.Bounds
	best    shortlist
	stats   engine.Stats

	// The search under way.
	options []cover.Option // the problem's id for each option of its matrix
	ceiling atomic.Int64   // the greatest bound worth searching
	pruned  atomic.Int64   // the least bound above that, or nothingPruned
}

// nothingPruned is no bound, since bounds are not negative. Read without a sign,
// it is above them all.
const nothingPruned = -1

func newHunt(s *Solver, k int, prefix []cover.Decision) *hunt {
	h := &hunt{
		solver: s, prefix: prefix,
		decided: make([]bool, s.problem.NumOptions()),
		bounds:  bound.New(s.team.matrix, func(o cover.Option) cover.Cost { return s.problem.Cost(o) }),
		best:    shortlist{size: k, listed: map[string]bool{}},
	}
	for _, d := range prefix {
		h.decided[d.Option] = true
	}
	return h
}

// deepen searches up to a cost just above the floor, and then further and
// further. A tight ceiling leaves few options, so the early searches are quick,
// and none wanders among poor solutions.
func (h *hunt) deepen(ctx context.Context) error {
	h.bounds.Improve(ctx)
	floor := h.bounds.Floor()
	for ceiling := floor; ; {
		if done, err := h.search(ctx, ceiling, 0); done || err != nil {
			return err
		}
		ceiling += min((ceiling-floor)/2, bound.Unbounded-ceiling)
		ceiling = max(ceiling, cover.Cost(h.pruned.Load()))
	}
}

// search offers the solutions up to a cost, and reports whether no others matter.
func (h *hunt) search(ctx context.Context, ceiling cover.Cost, polls int) (done bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	h.ceiling.Store(int64(ceiling))
	h.pruned.Store(nothingPruned)
	h.lowerCeiling()
	prefix := h.selectOptions()
	team := h.solver.team.withoutMemo(h.solver.team.matrix.Select(h.options))
	result, err := team.search(ctx, query{visit: h.offer, newAdmit: h.newAdmit, polls: polls}, prefix)
	h.stats.Add(engine.Stats(result.Stats))
	toBeat, full := h.best.toBeat()
	pruned := cover.Cost(h.pruned.Load())
	return result.Exact && (pruned == nothingPruned || full && pruned >= toBeat), err
}

// selectOptions sets h.options to those that can be under the ceiling, the most
// promising first, and returns the prefix in their terms.
func (h *hunt) selectOptions() []cover.Decision {
	h.options = h.options[:0]
	for option := range cover.Option(len(h.decided)) {
		if !h.decided[option] && h.admits(h.bounds.FloorWith(option)) {
			h.options = append(h.options, option)
		}
	}
	h.bounds.Sort(h.options)
	prefix, ids := slices.Clone(h.prefix), map[cover.Option]cover.Option{}
	for i, d := range prefix {
		if _, seen := ids[d.Option]; !seen {
			ids[d.Option], h.options = cover.Option(len(h.options)), append(h.options, d.Option)
		}
		prefix[i].Option = ids[d.Option]
	}
	return prefix
}

// admits reports whether a bound is under the ceiling, and notes it if not.
func (h *hunt) admits(floor cover.Cost) bool {
	if int64(floor) <= h.ceiling.Load() {
		return true
	}
	for {
		least := h.pruned.Load()
		if uint64(floor) >= uint64(least) || h.pruned.CompareAndSwap(least, int64(floor)) {
			return false
		}
	}
}

func (h *hunt) newAdmit(taken []cover.Option) admitFunc {
	tracker := h.bounds.NewTracker()
	for depth, option := range taken {
		tracker.Choose(depth, h.options[option])
	}
	return func(depth int, option cover.Option) bool {
		return h.admits(tracker.Choose(len(taken)+depth, h.options[option]))
	}
}

func (h *hunt) offer(solution []cover.Option) bool {
	options := make([]cover.Option, len(solution))
	for i, option := range solution {
		options[i] = h.options[option]
	}
	h.best.offer(Priced{options, h.solver.problem.Cost(options...)})
	h.lowerCeiling()
	return true
}

func (h *hunt) lowerCeiling() {
	if toBeat, full := h.best.toBeat(); full {
		h.ceiling.Store(min(h.ceiling.Load(), int64(toBeat-1)))
	}
}
