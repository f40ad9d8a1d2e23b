package schedule

import (
	"sync"
	"sync/atomic"

	"example.com/exactcover/dlx/internal/sets"
)

// A pool holds the parts of one search that is divided among threads. Each works
// through its own parts from the bottom of the tree up, as one thread would. When it
// has none it steals another's topmost, and when there are none to steal, a busy
// thread suspends its job and so makes more.
type pool struct {
	wanted atomic.Bool // some thread is waiting for a part

	mu      sync.Mutex
	parts   [][]part // per thread
	pending int      // parts queued or being searched
}

// reset gives all of a search to the first thread.
func (p *pool) reset(threads int, all part) {
	p.parts, p.pending = sets.Resize(p.parts, threads), 1
	for thread := range p.parts {
		p.parts[thread] = p.parts[thread][:0]
	}
	p.parts[0] = append(p.parts[0], all)
	p.wanted.Store(false)
}

// next returns a part, if there is one for now.
func (p *pool) next(thread int) (next part, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if own := p.parts[thread]; len(own) > 0 {
		next, p.parts[thread] = own[len(own)-1], own[:len(own)-1]
		return next, true
	}
	victim := -1
	for other, parts := range p.parts {
		if len(parts) > 0 && (victim < 0 || parts[0].share > p.parts[victim][0].share) {
			victim = other
		}
	}
	if victim < 0 {
		p.wanted.Store(true)
		return next, false
	}
	next, p.parts[victim] = p.parts[victim][0], p.parts[victim][1:]
	return next, true
}

// finish replaces a thread's part by what is left of it, and reports whether the whole search is done.
func (p *pool) finish(thread int, rest []part) (last bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.parts[thread] = append(p.parts[thread], rest...); len(rest) > 0 {
		p.wanted.Store(false)
	}
	p.pending += len(rest) - 1
	return p.pending == 0
}
