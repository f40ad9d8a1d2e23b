package bitmatrix

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A fork is a node whose branches are being tried. Those that are done forecast the rest, which
// may each be too small for a bulk count, and yet fill one together. That is a *batch*.
type fork struct {
	item       int32
	start      reading
	done, left int32 // branches
	next       int32 // the value of done at which to think of a batch
}

// countBatches takes batches of a fork's branches out of s, for as long as that pays. It returns false to stop.
func (e *Engine) countBatches(m *matrix, s state, f *fork) bool {
	for f.done >= f.next {
		each, paid := e.since(f.start).times(1/float64(f.done)), e.paid
		// A batch shows the scheduler no progress until it ends, so the first are small.
		size := int32(min(float64(min(f.left, 4*f.done)), mostInBulk/max(each.guesses, 1)))
		// An item with room for several uses cannot do without the options of the later branches.
		if size < 2 || size < f.left && m.roomOf(f.item) > 1 {
			f.next++
			return true
		}
		batch := each.times(float64(size))
		if f.next = 2 * f.done; !e.forecasts.paysInBatch(batch, m, s) {
			return true
		}
		if counted, more := e.countBatch(m, s, f, size); !counted || !more {
			return more
		}
		if f.next = f.done; float64(e.paid-paid) > batch.cost {
			f.next = math.MaxInt32
		}
	}
	return true
}

// countBatch is like [Engine.countInBulk], for the next branches of a fork.
func (e *Engine) countBatch(m *matrix, s state, f *fork, size int32) (counted, more bool) {
	row, steps := m.row(f.item), len(e.path)
	e.batch = append(e.batch[:0], s...)
	for k, option := int32(0), -1; k < f.left && size < f.left; k++ {
		if option = s.nextShared(row, option); k >= size {
			e.batch.remove(option)
		}
	}
	e.path = append(e.path, engine.Step{Decision: cover.Take(m.options[s.firstShared(row, 0)]), Left: f.left - 1})
	if counted, more = e.countInBulk(m, e.batch, size); !more {
		return counted, false
	}
	if e.path = e.path[:steps]; !counted {
		return false, true
	}
	for k, option := int32(0), -1; k < size; k++ {
		option = s.nextShared(row, option)
		s.remove(option)
		e.path = append(e.path, engine.Step{Decision: cover.Exclude(m.options[option])})
	}
	f.done, f.left = f.done+size, f.left-size
	return true, true
}
