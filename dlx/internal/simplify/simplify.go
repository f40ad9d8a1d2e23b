// Package simplify finds options that are in no solution, [Twins] and independent [Parts].
//
// An option is *blocked* if taking it would leave some primary item too few options
// (Knuth, The Art of Computer Programming, 7.2.2.1, on preprocessing). Trying each
// option in turn is slow. It is far quicker to go by item: suspect what clashes with
// one of the item's options, and clear each suspect that gets along with another.
package simplify

import (
	"math"
	"math/bits"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/unchecked"
)

// A simplifier removes blocked options from sets.
type simplifier struct {
	*sets.Sets
	meter

	// queue holds the primary items that have lost options since they were checked.
	queue, round []int32
	queued       []bool
	noted        int32 // the part of the trail that has been looked through for those
	suspects     []suspect
	// met has, per option, the latest check that met it.
	met   []int32
	check int32
	panel panel
}

// A suspect is an option that has yet to be found to get along with so many of an item's.
type suspect struct {
	option  sets.Option
	lacking int32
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
	w := &simplifier{Sets: s, meter: newMeter(s, spend), queued: make([]bool, s.Matrix.NumPrimary), met: make([]int32, s.NumOptions())}
	w.panel = panel{holding: make([]uint64, len(s.Items)), coloring: make([]uint64, len(s.Matrix.ColorItems)+1), own: make([]uint64, s.NumOptions())}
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
		if w.owed += workPerSorted * int64(len(w.round)); len(w.round) == 0 {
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
	// A blocked option clashes with one of any options that are enough for the item.
	enough := members[:it.Need()]
	if len(enough) == 1 {
		enough = w.leastContested(members)
	}
	for _, e := range enough {
		if w.suspectClashing(w.Entries[e].Option, it.Need()); !w.pay() {
			return false
		}
	}
	// Options that lie far apart in a file have the least in common, so each panel draws on all of it.
	for first, panels := 0, (len(members)+panelSize-1)/panelSize; first < panels && len(w.suspects) > 0; first++ {
		for k := first; k < len(members); k += panels {
			w.seat(w.Entries[members[k]].Option)
		}
		if w.compare(); !w.pay() {
			return false
		}
	}
	return true
}

// leastContested returns that one of a few members whose option has the fewest rivals.
func (w *simplifier) leastContested(members []int32) []int32 {
	const few = 8
	best, fewest := 0, math.MaxInt
	for k := 0; k < len(members); k += len(members)/few + 1 {
		rivals, entries := 0, w.EntriesOf(w.Entries[members[k]].Option)
		for _, e := range entries {
			rivals += int(w.Items[e.Item].Size())
		}
		if w.owed += int64(len(entries)) * workPerEntry; rivals < fewest {
			best, fewest = k, rivals
		}
	}
	return members[best:][:1]
}

func (w *simplifier) suspectClashing(o sets.Option, need int32) {
	entries, met := unchecked.View(w.Entries), unchecked.View(w.met)
	for e := w.Starts[o]; e < w.Starts[o+1]; e++ {
		i := w.Entries[e].Item
		if w.Items[i].Room != 1 {
			continue
		}
		live := w.Live(i)
		n, suspects := len(w.suspects), slices.Grow(w.suspects, len(live))
		suspects = suspects[:cap(suspects)]
		for _, other := range live {
			// No processor can predict which are new, so each is written and only those are kept.
			rival := entries.At(other).Option
			suspects[n] = suspect{rival, need}
			check := w.check
			if !w.Clash(e, other) {
				check = 0
			}
			before := *met.At(int32(rival))
			if *met.At(int32(rival)) = max(before, check); before < check {
				n++
			}
		}
		w.suspects, w.owed = suspects[:n], w.owed+int64(len(live))*workPerEntry
	}
}

// A panel is some options of one item, with a bit for each, so that a suspect is compared with all at once.
type panel struct {
	options []sets.Option
	// These have those that hold each item with room for one, those that give each colour, and each option's own bit.
	holding, coloring, own []uint64
}

const panelSize = 64

func (w *simplifier) seat(o sets.Option) {
	p := &w.panel
	bit := uint64(1) << len(p.options)
	p.options, p.own[o] = append(p.options, o), bit
	for e := w.Starts[o]; e < w.Starts[o+1]; e++ {
		if i := w.Entries[e].Item; w.Items[i].Room == 1 {
			p.holding[i] |= bit
			p.coloring[w.Color(e)] |= bit
		}
	}
	p.coloring[cover.NoColor] = 0
}

// compare credits the suspects with the options of the panel that they get along with, clears
// those that lack no more, and empties the panel.
func (w *simplifier) compare() {
	p, kept, looked := &w.panel, 0, int32(0)
	holding, coloring, seated := unchecked.View(p.holding), unchecked.View(p.coloring), int32(len(p.options))
	for _, s := range w.suspects {
		var clashing uint64
		start, end := w.Starts[s.option], w.Starts[s.option+1]
		if entries := w.Entries[start:end]; len(w.Colors) == 0 {
			for _, e := range entries {
				clashing |= *holding.At(e.Item)
			}
		} else {
			for k, color := range w.Colors[start:end][:len(entries)] {
				clashing |= *holding.At(entries[k].Item) &^ *coloring.At(int32(color))
			}
		}
		s.lacking -= seated - int32(bits.OnesCount64(clashing&^p.own[s.option]))
		if w.suspects[kept], looked = s, looked+end-start; s.lacking > 0 {
			kept++
		}
	}
	w.owed += int64(len(w.suspects))*workPerOption + int64(looked)*workPerEntry
	for _, o := range p.options {
		p.own[o] = 0
		for e := w.Starts[o]; e < w.Starts[o+1]; e++ {
			p.holding[w.Entries[e].Item], p.coloring[w.Color(e)] = 0, 0
		}
		w.owed += int64(w.Starts[o+1]-w.Starts[o]) * 2 * workPerEntry
	}
	w.suspects, p.options = w.suspects[:kept], p.options[:0]
}
