package rule_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

var ruleBackends = []sudoku.Backend{sudoku.GAC, sudoku.DLX, sudoku.Cells, sudoku.Bits}

func newSolver(t testing.TB, settings sudoku.Settings) *sudoku.Solver {
	t.Helper()
	solver, err := sudoku.NewSolver(settings)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

// list returns up to limit solutions of p.
func list(t *testing.T, solver *sudoku.Solver, p sudoku.Puzzle, limit int) (grids []sudoku.Grid) {
	t.Helper()
	for grid, err := range solver.Solutions(t.Context(), p) {
		if err != nil {
			t.Fatal(err)
		}
		if grids = append(grids, slices.Clone(grid)); len(grids) == limit {
			break
		}
	}
	slices.SortFunc(grids, slices.Compare)
	return grids
}

// loosePuzzle returns a puzzle without rules that has a hundred or more solutions, and those.
func loosePuzzle(t *testing.T, m maker) (sudoku.Puzzle, []sudoku.Grid) {
	const enough = 120
	solver := newSolver(t, sudoku.Settings{Backend: sudoku.Cells})
	p := sudoku.Puzzle{Shape: m.shape, Clues: make(sudoku.Grid, m.shape.NumCells())}
	for cell, v := range m.Perm(m.shape.Size())[:min(m.shape.Size(), m.shape.Cols())] {
		p.Clues[cell] = sudoku.Value(v + 1)
	}
	p.Clues = list(t, solver, p, m.between(1, 50))[0]
	p.Marks = slices.Repeat([]sudoku.ValueSet{m.shape.AllValues()}, len(p.Clues))
	for _, cell := range m.Perm(len(p.Clues)) {
		if m.IntN(8) == 0 {
			p.Marks[cell] &= sudoku.ValueSet(m.Uint64()|m.Uint64()) | sudoku.SetOf(p.Clues[cell])
		}
		p.Clues[cell] = sudoku.Blank
		if r, _ := solver.Count(t.Context(), p, enough); !r.Exact {
			break
		}
	}
	return p, list(t, solver, p, 0)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// otherBoards returns one of each kind that no layout describes.
func otherBoards() (shapes []*sudoku.Shape) {
	fromZero, spare, extra := sudoku.Rectangle(6, 6, 2, 3), sudoku.Rectangle(4, 6, 2, 2), sudoku.Rectangle(4, 4, 2, 2)
	fromZero.Least = 0
	spare.Least, spare.Values = 0, 7
	extra.Least, extra.Extra = 2, []sudoku.VarGroup{{Name: "VA", Cells: 4, Cols: 2}}
	overlapping := must(sudoku.Overlapping(sudoku.Layout{BoxRows: 2, BoxCols: 2}, sudoku.Place{}, sudoku.Place{Row: 2, Col: 2}))
	for _, b := range []sudoku.Board{fromZero, spare, extra, overlapping, {Rows: 3, Cols: 4, Least: 1, Values: 3}} {
		shapes = append(shapes, must(b.Shape()))
	}
	return shapes
}

// The plain checks filter the solutions of a puzzle without rules. Each backend
// must list just those that are left.
func TestBackendsAgreeWithThePlainChecks(t *testing.T) {
	var shapes []*sudoku.Shape
	for _, layout := range []sudoku.Layout{
		{BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, {BoxRows: 1, BoxCols: 5}, {},
		{BoxRows: 3, BoxCols: 2, Diagonal: true}, {Regions: []int{0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}},
		{BoxRows: 3, BoxCols: 4},
	} {
		shapes = append(shapes, must(sudoku.NewShape(layout)))
	}
	shapes = append(shapes, otherBoards()...)
	rounds := len(shapes)
	if testing.Short() {
		rounds = 1
	} else if os.Getenv("DLX_SLOW") != "" {
		shapes = append(shapes, must(sudoku.NewShape(sudoku.Layout{BoxRows: 4, BoxCols: 4})))
		rounds = 10 * len(shapes)
	}
	var solvers []*sudoku.Solver
	for _, backend := range ruleBackends {
		solvers = append(solvers, newSolver(t, sudoku.Settings{Backend: backend}))
	}
	tried, telling := 0, 0
	for round := range rounds {
		shape := shapes[round%len(shapes)]
		m := maker{rand.New(rand.NewPCG(14, uint64(round))), shape}
		p, all := loosePuzzle(t, m)
		for kind := range m.everyKind() {
			if p.Shape = m.shapeWith(kind, all[m.IntN(len(all))]); p.Shape == nil {
				continue
			}
			if p.Shape.Rules()[0] == (rule.NoRankTies{}) && shape.Size() > 5 { // exact cover takes seconds
				continue
			}
			want := slices.DeleteFunc(slices.Clone(all), func(g sudoku.Grid) bool { return p.Verify(g) != nil })
			// Exact cover is slow to set up, so its engines take turns.
			for _, i := range []int{0, 1 + (round+kind)%(len(solvers)-1)} {
				if i > 0 && (shape.Size() > 9 || slices.ContainsFunc(p.Shape.Rules(), isLoose)) {
					i = slices.Index(ruleBackends, sudoku.Cells)
				}
				solver := solvers[i]
				if got := list(t, solver, p, 0); !slices.EqualFunc(got, want, slices.Equal) {
					t.Fatalf("round %d, %s: %d solutions, want %d\n%v\n%#v", round, ruleBackends[i], len(got), len(want), p.Clues, p.Shape.Rules())
				}
			}
			if tried++; len(want) > 0 && len(want) < len(all) {
				telling++
			}
		}
	}
	if telling < tried/3 {
		t.Errorf("only %d of %d puzzles kept some solutions and lost some", telling, tried)
	}
}

// isLoose reports whether a rule tells exact cover little, or does so in many options.
// The matrix of bits may not fit, and only cells learns to leave those for last.
func isLoose(r sudoku.Rule) bool {
	switch r.(type) {
	case rule.Or, rule.NoRankTies, rule.FullRank, rule.AntiTaxicab, rule.ConnectedValues:
		return true
	}
	return false
}

// shapeWith adds a rule of one kind and up to three others, which a grid keeps
// if luck allows. It returns nil if the shape cannot have that kind.
func (m maker) shapeWith(kind int, grid sudoku.Grid) *sudoku.Shape {
	var chosen *sudoku.Shape
	kinds := m.singleKinds
	if kind >= len(kinds()) {
		kinds = m.everyKind
	}
	for range 12 {
		shape, err := m.shape.With(kinds()[kind])
		if err == nil {
			if chosen = shape; shape.Rules()[0].Holds(shape, grid) {
				break
			}
		}
	}
	others, most := kinds(), m.between(1, 4)
	for try := 0; chosen != nil && try < 10 && len(chosen.Rules()) < most; try++ {
		other := others[m.IntN(len(others))]
		if shape, err := chosen.With(other); err == nil && other != (rule.NoRankTies{}) && other.Holds(shape, grid) {
			chosen = shape
		}
	}
	return chosen
}

// plant returns a shape with so many random rules that a grid keeps.
func (m maker) plant(grid sudoku.Grid, n int) *sudoku.Shape {
	var rules []sudoku.Rule
	for len(rules) < n {
		kinds := slices.DeleteFunc(m.singleKinds(), isLoose)
		for _, i := range m.Perm(len(kinds))[:8] {
			if shape, err := m.shape.With(kinds[i]); err == nil && kinds[i].Holds(shape, grid) {
				rules = append(rules, kinds[i])
			}
		}
	}
	shape, _ := m.shape.With(rules...)
	return shape
}

// Without clues, gac meets many conflicts between solutions. A wrong explanation
// of one would lose solutions, and a wrong jump back would repeat some.
func TestLearningKeepsEverySolutionOnce(t *testing.T) {
	const enough = 1500
	rounds := 25
	if testing.Short() {
		rounds = 4
	} else if os.Getenv("DLX_SLOW") != "" {
		rounds = 250
	}
	gac, cells := newSolver(t, sudoku.Settings{Backend: sudoku.GAC}), newSolver(t, sudoku.Settings{Backend: sudoku.Cells})
	shape, _ := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 3})
	var fruitless uint64
	for round := range rounds {
		m := maker{rand.New(rand.NewPCG(15, uint64(round))), shape}
		_, grids := loosePuzzle(t, m)
		p := sudoku.Puzzle{Clues: make(sudoku.Grid, shape.NumCells())}
		var got []sudoku.Grid
		for n := 8; got == nil || len(got) == enough; n += 4 {
			p.Shape = m.plant(grids[0], n)
			if got = list(t, gac, p, enough); got == nil {
				t.Fatalf("round %d: the planted solution is lost\n%#v", round, p.Shape.Rules())
			}
		}
		fruitless += gac.Stats().Guesses + 1 - uint64(len(got))
		if want := list(t, cells, p, 0); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("round %d: %d solutions, want %d\n%#v", round, len(got), len(want), p.Shape.Rules())
		}
	}
	if t.Logf("%d guesses found nothing", fruitless); fruitless < 10*uint64(rounds) {
		t.Error("the puzzles are too easy to test learning")
	}
}

