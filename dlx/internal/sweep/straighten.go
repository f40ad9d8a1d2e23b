package sweep

import (
	"cmp"
	"math"
	"slices"

	"example.com/exactcover/cover"
)

// straighten tries the best order with its edge made smooth. A greedy rule sees only the next
// item, and on an uneven board it leaves bays. So each item moves to the mean place of its
// options, and each option to that of its items, over and over.
func (o *orderer) straighten() error {
	// A move spreads only by a neighbour a round, and momentum makes fewer rounds do.
	const momentum = 0.8
	places := make([]float64, o.NumOptions())
	for at, i := range slices.Backward(o.best.items) {
		for _, option := range o.items[i].options {
			places[option] = float64(at)
		}
	}
	items, sizes := o.linkingItems()
	centers, earlier := make([]float64, o.NumItems), make([]float64, o.NumItems)
	rounds := 4 * o.random.Float64() * math.Sqrt(float64(len(o.best.items)))
	for round := range 2 + int(rounds) {
		for _, i := range items {
			var center float64
			for _, option := range o.items[i].options {
				center += places[option]
			}
			if center /= float64(o.size(i)); round > 1 {
				center += momentum * (center - earlier[i])
			}
			earlier[i], centers[i] = centers[i], center
		}
		for option, size := range sizes {
			var sum float64
			for _, i := range o.ItemsOf(cover.Option(option)) {
				sum += centers[i]
			}
			places[option] = sum / max(size, 1)
		}
		if !o.charge(len(o.Items)) {
			return errStopped
		}
	}
	items = slices.DeleteFunc(items, func(i int32) bool { return !o.items[i].pivot })
	slices.SortFunc(items, func(a, b int32) int { return cmp.Compare(centers[a], centers[b]) })
	_, err := o.try(following(items, o.random.Float32()), 1)
	return err
}

// linkingItems returns the items whose options belong together, and how many of them each option has.
func (r *residue) linkingItems() (items []int32, sizes []float64) {
	sizes = make([]float64, r.NumOptions())
	for i := range r.items {
		if it := &r.items[i]; !it.idle && len(it.options) > 0 && !it.startsAsHub() {
			items = append(items, int32(i))
			for _, option := range it.options {
				sizes[option]++
			}
		}
	}
	return items, sizes
}
