package csp

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A maker draws small models. They are loose, so that a reason that is too weak has a solution to show it.
type maker struct {
	*rand.Rand
	*primitive.Model
	rows, cols int
}

func (m maker) cell() primitive.Cell { return primitive.Cell(m.IntN(m.GridCells)) }

func (m maker) someCells(least, most int) (cells []primitive.Cell) {
	for _, cell := range m.Perm(m.GridCells)[:least+m.IntN(most-least+1)] {
		cells = append(cells, primitive.Cell(cell))
	}
	return cells
}

func (m maker) graph(first int) primitive.Graph {
	g := primitive.Graph{Next: make([][]int32, m.GridCells)}
	for i := range m.GridCells {
		g.Cells = append(g.Cells, primitive.Cell(first+i))
		for j := range i {
			if i-j == m.cols || i-j == 1 && i%m.cols != 0 {
				g.Next[i], g.Next[j] = append(g.Next[i], int32(j)), append(g.Next[j], int32(i))
			}
		}
	}
	return g
}

func (m maker) addLines(kind primitive.UnitKind, lines, length, between, along int) {
	for line := range lines {
		unit := primitive.Unit{Kind: kind}
		for i := range length {
			unit.Cells = append(unit.Cells, primitive.Cell(line*between+i*along))
		}
		m.Units = append(m.Units, unit)
	}
}

func (m maker) sum(cells []primitive.Cell, weights ...int) (sum primitive.Sum) {
	for _, cell := range cells {
		weight := weights[m.IntN(len(weights))]
		sum.Terms, sum.Total = append(sum.Terms, primitive.Term{Cell: cell, Weight: weight}), sum.Total+weight*(1+m.IntN(m.Values))
	}
	return sum
}

func (m maker) automaton(length int) primitive.Automaton {
	cells := make([]primitive.Cell, length)
	for i := range cells {
		cells[i] = m.cell()
	}
	states, forks := 2+m.IntN(3), m.IntN(2) == 0 && length < longAutomaton
	a, _ := m.UnrollForks(cells, func(labels []int, _, _, _ int) []int {
		if m.IntN(2*length) > 0 {
			labels = append(labels, m.IntN(states))
		}
		if forks && m.IntN(4) == 0 {
			labels = append(labels, m.IntN(states))
		}
		return labels
	}, func(label int) bool { return label > 0 })
	return a
}

// containing returns an automaton that needs some value.
func (m maker) containing(cells []primitive.Cell, value int) primitive.Automaton {
	a, _ := m.Unroll(cells, func(found, _, v int) (int, bool) { return max(found, count(v == value)), true }, func(found int) bool { return found == 1 })
	return a
}

func (m maker) addPrimitive(s *primitive.System, depth int) {
	switch m.IntN(4 + min(depth, 1)) {
	case 0:
		s.Sums = append(s.Sums, m.sum(m.someCells(2, 5), 1, 1, -1, 2))
	case 1:
		cells := m.someCells(2, 2)
		s.Tables = append(s.Tables, primitive.Table{A: cells[0], B: cells[1], Relation: primitive.NewRelation(m.Values, func(int, int) bool { return m.IntN(3) > 0 })})
	case 2, 3:
		s.Automata = append(s.Automata, m.automaton(1+m.IntN(5)))
	default:
		choice := make(primitive.Choice, 2+m.IntN(2))
		for i := range choice {
			for range 1 + m.IntN(2) {
				m.addPrimitive(&choice[i], depth-1)
			}
		}
		s.Choices = append(s.Choices, choice)
	}
}

func (m maker) addMatch(a, b primitive.Cell) {
	m.Matches = append(m.Matches, primitive.Match{A: a, B: b, Flag: primitive.Cell(m.Variables())})
	m.Hidden = append(m.Hidden, primitive.Set(no|yes))
}

func (m maker) addPartition() {
	g := m.graph(m.GridCells)
	m.Cells *= 2
	for i, label := range g.Cells {
		a, _ := m.Unroll([]primitive.Cell{label}, func(_, _, v int) (int, bool) { return 0, v <= m.rows }, nil)
		m.Automata = append(m.Automata, a)
		for j := range i {
			if i-j == m.cols || i-j == 1 && i%m.cols != 0 || m.IntN(10) == 0 {
				m.addMatch(g.Cells[j], label)
			}
		}
	}
	m.Partitions = append(m.Partitions, primitive.Partition{Graph: g, Size: m.cols})
}

func randomModel(seed uint64) *primitive.Model {
	random := rand.New(rand.NewPCG(23, seed))
	newMaker := func(rows, cols, values int) maker {
		return maker{random, &primitive.Model{Values: values, Cells: rows * cols, GridCells: rows * cols}, rows, cols}
	}
	var m maker
	switch seed % 7 {
	case 0:
		m = newMaker(4, 4, 4)
		m.addLines(primitive.Row, 4, 4, 4, 1)
		m.addLines(primitive.Column, 3, 4, 1, 4)
		m.Groups = append(m.Groups, m.someCells(2, 3), m.someCells(2, 3))
		m.addPrimitive(&m.System, 1)
	case 1:
		m = newMaker(2, 4, 6)
		m.addLines(primitive.Row, 1, 6, 0, 1)
		m.Groups = append(m.Groups, m.someCells(2, 4), m.someCells(3, 4))
		m.Sums = append(m.Sums, m.sum(m.Groups[0], 1), m.sum(m.Groups[1], 1))
	case 2:
		m = newMaker(2, 3, 5)
		m.Groups = append(m.Groups, m.someCells(2, 4))
		m.addPrimitive(&m.System, 2)
		m.addPrimitive(&m.System, 2)
	case 3:
		m = newMaker(3, 4, 2)
		m.Pieces = append(m.Pieces, primitive.Piece{Graph: m.graph(0), In: 1, Size: m.IntN(2) * m.IntN(9)})
	case 4:
		m = newMaker(2, 3, 4)
		m.Automata = append(m.Automata, m.automaton(longAutomaton))
	case 5:
		m = newMaker(2, 4, 6)
		m.Groups = append(m.Groups, m.someCells(4, 5), m.someCells(3, 5))
		m.Sums = append(m.Sums, m.sum(m.someCells(4, 7), 1, 1, 1, -1))
		m.Sums[0].Total += m.IntN(13) - 6
		m.Automata = append(m.Automata, m.containing(m.someCells(2, 4), 1+m.IntN(m.Values)))
	default:
		m = newMaker(2+random.IntN(2), 3, 3+random.IntN(2))
		m.addLines(primitive.Row, m.rows, 3, 3, 1)
		m.addLines(primitive.Column, 3*(m.Values-3), m.rows, 1, 3)
		m.addPartition()
	}
	return m.Model
}

