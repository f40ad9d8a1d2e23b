package bound

import (
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/simplex"
)

// A node is the solutions that agree with its decision and with those of its ancestors.
type node struct {
	parent   *node
	decision cover.Decision
	floor    cover.Cost
	basis    *simplex.Basis // that of the parent, while the node waits
	serial   uint64
	bytes    int // charged to the frontier

	// The parent's objective, and how far the decision moves its option's value.
	objective, distance float64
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
