package schedule

import (
	"cmp"
	"math"

	"example.com/exactcover/dlx/internal/engine"
)

// leader returns the method with the least work left for its odds, or nil if none can tell.
func (s *Scheduler) leader() (leader *entrant) {
	for i := range s.entrants {
		if e := &s.entrants[i]; !e.out.Load() && e.left > 0 && (leader == nil || e.outlook()/e.odds < leader.outlook()/leader.odds) {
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
	stake, luckyStake = 0.009, 0.2
	// warmupStake is that of a method that is too early in its warm-up to forecast.
	warmupStake = 0.1
	// These are what a method keeps of its share and its stake, however far behind its forecast is.
	leastPace, leastStake = 1.0 / 32, 0.3
	// A method without a forecast is preferred to one that needs over hopeful times the work so far.
	hopeful = 100
	// closeStake is how many more stakes a forecast of its own earns a method, if it is as good as the leader's.
	closeStake = 6
	// searchStake is the like for a search beside another kind of leader. One large branch can put its forecast out tenfold.
	searchStake = 20
	// In a search for a few, a leader that needs under inSight times the work so far gains pace, up to finalPace.
	inSight, finalPace = 20, 10
	// tiredPace is what it keeps after its sprint.
	tiredPace = 1.0 / 16
)

// judge sets the shares, and returns the work for a round. The lock is held.
func (s *Scheduler) judge() (length int64) {
	found, _ := s.total().Count.Uint64()
	if weight, _ := s.query.Weight.Uint64(); found > 0 {
		found = max(found/weight, 1)
	}
	saving := 1.0
	for i := range s.entrants {
		e := &s.entrants[i]
		if e.tally.reaches(s.query.Limit) && !s.over.Swap(true) {
			s.winner = e
		}
		if e.share = e.Share(&s.query, found); e.share == 0 || e.out.Load() {
			e.share = 0
			e.out.Store(true)
		} else {
			saving = max(saving, e.tally.Saving)
		}
		e.odds = math.Sqrt(min(e.share, 1))
		e.forecast(s.query.Limit, e.Warmup)
	}
	s.weighOffer()
	s.endIfDeserted()
	leader, used, sum := s.leader(), s.used(), 0.0
	for i := range s.entrants {
		e := &s.entrants[i]
		if e.share *= cmp.Or(e.tally.Fit, 1); e.Sprint > 0 && e.work > e.Sprint {
			e.share *= tiredPace
		}
		if e.Spread == Divided {
			e.share *= max(e.tally.Saving, 1) / saving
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
		allowed = stake * max(pace, leastStake)
		// Memoising forecasts its worst just before it begins to pay, so in a close race it gets to go on.
		if e.tally.Left > 0 {
			allowed *= 1 + closeStake*math.Pow(min(leader.left/e.left, 1), 2)
		} else if e.left > 0 && leader.Spread != Divided {
			allowed *= 1 + searchStake*min(leader.left/e.left, 1)
		}
	}
	if leader.Spread == Divided {
		allowed *= cmp.Or(e.Stake, 1) * max(e.tally.Saving, 1)
	}
	if e.left == 0 && e.work < e.Warmup && e.Stake == 0 {
		allowed = max(allowed, warmupStake)
	}
	if e == leader && s.query.WantsFew() {
		return min(max(inSight*used/e.outlook(), 1), finalPace)
	}
	if e != leader && e.used > allowed*e.share*leader.slip*(used+leader.left) {
		return 0
	}
	return pace
}
