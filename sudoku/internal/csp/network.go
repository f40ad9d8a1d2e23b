package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A network is the variables and constraints of a model.
type network struct {
	model      *primitive.Model
	gridValues set // those that it was made for
	size       int // how many values the board has
	cells      int
	allValues  set

	initial []set     // per variable, its domain in an empty grid
	roles   []role    // per variable
	degrees []float32 // per variable, its activity before any conflict
	nodes   []node    // per variable
	sees    []cellSet // per cell, those that must differ from it

	arcs        []arc        // by the variable that they leave, and then by falling reach
	propagators []propagator // each round is padded to a multiple of 64
	rounds      []span       // by cost
	walker      walker       // with room for its automata
}

// A span is the indexes from start up to end.
type span struct{ start, end int }

// A node is what must hear of a change to a variable.
type node struct {
	// Its propagators, a bit each. Most networks have all theirs in the first few words.
	near  [nearWords]uint64
	far   []wake
	reach int // the most values with which it tells its peers or tables anything
	peers []variable
	arcs  span
}

const nearWords = 4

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
	word int
}

// A house is cells that hold each of some values once.
type house struct {
	cells  cellSet
	values set
	kind   primitive.UnitKind
}

// A builder makes one network after another, in the same memory.
type builder struct {
	network
	houses  []house
	waiting [costs][]scoped
	tables  []arc      // in the order given
	scopes  []variable // of the waiting propagators, and then the lists of peers

	// The blocks from which the many small parts of a network are cut.
	words    []uint64 // for cell sets
	lists    []variable
	units    []unit
	cages    []cage
	groups   []group
	terms    []term
	automata []automaton
	steps    []step
	sets     []primitive.Set

	// Scratch.
	wholes   []area
	overlaps [3][]overlap
	listed   [maxCombinations + 1]set

	// What constraints share. Puzzles of one kind have the same relations and combinations, so those are kept for a while.
	mappings map[tableKey][2]*mapping
	ways     map[uint64]*combinations // by a hash
	chains   map[*primitive.Relation]primitive.Automaton
	machines map[*[]primitive.Arc]*machine
}

const mostKept = 1000

// cut returns n zero elements of a block. If that has to grow, the earlier parts stay where they are.
func cut[T any](block *[]T, n int) []T {
	*block = append(*block, make([]T, n)...)
	return slices.Clip((*block)[len(*block)-n:])
}

type scoped struct {
	propagator
	scope span
}

