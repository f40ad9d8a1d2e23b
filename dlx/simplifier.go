package dlx

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/learner"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/simplify"
)

// worthwhile is the part of a problem that must go, for it to pay the methods to start again.
// Probing often removes options that a search would hardly have noticed, so there more must go.
const worthwhile, worthwhileByProbing = 1.0 / 8, 0.3

// simplifier hands back the query with some options excluded, so that every
// answer still speaks of the problem's own options.
func (t methodTable) simplifier(name Engine) method {
	return method{
		Name: string(name), Setup: sets.SetupWork(t.m),
		Share: simplifierShares.while(always), New: func(int) schedule.Run { return t.simplify },
	}
}

func (t methodTable) simplify(turn *schedule.Turn) schedule.Ending {
	s, _ := load(t.m, turn.Prefix)
	if s == nil || !s.Force() {
		return schedule.Ending{Answered: true}
	}
	q := *turn.Query
	if parts := t.lesserParts(turn, s, worthwhile); parts != nil {
		return t.settleParts(turn, q, s, parts)
	}
	var (
		forced  = s.Top
		removed = func() float64 { return float64(s.Top-forced) / float64(len(s.Members)-int(forced)+1) }
		enough  = worthwhile
		done    int64
		tally   schedule.Tally
		outcome simplify.Outcome
	)
	turn.Watch(func() schedule.Tally { return tally })
	spend := func(work int64) bool {
		switch done += work; {
		case removed() >= enough: // the other methods had better wait for the rest
			tally = schedule.Tally{Left: float64(done)} // as good a guess as any
		case removed() >= enough/2:
			tally = schedule.Tally{}
		default:
			tally.Fit = fade(done, len(s.Entries))
		}
		return turn.Spend(work)
	}
	if !q.Unblocked {
		if q.Unblocked, outcome = true, simplify.Run(s, spend); outcome == simplify.Finished {
			outcome = t.removeTwins(&q, s, spend)
		}
	}
	weighed := q.Weight.Cmp(turn.Weight) > 0
	if outcome == simplify.Finished && removed() < enough && !weighed {
		enough = worthwhileByProbing
		outcome = simplify.Probe(s, spend)
	}
	switch {
	case outcome != simplify.Finished:
		return schedule.Ending{Answered: outcome == simplify.Refuted}
	case removed() >= enough || weighed:
		return schedule.Ending{Easier: simplified(q, s)}
	}
	// However small a part is, it multiplies the work of a search that must see the whole tree.
	least := 0.0
	if q.Limit > 0 {
		least = worthwhile
	}
	if parts := t.lesserParts(turn, s, least); parts != nil {
		return t.settleParts(turn, q, s, parts)
	}
	return schedule.Ending{}
}

// removeTwins does so if q is for one solution, or if it can make up for them by the weight of q.
func (t methodTable) removeTwins(q *schedule.Query, s *sets.Sets, spend func(work int64) bool) simplify.Outcome {
	if !t.mayMultiply(q) {
		return simplify.Finished
	}
	twins := simplify.FindTwins(s, spend)
	if twins == nil {
		return simplify.Finished
	}
	if q.Limit != 1 {
		weight := twins.Weight()
		if weight.Is(0) {
			return simplify.Finished
		}
		q.Weight = engine.Times(q.Weight, weight)
	}
	if !twins.RemoveYounger() {
		return simplify.Refuted
	}
	return simplify.Finished
}

// mayMultiply reports whether one solution may stand for several in the answer to q.
func (t methodTable) mayMultiply(q *schedule.Query) bool {
	return t.Engine == Auto && t.Memo != MemoOff && q.Visit == nil && q.Tabulate == nil
}

// sifter takes over as more solutions are found than the learner can list. What it leaves of a puzzle often falls into small parts.
func (t methodTable) sifter() method {
	share, few := sifterShares.while(always), float64(schedule.Few(t.m))
	return method{
		Name: string(Cells), Setup: learner.SetupWork(t.m), New: func(int) schedule.Run { return t.sift },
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
		ending.Easier.Unblocked = true
	}
	ending.Stats = job.Stats
	return ending
}

// simplified returns q, less the options that s has removed.
func simplified(q schedule.Query, s *sets.Sets) *schedule.Query {
	_, removed := s.Sort()
	q.Prefix = slices.Grow(slices.Clone(q.Prefix), len(removed))
	for _, option := range removed {
		q.Prefix = append(q.Prefix, cover.Exclude(option))
	}
	return &q
}
