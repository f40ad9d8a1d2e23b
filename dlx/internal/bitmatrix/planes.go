package bitmatrix

import (
	"math/bits"

	"example.com/exactcover/dlx/internal/unchecked"
)

// A bulk count works on many nodes at once. A plane has one bit for each of them, such
// as whether a certain option is live there. Node 8j+k is bit j of word k.
const (
	planeWords = 8
	lanes      = 64 * planeWords
)

type plane [planeWords]uint64

func (p *plane) count() uint64 { return uint64(state(p[:]).count()) }

// selectBy sets p to the nodes of q that are in a plane of a list, or with all ones for flip in none.
// It returns 1 unless that is no node.
func (p *plane) selectBy(q *plane, list []int32, planes []uint64, flip uint64) int {
	var a, b, c, d, e, f, g, h uint64
	for _, at := range list {
		r := (*plane)(planes[at : at+planeWords])
		a, b, c, d, e, f, g, h = a|r[0], b|r[1], c|r[2], d|r[3], e|r[4], f|r[5], g|r[6], h|r[7]
	}
	var some uint64
	for k, union := range (plane{a, b, c, d, e, f, g, h}) {
		p[k] = q[k] & (union ^ flip)
		some |= p[k]
	}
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
	fewest                          [len(tally{})]plane // the branches of each node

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
			a, b := &to[i], &to[(i+apart)%lanes]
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

// findLive sets live. It lists the options that are live anywhere, and returns their number.
func (p *planes) findLive(l *layout) (n int) {
	for option := range len(l.bars.starts) - 1 {
		p.options[n] = int32(option)
		n += (*plane)(p.live[planeWords*option:]).selectBy(&p.busy, l.bars.of(option), p.flags, 1<<64-1)
	}
	return n
}

// A tally is a number in each of 64 lanes, by its bits. Any from 32 up is some even one from 32 to 62.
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
		for bit, word := range least {
			p.fewest[bit][k] = word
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
	n := tally{ones &^ many, twos, fours, eights, sixteens, many}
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
		p.options[kept] = option
		kept += p.takers[kept].selectBy((*plane)(p.live[planeWords*option:]), l.itemsOf.of(int(option)), p.wanted, 0)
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

// trim leaves each node only as many of n listed options as it has branches. After
// the others, its item would have too few left for the uses that it lacks.
func (p *planes) trim(n int) {
	for k, many := range p.fewest[5] {
		a, b, c, d, e := p.fewest[0][k], p.fewest[1][k], p.fewest[2][k], p.fewest[3][k], p.fewest[4][k]
		for i := range p.takers[:n] {
			nodes := &p.takers[i][k]
			*nodes &= a | b | c | d | e | many
			ones := *nodes &^ many
			twos := ones &^ a
			fours := twos &^ b
			eights := fours &^ c
			a, b, c, d, e = a^ones, b^twos, c^fours, d^eights, e^eights&^d
		}
	}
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
