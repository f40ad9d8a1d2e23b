package csp

import (
	"context"
	"iter"
	"slices"

	"example.com/exactcover/internal/turns"
	"example.com/exactcover/sudoku/internal/primitive"
)

// Stats measure the work of a search.
type Stats struct {
	Guesses uint64 // decisions
	Nodes   uint64 // variables left with one value, by a decision or not
}

// A Solver searches grids. It belongs to one goroutine. The zero value is ready, and
// it keeps its memory from one model to the next, so it allocates nothing for a model that it has seen last.
type Solver struct {
	network
	builder builder

	domains []set // per variable
	root    []set // per variable, its domain before any decision
	trail   []removal
	levels  []level
	undos   uint64    // how often the domains have grown back
	queue   []literal // the first queued of them are new domains that peers or tables must hear of
	queued  int
	awake   []uint64 // the propagators that have something to look at, a bit each
	notes   []literal
	noted   int // the notes before this belong to removals

	// Some of the first floor decisions have had a branch with solutions. Going
	// back past one must end in nextBranch, or the search would find them again.
	floor   int
	given   int      // the other branches of so many decisions belong to other threads
	wanted  []uint64 // per cell, if set: a solution must have one of these values
	witness int      // a cell that had one lately

	steps, forkAt int // decisions and conflicts so far, and before a branch may be given away

	conflict  removal
	conflicts uint64
	blames    []blame // per variable
	pending   int     // how many of the blamed values were lost at the level of the conflict
	activity  activity

	literals []literal
	clauses  []clause
	watches  [][]watch // per variable
	watched  int       // the clauses have heard of the removals before this

	// Scratch.
	buffer  []variable
	lost    []set // per variable, and empty between uses
	learned []literal
	ranking []uint64
	sets    []set

	Stats Stats
}

// pollInterval is the number of decisions and conflicts between looks at the context.
const pollInterval = 16

// valuesInGrid returns the values that the grid may have, if that could matter:
// without the spare ones, a unit may have to hold all the rest.
func valuesInGrid(m *primitive.Model, allowed func(cell int) uint64) (values set) {
	if !slices.ContainsFunc(m.Units, func(u primitive.Unit) bool { return len(u.Cells) < m.Values }) {
		return ^set(0)
	}
	for x := range m.GridCells {
		values |= set(allowed(x))
	}
	return values
}

// prepare builds the network, unless the one that s has will do.
func (s *Solver) prepare(m *primitive.Model, gridValues set) {
	if m == s.model && gridValues == s.gridValues {
		return
	}
	s.network = s.builder.build(m, gridValues)
	n, queued := len(s.initial), 1
	for x := range s.nodes {
		queued += s.nodes[x].reach
	}
	s.domains, s.root, s.blames, s.buffer = resize(s.domains, n), resize(s.root, n), resize(s.blames, n), resize(s.buffer, n+1)
	s.queue, s.lost, s.awake = resize(s.queue, queued), resize(s.lost, n), resize(s.awake, max(len(s.propagators)/64, nearWords))
	s.watches = slices.Grow(s.watches[:0], n)[:n]
	s.activity.prepare(&s.network)
}

// resize returns n zero elements, in the memory of old if that has room.
func resize[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }

// Load forgets the previous search, and prepares one for the solutions of a model in which every cell has one of its allowed values.
// If wanted is set, they must have a wanted value in some cell, and each visit must take the values of its solution out of wanted.
// If branch is set, they must lie in that branch of such a search. It returns false if there are plainly none.
func (s *Solver) Load(m *primitive.Model, allowed func(cell int) uint64, wanted []uint64, branch *Branch) bool {
	s.prepare(m, valuesInGrid(m, allowed))
	s.Stats, s.steps, s.wanted, s.witness = Stats{}, 0, wanted, 0
	if branch != nil {
		return s.enter(branch)
	}
	s.forkAt = firstFork
	s.activity.reset(s.degrees)
	return s.start(func(x int) set {
		if x < s.cells {
			return s.initial[x] & set(allowed(x))
		}
		return s.initial[x]
	})
}

// Search calls visit at each solution, until it returns false or ctx ends. It calls poll often, if that is set.
func (s *Solver) Search(ctx context.Context, visit func() bool, poll func()) error {
	for alive, polled := true, 0; alive; s.steps++ {
		if s.steps%pollInterval == 0 && turns.Err(ctx) != nil {
			return ctx.Err()
		}
		switch {
		case !s.propagate() || s.wanted != nil && !s.keepWanted():
			alive = s.learn()
		case poll != nil && s.steps >= polled+pollInterval:
			poll()
			polled = s.steps
		case !s.decide():
			alive = visit() && s.leaveSolution()
		}
	}
	return nil
}

