package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A network is the variables and constraints of a shape.
type network struct {
	size      int
	allValues set
	allCells  cellSet

	initial []set        // per variable, its domain in an empty grid
	degrees []float32    // per variable, its activity before any conflict
	sees    []cellSet    // per cell, those that must differ from it
	peers   [][]variable // per variable, the same as a list

	arcs     []arc
	arcsFrom [][]int32 // per variable

	propagators []propagator
	wakes       []uint64 // per variable, a bit for each of its propagators
}

// A builder makes a network.
type builder struct {
	network
	units    []unit
	stages   [numStages][]scoped
	distinct map[*primitive.Relation]*primitive.Relation
}

// The stages of propagation. A propagator runs only when those of the cheaper stages have nothing to do.
const (
	unitStage = iota
	cageStage
	boundStage
	exactStage
	automatonStage
	numStages
)

type scoped struct {
	propagator
	scope []variable
}

// NewSolver returns a solver for grids with some units and a system of further constraints.
func NewSolver[C ~int32](units [][]C, system *primitive.System) *Solver {
	cells := system.Size * system.Size
	b := &builder{distinct: map[*primitive.Relation]*primitive.Relation{}}
	b.size, b.allValues, b.sees = system.Size, 1<<system.Size-1, make([]cellSet, cells)
	for x := range variable(cells) {
		b.allCells.add(x)
		b.addVariable(b.allValues)
	}
	for _, cells := range units {
		b.addGroup(variables(cells))
	}
	for _, cells := range system.Groups {
		b.addGroup(variables(cells))
	}
	for _, t := range system.Tables {
		b.addTable(variable(t.A), variable(t.B), t.Relation)
	}
	for _, cells := range system.Groups {
		b.addRelatedGroup(cells)
	}
	for _, sum := range system.Sums {
		b.addSum(sum, true)
	}
	for _, sum := range b.impliedSums(system.Sums) {
		b.addSum(sum, false)
	}
	for i := range system.Automata {
		a := &system.Automata[i]
		b.add(automatonStage, newAutomaton(a), variables(a.Cells))
	}
	return b.solver()
}

func variables[C ~int32](cells []C) []variable {
	list := make([]variable, len(cells))
	for i, cell := range cells {
		list[i] = variable(cell)
	}
	return list
}

func (b *builder) addVariable(domain set) variable {
	b.initial, b.degrees, b.arcsFrom = append(b.initial, domain), append(b.degrees, 0.1), append(b.arcsFrom, nil)
	return variable(len(b.initial) - 1)
}

func (b *builder) add(stage int, p propagator, scope []variable) {
	b.stages[stage] = append(b.stages[stage], scoped{p, scope})
	for _, x := range scope {
		b.degrees[x] += degreeUnit / float32(len(scope))
	}
}

var degreeUnit = float32(tune("DEGREE", 100)) / 100

func (b *builder) addGroup(cells []variable) {
	group := cellSetOf(cells)
	for _, x := range cells {
		b.sees[x].unite(&group)
		b.sees[x].drop(x)
	}
	if len(cells) == b.size {
		b.units = append(b.units, cells)
		b.add(unitStage, unit(cells), cells)
	} else if len(cells) > b.size {
		b.initial[cells[0]] = 0
	}
}

// addTable must come after every group.
func (b *builder) addTable(x, y variable, r *primitive.Relation) {
	if b.sees[x].has(y) {
		if b.distinct[r] == nil {
			distinct := *r
			for v := range b.size {
				distinct.Forward[v] &^= 1 << v
				distinct.Backward[v] &^= 1 << v
			}
			b.distinct[r] = &distinct
		}
		r = b.distinct[r]
	}
	for _, a := range [...]arc{{x, y, &r.Forward, &r.Backward}, {y, x, &r.Backward, &r.Forward}} {
		b.arcs, b.arcsFrom[a.from] = append(b.arcs, a), append(b.arcsFrom[a.from], int32(len(b.arcs)))
		b.degrees[a.from] += degreeUnit / 4
	}
}

// addRelatedGroup makes a cage of a group whose every two cells have a table, as a renban's do.
func (b *builder) addRelatedGroup(group []primitive.Cell) {
	var related [primitive.MaxValues]set // per value, those that may be in the group with it
	for i, x := range group {
		for _, y := range group[:i] {
			j := slices.IndexFunc(b.arcsFrom[x], func(j int32) bool { return b.arcs[j].to == variable(y) })
			if j < 0 {
				return
			}
			for v, a := 0, b.arcs[b.arcsFrom[x][j]]; v < b.size; v++ {
				related[v] |= set(a.forward[v] | a.backward[v])
			}
		}
	}
	b.addCage(variables(group), appendCombinations(nil, 0, b.allValues, len(group), func(chosen set, _ int) bool {
		return chosen == 0 || (chosen &^ related[chosen.last()]).single()
	}))
}

