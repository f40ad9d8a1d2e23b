package dlx

import (
	"context"
	"slices"
	"strconv"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/components"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
)

// countsByParts reports whether the simplifier may settle the independent parts of a query.
func (t methodTable) countsByParts(q *schedule.Query) bool {
	return t.Engine == Auto && t.Memo != MemoOff && q.Limit == 0 && q.Visit == nil && q.Tabulate == nil
}

// settleParts counts all the independent parts of s but the largest, and hands back a query in which one
// solution of each stands for all. Where a part has no narrow cut, a search is far quicker than [Components].
func (t methodTable) settleParts(turn *schedule.Turn, s *sets.Sets) schedule.Ending {
	parts := components.Parts(s, turn.Spend)
	if len(parts) < 2 {
		return schedule.Ending{}
	}
	const fit = 4 // it has found what it was looking for
	parts = parts[:len(parts)-1]
	tally, easier := schedule.Tally{Fit: fit}, simplified(*turn.Query, s)
	turn.Watch(func() schedule.Tally { return tally })
	for done, part := range parts {
		m := matrixOf(s, part)
		rows := newMethodTable(m, t.plain(1), t.refutation).rows()
		answer, _ := schedule.New(m, rows, 1).Run(context.Background(), schedule.Query{Pay: turn.Spend})
		if tally.Stats.Add(answer.Stats); !answer.Exact || answer.Count.Is(0) {
			return schedule.Ending{Tally: tally, Answered: answer.Exact}
		}
		slices.Sort(answer.First)
		for k, o := range part {
			_, taken := slices.BinarySearch(answer.First, cover.Option(k))
			easier.Prefix = append(easier.Prefix, cover.Decision{Option: s.Origins[o], Excluded: !taken})
		}
		easier.Weight, tally.Fraction = engine.Times(easier.Weight, answer.Count), float64(done+1)/float64(len(parts)+1)
	}
	return schedule.Ending{Tally: tally, Easier: easier}
}

// matrixOf returns the problem of some live options, and what is still asked of their items.
func matrixOf(s *sets.Sets, options []sets.Option) *engine.Matrix {
	var b cover.Builder
	items := map[int32]cover.Item{}
	for _, o := range options {
		var entries []cover.Entry
		for e := s.Starts[o]; e < s.Starts[o+1]; e++ {
			i, color := s.Entries[e].Item, s.Color(e)
			if _, met := items[i]; !met && int(i) < s.Matrix.NumPrimary {
				items[i] = b.PrimaryWithin(strconv.Itoa(int(i)), cover.Bounds{Min: int(s.Items[i].Need()), Max: int(s.Items[i].Room)})
			} else if !met {
				items[i] = b.Secondary(strconv.Itoa(int(i)))
			}
			if color != cover.NoColor {
				color = b.Color(strconv.Itoa(int(color)))
			}
			entries = append(entries, cover.Entry{Item: items[i], Color: color})
		}
		b.ColoredOption(entries...)
	}
	p, _ := b.Build() // a part of a valid problem is valid
	return engine.NewMatrix(p)
}
