package rule_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"example.com/exactcover/sudoku"
)

var ruleBackends = []sudoku.Backend{sudoku.GAC, sudoku.DLX, sudoku.Cells}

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

// loosePuzzle returns a puzzle without rules that has a few hundred solutions, and those.
func loosePuzzle(t *testing.T, m maker) (sudoku.Puzzle, []sudoku.Grid) {
	const enough = 250
	solver := newSolver(t, sudoku.Settings{Backend: sudoku.Cells})
	p := sudoku.Puzzle{Shape: m.shape, Clues: make(sudoku.Grid, m.shape.NumCells())}
	for cell, v := range m.Perm(m.shape.Size()) {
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

// The plain checks filter the solutions of a puzzle without rules. Each backend
// must list just those that are left.
func TestBackendsAgreeWithThePlainChecks(t *testing.T) {
	layouts := []sudoku.Layout{
		{BoxRows: 2, BoxCols: 2}, {BoxRows: 2, BoxCols: 3}, {BoxRows: 1, BoxCols: 5}, {},
		{BoxRows: 3, BoxCols: 2, Diagonal: true}, {Regions: []int{0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}},
		{BoxRows: 4, BoxCols: 4},
	}
	rounds := len(layouts)
	if testing.Short() {
		rounds = 2
	} else if os.Getenv("DLX_SLOW") != "" {
		rounds *= 30
	}
	var solvers []*sudoku.Solver
	for _, backend := range ruleBackends {
		solvers = append(solvers, newSolver(t, sudoku.Settings{Backend: backend}))
	}
	tried, telling := 0, 0
	for round := range rounds {
		shape, err := sudoku.NewShape(layouts[round%len(layouts)])
		if err != nil {
			t.Fatal(err)
		}
		m := maker{rand.New(rand.NewPCG(14, uint64(round))), shape}
		p, all := loosePuzzle(t, m)
		for kind := range m.everyKind() {
			if p.Shape = m.shapeWith(kind, all[m.IntN(len(all))]); p.Shape == nil {
				continue
			}
			want := slices.DeleteFunc(slices.Clone(all), func(g sudoku.Grid) bool { return p.Verify(g) != nil })
			for i, solver := range solvers {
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

// shapeWith adds a rule of one kind and up to three others, which a grid keeps
// if luck allows. It returns nil if the shape cannot have that kind.
func (m maker) shapeWith(kind int, grid sudoku.Grid) *sudoku.Shape {
	var chosen *sudoku.Shape
	for range 12 {
		shape, err := m.shape.With(m.everyKind()[kind])
		if err == nil {
			if chosen = shape; shape.Rules()[0].Holds(shape, grid) {
				break
			}
		}
	}
	others, most := m.everyKind(), m.between(1, 4)
	for try := 0; chosen != nil && try < 10 && len(chosen.Rules()) < most; try++ {
		other := others[m.IntN(len(others))]
		if shape, err := chosen.With(other); err == nil && other.Holds(shape, grid) {
			chosen = shape
		}
	}
	return chosen
}
