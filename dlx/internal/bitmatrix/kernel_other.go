//go:build !amd64 || purego

package bitmatrix

import "slices"

func bestTier() tier { return portable }

func (m *matrix) strike(child, parent state, rows []int32) { m.strikePortable(child, parent, rows) }

func (m *matrix) leastKey(keys []uint32) uint32 { return slices.Min(keys) }

func (m *matrix) chooseAll(states []uint64, choices []choice) { m.chooseAllPortable(states, choices) }

func (m *matrix) split(states []uint64, choices []choice) int {
	return m.splitPortable(states, choices)
}

func (m *matrix) sift(toStates []uint64, toChoices []choice, states []uint64, choices []choice) (alive, solved int) {
	return m.siftPortable(toStates, toChoices, states, choices)
}

// Only the AVX-512 tier counts in lanes.
func (w *bulkCounter) countInLanes(m *matrix, s state, c choice, budget, enough uint64) subtotal {
	return w.countInBatches(m, s, c, budget, enough)
}
