package csp

// A slab hands out the many small parts of a network from one block, which the next network uses again.
type slab[T any] struct{ used []T }

// take returns n zero elements.
func (s *slab[T]) take(n int) []T {
	if len(s.used)+n > cap(s.used) {
		s.used = make([]T, 0, 2*cap(s.used)+n) // the parts so far stay where they are
	}
	s.used = s.used[:len(s.used)+n]
	return s.used[len(s.used)-n:][:n:n]
}

// keep returns a copy of an element.
func (s *slab[T]) keep(element T) *T {
	kept := &s.take(1)[0]
	*kept = element
	return kept
}

// free takes all parts back.
func (s *slab[T]) free() {
	clear(s.used)
	s.used = s.used[:0]
}

// slabs has one for each kind of part that most networks have many of.
type slabs struct {
	words  slab[uint64] // for cell sets
	lists  slab[variable]
	units  slab[unit]
	cages  slab[cage]
	groups slab[group]
	terms  slab[term]
}

func (s *slabs) free() {
	s.words.free()
	s.lists.free()
	s.units.free()
	s.cages.free()
	s.groups.free()
	s.terms.free()
}
