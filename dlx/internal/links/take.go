package links

import "example.com/exactcover/cover"

// take chooses p's option. Without multiplicities, p's item must have been
// closed and covered. It returns false, with the work half done, as soon as an
// item is left with too few options.
func (l *Links) take(p index) bool {
	l.chosen = append(l.chosen, *l.optionOf.At(p))
	l.top.chosen++
	before := l.top
	if l.uses != nil {
		l.count(p)
	} else {
		for q := l.nodes.At(p).right; q != p; q = l.nodes.At(q).right {
			// A closed item here is one that already has q's colour.
			if !l.isClosed(l.nodes.At(q).item) {
				l.close(q)
			}
		}
	}
	alive := l.solved() || l.commit(before.closed)
	l.work += int(l.top.unlinked - before.unlinked)
	return alive
}

// commit hides the options that clash with the nodes on the closed stack, from
// a height up.
func (l *Links) commit(from int32) bool {
	for i := from; l.viable(); i++ {
		if i == l.top.closed {
			return true
		}
		p := *l.closed.At(i)
		if color := l.colorOf(p); color == cover.NoColor {
			l.cover(l.nodes.At(p).item)
		} else {
			l.purify(l.nodes.At(p).item, color)
		}
	}
	return false
}

// viable reports whether every open item has a way left.
func (l *Links) viable() bool {
	for i := l.top.queueChecked; i < l.top.queueTail; i++ {
		if *l.degrees.At(*l.queue.At(i)) < 1 {
			return false
		}
	}
	l.top.queueChecked = l.top.queueTail
	return true
}

// count records one more use of each item of p's option, closes those that can
// take no more, and removes the option.
func (l *Links) count(p index) {
	option := *l.optionOf.At(p)
	for i, item := range l.matrix.ItemsOf(option) {
		full := !l.isClosed(index(item))
		if l.isPrimary(index(item)) {
			l.uses[item]++
			if l.uses[item] <= l.matrix.Min[item] {
				*l.degrees.At(index(item))++
			}
			full = l.uses[item] == l.matrix.Max[item]
		}
		if full {
			l.close(l.firstNode(option) + index(i))
		}
	}
	l.remove(p)
}

// uncount takes back the uses that count recorded.
func (l *Links) uncount(options []cover.Option) {
	for _, option := range options {
		for _, item := range l.matrix.ItemsOf(option) {
			if !l.isPrimary(index(item)) {
				continue
			}
			if l.uses[item] <= l.matrix.Min[item] {
				*l.degrees.At(index(item))--
			}
			l.uses[item]--
		}
	}
}
