package dlx

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sweep"
)

// A sweepTask is what a sweep does in place of a listing.
type sweepTask func(*sweep.Engine, *engine.Job)

// ErrMemory is wrapped by the error of engine [Sweep] when its states do not fit
// in [Settings.MemoBytes].
var ErrMemory = sweep.ErrMemory

// The constants were set on the problems of BenchmarkCount, where the sweep
// mostly loses, and on those of package sweep's, where it wins.
const (
	// sweepShare is the part of a search's work that a sweep may waste.
	sweepShare = 0.025
	// sweepAfter polls, half a millisecond, are enough for a forecast of the search.
	sweepAfter = 16
	// A sweep whose states stand for more than fairGain partial solutions each may
	// waste more, in proportion, up to half.
	fairGain = 3
	// The pace is the work that a sweep does for each unit of the search's.
	minPace, maxPace = 8, 32
	// A sweep that gains less than leastGain is no longer trusted after so many
	// states, and after many more it gives up.
	leastGain                      = 2
	doubtfulStates, hopelessStates = 1 << 16, 1 << 21
)

// sweepRival has a share of 1 because it sets its own pace.
func sweepRival() rival {
	return rival{after: sweepAfter * engine.PollInterval, share: 1, suits: maySweep, run: trySweep}
}

func maySweep(s *searcher, q query) bool {
	return s.config.Memo != engine.MemoOff && (q.visit == nil || q.sweep != nil)
}

// trySweep sweeps in the pauses of a search.
func trySweep(s *searcher, q query, prefix []cover.Decision, spend func(int64) bool) (Result, bool) {
	e := sweep.New(s.matrix, s.config)
	w := newWorker(s.matrix, e)
	w.assign(q, func() bool {
		states, gain := e.Gain()
		for s.config.Memo != engine.MemoOn && float64(w.polls) > s.sweepAllowance(q, states, gain) {
			if s.contest.ahead = nil; !spend(engine.PollInterval) {
				return false
			}
		}
		s.contest.ahead = w
		hopeless := states > hopelessStates && gain < leastGain && s.config.Memo != engine.MemoOn
		return !hopeless && spend(int64(engine.PollInterval/s.sweepPace(gain)))
	})
	w.search(prefix)
	s.contest.ahead = nil
	done := w.tally()
	return Result{Count: done.count, Solution: slices.Clone(w.first()), Engine: Sweep, Stats: Stats(done.stats)},
		!w.job.Stopped() || done.reaches(q.limit)
}

// sweepAllowance returns the polls that a sweep may have used by now. With a share
// of only what the search has done, a sweep that wins would take forty times as
// long as it needs. So its share is of all that the search is forecast to do.
func (s *searcher) sweepAllowance(q query, states, gain float64) float64 {
	search := float64(s.contest.polls)
	// A search for a few solutions ends long before it has seen the whole tree.
	if q.goal() != goalFew && (states < doubtfulStates || gain >= leastGain) {
		search = max(search, s.forecast.polls/float64(s.settings.Threads))
	}
	return search * min(sweepShare*max(gain/fairGain, 1), 0.5)
}

// sweepPace returns the work that a sweep does for each unit of the search's,
// while its allowance lasts.
func (s *searcher) sweepPace(gain float64) float64 {
	switch {
	case s.config.Memo == engine.MemoOn:
		return maxPace
	case !s.forecast.solved: // if there is no solution, another rival may prove it far sooner
		return 1
	}
	return min(max(gain, minPace), maxPace)
}

// A forecast is what a search expects of itself.
type forecast struct {
	polls  float64 // in all; 0 if there is no telling
	solved bool    // it has found a solution
}

// forecast may be called during a poll.
func (w *worker) forecast() forecast {
	found, _ := w.job.Count().Uint64()
	f, done := forecast{solved: found > 0}, w.fractionDone()
	if w.query.limit > 0 {
		done = max(done, float64(found)/float64(w.query.limit))
	}
	if done > 0 {
		f.polls = float64(w.polls) / done
	}
	return f
}
