// Package probe estimates the size of a search tree from random walks.
//
// A lone probe that chose among 4, 3 and 5 branches stands for 60 nodes (Knuth, Estimating
// the efficiency of backtrack programs, 1975). That is unbiased, but on a hard tree nearly
// all the solutions lie where few probes go, and so nearly every estimate is too low.
//
// Here the probes are a population that is resampled by weight at each level. One that
// stands for far more than the others did there splits, and one that stands for far less
// dies, but for a chance that makes up for it. They go one after another, depth first, so
// that no state is ever copied or replayed (Grassberger, Pruned-enriched Rosenbluth method, 1997).
package probe

import (
	"math"
	"math/rand/v2"

	"example.com/exactcover/dlx/internal/sets"
)

// A Population sends probes down a tree, and learns from each what a usual weight is.
type Population struct {
	tree   *Tree
	random *rand.Rand
	goOn   func() bool
	probes float64
	levels []level

	options []sets.Option // a stack, with those of each node on the way
	size    Size
}

// A level is the nodes that have taken equally many options.
type level struct {
	// logTotal is the logarithm of the weight of all that have come to it, which may not fit in a float.
	logTotal float64
	reached  bool
	branches float64 // that they have tried
}

// A Size is what a tree has. Nodes are the options taken.
type Size struct{ Solutions, Nodes float64 }

// NewPopulation returns one for the tree below where t stands. Probes stop once goOn returns false.
func NewPopulation(t *Tree, random *rand.Rand, goOn func() bool) *Population {
	return &Population{tree: t, random: random, goOn: goOn}
}

// Probe returns an estimate that is unbiased, unless it has been stopped.
func (p *Population) Probe() Size {
	p.probes++
	p.size = Size{}
	p.visit(0, len(p.tree.Chosen), 0, -1)
	return p.size
}

// visit is at a node that stands for so many, and has just taken some options. No primary item
// before first has any left, and its parent was at the level above.
func (p *Population) visit(logWeight float64, taken int, first int32, above int) {
	t, weight := p.tree, math.Exp(logWeight)
	if p.count(weight, taken); t.Solved() {
		if t.accepted() {
			p.size.Solutions += weight
		}
		return
	}
	start, here := len(p.options), len(t.Chosen)
	for here >= len(p.levels) {
		p.levels = append(p.levels, level{})
	}
	var branches int
	p.options, branches, first = t.Branches(p.options, first)
	options, before := p.options[start:], t.Mark()
	spacing := float64(branches)
	if here != above {
		spacing /= p.levels[here].deserves(logWeight, p.probes, float64(branches))
	}
	logWeight += math.Log(spacing)
	for at := p.random.Float64() * spacing; at < float64(branches) && p.goOn(); at += spacing {
		p.levels[here].branches++
		if alive := t.Enter(options, int(at)); alive {
			p.visit(logWeight, len(t.Chosen)-int(before.Chosen), first, here)
		} else {
			p.count(math.Exp(logWeight), len(t.Chosen)-int(before.Chosen))
		}
		t.Restore(before)
	}
	p.options = p.options[:start]
}

func (p *Population) count(weight float64, taken int) {
	if taken > 0 { // the weight may be infinite
		p.size.Nodes += weight * float64(taken)
	}
}

// deserves returns how many branches a node is to try, on average. A level tries about one for each probe.
func (l *level) deserves(logWeight, probes, branches float64) float64 {
	if !l.reached {
		l.logTotal, l.reached = logWeight, true
	} else {
		l.logTotal = max(l.logTotal, logWeight) + math.Log1p(math.Exp(-math.Abs(l.logTotal-logWeight)))
	}
	share := probes * math.Exp(logWeight-l.logTotal)
	// After a find that dwarfs all before it, splitting must not go on for long.
	if l.branches > 2*probes {
		return min(share, 1)
	}
	return min(share, branches)
}
