package links

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// mostEntriesLaidOut keeps the arena within the second-level cache, so that
// linking all of it takes no longer than a few nodes of a search.
const mostEntriesLaidOut = 1 << 14

// placeNodes writes what never changes about the nodes of an option.
func (l *Links) placeNodes(option cover.Option) {
	first := l.firstNode(option)
	p := first
	for _, number := range l.matrix.ItemsOf(option) {
		*l.node(p) = node{item: link(number) * itemWords, right: p + nodeWords}
		*l.options.At(l.entryOf(p)) = option
		p += nodeWords
	}
	l.node(p - nodeWords).right = first
}

// clearLists leaves every item open, with no options.
func (l *Links) clearLists() {
	*l.item(l.root) = item{up: l.root, down: l.root, degree: secondaryOffset, prev: l.root, next: l.root}
	l.top.open = int32(l.matrix.NumPrimary)
	for i, last := link(0), l.root; i < l.root; i += itemWords {
		*l.item(i) = item{up: i, down: i, self: i, degree: secondaryOffset, prev: i, next: i, room: 1}
		if i < l.endOfPrimary {
			it := l.item(i)
			it.needs, it.room = l.matrix.Bounds(int32(i / itemWords))
			it.degree = 1 - it.needs
			it.prev, it.next, l.item(last).next, l.item(l.root).prev, last = last, l.root, i, i, i
		}
	}
}

// linkOptions puts options at the ends of the lists of their items.
func (l *Links) linkOptions(firstNodes []link) {
	a := l.arena
	for _, first := range firstNodes {
		for p := first; ; {
			n := a.node(p)
			it := a.item(n.item)
			n.up, n.down = it.up, n.item
			a.node(n.up).down, it.up = p, p
			it.degree++
			if p = n.right; p == first {
				break
			}
		}
	}
}

// queueItems queues the open primary items that have no choice.
func (l *Links) queueItems() {
	a, queue, tail := l.arena, l.queue, l.top.queueTail
	for i, end := link(0), l.endOfPrimary; i < end; i += itemWords {
		*queue.At(tail) = i
		tail += belowTwo(a.item(i).degree)
	}
	l.top.queueTail = tail
}

// layOut links only the options that a job's prefix leaves. The clues of a Sudoku
// rule out most of them, and this is quicker than unlinking those and restoring them.
func (l *Links) layOut(job *engine.Job) {
	l.top = mark{chosen: int32(len(job.Taken)), open: int32(l.matrix.NumPrimary)}
	copy(l.store, l.emptyLists)
	ruledOut := l.ruledOut
	clear(ruledOut)
	for _, option := range job.Excluded {
		ruledOut[option] = 1
	}
	for _, taken := range job.Taken {
		for _, number := range l.matrix.ItemsOf(taken) {
			l.close(link(number)*itemWords, link(number)*itemWords)
			for _, option := range l.holders[number] {
				ruledOut[option] = 1
			}
		}
	}
	live, n := l.live, 0
	for option, start := range l.matrix.Starts[:len(ruledOut)] {
		live[n] = l.firstEntry + link(start)*nodeWords
		n += int(1 - ruledOut[option])
	}
	l.linkOptions(live[:n])
	l.queueItems()
}
