package rule_test

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// A maker draws random rules for a shape.
type maker struct {
	*rand.Rand
	shape *sudoku.Shape
}

func (m maker) between(least, most int) int { return least + m.IntN(most-least+1) }

func (m maker) cell() sudoku.Cell { return sudoku.Cell(m.IntN(m.shape.NumCells())) }

func (m maker) value() sudoku.Value { return sudoku.Value(m.between(1, m.shape.Size())) }

// line returns a walk by king's moves, which may come back to a cell.
func (m maker) line(least, most int) []sudoku.Cell {
	cells := []sudoku.Cell{m.cell()}
	for n := m.between(least, most); len(cells) < n; {
		row, col := m.shape.Position(cells[len(cells)-1])
		next := m.shape.Cell(row+m.between(-1, 1), col+m.between(-1, 1))
		if next == sudoku.NoCell {
			next = m.cell()
		}
		if !slices.Contains(cells, next) || m.IntN(16) == 0 {
			cells = append(cells, next)
		}
	}
	return cells
}

// group is like line, with no cell twice.
func (m maker) group(least, most int) []sudoku.Cell {
	return slices.Compact(slices.Sorted(slices.Values(m.line(least, most))))
}

// sum returns a likely sum of n cells.
func (m maker) sum(n int) (sum int) {
	for range n {
		sum += m.shape.Number(m.value())
	}
	return sum
}

func (m maker) view() rule.View {
	return rule.View{From: rule.Side(m.IntN(4)), Index: m.IntN(m.shape.Size())}
}

func (m maker) table() rule.Table {
	return rule.NewTable(m.shape.Size(), func(_, _ sudoku.Value) bool { return m.IntN(4) > 0 })
}

func (m maker) set() sudoku.ValueSet {
	return sudoku.ValueSet(m.Uint64())&m.shape.AllValues() | sudoku.SetOf(m.value())
}

func (m maker) largeSet() sudoku.ValueSet {
	return m.set() | sudoku.ValueSet(m.Uint64())&m.shape.AllValues()
}

func (m maker) values(least, most int) (values []sudoku.Value) {
	for range m.between(least, most) {
		values = append(values, m.value())
	}
	return values
}

func (m maker) machine() *rule.Machine {
	states := make([]rule.State, m.between(2, 5))
	for i := range states {
		states[i].Accepts = m.IntN(2) == 0
		for range m.between(m.shape.Size(), 2*m.shape.Size()) {
			states[i].Moves = append(states[i].Moves, rule.Move{Symbol: m.IntN(m.shape.Size() + 1), To: m.IntN(len(states))})
		}
	}
	return &rule.Machine{Starts: []int{0, m.IntN(len(states))}, States: states}
}

func (m maker) pattern(depth int) string {
	symbol := func() string { return strconv.FormatInt(int64(m.sum(1)), 36) }
	if depth == 0 {
		return []string{symbol(), ".", "[" + symbol() + symbol() + "]", "[^" + symbol() + "]"}[m.IntN(4)]
	}
	inner := "(" + m.pattern(depth-1) + []string{"", "|"}[m.IntN(2)] + m.pattern(m.IntN(depth)) + ")"
	return inner + []string{"", "*", "+", "?", "+?", "{1,2}", ".*"}[m.IntN(7)]
}

// block returns an Or of rules of any kind, some of them blocks.
func (m maker) block(depth int) rule.Or {
	var or rule.Or
	kinds := m.singleKinds()
	pick := func() sudoku.Rule {
		for {
			r := kinds[m.IntN(len(kinds))]
			if _, err := m.shape.With(rule.Or{Rules: []sudoku.Rule{r}}); err == nil {
				return r
			}
		}
	}
	for range m.between(1, 3) {
		switch n := m.IntN(6); {
		case n == 0 && depth > 0:
			or.Rules = append(or.Rules, rule.And{Rules: []sudoku.Rule{m.block(depth - 1), rule.Given{Cell: m.cell(), Values: m.set()}}})
		case n == 1:
			or.Rules = append(or.Rules, rule.And{Rules: []sudoku.Rule{pick(), pick()}})
		default:
			or.Rules = append(or.Rules, pick())
		}
	}
	return or
}

// everyKind returns one rule of each kind.
func (m maker) everyKind() []sudoku.Rule {
	var wide rule.Or // more branches than one selector has room for
	for range 20 {
		wide.Rules = append(wide.Rules, rule.And{Rules: []sudoku.Rule{rule.Given{Cell: m.cell(), Values: sudoku.SetOf(m.value())}, rule.Thermo{Cells: m.line(3, 3)}}})
	}
	return append(m.singleKinds(), wide, m.block(1), m.block(2), m.block(2))
}

