package dlx

import (
	"cmp"
	"context"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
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
	goalCount             // count many
	goalList              // name each one
	numGoals
)

func (q query) goal() goal {
	switch {
	case q.visit != nil:
		return goalList
	case q.limit == 1 || q.limit == 2:
		return goalFew
	}
	return goalCount
}

// A team runs searches of one matrix. Each starts on the calling goroutine, and
// moves to a [pool] only once it has lasted long enough to be worth dividing.
type team struct {
	matrix   *engine.Matrix
	settings Settings
	config   engine.Config
	crews    [numGoals]*crew // built on first use; goals with one engine share a crew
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

// A crew has a worker for each thread, all with one kind of engine.
type crew struct {
	info    engineInfo
	workers []*worker // nil until needed
}

const (
	maxThreads = 1024
	// maxEntriesOverThreads keeps the threads' copies of a huge matrix to a few gigabytes.
	maxEntriesOverThreads = 1 << 27
)

func newTeam(m *engine.Matrix, settings Settings) (*team, error) {
	config, err := settings.config()
	if err != nil {
		return nil, err
	}
	settings.Engine = cmp.Or(settings.Engine, Auto)
	settings.Threads = max(min(settings.Threads, maxThreads, maxEntriesOverThreads/(len(m.Items)+m.NumItems+1)), 1)
	config.Threads = settings.Threads
	if settings.Engine != Auto {
		if _, err := settings.Engine.infoFor(m); err != nil {
			return nil, err
		}
	}
	return assembleTeam(m, settings, config), nil
}

// assembleTeam is newTeam for settings that have been checked.
func assembleTeam(m *engine.Matrix, settings Settings, config engine.Config) *team {
	t := &team{matrix: m, settings: settings, config: config}
	t.poll = t.pollLead
	var rivals []rival
	switch settings.Engine {
	case Auto:
		rivals = rivalTable()
	case Bits: // this is how it memoises
		rivals = []rival{sweepRival()}
	}
	t.contest = newContest(t, rivals)
	return t
}

// withoutMemo returns a team like t that searches m, and neither memoises nor
// reports progress.
func (t *team) withoutMemo(m *engine.Matrix) *team {
	settings := t.settings
	settings.Progress = nil
	return assembleTeam(m, settings, engine.Config{Memo: engine.MemoOff, MemoBytes: t.config.MemoBytes})
}

func (t *team) crewFor(g goal) (*crew, error) {
	if t.crews[g] != nil {
		return t.crews[g], nil
	}
	name := t.settings.Engine
	if name == Auto {
		name = choose(t.matrix, g)
	}
	for _, c := range t.crews {
		if c != nil && c.info.name == name {
			t.crews[g] = c
			return c, nil
		}
	}
	info, err := name.infoFor(t.matrix)
	if err != nil {
		return nil, err
	}
	t.crews[g] = &crew{info: info, workers: make([]*worker, t.settings.Threads)}
	return t.crews[g], nil
}

// worker returns the worker of a thread.
func (t *team) worker(c *crew, thread int) *worker {
	if c.workers[thread] == nil {
		c.workers[thread] = newWorker(t.matrix, c.info.build(t.matrix, t.config))
	}
	return c.workers[thread]
}

func (t *team) search(ctx context.Context, q query, prefix []cover.Decision) (Result, error) {
	crew, err := t.crewFor(q.goal())
	if err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{Engine: crew.info.name}, err
	}
	t.ctx, t.lead = ctx, t.worker(crew, 0)
	t.meter.start(t.settings.Progress, q.limit)
	t.forecast = forecast{}
	t.contest.begin(ctx, q, prefix)
	defer t.contest.end()
	t.lead.assign(q, t.poll)
	t.lead.search(prefix)

	result := Result{Engine: crew.info.name, Exact: !t.lead.job.Stopped(), Solution: t.lead.first()}
	total := t.lead.tally()
	if t.lead.suspended {
		pool := newPool(t, crew, q, total, result.Solution)
		pool.run(ctx, t.lead.remainder(prefix, 1))
		total, result.Solution, result.Exact = pool.finished, pool.first, pool.exhausted()
	}
	if t.contest.settled() {
		answer := t.contest.answer
		total.count, result.Solution, result.Exact = answer.Count, answer.Solution, true
		total.stats.Add(engine.Stats(answer.Stats))
		if t.settings.Engine == Auto {
			result.Engine = cmp.Or(answer.Engine, result.Engine)
		}
	}
	result.Count, result.Stats = total.count, Stats(total.stats)
	if total.reaches(q.limit) {
		result.Count, result.Exact = cover.CountOf(q.limit), false
	} else if !result.Exact {
		err = cmp.Or(t.lead.job.Err(), ctx.Err())
	}
	return result, err
}

// pollLead is the poll of a search that is still on the calling goroutine.
func (t *team) pollLead() bool {
	if t.ctx.Err() != nil {
		return false
	}
	sweeps := maySweep(t, t.lead.query) && len(t.contest.rivals) > 0
	if sweeps && t.lead.polls%sweepAfter == 0 {
		t.forecast = t.lead.forecast()
	}
	if !t.contest.spend(1) {
		return false
	}
	ahead := t.contest.ahead
	if t.meter.due() {
		now := t.lead.tally()
		if now.share = t.lead.fractionDone(); ahead != nil {
			now.stats.Add(ahead.job.Stats)
			now.share = max(now.share, ahead.job.Fraction)
		}
		t.meter.report(now)
	}
	// A sweep that is ahead has threads of its own to feed.
	alone := t.settings.Threads == 1 || ahead != nil || sweeps && t.lead.polls <= sweepAfter
	return alone || !t.lead.suspend()
}
