package simplify

import (
	"math/bits"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// Twins are options that clash, and differ in nothing that matters, such as a symmetric piece that was
// placed once for each way to turn it. A search would go through the same subtree for each.
type Twins struct {
	*sets.Sets
	joins   []bool        // per item
	younger []sets.Option // those that have an earlier twin
	copies  []int32       // per option that has none: itself and its twins

	entryOf []int32 // scratch, per item
}

// FindTwins returns those of sets in which nothing is forced. It returns nil if there are none, or spend returns false.
func FindTwins(s *sets.Sets, spend func(work int64) bool) *Twins {
	t := &Twins{Sets: s, joins: make([]bool, len(s.Items)), copies: make([]int32, s.NumOptions()), entryOf: make([]int32, len(s.Items))}
	for i := range t.joins {
		t.joins[i] = s.Joins(int32(i))
	}
	type slot struct {
		hash   uint32 // never 0 if it is in use
		eldest sets.Option
	}
	slots, meter := make([]slot, 1<<bits.Len(uint(3*s.NumOptions()/2))), newMeter(s, spend)
	for o := range sets.Option(s.NumOptions()) {
		if !s.IsLive(o) {
			continue
		}
		hash := t.hash(o)
		at, own := int(hash>>33)&(len(slots)-1), slot{uint32(hash) | 1, o}
		for slots[at].hash != 0 && (slots[at].hash != own.hash || !t.replaces(o, slots[at].eldest) || !t.replaces(slots[at].eldest, o)) {
			at = (at + 1) & (len(slots) - 1)
		}
		if slots[at].hash != 0 {
			t.younger = append(t.younger, o)
			t.copies[slots[at].eldest]++
		} else if t.copies[o] = 1; t.isExclusive(o) {
			slots[at] = own
		}
		if meter.owed += workPerOption + workPerEntry*int64(len(s.EntriesOf(o))); !meter.pay() {
			return nil
		}
	}
	if t.younger == nil {
		return nil
	}
	return t
}

// hash is the same in any order of the entries.
func (t *Twins) hash(o sets.Option) (sum uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15 // as a fraction of 2^64
	for e := t.Starts[o]; e < t.Starts[o+1]; e++ {
		if i := t.Entries[e].Item; t.joins[i] {
			key := (uint64(t.Color(e))<<32 + uint64(i) + 1) * goldenRatio
			high, low := bits.Mul64(key, key>>7)
			sum += high ^ low
		}
	}
	return sum
}

// isExclusive reports whether an option would clash with a copy of itself.
func (t *Twins) isExclusive(o sets.Option) bool {
	for e := t.Starts[o]; e < t.Starts[o+1]; e++ {
		if i := t.Entries[e].Item; t.joins[i] && t.Items[i].Room == 1 && t.Clash(e, e) {
			return true
		}
	}
	return false
}

// replaces reports whether a has each entry of b that matters.
func (t *Twins) replaces(a, b sets.Option) bool {
	for e := t.Starts[a]; e < t.Starts[a+1]; e++ {
		t.entryOf[t.Entries[e].Item] = e
	}
	for e := t.Starts[b]; e < t.Starts[b+1]; e++ {
		i := t.Entries[e].Item
		if same := t.entryOf[i]; t.joins[i] && (t.Entries[same].Item != i || t.Entries[same].Option != a || t.Color(same) != t.Color(e)) {
			return false
		}
	}
	return true
}

// Weight returns how many solutions there are for each that has only the eldest twins, or 0 if it cannot tell.
// It can where they come by item: if all the options of one come in k copies, so does each solution.
func (t *Twins) Weight() cover.Count {
	weight, copies := cover.CountOf(1), slices.Clone(t.copies)
	var options []sets.Option
	for i, it := range t.Items[:t.Matrix.NumPrimary] {
		if it.Need() != 1 || it.Room != 1 {
			continue
		}
		var divisor int32
		options = t.AppendOptions(options[:0], int32(i))
		for _, o := range options {
			divisor = engine.GCD(divisor, copies[o])
		}
		for _, o := range options {
			copies[o] /= divisor
		}
		weight = engine.Times(weight, cover.CountOf(uint64(divisor)))
	}
	if slices.Max(copies) > 1 {
		return cover.Count{}
	}
	return weight
}

// RemoveYounger leaves one of each set of twins, and takes what that forces. It returns false at a dead end.
func (t *Twins) RemoveYounger() bool {
	return !slices.ContainsFunc(t.younger, func(o sets.Option) bool { return !t.Remove(o) }) && t.Force()
}
