package sweep

import "example.com/exactcover/dlx/internal/engine"

// The work, in nanoseconds or so, for each word of a key. BenchmarkCount reports
// how near they come.
const (
	stateWork  = 15 // to find which of 64 moves fit a state
	arcWork    = 20 // to make a move
	divideWork = 10 // to send a state to its part
	mergeWork  = 12 // to add it to a table
)

// firstCompaction is the memory in use at which layers are first merged ahead of
// their turn. Most states are reached in two or three ways, and then that gains little.
const firstCompaction = 128 << 20

// start puts the first state in its layer.
func (s *sweep) start(threads int) error {
	// A long plan would spend its memory on the threads' empty bags.
	each := bytesOf[bag](int64(len(s.steps)))
	threads = max(min(threads, maxThreads, int(s.memory.left/8/each)), 1)
	s.memory.take(each * int64(threads-1))
	s.workers = make([]worker, threads)
	for i := range s.workers {
		s.workers[i].layers = make([]bag, len(s.steps))
	}
	s.compactAt = min(s.memory.size/2, firstCompaction)
	return fitted(s.workers[0].layers[0].push(s.first, one, s.memory))
}

// countForward moves every state to the last step, and returns the total.
func (s *sweep) countForward(threads int) (number, error) {
	if err := s.start(threads); err != nil {
		return nil, err
	}
	for at := range s.last() {
		if err := s.advance(at, nil); err != nil {
			return nil, err
		}
	}
	return s.total()
}

// total returns the number of the one state that the last step can have, or nil.
func (s *sweep) total() (total number, err error) {
	err = s.merge(s.last(), func(_ *worker, t *block, _ int) (int, error) {
		total = append(total, t.number(0)...)
		return t.size, nil
	}, func(float64) error { return nil })
	return total, err
}

// advance makes every move from the states of a step, and sends the states that
// those lead to to later layers. If kept is set, the step's states go there.
func (s *sweep) advance(at int, kept *bag) error {
	s.filter = s.filterFor(at, s.filter)
	s.calibrate(at)
	return s.merge(at, func(w *worker, t *block, place int) (int, error) {
		if place == 0 {
			w.states += t.size
			if kept != nil && !kept.pushAll(t, s.memory) {
				return 0, engine.ErrMemory
			}
		}
		place = s.expand(w, at, t, place)
		small := t.stride() == 2
		for i, a := range w.arcs.list {
			w.reach = max(w.reach, int(a.to))
			if small && w.layers[a.to].pushSmall(w.arcs.keys[i], t.entries[2*a.from+1]) {
				continue
			}
			if !w.layers[a.to].push(w.arcs.keys[i*t.words:][:t.words], t.number(int(a.from)), s.memory) {
				return 0, engine.ErrMemory
			}
		}
		return place, nil
	}, func(done float64) error {
		if !s.returning {
			position := (float64(at) + done) / float64(s.last())
			done = s.steps[at].before*(1-done) + s.steps[at+1].before*done
			s.forecast(done, position)
			if err := s.reconsider(s.orderingDue(), done); err != nil {
				return err
			}
		}
		if s.memory.inUse() < s.compactAt {
			return nil
		}
		return s.compact(at + 1)
	})
}

// compact merges the layers from a step on, to save memory.
func (s *sweep) compact(from int) error {
	for at := from; at <= s.reach(); at++ {
		err := s.merge(at, func(w *worker, t *block, _ int) (int, error) {
			return t.size, fitted(w.layers[at].pushAll(t, s.memory))
		}, func(float64) error { return nil })
		if err != nil {
			return err
		}
	}
	used := s.memory.inUse()
	s.compactAt = max(s.compactAt, used+max(s.memory.size/8, min(used, (s.memory.size-used)/2)))
	return nil
}

// reach returns the last step that any state has been sent to.
func (s *sweep) reach() (last int) {
	for i := range s.workers {
		last = max(last, s.workers[i].reach)
	}
	return last
}