var complementMost = tune("COMP", 9)

// addCage adds a cage, unless it has too many combinations. The rest of a unit
// that it lies in is a cage too, with the same choice.
func (b *builder) addCage(cells []variable, combinations []set) bool {
	if len(combinations) > maxCombinations || len(cells) > b.size {
		return false
	}
	choice := b.addVariable(1<<len(combinations) - 1)
	b.add(cageStage, newCage(cells, choice, combinations), append(slices.Clip(cells), choice))
	inside := cellSetOf(cells)
	for _, u := range b.units {
		if !slices.Contains(u, cells[0]) {
			continue
		}
		if rest := cellSetOf(u); len(cells) < b.size && rest.common(&inside) == len(cells) && b.size-len(cells) <= complementMost {
			rest.subtract(&inside)
			others := make([]set, len(combinations))
			for i, values := range combinations {
				others[i] = b.allValues &^ values
			}
			b.add(cageStage, newCage(rest.list(), choice, others), append(rest.list(), choice))
		}
	}
	return true
}

var cageExact = tune("CAGEEXACT", 0)

func (b *builder) addSum(sum primitive.Sum, given bool) {
	terms, total, span := make([]term, len(sum.Terms)), sum.Total, 0
	for i, t := range sum.Terms {
		terms[i] = term{variable(t.Cell), max(t.Weight, -t.Weight), t.Weight < 0}
		total -= min(t.Weight, t.Weight*b.size)
		span += terms[i].weight * (b.size - 1)
	}
	groups := b.group(terms)
	cells := make([]variable, len(terms))
	for i, t := range terms {
		cells[i] = t.x
	}
	if total < 0 || total > span {
		b.initial[cells[0]] = 0
		return
	}
	caged := len(groups) == 1 && len(terms) > 1 && b.addCage(cells, b.combinationsOf(sum))
	if caged && cageExact == 0 {
		return
	}
	if !caged || cageExact&2 != 0 {
		b.add(boundStage, &boundedSum{terms, groups, [2]int{total, span - total}, make([]set, len(terms))}, cells)
	}
	if caged && cageExact&1 == 0 {
		return
	}
	if total > span-total {
		total, terms = span-total, slices.Clone(terms)
		for i := range terms {
			terms[i].mirrored = !terms[i].mirrored
		}
	}
	if total < 64 {
		b.add(exactStage, &exactSum{terms, total, make([]set, len(terms)+1)}, cells)
	}
}

// combinationsOf returns the sets of values that make a sum whose weights are all the same.
func (b *builder) combinationsOf(sum primitive.Sum) []set {
	if sum.Total%sum.Terms[0].Weight != 0 {
		return nil
	}
	return appendCombinations(nil, 0, b.allValues, len(sum.Terms), func(chosen set, more int) bool {
		left := sum.Total / sum.Terms[0].Weight
		for values := chosen; values != 0; values &= values - 1 {
			left -= values.first() + 1
		}
		return more*(chosen.last()+1)+more*(more+1)/2 <= left && left <= more*b.size-more*(more-1)/2
	})
}

// group reorders terms into groups of cells that see each other and have one weight, and returns those.
func (b *builder) group(terms []term) (groups [][]term) {
	for len(terms) > 0 {
		n, seeing := 1, b.sees[terms[0].x]
		for i, t := range terms {
			if seeing.has(t.x) && t.weight == terms[0].weight && t.mirrored == terms[0].mirrored && n < b.size {
				seeing.intersect(&b.sees[t.x])
				terms[n], terms[i] = t, terms[n]
				n++
			}
		}
		groups, terms = append(groups, terms[:n]), terms[n:]
	}
	return groups
}

func (b *builder) solver() *Solver {
	n, all := len(b.initial), slices.Concat(b.stages[:]...)
	words := (len(all) + 63) / 64
	b.wakes, b.peers = make([]uint64, n*words), make([][]variable, n)
	for i, p := range all {
		b.propagators = append(b.propagators, p.propagator)
		for _, x := range p.scope {
			b.wakes[int(x)*words+i/64] |= 1 << (i % 64)
		}
	}
	for x := range b.sees {
		b.peers[x] = b.sees[x].list()
	}
	return &Solver{
		network: b.network, domains: make([]set, n), root: make([]set, n), latest: make([]time, n),
		trail: make([]removal, 0, n*b.size), pending: make([]uint64, words), watches: make([][]watch, n),
		activity: make([]float32, n), bumpedAt: make([]uint64, n), saved: make([]set, n),
		analysis: analysis{blamed: make([]set, n), recent: make([]set, n)},
	}
}
