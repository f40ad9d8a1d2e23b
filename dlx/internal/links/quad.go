package links

// A quad is an option with four nodes, as every option of a Sudoku is. These
// functions are for a matrix that is laid out and has no other kind.
//
// The lists of the items are short, and the time goes in foreseeing where each one ends.
// So the lists of the items that close are spliced into one, the doomed list, which
// the root heads. One loop then hides all its options. An item keeps the ends of
// its own list, and so is put back just as a node is.
//
// The helpers are closures, because a function of that size would not be inlined.

// A quad fills a cache line, so the fellows of a node p are p^second, p^third and p^fourth.
const second, third, fourth = nodeWords, 2 * nodeWords, 3 * nodeWords

// forceQuads hides the doomed options and takes the forced ones, until there are none of
// either. Before the first guess a dead end is rare, so it takes all that are queued at once.
func (l *Links) forceQuads() (alive bool) {
	a, job, queue := l.arena, l.job, l.queue
	for !l.solved() {
		if !l.hideDoomed() {
			return false
		}
		next, tail := l.top.queueHead, l.top.queueTail
		if next == tail {
			break
		}
		for more := true; more && next < tail; next++ {
			it := a.item(*queue.At(next))
			if it.degree != 1 {
				continue
			}
			if job.Admit != nil && !job.Admits(l.depth(), l.optionOf(it.down)) {
				return false
			}
			job.Stats.Nodes++
			l.work += nodeWork
			if !l.takeQuad(it.down) {
				return false
			}
			more = len(l.frames) == 0
		}
		l.top.queueHead = next
	}
	return true
}

// takeQuad is [Links.take], but only dooms the options that clash with p's. It
// returns false if p's is doomed itself.
func (l *Links) takeQuad(p link) (alive bool) {
	a, end := l.arena, l.endOfPrimary
	q, r, s := p^second, p^third, p^fourth
	own, i, j, k := a.node(p).item, a.node(q).item, a.node(r).item, a.node(s).item
	if max(a.item(i).degree, a.item(j).degree, a.item(k).degree) >= leastClosed {
		l.blame(own)
		return false
	}
	*l.chosen.At(l.top.chosen) = p
	l.top.chosen++
	n := l.top.closed
	*l.closed.At(n), *l.closed.At(n + 1), *l.closed.At(n + 2), *l.closed.At(n + 3) = p, q, r, s
	l.top.closed += 4
	l.top.open -= int32(1 + (i-end)>>31 + (j-end)>>31 + (k-end)>>31) // a shift gives 1 for a primary item

	last := a.item(l.root).up
	doom := func(it *item) {
		it.degree += closedOffset
		a.node(last).down, a.node(it.down).up = it.down, last
		last = it.up
	}
	unlink := func(n *node) {
		up, down := n.up, n.down
		a.node(up).down, a.node(down).up = down, up
		a.item(n.item).degree--
	}
	if a.item(own).degree > 1 {
		doom(a.item(own))
	} else { // p's option is alone in that list, and is quicker to hide here
		a.item(own).degree += closedOffset
		unlink(a.node(q))
		unlink(a.node(r))
		unlink(a.node(s))
		*l.unlinked.At(l.top.unlinked) = p
		l.top.unlinked += 3
	}
	doom(a.item(i))
	doom(a.item(j))
	doom(a.item(k))
	a.node(last).down, a.item(l.root).up = l.root, last
	return true
}

// hideDoomed is [Links.cover] for the doomed list. Of the three entries that a
// quad has on the trail, it writes only one: the node that stays linked.
func (l *Links) hideDoomed() (alive bool) {
	a, queue, tail := l.arena, l.queue, l.top.queueTail
	unlink := func(n *node) (spare int32) {
		up, down, head := n.up, n.down, n.item
		degree := a.item(head).degree - 1
		a.item(head).degree = degree
		a.node(up).down, a.node(down).up = down, up
		*queue.At(tail) = head
		tail += belowTwo(degree)
		return degree - 1
	}
	for p := a.item(l.root).down; p != l.root; p = a.node(p).down {
		*l.unlinked.At(l.top.unlinked) = p
		l.top.unlinked += 3
		// With one test for all three, their reads need not wait for each other's writes.
		if unlink(a.node(p^second))|unlink(a.node(p^third))|unlink(a.node(p^fourth)) < 0 {
			for a.item(a.node(p).item).degree != 0 {
				p = a.node(p).right
			}
			l.blame(a.node(p).item)
			return false
		}
	}
	l.clearDoomed()
	l.top.queueTail, l.top.queueChecked = tail, tail
	return true
}

func (l *Links) clearDoomed() { l.item(l.root).up, l.item(l.root).down = l.root, l.root }

// rewindQuads relinks the nodes and reopens the items. The items can come last and in any
// order: each list has then got back at least the option that closed it, so both its ends are nodes.
func (l *Links) rewindQuads(to *mark) {
	a, unlinked, closed := l.arena, l.unlinked, l.closed
	relink := func(p link, gain int32) {
		up, down, head := a.node(p).up, a.node(p).down, a.node(p).item
		a.node(up).down, a.node(down).up = p, p
		a.item(head).degree += gain
	}
	for k, bottom := l.top.unlinked-3, to.unlinked; k >= bottom; k -= 3 {
		p := *unlinked.At(k)
		relink(p^fourth, 1)
		relink(p^third, 1)
		relink(p^second, 1)
	}
	for k, top := to.closed, l.top.closed; k < top; k++ {
		relink(a.node(*closed.At(k)).item, -closedOffset)
	}
	l.clearDoomed()
	l.top.unlinked, l.top.closed = to.unlinked, to.closed
}
