package links

import "example.com/exactcover/cover"

// take chooses the option of p, a node of a primary item. It returns false, with
// the work half done, as soon as an item is left with too few options.
func (l *Links) take(p link) bool {
	if l.quads {
		return l.takeQuad(p)
	}
	*l.chosen.At(l.top.chosen) = p
	l.top.chosen++
	a, next := l.arena, l.top.closed
	if l.counted {
		l.count(p)
	} else {
		for q := p; ; {
			// An item that is already closed is the one branched on, or has q's colour.
			if i := a.node(q).item; !a.item(i).closed() {
				l.close(i, q)
			}
			if q = a.node(q).right; q == p {
				break
			}
		}
	}
	if l.solved() {
		return true
	}
	alive := l.viable()
	for ; alive && next < l.top.closed; next++ {
		q := *l.closed.At(next)
		if i := a.node(q).item; l.matrix.Colors == nil || l.colorOf(q) == cover.NoColor {
			alive = l.cover(i)
		} else {
			l.purify(i, l.colorOf(q))
			alive = l.viable()
		}
	}
	return alive
}

// viable reports whether every open item has a way left.
func (l *Links) viable() bool {
	for k := l.top.queueChecked; k < l.top.queueTail; k++ {
		if i := *l.queue.At(k); l.item(i).degree < 1 {
			l.blame(i)
			return false
		}
	}
	l.top.queueChecked = l.top.queueTail
	return true
}

// count records one more use of each item of p's option, closes those that can
// take no more, and removes the option.
func (l *Links) count(p link) {
	a := l.arena
	for q := p; ; {
		n := a.node(q)
		it := a.item(n.item)
		a.node(n.up).down, a.node(n.down).up = n.down, n.up
		*l.unlinked.At(l.top.unlinked) = q
		l.top.unlinked++
		// An item that still needs uses has lost an option and a need: its degree stays.
		it.needs, it.room = it.needs-1, it.room-1
		if it.room == 0 {
			l.close(n.item, q)
		}
		if it.needs < 0 {
			l.lowerDegree(a, n.item)
		}
		if q = n.right; q == p {
			return
		}
	}
}

// uncount takes back the uses of the options chosen from there on.
func (l *Links) uncount(from int32) {
	a := l.arena
	for k := from; k < l.top.chosen; k++ {
		p := *l.chosen.At(k)
		for q := p; ; {
			it := a.item(a.node(q).item)
			if it.needs, it.room = it.needs+1, it.room+1; it.needs > 0 {
				it.degree--
			}
			if q = a.node(q).right; q == p {
				break
			}
		}
	}
}