// build returns the network of a model whose grid has only some of its values.
func (b *builder) build(m *primitive.Model, gridValues set) network {
	b.model, b.gridValues, b.size, b.cells, b.allValues = m, gridValues, m.Values, m.Cells, 1<<m.Values-1
	b.houses, b.tables, b.scopes = b.houses[:0], b.tables[:0], b.scopes[:0]
	b.words, b.lists, b.units, b.cages, b.groups, b.terms = b.words[:0], b.lists[:0], b.units[:0], b.cages[:0], b.groups[:0], b.terms[:0]
	b.automata, b.steps, b.sets = b.automata[:0], b.steps[:0], b.sets[:0]
	b.chains, b.machines = map[*primitive.Relation]primitive.Automaton{}, map[*[]primitive.Arc]*machine{}
	if b.ways == nil || len(b.ways)+len(b.mappings) > mostKept {
		b.mappings, b.ways = map[tableKey][2]*mapping{}, map[uint64]*combinations{}
	}
	b.addVariables()
	for _, unit := range m.Units {
		b.addGroup(unit.Kind, unit.Cells)
	}
	for _, cells := range m.Groups {
		b.addGroup(primitive.Other, cells)
	}
	b.shareSight()
	b.addSystem(m.System, always)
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

// addSystem adds the primitives of the model or of a branch, but for automata of one cell.
func (b *builder) addSystem(system primitive.System, guard literal) {
	for _, t := range system.Tables {
		if guard == always {
			b.addTable(t.A, t.B, t.Relation)
		} else {
			b.addAutomaton(b.chainOf(t), guard)
		}
	}
	if guard == always {
		b.addRelatedGroups()
		system.Sums = slices.Concat(system.Sums, b.impliedSums(system.Sums))
	}
	for _, sum := range system.Sums {
		b.addSum(sum, guard)
	}
	for _, a := range system.Automata {
		if len(a.Cells) > 1 {
			b.addAutomaton(a, guard)
		}
	}
	for _, choice := range system.Choices {
		b.addChoice(choice, guard)
	}
}

func (b *builder) addVariables() {
	m := b.model
	b.initial, b.roles = resize(b.initial, m.Variables()), resize(b.roles, m.Variables())
	for x := range b.initial {
		if b.initial[x] = set(m.Domain(variable(x))); x < m.GridCells {
			b.initial[x] &= b.gridValues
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
	b.sees = resize(b.sees, b.cells)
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
	b.initial, b.roles = append(b.initial, domain), append(b.roles, r)
	return variable(len(b.initial) - 1)
}

// valuesOf returns the values that any of some cells may have.
func (b *builder) valuesOf(cells []variable) (values set) {
	for _, x := range cells {
		values |= b.initial[x]
	}
	return values
}

// add adds a propagator that is woken by the variables of its scope, and by any more.
func (b *builder) add(c cost, p propagator, scope []variable, more ...variable) {
	start := len(b.scopes)
	b.scopes = append(append(b.scopes, scope...), more...)
	b.waiting[c] = append(b.waiting[c], scoped{p, span{start, len(b.scopes)}})
}

func (b *builder) addGroup(kind primitive.UnitKind, cells []variable) {
	members, values := b.newSet(cells...), b.valuesOf(cells)
	for _, x := range cells {
		b.sees[x].unite(members).drop(x)
	}
	if len(cells) > values.len() {
		b.initial[cells[0]] = 0
	}
	if len(cells) != values.len() {
		return
	}
	b.houses = append(b.houses, house{members, values, kind})
	u := &cut(&b.units, 1)[0]
	u.cells, u.members, u.values = cells, members, values
	b.add(cheap, u, cells)
	b.add(slow, (*lockedValues)(u), cells)
}

// finish numbers the propagators and the arcs, and tells each variable its own.
func (b *builder) finish() {
	n := len(b.initial)
	b.nodes, b.degrees, b.propagators, b.rounds = resize(b.nodes, n), resize(b.degrees, n), b.propagators[:0], b.rounds[:0]
	for c, waiting := range b.waiting {
		start := len(b.propagators)
		if cost(c) == costly {
			for x := range b.nodes {
				b.nodes[x].listen(start)
			}
			b.propagators = append(b.propagators, watcher{})
		}
		for _, p := range waiting {
			scope := b.scopes[p.scope.start:p.scope.end]
			for _, x := range scope {
				b.nodes[x].listen(len(b.propagators))
				b.degrees[x] += 2 / float32(len(scope)) // the search starts where small constraints meet
			}
			b.propagators = append(b.propagators, p.propagator)
		}
		if len(b.propagators) > start {
			b.propagators = append(b.propagators, make([]propagator, -len(b.propagators)&63)...)
			b.rounds = append(b.rounds, span{start / 64, len(b.propagators) / 64})
		}
		b.waiting[c] = waiting[:0]
	}
	b.sortArcs()
	for x, sees := range b.sees {
		start := len(b.scopes)
		b.scopes = sees.appendTo(b.scopes)
		b.nodes[x].peers = b.scopes[start:]
	}
}

// listen has a change wake a propagator, which comes after all that it wakes so far.
func (n *node) listen(propagator int) {
	switch word, bit := propagator/64, uint64(1)<<(propagator%64); {
	case word < nearWords:
		n.near[word] |= bit
	case len(n.far) > 0 && n.far[len(n.far)-1].word == word:
		n.far[len(n.far)-1].bits |= bit
	default:
		n.far = append(n.far, wake{bit, word})
	}
}
