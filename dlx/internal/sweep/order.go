package sweep

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// An order lists pivots, so that each option has one of them.
type order struct {
	items []int32
	// forecasts has the states expected at each item, and states their sum.
	forecasts []float64
	states    float64
}

// An orderer looks for an order with few states. No one rule suits all problems,
// and ties matter, so it tries several rules from several starts.
type orderer struct {
	*frontier
	spend    func(work int64) bool
	random   *rand.Rand
	starts   []int32   // the pivots
	growths  []float32 // per pivot, before any is passed; least at a corner
	best     order
	tries    int
	retraced float64 // the states of the best order when it was last retraced
	spent    float64
}

const (
	// maxTries is a dozen for each rule. On a shuffled Aztec diamond, the hardest
	// case seen, the rule that suits it finds the best forecast about one time in three.
	maxTries = 60
	// workPerState is a tenth or so of what a forecast state costs to sweep.
	workPerState = 12
)

// newOrderer tries the problem's own order and then all rules but one, or fewer if the
// sweep promises to be short. It tells the states of the best so far.
func newOrderer(r *residue, spend func(work int64) bool, tell func(states float64)) (*orderer, error) {
	o := &orderer{frontier: newFrontier(r), spend: spend, random: rand.New(rand.NewPCG(1, 2))}
	o.best.states, o.retraced = math.Inf(1), math.Inf(1)
	o.growths = slices.Repeat([]float32{1e6}, r.NumItems) // a hub comes last
	for i := range int32(r.NumItems) {
		if r.items[i].pivot {
			if o.starts = append(o.starts, i); !o.isHub(i) {
				o.growths[i] = o.growth(i)
			}
		}
	}
	_, err := o.try(func(*frontier) int32 { return noItem }, 1)
	for tell(o.best.states); err == nil && o.tries < numRules-1 && o.spent < workPerState*o.best.states; tell(o.best.states) {
		err = o.tryAgain()
	}
	return o, err
}

// improve goes on trying until it has spent so much in all.
func (o *orderer) improve(work float64) (err error) {
	for err == nil && o.tries < maxTries && o.spent < work {
		if o.best.states < 0.9*o.retraced {
			if err = o.straighten(); err == nil {
				err = o.retrace()
			}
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
		built, err := o.try(following(items, dearest*o.random.Float32()), slack)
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
	_, err := o.try(o.rule(o.tries), 1)
	o.tries++
	return err
}

// try builds an order by a rule, and keeps it if it is the best. It returns
// none that has slack times the states of the best.
func (o *orderer) try(next rule, slack float64) (built order, err error) {
	o.reset()
	for start := 0; built.states < slack*o.best.states; {
		i := next(o.frontier)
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
		states := o.pass(i)
		built = order{append(built.items, i), append(built.forecasts, states), built.states + states}
		if !o.charge(3*o.work/2 + 100) {
			return order{}, errStopped
		}
	}
	return order{}, nil
}

func (o *orderer) charge(work int) bool {
	o.work, o.spent = 0, o.spent+float64(work)
	return o.spend(int64(work))
}
