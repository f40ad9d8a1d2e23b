package sweep

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A key is a state: a field of bits for each item of the frontier.
type key = []uint64

// noOption is the move of a step that takes none of its options.
const noOption cover.Option = -1

// A plan is a residue, compiled for one order of its items.
type plan struct {
	words  int // in a key
	first  key
	states float64 // forecast
	power  float64 // that brings forecasts down to the states really met
	// steps ends with one that has no moves. A state that gets there is a solution.
	steps []step
}

func (p *plan) last() int { return len(p.steps) - 1 }

// A step decides some options, of which a solution has at most one.
type step struct {
	states float64 // forecast
	before float64 // the share of all states that is forecast to come before it

	// gate is the bit of a key that says that the step's item is full. Such a
	// state takes no option here, and goes straight on.
	gateWord int
	gate     uint64

	// The moves. Move i fits a state that has none of the bits of clash i, and
	// leads to (state | set i) + add i. Each of those is as long as a key.
	options         []cover.Option
	clash, set, add []uint64

	// What happens to every state as it leaves the step, in this order.
	ranges []rangeCheck
	exit   []exit // per word of a key
}

// An exit retires the items whose last option has been decided, and readies the
// fields of those that the next step is the first to touch.
type exit struct {
	need  uint64 // the state dies unless it has these bits
	clear uint64
	open  uint64
}

// A rangeCheck looks at the field of an item with multiplicities. Its values
// are in place, not shifted down.
type rangeCheck struct {
	word  int
	mask  uint64
	least uint64 // below this, the options to come are too few to reach the lower bound
	// From enough to safe neither bound can be broken any more, so all those
	// values become enough, and their states merge.
	enough, safe uint64
}

// A group is the options of one step.
type group struct {
	item    int32
	options []cover.Option
	states  float64 // forecast
	// opens, touches and closes are the items of which these are the first
	// options, any options, and the last options.
	opens, touches, closes []int32
}

// groups gives each option to its first item in the order. Those that
// do not rule each other out get a step each.
func (r *residue) groups(order order) []group {
	var groups []group
	decided := make([]bool, r.NumOptions())
	for at, i := range order.items {
		var options []cover.Option
		for _, option := range r.items[i].options {
			if !decided[option] {
				decided[option], options = true, append(options, option)
			}
		}
		size := max(len(options), 1)
		if !r.items[i].exclusive() {
			size = 1
		}
		for part := range slices.Chunk(options, size) {
			groups = append(groups, group{item: i, options: part, states: order.forecasts[at] * float64(size) / float64(len(options))})
		}
	}
	latest := slices.Repeat([]int{-1}, r.NumItems)
	for at := range groups {
		g := &groups[at]
		for _, option := range g.options {
			for _, i := range r.ItemsOf(option) {
				if latest[i] == at || r.items[i].idle {
					continue
				}
				if latest[i] < 0 {
					g.opens = append(g.opens, i)
				}
				latest[i], g.touches = at, append(g.touches, i)
			}
		}
	}
	for i, at := range latest {
		if at >= 0 {
			groups[at].closes = append(groups[at].closes, int32(i))
		}
	}
	return groups
}

// compile sets the plan of s for an order.
func (s *sweep) compile(r *residue, order order) error {
	groups := r.groups(order)
	fields, words := r.layOut(groups)
	const stepBytes = 400 // with its layer and its other tables
	bytes := 3*8*int64(words)*int64(r.NumOptions()+2*len(groups)) + stepBytes*int64(len(groups))
	if !s.memory.take(bytes) {
		return engine.ErrMemory
	}
	if !s.spend(bytes) {
		return errStopped
	}
	s.plan = r.plan(order, groups, fields, words)
	s.weigh(1)
	return nil
}

func (r *residue) plan(order order, groups []group, fields []field, words int) *plan {
	p := &plan{words: words, states: order.states, first: make(key, words), steps: make([]step, len(groups)+1)}
	for at, g := range groups {
		s := &p.steps[at]
		if f := &fields[g.item]; f.codes == nil {
			s.gateWord, s.gate = f.word, f.top()
		}
		s.states = g.states
		s.exit = make([]exit, words)
		r.compileMoves(s, g, fields)
		for _, i := range g.touches {
			s.checkBounds(&fields[i], &r.items[i])
		}
		for _, i := range g.closes {
			s.exit[fields[i].word].clear |= fields[i].mask()
		}
		for _, i := range g.opens {
			switch f, it := &fields[i], &r.items[i]; {
			case f.codes != nil:
			case at == 0:
				p.first[f.word] |= f.after(0, it)
			default:
				p.steps[at-1].exit[f.word].open |= f.after(0, it)
			}
		}
	}
	return p
}

func (r *residue) compileMoves(s *step, g group, fields []field) {
	s.options = g.options
	if it := r.items[g.item]; it.least != 1 || it.most != 1 {
		s.options = append(slices.Clip(s.options), noOption)
	}
	words := len(s.exit)
	size := words * len(s.options)
	s.clash, s.set, s.add = make([]uint64, size), make([]uint64, size), make([]uint64, size)
	for move, option := range g.options {
		for entry := r.Starts[option]; entry < r.Starts[option+1]; entry++ {
			f, it := &fields[r.Items[entry]], &r.items[r.Items[entry]]
			at := move*words + f.word
			switch color, found := slices.BinarySearch(it.colors, r.Color(entry)); {
			case it.idle:
			case f.codes == nil:
				s.clash[at] |= f.top()
				s.add[at] |= 1 << f.shift
			case found:
				s.clash[at] |= f.mask() &^ (f.codes[color] << f.shift)
				s.set[at] |= f.codes[color] << f.shift
			default:
				s.clash[at] |= f.mask()
				s.set[at] |= f.mask()
			}
		}
	}
}

// checkBounds adds what the step must check of an item that it touches.
func (s *step) checkBounds(f *field, it *item) {
	f.stepsLeft--
	needed, safe := it.least-f.stepsLeft, it.most-f.stepsLeft
	merges := f.stepsLeft > 0 && safe > it.least
	switch {
	case needed == it.most:
		s.exit[f.word].need |= f.top()
	case needed > 0 || merges:
		s.ranges = append(s.ranges, rangeCheck{
			word: f.word, mask: f.mask(), least: f.after(max(needed, 0), it),
			enough: f.after(it.least, it), safe: f.after(max(safe, it.least), it),
		})
	}
}
