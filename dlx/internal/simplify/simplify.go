// Package simplify finds options that are in no solution.
//
// An option is *blocked* if taking it would leave some primary item too few options
// (Knuth, The Art of Computer Programming, 7.2.2.1, on preprocessing). Trying each
// option in turn is slow. It is far quicker to go by item: suspect what clashes with the
// item's first option, and clear each suspect that gets along with another. After
// two or three options there are usually no suspects left.
package simplify

import (
	"slices"

	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// Roughly the nanoseconds that it takes to look at an entry, and at an option.
const (
	workPerEntry  = 2
	workPerOption = 6
)

// A simplifier removes blocked options from sets.
type simplifier struct {
	*sets.Sets
	spend func(work int64) bool
	owed  int64

	// queue holds the primary items that have lost options since they were checked.
	queue, round []int32
	queued       []bool
	noted        int32 // the part of the trail that has been looked through for those
	suspects     []suspect
	// met has, per option, the latest check that met it.
	met   []int32
	check int32
	// held has, per item, the entry of the option being compared, or None.
	held []int32
}

// A suspect is an option that has yet to be found to get along with so many of an item's.
type suspect struct {
	option  sets.Option
	lacking int32
	// entry is where it last clashed, which is the likeliest place for the next time.
	entry int32
}

// An Outcome says how a run has ended.
type Outcome uint8

// The outcomes.
const (
	Finished Outcome = iota // no option is blocked
	Refuted                 // there is no solution
	Stopped
)

// Run takes the forced options of freshly loaded sets and removes the blocked ones,
// until there are no more or spend returns false. The solutions stay the same.
func Run(s *sets.Sets, spend func(work int64) bool) Outcome {
	w := &simplifier{Sets: s, spend: spend, queued: make([]bool, s.Matrix.NumPrimary), met: make([]int32, s.NumOptions()), held: make([]int32, len(s.Items))}
	for i := range w.held {
		w.held[i] = sets.None
	}
	for taken := -1; w.Force(); {
		w.noteLosses()
		// An item that is down to its last use makes options clash that did not before.
		if taken < 0 || len(w.round)+len(w.queue) == 0 && taken < len(w.Chosen) && s.Matrix.Min != nil {
			taken = len(w.Chosen)
			for i := range w.queued {
				w.enqueue(int32(i))
			}
		}
		i := w.nextItem()
		if i == sets.None {
			return Finished
		}
		if !w.findBlocked(i) {
			return Stopped
		}
		if slices.ContainsFunc(w.suspects, func(blocked suspect) bool { return !w.Remove(blocked.option) }) {
			break
		}
	}
	return Refuted
}

func (w *simplifier) noteLosses() {
	for _, i := range w.Trail[w.noted:w.Top] {
		w.enqueue(i)
	}
	w.owed += int64(w.Top-w.noted) * sets.WorkPerUpdate
	w.noted = w.Top
}

// nextItem goes through the queue in rounds. Small items come first, since they block the most.
func (w *simplifier) nextItem() int32 {
	if len(w.round) == 0 {
		w.round, w.queue = w.queue, w.round
		slices.SortFunc(w.round, func(a, b int32) int { return int(w.Items[b].Size() - w.Items[a].Size()) })
		if w.owed += 50 * int64(len(w.round)); len(w.round) == 0 {
			return sets.None
		}
	}
	i := w.round[len(w.round)-1]
	w.round, w.queued[i] = w.round[:len(w.round)-1], false
	return i
}

func (w *simplifier) enqueue(i int32) {
	if int(i) < len(w.queued) && !w.queued[i] && w.Items[i].Need() > 0 {
		w.queue, w.queued[i] = append(w.queue, i), true
	}
}

func (w *simplifier) pay() bool {
	work := w.owed
	if work < engine.PollInterval {
		return true
	}
	w.owed = 0
	return w.spend(work)
}

// findBlocked leaves as suspects the options that an item blocks. It returns false to stop.
func (w *simplifier) findBlocked(i int32) bool {
	it, members := &w.Items[i], w.Live(i)
	w.suspects = w.suspects[:0]
	if it.Need() == 0 {
		return true
	}
	w.check++
	if it.Room == 1 { // then each of its own options is all that it needs
		for _, e := range members {
			w.met[w.Entries[e].Option] = w.check
		}
		w.owed += int64(len(members)) * workPerEntry
	}
	for _, e := range members[:it.Need()] {
		if w.suspectClashing(w.Entries[e].Option, it.Need()); !w.pay() {
			return false
		}
	}
	// Options that lie far apart in a file have the least in common, so both ends take turns.
	for k := 0; k < len(members) && len(w.suspects) > 0; k++ {
		place := k / 2
		if k%2 == 0 {
			place = len(members) - 1 - place
		}
		if w.compare(w.Entries[members[place]].Option); !w.pay() {
			return false
		}
	}
	return true
}

func (w *simplifier) suspectClashing(o sets.Option, need int32) {
	for e := w.Starts[o]; e < w.Starts[o+1]; e++ {
		i := w.Entries[e].Item
		if w.Items[i].Room != 1 {
			continue
		}
		for _, other := range w.Live(i) {
			if rival := w.Entries[other].Option; w.met[rival] != w.check && rival != o && w.Clash(e, other) {
				w.met[rival], w.suspects = w.check, append(w.suspects, suspect{rival, need, other})
			}
		}
		w.owed += int64(w.Items[i].Size()) * 2 * workPerEntry
	}
}

// compare credits the suspects that get along with an option, and clears those that lack no more.
func (w *simplifier) compare(o sets.Option) {
	for e := w.Starts[o]; e < w.Starts[o+1]; e++ {
		if i := w.Entries[e].Item; w.Items[i].Room == 1 {
			w.held[i] = e
		}
	}
	kept := w.suspects[:0]
	for _, s := range w.suspects {
		if s.option == o || !w.clashesWithHeld(s.entry) && !w.findClash(&s) {
			s.lacking--
		}
		if s.lacking > 0 {
			kept = append(kept, s)
		}
	}
	w.owed += int64(len(w.suspects)) * workPerOption
	w.suspects = kept
	for _, e := range w.EntriesOf(o) {
		w.held[e.Item] = sets.None
	}
}

func (w *simplifier) clashesWithHeld(e int32) bool {
	held := w.held[w.Entries[e].Item]
	return held != sets.None && w.Clash(e, held)
}

func (w *simplifier) findClash(s *suspect) bool {
	start, end := w.Starts[s.option], w.Starts[s.option+1]
	w.owed += int64(end-start) * workPerEntry
	for k, entry := range w.Entries[start:end] {
		if held := w.held[entry.Item]; held != sets.None && w.Clash(start+int32(k), held) {
			s.entry = start + int32(k)
			return true
		}
	}
	return false
}
