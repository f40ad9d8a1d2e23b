package bitmatrix

import "example.com/exactcover/dlx/internal/unchecked"

// A bulkCounter counts the solutions of a subtree, without naming them. It keeps a stack
// of nodes. Each round takes up to 512 from the top, judges them all at once, and
// pushes their children. The layout is that of the matrix at the subtree's root.
type bulkCounter struct {
	matrix matrix // has no bit sets
	layout layout
	planes planes
	picks  []pick
	trial  trial

	stack   [][]uint64 // per word of a node
	top     int
	gauge   gauge
	parents [][lanes]uint64 // per word: the nodes of the round
}

const (
	// mostPicks is the most children that the nodes of a round may have.
	mostPicks = 30 * lanes
	// mostWords bounds the stack, and each table of the layout.
	mostWords = 1 << 20
)

// A subtotal is what a bulk count has found.
type subtotal struct{ solutions, nodes, guesses uint64 }

// countInBulk reports whether it has counted below s. It has not if the subtree is too
// large, or holds a solution that the job wants to see. more is false to stop.
// The subtree stands for so many branches, from the one at which the path ends.
func (e *Engine) countInBulk(m *matrix, s state, branches int32) (counted, more bool) {
	defer e.job.EndLongStep()
	if !e.job.BeginLongStep() {
		return true, false
	}
	b := &e.bulk
	spent, round, ok := b.start(m, m.remainder(s), m.colorRows > 0 && b.trial.begin(e.paid))
	e.unpaid += spent
	var sum subtotal
	wanted := e.job.WantsSolution()
	// A limit of 0 wraps round to none.
	for ok && b.top > 0 && sum.solutions <= e.job.Limit-1 {
		steps, fits := b.round(&sum)
		ok = fits && (!wanted || sum.solutions == 0) && sum.guesses <= bulkBudget
		e.job.Fraction = float64(branches) * b.gauge.done
		cost := round * (1 + steps) / 2
		if spent = min(spent+cost, 1<<30); !e.pay(cost) {
			return true, false
		}
	}
	if !ok {
		// Otherwise it might fail in the same way at each node on the way down.
		e.forecasts.rest = spent / 2
		return false, true
	}
	e.charge(&b.matrix, sum.nodes, sum.guesses)
	return true, e.job.Add(sum.solutions)
}

// start stacks a node of m. It returns the cost of that and of a round, and whether the node can be counted in bulk.
func (b *bulkCounter) start(m *matrix, rest *remainder, withSupports bool) (spent, round int, ok bool) {
	l, p := &b.layout, &b.planes
	b.matrix.adopt(m, rest)
	if spent, round = b.matrix.costOfBulk(len(rest.options), len(rest.items)); !l.load(&b.matrix) {
		return spent, round, false
	}
	if withSupports {
		l.listSupports(&b.matrix)
		spent += 4 * b.costOfSupports()
	}
	options, items := len(b.matrix.options)+1, len(l.items)
	p.flags, p.live = sized(p.flags, 2*lanes*l.words), zeroed(p.live, planeWords*options)
	p.wanted, p.only = sized(p.wanted, planeWords*items), sized(p.only, planeWords*items)
	p.options, p.takers, b.picks = sized(p.options, options), sized(p.takers, options), sized(b.picks, mostPicks+2*lanes)
	b.stack, b.parents, b.top = sized(b.stack, l.words), sized(b.parents, l.words), 0
	b.makeRoom(1)
	for _, words := range b.stack {
		words[0] = 0
	}
	b.top, b.gauge = 1, gauge{broods: append(b.gauge.broods[:0], brood{1, 1})}
	return spent, round + b.costOfSupports(), true
}

// makeRoom lets n more nodes be pushed, and then all lanes be filled from any place.
func (b *bulkCounter) makeRoom(n int) {
	for w, words := range b.stack {
		if len(words) < b.top+n+lanes {
			b.stack[w] = append(words, make([]uint64, b.top+n+4*lanes)...)
		}
	}
}

