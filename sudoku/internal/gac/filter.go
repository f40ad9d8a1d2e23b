package gac

// A filter enforces one all-different constraint, by the method of Régin (A
// filtering algorithm for constraints of difference in CSPs, AAAI 1994).
//
// Match each cell with a value of its own, and draw an arc from each value to
// the other values of its cell. A cell can take another value exactly when the
// values can shift round a cycle, that is, when the two lie in one strongly
// connected component. A unit has as many values as cells, so none is left
// unmatched and Régin's alternating paths do not arise.
type filter[W word] struct {
	domains [maxValues]W     // per place in the unit
	owner   [maxValues]uint8 // per matched value, its place
	matched W
	seen    W // the values that the present augment has tried
}

// match gives each of the open places a different value, or returns false. It
// starts from the values in hints where it can, and updates them.
func (f *filter[W]) match(open uint64, hints []Value) bool {
	var matched W
	var unmatched uint64
	for ; open != 0; open &= open - 1 {
		place := lowest(open) % maxValues
		hint := hints[place] % maxValues
		if bit := W(1) << hint; f.domains[place]&^matched&bit != 0 {
			f.owner[hint] = uint8(place)
			matched |= bit
		} else {
			unmatched |= open & -open
		}
	}
	f.matched = matched
	for ; unmatched != 0; unmatched &= unmatched - 1 {
		if f.seen = 0; !f.augment(uint8(lowest(unmatched)), hints) {
			return false
		}
	}
	return true
}

// augment finds a value for a place, moving other places to new values if it must.
func (f *filter[W]) augment(place uint8, hints []Value) bool {
	domain := f.domains[place%maxValues]
	if free := domain &^ f.matched; free != 0 {
		v := lowest(free) % maxValues
		f.matched |= free & -free
		f.owner[v], hints[place] = place, v
		return true
	}
	untried := domain &^ f.seen
	for f.seen |= untried; untried != 0; untried &= untried - 1 {
		if v := lowest(untried) % maxValues; f.augment(f.owner[v], hints) {
			f.owner[v], hints[place] = place, v
			return true
		}
	}
	return false
}

// prune removes the values that no matching uses, and returns the places that lost any.
func (f *filter[W]) prune() (narrowed uint64) {
	for left := f.matched; left != 0; {
		component := f.component(left&-left, left)
		if component == f.matched {
			break
		}
		left &^= component
		for rest := component; rest != 0; rest &= rest - 1 {
			place := f.owner[lowest(rest)%maxValues] % maxValues
			narrowed |= min(uint64(f.domains[place]&^component), 1) << place
			f.domains[place] &= component
		}
	}
	return narrowed
}

// component returns those of the values within that root reaches and is reached from.
func (f *filter[W]) component(root, within W) W {
	reached := root
	for done := W(0); reached != done && reached != within; {
		todo := reached &^ done
		reached |= f.arcs(lowest(todo)) & within
		done |= todo & -todo
	}
	reaching := root
	for before := W(0); reaching != before && reaching != reached; {
		before = reaching
		for rest := reached &^ reaching; rest != 0; rest &= rest - 1 {
			var joins W
			if f.arcs(lowest(rest))&reaching != 0 {
				joins = rest & -rest
			}
			reaching |= joins
		}
	}
	return reaching
}

// arcs returns the values of the place that v is matched with.
func (f *filter[W]) arcs(v Value) W { return f.domains[f.owner[v%maxValues]%maxValues] }
