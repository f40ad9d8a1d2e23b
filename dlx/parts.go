package dlx

import (
	"context"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/simplify"
)

// partsMemoDivisor is how many times smaller the memory for memoising is in the count of a part.
const partsMemoDivisor = 16

// lesserParts returns all the independent parts of s but the largest. It returns none if
// they have less than some share of the options, or the query cannot be answered by parts.
func (t methodTable) lesserParts(turn *schedule.Turn, s *sets.Sets, share float64) [][]cover.Option {
	if !t.mayMultiply(turn.Query) {
		return nil
	}
	parts, all := simplify.Parts(s, turn.Spend), 0
	for _, part := range parts {
		all += len(part)
	}
	if parts == nil || float64(all-len(parts[len(parts)-1])) < share*float64(all) {
		return nil
	}
	return parts[:len(parts)-1]
}

// settleParts counts some parts of s, each by all the methods, and hands back a query in which one solution
// of each stands for all. Where a part has no narrow cut, a search is far quicker than [Components].
func (t methodTable) settleParts(turn *schedule.Turn, q schedule.Query, s *sets.Sets, parts [][]cover.Option) schedule.Ending {
	const fit = 16 // the others face all the parts at once
	tally, easier, cutter := schedule.Tally{Fit: fit}, simplified(q, s), cutterOf(s)
	turn.Watch(func() schedule.Tally { return tally })
	t.MemoBytes /= partsMemoDivisor
	for done, part := range parts {
		report := func(now schedule.Tally) { tally.Fraction = (float64(done) + now.Fraction) / float64(len(parts)+1) }
		own := schedule.Query{Limit: q.Limit, Unblocked: q.Unblocked, Report: report, Pay: turn.Spend}
		answer, _ := t.ofPart(cutter, part).scheduler().Run(context.Background(), own)
		if tally.Stats.Add(answer.Stats); answer.Count.Is(0) || !answer.Exact && !answer.Count.Is(q.Limit) {
			return schedule.Ending{Tally: tally, Answered: answer.Exact}
		}
		slices.Sort(answer.First)
		for k, option := range part {
			_, taken := slices.BinarySearch(answer.First, cover.Option(k))
			easier.Prefix = append(easier.Prefix, cover.Decision{Option: option, Excluded: !taken})
		}
		easier.Weight = engine.Times(easier.Weight, answer.Count)
		report(schedule.Tally{Fraction: 1})
	}
	return schedule.Ending{Tally: tally, Easier: easier}
}
