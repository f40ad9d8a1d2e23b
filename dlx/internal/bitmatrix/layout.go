package bitmatrix

// A layout is a matrix as a bulk count sees it. A node is a few words of *flags*: one for
// each row, which says that an option has used it. An item with room for several uses has
// a flag for each, and they are set from the lowest up. With multiplicities each option also
// has a flag, which says that it is taken or excluded.
//
// Lists name a plane by the word at which it starts.
type layout struct {
	words         int // of a node
	firstSelfWord int // from here on they have the options' own flags
	// These are per word and option, and then for taking none. Sets has the flags that it sets, and steps
	// those that also set the next if they are set. Steps is empty for a word that has none.
	sets, steps [][]uint64

	// bars has, per option, the planes that rule it out. They are the last flags of its rows.
	// For a colour it is a plane after all the flags, which [planes.barColors] sets.
	bars lists
	// uses has, at the word of each of those planes, the flag to set and then how many lie below it.
	uses     []int32
	indirect bool   // some plane's use is more than to set itself
	palettes []span // per item with colours: its own flag, and then theirs

	// items are the open ones, and then one that has every option if there are multiplicities.
	items   []laneItem
	holders []int32 // per item its options, padded with one that is never live
	itemsOf lists   // per option
	lacking bool    // some item needs several uses

	supports supports

	rows []span  // scratch: the flags of each
	next []int32 // scratch: per item, a place in holders
}

const holdersAtOnce = 4

// lists are some lists of planes, one after another.
type lists struct{ starts, planes []int32 }

func (l *lists) of(i int) []int32 { return l.planes[l.starts[i]:l.starts[i+1]] }

func (l *lists) add(plane int32) { l.planes = append(l.planes, planeWords*plane) }
func (l *lists) end()            { l.starts = append(l.starts, int32(len(l.planes))) }
func (l *lists) reset()          { l.starts, l.planes = append(l.starts[:0], 0), l.planes[:0] }

type span = struct{ first, end int32 }

type laneItem = struct {
	closed int32 // the flag that is set once it has the uses that it needs
	lacks  int32 // the flags below that one
	end    int32 // in holders
}

// load lays out the whole of m. It returns false if that is too large, or the uses of an item do not fit in a word.
func (l *layout) load(m *matrix) bool {
	flags, ok := l.placeRows(m)
	if !ok {
		return false
	}
	if l.firstSelfWord = max(ceilDiv(int(flags), 64), 1); m.bounded {
		flags = int32(64*l.firstSelfWord + len(m.options))
	}
	if l.words = max(ceilDiv(int(flags), 64), 1); l.words*len(m.options) > mostWords {
		return false
	}
	l.sets, l.steps, l.uses = sized(l.sets, l.words), sized(l.steps, l.words), zeroed(l.uses, 2*lanes*l.words)
	for w := range l.sets {
		l.sets[w], l.steps[w] = zeroed(l.sets[w], len(m.options)+1), l.steps[w][:0]
	}
	for flag := range flags {
		l.uses[planeWords*flag], l.uses[planeWords*flag+int32(lanes*l.words)] = planeWords*flag, planeWords*flag
	}
	l.indirect = len(l.palettes) > 0
	for r, row := range l.rows {
		if m.roomOf(int32(r)) > 1 {
			l.uses[planeWords*(row.end-1)+1], l.indirect = m.room[r]-1, true
			if w := row.first >> 6; len(l.steps[w]) == 0 {
				l.steps[w] = zeroed(l.steps[w], len(m.options)+1)
			}
		}
	}
	l.listOptions(m)
	l.listItems(m)
	l.supports.list = l.supports.list[:0]
	return true
}

// placeRows gives the rows their flags, and returns the number of those.
func (l *layout) placeRows(m *matrix) (flags int32, ok bool) {
	l.rows, l.palettes = zeroed(l.rows, len(m.owners)), l.palettes[:0]
	for _, owner := range m.owners {
		if owner != noRow {
			l.rows[owner].end++
		}
	}
	for r, owner := range m.owners {
		switch colors := l.rows[r].end; {
		case owner != noRow:
			l.rows[r] = span{l.rows[owner].end, l.rows[owner].end + 1}
			l.rows[owner].end++
		case m.roomOf(int32(r)) > 1:
			if m.room[r] > 64 {
				return 0, false
			} else if flags&63+m.room[r] > 64 {
				flags = flags&^63 + 64
			}
			l.rows[r], flags = span{flags, flags + m.room[r]}, flags+m.room[r]
		default:
			if colors > 0 {
				l.palettes = append(l.palettes, span{planeWords * flags, planeWords * (flags + 1 + colors)})
			}
			l.rows[r], flags = span{flags, flags + 1}, flags+1+colors
		}
	}
	return flags, true
}

func (l *layout) listOptions(m *matrix) {
	open, barred := int32(len(m.items)), int32(64*l.words)
	l.bars.reset()
	l.itemsOf.reset()
	for option := range m.options {
		for _, r := range m.entriesOf(option) {
			row := l.rows[r]
			w, bit := row.first>>6, uint64(1)<<(row.first&63)
			switch l.sets[w][option] |= bit; {
			case m.owners[r] != noRow:
				l.bars.add(barred + row.first)
			case row.end == row.first+1:
				l.bars.add(row.first)
			case m.roomOf(r) > 1:
				l.bars.add(row.end - 1)
				l.steps[w][option] |= 1<<((row.end-1)&63) - bit
			default: // an item that others give colours
				l.bars.add(row.first)
				l.bars.add(barred + row.first)
			}
			if r < open {
				l.itemsOf.add(r)
			}
		}
		if flag := int32(64*l.firstSelfWord + option); m.bounded {
			l.sets[flag>>6][option] |= 1 << (flag & 63)
			l.bars.add(flag)
			l.itemsOf.add(open)
		}
		l.bars.end()
		l.itemsOf.end()
	}
}

func (l *layout) listItems(m *matrix) {
	l.items = zeroed(l.items, len(m.items)+1)
	for _, item := range l.itemsOf.planes {
		l.items[item/planeWords].end++
	}
	l.holders, l.next, l.lacking = l.holders[:0], l.next[:0], false
	for i := range l.items {
		item := &l.items[i]
		if i < len(m.items) {
			item.lacks = m.need(int32(i)) - 1
			item.closed = planeWords * (l.rows[i].first + item.lacks)
			l.lacking = l.lacking || item.lacks > 0
		}
		l.next = append(l.next, int32(len(l.holders)))
		for range holdersAtOnce * max(ceilDiv(int(item.end), holdersAtOnce), 1) {
			l.holders = append(l.holders, int32(planeWords*len(m.options)))
		}
		item.end = int32(len(l.holders))
	}
	for option := range m.options {
		for _, item := range l.itemsOf.of(option) {
			place := &l.next[item/planeWords]
			l.holders[*place] = int32(planeWords * option)
			*place++
		}
	}
}
