package schedule

import (
	"cmp"
	"math"

	"example.com/exactcover/dlx/internal/engine"
)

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

// judge takes stock of the race and sets the shares. It returns the work for a round. The lock is held.
func (s *Scheduler) judge() (length int64) {
	found, _ := s.total().Count.Uint64()
	enough := s.query.enough()
	for i := range s.entrants {
		e := &s.entrants[i]
		if e.tally.reaches(enough) && !s.over.Swap(true) {
			s.winner = e
		}
		if e.claim = e.Share(&s.query, found); e.claim == 0 || e.out.Load() {
			e.claim = 0
			e.out.Store(true)
		}
		e.forecast(enough)
		e.claim *= cmp.Or(e.tally.Fit, 1) * e.promise(s.query.WantsFew())
	}
	s.weighOffer()
	s.endIfDeserted()
	s.compareSearches()
	s.apportion()
	// Short rounds follow the forecasts closely. Long ones keep the caches warm, and the lock free.
	threads := float64(len(s.threads))
	return int64(min(max(s.used()/8/threads, (3+threads)*engine.PollInterval), 256*engine.PollInterval))
}

// compareSearches lowers the claims of the searches of the whole tree that another is seen to
// outdo. It raises those of the methods that are seen to count far more quickly than any of them.
func (s *Scheduler) compareSearches() {
	// So few solutions may be luck, and so little work says nothing of a rate.
	const someSolutions, someWork = 10, 1e6
	// A method that memoises gathers speed, and what it has seen is only a part.
	const speedToCome, mostLead = 10, 2.5
	saving, rate := 1.0, 0.0
	for i := range s.entrants {
		if e := &s.entrants[i]; e.claim > 0 {
			saving, rate = max(saving, e.tally.Saving), max(rate, e.found()/(float64(e.work)+someWork))
		}
	}
	for i := range s.entrants {
		if e := &s.entrants[i]; e.Spread == Divided {
			// All have the same solutions to find, whatever they forecast. But those come in clusters.
			lag := max((rate*float64(e.work)+someSolutions)/(e.found()+someSolutions), 1)
			e.claim *= max(e.tally.Saving, 1) / saving / math.Pow(lag, 0.2)
		} else if e.tally.Seen > 0 {
			own := speedToCome * float64(e.tally.Seen) / (float64(e.work) + someWork)
			e.claim *= min(max(math.Sqrt(own/(rate+someSolutions/someWork)), 1), mostLead)
		}
	}
}

// apportion sets the shares of a round, so that the work of the methods tends to the proportions
// of their claims. It gets there slowly, which evens out the swings of the forecasts.
func (s *Scheduler) apportion() {
	// A method that has had excess times its due waits. A thread with only such methods sleeps.
	const excess = 4
	var claims, used, sum float64
	for i := range s.entrants {
		if e := &s.entrants[i]; e.claim > 0 {
			claims, used = claims+e.claim, used+e.used
		}
	}
	for i := range s.entrants {
		e := &s.entrants[i]
		if e.share = 0; e.claim > 0 && e.used*claims <= excess*used*e.claim {
			e.share = e.claim * e.claim / (e.used + 2*coldStart)
		}
		sum += e.share
	}
	for i := range s.entrants {
		s.entrants[i].share /= max(sum, math.SmallestNonzeroFloat64)
	}
}