// keepWanted makes it a conflict that no cell can have a wanted value.
func (s *Solver) keepWanted() bool {
	for range s.wanted {
		if s.domains[s.witness]&set(s.wanted[s.witness]) != 0 {
			return true
		}
		s.witness = (s.witness + 1) % len(s.wanted)
	}
	for x, values := range s.wanted {
		s.note(variable(x), set(values))
	}
	return s.removeAsNoted(0, 0)
}

// start gives each variable its domain, and returns false if one is empty.
func (s *Solver) start(domainOf func(x int) set) bool {
	s.trail, s.levels, s.literals, s.clauses = s.trail[:0], s.levels[:0], s.literals[:0], s.clauses[:0]
	s.notes, s.noted = s.notes[:0], 0
	s.watched, s.queued, s.floor, s.given, s.conflicts = 0, 0, 0, 0, 0
	clear(s.awake)
	s.undos++
	for x := range s.domains {
		// An empty removal has all that reads the variable look at it.
		if s.domains[x], s.watches[x] = domainOf(x), s.watches[x][:0]; !s.remove(variable(x), ^set(0), reason{}) {
			return false
		}
	}
	return true
}

// decide gives a variable a value, or returns false if every variable has one.
func (s *Solver) decide() bool {
	if len(s.levels) == 0 {
		copy(s.root, s.domains)
	}
	choice := s.activity.choose(s.domains)
	if choice.values == 0 {
		return false
	}
	s.Stats.Guesses++
	s.guess(choice)
	return true
}

// learn recovers from a conflict, and returns false if the search is over.
func (s *Solver) learn() bool {
	if len(s.levels) == 0 {
		return false
	}
	s.conflicts++
	depth := s.blameConflict()
	if s.backtrack(max(depth, s.given)); depth <= s.floor {
		return s.nextBranch()
	}
	learned, when := s.collect(s.analyze())
	// Going back as far as the clause allows took more guesses: few clauses are kept, so the work between is lost.
	if depth--; when < s.levels[s.floor].trail {
		depth = s.floor
	}
	if s.backtrack(depth); len(s.clauses) >= maxClauses+len(s.trail) {
		s.forget()
	}
	return s.remove(learned[0].x, learned[0].values, reason{index: int32(s.addClause(learned)), cause: byClause})
}

// leaveSolution goes on from a solution, so that no other with the same cells is found. A branch on
// a loose variable cannot just be turned round, so it comes to the solution again by deciding only
// cells (Gebser, Kaufmann and Schaub, Solution enumeration for projected Boolean search problems, 2009).
func (s *Solver) leaveSolution() bool {
	if depth := slices.IndexFunc(s.levels, func(l level) bool { return s.roles[s.trail[l.trail].x] == loose }); depth >= 0 {
		s.sets = append(s.sets[:0], s.domains[:s.cells]...)
		s.backtrack(depth)
		for x, value := range s.sets {
			if s.domains[x] != value {
				s.guess(literal{value, variable(x)})
				s.propagate() // which cannot fail on the way to a solution
			}
		}
	}
	return s.nextBranch()
}

// nextBranch replaces the last decision, whose branch is done, by its opposite. It returns false if there is none.
func (s *Solver) nextBranch() bool {
	if len(s.levels) == s.given {
		return false
	}
	s.floor = len(s.levels) - 1
	decision := s.decision(s.floor)
	s.backtrack(s.floor)
	return s.remove(decision.x, decision.values, reason{})
}

// Value returns the value of a cell, from 1. It is valid during a visit.
func (s *Solver) Value(cell int) int { return s.domains[cell].first() + 1 }

// Path yields every cell in the order placed, and whether it took search to
// place it: a decision, or what was learned from one. It is valid during a visit.
func (s *Solver) Path() iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		searched, latest := false, make([]int, len(s.domains))
		for t, r := range s.trail {
			latest[r.x] = t
		}
		for t, r := range s.trail {
			searched = searched || r.values != 0 && (r.reason.cause == byDecision || r.reason.cause == byClause)
			if int(r.x) < s.cells && latest[r.x] == t {
				if !yield(int(r.x), searched) {
					return
				}
				searched = false
			}
		}
	}
}
