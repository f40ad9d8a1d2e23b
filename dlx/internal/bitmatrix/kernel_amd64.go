//go:build !purego

package bitmatrix

import (
	"slices"

	"golang.org/x/sys/cpu"
)

func bestTier() tier {
	x := &cpu.X86
	switch {
	case !x.HasAVX || !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT:
		return portable
	case !x.HasAVX512F || !x.HasAVX512CD || !x.HasAVX512VL || !x.HasAVX512VPOPCNTDQ:
		return avx2
	}
	return avx512
}

func (m *matrix) strike(child, parent state, rows []int32) {
	if m.tier == portable || len(rows) == 0 {
		m.strikePortable(child, parent, rows)
		return
	}
	strikeAVX2(&child[0], &parent[0], &rows[0], len(rows), &m.rows[0], m.stride*8)
}

func (m *matrix) leastKey(keys []uint32) uint32 {
	if m.tier == portable {
		return slices.Min(keys)
	}
	return leastKeyAVX2(&keys[0], len(keys)/censusStep)
}

func (m *matrix) chooseAll(states []uint64, choices []choice) {
	if m.tier == portable || len(m.tiles) == 0 {
		m.chooseAllPortable(states, choices)
		return
	}
	s, c, n, tiles, seeds := &states[0], &choices[0], len(choices), &m.tiles[0], &m.seeds[0]
	stride, live := m.stride*8, m.liveWords*8
	halves, blocks := ceilDiv(len(m.options), 32), ceilDiv(len(m.items), blockItems)
	switch tall := halves >= tallHalves; {
	case m.tier == avx2 && tall:
		chooseTallAVX2(s, c, n, tiles, seeds, stride, live, halves, blocks, m.shift, &m.liveHalves[0])
	case m.tier == avx2:
		chooseAVX2(s, c, n, tiles, seeds, stride, live, halves, blocks, m.shift)
	case tall:
		chooseTallAVX512(s, c, n, tiles, seeds, stride, live, halves, blocks, m.shift, &m.liveHalves[0])
	default:
		chooseAVX512(s, c, n, tiles, seeds, stride, live, halves, blocks, m.shift)
	}
}

func (m *matrix) split(states []uint64, choices []choice) int {
	if m.tier == portable {
		return m.splitPortable(states, choices)
	}
	return splitAVX2(&states[0], &choices[0], len(choices), &m.rows[0], &m.starts[0], &m.entries[0], m.stride*8)
}

func (m *matrix) sift(toStates []uint64, toChoices []choice, states []uint64, choices []choice) (alive, solved int) {
	if m.tier == portable {
		return m.siftPortable(toStates, toChoices, states, choices)
	}
	return siftAVX2(&toStates[0], &toChoices[0], &states[0], &choices[0], len(choices), m.stride*8)
}
