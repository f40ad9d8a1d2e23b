package links

import "example.com/exactcover/cover"

// cover hides every option in the list of a closed item.
func (l *Links) cover(item index) {
	nodes, degrees := l.nodes, l.degrees
	unlinked, numUnlinked := l.unlinked, l.top.unlinked
	queue, queueTail := l.queue, l.top.queueTail
	for p := nodes.at(item).down; p != item; p = nodes.at(p).down {
		for q := nodes.at(p).right; q != p; q = nodes.at(q).right {
			n := nodes.at(q)
			up, down, other := n.up, n.down, n.item
			nodes.at(up).down, nodes.at(down).up = down, up
			*unlinked.at(numUnlinked) = q
			numUnlinked++
			degree := *degrees.at(other) - 1
			*degrees.at(other) = degree
			*queue.at(queueTail) = other
			queueTail += uint32(degree-2) >> 31
		}
	}
	l.top.unlinked, l.top.queueTail = numUnlinked, queueTail
}

// purify hides the options that give a closed item any colour but one.
func (l *Links) purify(item index, color cover.Color) {
	for p := l.nodes.at(item).down; p != item; p = l.nodes.at(p).down {
		l.work++
		if l.colorOf(p) != color {
			l.hide(p)
		}
	}
}

// hide unlinks the other nodes of p's option.
func (l *Links) hide(p index) {
	for q := l.nodes.at(p).right; q != p; q = l.nodes.at(q).right {
		l.unlink(q)
	}
}

// remove unlinks all the nodes of p's option.
func (l *Links) remove(p index) {
	l.unlink(p)
	l.hide(p)
}

func (l *Links) unlink(p index) {
	n := l.nodes.at(p)
	l.nodes.at(n.up).down, l.nodes.at(n.down).up = n.down, n.up
	*l.unlinked.at(l.top.unlinked) = p
	l.top.unlinked++
	degree := l.degrees.at(n.item)
	*degree--
	*l.queue.at(l.top.queueTail) = n.item
	l.top.queueTail += uint32(*degree-2) >> 31
}

// close takes p's item out of play. Its options are still to be hidden.
func (l *Links) close(p index) {
	item := l.nodes.at(p).item
	*l.degrees.at(item) += closedOffset
	links := *l.open.at(item)
	l.open.at(links.prev).next, l.open.at(links.next).prev = links.next, links.prev
	*l.closed.at(l.top.closed) = p
	l.top.closed++
}

// rewind undoes all that was done since to was the top.
func (l *Links) rewind(to mark) {
	nodes, degrees, unlinked := l.nodes, l.degrees, l.unlinked
	l.job.Stats.Updates += uint64(l.top.unlinked - to.unlinked)
	for i := l.top.unlinked; i > to.unlinked; i-- {
		p := *unlinked.at(i - 1)
		n := *nodes.at(p)
		nodes.at(n.up).down, nodes.at(n.down).up = p, p
		*degrees.at(n.item)++
	}
	for i := l.top.closed; i > to.closed; i-- {
		item := nodes.at(*l.closed.at(i - 1)).item
		links := *l.open.at(item)
		l.open.at(links.prev).next, l.open.at(links.next).prev = item, item
		*degrees.at(item) -= closedOffset
	}
	if l.uses != nil {
		l.uncount(l.chosen[to.chosen:])
	}
	l.chosen = l.chosen[:to.chosen]
	l.top = to
}
