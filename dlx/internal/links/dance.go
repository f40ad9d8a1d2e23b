package links

import "example.com/exactcover/cover"

// cover hides every option in the list of a closed item. It returns false, with
// the work half done, if that leaves an item with too few.
//
// It is [Links.hide] and [Links.unlink] written out, since most of the time goes
// here. No processor can foresee which items get down to one choice, so each is
// written to the queue, and the tail moves on only for those.
func (l *Links) cover(i link) (alive bool) {
	a, unlinked, queue := l.arena, l.unlinked, l.queue
	numUnlinked, tail := l.top.unlinked, l.top.queueTail
	for p := a.item(i).down; p != i; p = a.node(p).down {
		for q := a.node(p).right; q != p; q = a.node(q).right {
			*unlinked.At(numUnlinked) = q
			numUnlinked++
			up, down, head := a.node(q).up, a.node(q).down, a.node(q).item
			a.node(up).down, a.node(down).up = down, up
			degree := a.item(head).degree - 1
			a.item(head).degree = degree
			*queue.At(tail) = head
			if degree == 0 {
				l.top.unlinked = numUnlinked
				l.blame(head)
				return false
			}
			tail += belowTwo(degree)
		}
	}
	l.top.unlinked, l.top.queueTail, l.top.queueChecked = numUnlinked, tail, tail
	return true
}

// belowTwo returns 1 or 0, without a branch.
func belowTwo(degree int32) int32 { return int32(uint32(degree-2) >> 31) }

// lowerDegree notes that an item has lost an option.
func (l *Links) lowerDegree(a arena, i link) {
	degree := a.item(i).degree - 1
	a.item(i).degree = degree
	if degree < 2 {
		*l.queue.At(l.top.queueTail) = i
		l.top.queueTail++
	}
}

// purify hides the options that give a closed item any colour but one.
func (l *Links) purify(i link, color cover.Color) {
	for p := l.item(i).down; p != i; p = l.node(p).down {
		l.work++
		if l.colorOf(p) != color {
			l.hide(p)
		}
	}
}

// hide unlinks the other nodes of p's option.
func (l *Links) hide(p link) {
	for q := l.node(p).right; q != p; q = l.node(q).right {
		l.unlink(q)
	}
}

// remove unlinks all the nodes of p's option.
func (l *Links) remove(p link) {
	l.unlink(p)
	l.hide(p)
}

func (l *Links) unlink(p link) {
	n := *l.node(p)
	l.node(n.up).down, l.node(n.down).up = n.down, n.up
	*l.unlinked.At(l.top.unlinked) = p
	l.top.unlinked++
	l.lowerDegree(l.arena, n.item)
}

// close takes i, the item of p, out of play. Its options are still to be hidden.
func (l *Links) close(i, p link) {
	l.item(i).degree += closedOffset
	*l.closed.At(l.top.closed) = p
	l.top.closed++
	l.top.open += int32(i-l.endOfPrimary) >> 31 // -1 if i is primary
}

// delist brings the list of open items up to date.
func (l *Links) delist() {
	a := l.arena
	for k := l.top.delisted; k < l.top.closed; k++ {
		it := a.item(a.node(*l.closed.At(k)).item)
		prev, next := it.prev, it.next
		a.item(prev).next, a.item(next).prev = next, prev
	}
	l.top.delisted = l.top.closed
}

// rewind undoes all that was done since to was the top.
func (l *Links) rewind(to *mark) {
	a, unlinked, closed := l.arena, l.unlinked, l.closed
	updates := l.top.unlinked - to.unlinked
	l.job.Stats.Updates += uint64(updates)
	l.work += int(updates)
	if l.quads {
		l.rewindQuads(to)
	}
	for k, bottom := l.top.unlinked-1, to.unlinked; k >= bottom; k-- {
		p := *unlinked.At(k)
		n := *a.node(p)
		a.node(n.up).down, a.node(n.down).up = p, p
		a.item(n.item).degree++
	}
	for k, bottom := l.top.closed-1, to.closed; k >= bottom; k-- {
		a.item(a.node(*closed.At(k)).item).degree -= closedOffset
	}
	for k, bottom := l.top.delisted-1, to.delisted; k >= bottom; k-- {
		i := a.node(*closed.At(k)).item
		it := a.item(i)
		a.item(it.prev).next, a.item(it.next).prev = i, i
	}
	if l.counted {
		l.uncount(to.chosen)
	}
	l.top = *to
}