// round returns the steps that it took, and false if the nodes have too many children.
func (b *bulkCounter) round(sum *subtotal) (steps int, ok bool) {
	p, tier := &b.planes, b.matrix.tier
	n := min(b.top, lanes)
	b.top -= n
	for w := range b.parents {
		tier.transpose(p.flagsOf(w), (*[lanes]uint64)(b.stack[w][b.top:]))
	}
	for k := range p.busy {
		p.busy[k] = 1<<((n+planeWords-1-k)/planeWords) - 1
	}
	// While most nodes have forced options, it is quicker to let the others wait than to go through the stack.
	const mostSteps = 16
	listed := b.step(sum)
	for steps = 1; steps < mostSteps && 2*int(p.forced.count()) > n; steps++ {
		listed = b.step(sum)
	}
	if b.layout.lacking {
		tier.trim(p, listed)
	}
	for w := range b.parents {
		tier.transpose(&b.parents[w], p.flagsOf(w))
	}
	// A node that has taken its forced options goes back as it is.
	p.options[listed], p.takers[listed] = int32(len(b.matrix.options)), p.forced
	made := tier.spread(p, b.picks, listed+1)
	b.push(b.picks[:made])
	b.gauge.replace(n, made)
	sum.solutions += p.solved.count()
	children := uint64(made) - p.forced.count()
	sum.nodes, sum.guesses = sum.nodes+children, sum.guesses+children-p.branching.count()
	return steps, made < mostPicks && b.top*len(b.stack) < mostWords
}

// step judges the nodes, and has them take their forced options. It returns the number of options listed for the others.
func (b *bulkCounter) step(sum *subtotal) (listed int) {
	l, p, tier := &b.layout, &b.planes, b.matrix.tier
	tier.barColors(p, l)
	if listed = tier.findLive(p, l); len(l.supports.list) > 0 {
		listed = b.dropUnsupported()
	}
	tier.judge(p, l)
	// With multiplicities, a solution may go on with any option that is still live.
	copy(p.wanted[len(p.wanted)-planeWords:], p.solved[:])
	if listed = tier.findTakers(p, l, listed); listed > 0 {
		sum.nodes += uint64(tier.force(p, l, listed))
	}
	for k := range p.busy {
		p.busy[k] = p.forced[k] | p.branching[k] | p.solved[k]
	}
	return listed
}

// push stacks a child for each pick. With multiplicities it excludes the options of its elder siblings.
func (b *bulkCounter) push(picks []pick) {
	b.makeRoom(len(picks))
	for w := range b.parents {
		l, nodes, children := &b.layout, &b.parents[w], b.stack[w][b.top:]
		switch {
		case w >= l.firstSelfWord:
			excludeInTurn(children, nodes, picks, l.sets[w])
		case len(l.steps[w]) > 0:
			setAndStep(children, nodes, picks, l.sets[w], l.steps[w])
		default:
			set(children, nodes, picks, l.sets[w])
		}
	}
	b.top += len(picks)
}

// These three make one word of each child. Each is kept out of line, where it has the registers to itself.

//go:noinline
func set(children []uint64, nodes *[lanes]uint64, picks []pick, sets []uint64) {
	children, flags := children[:len(picks)], unchecked.View(sets)
	for i, p := range picks {
		children[i] = nodes[p%lanes] | *flags.At(int32(p / lanes))
	}
}

//go:noinline
func setAndStep(children []uint64, nodes *[lanes]uint64, picks []pick, sets, steps []uint64) {
	children, flags, step := children[:len(picks)], unchecked.View(sets), unchecked.View(steps)
	for i, p := range picks {
		node, option := nodes[p%lanes], int32(p/lanes)
		children[i] = node | *flags.At(option) | node&*step.At(option)<<1
	}
}

//go:noinline
func excludeInTurn(children []uint64, nodes *[lanes]uint64, picks []pick, sets []uint64) {
	children, flags := children[:len(picks)], unchecked.View(sets)
	for i, p := range picks {
		node := nodes[p%lanes] | *flags.At(int32(p / lanes))
		children[i], nodes[p%lanes] = node, node
	}
}
