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
