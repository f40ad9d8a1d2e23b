package dlx

import (
	"iter"
	"time"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// Progress describes a search that is under way.
type Progress struct {
	// Count is the number of solutions so far.
	Count cover.Count
	Stats Stats
	// Fraction guesses how much of the search is done, from 0 to 1, as if the
	// branches of each choice were of one size. It is 0 when there is no telling.
	Fraction float64
	Elapsed  time.Duration
	// Left is the time still needed at this pace. It is 0 when there is no
	// telling, and at most a hundred years.
	Left time.Duration

	// During [Solver.Cheapest], Count is the solutions that it holds and Best is the
	// cost of the cheapest of them. No solution costs less than LowerBound.
	Best, LowerBound cover.Cost
}

// Gap is like [Ranking.Gap].
func (p Progress) Gap() float64 { return gap(!p.Count.Is(0), p.Best, p.LowerBound) }

const (
	progressInterval = 100 * time.Millisecond
	longestTimeLeft  = 100 * 365 * 24 * time.Hour
)

// TimeLeft returns [Progress.Left] for any work of which a fraction took that long.
func TimeLeft(elapsed time.Duration, fraction float64) time.Duration {
	if fraction <= 0 {
		return 0
	}
	return time.Duration(min(float64(elapsed)*(1-fraction)/fraction, float64(longestTimeLeft)))
}

// A tally is what some part of a search has done.
type tally struct {
	count cover.Count
	stats engine.Stats
	share float64 // its rough part of the whole search
}

func (t *tally) add(u tally) {
	t.count = t.count.Add(u.count)
	t.stats.Add(u.stats)
	t.share += u.share
}

func (t *tally) reaches(limit uint64) bool {
	return limit > 0 && t.count.Cmp(cover.CountOf(limit)) >= 0
}

// A meter turns tallies into calls of [Settings.Progress].
type meter struct {
	callback func(Progress)
	limit    uint64
	began    time.Time
	last     Progress
}

func (m *meter) start(callback func(Progress), limit uint64) {
	if m.callback = callback; callback != nil {
		m.limit, m.began, m.last = limit, time.Now(), Progress{}
	}
}

func (m *meter) due() bool {
	return m.callback != nil && time.Since(m.began) >= m.last.Elapsed+progressInterval
}

func (m *meter) report(t tally) {
	m.send(Progress{Count: t.count, Stats: Stats(t.stats), Fraction: t.share})
}

// send fills in the times of p, and hands it over.
func (m *meter) send(p Progress) {
	p.Elapsed, p.Fraction = time.Since(m.began), max(p.Fraction, m.last.Fraction)
	if found, _ := p.Count.Uint64(); m.limit > 0 {
		p.Fraction = max(p.Fraction, float64(found)/float64(m.limit))
	}
	p.Fraction = min(p.Fraction, 1)
	p.Left = TimeLeft(p.Elapsed, p.Fraction)
	m.last = p
	m.callback(p)
}

// The shares of a step divide a subtree into what lies before it, below it and after it.
type shares struct{ before, below, after float64 }

// sharesAlong yields each step of a path with its shares of what the earlier steps left.
func sharesAlong(path []engine.Step) iter.Seq2[engine.Step, shares] {
	return func(yield func(engine.Step, shares) bool) {
		finished := 0.0
		for _, step := range path {
			p := shares{below: 1}
			if step.Excluded {
				finished++
			} else {
				branches := finished + 1 + float64(step.Left)
				p, finished = shares{finished / branches, 1 / branches, float64(step.Left) / branches}, 0
			}
			if !yield(step, p) {
				return
			}
		}
	}
}
