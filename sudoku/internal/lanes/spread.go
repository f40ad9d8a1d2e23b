package lanes

import "math/bits"

// Spread counts one job's solutions up to limit, where 0 is no limit, with its
// search tree spread over all lanes. If visit is not nil, it is lent each
// solution and returns false to stop. Now and then it asks giveUp whether to
// leave the job Unfinished, with what was found until then.
func (s *Solver) Spread(job *Job, limit uint64, visit func(*[cellCount]byte) bool, giveUp func() bool) {
	s.loadEverywhere(job)
	job.Nodes = 1
	for busy, now := laneSet(1), 1; busy != 0; now++ {
		if now%pollSteps == 0 && giveUp() {
			return
		}
		guessed, solved, ended := s.step(busy)
		job.Guesses += size(guessed)
		if solved != 0 && !s.collect(job, solved, limit, visit) {
			job.Status = Stopped
			return
		}
		// Lanes about to run dry are fed first, so that they lose no step.
		ended |= s.share(busy, ended)
		var exhausted laneSet
		if ended != 0 {
			exhausted = s.pop(s.state, ended)
		}
		job.Nodes += size(guessed) + size(ended&^exhausted)
		busy = (busy | ended) &^ exhausted
	}
	job.Status = Exhausted
}

func size(set laneSet) uint64 { return uint64(bits.OnesCount32(set)) }

func (s *Solver) loadEverywhere(job *Job) {
	for lane := range laneCount {
		s.state.clues[lane].values = *job.Clues
	}
	s.load(s.state, allLanes)
	if job.Marks != nil {
		for lane := range laneCount {
			s.state.applyMarks(lane, job.Marks)
		}
	}
}

// collect counts the solved lanes, and reports whether the search goes on.
func (s *Solver) collect(job *Job, solved laneSet, limit uint64, visit func(*[cellCount]byte) bool) bool {
	if job.Count == 0 || visit != nil {
		for rest := solved; rest != 0; rest &= rest - 1 {
			s.state.solved[first(rest)] = *s.state.packed(first(rest))
		}
		s.unload(s.state)
	}
	if job.Count == 0 {
		*job.Solution = s.state.solutions[first(solved)].values
	}
	for ; solved != 0; solved &= solved - 1 {
		job.Count++
		if visit != nil && !visit(&s.state.solutions[first(solved)].values) || job.Count == limit {
			return false
		}
	}
	return true
}

// share moves an alternative to the stack of each lane that has no work left,
// while other lanes can spare one. It returns the lanes that got one.
func (s *Solver) share(busy, ended laneSet) (fed laneSet) {
	st := s.state
	hungry := ^busy
	for rest := ended; rest != 0; rest &= rest - 1 {
		if st.depth(first(rest)) == 0 {
			hungry |= rest & -rest
		}
	}
	for donors := busy &^ hungry; donors != 0 && hungry != 0; donors &= donors - 1 {
		donor := first(donors)
		needed := int(ended >> donor & 1) // the donor's own next branch
		if st.depth(donor) > needed {
			lane := first(hungry)
			st.moveOldest(donor, lane)
			hungry &^= 1 << lane
			fed |= 1 << lane
		}
	}
	return fed
}

// moveOldest moves the bottom frame, which stands for the most work, to an empty stack.
func (s *state) moveOldest(from, to int) {
	s.stack[0][to] = s.stack[s.bottom[from]/levelStep][from]
	s.bottom[from] += levelStep
	s.bottom[to], s.top[to] = 0, levelStep
}
