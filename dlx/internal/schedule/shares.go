package schedule

import (
	"cmp"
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
	slip  float64
	left  float64 // the work still to do, or 0 if there is no telling
	share float64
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
	s.tally.Fit = max(s.tally.Fit, r.tally.Fit)
	if s.tally.Stats.Add(r.tally.Stats); r.tally.Left > 0 && (s.tally.Left == 0 || r.tally.Left < s.tally.Left) {
		s.tally.Left = r.tally.Left
	}
	if s.tally.Fraction = max(s.tally.Fraction, r.tally.Fraction); r.tally.Count.Cmp(s.tally.Count) > 0 {
		s.tally.Count = r.tally.Count
	}
}

// forecast goes by recent progress, so that a method which is stuck at 90% does not keep the lead.
func (s *standing) forecast(limit uint64) {
	const endless = math.MaxFloat64 / 1024
	work, done := float64(s.work), s.tally.Fraction
	if found, _ := s.tally.Count.Uint64(); limit > 0 {
		done = max(done, float64(found)/float64(limit))
	}
	switch since, moved := s.progress.Note(work, done); {
	case s.tally.Left > 0:
		s.left = min(s.tally.Left, endless)
	case moved:
		s.left = min(max((1-done)*(work-since.Work)/(done-since.Done), 1), endless)
	case done > 0:
		s.left = endless
	}
	s.slip = 1
	if s.left > 0 {
		if since, grown := s.promises.Note(work, work+s.left); grown && since.Done > 0 {
			s.slip = min((work+s.left)/since.Done, mostSlip)
		}
	}
}

// outlook distrusts a forecast that keeps growing.
func (s *standing) outlook() float64 { return s.left * s.slip }

// leader returns the method with the least work left, or nil if none can tell.
func (s *Scheduler) leader() (leader *entrant) {
	for i := range s.entrants {
		if e := &s.entrants[i]; !e.out.Load() && e.left > 0 && (leader == nil || e.outlook() < leader.outlook()) {
			leader = e
		}
	}
	return leader
}

func (s *Scheduler) used() (total float64) {
	for i := range s.entrants {
		total += s.entrants[i].used
	}
	return total
}

const (
	// stake is the part of the whole forecast work that a method with a share of 1 may use
	// beside the leader. It may use that at once, since a method that is far better than the
	// leader needs far less. A search for a few solutions takes luck, so the stakes are higher.
	stake, luckyStake = 0.02, 0.2
	// These are what a method keeps of its share and its stake, however far behind its forecast is.
	leastPace, leastStake = 1.0 / 32, 0.3
	// A method without a forecast is preferred to one that needs over hopeful times the work so far.
	hopeful  = 1e4
	mostSlip = 4
	// tiredPace is what it keeps after its sprint.
	tiredPace = 1.0 / 16
)

// judge sets the shares, and returns the work for a round. The lock is held.
func (s *Scheduler) judge() (length int64) {
	found, _ := s.total().Count.Uint64()
	for i := range s.entrants {
		e := &s.entrants[i]
		if e.tally.reaches(s.query.Limit) && !s.over.Swap(true) {
			s.winner = e
		}
		if e.share = e.Share(&s.query, found); e.share == 0 || e.out.Load() {
			e.share = 0
			e.out.Store(true)
		}
		e.forecast(s.query.Limit)
	}
	s.endIfDeserted()
	leader, used, sum := s.leader(), s.used(), 0.0
	for i := range s.entrants {
		e := &s.entrants[i]
		if e.share *= cmp.Or(e.tally.Fit, 1); e.Sprint > 0 && e.work > e.Sprint {
			e.share *= tiredPace
		}
		if leader != nil {
			e.share *= s.pace(e, leader, used)
		}
		sum += e.share
	}
	for i := range s.entrants {
		s.entrants[i].share /= max(sum, math.SmallestNonzeroFloat64)
	}
	// Short rounds follow the forecasts closely. Long ones keep the caches warm, and the lock free.
	threads := float64(len(s.threads))
	return int64(min(max(used/8/threads, (3+threads)*engine.PollInterval), 256*engine.PollInterval))
}

// pace returns how much of its share a method keeps, given the leader.
func (s *Scheduler) pace(e, leader *entrant, used float64) float64 {
	pace, allowed := 1.0, luckyStake
	if !s.query.WantsFew() {
		if e.left > 0 {
			// A forecast that reaches far is little better than a guess, so they compare by their doublings.
			ratio := math.Log(2+min(leader.left/used, hopeful)) / math.Log(2+e.left/used)
			pace = min(max(ratio*ratio, leastPace), 1)
		}
		allowed = stake * max(pace, leastStake) * max(e.tally.Fit*e.tally.Fit, 1)
	}
	if e != leader && e.used > allowed*e.share*leader.slip*(used+leader.left) {
		return 0
	}
	return pace
}
