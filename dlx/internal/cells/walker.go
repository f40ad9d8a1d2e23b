package cells

import "math/rand/v2"

// A walker looks for a solution by local search, on problems with multiplicities
// and no colours. It takes or drops one option at a time, so as to mend an item that
// is out of bounds. Where that would do more harm than good, the item gains weight
// instead (Morris, The breakout method for escaping from local minima, AAAI 1993).
//
// It proves nothing. But rotas have solutions everywhere, and a tree search that
// has spent a nurse's shifts too early can be very far from any.
type walker struct {
	problem *sets // which options are live is not read
	loads   []load
	taken   []bool  // per option
	broken  []int32 // the items that are out of bounds
	random  rand.PCG
	chosen  []option
}

// A load is the uses of an item.
type load struct {
	uses, least, most int32
	place             int32 // in broken, if it is there
	weight            int64
}

const (
	// mostCompared bounds the options that are compared for one step.
	mostCompared = 32
	// workPerWeighed is roughly the nanoseconds that each of their entries takes.
	workPerWeighed = 3
)

func (w *walker) start(r *residue) {
	w.problem, w.broken = &r.sets, w.broken[:0]
	w.loads, w.taken = resize(w.loads, len(r.items)), resize(w.taken, r.numOptions())
	clear(w.taken)
	w.random.Seed(1, 2)
	for i := range w.loads {
		w.loads[i] = load{most: 1, weight: 1}
		if i < len(r.bounds) {
			w.loads[i].least, w.loads[i].most = r.bounds[i][0], r.bounds[i][1]
		}
		if w.loads[i].excess(0) > 0 {
			w.loads[i].place, w.broken = int32(len(w.broken)), append(w.broken, int32(i))
		}
	}
}

// excess returns how far the item would be out of bounds, if its uses changed by so many.
func (l *load) excess(change int32) int32 {
	return max(l.least-l.uses-change, l.uses+change-l.most, 0)
}

// run walks until it has a solution, which is then in chosen, or spend returns false.
func (w *walker) run(spend func(work int) bool) (found bool) {
	for len(w.broken) > 0 {
		if !spend(w.step()) {
			return false
		}
	}
	w.chosen = w.chosen[:0]
	for o, taken := range w.taken {
		if taken {
			w.chosen = append(w.chosen, option(o))
		}
	}
	return true
}

func (w *walker) below(n int) int { return int(w.random.Uint64() >> 32 * uint64(n) >> 32) }

// step mends a random broken item, or makes it weigh more.
func (w *walker) step() (work int) {
	i := w.broken[w.below(len(w.broken))]
	change := int32(1)
	if w.loads[i].uses > w.loads[i].most {
		change = -1
	}
	members := w.problem.allMembers(i)
	best, least, compared := option(none), int64(0), 0
	for k, first := 0, w.below(len(members)); k < len(members) && compared < mostCompared; k++ {
		o := w.problem.entries[members[(first+k)%len(members)]].option
		if work += workPerWeighed; w.taken[o] == (change > 0) {
			continue
		}
		var harm int64
		for _, e := range w.problem.entriesOf(o) {
			l := &w.loads[e.item]
			harm += l.weight * int64(l.excess(change)-l.excess(0))
			work += workPerWeighed
		}
		if compared++; harm < least {
			best, least = o, harm
		}
	}
	if best == none {
		w.loads[i].weight++
	} else {
		w.flip(best, change)
	}
	return work + workPerDecision
}

func (w *walker) flip(o option, change int32) {
	w.taken[o] = change > 0
	for _, e := range w.problem.entriesOf(o) {
		l := &w.loads[e.item]
		switch was, is := l.excess(0) > 0, l.excess(change) > 0; {
		case is && !was:
			l.place, w.broken = int32(len(w.broken)), append(w.broken, e.item)
		case was && !is:
			last := w.broken[len(w.broken)-1]
			w.broken[l.place], w.loads[last].place = last, l.place
			w.broken = w.broken[:len(w.broken)-1]
		}
		l.uses += change
	}
}
