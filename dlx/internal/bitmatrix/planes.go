package bitmatrix

import (
	"math/bits"

	"example.com/exactcover/dlx/internal/unchecked"
)

// A bulk count works on many nodes at once. A plane has one bit for each of them, such
// as whether a certain option is live there. Node 4j+k is bit j of word k.
const (
	planeWords = 4
	lanes      = 64 * planeWords
)

type plane [planeWords]uint64

func (p *plane) count() uint64 { return uint64(state(p[:]).count()) }

// intersect sets p to what q shares with four words, and returns 1 unless that is nothing.
func (p *plane) intersect(q *plane, a, b, c, d uint64) int {
	p[0], p[1], p[2], p[3] = q[0]&a, q[1]&b, q[2]&c, q[3]&d
	some := p[0] | p[1] | p[2] | p[3]
	return int((some | -some) >> 63)
}

// planes are what the kernels know of the nodes of one round. This file has the portable ones.
type planes struct {
	flags []uint64 // per flag, and then as many for the bars of colours
	live  []uint64 // per option, and one more that is never live
	// wanted has, per item, the nodes that take its options. only is scratch for that.
	wanted, only []uint64
	// busy are the nodes that are not known to be dead ends. The others are verdicts on those.
	// The assembly relies on their order.
	busy, forced, branching, solved plane

	// A list of options, and the nodes that take each.
	options []int32
	takers  []plane
}

// flagsOf returns the planes of one word of a node.
func (p *planes) flagsOf(word int) *[lanes]uint64 { return (*[lanes]uint64)(p.flags[lanes*word:]) }

// transpose turns one word of each node into the planes of its 64 flags, or back.
func transpose(to, from *[lanes]uint64) {
	*to = *from
	for width, low := 32, uint64(1<<32-1); width > 0; width, low = width/2, low^low<<(width/2) {
		apart := width * planeWords
		for i := 0; i < lanes; i = (i + apart + 1) &^ apart {
			a, b := &to[i], &to[uint8(i+apart)]
			differ := (*a>>(width&63) ^ *b) & low
			*a, *b = *a^differ<<(width&63), *b^differ
		}
	}
}

// barColors finds the nodes in which each colour is barred, and in which an item's plain
// use is. A node that has two of those for one item is a dead end.
func (p *planes) barColors(l *layout) {
	bars := p.flags[len(p.flags)/2:]
	for _, palette := range l.palettes {
		for k := range int32(planeWords) {
			var some uint64
			for at := palette.first + k; at < palette.end; at += planeWords {
				p.busy[k] &^= some & p.flags[at]
				some |= p.flags[at]
			}
			for at := palette.first + k; at < palette.end; at += planeWords {
				bars[at] = some ^ p.flags[at]
			}
			bars[palette.first+k] = some
		}
	}
}

// union returns that of the planes of a list.
func (l *lists) union(i int, from []uint64) (a, b, c, d uint64) {
	for _, at := range l.of(i) {
		p := (*plane)(from[at : at+planeWords])
		a, b, c, d = a|p[0], b|p[1], c|p[2], d|p[3]
	}
	return a, b, c, d
}

// findLive sets live. It lists the options that are live anywhere, and returns their number.
func (p *planes) findLive(l *layout) (n int) {
	for option := range len(l.bars.starts) - 1 {
		a, b, c, d := l.bars.union(option, p.flags)
		p.options[n] = int32(option)
		n += (*plane)(p.live[planeWords*option:]).intersect(&p.busy, ^a, ^b, ^c, ^d)
	}
	return n
}

// A tally is a number in each of 64 lanes, by its bits. Any from 32 up is 32.
type tally [6]uint64

func (n *tally) several() uint64 { return n[1] | n[2] | n[3] | n[4] | n[5] }