// Some sums of a grid leave it the only solution, or one of a few. Proving that takes
// thousands of conflicts, the implied sums, and more clauses than are kept.
func TestHardSumsKeepTheirPlantedSolution(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second")
	}
	gac := newSolver(t, sudoku.Settings{Backend: sudoku.GAC})
	var guesses uint64
	for round := uint64(0); guesses < 20_000; round++ {
		m := maker{rand.New(rand.NewPCG(16, round)), sudoku.Classic()}
		_, grids := loosePuzzle(t, m)
		grid, taken := grids[0], map[sudoku.Cell]bool{}
		var rules []sudoku.Rule
		for len(taken) < len(grid) {
			sum := rule.Sum{Cells: slices.DeleteFunc(m.group(3, 6), func(c sudoku.Cell) bool { return taken[c] })}
			for _, cell := range sum.Cells {
				sum.Sum, taken[cell] = sum.Sum+int(grid[cell]), true
			}
			if len(sum.Cells) > 0 {
				rules = append(rules, sum)
			}
		}
		shape, err := m.shape.With(rules...)
		if err != nil {
			t.Fatal(err)
		}
		p := sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, len(grid))}
		got := list(t, gac, p, 0)
		guesses += gac.Stats().Guesses + 500
		if !slices.ContainsFunc(got, func(g sudoku.Grid) bool { return slices.Equal(g, grid) }) {
			t.Fatalf("round %d: the planted solution is not among %d", round, len(got))
		}
		for i, g := range got {
			if err := p.Verify(g); err != nil || i > 0 && slices.Equal(g, got[i-1]) {
				t.Fatalf("round %d: %v is listed twice, or %v", round, g, err)
			}
		}
	}
}

// The little killers beside a diagonal fill regions together with it. Exact cover knows no such implied sums.
func TestLittleKillersBesideADiagonal(t *testing.T) {
	gac, cells := newSolver(t, sudoku.Settings{Backend: sudoku.GAC}), newSolver(t, sudoku.Settings{Backend: sudoku.Cells})
	shape := must(sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 3, Diagonal: true}))
	for round := range uint64(20) {
		_, grids := loosePuzzle(t, maker{rand.New(rand.NewPCG(17, round)), shape})
		var rules []sudoku.Rule
		for _, first := range []sudoku.Cell{1, 2, 6, 12} {
			killer := rule.LittleKiller{First: first}
			for _, cell := range killer.Cells(shape) {
				killer.Sum += int(grids[0][cell])
			}
			rules = append(rules, killer)
		}
		p := sudoku.Puzzle{Shape: must(shape.With(rules...)), Clues: make(sudoku.Grid, shape.NumCells())}
		if got, want := list(t, gac, p, 0), list(t, cells, p, 0); len(want) == 0 || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("round %d: %d solutions, not %d", round, len(got), len(want))
		}
	}
}
