package csp

import (
	"context"
	"iter"
	"os"
	"strconv"
)

func tune(name string, value int) int {
	if n, err := strconv.Atoi(os.Getenv("T_" + name)); err == nil {
		return n
	}
	return value
}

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
	announced time     // the removals before this have been passed on
	pending   []uint64 // the propagators that are awake, a bit each
	// Some of the first floor decisions have had a branch with solutions. Going
	// back past one is left to the search in order, or it would find them again.
	floor int

	conflict    removal
	conflicts   uint64
	explanation []literal
	analysis    analysis

	literals []literal
	clauses  []clause
	watches  [][]watch // per variable
	costs    []uint64  // scratch

	activity  []float32 // per variable, how much it has had to do with recent conflicts
	bumpedAt  []uint64
	increment float32
	saved     []set

	stats Stats
}

// pollInterval is the number of decisions and conflicts between looks at the context.
const pollInterval = 64

var (
	decay        = 1 + float32(tune("DECAY", 50))/1000
	maxClauses   = tune("CLAUSES", 500)
	restartEvery = uint64(tune("RESTART", 0))
	valueMode    = tune("VALUE", 0)
	sizeMode     = tune("SIZE", 1)
	choiceWeight = float32(tune("CHOICE", 100)) / 100
)

// Search calls visit at each solution in which every cell has one of its allowed
// values, until visit returns false or ctx ends.
func (s *Solver) Search(ctx context.Context, allowed func(cell int) uint64, visit func() bool) (Stats, error) {
	alive := s.load(allowed)
	for step := 0; alive; step++ {
		if step%pollInterval == 0 && ctx.Err() != nil {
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

// load forgets the previous search, and returns false if a cell is allowed no value.
func (s *Solver) load(allowed func(cell int) uint64) bool {
	s.trail, s.decisions, s.literals, s.clauses = s.trail[:0], s.decisions[:0], s.literals[:0], s.clauses[:0]
	s.announced, s.floor, s.conflicts, s.increment, s.stats = 0, 0, 0, 1, Stats{}
	clear(s.bumpedAt)
	clear(s.saved)
	clear(s.pending)
	copy(s.activity, s.degrees)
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

// decide gives a value to the open variable that is most active for its number of values. It returns false if there is none.
func (s *Solver) decide() bool {
	if len(s.decisions) == 0 {
		copy(s.root, s.domains)
	}
	best, bestScore := variable(-1), float32(-1)
	for x, domain := range s.domains {
		score := s.activity[x] * perValue[domain.len()]
		if x >= s.size*s.size {
			score *= choiceWeight
		}
		if score > bestScore && !domain.single() {
			best, bestScore = variable(x), score
		}
	}
	if best < 0 {
		return false
	}
	domain := s.domains[best]
	value := domain & -domain
	switch valueMode {
	case 1:
		if s.saved[best]&domain != 0 {
			value = s.saved[best] & domain
			value &= -value
		}
	case 2:
		if s.saved[best]&domain != 0 && domain&^s.saved[best] != 0 {
			value = s.saved[best] & domain
		}
	case 3:
		if int(best) < s.size*s.size {
			value = domain
			for range (domain.len() + 1) / 2 {
				value &= value - 1
			}
		}
	case 4:
		if v := domain &^ s.saved[best]; v != 0 {
			value = v & -v
		}
	}
	s.stats.Guesses++
	s.decisions = append(s.decisions, time(len(s.trail)))
	return s.remove(best, value, reason{})
}

var perValue = func() (t [65]float32) {
	for n := 2; n < len(t); n++ {
		t[n] = [...]float32{1, 1 / float32(n), 1 / float32(n-1), 1 / float32(n*n), 1 / float32(n+2)}[sizeMode]
	}
	return t
}()

func (s *Solver) bump(x variable) {
	s.bumpedAt[x] = s.conflicts
	s.activity[x] += s.increment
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
	if valueMode != 0 {
		for _, l := range learned {
			s.saved[l.x] = ^l.values
		}
	}
	level = 0
	if len(learned) > 1 {
		level = s.levelOf(learned[1])
	}
	s.backtrack(max(level, s.floor))
	if len(s.clauses) >= maxClauses+len(s.trail) {
		s.forget()
	}
	if s.increment *= decay; s.increment > 1e20 {
		for x := range s.activity {
			s.activity[x] = s.activity[x]/s.increment + 1e-10
		}
		s.increment = 1
	}
	c := s.addClause(learned)
	if restartEvery != 0 && s.conflicts%restartEvery == 0 && level > s.floor {
		s.backtrack(s.floor)
		return true
	}
	return s.remove(learned[0].x, learned[0].values, reason{index: int32(c), cause: byClause})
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
