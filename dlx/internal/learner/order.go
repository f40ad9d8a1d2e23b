package learner

import (
	"math/rand/v2"

	"example.com/exactcover/dlx/internal/sets"
)

// An order is a heap of variables, the one most active in recent conflicts first
// (Moskewicz et al., Chaff, DAC 2001). It holds at least all the open ones.
// Package container/heap would double the cost of its hottest operations.
type order struct {
	heap       []variable
	places     []int32   // per variable: its place in heap, or none
	activities []float64 // per variable
	increment  float64
}

const (
	// decay is the worth of a bump, relative to one in the next conflict.
	decay = 0.9
	// maxActivity is where all activities are scaled down, well before they overflow.
	maxActivity = 1e100
)

// reset puts the variables that are to be decided in the order given, or else in that of a seed.
func (h *order) reset(numVariables int, variables []variable, seed uint64) {
	h.heap, h.places = variables, sets.Resize(h.places, numVariables)
	h.activities, h.increment = sets.Resize(h.activities, numVariables), 1
	if seed != 0 {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(h.heap), func(a, b int) { h.heap[a], h.heap[b] = h.heap[b], h.heap[a] })
	}
	for place, v := range h.heap {
		h.places[v], h.activities[v] = int32(place), 1e-9/float64(place+1)
	}
}

func (h *order) bump(v variable) {
	h.activities[v] += h.increment
	if place := h.places[v]; place != sets.None {
		h.rise(v, place)
	}
}

// age makes later bumps count for more.
func (h *order) age() {
	if h.increment /= decay; h.increment > maxActivity {
		h.increment /= maxActivity
		for v := range h.activities {
			h.activities[v] /= maxActivity
		}
	}
}

func (h *order) push(v variable) {
	if h.places[v] == sets.None {
		h.heap = append(h.heap, v)
		h.rise(v, int32(len(h.heap)-1))
	}
}

// pop removes the most active variable and returns it, or returns none.
func (h *order) pop() variable {
	if len(h.heap) == 0 {
		return sets.None
	}
	top, last := h.heap[0], h.heap[len(h.heap)-1]
	h.heap = h.heap[:len(h.heap)-1]
	if len(h.heap) > 0 {
		h.sink(last)
	}
	h.places[top] = sets.None
	return top
}

// rise puts v at a place or above it.
func (h *order) rise(v variable, place int32) {
	for place > 0 {
		parent := (place - 1) / 2
		if h.activities[h.heap[parent]] >= h.activities[v] {
			break
		}
		h.put(h.heap[parent], place)
		place = parent
	}
	h.put(v, place)
}

// sink puts v at the top or below it.
func (h *order) sink(v variable) {
	place := int32(0)
	for child := int32(1); int(child) < len(h.heap); child = 2*place + 1 {
		if int(child)+1 < len(h.heap) && h.activities[h.heap[child+1]] > h.activities[h.heap[child]] {
			child++
		}
		if h.activities[h.heap[child]] <= h.activities[v] {
			break
		}
		h.put(h.heap[child], place)
		place = child
	}
	h.put(v, place)
}

func (h *order) put(v variable, place int32) { h.heap[place], h.places[v] = v, place }
