package dlx

import (
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/internal/turns"
)

// A rival is a method that [Auto] tries in the pauses of a search, because on
// some problems it answers long before any search could.
type rival struct {
	// after and share are those of a [turns.Rival]. Work is in the unit of
	// [engine.Job.Spend], roughly a nanosecond.
	after int64
	share float64
	// suits reports whether the rival could settle such a query. Every search
	// that lasts until its first poll asks, so it is quick and allocates nothing.
	suits func(s *searcher, q query) bool
	// run returns the answer, or false to withdraw. It calls spend at least every
	// millisecond or so, and withdraws when that returns false.
	//
	// The answer replaces all that the search has found. Its Count is exact, or
	// else no less than the query's limit; unless that is 0, its Solution is a
	// whole one, with the options that the prefix takes first. Its Stats are added
	// to the search's, and its Engine may be left empty. A query that visits
	// solutions can be settled only by a count of 0.
	run func(s *searcher, q query, prefix []cover.Decision, spend func(work int64) bool) (Result, bool)
}

// rivalTable lists the rivals in the order of their turns.
func rivalTable() []rival {
	return []rival{sweepRival(), relaxationRival()}
}

// A contest gives the rivals their turns during one search. Only one goroutine
// at a time may use it.
type contest struct {
	searcher *searcher
	rivals   []rival
	seats    []turns.Rival // one for each rival, bound once
	rota     turns.Rota

	// The search under way.
	ctx     context.Context
	query   query
	prefix  []cover.Decision
	entered []turns.Rival
	polls   int64 // of the search, on all its threads
	answer  Result
	ahead   *worker // that of a sweep, while it has work in hand
}

func newContest(s *searcher, rivals []rival) *contest {
	c := &contest{searcher: s, rivals: rivals}
	for _, r := range rivals {
		c.seats = append(c.seats, turns.Rival{After: r.after, Share: r.share, Run: func(spend func(int64) bool) (settled bool) {
			answer, ok := r.run(s, c.query, c.prefix, func(work int64) bool { return spend(work) && turns.Err(c.ctx) == nil })
			if ok {
				c.answer = answer
			}
			return ok
		}})
	}
	return c
}

// begin readies c for a search. Call end when that returns.
func (c *contest) begin(ctx context.Context, q query, prefix []cover.Decision) {
	c.ctx, c.query, c.prefix = ctx, q, append(c.prefix[:0], prefix...)
	c.polls, c.ahead = 0, nil
}

// spend accounts for polls of the search, and returns false once a rival has settled it.
func (c *contest) spend(polls int) bool {
	if c.polls == 0 {
		c.entered = c.entered[:0]
		for i, r := range c.rivals {
			if r.suits(c.searcher, c.query) {
				c.entered = append(c.entered, c.seats[i])
			}
		}
		c.rota.Start(c.entered...)
	}
	c.polls += int64(polls)
	return c.rota.Spend(int64(polls) * engine.PollInterval)
}

func (c *contest) settled() bool { return c.polls > 0 && c.rota.Settled() }

func (c *contest) end() { c.rota.Stop() }
