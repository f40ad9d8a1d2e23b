package bound

import (
	"cmp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// Bounds hold prices that are set once, and answer with the best floor that any
// of them gives. They are cheap enough for an engine to ask at every node.
type Bounds struct {
	matrix *engine.Matrix
	costs  *Costs
	duals  []*dual
	floors []int64 // per dual
}

// New returns the bounds that greedy prices give, in linear time.
func New(m *engine.Matrix, costs *Costs) *Bounds {
	d := newDual(m, costs)
	d.setPrices(nil)
	d.raise()
	return (&Bounds{matrix: m, costs: costs}).with(d)
}

// With returns bounds that also have the prices that [Tree.Relax] gave.
func (b *Bounds) With(prices []float64) *Bounds {
	d := newDual(b.matrix, b.costs)
	d.setPrices(prices)
	return b.with(d)
}

func (b *Bounds) with(d *dual) *Bounds {
	floor := d.floor(make([]verdict, b.matrix.NumOptions()))
	return &Bounds{b.matrix, b.costs, append(slices.Clip(b.duals), d), append(slices.Clip(b.floors), floor)}
}

// Floor returns a cost that no solution is below.
func (b *Bounds) Floor() (floor cover.Cost) {
	for i, d := range b.duals {
		floor = max(floor, d.cost(b.floors[i]))
	}
	return floor
}

// floorWith returns a cost that no solution with that option is below.
func (b *Bounds) floorWith(option cover.Option) (floor cover.Cost) {
	for i, d := range b.duals {
		floor = max(floor, d.cost(b.floors[i]+max(d.reduced[option], 0)))
	}
	return floor
}

// sort puts the most promising options first.
func (b *Bounds) sort(options []cover.Option) {
	reduced := b.duals[len(b.duals)-1].reduced
	slices.SortFunc(options, func(x, y cover.Option) int {
		return cmp.Or(cmp.Compare(reduced[x], reduced[y]), cmp.Compare(x, y))
	})
}

// A tracker follows a search up and down its tree. It belongs to one goroutine.
type tracker struct {
	*Bounds
	options []cover.Option
	sums    []int64 // per dual, for each length that options has had on the way
	uses    []int32 // per primary item, if there are multiplicities
}

// newTracker returns a tracker at the root.
func (b *Bounds) newTracker() *tracker {
	return &tracker{Bounds: b, sums: slices.Clone(b.floors), uses: make([]int32, len(b.matrix.Min))}
}

// choose keeps the first depth options chosen so far, and adds another. It
// returns a cost that no solution with all those options is below.
func (t *tracker) choose(depth int, option cover.Option) (floor cover.Cost) {
	for _, dropped := range t.options[depth:] {
		t.use(dropped, -1)
	}
	t.use(option, +1)
	t.options = append(t.options[:depth], option)
	t.sums = t.sums[:(depth+1)*len(t.duals)]
	for i, d := range t.duals {
		sum := t.sums[depth*len(t.duals)+i] + max(d.reduced[option], 0) + t.surplus(d, option)
		t.sums = append(t.sums, sum)
		floor = max(floor, d.cost(sum))
	}
	return floor
}

func (t *tracker) use(option cover.Option, change int32) {
	if len(t.uses) == 0 {
		return
	}
	for _, item := range t.matrix.ItemsOf(option) {
		if int(item) < len(t.uses) {
			t.uses[item] += change
		}
	}
}

// surplus returns the price of an option's uses that the floor did not count on.
func (t *tracker) surplus(d *dual, option cover.Option) (total int64) {
	if len(t.uses) == 0 {
		return 0
	}
	for _, item := range t.matrix.ItemsOf(option) {
		if int(item) < len(t.uses) && t.uses[item] > t.matrix.Min[item] {
			total += max(d.prices[item], 0)
		}
	}
	return total
}
