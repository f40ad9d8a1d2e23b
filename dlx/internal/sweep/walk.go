package sweep

import "example.com/exactcover/cover"

// A walker goes through the states depth first, to name solutions. It remembers
// the states that lead to none.
type walker struct {
	*sweep
	found  func(chosen []cover.Option) bool
	dead   []table // per step; nil if it is not to remember
	keys   []uint64
	chosen []cover.Option
}

// walk calls found with each solution, until that or the job says to stop.
func (s *sweep) walk(remember bool, found func(chosen []cover.Option) bool) {
	w := walker{sweep: s, found: found, keys: append([]uint64(nil), s.first...)}
	if remember {
		w.dead = make([]table, len(s.steps))
	}
	w.visit(0)
}

// visit searches from the state at the end of w.keys, which waits at a step.
func (w *walker) visit(at int) (solved, more bool) {
	if at == w.last() {
		return true, w.found(w.chosen)
	}
	s, end, depth := &w.steps[at], len(w.keys), len(w.chosen)
	k := w.keys[end-w.words:]
	if !w.job.Spend(2*arcWork + len(s.clash)) {
		return false, false
	}
	if w.dead != nil && w.dead[at].find(k) >= 0 {
		w.job.Stats.MemoHits++
		return false, true
	}
	tried := false
	for move, option := range s.options {
		if !s.fits(k, move) {
			continue
		}
		w.keys, w.chosen = append(w.keys[:end], k...), w.chosen[:depth]
		next, alive := w.follow(w.keys[end:], at, move)
		if !alive || option != noOption && !w.job.Admits(depth, option) {
			continue
		}
		if option != noOption {
			w.chosen = append(w.chosen, option)
			w.job.Stats.Nodes++
		}
		if tried {
			w.job.Stats.Guesses++
		}
		below, more := w.visit(next)
		if !more {
			return false, false
		}
		solved, tried = solved || below, true
	}
	if !solved && tried && w.dead != nil && !w.dead[at].add(k, one, w.memory) {
		for i := range w.dead {
			w.dead[i].release(w.memory) // forgetting costs only time
		}
	}
	return solved, true
}