// An audit makes random guesses, and has the checker look at every reason that the solver then gives.
type audit struct {
	*testing.T
	*Solver
	*rand.Rand
	checker *checker
	seen    map[string]int
}

// verify looks at the reason of a removal that was made at a place in the trail.
func (a audit) verify(r removal, t int) {
	kind := fmt.Sprint("cause ", r.reason.cause)
	if r.reason.cause == byPropagator {
		kind = fmt.Sprintf("%T", a.propagators[r.reason.index])
	}
	if kind == "*csp.boundedSum" {
		a.seen[fmt.Sprint("sum ", r.reason.detail&kinds)]++
	} else if r.reason.cause == byPropagator && r.reason.detail == elsewhere {
		a.seen[kind+" claim"]++
	}
	a.seen[kind]++
	now := a.domains
	a.domains = a.domainsAt(t)
	defer func() { a.domains = now }()
	// A reason may lean on what the clause has already.
	clear(a.blames)
	for x, domain := range a.domains {
		if a.IntN(8) == 0 {
			a.because(variable(x), set(a.Uint64())&^domain)
		}
	}
	ruledOut := a.explain(r)
	counterexample := []literal{{ruledOut, r.x}}
	for x, b := range a.blames {
		if b.values&a.domains[x] != 0 {
			a.Fatalf("%s blames values of %d that were not yet lost: %b for %+v", kind, x, b.values, r)
		}
		counterexample = append(counterexample, literal{a.root[x] &^ b.values, variable(x)})
	}
	if r.values&^ruledOut != 0 || a.checker.isPossible(counterexample) {
		a.Fatalf("%s: %+v does not imply %+v", kind, a.blames, r)
	}
}

// dive guesses and learns until it finds a solution, or that there is none.
func (a audit) dive() {
	alive := a.Load(a.model, func(int) uint64 { return ^uint64(0) }, nil, nil)
	for alive {
		consistent := a.propagate()
		for t := len(a.trail) - 1; len(a.levels) > 0 && t > a.levels[0].trail; t-- {
			if r := a.trail[t]; r.reason.cause != byDecision {
				a.verify(r, t)
				r.values &= -r.values // analysis may ask about only some
				a.verify(r, t)
			}
		}
		if !consistent {
			if len(a.levels) > 0 {
				a.verify(a.conflict, len(a.trail))
			}
			alive = a.learn()
		} else if !a.guessAtRandom() {
			var solution []literal
			for x, value := range a.domains {
				solution = append(solution, literal{value, variable(x)})
			}
			require.True(a, a.checker.isPossible(solution))
			return
		}
	}
	require.Zero(a, a.checker.solutions)
}

func (a audit) guessAtRandom() bool {
	if len(a.levels) == 0 {
		copy(a.root, a.domains)
	}
	for _, x := range a.Perm(len(a.domains)) {
		for domain := a.domains[x]; !domain.single(); {
			if keep := domain & set(a.Uint64()); keep != 0 && keep != domain {
				a.guess(literal{keep, variable(x)})
				return true
			}
		}
	}
	return false
}

func TestEveryExplanationHolds(t *testing.T) {
	models := uint64(70)
	if os.Getenv("DLX_SLOW") != "" {
		models = 3000
	}
	kinds, s := map[string]int{}, new(Solver)
	for seed := range models {
		s.Load(randomModel(seed), func(int) uint64 { return ^uint64(0) }, nil, nil)
		var order []variable // labels first, since they rule out the most
		for x := range len(s.initial) {
			order = append(order, variable((x+s.model.GridCells*len(s.model.Partitions))%len(s.initial)))
		}
		a := audit{t, s, rand.New(rand.NewPCG(24, seed)), newChecker(&s.network, order), kinds}
		for range 20 {
			a.dive()
		}
	}
	for _, p := range []propagator{&unit{}, &lockedValues{}, &cage{}, &boundedSum{}, &automaton{}, &guarded{}, &match{}, &piece{}} {
		require.Greater(t, kinds[fmt.Sprintf("%T", p)], 100, "%T in %v", p, kinds)
	}
	for _, kind := range []string{"sum 0", "sum 2", "sum 4", "sum 6", "*csp.cage claim", "*csp.automaton claim"} {
		require.Greater(t, kinds[kind], 10, "%s in %v", kind, kinds)
	}
	for _, c := range []cause{byPeer, byTable, byClause, byNote} {
		require.Greater(t, kinds[fmt.Sprint("cause ", c)], 100, "cause %d in %v", c, kinds)
	}
}
