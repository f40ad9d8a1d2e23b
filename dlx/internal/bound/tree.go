package bound

import (
	"math"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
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

	relaxation
	goal     Goal
	brancher brancher
	frontier frontier
	root     node
	rootSize int // of the trail
	// rootDual gives rootFloor, and rules out more options each time that the ceiling falls.
	rootDual  *dual
	rootFloor int64
	refuted   bool // at the root
	solution  []cover.Option
}

// A node is the solutions that agree with its decision and with those of its ancestors.
type node struct {
	parent   *node
	decision cover.Decision
	floor    cover.Cost
	basis    *simplex.Basis // that of the parent, while the node waits
	serial   uint64

	// The parent's objective, and how far the decision moves its option's value.
	objective, distance float64
}

// NewTree returns a search of m, which starts with [Tree.Relax]. It calls spend
// with its work, in about nanoseconds, and stops for good if that returns false.
func NewTree(m *engine.Matrix, goal Goal, spend func(work int) bool) *Tree {
	t := &Tree{relaxation: newRelaxation(m, goal.Costs, spend), goal: goal, brancher: newBrancher(m.NumOptions())}
	t.frontier.room = maxFrontierBytes / (bytesPerNode + 8*len(t.items))
	return t
}

// Relax solves the relaxation of the root, and returns the price of each item.
// If it is stopped they are not the best prices, but they still give a true floor.
func (t *Tree) Relax() (prices []float64) {
	prices = make([]float64, t.matrix.NumItems)
	mayHold := t.assumeAll(t.goal.Prefix) && t.start()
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
	t.root.basis, t.rootSize = t.solver.Basis(), len(t.trail)
	return prices
}

const (
	// stepsPerFloor is how often the root's floor is worked out, so that a search cut short has one.
	stepsPerFloor = 300
	// firstPatience is the dead ends that the first dive may meet.
	firstPatience = 20
)

// Refuted reports whether Relax has proved that no solution is under the ceiling.
func (t *Tree) Refuted() bool { return t.refuted }

// Search reports the solutions under the ceiling, and returns false if it was stopped.
//
// It dives from the root, ever more patiently and with ties broken anew, until
// some solution sets a ceiling. Then it turns to the nodes with the lowest floors.
func (t *Tree) Search() (exhausted bool) {
	if t.refuted || t.stopped {
		return t.refuted
	}
	for dive, patience := uint64(1), firstPatience; ; dive, patience = dive+1, patience+patience/2 {
		if t.explore(true, patience) || t.stopped {
			return !t.stopped
		}
		if t.goal.Costs.greatest > 0 {
			return t.explore(false, math.MaxInt)
		}
		t.solver.Perturb(dive)
	}
}

// explore searches the whole tree, unless it is stopped or meets too many dead ends.
func (t *Tree) explore(diving bool, patience int) (exhausted bool) {
	t.brancher.diving = diving
	t.frontier.reset(diving)
	root := t.root
	for n := &root; n != nil; n = t.next() {
		if patience--; patience < 0 {
			return false
		}
		if t.enter(n) {
			t.plunge(n)
		}
		if t.stopped {
			return false
		}
	}
	return true
}

// next returns a waiting node that is under the ceiling, or nil.
func (t *Tree) next() *node {
	for {
		n, lowest := t.frontier.pop()
		if n == nil {
			return nil
		}
		if lowest {
			t.goal.Proved(n.floor)
		}
		if n.floor <= t.goal.Ceiling() {
			return n
		}
	}
}

// enter makes the decisions of a node, and returns false at a dead end.
func (t *Tree) enter(n *node) bool {
	t.undoTo(t.rootSize)
	if !t.tighten(t.rootDual, t.rootFloor, t.goal.Ceiling()) {
		t.frontier.reset(true)
		return false
	}
	t.rootSize = len(t.trail)
	if n.basis != nil {
		t.solver.SetBasis(n.basis)
		n.basis = nil
	}
	for ; n.parent != nil; n = n.parent {
		if !t.assume(n.decision) {
			return false
		}
	}
	return t.propagate()
}

// plunge goes down from the node that has been entered, and leaves the other child of each to wait.
func (t *Tree) plunge(n *node) {
	for n != nil {
		t.Stats.Nodes++
		if !t.solve(t.goal.Ceiling(), t.enoughSteps()) {
			return
		}
		t.brancher.learn(n, t.solver.Objective())
		if t.goal.Costs.greatest > 0 {
			floor := t.floor()
			if n.floor = max(n.floor, t.dual.cost(floor)); !t.tighten(t.dual, floor, t.goal.Ceiling()) {
				return
			}
		}
		n = t.branch(n)
	}
}

// descend makes a decision below a node, and leaves its opposite to wait. It returns nil at a dead end.
func (t *Tree) descend(n *node, d cover.Decision, at point) *node {
	t.Stats.Guesses++
	t.frontier.push(n.child(opposite(d), at), at.basis)
	if !t.decide(d) {
		return nil
	}
	return n.child(d, at)
}

// A point is the solver's answer at a node, as it concerns one option.
type point struct {
	basis            *simplex.Basis
	objective, value float64
}

func (n *node) child(d cover.Decision, at point) *node {
	return &node{parent: n, decision: d, floor: n.floor, objective: at.objective, distance: distance(d, at.value)}
}

func distance(d cover.Decision, value float64) float64 {
	if d.Excluded {
		return value
	}
	return 1 - value
}

func opposite(d cover.Decision) cover.Decision {
	return cover.Decision{Option: d.Option, Excluded: !d.Excluded}
}

// follow decides every open option as the solver's whole values say, first those
// that it takes. What they force is checked as always, so the result is a solution.
func (t *Tree) follow(n *node, at point) {
	for _, exclude := range []bool{false, true} {
		for option := range cover.Option(len(t.verdicts)) {
			if t.verdicts[option] == open && (exclude || t.solver.Value(int32(option)) > 0.5) {
				if n = t.descend(n, cover.Decision{Option: option, Excluded: exclude}, at); n == nil {
					return
				}
			}
		}
	}
	t.solution = t.solution[:0]
	for option, verdict := range t.verdicts {
		if verdict == taken {
			t.solution = append(t.solution, cover.Option(option))
		}
	}
	t.goal.Found(t.solution)
}
