package links

// A quad is an option with four nodes, as every option of a Sudoku is. These
// functions are for a matrix that is laid out and has no other kind. They make the
// same search as the general ones, with the loops over an option written out. Their
// helpers are closures, because a function of that size would not be inlined.
const quadWords = 4 * nodeWords

// fellow returns the node that is n to the right of p. Each quad fills a cache line, so that needs no read.
func fellow(p, n link) link { return p&^(quadWords-1) | (p+n*nodeWords)&(quadWords-1) }

// takeQuad is the rest of [Links.take], once p is noted as chosen.
func (l *Links) takeQuad(p link) (alive bool) {
	a, next := l.arena, l.top.closed
	q, r, s := fellow(p, 1), fellow(p, 2), fellow(p, 3)
	if i := a.node(p).item; !a.item(i).closed() {
		l.close(i, p)
	}
	l.close(a.node(q).item, q)
	l.close(a.node(r).item, r)
	l.close(a.node(s).item, s)
	return l.solved() || (l.top.queueChecked == l.top.queueTail || l.viable()) && l.coverQuads(next)
}

// coverQuads is [Links.cover] for each of the closed items from next on. Of the
// three entries that a quad has on the trail, it writes only the first.
func (l *Links) coverQuads(next int32) (alive bool) {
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
	for ; next < l.top.closed; next++ {
		it := a.item(a.node(*l.closed.At(next)).item)
		// The degree tells where the list ends sooner than its links do.
		for p, left := it.down, it.degree&(secondaryOffset-1); left > 0; left-- {
			first := a.node(p).right
			p = a.node(p).down
			*l.unlinked.At(l.top.unlinked) = first
			l.top.unlinked += 3
			q := a.node(first)
			r := a.node(q.right)
			s := a.node(r.right)
			// With one test for all three, their reads need not wait for each other's writes.
			if unlink(q)|unlink(r)|unlink(s) < 0 {
				l.blameFirstStarved(*l.unlinked.At(l.top.unlinked - 3))
				return false
			}
		}
	}
	l.top.queueTail, l.top.queueChecked = tail, tail
	return true
}

func (l *Links) blameFirstStarved(p link) {
	for l.item(l.node(p).item).degree != 0 {
		p = l.node(p).right
	}
	l.blame(l.node(p).item)
}

// relinkQuads undoes the trail down to bottom.
func (l *Links) relinkQuads(bottom int32) {
	a, unlinked := l.arena, l.unlinked
	relink := func(p link) {
		up, down, head := a.node(p).up, a.node(p).down, a.node(p).item
		a.node(up).down, a.node(down).up = p, p
		a.item(head).degree++
	}
	for k := l.top.unlinked - 3; k >= bottom; k -= 3 {
		q := *unlinked.At(k)
		relink(q)
		relink(fellow(q, 1))
		relink(fellow(q, 2))
	}
	l.top.unlinked = bottom
}

// linkQuads is [Links.linkOptions].
func (l *Links) linkQuads(firstNodes []link) {
	a := l.arena
	add := func(p link) {
		n := a.node(p)
		head, it := n.item, a.item(n.item)
		last := it.up
		n.up, n.down, a.node(last).down, it.up = last, head, p, p
		it.degree++
	}
	for _, p := range firstNodes {
		add(p)
		add(p + nodeWords)
		add(p + 2*nodeWords)
		add(p + 3*nodeWords)
	}
}
