package sweep

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// An order lists primary items, so that each option has one of them.
type order struct {
	items []int32
	// forecasts has the states expected at each item, and states their sum.
	forecasts []float64
	states    float64
}

// A rule builds an order greedily. It returns the item to pass next, or noItem
// to start afresh somewhere else.
type rule func(*frontier) int32

const noItem = -1

// An orderer looks for an order with few states. No one rule suits all problems,
// and ties matter, so it tries several rules from several starts.
type orderer struct {
	*frontier
	spend    func(work int64) bool
	random   *rand.Rand
	starts   []int32   // the primary items
	growths  []float32 // per primary item, before any is passed; least at a corner
	best     order
	tries    int
	retraced float64 // the states of the best order when it was last retraced
	spent    float64
}

const (
	numRules = 5
	// maxTries is a dozen for each rule. On a shuffled Aztec diamond, the hardest
	// case seen, the rule that suits it finds the best forecast about one time in three.
	maxTries = 60
	// workPerState is a tenth or so of what a forecast state costs to sweep.
	workPerState = 12
)

// newOrderer tries the problem's own order and then each rule, or fewer if the
// sweep promises to be short. It tells the states of the best so far.
func newOrderer(r *residue, spend func(work int64) bool, tell func(states float64)) (*orderer, error) {
	o := &orderer{frontier: newFrontier(r), spend: spend, random: rand.New(rand.NewPCG(1, 2))}
	o.best.states, o.retraced = math.Inf(1), math.Inf(1)
	for i := range int32(r.NumPrimary) {
		o.starts, o.growths = append(o.starts, i), append(o.growths, o.growth(i))
	}
	_, err := o.try(o.starts, func(*frontier) int32 { return noItem }, 1)
	for tell(o.best.states); err == nil && o.tries < numRules && o.spent < workPerState*o.best.states; tell(o.best.states) {
		err = o.tryAgain()
	}
	return o, err
}

// improve goes on trying until it has spent so much in all.
func (o *orderer) improve(work float64) (err error) {
	for err == nil && o.tries < maxTries && o.spent < work {
		if o.best.states < 0.9*o.retraced {
			err = o.retrace()
		} else if err = o.tryAgain(); o.tries%3 == 0 {
			o.retraced = math.Inf(1) // luck may do better this time
		}
	}
	return err
}

// retrace goes through the best order backwards, and then through the outcome backwards. A greedy
// rule takes a cheap item long before its neighbours, and this moves it to where they are.
func (o *orderer) retrace() error {
	// The way back may be worse, and yet lead to a better way forward.
	const slack, dearest = 100, 2
	items := o.best.items
	o.retraced = o.best.states
	for range 2 {
		items = slices.Clone(items)
		slices.Reverse(items)
		built, err := o.try(items[:min(len(items), 1)], following(items, dearest*o.random.Float32()), slack)
		if items = built.items; items == nil {
			return err
		}
	}
	return nil
}

func (o *orderer) tryAgain() error {
	o.random.Shuffle(len(o.starts), func(a, b int) { o.starts[a], o.starts[b] = o.starts[b], o.starts[a] })
	slices.SortStableFunc(o.starts, func(a, b int32) int { return cmp.Compare(int(o.growths[a]*64), int(o.growths[b]*64)) })
	o.work += 200 * len(o.starts)
	_, err := o.try(nil, o.rule(o.tries), 1)
	o.tries++
	return err
}

func (o *orderer) rule(n int) rule {
	side := math.Sqrt(float64(o.NumPrimary))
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

// try builds the order that begins with some items and goes on by a rule, and
// keeps it if it is the best. It returns none that has slack times the states of the best.
func (o *orderer) try(opening []int32, next rule, slack float64) (built order, err error) {
	o.reset()
	for start := 0; built.states < slack*o.best.states; {
		i := int32(noItem)
		if len(opening) > 0 {
			i, opening = opening[0], opening[1:]
		} else if o.passed > 0 {
			i = next(o.frontier)
		}
		for ; i == noItem && start < len(o.starts); start++ {
			if o.left(o.starts[start]) > 0 {
				i = o.starts[start]
			}
		}
		if i == noItem {
			if built.states < o.best.states {
				o.best = built
			}
			return built, nil
		}
		if o.left(i) > 0 {
			states := o.states()
			if o.items[i].most > 1 {
				states *= float64(o.left(i)) // a step for each option
			}
			built = order{append(built.items, i), append(built.forecasts, states), built.states + states}
			o.pass(i)
		}
		work := 3*o.work/2 + 100
		if o.work, o.spent = 0, o.spent+float64(work); !o.spend(int64(work)) {
			return order{}, errStopped
		}
	}
	return order{}, nil
}

// leastGrowth picks the item of the frontier that widens it least. Each pays up
// to youthCost bits for having joined late, which keeps the edge straight.
func leastGrowth(youthCost float32) rule {
	return func(f *frontier) int32 {
		return f.cheapest(func(rank int, i int32) float32 {
			return f.growth(i) + youthCost*float32(rank)/float32(len(f.primary))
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
		best, least := items[0], min(f.growth(items[0]), cheap)
		for _, i := range items[1:min(len(items), horizon)] {
			if f.left(i) > 0 {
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
	best, least := int32(noItem), float32(math.Inf(1))
	for _, i := range o.starts[:min(len(o.starts), maxItems)] {
		if f.marks[i].decided == 0 && f.size(i) > 0 && f.size(i) <= f.hubSize {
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

// cheapest returns the first primary item of the frontier that costs least. It
// passes over hubs and those that are barely touched, which are the dearest to price.
func (f *frontier) cheapest(cost func(rank int, i int32) float32) int32 {
	share := func(i int32) float32 { return float32(f.marks[i].decided) / float32(f.size(i)) }
	var greatest float32
	for _, i := range f.primary {
		greatest = max(greatest, share(i))
	}
	best, least := int32(noItem), float32(math.Inf(1))
	for rank, i := range f.primary {
		if share(i) >= 0.3*greatest && f.left(i) <= f.hubSize {
			if c := cost(rank, i); c < least-tolerance {
				best, least = i, c
			}
		}
	}
	f.work += 8 * len(f.primary)
	return best
}
