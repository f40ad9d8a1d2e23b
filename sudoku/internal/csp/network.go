package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A network is the variables and constraints of a shape.
type network struct {
	size      int // how many values the board has
	cells     int
	allValues set

	initial []set        // per variable, its domain in an empty grid
	roles   []role       // per variable
	degrees []float32    // per variable, its activity before any conflict
	sees    []cellSet    // per cell, those that must differ from it
	peers   [][]variable // per variable, the same as a list

	arcs     []arc
	arcsFrom [][]int32 // per variable

	propagators []propagator
	rounds      [costs]round
	wakes       [][]wake // per variable
}

// A role says what a variable is to the search.
type role uint8

const (
	plain       role = iota
	combination      // of a sum, which is worth deciding early
	label            // of a region, which is worth deciding late, since it only names what the matches settle
	loose            // a grid may leave it several values, so no count may branch on it
	roles            // how many there are
)

// A wake has a bit for each of 64 propagators that a variable is in.
type wake struct {
	bits uint64
	word int32
}

// A house is cells that hold each of some values once.
type house struct {
	cells  cellSet
	values set
	kind   primitive.UnitKind
}

// A builder makes a network.
type builder struct {
	network
	model   *primitive.Model
	houses  []house
	waiting [costs][]scoped

	// What constraints share.
	links    map[linkKey][2]*mapping
	mappings map[tableKey][2]*mapping
	chains   map[*primitive.Relation]primitive.Automaton
	machines map[*[]primitive.Arc]*machine
	cages    map[uint64]*cage // by a hash of their combinations
	spare    []uint64         // for cell sets
}

type scoped struct {
	propagator
	scope []variable
}

// newNetwork returns the network of a model whose grid has only some of its values.
func newNetwork(m *primitive.Model, gridValues set) network {
	b := &builder{model: m, mappings: map[tableKey][2]*mapping{}, links: map[linkKey][2]*mapping{},
		chains: map[*primitive.Relation]primitive.Automaton{}, machines: map[*[]primitive.Arc]*machine{}, cages: map[uint64]*cage{}}
	b.size, b.cells, b.allValues = m.Values, m.Cells, 1<<m.Values-1
	b.addVariables(gridValues)
	for _, unit := range m.Units {
		b.addGroup(unit.Kind, variables(unit.Cells))
	}
	for _, cells := range m.Groups {
		b.addGroup(primitive.Other, variables(cells))
	}
	b.shareSight()
	for _, t := range m.Tables {
		b.addTable(variable(t.A), variable(t.B), t.Relation)
	}
	for _, cells := range m.Groups {
		b.addRelatedGroup(cells)
	}
	for _, sum := range slices.Concat(m.Sums, b.impliedSums(m.Sums)) {
		b.addSum(sum, always)
	}
	for _, a := range m.Automata {
		if len(a.Cells) > 1 {
			b.addAutomaton(a, always)
		}
	}
	for _, choice := range m.Choices {
		b.addChoice(choice, always)
	}
	for _, match := range m.Matches {
		b.addMatch(match)
	}
	for _, piece := range m.Pieces {
		b.addPiece(piece)
	}
	for _, p := range m.Partitions {
		b.addPartition(p)
	}
	b.finish()
	return b.network
}

func (b *builder) addVariables(gridValues set) {
	m := b.model
	b.initial, b.roles, b.arcsFrom = make([]set, m.Variables()), make([]role, m.Variables()), make([][]int32, m.Variables())
	for x := range b.initial {
		if b.initial[x] = set(m.Domain(primitive.Cell(x))); x < m.GridCells {
			b.initial[x] &= gridValues
		}
	}
	for _, x := range m.Loose {
		b.roles[x] = loose
	}
	for _, a := range m.Automata {
		if len(a.Cells) == 1 {
			b.initial[a.Cells[0]] &= allowedBy(a)
		}
	}
	b.sees = make([]cellSet, b.cells)
	for x := range b.sees {
		b.sees[x] = b.newSet()
	}
}

// allowedBy returns the values that an automaton of one cell accepts.
func allowedBy(a primitive.Automaton) (values set) {
	for _, arc := range a.Arcs[0] {
		values |= set(arc.Values)
	}
	return values
}

func (b *builder) newVariable(domain set, r role) variable {
	b.initial, b.roles, b.arcsFrom = append(b.initial, domain), append(b.roles, r), append(b.arcsFrom, nil)
	return variable(len(b.initial) - 1)
}

// valuesOf returns the values that any of some cells may have.
func (b *builder) valuesOf(cells []variable) (values set) {
	for _, x := range cells {
		values |= b.initial[x]
	}
	return values
}

func variables(cells []primitive.Cell) []variable {
	list := make([]variable, len(cells))
	for i, cell := range cells {
		list[i] = variable(cell)
	}
	return list
}

func (b *builder) add(c cost, p propagator, scope []variable) {
	b.waiting[c] = append(b.waiting[c], scoped{p, scope})
}

func (b *builder) addGroup(kind primitive.UnitKind, cells []variable) {
	group, values := b.newSet(cells...), b.valuesOf(cells)
	for _, x := range cells {
		b.sees[x].unite(group).drop(x)
	}
	if len(cells) > values.len() {
		b.initial[cells[0]] = 0
	}
	if len(cells) != values.len() {
		return
	}
	b.houses = append(b.houses, house{group, values, kind})
	b.add(cheap, &unit{cells, values}, cells)
	// Beside sums, these take more time than they save.
	if len(b.model.Sums) == 0 {
		b.add(costly, &lockedValues{cells: cells}, cells)
	}
}

// finish numbers the propagators, and tells each variable its own.
func (b *builder) finish() {
	n := len(b.initial)
	b.wakes, b.peers, b.degrees = make([][]wake, n), make([][]variable, n), make([]float32, n)
	const usual = 3 // words that a variable wakes
	block := make([]wake, usual*n)
	for x := range b.wakes {
		b.wakes[x] = block[usual*x : usual*x : usual*(x+1)]
	}
	for c, waiting := range b.waiting {
		b.rounds[c] = round{start: uint(len(b.propagators)), end: uint(len(b.propagators) + len(waiting))}
		for _, p := range waiting {
			b.number(p)
		}
	}
	for _, a := range b.arcs {
		b.degrees[a.from] += 0.5
	}
	for _, arcs := range b.arcsFrom {
		slices.SortStableFunc(arcs, func(i, j int32) int { return b.arcs[j].forward.reach - b.arcs[i].forward.reach })
	}
	total := 0
	for _, sees := range b.sees {
		total += sees.len()
	}
	peers := make([]variable, 0, total)
	for x, sees := range b.sees {
		start := len(peers)
		peers = sees.appendTo(peers)
		b.peers[x] = peers[start:]
	}
}

func (b *builder) number(p scoped) {
	word, bit := int32(len(b.propagators)/64), len(b.propagators)%64
	b.propagators = append(b.propagators, p.propagator)
	for _, x := range p.scope {
		wakes := b.wakes[x]
		if len(wakes) == 0 || wakes[len(wakes)-1].word != word {
			wakes = append(wakes, wake{word: word})
		}
		wakes[len(wakes)-1].bits |= 1 << bit
		b.wakes[x] = wakes
		b.degrees[x] += 2 / float32(len(p.scope)) // the search starts where small constraints meet
	}
}
