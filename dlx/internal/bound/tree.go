package bound

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/simplex"
)

// A Goal says what a search looks for. With threads, any of them may call its functions.
type Goal struct {
	Prefix []cover.Decision
	Costs  *Costs
	// Ceiling returns the greatest cost that is still wanted. It never rises.
	Ceiling func() cover.Cost
	// Found is lent each solution. One may come more than once.
	Found func(solution []cover.Option)
	// Proved is given costs that no solution is below, apart from those that have
	// been found and those that are above the ceiling.
	Proved func(floor cover.Cost)
}

// A Tree is a branch and bound that solves the relaxation at every node.
type Tree struct {
	// Stats count nodes and guesses.
	Stats engine.Stats

	*relaxation
	sets     *sets.Sets
	goal     Goal
	brancher brancher
	frontier frontier
	root     node
	rootMark sets.Mark
	// rootDual gives rootFloor, and rules out more options each time that the ceiling falls.
	rootDual  *dual
	rootFloor int64
	lowest    cover.Cost // the floor of the latest node that had the lowest
	dived     int64      // the work of dives
	refuted   bool       // at the root
}

// NewTree returns a search of m, which starts with [Tree.Relax]. It calls spend
// with its work, in about nanoseconds, and stops for good if that returns false.
func NewTree(m *engine.Matrix, goal Goal, spend func(work int) bool) *Tree {
	t := &Tree{relaxation: newRelaxation(m, goal.Costs, spend), sets: sets.New(m), goal: goal, brancher: newBrancher(m.NumOptions())}
	t.frontier.room, t.frontier.ranked.Before = maxFrontierBytes, lowerFloor
	return t
}

// Relax solves the relaxation of the root, and returns the price of each item.
// If it is stopped they are not the best prices, but they still give a true floor.
func (t *Tree) Relax() (prices []float64) {
	prices = make([]float64, t.matrix.NumItems)
	mayHold := t.sets.Load(nil, nil) && t.sets.Force() && !slices.ContainsFunc(t.goal.Prefix, func(d cover.Decision) bool { return !t.decide(d) })
	t.noteVerdicts()
	mayHold = mayHold && t.balances()
	for steps := 0; mayHold && steps < t.enoughSteps(); steps += stepsPerFloor {
		if mayHold = t.solve(t.goal.Ceiling(), stepsPerFloor); !mayHold {
			break
		}
		t.rootFloor = t.floor()
		t.root.floor = t.dual.cost(t.rootFloor)
		t.goal.Proved(t.root.floor)
		if copy(prices, t.byItem); t.status != simplex.OutOfSteps {
			break
		}
	}
	t.refuted = !mayHold && !t.stopped
	t.rootDual, t.dual = t.dual, newDual(t.matrix, t.goal.Costs)
	t.lowest = t.root.floor
	t.root.basis, t.rootMark = t.solver.Basis(), t.sets.Mark()
	return prices
}

const (
	// stepsPerFloor is how often the root's floor is worked out, so that a search cut short has one.
	stepsPerFloor = 300
	// The dead ends that the first dive may meet, and a later one. Dives get one part
	// in divePart of the work, which on airline crew problems brought the first
	// solution within 2% of the optimum twice as soon as no later dives did.
	firstPatience = 20
	laterPatience = 5
	divePart      = 4
)

// Spent returns the work so far.
func (t *Tree) Spent() int64 { return t.spent }

// Refuted reports whether Relax has proved that no solution is under the ceiling.
func (t *Tree) Refuted() bool { return t.refuted }

// Search reports the solutions under the ceiling, and returns false if it was stopped.
func (t *Tree) Search() (exhausted bool) {
	if t.refuted || t.stopped {
		return t.refuted
	}
	// Where all solutions are equally good, diving is all there is to do: ever more
	// patiently, and with ties broken anew.
	for seed, patience := uint64(1), firstPatience; !t.dive(t.root, patience) && !t.stopped; seed++ {
		if t.goal.Costs.greatest > 0 {
			t.searchBestFirst()
			break
		}
		t.solver.Perturb(seed)
		patience += patience / 2
	}
	return !t.stopped
}

