package crosscheck_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
)

const twoSolutions = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"

// A liar is a real solver whose answers are then spoiled.
type liar struct {
	*sudoku.Solver
	spoilOutcome func(*sudoku.Outcome)
	spoilList    func([]sudoku.Grid) []sudoku.Grid
}

func (l liar) CountBatch(ctx context.Context, outcomes []sudoku.Outcome, puzzles []sudoku.Puzzle, limit uint64) ([]sudoku.Outcome, error) {
	outcomes, err := l.Solver.CountBatch(ctx, outcomes, puzzles, limit)
	if l.spoilOutcome != nil {
		l.spoilOutcome(&outcomes[1])
	}
	return outcomes, err
}

func (l liar) Solutions(ctx context.Context, p sudoku.Puzzle) iter.Seq2[sudoku.Grid, error] {
	var list []sudoku.Grid
	for solution := range l.Solver.Solutions(ctx, p) {
		list = append(list, slices.Clone(solution))
	}
	if l.spoilList != nil {
		list = l.spoilList(list)
	}
	return func(yield func(sudoku.Grid, error) bool) {
		for i := 0; i < len(list) && yield(list[i], nil); i++ {
		}
	}
}

func TestEveryKindOfLieIsCaught(t *testing.T) {
	type outcome = *sudoku.Outcome
	type list = []sudoku.Grid
	tests := map[string]struct {
		liar
		agree bool
		fault string
	}{
		"honest": {agree: true},
		"timeout": {agree: true, liar: liar{spoilOutcome: func(o outcome) {
			o.Count, o.Exact, o.Err = cover.CountOf(1), false, context.DeadlineExceeded
		}}},
		"timeout with too many": {liar: liar{spoilOutcome: func(o outcome) {
			o.Count, o.Exact, o.Err = cover.CountOf(3), false, context.DeadlineExceeded
		}}},
		"unsupported": {agree: true, liar: liar{spoilOutcome: func(o outcome) { *o = sudoku.Outcome{Err: sudoku.ErrUnsupported} }}},
		"too few":     {liar: liar{spoilOutcome: func(o outcome) { o.Count = cover.CountOf(1) }}},
		"too many":    {fault: "but listed 2", liar: liar{spoilOutcome: func(o outcome) { o.Count = cover.CountOf(3) }}},
		"past limit":  {fault: "past the limit", liar: liar{spoilOutcome: func(o outcome) { o.Count = cover.CountOf(6) }}},
		"gave up":     {fault: "before the limit", liar: liar{spoilOutcome: func(o outcome) { o.Exact = false }}},
		"uncounted":   {fault: "counted none", liar: liar{spoilOutcome: func(o outcome) { o.Count = cover.Count{} }}},
		"no grid":     {fault: "0 cells", liar: liar{spoilOutcome: func(o outcome) { o.Solution = nil }}},
		"wrong clue":  {fault: "r1c1 cannot be 4", liar: liar{spoilOutcome: func(o outcome) { o.Solution[0] = 4 }}},
		"broken rule": {fault: "9 at r2c6 and r2c7", liar: liar{spoilOutcome: func(o outcome) { o.Solution[15] = 9 }}},
		"error":       {fault: "oops", liar: liar{spoilOutcome: func(o outcome) { o.Err = errors.New("oops") }}},
		"false clash": {fault: "no clash", liar: liar{spoilOutcome: func(o outcome) {
			o.Err = &sudoku.ClashError{Shape: sudoku.Classic(), Value: 1}
		}}},
		"repeat":       {fault: "twice", liar: liar{spoilList: func(l list) list { return list{l[0], l[0]} }}},
		"short list":   {fault: "but listed 1", liar: liar{spoilList: func(l list) list { return l[:1] }}},
		"wrong second": {fault: "cannot be", liar: liar{spoilList: func(l list) list { l[1][0] = 4; return l }}},
	}
	puzzles := []sudoku.Puzzle{parse("33" + twoSolutions[2:]), parse(twoSolutions)}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			test.Solver = newSolver(sudoku.FC)
			comparisons, err := crosscheck.Compare(t.Context(), []crosscheck.Solver{newSolver(sudoku.GAC), test.liar}, puzzles, 5)
			require.NoError(t, err)
			assert.True(t, comparisons[0].Agree())
			assert.Equal(t, test.agree, comparisons[1].Agree())
			assert.NoError(t, comparisons[1][0].Fault)
			if test.fault == "" {
				assert.NoError(t, comparisons[1][1].Fault)
			} else {
				assert.ErrorContains(t, comparisons[1][1].Fault, test.fault)
			}
		})
	}
}

func parse(line string) sudoku.Puzzle {
	puzzle, err := sudoku.Parse(line)
	if err != nil {
		log.Fatal(err)
	}
	return puzzle
}

func newSolver(backend sudoku.Backend) *sudoku.Solver {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: backend})
	if err != nil {
		log.Fatal(err)
	}
	return solver
}

func ExampleCompare() {
	solvers := []crosscheck.Solver{newSolver(sudoku.GAC), newSolver(sudoku.FC)}
	comparisons, err := crosscheck.Compare(context.Background(), solvers, []sudoku.Puzzle{parse(twoSolutions)}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(comparisons[0].Agree(), comparisons[0][0].Count)
	// Output: true 2
}
