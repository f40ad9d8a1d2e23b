package bound

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// Unbounded is above the bound of anything that was pruned.
const Unbounded cover.Cost = math.MaxInt64

// Bounds hold several duals of one matrix, and answer with the best of them.
type Bounds struct {
	matrix *engine.Matrix
	costs  []int64
	duals  []*dual
	floors []int64 // per dual
}

// New returns the bounds that greedy prices give, in linear time.
func New(m *engine.Matrix, cost func(cover.Option) cover.Cost) *Bounds {
	b := &Bounds{matrix: m, costs: make([]int64, m.NumOptions())}
	for option := range b.costs {
		b.costs[option] = int64(cost(cover.Option(option)))
	}
	greedy := newDual(m, b.costs, make([]int64, m.NumItems), 0)
	greedy.raise(m)
	b.add(greedy)
	return b
}

func (b *Bounds) add(d *dual) {
	b.duals, b.floors = append(b.duals, d), append(b.floors, d.floor(b.matrix))
}

// Improve adds prices that come close to the linear relaxation. It takes up to
// about a second, or less if ctx ends.
func (b *Bounds) Improve(ctx context.Context) {
	m := b.matrix
	// No sum of numbers up to limit overflows. Cutting a cost down keeps a bound true.
	limit := 1 << 59 / int64(len(m.Items)+m.NumItems+1)
	shift := 10
	for _, cost := range b.costs {
		for shift > 0 && cost > limit>>shift {
			shift--
		}
	}
	scaled := func(values []int64) []int64 {
		values = slices.Clone(values)
		for i, value := range values {
			values[i] = min(value<<shift, limit)
		}
		return values
	}
	costs := scaled(b.costs)
	prices := climb(ctx, m, costs, scaled(b.duals[0].prices), limit)

	// These prices give the highest floor, but their bound lags behind the cost as
	// a solution grows. The repaired ones start lower and do not.
	repaired := slices.Clone(prices)
	for item, price := range repaired {
		if least, most := useRange(m, int32(item)); least < most {
			repaired[item] = max(price, 0)
		}
	}
	tight := newDual(m, costs, repaired, shift)
	tight.repair(m)
	tight.raise(m)
	b.add(tight)
	b.add(newDual(m, costs, prices, shift))
}

// Floor returns a cost that no solution is below.
func (b *Bounds) Floor() (floor cover.Cost) {
	for i, d := range b.duals {
		floor = max(floor, d.cost(b.floors[i]))
	}
	return floor
}

// FloorWith returns a cost that no solution with that option is below.
func (b *Bounds) FloorWith(option cover.Option) (floor cover.Cost) {
	for i, d := range b.duals {
		floor = max(floor, d.cost(b.floors[i]+max(d.reduced[option], 0)))
	}
	return floor
}

// Sort puts the most promising options first.
func (b *Bounds) Sort(options []cover.Option) {
	reduced := b.duals[len(b.duals)-1].reduced
	slices.SortFunc(options, func(x, y cover.Option) int {
		return cmp.Or(cmp.Compare(reduced[x], reduced[y]), cmp.Compare(x, y))
	})
}

// A Tracker follows a search up and down its tree. It belongs to one goroutine.
type Tracker struct {
	*Bounds
	options []cover.Option
	sums    []int64 // per dual, for each length that options has had on the way
	uses    []int32 // per primary item, if there are multiplicities
}

// NewTracker returns a tracker at the root.
func (b *Bounds) NewTracker() *Tracker {
	return &Tracker{Bounds: b, sums: slices.Clone(b.floors), uses: make([]int32, len(b.matrix.Min))}
}

// Choose keeps the first depth options chosen so far, and adds another. It
// returns a cost that no solution with all those options is below.
func (t *Tracker) Choose(depth int, option cover.Option) (floor cover.Cost) {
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

func (t *Tracker) use(option cover.Option, change int32) {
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
func (t *Tracker) surplus(d *dual, option cover.Option) (total int64) {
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
