package schedule

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/orbits"
)

// A search runs the jobs of one engine, on one thread.
type search struct {
	matrix  *engine.Matrix
	build   func() engine.Engine
	engine  engine.Engine  // nil until needed
	finder  *orbits.Finder // nil unless it branches on orbits
	checker *engine.PrefixChecker
	job     engine.Job
	// The methods of the same names, bound once.
	pollFunc  func() bool
	visitFunc func([]cover.Option) bool
	tallyFunc func() Tally

	turn     *Turn
	most     uint64  // solutions, if that is below the query's limit
	saving   float64 // what the symmetries at the root promise
	looked   int64   // the work of the finder
	finished Ending  // what the earlier jobs of this turn have come to

	// The job under way.
	part        part
	prefix      []cover.Decision
	searching   bool
	polls       int
	nextSuspend int // the first poll at which to try that
	suspended   bool
	path        []engine.Step
	solution    []cover.Option
}

// Search returns the method that runs an engine of m. If most is not 0, the
// method gives up at that many solutions, and hands back the first as a guide.
func Search(m *engine.Matrix, e engine.Engine, most uint64) Run {
	s := newSearch(m)
	s.engine, s.most = e, most
	return s.run
}

func newSearch(m *engine.Matrix) *search {
	s := &search{matrix: m, checker: engine.NewPrefixChecker(m)}
	s.pollFunc, s.visitFunc, s.tallyFunc = s.poll, s.visit, s.tally
	return s
}

func (s *search) run(t *Turn) Ending {
	s.turn, s.finished = t, Ending{First: s.finished.First[:0]}
	s.job.Limit, s.job.Guide, s.job.Poll, s.job.Visit, s.job.Admit = t.Limit, t.Guide, s.pollFunc, nil, nil
	if s.most > 0 && (t.Limit == 0 || s.most < t.Limit) {
		s.job.Limit = s.most
	}
	if t.Visit != nil {
		s.job.Visit = s.visitFunc
	}
	t.Watch(s.tallyFunc)
	s.part, s.looked, s.saving, s.job.Sequel, s.job.HasFirst = whole(t.Query), 0, 0, false, false
	for divided := t.entrant.Spread == Divided; !divided || s.awaitPart(); {
		rest := s.searchPart()
		if s.job.Stopped() && !s.suspended {
			s.finished.Answered, s.finished.Err = s.finished.reaches(t.Limit), s.job.Err()
			if !s.finished.Answered && s.finished.reaches(s.most) {
				s.finished.Easier = t.Guided(s.finished.First)
			}
			break
		}
		// No solution may still be on its way when the last part is done.
		if t.flush(); !divided || t.entrant.pool.finish(t.thread.number, rest) {
			s.finished.Answered = true
			break
		}
		if !t.Spend(s.job.Unpaid() + int64(len(s.matrix.Starts))) {
			break
		}
	}
	return s.finished
}

func (s *search) awaitPart() (ok bool) {
	for {
		if s.part, ok = s.turn.entrant.pool.next(s.turn.thread.number); ok || !s.turn.rest() {
			return ok
		}
	}
}

// searchPart runs a job, and returns what is left of it if it was suspended.
func (s *search) searchPart() (rest []part) {
	t, job := s.turn, &s.job
	s.prefix, s.polls, s.nextSuspend, s.suspended = s.part.appendPrefix(s.prefix[:0]), 0, 0, false
	if job.Start(); s.checker.Load(job, s.prefix) {
		if rest, branched := s.branchOnOrbits(); branched {
			return rest
		}
		if s.engine == nil {
			s.engine = s.build()
		}
		if t.NewAdmit != nil {
			job.Admit = t.NewAdmit(job.Taken)
		}
		if s.searching = true; t.Tabulate != nil && t.entrant.Tabulates {
			s.finished.Table = t.Tabulate(s.engine.(engine.Tabulator), job)
		} else {
			s.engine.Search(job)
		}
		s.searching, job.Sequel = false, true
	}
	done := Tally{Count: engine.Times(job.Count(), s.part.weight), Stats: job.Stats, Fraction: s.part.share}
	if s.suspended {
		rest, done.Fraction = s.part.remainder(s.path), s.part.share*fractionBefore(s.path, 0)
	}
	s.keepFirst()
	s.finished.add(done)
	return rest
}

// keepFirst takes over the job's first solution, unless there is one already.
func (s *search) keepFirst() {
	if job := &s.job; !job.HasFirst && !job.Count().Is(0) {
		s.finished.First, job.HasFirst = append(append(s.finished.First, job.Taken...), job.First...), true
	}
}

// shareFirst spares the methods of a count from each naming a solution. A sweep may need longer for that than for its count.
func (s *search) shareFirst() {
	s.keepFirst()
	switch shared := s.turn.thread.first.Load(); {
	case shared == nil && s.job.HasFirst:
		first := slices.Clone(s.finished.First)
		s.turn.thread.first.Store(&first)
	case shared != nil && !s.job.HasFirst:
		s.finished.First, s.job.HasFirst = append(s.finished.First, *shared...), true
	}
}

func (s *search) visit(chosen []cover.Option) bool {
	s.solution = append(append(s.solution[:0], s.job.Taken...), chosen...)
	return s.turn.visit(s.solution)
}

func (s *search) tally() Tally {
	total := s.finished.Tally
	if s.searching {
		fraction, ok := s.job.Fraction, false
		if s.path, ok = s.engine.Path(s.path[:0]); ok {
			fraction = fractionBefore(s.path, fraction)
		}
		total.add(Tally{
			Count: engine.Times(s.job.Count(), s.part.weight), Stats: s.job.Stats,
			Fraction: s.part.share * fraction, Left: s.job.Left, Fit: s.job.Fit, Seen: s.job.Seen,
		})
	}
	if s.finder != nil && !s.turn.WantsFew() {
		total.Saving, total.Fit = s.expectedSaving(), s.fitOfLooking()
	}
	return total
}

func (s *search) poll() bool {
	s.polls++
	if !s.turn.Spend(s.job.Spent()) {
		return false
	}
	if s.turn.thread.seated && s.job.IsCount() {
		s.shareFirst()
	}
	return !s.searching || s.job.InLongStep() || !s.turn.entrant.pool.wanted.Load() || !s.suspend()
}

// suspend reports, during a poll, whether the job should stop so that its
// remainder can be shared. Each part has to descend from the root again, which
// may touch every entry, so a job must first have done at least that much work.
func (s *search) suspend() bool {
	if s.polls < s.nextSuspend {
		return false
	}
	var ok bool
	s.path, ok = s.engine.Path(s.path[:0])
	var cost int64
	for _, step := range s.path {
		if step.Left > 0 {
			cost += int64(len(s.matrix.Items))
		}
	}
	s.suspended = ok && cost > 0 && cost/engine.PollInterval < int64(s.polls)
	s.nextSuspend = s.polls + s.polls/8 + 1
	return s.suspended
}
