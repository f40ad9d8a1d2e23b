package learner

import (
	"cmp"
	"slices"
)

const (
	// mostRelated is the most options of a relation.
	mostRelated = 1 << 13
	// A relation must have leastOverlap entries for each colour that it bears on. An item
	// without colours counts as plainCost of those, since it needs a variable of its own.
	leastOverlap, plainCost = 0.5, 6
	// These keep its memory linear. A slot takes as much as slotWords words of its masks.
	wordsPerEntry, slotWords = 8, 4
)

// A relater makes the relations of a formula.
type relater struct {
	*formula
	plain  []bool  // per item: some option gives it no colour
	places []int32 // per colour: its place in the palette

	// The scope is the other items of the options at hand.
	scope  []int32
	firsts []int32 // per item of the scope: its first slot, plus 1
}

// findRelations picks items that share no option. Those come first whose options overlap the
// most, as the ways to fill one cage do. It leaves in pairs each item that a relation claims, with the claim.
func (f *formula) findRelations(plain []bool) {
	t := relater{formula: f, plain: plain, places: make([]int32, len(f.claims)), firsts: make([]int32, len(f.Items))}
	for i := range int32(len(f.Items)) {
		for place, color := range f.palettes.of(i) {
			t.places[color] = int32(place)
		}
	}
	f.relations, f.related, f.numRelated, f.pairs = nil, make([]bool, f.NumOptions()), 0, f.pairs[:0]
	overlaps, candidates := make([]float64, f.Matrix.NumPrimary), []int32(nil)
	for i := range int32(len(overlaps)) {
		if _, overlaps[i] = t.findScope(i); overlaps[i] >= leastOverlap {
			candidates = append(candidates, i)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int32) int { return cmp.Compare(overlaps[b], overlaps[a]) })
	for _, i := range candidates {
		if slots, overlap := t.findScope(i); overlap > 0 {
			if r := t.tabulate(i, slots); t.tellsApart(r) {
				t.adopt(r)
			}
		}
	}
	f.slotsOf = make([][]*slot, 2*(f.numVariables-f.NumOptions()))
	for _, r := range f.relations {
		for k := range r.slots {
			if s := &r.slots[k]; meet(s.having(), s.having()) {
				*f.slotsOn(s.claim) = append(*f.slotsOn(s.claim), s)
			}
		}
	}
}

func (f *formula) slotsOn(claim literal) *[]*slot { return &f.slotsOf[int(claim)-2*f.NumOptions()] }

// findScope returns the slots that an item would have as a relation, and its entries for each. That is 0 if it cannot be one.
func (t *relater) findScope(i int32) (slots int, overlap float64) {
	for _, item := range t.scope {
		t.firsts[item] = 0
	}
	t.scope = t.scope[:0]
	if it := &t.Items[i]; it.Need() != 1 || it.Room != 1 || it.Size() > mostRelated {
		return 0, 0
	}
	t.Warm(&t.Items[i])
	entries, cost := 0, 1
	for _, member := range t.Live(i) {
		o := t.Entries[member].Option
		if entries += len(t.EntriesOf(o)) - 1; t.related[o] {
			return 0, 0
		}
		for _, e := range t.EntriesOf(o) {
			room, colors := t.Items[e.Item].Room, len(t.palettes.of(e.Item))
			switch {
			case t.firsts[e.Item] > 0 || e.Item == i || room < 1: // the prefix has given it this colour
			case room > 1 || t.Items[e.Item].Need() > 1 || colors > 0 && t.plain[e.Item]:
				return 0, 0
			default:
				t.firsts[e.Item], t.scope = int32(slots+1), append(t.scope, e.Item)
				slots, cost = slots+cmp.Or(colors, 2), cost+cmp.Or(colors, plainCost)
			}
		}
	}
	if slots*(t.wordsOf(i)+slotWords) > wordsPerEntry*entries {
		return 0, 0
	}
	return slots, float64(entries) / float64(cost)
}

func (t *relater) wordsOf(i int32) int { return (len(t.Live(i)) + 63) / 64 }

// eachSlot visits those of the colours that an option gives, and of the other items that it uses.
func (t *relater) eachSlot(r *relation, member int32, visit func(*slot)) {
	o := t.Entries[member].Option
	for e := t.Starts[o]; e < t.Starts[o+1]; e++ {
		if first := t.firsts[t.Entries[e].Item]; first > 0 {
			visit(&r.slots[first-1+t.places[t.Color(e)]])
		}
	}
}

// slotsFor returns those of an item of the scope: one for each colour, or else for using it and for leaving it.
func (t *relater) slotsFor(r *relation, item int32) []slot {
	return r.slots[t.firsts[item]-1:][:cmp.Or(len(t.palettes.of(item)), 2)]
}

// tabulate returns the relation of the item whose scope was just found, but for its claims.
func (t *relater) tabulate(i int32, slots int) *relation {
	words := t.wordsOf(i)
	r := &relation{item: i, words: words, slots: make([]slot, slots), lives: make([]uint64, words)}
	masks := make([]uint64, 2*words*slots)
	for k := range r.slots {
		r.slots[k] = slot{relation: r, masks: masks[2*words*k:][:2*words]}
	}
	for k, member := range t.Live(i) {
		r.lives[k/64] |= 1 << (k % 64)
		t.eachSlot(r, member, func(s *slot) { s.having()[k/64] |= 1 << (k % 64) })
	}
	for _, item := range t.scope {
		slots := t.slotsFor(r, item)
		for w, without := range r.lives {
			for k := range slots {
				without &^= slots[k].having()[w]
			}
			if t.plain[item] {
				slots[1].having()[w], without = without, 0
			}
			for k := range slots {
				slots[k].allowing()[w] = slots[k].having()[w] | without
			}
		}
	}
	return r
}

// tellsApart reports whether the claims of each option rule out all the others. Of two that
// differ only in items without colours, the later must use one that the earlier does not.
func (t *relater) tellsApart(r *relation) bool {
	var agreeing []uint64
	for k, member := range t.Live(r.item) {
		agreeing = append(agreeing[:0], r.lives[:k/64+1]...)
		agreeing[k/64] &= 1<<(k%64) - 1
		t.eachSlot(r, member, func(s *slot) {
			for w, allowing := range s.allowing()[:len(agreeing)] {
				agreeing[w] &= allowing
			}
		})
		if meet(agreeing, agreeing) {
			return false
		}
	}
	return true
}

// adopt gives a relation its claims, and its options.
func (t *relater) adopt(r *relation) {
	for _, item := range t.scope {
		slots := t.slotsFor(r, item)
		for k, color := range t.palettes.of(item) {
			slots[k].claim = t.claims[color]
		}
		if t.plain[item] {
			uses := t.newClaim()
			slots[0].claim, slots[1].claim, t.pairs = uses, uses.not(), append(t.pairs, pair{item, int32(uses)})
		}
	}
	for _, member := range t.Live(r.item) {
		t.related[t.Entries[member].Option] = true
	}
	t.relations, t.numRelated = append(t.relations, r), t.numRelated+len(t.Live(r.item))
}
