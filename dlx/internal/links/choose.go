package links

import "math"

// scanWindow is the most items that one choice looks at. It keeps the time for
// a solution of very many options linear, while no forced item is ever missed.
const scanWindow = 2048

// choose returns an open item of the least degree, which is at least 1. There
// must be an open item.
func (l *Links) choose() (best link, degree int32) {
	a, root := l.arena, l.root
	for k := l.top.queueHead; k < l.top.queueTail; k++ {
		if i := *l.queue.At(k); a.item(i).degree == 1 {
			l.top.queueHead = k // it stays queued, since it may need more options
			return i, 1
		}
	}
	l.top.queueHead = l.top.queueTail
	if best = l.mostBlamed(); best != root {
		return best, 2
	}
	l.delist()
	degree = math.MaxInt32
	scanned := 0
	for i := a.item(root).next; i != root && scanned < scanWindow; i = a.item(i).next {
		scanned++
		if d := a.item(i).degree; d < degree {
			best, degree = i, d
			if d == 2 { // anything less would have been queued
				break
			}
		}
	}
	l.work += scanned
	return best, degree
}

// blame adds weight to an item that ran out of options, and to those just closed,
// which caused that. Branching on them first finds the next dead end sooner
// (Boussemart and others, ECAI 2004): it halves the guesses on hard Sudoku. A long
// count gains nothing, as its order of items usually matters more.
func (l *Links) blame(starved link) {
	const recent = 4
	if limit := l.job.Limit; limit == 0 || limit > 2 {
		return
	}
	l.addWeight(starved)
	for k := max(l.top.closed-recent, 0); k < l.top.closed; k++ {
		l.addWeight(l.node(*l.closed.At(k)).item)
	}
}

func (l *Links) weightOf(i link) *int32 { return l.weights.At(int32(i / itemWords)) }

func (l *Links) addWeight(i link) {
	weight := l.weightOf(i)
	if *weight == 0 {
		if len(l.blamed) == scanWindow {
			return
		}
		l.blamed = append(l.blamed, i)
	}
	*weight = min(*weight, math.MaxInt32-1) + 1
}

func (l *Links) forgetBlame() {
	for _, i := range l.blamed {
		*l.weightOf(i) = 0
	}
	l.blamed = l.blamed[:0]
}

// mostBlamed returns the heaviest item of degree 2, or the root if none has weight.
func (l *Links) mostBlamed() link {
	a, best := l.arena, int64(l.root)
	for _, i := range l.blamed {
		key := int64(*l.weightOf(i))<<32 | int64(i)
		if a.item(i).degree != 2 {
			key = 0
		}
		best = max(best, key)
	}
	l.work += len(l.blamed)
	return link(best)
}
