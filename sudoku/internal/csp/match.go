package csp

import "example.com/exactcover/sudoku/internal/primitive"

// The values of a flag.
const no, yes set = 1 << (primitive.No - 1), 1 << (primitive.Yes - 1)

// A match has a flag say whether two cells have the same value.
type match struct{ a, b, flag variable }

func (b *builder) addMatch(given primitive.Match) {
	m := &match{given.A, given.B, given.Flag}
	if b.sees[m.a].has(m.b) {
		b.initial[m.flag] &= no
	}
	b.add(cheap, m, []variable{m.a, m.b, m.flag})
}

// The detail of a match's reason is the value that its flag had, or was given.
func (m *match) propagate(s *Solver, why reason) bool {
	a, b, flag := s.domains[m.a], s.domains[m.b], s.domains[m.flag]
	switch why.detail = uint16(flag); {
	case flag == yes:
		return s.narrow(m.a, b, why) && s.narrow(m.b, a, why)
	case flag == no:
		return s.narrow(m.a, ^b.ifSingle(), why) && s.narrow(m.b, ^a.ifSingle(), why)
	case a&b == 0:
		why.detail = uint16(no)
		return s.remove(m.flag, no, why)
	case a == b && a.single():
		why.detail = uint16(yes)
		return s.remove(m.flag, yes, why)
	}
	return true
}

func (m *match) explain(s *Solver, r removal) set {
	flag, other := set(r.reason.detail), m.a+m.b-r.x
	switch {
	case r.x != m.flag && flag == yes:
		s.because(m.flag, no)
		s.because(other, r.values)
	case r.x != m.flag:
		s.because(m.flag, yes)
		s.because(other, ^r.values)
	case flag == yes:
		value := s.domains[m.a]
		s.because(m.a, ^value)
		s.because(m.b, ^value)
	default:
		lost := ^s.domains[m.a]
		s.because(m.a, lost&s.root[m.b])
		s.because(m.b, ^lost)
	}
	return r.values
}
