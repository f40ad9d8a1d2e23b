package links

import "example.com/exactcover/cover"

// take chooses the option of p, a node of a primary item. It returns false, with
// the work half done, as soon as an item is left with too few options.
func (l *Links) take(p link) bool {
	l.chosen[l.top.chosen] = l.optionOf(p)
	l.top.chosen++
	a, next := l.arena, l.top.closed
	if l.quotas != nil {
		l.count(p)
	} else {
		for q := p; ; {
			// An item that is already closed is the one branched on, or has q's colour.
			if it := a.item(a.node(q).item); !it.closed() {
				a.retire(it)
				l.noteClosed(q)
			}
			if q = a.node(q).right; q == p {
				break
			}
		}
	}
	if l.solved() {
		return true
	}
	for ; l.viable(); next++ {
		if next == l.top.closed {
			return true
		}
		q := *l.closed.At(next)
		if i := a.node(q).item; l.matrix.Colors == nil || l.colorOf(q) == cover.NoColor {
			l.cover(i)
		} else {
			l.purify(i, l.colorOf(q))
		}
	}
	return false
}

// viable reports whether every open item has a way left.
func (l *Links) viable() bool {
	for k := l.top.queueChecked; k < l.top.queueTail; k++ {
		if l.item(*l.queue.At(k)).degree < 1 {
			return false
		}
	}
	l.top.queueChecked = l.top.queueTail
	return true
}

// count records one more use of each item of p's option, closes those that can
// take no more, and removes the option.
func (l *Links) count(p link) {
	for q := p; ; {
		i := l.node(q).item
		full := !l.item(i).closed()
		if i < l.endOfPrimary {
			quota := l.quotaOf(i)
			if quota.needs > 0 {
				l.item(i).degree++
			}
			quota.needs--
			quota.room--
			full = quota.room == 0
		}
		if full {
			l.close(q)
		}
		l.unlink(q)
		if q = l.node(q).right; q == p {
			return
		}
	}
}

// uncount takes back the uses that count recorded.
func (l *Links) uncount(options []cover.Option) {
	for _, option := range options {
		for _, number := range l.matrix.ItemsOf(option) {
			if int(number) >= len(l.quotas) {
				continue
			}
			quota := &l.quotas[number]
			quota.needs++
			quota.room++
			if quota.needs > 0 {
				l.item(number*itemWords).degree--
			}
		}
	}
}
