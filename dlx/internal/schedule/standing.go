package schedule

import (
	"math"

	"example.com/exactcover/dlx/internal/engine"
)

// A standing is how a method has fared in a race, over all threads.
type standing struct {
	tally Tally
	work  int64
	used  float64 // the work, and what has been saved for setting up

	progress, promises engine.Trend
	// slip is how many times its forecast of the whole has lately grown, and at least 1.
	slip float64
	left float64 // the work still to do, or 0 if there is no telling
	// claim is its due of all the work, in proportion to the others', and share its part of the next round.
	claim, share float64
	// workThen is the work at the latest forecast.
	workThen float64
}

// A report is a thread's part of a standing.
type report struct {
	tally       Tally
	work, saved int64
}

// include adds a thread's report. Unless the threads divide one search, the furthest counts.
func (s *standing) include(r report, divided bool) {
	s.work, s.used = s.work+r.work, s.used+float64(r.work+r.saved)
	if divided {
		s.tally.add(r.tally)
		return
	}
	s.tally.Fit, s.tally.Seen = max(s.tally.Fit, r.tally.Fit), max(s.tally.Seen, r.tally.Seen)
	if s.tally.Stats.Add(r.tally.Stats); r.tally.Left > 0 && (s.tally.Left == 0 || r.tally.Left < s.tally.Left) {
		s.tally.Left = r.tally.Left
	}
	if s.tally.Fraction = max(s.tally.Fraction, r.tally.Fraction); r.tally.Count.Cmp(s.tally.Count) > 0 {
		s.tally.Count = r.tally.Count
	}
}

// forecast goes by recent progress, so that a method which is stuck at 90% does not keep the lead.
func (s *standing) forecast(limit uint64) {
	const mostSlip = 8
	work, done := float64(s.work), s.tally.Fraction
	if limit > 0 {
		done = max(done, s.found()/float64(limit))
	}
	done = min(done, 1) // a sum of fractions may be rounded up
	switch since, moved := s.progress.Note(work, done); {
	case s.tally.Left > 0:
		s.left = min(s.tally.Left, endless)
	case moved:
		speed := (done - since.Done) / (work - since.Work)
		s.left = min(max((1-done)/speed, 1), endless)
	case done > 0: // it is stuck, or within one long step
		s.left = min(max(s.left*math.Pow(work/s.workThen, 3), work), endless)
	}
	s.workThen = work
	s.slip = 1
	if s.left > 0 {
		if since, grown := s.promises.Note(work, work+s.left); grown && since.Done > 0 {
			s.slip = min((work+s.left)/since.Done, mostSlip)
		}
	}
}

const endless = math.MaxFloat64 / 1024

func (s *standing) found() float64 {
	found, _ := s.tally.Count.Uint64()
	return float64(found)
}

// promise returns what its forecast makes of a method's claim. Forecasts are often out tenfold, and
// the more so the further they reach. So beyond its horizon, one counts only by its logarithm.
func (s *standing) promise(wantsFew bool) float64 {
	const horizon, most, mostWithLuck = 22, 80, 8
	if s.left == 0 {
		return 1
	}
	reach := s.left / float64(max(s.work, 1)) / horizon
	promise := 2 / (2.0/most + math.Log1p(reach)) / math.Pow(s.slip, 0.4)
	if wantsFew { // a solution may lie anywhere in a tree, however large
		return min(max(promise, 1), mostWithLuck)
	}
	return promise
}

// outlook distrusts a forecast that keeps growing.
func (s *standing) outlook() float64 { return s.left * s.slip }