// dive searches below a node depth first, for solutions rather than for a proof.
// It returns false if it has run out of patience with dead ends.
func (t *Tree) dive(from node, patience int) (exhausted bool) {
	waiting, before := t.frontier, t.spent
	t.frontier, t.brancher.diving = frontier{}, true
	defer func() { t.frontier, t.brancher.diving, t.dived = waiting, false, t.dived+t.spent-before }()
	for n := &from; n != nil && !t.stopped; n = t.next() {
		if patience--; patience < 0 {
			return false
		}
		t.plunge(n)
	}
	return true
}

// searchBestFirst turns each time to the node with the lowest floor, and now and then dives from it.
func (t *Tree) searchBestFirst() {
	for n := &t.root; n != nil && !t.stopped; n = t.next() {
		if t.dived*divePart > t.spent || !t.dive(*n, laterPatience) {
			t.plunge(n)
		}
	}
}

// next returns a waiting node that is under the ceiling, or nil.
func (t *Tree) next() *node {
	for {
		n, lowest := t.frontier.pop()
		if n == nil {
			return nil
		}
		if lowest {
			t.lowest = n.floor
			t.goal.Proved(n.floor)
		}
		if n.floor <= t.goal.Ceiling() {
			return n
		}
	}
}

// enter makes the decisions of a node, and returns false at a dead end.
func (t *Tree) enter(n *node) bool {
	t.sets.Restore(t.rootMark)
	if t.noteVerdicts(); !t.tighten(t.rootDual, t.rootFloor) {
		return false
	}
	t.rootMark = t.sets.Mark()
	if n.basis != nil {
		t.solver.SetBasis(n.basis)
		n.basis = nil
	}
	for ; n.parent != nil; n = n.parent {
		if !t.decide(n.decision) {
			return false
		}
	}
	return true
}

// plunge goes down from a node, and leaves the other child of each to wait.
func (t *Tree) plunge(n *node) {
	if !t.enter(n) {
		return
	}
	for first := n; n != nil; {
		t.Stats.Nodes++
		if t.noteVerdicts(); !t.solve(t.goal.Ceiling(), t.enoughSteps()) {
			return
		}
		t.brancher.learn(n, t.solver.Objective())
		if t.goal.Costs.greatest > 0 {
			floor := t.floor()
			if n.floor = max(n.floor, t.dual.cost(floor)); !t.tighten(t.dual, floor) {
				return
			}
		}
		if n != first && t.frontier.hasRoom() && t.unpromising(n) {
			t.frontier.push(n, t.solver.Basis())
			return
		}
		n = t.branch(n)
	}
}

// unpromising reports whether a node is nearer to the ceiling than to the lowest
// floor. It had better wait, for a cheaper solution may yet prune it.
func (t *Tree) unpromising(n *node) bool { return n.floor-t.lowest > (t.goal.Ceiling()-t.lowest)/2 }

// descend makes a decision below a node, and leaves its opposite to wait. It returns nil at a dead end.
func (t *Tree) descend(n *node, d cover.Decision, at point) *node {
	t.Stats.Guesses++
	t.frontier.push(n.child(opposite(d), at), at.basis)
	if !t.decide(d) {
		return nil
	}
	return n.child(d, at)
}

// follow decides every open option as the solver's whole values say, first those
// that it takes. What they force is checked as always, so the result is a solution.
func (t *Tree) follow(n *node, at point) {
	for _, exclude := range []bool{false, true} {
		for option := range cover.Option(len(t.verdicts)) {
			if t.isOpen(option) && (exclude || t.solver.Value(int32(option)) > 0.5) {
				if n = t.descend(n, cover.Decision{Option: option, Excluded: exclude}, at); n == nil {
					return
				}
			}
		}
	}
	t.goal.Found(slices.Sorted(slices.Values(t.sets.AppendChosen(nil, sets.Mark{}))))
}
