// Package schedule has several methods take turns at one query, until one answers it.
//
// No method is best on every problem, and which one is cannot be told beforehand.
// So each says which queries it takes, does some units of work, and may tell how far
// it has come. The sooner one promises to finish, the more of the work it gets, but
// none is left out. The scheduler knows no method by name, and never reads the
// clock to deal work, so a run on one thread repeats exactly.
//
// Work is in the unit of [engine.Job.Spend], roughly a nanosecond.
package schedule

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A Query says what a search is for.
type Query struct {
	Prefix []cover.Decision
	// Limit is the count at which to stop; 0 is none.
	Limit uint64
	// Visit, if set, is lent each solution once, never on two threads, and returns false to stop.
	Visit func([]cover.Option) bool
	// NewAdmit, if set, makes the [engine.Job.Admit] of a job that takes those
	// options. Any thread may call it.
	NewAdmit func(taken []cover.Option) func(depth int, option cover.Option) bool
	// Tabulate, if set, gives a method that memoises a way to answer without Visit.
	Tabulate func(engine.Tabulator, *engine.Job) Table

	// These are what methods have handed back. Unblocked is true once the prefix excludes the
	// blocked options, and Guide is that of [engine.Job]. Weight is the solutions that each one
	// stands for, where the prefix has picked among equals. Run takes 0 for 1.
	Unblocked bool
	Guide     []cover.Option
	Weight    cover.Count

	// Report, if set, is often told how far the search has come, on the calling goroutine.
	Report func(Tally)
	// Pay, if set, is told of the work of the calling goroutine, and returns false to stop.
	Pay func(work int64) bool
}

// A Table is what an [engine.Tabulator] gives.
type Table struct {
	PerOption []cover.Count
	Samples   [][]cover.Option
}

// weighted returns the solutions that so many stand for.
func (q *Query) weighted(n cover.Count) cover.Count { return engine.Times(n, q.Weight) }

// enough returns the fewest solutions that stand for the limit, or 0 if there is none.
func (q *Query) enough() uint64 {
	if q.Limit == 0 {
		return 0
	}
	weight, _ := q.Weight.Uint64()
	return (q.Limit-1)/weight + 1
}

// WantsFew reports whether the search may end long before it has seen the whole tree.
func (q *Query) WantsFew() bool { return q.Limit == 1 || q.Limit == 2 }

// NeedsGuide reports whether q has no guide, and is not a count that must see the whole tree anyway.
func (q *Query) NeedsGuide() bool { return q.Guide == nil && (q.Limit > 0 || q.Visit != nil) }

// Guided returns q with a solution as its guide, or nil if that would be of no help.
func (q *Query) Guided(solution []cover.Option) *Query {
	if !q.NeedsGuide() {
		return nil
	}
	guided := *q
	guided.Guide = slices.Sorted(slices.Values(solution))
	return &guided
}

// A Method is a row of a scheduler's table.
type Method struct {
	Name string
	// Share returns the method's part of the work, in proportion to the others', while
	// none is known to be better. It returns 0 if the method does not take the query,
	// or is of no more use now that some method has found so many solutions.
	Share func(q *Query, found uint64) float64
	// Setup is the work before its first call of [Turn.Spend]. That is saved up before
	// it starts, so a search which ends first has not waited for it.
	Setup  int64
	Spread Spread
	// Tabulates is true if it answers by [Query.Tabulate], where that is set.
	Tabulates bool
	// New returns the method with its scratch state for a thread. It is called on first use.
	New func(thread int) Run
}

// A Spread is how a method uses threads.
type Spread uint8

const (
	// Single runs on one of them.
	Single Spread = iota
	// Divided shares out its tree, as the Run from [Search] can.
	Divided
	// Repeated does the whole query on each, in its own way. It makes a listing on one.
	Repeated
)

// A Run works at the query of a turn, until it has an ending or the turn says to stop.
type Run func(*Turn) Ending

// An Ending is what a method has come to. The zero value withdraws it.
type Ending struct {
	Tally
	// Answered is true if the count is exact, or has reached the limit.
	Answered bool
	// First is a whole solution, unless the count is 0. The options that the prefix takes come first.
	First []cover.Option
	Table Table
	// Easier, if set, is a query with the same answer, on which all methods had better start again.
	Easier *Query
	// Err says why the method has given up, if that is worth saying when no other answers.
	Err error
}

// A Tally is what a method has done so far.
type Tally struct {
	Count cover.Count
	Stats engine.Stats
	// Fraction guesses how much of its whole search that is. It is 0 if there is no telling.
	Fraction float64
	// Left forecasts the work still to do. If it is 0, the scheduler goes by how Fraction grows.
	Left float64
	// Fit is that of [engine.Job].
	Fit float64
	// Saving, if not 0, is how many times it expects to outdo the other searches of the whole tree. They give way by as much.
	Saving float64
	// Seen is that of [engine.Job].
	Seen uint64
}

func (t *Tally) add(u Tally) {
	t.Count, t.Fraction, t.Left = t.Count.Add(u.Count), t.Fraction+u.Fraction, t.Left+u.Left
	t.Stats.Add(u.Stats)
	t.Seen = max(t.Seen, u.Seen)
	t.Fit, t.Saving = max(t.Fit, u.Fit), max(t.Saving, u.Saving)
}

func (t *Tally) reaches(limit uint64) bool {
	return limit > 0 && t.Count.Cmp(cover.CountOf(limit)) >= 0
}

// An Answer is what a search found.
type Answer struct {
	// Count never exceeds the limit. It is Exact if a search was exhausted.
	Count cover.Count
	Exact bool
	// First is valid until the scheduler runs again.
	First []cover.Option
	Table Table
	// Method names the one that answered, or else came furthest. Stats are those of all.
	Method string
	Stats  engine.Stats
}
