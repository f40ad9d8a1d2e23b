package csp

import (
	"context"
	"iter"

	"example.com/exactcover/internal/turns"
	"example.com/exactcover/sudoku/internal/primitive"
)

// Stats measure the work of a search.
type Stats struct {
	Guesses uint64 // decisions
	Nodes   uint64 // variables left with one value, by a decision or not
}

// A Solver searches grids of one shape. It belongs to one goroutine, and allocates nothing once warm.
type Solver struct {
	network

	domains   []set // per variable
	root      []set // per variable, its domain before any decision
	trail     []removal
	latest    []time // per variable, its last removal or -1
	decisions []time
	undos     uint64   // how often the domains have grown back
	announced time     // the removals before this have been passed on
	awake     []uint64 // the propagators that have something to look at, a bit each
	buffer    [256]variable

	// Some of the first floor decisions have had a branch with solutions. Going
	// back past one is left to nextBranch, or the search would find them again.
	floor int

	conflict    removal
	conflicts   uint64
	explanation []literal
	analysis    analysis
	activity    activity

	literals []literal
	clauses  []clause
	watches  [][]watch // per variable
	costs    []uint64  // scratch

	stats Stats
}

// pollInterval is the number of decisions and conflicts between looks at the context.
const pollInterval = 64

// NewSolver returns a solver for grids with some units, which start with the
// rows, the columns and the regions, and a system of further constraints.
func NewSolver[C ~int32](units [][]C, system *primitive.System) *Solver {
	lists := make([][]variable, len(units))
	for i, cells := range units {
		lists[i] = variables(cells)
	}
	s := &Solver{network: newNetwork(lists, system)}
	n := len(s.initial)
	s.domains, s.root, s.latest, s.watches = make([]set, n), make([]set, n), make([]time, n), make([][]watch, n)
	s.trail, s.awake = make([]removal, 0, n*s.size), make([]uint64, len(s.wakes)/n)
	s.analysis = analysis{blamed: make([]set, n), recent: make([]set, n), ever: make([]set, n)}
	s.activity = newActivity(s.initial, len(system.Sums) > 0)
	return s
}

// Search calls visit at each solution in which every cell has one of its allowed
// values, until visit returns false or ctx ends.
func (s *Solver) Search(ctx context.Context, allowed func(cell int) uint64, visit func() bool) (Stats, error) {
	alive := s.load(allowed)
	for step := 0; alive; step++ {
		if step%pollInterval == 0 && turns.Err(ctx) != nil {
			return s.stats, ctx.Err()
		}
		if !s.propagate() {
			alive = s.learn()
		} else if !s.decide() {
			alive = visit() && s.nextBranch()
		}
	}
	return s.stats, nil
}

// load forgets the previous search, and returns false if a variable is left no value.
func (s *Solver) load(allowed func(cell int) uint64) bool {
	s.trail, s.decisions, s.literals, s.clauses = s.trail[:0], s.decisions[:0], s.literals[:0], s.clauses[:0]
	s.announced, s.floor, s.conflicts, s.stats = 0, 0, 0, Stats{}
	clear(s.awake)
	for i := range s.rounds {
		s.rounds[i].turn = s.rounds[i].start
	}
	s.undos++
	s.activity.scale(0)
	s.activity.increment = 1
	copy(s.activity.variables, s.degrees)
	for x, domain := range s.initial {
		if x < s.size*s.size {
			domain &= set(allowed(x))
		}
		if domain == 0 {
			return false
		}
		// An empty removal has every variable announced.
		s.domains[x], s.latest[x], s.watches[x] = domain, time(x), s.watches[x][:0]
		s.trail = append(s.trail, removal{x: variable(x), previous: -1})
	}
	return true
}

// decide gives a variable a value, or returns false if every variable has one.
func (s *Solver) decide() bool {
	if len(s.decisions) == 0 {
		copy(s.root, s.domains)
	}
	choice := s.activity.choose(s.domains, s.firstFavoured)
	if choice.values == 0 {
		return false
	}
	s.stats.Guesses++
	s.decisions = append(s.decisions, time(len(s.trail)))
	return s.remove(choice.x, choice.values, reason{})
}

// learn recovers from a conflict, and returns false if the search is over.
func (s *Solver) learn() bool {
	if len(s.decisions) == 0 {
		return false
	}
	s.conflicts++
	level := s.explainConflict()
	if s.backtrack(max(level, s.floor)); level <= s.floor {
		return s.nextBranch()
	}
	learned := s.analyze()
	s.activity.bumpClause(learned)
	if level = s.floor; len(learned) > 1 {
		level = max(level, s.levelOf(learned[1]))
	}
	if s.backtrack(level); len(s.clauses) >= maxClauses+len(s.trail) {
		s.forget()
	}
	return s.remove(learned[0].x, learned[0].values, reason{index: int32(s.addClause(learned)), cause: byClause})
}

// nextBranch replaces the last decision, whose branch is done, by its opposite. It returns false if there is none.
func (s *Solver) nextBranch() bool {
	if len(s.decisions) == 0 {
		return false
	}
	s.floor = len(s.decisions) - 1
	decision := s.trail[s.decisions[s.floor]]
	s.backtrack(s.floor)
	return s.remove(decision.x, decision.values, reason{})
}

// Value returns the value of a cell, from 1. It is valid during a visit.
func (s *Solver) Value(cell int) int { return s.domains[cell].first() + 1 }

// Path yields every cell in the order placed, and whether it took search to
// place it: a decision, or what was learned from one. It is valid during a visit.
func (s *Solver) Path() iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		searched := false
		for t, r := range s.trail {
			searched = searched || r.values != 0 && (r.reason.cause == byDecision || r.reason.cause == byClause)
			if int(r.x) < s.size*s.size && s.latest[r.x] == time(t) {
				if !yield(int(r.x), searched) {
					return
				}
				searched = false
			}
		}
	}
}
