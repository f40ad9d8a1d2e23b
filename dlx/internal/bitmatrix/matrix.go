package bitmatrix

import (
	"math/bits"

	"example.com/exactcover/cover"
)

const (
	blockItems = 16 // the items that one AVX-512 vector counts
	groupItems = 64 // the items of one word of a state
	tallHalves = 16 // from this many halves of options, kernels skip the dead ones
	noRow      = -1
)

// A matrix is a problem, or what is left of one below some node. It numbers its
// options and rows from 0, and keeps the order of the options.
//
// Each entry of an option names a row: the options that the entry rules out.
// The first rows belong to the open items, and hold the item's own bit as well.
// The others belong to secondary items, to pairs of an item and a colour, and
// to primary items that have reached their lower bound.
type matrix struct {
	tier      *tier
	liveWords int
	stride    int
	nodeCost  int

	options []cover.Option // per option: its id in the problem
	starts  []int32        // option o has entries[starts[o]:starts[o+1]]
	entries []int32
	items   []int32 // per open item: its number in the root
	// owners has, for each row of an item and a colour, the row of the item alone.
	// For any other row it has noRow.
	owners    []int32
	colorRows int // the rows that have an owner

	rows  []uint64
	tiles []uint32 // the items' rows transposed: see [matrix.fillTiles]
	start state    // everything live and open

	quota
	bounded bool // whether any item has other bounds than exactly once

	keys       []int32   // per item: its branches above its number, as of the latest choice
	liveHalves []uint32  // scratch for choosing
	smaller    *matrix   // space for shrinking into
	renamed    []int32   // scratch for shrinking
	listed     remainder // scratch
}

func (m *matrix) row(r int32) state {
	from := int(r) * m.stride
	return m.rows[from : from+m.stride]
}

func (m *matrix) entriesOf(option int) []int32 {
	return m.entries[m.starts[option]:m.starts[option+1]]
}

func (m *matrix) live(s state) state { return s[:m.liveWords] }
func (m *matrix) open(s state) state { return s[m.liveWords : m.liveWords+ceilDiv(len(m.items), 64)] }

// branches returns an open item's live options, less the uses that it lacks beyond one.
func (m *matrix) branches(s state, item int32) int32 {
	return m.seeds[item]>>(m.shift&31) + int32(m.live(s).countShared(m.row(item)))
}

func (m *matrix) openBit(item int32) int { return m.liveWords*64 + int(item) }

// fill makes the bit sets, given the options, entries, items, owners and stride.
func (m *matrix) fill() {
	m.liveWords = ceilDiv(len(m.options), 64)
	m.nodeCost = m.costOfNode(len(m.options), len(m.items))

	m.start, m.keys = zeroed(m.start, m.stride), sized(m.keys, lanesFor(len(m.items)))
	fillBelow(m.live(m.start), len(m.options))
	fillBelow(m.open(m.start), len(m.items))

	m.fillRows()
	if m.colorRows > 0 {
		m.turnColorsIntoClashes()
	}
	if m.tier != portable {
		m.fillTiles()
	}
}

func fillBelow(s state, n int) {
	for w := range s {
		s[w] = 1<<min(n-64*w, 64) - 1
	}
}

// fillRows gives each row the options that name it.
func (m *matrix) fillRows() {
	m.rows = zeroed(m.rows, len(m.owners)*m.stride)
	stride := m.stride
	for option := range m.options {
		column, bit := m.rows[option>>6:], uint64(1)<<(option&63)
		for _, r := range m.entriesOf(option) {
			column[int(r)*stride] |= bit
		}
	}
	for item := range int32(len(m.items)) {
		m.row(item).add(m.openBit(item))
	}
}

// turnColorsIntoClashes makes an item's row hold every use of the item, and a
// colour's row every use that has not that colour.
func (m *matrix) turnColorsIntoClashes() {
	for r, owner := range m.owners {
		if owner != noRow {
			all := m.live(m.row(owner))
			for w, same := range m.live(m.row(int32(r))) {
				all[w] |= same
			}
		}
	}
	for r, owner := range m.owners {
		if owner != noRow {
			row := m.live(m.row(int32(r)))
			for w, all := range m.live(m.row(owner)) {
				row[w] ^= all
			}
		}
	}
}

// fillTiles lays the items' rows out so that a vector holds the same 32 options
// for 16 items. Items go in groups of 64; the last has just the blocks it needs.
//
//	group 0: options 0-31 of items 0-63, options 32-63 of items 0-63, ...
//	group 1: options 0-31 of items 64-79, options 32-63 of items 64-79, ...
//
// The lanes past the last item are never open, so they may hold anything.
func (m *matrix) fillTiles() {
	lanes, halves := lanesFor(len(m.items)), ceilDiv(len(m.options), 32)
	m.tiles = sized(m.tiles, lanes*halves)
	m.liveHalves = sized(m.liveHalves, halves+16) // a kernel stores whole vectors
	for first := 0; first < len(m.items); first += groupItems {
		group, width := m.tiles[first*halves:], min(lanes-first, groupItems)
		for lane := range min(len(m.items)-first, groupItems) {
			row := m.row(int32(first + lane))
			for half := range halves {
				group[half*width+lane] = row.half(half)
			}
		}
	}
}

func lanesFor(items int) int { return ceilDiv(items, blockItems) * blockItems }

// itemBits returns the width of the number of an item.
func itemBits(items int) uint32 { return uint32(bits.Len(uint(items))) }
