package dlx

import (
	"cmp"
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/internal/turns"
)

// A query says what a search is for.
type query struct {
	limit uint64
	// visit, if set, is lent each solution on the calling goroutine, and returns
	// false to stop.
	visit func([]cover.Option) bool
	// newAdmit, if set, makes the [engine.Job.Admit] of a job that takes those
	// options. Any thread may call it.
	newAdmit func(taken []cover.Option) admitFunc
	// sweep, if set, gives a sweep a way to answer without calling visit.
	sweep sweepTask
}

type admitFunc = func(depth int, option cover.Option) bool

// A goal is a kind of query. Different goals may be best served by different engines.
type goal uint8

const (
	goalFew   goal = iota // find one or two solutions
	goalCount             // count all
	goalList              // name each one, or count up to a limit
	numGoals
)

func (q query) goal() goal {
	switch {
	case q.visit != nil || q.limit > 2:
		return goalList
	case q.limit > 0:
		return goalFew
	}
	return goalCount
}

// A searcher runs searches of one matrix. Each starts on the calling goroutine, and
// moves to a [pool] only once it has lasted long enough to be worth dividing.
type searcher struct {
	matrix   *engine.Matrix
	settings Settings
	config   engine.Config
	engines  [numGoals]Engine     // chosen on first use
	workers  map[Engine][]*worker // per thread; nil until needed
	contest  *contest
	// refutation is the work in which the relaxation last proved that there is no solution.
	refutation int64

	// The search under way.
	busy     bool
	ctx      context.Context
	lead     *worker
	meter    meter
	forecast forecast    // of the lead, while it searched alone
	poll     func() bool // pollLead, bound once
}

const (
	maxThreads = 1024
	// maxEntriesOverThreads keeps the threads' copies of a huge matrix to a few gigabytes.
	maxEntriesOverThreads = 1 << 27
)

func newSearcher(m *engine.Matrix, settings Settings) (*searcher, error) {
	config, err := settings.config()
	if err != nil {
		return nil, err
	}
	settings.Engine = cmp.Or(settings.Engine, Auto)
	settings.Threads = max(min(settings.Threads, maxThreads, maxEntriesOverThreads/(len(m.Items)+m.NumItems+1)), 1)
	config.Threads = settings.Threads
	if settings.Engine != Auto {
		if err := settings.Engine.check(m); err != nil {
			return nil, err
		}
	}
	return assembleSearcher(m, settings, config), nil
}

// assembleSearcher is newSearcher for settings that have been checked.
func assembleSearcher(m *engine.Matrix, settings Settings, config engine.Config) *searcher {
	s := &searcher{matrix: m, settings: settings, config: config, workers: map[Engine][]*worker{}}
	s.poll = s.pollLead
	var rivals []rival
	switch settings.Engine {
	case Auto:
		rivals = rivalTable()
	case Bits: // this is how it memoises
		rivals = []rival{sweepRival()}
	}
	s.contest = newContest(s, rivals)
	return s
}

// withoutMemo returns a searcher like s that searches m, and neither memoises nor
// reports progress. m is all or part of its matrix, so a named engine can take it.
func (s *searcher) withoutMemo(m *engine.Matrix) *searcher {
	settings := s.settings
	settings.Progress = nil
	return assembleSearcher(m, settings, engine.Config{Memo: engine.MemoOff, MemoBytes: s.config.MemoBytes})
}

// leadFor returns the worker with which a search for that goal starts.
func (s *searcher) leadFor(g goal) *worker { return s.worker(s.engineFor(g), 0) }

func (s *searcher) engineFor(g goal) Engine {
	if s.engines[g] == "" {
		name := s.settings.Engine
		if name == Auto {
			name = choose(s.matrix, g)
		}
		if s.engines[g] = name; s.workers[name] == nil {
			s.workers[name] = make([]*worker, s.settings.Threads)
		}
	}
	return s.engines[g]
}

// worker returns a thread's worker for an engine that engineFor has given.
func (s *searcher) worker(name Engine, thread int) *worker {
	workers := s.workers[name]
	if workers[thread] == nil {
		workers[thread] = newWorker(s.matrix, name.info().build(s.matrix, s.config))
	}
	return workers[thread]
}

func (s *searcher) search(ctx context.Context, q query, prefix []cover.Decision) (Result, error) {
	name := s.engineFor(q.goal())
	if err := ctx.Err(); err != nil {
		return Result{Engine: name}, err
	}
	s.ctx, s.lead = ctx, s.worker(name, 0)
	s.meter.start(s.settings.Progress, q.limit)
	s.forecast = forecast{}
	s.contest.begin(ctx, q, prefix)
	defer s.contest.end()
	s.lead.assign(q, s.poll)
	s.lead.search(prefix)

	result := Result{Engine: name, Exact: !s.lead.job.Stopped(), Solution: s.lead.first()}
	total := s.lead.tally()
	if s.lead.suspended {
		pool := newPool(s, name, q, total, result.Solution)
		pool.run(ctx, s.lead.remainder(prefix, 1))
		total, result.Solution, result.Exact = pool.finished, pool.first, pool.exhausted()
	}
	if s.contest.settled() {
		answer := s.contest.answer
		total.count, result.Solution, result.Exact = answer.Count, answer.Solution, true
		total.stats.Add(engine.Stats(answer.Stats))
		if s.settings.Engine == Auto {
			result.Engine = cmp.Or(answer.Engine, result.Engine)
		}
	}
	var err error
	result.Count, result.Stats = total.count, Stats(total.stats)
	if total.reaches(q.limit) {
		result.Count, result.Exact = cover.CountOf(q.limit), false
	} else if !result.Exact {
		err = cmp.Or(s.lead.job.Err(), ctx.Err())
	}
	return result, err
}

// pollLead is the poll of a search that is still on the calling goroutine.
func (s *searcher) pollLead() bool {
	if turns.Err(s.ctx) != nil {
		return false
	}
	sweeps := maySweep(s, s.lead.query) && len(s.contest.rivals) > 0
	if sweeps && s.lead.polls%sweepAfter == 0 {
		s.forecast = s.lead.forecast()
	}
	if !s.contest.spend(1) {
		return false
	}
	ahead := s.contest.ahead
	if s.meter.due() {
		now := s.lead.tally()
		if now.share = s.lead.fractionDone(); ahead != nil {
			now.stats.Add(ahead.job.Stats)
			now.share = max(now.share, ahead.job.Fraction)
		}
		s.meter.report(now)
	}
	// A sweep that is ahead has threads of its own to feed.
	alone := s.settings.Threads == 1 || ahead != nil || sweeps && s.lead.polls <= sweepAfter
	return alone || !s.lead.suspend()
}