func (m maker) singleKinds() []sudoku.Rule {
	size, two, cage, terms := m.shape.Size(), m.line(2, 2), m.group(1, 6), m.line(1, 7)
	weights, weighted := make([]int, len(terms)), 0
	for i := range weights {
		weights[i] = m.between(-3, 3) * []int{1, 1, 1, 40}[m.IntN(4)]
		weighted += weights[i] * m.sum(1)
	}
	labels := make([]int, m.shape.NumGridCells())
	for cell := range labels {
		labels[cell] = (cell/size + cell%size*(size/2)) % size
	}
	n, modulus := m.between(1, 3), m.between(2, 5)
	return []sudoku.Rule{
		rule.Diagonal{Rising: m.IntN(2) == 0}, rule.AntiKnight{}, rule.AntiKing{}, rule.AntiConsecutive{},
		rule.DisjointSets{}, rule.Windoku{}, rule.Jigsaw{Regions: labels},
		rule.StrictKropki{}, rule.StrictWhiteDots{}, rule.StrictBlackDots{}, rule.StrictXV{},
		rule.Cage{Sum: m.sum(len(cage)), Cells: cage}, rule.Cage{Cells: m.group(2, 6)},
		rule.Sum{Sum: m.sum(len(terms)), Cells: terms}, rule.Sum{Sum: weighted, Cells: terms, Weights: weights},
		rule.AllDifferent{Cells: m.group(2, size+1)},
		rule.Quad{Values: []sudoku.Value{m.value(), m.value(), m.value()}[:n], Cells: m.group(4, 4)},
		rule.SameValues{Sets: [][]sudoku.Cell{m.line(n, n), m.line(n, n), m.line(n, n)}[:m.between(2, 3)]},
		rule.CountingCircles{Cells: m.group(1, 9)},
		rule.Odd{Cell: m.cell()}, rule.Even{Cell: m.cell()},
		rule.Minimum{Cells: m.line(1, 3)}, rule.Maximum{Cells: m.line(1, 3)},
		rule.Indexing{Index: rule.Index(m.IntN(3)), Cells: m.line(1, 2)},
		rule.Thermo{Cells: m.line(2, 4)}, rule.SlowThermo{Cells: m.line(2, 4)},
		rule.Whisper{Difference: m.between(1, size/2+1), Cells: m.line(2, 4)},
		rule.Renban{Cells: m.group(2, 5)}, rule.Nabner{Cells: m.group(2, 3)}, rule.Palindrome{Cells: m.line(2, 5)},
		rule.Between{Cells: m.line(2, 5)}, rule.Lockout{Gap: n, Cells: m.line(2, 5)},
		rule.Entropic{Cells: m.line(2, 5)}, rule.Modular{Modulus: modulus - 1, Cells: m.line(2, 6)},
		rule.Arrow{Bulb: m.cell(), Shaft: m.line(1, 3)}, rule.PillArrow{Pill: m.line(2, 2), Shaft: m.line(4, 8)},
		rule.DoubleArrow{Cells: m.line(3, 6)}, rule.Zipper{Cells: m.line(2, 6)}, rule.RegionSumLine{Cells: m.line(2, 7)},
		rule.WhiteDot{A: two[0], B: two[1], Difference: n - 1}, rule.BlackDot{A: two[0], B: two[1], Ratio: m.IntN(4)},
		rule.X{A: two[0], B: two[1]}, rule.V{A: two[0], B: two[1]}, rule.GreaterThan{A: two[0], B: two[1]},
		rule.Sandwich{Sum: m.sum(m.IntN(size - 1)), View: m.view()}, rule.XSum{Sum: m.sum(m.sum(1)), View: m.view()},
		rule.Skyscraper{Count: m.sum(1), View: m.view()},
		rule.LittleKiller{Sum: m.sum(m.sum(1)), First: m.cell(), Direction: rule.Direction(m.IntN(4))},
		rule.Pair{Table: m.table(), Cells: m.line(2, 4)}, rule.PairX{Table: m.table(), Cells: m.line(2, 4)},
		rule.Given{Cell: m.cell(), Values: m.set()}, rule.Regex{Pattern: m.pattern(2), Cells: m.line(1, 5)},
		rule.NFA{Machine: m.machine(), Segments: [][]sudoku.Cell{m.line(1, 4), m.line(1, 2), nil}[:n]},
		rule.ConnectedValues{Values: m.largeSet()}, rule.ConnectedValues{Values: m.set(), Size: m.between(1, 2*size)},
		rule.ChaosCount{Cell: m.cell(), Offset: m.IntN(2), Labels: m.line(1, 8)},
		rule.ChaosArrow{Cell: m.cell(), Offset: m.IntN(2), Arms: [][]sudoku.Cell{append(two[:1:1], m.cell(), m.cell()), append(two[:1:1], m.cell())}},
		rule.Quad{Values: m.values(5, 8), Cells: m.line(10, 12)}, rule.ContainExact{Values: m.values(7, 8), Cells: m.line(8, 10)},
		rule.ContainExact{Values: m.values(0, 3), Absent: ^m.largeSet(), Cells: m.line(2, 5)},
		rule.CountDistinct{Cell: m.cell(), Cells: m.line(1, 6)}, rule.ValueIndexing{Cell: m.cell(), Index: m.cell(), Cells: m.line(1, 6)},
		rule.RellikCage{Sum: m.sum(n), Cells: m.group(1, 4)}, rule.EqualityCage{Cells: m.group(2, 4)},
		rule.Lunchbox{Sum: m.sum(n - 1), Cells: m.group(2, 5)}, rule.EqualSum{Sets: [][]sudoku.Cell{m.line(1, 3), m.line(2, 2), m.line(1, 2)}[:n]},
		rule.SumLine{Sum: m.sum(2), Cells: m.line(2, 6)}, rule.SumLine{Sum: m.sum(n), Loop: true, Cells: m.line(2, 6)},
		rule.Sequence{Cells: m.line(2, 4)}, rule.Cycle{Sets: []sudoku.ValueSet{0b101, m.set() &^ 0b101}, Cells: m.line(1, 3)},
		rule.HiddenSkyscraper{Number: m.sum(1), View: m.view()}, rule.NumberedRoom{Number: m.sum(1), View: m.view()},
		rule.FullRank{Rank: m.between(1, 4*size), View: m.view(), MayTie: n == 1}, rule.NoRankTies{},
		rule.Squares{Sets: []sudoku.ValueSet{m.largeSet(), m.largeSet()}}, rule.AntiTaxicab{}, rule.DutchFlatmates{},
		rule.Automaton{
			Cells: m.line(1, 7),
			Next: func(state, place int, v sudoku.Value) (int, bool) {
				return (2*state + int(v)) % modulus, place != int(v)
			},
			Accepts: func(state int) bool { return state < n },
		},
	}
}
