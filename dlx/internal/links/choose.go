package links

import "math"

// scanWindow is the most items that one choice looks at. It keeps the time for
// a solution of very many options linear, while no forced item is ever missed.
const scanWindow = 4096

// choose returns an open item of the least degree, which is at least 1. There
// must be an open item.
func (l *Links) choose() (item index, degree int32) {
	for ; l.top.queueHead < l.top.queueTail; l.top.queueHead++ {
		// The item stays queued, since it may need more than one option.
		if item := *l.queue.At(l.top.queueHead); *l.degrees.At(item) == 1 {
			return item, 1
		}
	}
	degree = math.MaxInt32
	scanned := 0
	for next := l.open.At(l.root).next; next != l.root && scanned < scanWindow; next = l.open.At(next).next {
		scanned++
		if d := *l.degrees.At(next); d < degree {
			item, degree = next, d
			if d == 2 { // anything less would have been queued
				break
			}
		}
	}
	l.work += scanned
	return item, degree
}
