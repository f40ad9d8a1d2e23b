package sweep

import "math"

// A rule builds an order greedily. It returns the item to pass next, or noItem
// to start afresh somewhere else.
type rule func(*frontier) int32

const (
	noItem   = -1
	numRules = 5
)

func (o *orderer) rule(n int) rule {
	side := math.Sqrt(float64(len(o.starts)))
	if n >= numRules {
		side *= 0.3 + 1.5*o.random.Float64()
	}
	switch n % numRules {
	case 0:
		return leastGrowth(1)
	case 1:
		return alongWall(int32(side), leastGrowth(1))
	case 2:
		return o.leastGrowthOutside
	case 3:
		return leastGrowth(-0.3)
	}
	return alongWall(int32(side), leastGrowth(0.01))
}

// leastGrowth picks the item of the frontier that widens it least. Each pays up
// to youthCost bits for having joined late, which keeps the edge straight.
func leastGrowth(youthCost float32) rule {
	return func(f *frontier) int32 {
		return f.cheapest(func(rank int, i int32) float32 {
			return f.growth(i) + youthCost*float32(rank)/float32(len(f.pivots))
		})
	}
}

// alongWall picks its first items in a line, each the closest neighbour of the
// last that has few options, and leaves the rest to another rule. On a board the
// rest then go row by row. Growth alone would spread diagonally from a corner,
// which starts narrower and ends far wider.
func alongWall(length int32, rest rule) rule {
	return func(f *frontier) int32 {
		if f.passed >= length {
			return rest(f)
		}
		return f.cheapest(func(_ int, i int32) float32 {
			m, size := f.marks[i], float64(f.size(i))
			distance := float64(f.passed-m.latest) - 4*float64(m.shared)/size
			return float32(math.Log2(size) + 0.3*distance)
		})
	}
}

// following picks items in a given order. One that grows by less than cheap bits may come early.
func following(items []int32, cheap float32) rule {
	const horizon = 200
	return func(f *frontier) int32 {
		for len(items) > 0 && f.left(items[0]) == 0 {
			items = items[1:]
		}
		if len(items) == 0 {
			return noItem
		}
		if f.passed == 0 {
			return items[0]
		}
		best, least := items[0], min(f.growth(items[0]), cheap)
		for _, i := range items[1:min(len(items), horizon)] {
			if f.left(i) > 0 && !f.isHub(i) {
				if growth := f.growth(i); growth < least-tolerance {
					best, least = i, growth
				}
			}
		}
		return best
	}
}

// leastGrowthOutside picks among the items that no option has touched. It keeps
// to items of one kind where there are several, such as the cells of a Latin square.
func (o *orderer) leastGrowthOutside(f *frontier) int32 {
	// Each pick prices them all, and a problem with more is too wide for this rule.
	const maxItems = 1000
	if f.passed == 0 {
		return noItem
	}
	best, least := int32(noItem), float32(math.Inf(1))
	for _, i := range o.starts[:min(len(o.starts), maxItems)] {
		if f.marks[i].decided == 0 && f.size(i) > 0 && !f.isHub(i) {
			if growth := f.growth(i); growth < least-tolerance {
				best, least = i, growth
			}
		}
	}
	f.work += min(len(o.starts), maxItems)
	return best
}

// tolerance keeps rounding from breaking ties.
const tolerance = 1e-4

// cheapest returns the first pivot of the frontier that costs least. It
// passes over hubs and those that are barely touched, which are the dearest to price.
func (f *frontier) cheapest(cost func(rank int, i int32) float32) int32 {
	share := func(i int32) float32 { return float32(f.marks[i].decided) / float32(f.size(i)) }
	var greatest float32
	for _, i := range f.pivots {
		greatest = max(greatest, share(i))
	}
	best, least := int32(noItem), float32(math.Inf(1))
	for rank, i := range f.pivots {
		if share(i) >= 0.3*greatest && !f.isHub(i) {
			if c := cost(rank, i); c < least-tolerance {
				best, least = i, c
			}
		}
	}
	f.work += 8 * len(f.pivots)
	return best
}
