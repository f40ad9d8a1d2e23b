package csp

// A propagator enforces a constraint on several variables.
type propagator interface {
	// propagate narrows domains, for the reason given with a detail of its
	// own. It returns false at a conflict, as it must if every variable has one
	// value and those break the constraint.
	propagate(s *Solver, why reason) bool
	// explain tells s.because which earlier removals imply r, which has some of the
	// values of one that it made. The domains are as they were just before that one.
	// It returns all the values of r's variable that those are known to rule out.
	explain(s *Solver, r removal) set
}

// A cost says which round a propagator is in. It runs only when none of a lower cost is awake.
type cost int

const (
	cheap cost = iota
	costly
	slow
	slowest
	costs // how many there are
)

// propagate deduces all that it can, and returns false at a conflict.
func (s *Solver) propagate() bool { return s.sweep(s.rounds) }

// sweep runs the propagators of some rounds until none is awake. A round is words of
// Solver.awake. Taking its propagators in turn lets each gather several changes for one run.
func (s *Solver) sweep(rounds []span) bool {
	if len(rounds) == 0 {
		return s.queued == 0 || s.announce()
	}
	round, cheaper := rounds[len(rounds)-1], rounds[:len(rounds)-1]
	if !s.sweep(cheaper) {
		return false
	}
	for start := -1; start < len(s.trail); {
		start = len(s.trail)
		for word := round.start; word < round.end; word++ {
			awake := &s.awake[word]
			for later := *awake; later != 0; later = *awake & (later ^ -later) {
				*awake &^= later & -later
				next, before := 64*word+set(later).first(), len(s.trail)
				if !s.propagators[next].propagate(s, reason{index: int32(next), cause: byPropagator}) || len(s.trail) > before && !s.sweep(cheaper) {
					return false
				}
			}
		}
	}
	return true
}

// rest puts a propagator back to sleep, if it has nothing to add to its own removals.
func (s *Solver) rest(why reason) { s.awake[why.index>>6] &^= 1 << (why.index & 63) }

// announce applies what follows at once from the domains in the queue: by peers and by tables.
func (s *Solver) announce() bool {
	for i := 0; i < s.queued; i++ {
		x, domain := s.queue[i].x, s.queue[i].values
		if domain != s.domains[x] {
			continue // it is in the queue again
		}
		n, size := &s.nodes[x], domain.len()
		if size == 1 {
			s.Stats.Nodes++
			for _, peer := range s.holders(n.peers, domain) {
				if !s.remove(peer, ^domain, reason{index: int32(x), cause: byPeer}) {
					return false
				}
			}
		}
		for j := n.arcs.start; j < n.arcs.end && size <= s.arcs[j].forward.reach; j++ {
			if a := &s.arcs[j]; !s.narrow(a.to, a.forward.image(domain), reason{index: int32(j), cause: byTable}) {
				return false
			}
		}
	}
	s.queued = 0
	return true
}

// holders returns those of cells that have a value, valid until its next call. No
// processor can predict which they are, so it writes each down and keeps those that count.
// Inlined, its loop would run out of registers.
//
//go:noinline
func (s *Solver) holders(cells []variable, value set) []variable {
	domains, found, n := s.domains, s.buffer, 0
	for _, x := range cells {
		found[n] = x
		n += count(domains[x]&value != 0)
	}
	return found[:n]
}
