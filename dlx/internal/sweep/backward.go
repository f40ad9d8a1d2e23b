package sweep

import "example.com/exactcover/dlx/internal/engine"

// A history is what a pass forward leaves for a pass backward.
type history struct {
	kept        []bag // per step: its states, merged
	reaches     []int // per step: the last step that a state had been sent to before it
	checkpoints []checkpoint
	// backward has, per step, a number for the states that the pass backward cares for.
	backward []table
}

// A checkpoint holds the layers that wait when a step is about to be passed.
type checkpoint struct {
	at      int
	waiting []bag // for the steps from at on
}

// countKeeping is like countForward, but leaves what goBack needs. It keeps the
// states while they fill less than a third of the memory. Past that it drops
// them and makes a checkpoint, from which they can be worked out again.
//
// It uses one thread, so that the states are always in the same order.
func (s *sweep) countKeeping() (number, error) {
	if err := s.start(1); err != nil {
		return nil, err
	}
	s.kept, s.reaches = make([]bag, len(s.steps)), make([]int, len(s.steps))
	room := s.memory.size / 3
	s.compactAt = s.memory.size * 2 / 3
	used := room
	for at := range s.last() {
		if s.reaches[at] = s.reach(); used >= room {
			if err := s.makeCheckpoint(at); err != nil {
				return nil, err
			}
			used = 0
		}
		if err := s.advance(at, &s.kept[at]); err != nil {
			return nil, err
		}
		used += bytesOf[uint64](int64(len(s.kept[at].entries)) * int64(len(s.kept[at].full)+1))
	}
	return s.total()
}

func (s *sweep) makeCheckpoint(at int) error {
	if len(s.checkpoints) > 0 {
		s.releaseAll(s.kept[s.checkpoints[len(s.checkpoints)-1].at:at])
	}
	if err := s.compact(at); err != nil {
		return err
	}
	c := checkpoint{at, make([]bag, max(s.reach()+1-at, 0))}
	for i := range c.waiting {
		for _, b := range s.workers[0].layers[at+i].blocks(nil) {
			if !c.waiting[i].pushAll(&b, s.memory) {
				return engine.ErrMemory
			}
		}
	}
	s.checkpoints = append(s.checkpoints, c)
	return nil
}

func (s *sweep) releaseAll(bags []bag) {
	for i := range bags {
		bags[i].release(s.memory)
	}
}

// An arcVisitor is shown an arc from a state of source to one that has a number
// in the backward tables. It returns false if memory runs out.
type arcVisitor func(at int, source *block, a arc, ahead number) bool

// goBack passes over the steps again from the last to the first, after countKeeping.
// It starts with one backward table, in which the final state has a number, and
// visit fills in those of the earlier steps.
func (s *sweep) goBack(final number, visit arcVisitor) error {
	s.backward, s.returning = make([]table, len(s.steps)), true
	if !s.backward[s.last()].add(make(key, s.words), final, s.memory) {
		return engine.ErrMemory
	}
	end, held := s.last(), s.last()
	for i := len(s.checkpoints) - 1; i >= 0; i-- {
		c := s.checkpoints[i]
		if err := s.replay(c, end); err != nil {
			return err
		}
		for at := end - 1; at >= c.at; at-- {
			if err := s.visitArcs(at, visit); err != nil {
				return err
			}
			for ; held > s.reaches[at]; held-- {
				s.backward[held].release(s.memory)
			}
		}
		end = c.at
	}
	return nil
}

// replay uses up a checkpoint to bring back the states from there to end.
func (s *sweep) replay(c checkpoint, end int) error {
	if end == s.last() { // they are still there
		s.releaseAll(c.waiting)
		return nil
	}
	w := &s.workers[0]
	copy(w.layers[c.at:], c.waiting)
	w.reach = s.reaches[c.at]
	for at := c.at; at < end; at++ {
		if err := s.advance(at, &s.kept[at]); err != nil {
			return err
		}
	}
	s.releaseAll(w.layers[end : w.reach+1])
	return nil
}

// visitArcs uses up the kept states of a step.
func (s *sweep) visitArcs(at int, visit arcVisitor) error {
	w := &s.workers[0]
	s.filter, s.job.Fraction = s.filterFor(at, s.filter), 1-s.steps[at].before/2
	for _, source := range s.kept[at].drain(nil) {
		for place := 0; place < source.size; {
			place = s.expand(w, at, &source, place)
			for i, a := range w.arcs.list {
				ahead := &s.backward[a.to]
				if found := ahead.find(w.arcs.keys[i*s.words:][:s.words]); found >= 0 && !visit(at, &source, a, ahead.number(found)) {
					return engine.ErrMemory
				}
			}
			if err := s.settle(); err != nil {
				return err
			}
		}
		s.memory.entries.giveBack(source.entries, s.memory)
	}
	return nil
}
