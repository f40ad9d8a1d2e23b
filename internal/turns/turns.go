// Package turns lets several methods take turns at one job, by work done.
//
// No method is best on every problem, and which one is cannot be told
// beforehand. So the usual method, the lead, starts alone. Once it has worked
// for a while its rivals get a share of the work, and the first to settle
// the job ends it. Nothing reads the clock, so a run repeats on any machine.
package turns

import "iter"

// A Rival is a method that runs in the pauses of the lead.
type Rival struct {
	// After is the work that the lead does alone. A job that takes less never
	// starts the rival.
	After int64
	// Share is the work that the rival gets for each unit of the lead's beyond After.
	Share float64
	// Run does the job, and reports whether it settled it; false withdraws the
	// rival. It calls spend with the work done since the last call, in the lead's
	// unit. spend returns when the rival's turn comes again, and false means give up.
	Run func(spend func(work int64) bool) (settled bool)
}

// A Rota is the state of one job's turns. The zero value has no rivals. It can
// be used again, and allocates nothing more until a rival's first turn. The lead
// and its rivals never run at the same time, so they can share what they know.
type Rota struct {
	work    int64 // the lead's
	seats   []seat
	settled bool
}

type seat struct {
	Rival
	owed   float64                 // work
	resume func() (struct{}, bool) // nil before the first turn
	stop   func()
	gone   bool
}

// Start begins a job. Call [Rota.Stop] when the lead returns.
func (r *Rota) Start(rivals ...Rival) {
	r.Stop()
	r.work, r.settled = 0, false
	for _, rival := range rivals {
		r.seats = append(r.seats, seat{Rival: rival})
	}
}

// Spend accounts for work of the lead, and gives each rival the turn that it is
// owed. It returns false once a rival has settled the job.
func (r *Rota) Spend(work int64) bool {
	r.work += work
	for i := range r.seats {
		s := &r.seats[i]
		if s.owed += s.Share * float64(min(work, max(r.work-s.After, 0))); s.owed > 0 && !r.settled && !s.gone {
			r.giveTurn(s)
		}
	}
	return !r.settled
}

// SetShare changes the share of a rival, by its place in the call of Start, for the work still to come.
func (r *Rota) SetShare(rival int, share float64) { r.seats[rival].Share = share }

func (r *Rota) giveTurn(s *seat) {
	if s.resume == nil {
		s.resume, s.stop = iter.Pull(func(pause func(struct{}) bool) {
			settled := s.Run(func(work int64) bool {
				s.owed -= float64(work)
				return !s.gone && (s.owed > 0 || pause(struct{}{}))
			})
			r.settled = r.settled || settled && !s.gone
		})
	}
	_, paused := s.resume()
	s.gone = !paused
}

// Settled reports whether a rival settled the latest job.
func (r *Rota) Settled() bool { return r.settled }

// Stop makes the rivals that are under way give up, and waits for them.
func (r *Rota) Stop() {
	for i := range r.seats {
		if s := &r.seats[i]; s.stop != nil {
			s.gone = true
			s.stop()
		}
	}
	clear(r.seats)
	r.seats = r.seats[:0]
}
