package dlx

import (
	"time"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/schedule"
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

// A meter calls [Settings.Progress] when that is due.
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

func (m *meter) report(t schedule.Tally) {
	if m.due() {
		m.send(Progress{Count: t.Count, Stats: Stats(t.Stats), Fraction: t.Fraction})
	}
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
