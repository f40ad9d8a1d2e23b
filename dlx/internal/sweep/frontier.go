package sweep

import (
	"math"
	"slices"
)

// A frontier follows a sweep without its states, to forecast how many there
// would be. It holds the items that have some options decided and others not.
type frontier struct {
	*residue
	spreads [][]float32 // per item and number of its options decided: see [item.spread]
	decided []bool      // per option
	marks   []mark      // per item
	pivots  []int32     // those in it, oldest first
	bits    float64     // the sum of the spreads
	passed  int32       // the items passed so far

	touched []int32 // scratch
	work    int
}

type mark struct {
	decided int32 // options
	// latest is when options of the item were last decided, and shared how many.
	latest, shared int32
	pending        int32 // scratch
}

// spread guesses how many bits states take to differ in an item, once so many
// of its options are decided. With few decided it is nearly always unused, and
// with few left nearly always used.
func (it *item) spread(decided int) float64 {
	size := len(it.options)
	if decided == 0 || decided == size || it.idle {
		return 0
	}
	if len(it.colors) > 0 {
		return math.Log2(float64(min(len(it.colors), decided) + 1))
	}
	p := float64(decided) / float64(size)
	if it.least == 0 {
		p = min(p, 0.5)
	}
	bits := 2 * math.Sqrt(p*(1-p))
	if values := min(int(it.most), decided, size-decided) + 1; values > 2 {
		bits *= math.Log2(float64(values))
	}
	return bits
}

// independence scales bits down, because the items of a frontier constrain one
// another. With 0.7 the forecasts for the tilings of BenchmarkCount come within
// a factor of 20 of their states, and orders of one problem mostly rank as they should.
const independence = 0.7

// states forecasts the states of the next step.
func (f *frontier) states() float64 { return math.Exp2(min(independence*f.bits, 900)) }

func newFrontier(r *residue) *frontier {
	f := &frontier{
		residue: r,
		spreads: make([][]float32, r.NumItems),
		decided: make([]bool, r.NumOptions()),
		marks:   make([]mark, r.NumItems),
	}
	for i := range r.items {
		it := &r.items[i]
		f.spreads[i] = make([]float32, len(it.options)+1)
		for decided := range f.spreads[i] {
			f.spreads[i][decided] = float32(it.spread(decided))
		}
	}
	return f
}

func (f *frontier) reset() {
	clear(f.decided)
	clear(f.marks)
	f.pivots, f.bits, f.passed = f.pivots[:0], 0, 0
}

func (f *frontier) size(i int32) int32 { return int32(len(f.items[i].options)) }

// left returns the options of an item that are still to be decided.
func (f *frontier) left(i int32) int32 { return f.size(i) - f.marks[i].decided }

func (f *frontier) isHub(i int32) bool { return f.left(i) > f.items[i].hubSize }

// growth returns the bits that the frontier would gain by passing an item.
func (f *frontier) growth(i int32) (bits float32) {
	touched, marks, entries := f.touched[:0], f.marks, 0
	for _, option := range f.items[i].options {
		if f.decided[option] {
			continue
		}
		for _, j := range f.ItemsOf(option) {
			if marks[j].pending++; marks[j].pending == 1 {
				touched = append(touched, j)
			}
			entries++
		}
	}
	for _, j := range touched {
		m := &marks[j]
		bits += f.spreads[j][m.decided+m.pending] - f.spreads[j][m.decided]
		m.pending = 0
	}
	f.touched, f.work = touched, f.work+len(f.items[i].options)+2*entries+4*len(touched)
	return bits
}

// pass decides all the options of an item, and forecasts the states of the steps that do so.
func (f *frontier) pass(i int32) (states float64) {
	f.passed++
	for _, option := range f.items[i].options {
		if f.decided[option] {
			continue
		}
		if states == 0 || !f.items[i].exclusive() {
			states += f.states()
		}
		f.decided[option] = true
		for _, j := range f.ItemsOf(option) {
			m := &f.marks[j]
			f.bits += float64(f.spreads[j][m.decided+1]) - float64(f.spreads[j][m.decided])
			f.work += 4
			if m.decided++; m.decided == 1 && f.items[j].pivot {
				f.pivots = append(f.pivots, j)
			}
			if m.latest != f.passed {
				m.latest, m.shared = f.passed, 0
			}
			m.shared++
		}
	}
	f.pivots = slices.DeleteFunc(f.pivots, func(j int32) bool { return f.left(j) == 0 })
	f.work += 4 * len(f.pivots)
	return states
}
