package sweep

import (
	"context"
	"sync/atomic"

	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/internal/parallel"
)

const (
	// maxThreads is about where memory, not the processors, sets the pace.
	maxThreads = 32
	// partStates keeps a table and its index in a processor's own cache. One table
	// for a whole layer was nearly four times slower, on the empty 6x6 Sudoku.
	partStates = 1 << 13
	// maxParts bounds the blocks that are being filled at once.
	maxParts = 1 << 11
	// Threads work in rounds, between which the job is polled. Several need long
	// rounds to be worth waking.
	roundAlone, roundTogether = 1 << 15, 1 << 21
)

// A worker is one thread's share of a sweep.
type worker struct {
	layers []bag // per step: the states that it has sent there
	arcs   arcs

	// Since the latest round.
	work, states, moves, merged int

	reach int // the last step that it has ever sent a state to

	_ [64]byte // keeps threads out of each other's cache lines
}

// A consumer is handed the states of a table from a place on. It deals with at
// least one, and returns the next place.
type consumer func(w *worker, t *block, place int) (next int, err error)

// merge empties the layer of a step, and hands each different state in it to
// consume, once, with the sum of its numbers. It calls between after each round.
func (s *sweep) merge(at int, consume consumer, between func(done float64) error) error {
	var blocks []block
	for i := range s.workers {
		blocks = s.workers[i].layers[at].drain(blocks)
	}
	if len(blocks) == 0 {
		return nil
	}
	parts, err := s.divide(blocks)
	if err != nil {
		return err
	}
	var taken atomic.Int64
	cursors := make([]cursor, min(len(s.workers), len(parts)))
	return s.inRounds(len(cursors), func(thread int) (more bool, err error) {
		w, c := &s.workers[thread], &cursors[thread]
		switch {
		case len(c.blocks) > 0:
			return true, c.addBlock(w, s.memory)
		case c.place < c.size:
			c.place, err = consume(w, &c.block, c.place)
			return true, err
		}
		c.release(s.memory)
		part := int(taken.Add(1) - 1)
		if part < len(parts) {
			c.blocks, c.place = parts[part], 0
		}
		return part < len(parts), nil
	}, func() error { return between(min(float64(taken.Load())/float64(len(parts)), 1)) })
}

// A cursor merges one part of a layer into a table, and then goes through that.
type cursor struct {
	table
	blocks []block // still to be added
	place  int
	_      [64]byte
}

func (c *cursor) addBlock(w *worker, m *memory) error {
	b := &c.blocks[0]
	before := c.size
	if c.room == 0 && !c.reserve(min(countStates(c.blocks), partStates), b.words, b.limbs, m) || !c.addAll(b, m) {
		return engine.ErrMemory
	}
	m.entries.giveBack(b.entries, m)
	w.work, w.merged = w.work+b.size*mergeWork*b.words, w.merged+b.size-(c.size-before)
	b.entries, c.blocks = nil, c.blocks[1:]
	return nil
}

// divide deals the states of some blocks by hash into parts of about partStates.
func (s *sweep) divide(blocks []block) ([][]block, error) {
	states := countStates(blocks)
	if states <= 2*partStates {
		return [][]block{blocks}, nil
	}
	parts := make([][]block, min(states/(partStates*7/8)+1, maxParts))
	// Each thread leaves a block of each part half empty, so few states get few threads.
	bags := make([][]bag, min(len(s.workers), len(parts), maxThreads/4))
	for thread := range bags {
		bags[thread] = make([]bag, len(parts))
	}
	var taken atomic.Int64
	err := s.inRounds(len(bags), func(thread int) (bool, error) {
		next := int(taken.Add(1) - 1)
		if next >= len(blocks) {
			return false, nil
		}
		b, own := blocks[next], bags[thread]
		for place := range b.size {
			k := b.key(place)
			part := &own[among(len(own), uint32(hashOf(k)))]
			if b.stride() == 2 && part.pushSmall(k[0], b.entries[2*place+1]) {
				continue
			}
			if !part.push(k, b.number(place), s.memory) {
				return false, engine.ErrMemory
			}
		}
		s.memory.entries.giveBack(b.entries, s.memory)
		s.workers[thread].work += b.size * divideWork * b.words
		blocks[next].entries = nil
		return true, nil
	}, func() error { return nil })
	for _, own := range bags {
		for part := range own {
			parts[part] = own[part].drain(parts[part])
		}
	}
	return parts, err
}

// inRounds has so many threads call do until it has no more for any of them.
func (s *sweep) inRounds(threads int, do func(thread int) (more bool, err error), between func() error) error {
	round := roundAlone
	if threads > 1 {
		round = roundTogether
	}
	var unfinished atomic.Bool
	work := func(_, thread int) error {
		for s.workers[thread].work < round {
			if more, err := do(thread); err != nil || !more {
				return err
			}
		}
		unfinished.Store(true)
		return nil
	}
	for more := true; more; more = unfinished.Swap(false) {
		if err := parallel.For(context.Background(), threads, threads, work); err != nil {
			return err
		}
		if err := s.settle(); err != nil {
			return err
		}
		if err := between(); err != nil {
			return err
		}
	}
	return nil
}

// settle tells the job what the workers have done.
func (s *sweep) settle() error {
	for i := range s.workers {
		w := &s.workers[i]
		s.job.Stats.Updates += uint64(w.states)
		s.met += float64(w.states)
		s.job.Stats.Nodes += uint64(w.moves)
		s.job.Stats.MemoHits += uint64(w.merged)
		s.owed, s.swept = s.owed+int64(w.work), s.swept+float64(w.work)
		w.work, w.states, w.moves, w.merged = 0, 0, 0, 0
	}
	if !s.spend(0) {
		return errStopped
	}
	return nil
}
