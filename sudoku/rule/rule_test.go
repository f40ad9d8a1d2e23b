package rule_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

type cells = []sudoku.Cell

func emptyGrid(t *testing.T, layout sudoku.Layout, rules ...sudoku.Rule) sudoku.Puzzle {
	t.Helper()
	shape, err := sudoku.NewShape(layout)
	if err == nil {
		shape, err = shape.With(rules...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells())}
}

func TestWithSaysWhatIsWrong(t *testing.T) {
	runaway := func(state, _ int, v sudoku.Value) (int, bool) { return 10*state + int(v), true }
	for want, r := range map[string]sudoku.Rule{
		"Cage at r1c2: r1c2 is listed twice":        rule.Cage{Cells: cells{1, 2, 1}},
		"Thermo: cell number 81 is not in the grid": rule.Thermo{Cells: cells{80, 81}},
		"Arrow: cell number -1":                     &rule.Arrow{Bulb: -1, Shaft: cells{1}},
		"Between at r1c1: it needs 2 or more cells": rule.Between{Cells: cells{0}},
		"one weight for each cell":                  rule.Sum{Cells: cells{0, 1}, Weights: []int{1}},
		"a weight is beyond":                        rule.Sum{Cells: cells{0}, Weights: []int{1 << 20}},
		"its difference must be":                    rule.Whisper{Cells: cells{0, 1}},
		"its row or column is not in the grid":      rule.Sandwich{View: rule.View{Index: 9}},
		"a value that the grid does not have":       rule.Quad{Values: []sudoku.Value{10}, Cells: cells{0}},
		"its sets differ in size":                   rule.SameValues{Sets: [][]sudoku.Cell{{0}, {1, 2}}},
		"a row for each value":                      rule.Pair{Cells: cells{0, 1}},
		"more than 262144 states":                   rule.Automaton{Cells: cells{0, 1, 2, 3, 4, 5, 6}, Next: runaway},
		"needs cells and transitions":               rule.Automaton{Cells: cells{0}},
		"it is nil":                                 nil,
	} {
		if _, err := sudoku.Classic().With(r); !errors.Is(err, sudoku.ErrRule) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := sudoku.Classic().With(slices.Repeat([]sudoku.Rule{rule.AntiKnight{}}, 10_000)...); !errors.Is(err, sudoku.ErrRule) {
		t.Errorf("too many rules: %v", err)
	}
	large, _ := sudoku.NewShape(sudoku.Layout{BoxRows: 5, BoxCols: 5})
	if _, err := large.With(rule.AntiKing{}); !errors.Is(err, sudoku.ErrRule) {
		t.Errorf("25x25: %v", err)
	}
}

func TestBackendsApplyRulesOrRefuseThem(t *testing.T) {
	p := emptyGrid(t, sudoku.Layout{}, rule.Thermo{Cells: cells{8, 7, 6, 5, 4, 3, 2, 1, 0}})
	for _, backend := range sudoku.Backends() {
		if backend.Available() != nil {
			continue
		}
		outcomes, err := newSolver(t, sudoku.Settings{Backend: backend}).CountBatch(t.Context(), nil, []sudoku.Puzzle{p, p}, 1)
		if err != nil {
			t.Fatal(err)
		}
		switch o := outcomes[0]; {
		case backend.Supports(p.Shape) == nil:
			if o.Err != nil || !strings.HasPrefix(o.Solution.String(), "987654321") {
				t.Errorf("%s: %v, %v", backend, o.Solution, o.Err)
			}
		case !errors.Is(o.Err, sudoku.ErrUnsupported) || !strings.Contains(o.Err.Error(), "Thermo at r1c9"):
			t.Errorf("%s: %v", backend, o.Err)
		}
	}
}

// A 4x4 grid has 288 solutions, 48 with both diagonals, and 576 without boxes.
func TestKnownCounts(t *testing.T) {
	boxes := sudoku.Layout{BoxRows: 2, BoxCols: 2}
	for want, p := range map[uint64]sudoku.Puzzle{
		48:      emptyGrid(t, boxes, rule.Diagonal{}, rule.Diagonal{Rising: true}),
		576 / 2: emptyGrid(t, sudoku.Layout{BoxRows: 1, BoxCols: 4}, rule.GreaterThan{A: 0, B: 1}),
		288 / 4: emptyGrid(t, boxes, rule.Sum{Sum: 4, Cells: cells{5, 5}}),
		0:       emptyGrid(t, boxes, rule.Sum{Sum: 1, Cells: cells{5, 5}, Weights: []int{1, -1}}),
	} {
		for _, backend := range append(ruleBackends, sudoku.Auto) {
			for _, threads := range []int{1, 3} {
				r, err := newSolver(t, sudoku.Settings{Backend: backend, Threads: threads}).Count(t.Context(), p, 0)
				if err != nil || !r.Exact || !r.Count.Is(want) {
					t.Errorf("%s on %d threads: %v, %v; want %d", backend, threads, r.Count, err, want)
				}
			}
		}
	}
}

func TestGACRepeatsItselfWithoutAllocating(t *testing.T) {
	p := emptyGrid(t, sudoku.Layout{}, rule.AntiKnight{}, rule.Renban{Cells: cells{0, 10, 20}}, rule.Sandwich{Sum: 20})
	solver := newSolver(t, sudoku.Settings{Backend: sudoku.GAC})
	first, _ := solver.Count(t.Context(), p, 20)
	allocations := testing.AllocsPerRun(2, func() {
		if r, _ := solver.Count(t.Context(), p, 20); r.Stats != first.Stats {
			t.Errorf("the work was %v, and is now %v", first.Stats, r.Stats)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := solver.Count(ctx, p, 0); !errors.Is(err, context.Canceled) || r.Exact {
		t.Errorf("cancelled: %v, %v", r, err)
	}
}

func TestStepsFillEveryCellOnce(t *testing.T) {
	p := emptyGrid(t, sudoku.Layout{BoxRows: 2, BoxCols: 3}, rule.Cage{Sum: 10, Cells: cells{0, 1, 6}}, rule.CountingCircles{Cells: cells{2, 9, 35}})
	for _, backend := range ruleBackends {
		steps, _, err := newSolver(t, sudoku.Settings{Backend: backend}).Steps(t.Context(), p)
		grid, guessed := make(sudoku.Grid, len(p.Clues)), false
		for _, step := range steps {
			grid[step.Cell], guessed = step.Value, guessed || step.Guess
		}
		if err != nil || len(steps) != len(grid) || !guessed || p.Verify(grid) != nil {
			t.Errorf("%s: %v, %v", backend, steps, err)
		}
	}
}

func Example() {
	grid, _ := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	at := grid.Cell
	shape, err := grid.With(
		rule.Thermo{Cells: []sudoku.Cell{at(0, 0), at(0, 1), at(0, 2), at(0, 3)}},
		rule.Cage{Sum: 7, Cells: []sudoku.Cell{at(1, 1), at(2, 1)}},
		rule.Arrow{Bulb: at(3, 0), Shaft: []sudoku.Cell{at(2, 1), at(2, 3)}},
	)
	if err != nil {
		panic(err)
	}
	solver, _ := sudoku.NewSolver(sudoku.Settings{})
	result, _ := solver.Count(context.Background(), sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, 16)}, 2)
	fmt.Println(result.Unique(), result.Solution)
	// Output: true 1234341223414123
}

func ExampleAutomaton() {
	// The cells hold an odd number of odd values.
	grid, _ := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	shape, _ := grid.With(rule.Automaton{
		Cells:   []sudoku.Cell{0, 1},
		Next:    func(parity, _ int, v sudoku.Value) (int, bool) { return (parity + int(v)) % 2, true },
		Accepts: func(parity int) bool { return parity == 1 },
	})
	solver, _ := sudoku.NewSolver(sudoku.Settings{})
	result, _ := solver.Count(context.Background(), sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, 16)}, 0)
	fmt.Println(result.Count)
	// Output: 192
}
