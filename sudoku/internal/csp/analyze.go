package csp

import "slices"

// An analysis is a clause in the making. All its literals are false.
type analysis struct {
	blamed  []set      // per variable, the values of its literal
	recent  []set      // per variable, the blamed values that were removed at the conflict's level
	open    int        // how many variables have such values
	ever    []set      // per variable, the values that have been blamed at some point
	members []variable // the variables that have such values
	learned []literal
}

// explainConflict leaves in s.explanation removals that cannot all stand, and returns the last level among them.
func (s *Solver) explainConflict() (level int) {
	s.explanation = s.explanation[:0]
	ruledOut := s.explain(s.conflict, time(len(s.trail)))
	s.because(s.conflict.x, ^ruledOut)
	for _, l := range s.explanation {
		level = max(level, s.levelOf(l))
	}
	return level
}

// levelOf returns the level at which a literal became false.
func (s *Solver) levelOf(l literal) int {
	t := s.latest[l.x]
	for s.trail[t].values&l.values == 0 {
		t = s.trail[t].previous
	}
	return int(s.trail[t].level)
}

// analyze turns the explanation of a conflict at the present level into a clause
// with just one variable that changed at that level. That variable's literal
// comes first, and the next is the one that became false last.
func (s *Solver) analyze() []literal {
	a, start := &s.analysis, s.decisions[len(s.decisions)-1]
	a.members, a.open = a.members[:0], 0
	s.blame(start)
	t := time(len(s.trail))
	for {
		t--
		r := s.trail[t]
		if r.values &= a.recent[r.x]; r.values == 0 {
			continue
		}
		if a.open == 1 {
			break
		}
		a.blamed[r.x] &^= r.values
		if a.recent[r.x] &^= r.values; a.recent[r.x] == 0 {
			a.open--
		}
		s.explanation = s.explanation[:0]
		s.explain(r, t)
		s.blame(start)
	}
	return s.collect(s.trail[t].x)
}

// blame adds the explanation to the clause.
func (s *Solver) blame(start time) {
	a := &s.analysis
	for _, l := range s.explanation {
		values := l.values &^ a.blamed[l.x]
		if values == 0 {
			continue
		}
		if a.ever[l.x] == 0 {
			a.members = append(a.members, l.x)
		}
		a.blamed[l.x] |= values
		a.ever[l.x] |= values
		if recent := values & s.domainAt(l.x, start); recent != 0 {
			if a.recent[l.x] == 0 {
				a.open++
			}
			a.recent[l.x] |= recent
		}
	}
}

// collect returns the clause, shortened, and clears the analysis.
func (s *Solver) collect(first variable) []literal {
	a := &s.analysis
	learned, latest := append(a.learned[:0], literal{a.blamed[first], first}), 0
	for _, x := range a.members {
		if x == first || a.blamed[x] == 0 {
			continue
		}
		l := literal{s.essential(x), x}
		if l.values == 0 {
			continue
		}
		learned = append(learned, l)
		if level := s.levelOf(l); level > latest {
			latest, learned[1], learned[len(learned)-1] = level, l, learned[1]
		}
	}
	for _, x := range a.members {
		s.activity.bumpValues(x, a.ever[x], s.root[x])
		a.blamed[x], a.recent[x], a.ever[x] = 0, 0, 0
	}
	a.learned = learned
	return learned
}

// essential returns the blamed values of x, less those whose removal follows
// from the rest of the clause by a peer or a table. Other reasons are seldom all in it.
func (s *Solver) essential(x variable) set {
	blamed := s.analysis.blamed
	values := blamed[x]
	for t, left := s.latest[x], values; left != 0; t = s.trail[t].previous {
		r := s.trail[t]
		r.values &= left
		left &^= r.values
		if r.values != 0 && (r.reason.cause == byPeer || r.reason.cause == byTable) {
			s.explanation = s.explanation[:0]
			if s.explain(r, t); !slices.ContainsFunc(s.explanation, func(l literal) bool { return l.values&^blamed[l.x] != 0 }) {
				values &^= r.values
			}
		}
	}
	return values
}
