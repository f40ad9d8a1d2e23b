// Package walker looks for a solution by local search, on problems with multiplicities
// and no colours. It takes or drops one option at a time, so as to mend an item that
// is out of bounds. Where that would do more harm than good, the item gains weight
// instead (Morris, The breakout method for escaping from local minima, AAAI 1993).
//
// It proves nothing. But rotas have solutions everywhere, and a tree search that
// has spent a nurse's shifts too early can be very far from any.
package walker

import (
	"math/rand/v2"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

type walker struct {
	problem *sets.Sets
	loads   []load
	taken   []bool  // per option
	broken  []int32 // the items that are out of bounds
	random  *rand.PCG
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
	workPerStep    = 50
)

// Find walks over freshly loaded sets until it has a solution, or the job stops.
func Find(s *sets.Sets, job *engine.Job) (chosen []cover.Option, found bool) {
	w := walker{problem: s, loads: make([]load, len(s.Items)), taken: make([]bool, s.NumOptions()), random: rand.NewPCG(1, 2)}
	for i := range s.Items {
		w.loads[i] = load{least: s.Items[i].Need(), most: max(s.Items[i].Room, 0), weight: 1}
		if w.loads[i].excess(0) > 0 {
			w.loads[i].place, w.broken = int32(len(w.broken)), append(w.broken, int32(i))
		}
	}
	for len(w.broken) > 0 {
		if !job.Spend(w.step(&job.Stats)) {
			return nil, false
		}
	}
	for o, taken := range w.taken {
		if taken {
			chosen = append(chosen, s.Origins[o])
		}
	}
	return chosen, true
}

// excess returns how far the item would be out of bounds, if its uses changed by so many.
func (l *load) excess(change int32) int32 {
	return max(l.least-l.uses-change, l.uses+change-l.most, 0)
}

func (w *walker) below(n int) int { return int(w.random.Uint64() >> 32 * uint64(n) >> 32) }

// step mends a random broken item, or makes it weigh more.
func (w *walker) step(stats *engine.Stats) (work int) {
	i := w.broken[w.below(len(w.broken))]
	change := int32(1)
	if w.loads[i].uses > w.loads[i].most {
		change = -1
	}
	members := w.problem.Live(i)
	best, least, compared := sets.Option(sets.None), int64(0), 0
	for k, first := 0, w.below(len(members)); k < len(members) && compared < mostCompared; k++ {
		o := w.problem.Entries[members[(first+k)%len(members)]].Option
		if work += workPerWeighed; w.taken[o] == (change > 0) {
			continue
		}
		var harm int64
		for _, e := range w.problem.EntriesOf(o) {
			l := &w.loads[e.Item]
			harm += l.weight * int64(l.excess(change)-l.excess(0))
			work += workPerWeighed
		}
		if compared++; harm < least {
			best, least = o, harm
		}
	}
	if stats.Updates++; best == sets.None {
		w.loads[i].weight++
	} else {
		w.flip(best, change)
		stats.Nodes += uint64(max(change, 0))
	}
	return work + workPerStep
}

func (w *walker) flip(o sets.Option, change int32) {
	w.taken[o] = change > 0
	for _, e := range w.problem.EntriesOf(o) {
		l := &w.loads[e.Item]
		switch was, is := l.excess(0) > 0, l.excess(change) > 0; {
		case is && !was:
			l.place, w.broken = int32(len(w.broken)), append(w.broken, e.Item)
		case was && !is:
			last := w.broken[len(w.broken)-1]
			w.broken[l.place], w.loads[last].place = last, l.place
			w.broken = w.broken[:len(w.broken)-1]
		}
		l.uses += change
	}
}
