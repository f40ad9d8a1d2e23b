package links

import "example.com/exactcover/cover"

// cover hides every option in the list of a closed item.
func (l *Links) cover(item index) {
	nodes, degrees := l.nodes, l.degrees
	unlinked, numUnlinked := l.unlinked, l.top.unlinked
	queue, queueTail := l.queue, l.top.queueTail
	for p := nodes.At(item).down; p != item; p = nodes.At(p).down {
		for q := nodes.At(p).right; q != p; q = nodes.At(q).right {
			n := nodes.At(q)
			up, down, other := n.up, n.down, n.item
			nodes.At(up).down, nodes.At(down).up = down, up
			*unlinked.At(numUnlinked) = q
			numUnlinked++
			degree := *degrees.At(other) - 1
			*degrees.At(other) = degree
			*queue.At(queueTail) = other
			queueTail += isBelowTwo(degree)
		}
	}
	l.top.unlinked, l.top.queueTail = numUnlinked, queueTail
}

// isBelowTwo returns 1 or 0 without a branch, which could not be predicted.
func isBelowTwo(degree int32) int32 { return int32(uint32(degree-2) >> 31) }

// purify hides the options that give a closed item any colour but one.
func (l *Links) purify(item index, color cover.Color) {
	for p := l.nodes.At(item).down; p != item; p = l.nodes.At(p).down {
		l.work++
		if l.colorOf(p) != color {
			l.hide(p)
		}
	}
}

// hide unlinks the other nodes of p's option.
func (l *Links) hide(p index) {
	for q := l.nodes.At(p).right; q != p; q = l.nodes.At(q).right {
		l.unlink(q)
	}
}

// remove unlinks all the nodes of p's option.
func (l *Links) remove(p index) {
	l.unlink(p)
	l.hide(p)
}

func (l *Links) unlink(p index) {
	n := l.nodes.At(p)
	l.nodes.At(n.up).down, l.nodes.At(n.down).up = n.down, n.up
	*l.unlinked.At(l.top.unlinked) = p
	l.top.unlinked++
	degree := l.degrees.At(n.item)
	*degree--
	*l.queue.At(l.top.queueTail) = n.item
	l.top.queueTail += isBelowTwo(*degree)
}

// close takes p's item out of play. Its options are still to be hidden.
func (l *Links) close(p index) {
	item := l.nodes.At(p).item
	*l.degrees.At(item) += closedOffset
	links := *l.open.At(item)
	l.open.At(links.prev).next, l.open.At(links.next).prev = links.next, links.prev
	*l.closed.At(l.top.closed) = p
	l.top.closed++
}

// rewind undoes all that was done since to was the top.
func (l *Links) rewind(to mark) {
	nodes, degrees, unlinked := l.nodes, l.degrees, l.unlinked
	l.job.Stats.Updates += uint64(l.top.unlinked - to.unlinked)
	for i := l.top.unlinked; i > to.unlinked; i-- {
		p := *unlinked.At(i - 1)
		n := *nodes.At(p)
		nodes.At(n.up).down, nodes.At(n.down).up = p, p
		*degrees.At(n.item)++
	}
	for i := l.top.closed; i > to.closed; i-- {
		item := nodes.At(*l.closed.At(i - 1)).item
		links := *l.open.At(item)
		l.open.At(links.prev).next, l.open.At(links.next).prev = item, item
		*degrees.At(item) -= closedOffset
	}
	if l.uses != nil {
		l.uncount(l.chosen[to.chosen:])
	}
	l.chosen = l.chosen[:to.chosen]
	l.top = to
}
