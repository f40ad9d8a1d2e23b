package bitmatrix

// A gauge guesses how much of a bulk count is done, which may take many times its forecast.
// Each node on the stack has a share of the subtree, and hands it on to its children.
type gauge struct {
	broods []brood // from the bottom of the stack
	done   float64
}

// A brood is the nodes that are left from one round.
type brood struct {
	nodes int
	each  float64 // their share
}

// replace follows a round that has taken some nodes from the stack, and made others.
func (g *gauge) replace(taken, made int) {
	share := 0.0
	for left := taken; left > 0; {
		top := &g.broods[len(g.broods)-1]
		n := min(left, top.nodes)
		share += float64(n) * top.each
		if left, top.nodes = left-n, top.nodes-n; top.nodes == 0 {
			g.broods = g.broods[:len(g.broods)-1]
		}
	}
	// Dead ends count for nothing while the tree still widens.
	each := share / float64(max(taken, made))
	if g.done += share - each*float64(made); made > 0 {
		g.broods = append(g.broods, brood{made, each})
	}
}