// judge gives the verdicts. A node wants all the items that have one branch, or
// else the first of those with the fewest.
func (p *planes) judge(l *layout) {
	items := l.items[:len(l.items)-1]
	for k, lanes := range p.busy {
		least, start := tally{lanes, lanes, lanes, lanes, lanes, lanes}, int32(0)
		for i, item := range items {
			var only, fewer uint64
			if open := lanes &^ p.flags[int(item.closed)+k]; open != 0 {
				n := branches(unchecked.View(p.live[k:]), l.holders[start:item.end], p.flags[k:], item)
				for bit := range n {
					fewer ^= (n[bit] ^ least[bit]) & (fewer ^ least[bit])
				}
				fewer, only = fewer&open, open&n[0]&^n.several()
				for bit := range n {
					least[bit] ^= (n[bit] ^ least[bit]) & fewer
				}
			}
			p.only[planeWords*i+k], p.wanted[planeWords*i+k], start = only, fewer, item.end
		}
		several, none := least.several(), least[0]&least[5]
		p.forced[k], p.branching[k], p.solved[k] = least[0]&^several, several&^none, none
		for at, undecided := planeWords*(len(items)-1)+k, several; at >= 0; at -= planeWords {
			best := p.wanted[at] & undecided
			p.wanted[at], undecided = best|p.only[at]&p.forced[k], undecided^best
		}
	}
}

// branches returns an item's live options, less the uses that it lacks beyond one.
func branches(live unchecked.Array[uint64], holders []int32, flags []uint64, item laneItem) tally {
	var ones, twos, fours, eights, sixteens, many uint64
	for ; len(holders) >= holdersAtOnce; holders = holders[holdersAtOnce:] {
		var first, second, carry uint64
		ones, first = addThree(ones, *live.At(holders[0]), *live.At(holders[1]))
		ones, second = addThree(ones, *live.At(holders[2]), *live.At(holders[3]))
		twos, carry = addThree(twos, first, second)
		fours, carry = fours^carry, fours&carry
		eights, carry = eights^carry, eights&carry
		sixteens, many = sixteens^carry, many|sixteens&carry
	}
	n := tally{ones &^ many, twos &^ many, fours &^ many, eights &^ many, sixteens &^ many, many}
	for flag := item.closed - planeWords*item.lacks; flag < item.closed; flag += planeWords {
		borrow := (n[0] | n.several()) &^ many &^ flags[flag]
		for bit := range n {
			n[bit] ^= borrow
			borrow &= n[bit]
		}
	}
	return n
}

func addThree(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, b&c | a&(b^c) }

// findTakers keeps those of n listed options that some node takes, and returns their number.
func (p *planes) findTakers(l *layout, n int) (kept int) {
	for _, option := range p.options[:n] {
		a, b, c, d := l.itemsOf.union(int(option), p.wanted)
		p.options[kept] = option
		kept += p.takers[kept].intersect((*plane)(p.live[planeWords*option:]), a, b, c, d)
	}
	return kept
}

// force has the forced nodes take n listed options, which it leaves to the
// others. A node in which they clash is no longer forced. It returns the options taken in all.
func (p *planes) force(l *layout, n int) (taken int) {
	for k, forced := range p.forced {
		for i, option := range p.options[:n] {
			nodes := p.takers[i][k] & forced
			if p.takers[i][k] ^= nodes; nodes == 0 {
				continue
			}
			taken += bits.OnesCount64(nodes)
			for _, bar := range l.bars.of(int(option)) {
				p.forced[k] &^= nodes & p.flags[int(bar)+k]
				at := int(l.uses[bar]) + k
				for range l.uses[bar+1] {
					p.flags[at] |= nodes & p.flags[at-planeWords]
					at -= planeWords
				}
				p.flags[at] |= nodes
			}
		}
	}
	return taken
}

// A pick is an option, times lanes, plus the lane of a node that takes it.
type pick = uint32

// spread writes the picks of n listed options, and returns their number. It stops
// once there may be no room for those of another.
func (p *planes) spread(picks []pick, n int) (made int) {
	for i := 0; i < n && made < len(picks)-2*lanes; i++ {
		for k, nodes := range p.takers[i] {
			for ; nodes != 0; nodes &= nodes - 1 {
				picks[made] = pick(int(p.options[i])*lanes + planeWords*bits.TrailingZeros64(nodes) + k)
				made++
			}
		}
	}
	return made
}
