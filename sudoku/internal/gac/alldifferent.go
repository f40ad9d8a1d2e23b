package gac

import "math/bits"

// allDifferent is forward checking that goes on, whenever no cell is forced, to
// make each changed unit generalized arc consistent, until nothing changes.
type allDifferent[W word] struct {
	*masks[W]
	unitSets []unitSet // per cell, its units
	changed  unitSet
	noted    int     // the units of trail[:noted] have been added to changed
	latest   uint8   // the unit revised last
	hints    []Value // per unit and place in it: the value last matched there
	filter   filter[W]
}

func newAllDifferent[W word](m *masks[W]) *allDifferent[W] {
	a := &allDifferent[W]{
		masks:    m,
		unitSets: make([]unitSet, m.numCells()),
		hints:    make([]Value, len(m.units)*m.numValues()),
	}
	for cell, units := range m.unitsOf {
		for _, u := range units {
			a.unitSets[cell].add(u)
		}
	}
	return a
}

func (a *allDifferent[W]) load(domains []Set) {
	a.masks.load(domains)
	a.noted, a.latest = 0, 0
	for u := range a.units {
		a.changed.add(uint8(u))
	}
}

func (a *allDifferent[W]) restore(mark int) {
	a.masks.restore(mark)
	a.noted, a.changed = mark, unitSet{}
}

func (a *allDifferent[W]) propagate() bool {
	for a.masks.propagate() {
		if a.placed == a.numCells() {
			return true
		}
		a.noteChanges()
		if a.changed == (unitSet{}) {
			return true
		}
		a.latest = a.changed.after(a.latest)
		if !a.revise(a.latest) {
			return false
		}
		// Revising a unit twice running would find nothing more.
		a.noteChanges()
		a.changed.remove(a.latest)
	}
	return false
}

func (a *allDifferent[W]) noteChanges() {
	for _, c := range a.trail[a.noted:a.top] {
		a.changed.addAll(&a.unitSets[c.cell])
	}
	a.noted = a.top
}

// revise leaves the open cells of a unit only the values that some assignment
// of the whole unit gives them. It returns false if there is no assignment.
func (a *allDifferent[W]) revise(u uint8) bool {
	unit, f := a.units[u], &a.filter
	var open uint64
	for i, cell := range unit {
		domain := a.domains[cell%maxCells]
		f.domains[i%maxValues] = domain
		open |= min(uint64(domain), 1) << (i % maxValues)
	}
	// Two open cells both have the two missing values, or one would be forced.
	if bits.OnesCount64(open) <= 2 {
		return true
	}
	if !f.match(open, a.hints[int(u)*len(unit):][:len(unit)]) {
		return false
	}
	for narrowed := f.prune(); narrowed != 0; narrowed &= narrowed - 1 {
		i := lowest(narrowed)
		domain := f.domains[i]
		a.set(unit[i], domain)
		if domain&(domain-1) == 0 {
			a.path = append(a.path, unit[i])
		}
	}
	return true
}

// A unitSet holds unit u as bit u.
type unitSet [4]uint64

func (s *unitSet) add(u uint8) { s[u/64] |= 1 << (u % 64) }

func (s *unitSet) remove(u uint8) { s[u/64] &^= 1 << (u % 64) }

func (s *unitSet) addAll(t *unitSet) {
	s[0] |= t[0]
	s[1] |= t[1]
	s[2] |= t[2]
	s[3] |= t[3]
}

// after returns the first unit after u, wrapping round, of a set that is not
// empty. Taking units in turn lets each gather several changes for one revision.
func (s *unitSet) after(u uint8) uint8 {
	for u++; ; u = u&^63 + 64 {
		if rest := s[u/64] >> (u % 64); rest != 0 {
			return u + uint8(bits.TrailingZeros64(rest))
		}
	}
}
