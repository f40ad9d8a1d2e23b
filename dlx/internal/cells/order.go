package cells

// An order is a heap of options, the one most active in recent conflicts first
// (Moskewicz et al., Chaff, DAC 2001). It holds at least all the open ones.
// Package container/heap would double the cost of its hottest operations.
type order struct {
	heap       []option
	places     []int32   // per option: its place in heap, or none
	activities []float64 // per option
	increment  float64
}

const (
	// decay is the worth of a bump, relative to one in the next conflict.
	decay = 0.9
	// maxActivity is where all activities are scaled down, well before they overflow.
	maxActivity = 1e100
)

func (h *order) reset(numOptions int) {
	h.heap, h.places = resize(h.heap, numOptions), resize(h.places, numOptions)
	h.activities, h.increment = resize(h.activities, numOptions), 1
	// Until conflicts say otherwise, options come in the order given.
	for o := range numOptions {
		h.heap[o], h.places[o], h.activities[o] = option(o), int32(o), 1e-9/float64(o+1)
	}
}

func (h *order) bump(o option) {
	h.activities[o] += h.increment
	if place := h.places[o]; place != none {
		h.rise(o, place)
	}
}

// age makes later bumps count for more.
func (h *order) age() {
	if h.increment /= decay; h.increment > maxActivity {
		h.increment /= maxActivity
		for o := range h.activities {
			h.activities[o] /= maxActivity
		}
	}
}

func (h *order) push(o option) {
	if h.places[o] == none {
		h.heap = append(h.heap, o)
		h.rise(o, int32(len(h.heap)-1))
	}
}

// pop removes the most active option and returns it, or returns none.
func (h *order) pop() option {
	if len(h.heap) == 0 {
		return none
	}
	top, last := h.heap[0], h.heap[len(h.heap)-1]
	h.heap = h.heap[:len(h.heap)-1]
	if len(h.heap) > 0 {
		h.sink(last)
	}
	h.places[top] = none
	return top
}

// rise puts o at a place or above it.
func (h *order) rise(o option, place int32) {
	for place > 0 {
		parent := (place - 1) / 2
		if h.activities[h.heap[parent]] >= h.activities[o] {
			break
		}
		h.put(h.heap[parent], place)
		place = parent
	}
	h.put(o, place)
}

// sink puts o at the top or below it.
func (h *order) sink(o option) {
	place := int32(0)
	for child := int32(1); int(child) < len(h.heap); child = 2*place + 1 {
		if int(child)+1 < len(h.heap) && h.activities[h.heap[child+1]] > h.activities[h.heap[child]] {
			child++
		}
		if h.activities[h.heap[child]] <= h.activities[o] {
			break
		}
		h.put(h.heap[child], place)
		place = child
	}
	h.put(o, place)
}

func (h *order) put(o option, place int32) { h.heap[place], h.places[o] = o, place }
