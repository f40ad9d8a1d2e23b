package sweep

import (
	"slices"

	"example.com/exactcover/cover"
)

// A node is a state on the path of a walk.
type node struct {
	at, move int // its step, and the next move to try
	depth    int // the options chosen above it
	// tried is set once it has had a child, and solved once it has led to a solution.
	tried, solved bool
}

// walk goes through the states depth first, and calls found with each solution
// until that or the job says to stop. It may remember the states that lead to none.
func (s *sweep) walk(remember bool, found func(chosen []cover.Option) bool) {
	var chosen []cover.Option
	path, keys, dead := []node{{}}, slices.Clone(s.first), make([]table, len(s.steps))
	for len(path) > 0 {
		n, end := &path[len(path)-1], len(path)*s.words
		step, k := &s.steps[n.at], keys[end-s.words:end]
		chosen = chosen[:n.depth]
		if n.move == 0 && !s.job.Spend(4*arcWork+len(step.clash)) {
			return
		}
		for n.move < len(step.options) && !step.fits(k, n.move) {
			n.move++
		}
		if n.move < len(step.options) {
			keys = append(keys[:end], k...)
			if child, ok := s.enter(n, keys[end:], dead); ok {
				path, chosen = append(path, child), append(chosen, step.options[n.move-1])[:child.depth]
			}
			continue
		}
		solved := n.solved || n.at == s.last()
		if n.at == s.last() && !found(chosen) {
			return
		}
		if !solved && n.tried && remember && !dead[n.at].add(k, one, s.memory) {
			for i := range dead {
				dead[i].release(s.memory) // forgetting costs only time
			}
		}
		if path = path[:len(path)-1]; solved && len(path) > 0 {
			path[len(path)-1].solved = true
		}
	}
}

// enter makes the next move of n, which fits, on a copy of its key. It returns
// the child, if that is worth searching.
func (s *sweep) enter(n *node, k key, dead []table) (child node, ok bool) {
	option := s.steps[n.at].options[n.move]
	child.at, ok = s.follow(k, n.at, n.move)
	child.depth, n.move = n.depth, n.move+1
	if !ok || option != noOption && !s.job.Admits(n.depth, option) {
		return child, false
	}
	if option != noOption {
		child.depth++
		s.job.Stats.Nodes++
	}
	if n.tried {
		s.job.Stats.Guesses++
	}
	if n.tried = true; dead[child.at].find(k) >= 0 {
		s.job.Stats.MemoHits++
		return child, false
	}
	return child, true
}
