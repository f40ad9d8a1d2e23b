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

	initial       []set        // per variable, its domain in an empty grid
	firstFavoured int          // the variables from this one up are the combinations of sums
	degrees       []float32    // per variable, its activity before any conflict
	sees          []cellSet    // per cell, those that must differ from it
	peers         [][]variable // per variable, the same as a list

	arcs     []arc
	arcsFrom [][]int32 // per variable

	propagators []propagator
	rounds      [2]round // per cost
	wakes       []uint64 // per variable, a bit for each of its propagators
}

// A builder makes a network.
type builder struct {
	network
	units    []cellSet                                   // those of the layout, then the groups that hold every value
	waiting  [2][]scoped                                 // per cost
	distinct map[*primitive.Relation]*primitive.Relation // each relation without its pairs of equal values
}

type scoped struct {
	propagator
	scope []variable
}

func newNetwork(units [][]variable, system *primitive.System) network {
	cells := system.Size * system.Size
	b := &builder{distinct: map[*primitive.Relation]*primitive.Relation{}}
	b.size, b.allValues, b.sees = system.Size, 1<<system.Size-1, make([]cellSet, cells)
	b.initial = slices.Repeat([]set{b.allValues}, cells+system.Hidden)
	b.arcsFrom = make([][]int32, cells+system.Hidden)
	for x := range variable(cells) {
		b.allCells.add(x)
	}
	for _, cells := range system.Groups {
		units = append(units, variables(cells))
	}
	for _, cells := range units {
		b.addGroup(cells)
		// Beside sums, these take more time than they save.
		if len(cells) == b.size && len(system.Sums) == 0 {
			b.add(costly, &lockedValues{cells: cells}, cells)
		}
	}
	for _, t := range system.Tables {
		b.addTable(variable(t.A), variable(t.B), t.Relation)
	}
	for _, cells := range system.Groups {
		b.addRelatedGroup(cells)
	}
	b.firstFavoured = len(b.initial)
	for _, sum := range slices.Concat(system.Sums, b.impliedSums(system.Sums)) {
		b.addSum(sum)
	}
	for i := range system.Automata {
		a := &system.Automata[i]
		b.add(costly, newAutomaton(a), variables(a.Cells))
	}
	b.finish()
	return b.network
}

func variables[C ~int32](cells []C) []variable {
	list := make([]variable, len(cells))
	for i, cell := range cells {
		list[i] = variable(cell)
	}
	return list
}

func (b *builder) add(c cost, p propagator, scope []variable) {
	b.waiting[c] = append(b.waiting[c], scoped{p, scope})
}

func (b *builder) addGroup(cells []variable) {
	group := cellSetOf(cells)
	for _, x := range cells {
		b.sees[x].unite(&group)
		b.sees[x].drop(x)
	}
	if len(cells) == b.size {
		b.units = append(b.units, group)
		b.add(cheap, unit(cells), cells)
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
		b.arcsFrom[a.from] = append(b.arcsFrom[a.from], int32(len(b.arcs)))
		b.arcs = append(b.arcs, a)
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
		return chosen == 0 || chosen&^(1<<chosen.last())&^related[chosen.last()] == 0
	}))
}

// maxRest is the most cells for which the rest of a unit pays as a cage, measured on 9x9 killers.
const maxRest = 5

// addCage adds a cage, unless it has too many combinations. The rest of a unit
// that it lies in is a cage too, with the same choice.
func (b *builder) addCage(cells []variable, combinations []set) bool {
	if len(combinations) > maxCombinations || len(cells) > b.size {
		return false
	}
	choice := variable(len(b.initial))
	b.initial, b.arcsFrom = append(b.initial, 1<<len(combinations)-1), append(b.arcsFrom, nil)
	b.add(cheap, newCage(cells, choice, combinations), append(slices.Clip(cells), choice))
	if len(cells) == b.size || b.size-len(cells) > maxRest {
		return true
	}
	inside := cellSetOf(cells)
	for _, rest := range b.units {
		if rest.common(&inside) == len(cells) {
			rest.subtract(&inside)
			others := make([]set, len(combinations))
			for i, values := range combinations {
				others[i] = b.allValues &^ values
			}
			b.add(costly, newCage(rest.list(), choice, others), append(rest.list(), choice))
		}
	}
	return true
}

// finish numbers the propagators, and tells each variable its own.
func (b *builder) finish() {
	n, all := len(b.initial), slices.Concat(b.waiting[:]...)
	words, split := (len(all)+63)/64, uint(len(b.waiting[cheap]))
	b.rounds = [...]round{cheap: {end: split}, costly: {start: split, end: uint(len(all))}}
	b.wakes, b.peers, b.degrees = make([]uint64, n*words), make([][]variable, n), make([]float32, n)
	// The search starts where small constraints meet.
	for i, p := range all {
		b.propagators = append(b.propagators, p.propagator)
		for _, x := range p.scope {
			b.wakes[int(x)*words+i/64] |= 1 << (i % 64)
			b.degrees[x] += 2 / float32(len(p.scope))
		}
	}
	for _, a := range b.arcs {
		b.degrees[a.from] += 0.5
	}
	for x := range b.sees {
		b.peers[x] = b.sees[x].list()
	}
}
