package bound

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A verdict is what has been decided about an option.
type verdict uint8

const (
	open verdict = iota
	taken
	excluded
)

// A partial is a solution in the making: the decisions so far, and all that they force.
type partial struct {
	matrix *engine.Matrix
	// Item i is held by holders[firstHolder[i]:firstHolder[i+1]].
	firstHolder []int32
	holders     []holder

	verdicts []verdict // per option
	uses     []int32   // per item: its taken options
	live     []int32   // and those that are not excluded
	trail    []cover.Option
	counted  int // trail[:counted] is in uses and live, with its consequences drawn
	work     int
}

type holder struct {
	option cover.Option
	color  cover.Color
}

func newPartial(m *engine.Matrix) partial {
	p := partial{
		matrix: m, firstHolder: make([]int32, m.NumItems+1), holders: make([]holder, len(m.Items)),
		verdicts: make([]verdict, m.NumOptions()), uses: make([]int32, m.NumItems), live: make([]int32, m.NumItems),
	}
	for item, size := range m.Sizes {
		p.firstHolder[item+1] = p.firstHolder[item] + size
	}
	for option := range cover.Option(m.NumOptions()) {
		for entry := m.Starts[option]; entry < m.Starts[option+1]; entry++ {
			item := m.Items[entry]
			p.holders[p.firstHolder[item]+p.live[item]] = holder{option, m.Color(entry)}
			p.live[item]++
		}
	}
	return p
}

func (p *partial) holdersOf(item int32) []holder {
	return p.holders[p.firstHolder[item]:p.firstHolder[item+1]]
}

// assume records a decision, and returns false if the opposite one is there.
func (p *partial) assume(d cover.Decision) bool {
	verdict := taken
	if d.Excluded {
		verdict = excluded
	}
	if p.verdicts[d.Option] == open {
		p.verdicts[d.Option], p.trail = verdict, append(p.trail, d.Option)
	}
	return p.verdicts[d.Option] == verdict
}

func (p *partial) assumeAll(prefix []cover.Decision) bool {
	return !slices.ContainsFunc(prefix, func(d cover.Decision) bool { return !p.assume(d) })
}

// decide is assume, and then propagate.
func (p *partial) decide(d cover.Decision) bool { return p.assume(d) && p.propagate() }

// start draws the first consequences, and returns false at a dead end.
func (p *partial) start() bool {
	for item := range int32(p.matrix.NumPrimary) {
		if !p.checkLive(item) {
			return false
		}
	}
	return p.propagate()
}

// propagate draws the consequences of what has been assumed, and returns false at a dead end.
func (p *partial) propagate() bool {
	m := p.matrix
	for p.counted < len(p.trail) {
		option := p.trail[p.counted]
		p.counted++
		p.count(option, +1)
		for entry := m.Starts[option]; entry < m.Starts[option+1]; entry++ {
			if p.verdicts[option] == taken && !p.checkUses(entry, option) || p.verdicts[option] == excluded && !p.checkLive(m.Items[entry]) {
				return false
			}
		}
	}
	return true
}

func (p *partial) count(option cover.Option, change int32) {
	counts := p.uses
	if p.verdicts[option] == excluded {
		counts, change = p.live, -change
	}
	items := p.matrix.ItemsOf(option)
	for _, item := range items {
		counts[item] += change
	}
	p.work += 4 * len(items)
}

// checkUses excludes what an entry of a newly taken option leaves no room for.
func (p *partial) checkUses(entry int32, option cover.Option) bool {
	item, color := p.matrix.Items[entry], p.matrix.Color(entry)
	if int(item) < p.matrix.NumPrimary {
		_, most := p.matrix.Bounds(item)
		if p.uses[item] == most {
			p.settle(item, true)
		}
		return p.uses[item] <= most
	}
	if p.uses[item] > 1 {
		return true // the first use left only the options that agree with it
	}
	for _, h := range p.holdersOf(item) {
		if h.option != option && (color == cover.NoColor || color != h.color) && !p.assume(cover.Exclude(h.option)) {
			return false
		}
	}
	return true
}

// checkLive takes the options of an item that needs all that it has left.
func (p *partial) checkLive(item int32) bool {
	least, _ := useRange(p.matrix, item)
	if int64(p.live[item]) == least {
		p.settle(item, false)
	}
	return int64(p.live[item]) >= least
}

// settle decides all the open options of an item in one way.
func (p *partial) settle(item int32, exclude bool) {
	holders := p.holdersOf(item)
	for _, h := range holders {
		p.assume(cover.Decision{Option: h.option, Excluded: exclude})
	}
	p.work += 2 * len(holders)
}

// undoTo keeps only that much of the trail.
func (p *partial) undoTo(length int) {
	for i, option := range p.trail[length:] {
		if length+i < p.counted {
			p.count(option, -1)
		}
		p.verdicts[option] = open
	}
	p.trail, p.counted = p.trail[:length], min(p.counted, length)
}
