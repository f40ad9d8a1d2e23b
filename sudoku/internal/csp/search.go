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

// A Solver searches grids of one shape. It belongs to one goroutine, and allocates nothing once warm.
type Solver struct {
	network
	model      *primitive.Model
	gridValues set // those that the network was made for

	domains   []set // per variable
	root      []set // per variable, its domain before any decision
	trail     []removal
	latest    []time // per variable, its last removal or -1
	decisions []time
	undos     uint64   // how often the domains have grown back
	announced time     // the removals before this have been passed on
	awake     []uint64 // the propagators that have something to look at, a bit each
	buffer    []variable
	notes     []literal
	noted     int     // the notes before this belong to removals
	notesAt   []int32 // per decision, how many notes came before it
	solution  []set   // scratch

	// Some of the first floor decisions have had a branch with solutions. Going
	// back past one must end in nextBranch, or the search would find them again.
	floor   int
	given   int // the other branches of so many decisions belong to other threads
	helpers []*Solver
	wanted  []uint64 // per cell, if set: a solution must have one of these values
	witness int      // a cell that had one lately

	conflict    removal
	conflicts   uint64
	explanation []literal
	analysis    analysis
	activity    activity

	literals []literal
	clauses  []clause
	watches  [][]watch // per variable
	ranking  []uint64  // scratch

	stats Stats
}

// pollInterval is the number of decisions and conflicts between looks at the context.
const pollInterval = 64

// NewSolver returns a solver for the grids of a model.
func NewSolver(m *primitive.Model) *Solver { return &Solver{model: m} }

// valuesInGrid returns the values that the grid may have, if that could matter:
// without the spare ones, a unit may have to hold all the rest.
func (s *Solver) valuesInGrid(allowed func(cell int) uint64) (values set) {
	m := s.model
	if !slices.ContainsFunc(m.Units, func(u primitive.Unit) bool { return len(u.Cells) < m.Values }) {
		return ^set(0)
	}
	for x := range m.GridCells {
		values |= set(allowed(x))
	}
	return values
}

// prepare builds the network, unless the one that s has will do.
func (s *Solver) prepare(gridValues set) {
	if s.initial != nil && gridValues == s.gridValues {
		return
	}
	s.network, s.gridValues = newNetwork(s.model, gridValues), gridValues
	n := len(s.initial)
	s.domains, s.root, s.latest, s.watches = make([]set, n), make([]set, n), make([]time, n), make([][]watch, n)
	s.trail, s.awake, s.buffer = make([]removal, 0, 4*n), make([]uint64, len(s.propagators)/64+1), make([]variable, s.cells)
	s.analysis = analysis{blamed: make([]set, n), recent: make([]set, n), ever: make([]set, n)}
	s.activity = newActivity(s.initial, len(s.model.Sums) > 0)
}

// Search calls visit at each solution in which every cell has one of its allowed
// values, until visit returns false or ctx ends. If wanted is set, it finds only solutions that
// have a wanted value in some cell, and visit must take the values of each out of wanted.
func (s *Solver) Search(ctx context.Context, allowed func(cell int) uint64, wanted []uint64, visit func() bool) (Stats, error) {
	alive := s.load(allowed)
	s.wanted, s.witness = wanted, 0
	err := s.run(ctx, alive, visit, nil)
	return s.stats, err
}

// run searches from where s is. It calls poll now and then, if it is set, when all has been propagated.
func (s *Solver) run(ctx context.Context, alive bool, visit func() bool, poll func()) error {
	for step, polled := 0, 0; alive; step++ {
		if step%pollInterval == 0 && turns.Err(ctx) != nil {
			return ctx.Err()
		}
		switch {
		case !s.propagate() || s.wanted != nil && !s.keepWanted():
			alive = s.learn()
		case poll != nil && step >= polled+pollInterval:
			poll()
			polled = step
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

// load forgets the previous search, and returns false if a variable is left no value.
func (s *Solver) load(allowed func(cell int) uint64) bool {
	s.prepare(s.valuesInGrid(allowed))
	s.stats, s.wanted = Stats{}, nil
	s.activity.scale(0)
	s.activity.increment = 1
	copy(s.activity.variables, s.degrees)
	return s.start(func(x int) set {
		if x < s.cells {
			return s.initial[x] & set(allowed(x))
		}
		return s.initial[x]
	})
}

// start gives each variable its domain, and returns false if one is empty.
func (s *Solver) start(domainOf func(x int) set) bool {
	s.trail, s.decisions, s.literals, s.clauses = s.trail[:0], s.decisions[:0], s.literals[:0], s.clauses[:0]
	s.notes, s.noted, s.notesAt = s.notes[:0], 0, s.notesAt[:0]
	s.announced, s.floor, s.given, s.conflicts = 0, 0, 0, 0
	clear(s.awake)
	for i := range s.rounds {
		s.rounds[i].turn = s.rounds[i].start
	}
	s.undos++
	for x := range s.domains {
		if s.domains[x] = domainOf(x); s.domains[x] == 0 {
			return false
		}
		// An empty removal has every variable announced.
		s.latest[x], s.watches[x] = time(x), s.watches[x][:0]
		s.trail = append(s.trail, removal{x: variable(x), previous: -1})
	}
	return true
}

// decide gives a variable a value, or returns false if every variable has one.
func (s *Solver) decide() bool {
	if len(s.decisions) == 0 {
		copy(s.root, s.domains)
	}
	choice := s.activity.choose(s.domains, s.roles)
	if choice.values == 0 {
		return false
	}
	s.stats.Guesses++
	s.guess(choice)
	return true
}

// learn recovers from a conflict, and returns false if the search is over.
func (s *Solver) learn() bool {
	if len(s.decisions) == 0 {
		return false
	}
	s.conflicts++
	level := s.explainConflict()
	if s.backtrack(max(level, s.given)); level <= s.floor {
		return s.nextBranch()
	}
	learned := s.analyze()
	s.activity.bumpClause(learned)
	// Going back as far as the clause allows took more guesses: few clauses are kept, so the work between is lost.
	if level--; len(learned) == 1 || s.levelOf(learned[1]) <= s.floor {
		level = s.floor
	}
	if s.backtrack(level); len(s.clauses) >= maxClauses+len(s.trail) {
		s.forget()
	}
	return s.remove(learned[0].x, learned[0].values, reason{index: int32(s.addClause(learned)), cause: byClause})
}

// leaveSolution goes on from a solution, so that no other with the same cells is found. A branch on
// a loose variable cannot just be turned round, so it comes to the solution again by deciding only
// cells (Gebser, Kaufmann and Schaub, Solution enumeration for projected Boolean search problems, 2009).
func (s *Solver) leaveSolution() bool {
	if level := slices.IndexFunc(s.decisions, func(t time) bool { return s.roles[s.trail[t].x] == loose }); level >= 0 {
		s.solution = append(s.solution[:0], s.domains[:s.cells]...)
		s.backtrack(level)
		for x, value := range s.solution {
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
	if len(s.decisions) == s.given {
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
			if int(r.x) < s.cells && s.latest[r.x] == time(t) {
				if !yield(int(r.x), searched) {
					return
				}
				searched = false
			}
		}
	}
}
