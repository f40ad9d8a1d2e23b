package logic

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/sudoku"
)

// solution comes from a backend that the rater does not use.
func solution(t *testing.T, p sudoku.Puzzle) sudoku.Grid {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.Bitboard})
	require.NoError(t, err)
	result, err := solver.Count(t.Context(), p, 1)
	require.NoError(t, err)
	require.NoError(t, p.Verify(result.Solution))
	return result.Solution
}

// checkPath holds every step of p to the solution, and returns the steps.
func checkPath(t *testing.T, r *Rater, p sudoku.Puzzle) (steps []Step) {
	truth, grid := solution(t, p), slices.Clone(p.Clues)
	for step, err := range r.Steps(t.Context(), p) {
		require.NoError(t, err)
		sound := len(step.Placed)+len(step.Eliminated) > 0 && slices.Equal(step.Position.Clues, grid)
		for _, c := range step.Placed {
			sound = sound && truth[c.Cell] == c.Value && grid[c.Cell] == sudoku.Blank
			grid[c.Cell] = c.Value
		}
		for _, c := range step.Eliminated {
			sound = sound && truth[c.Cell] != c.Value && step.Position.Marks[c.Cell].Has(c.Value)
		}
		worded := strings.HasSuffix(step.Reason, ".") && !strings.ContainsAny(step.Reason, "%\t\n") && !strings.Contains(step.Reason, "[]")
		if !sound || !worded {
			t.Fatalf("%v: %s %s: %s", p.Clues, step.Technique, step.Effects(), step.Reason)
		}
		steps = append(steps, step)
	}
	require.Equal(t, truth, grid)
	return steps
}

func builtIn(t *testing.T, name string) (puzzles []sudoku.Puzzle) {
	text, err := fs.ReadFile(benchdata.FS(), "sudoku/"+name+".txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		puzzles = append(puzzles, parse(t, line[:81]))
	}
	return puzzles
}

func TestEveryStepIsSound(t *testing.T) {
	puzzles := builtIn(t, "minimal")[:3000]
	for _, ref := range ownReferences(t) {
		puzzles = append(puzzles, ref.puzzle)
	}
	var r Rater
	seen := map[Technique]bool{}
	for i := 0; i < len(puzzles); i += stride(1, 60) {
		for _, step := range checkPath(t, &r, puzzles[i]) {
			seen[step.Technique] = true
		}
	}
	if !testing.Short() {
		assert.GreaterOrEqual(t, len(seen), 31, "techniques met")
	}
}

func TestPathHasTheRating(t *testing.T) {
	for _, exact := range []bool{false, true} {
		if exact && testing.Short() {
			break
		}
		r, p := Rater{Exact: exact}, nestedPuzzle(t)
		d, err := r.Rate(t.Context(), p)
		require.NoError(t, err)
		hardest := slices.MaxFunc(checkPath(t, &r, p), func(a, b Step) int { return int(a.Rating) - int(b.Rating) })
		assert.Equal(t, NestedChains, hardest.Technique)
		assert.Equal(t, d.ER, hardest.Rating)
	}
}

func TestPublishedPathsAreSound(t *testing.T) {
	var r Rater
	for i, ref := range publishedReferences(t) {
		if !testing.Short() && (ref.er < 65 || i%stride(40, 0) == 0) {
			checkPath(t, &r, ref.puzzle)
		}
	}
}

// Pencilmarks make positions that clues alone seldom reach.
func TestPencilmarkPuzzlesAreSound(t *testing.T) {
	var r Rater
	random := rand.New(rand.NewPCG(1, 2))
	hard := builtIn(t, "minimal")
	for i := 0; i < len(hard); i += stride(10, 200) {
		p, truth := hard[i], solution(t, hard[i])
		for _, v := range truth {
			p.Marks = append(p.Marks, sudoku.ValueSet(random.IntN(512)|random.IntN(512)|random.IntN(512))|sudoku.SetOf(v))
		}
		checkPath(t, &r, p)
	}
}

// The searches mostly assume what they know to be false, so a faulty link would
// seldom show in their conclusions. From a true assumption, it leads to something false.
func TestTruthLeadsOnlyToTruth(t *testing.T) {
	var r Rater
	p := nestedPuzzle(t)
	require.NoError(t, r.solve(t.Context(), p))
	for r.start(p); r.hardest < dynamicChains.lowest; {
		m, err := r.next(t.Context(), MaxRating)
		require.NoError(t, err)
		r.apply(m)
	}
	s := r.chains
	for _, m := range []*method{nishio, multiple, dynamicChains, dynamicPlus, nestedChains, nestedMulti, nestedDynamic, nestedTwice} {
		if m == nestedTwice && os.Getenv("DLX_SLOW") == "" {
			break
		}
		s.method, s.best, s.quick = m, proof{cost: noProof}, false
		reached, every := 0, 1
		if m.inner != nil {
			every = stride(25, 150)
		}
		for l, truths := 0, 0; l < 2*len(s.vertices); l++ {
			if !s.holds(literal(l)) {
				continue
			}
			if truths++; (truths-1)%every != 0 && (!literal(l).isOn() || testing.Short()) {
				continue
			}
			trail := s.follow(literal(l))
			require.Equal(t, noLiteral, trail.clash)
			for _, consequence := range slices.Concat(trail.ons, trail.offs)[1:] {
				require.True(t, s.holds(consequence), "%v: if %s, then %s", m.lowest, s.claim(literal(l)), s.claim(consequence))
				reached++
			}
		}
		assert.True(t, reached > 0 || testing.Short())
	}
}

// nestedPuzzle needs nested chains. It was made by adding pencilmarks to one of the built-in puzzles.
func nestedPuzzle(t *testing.T) sudoku.Puzzle {
	const marks = `
		1368 1345678 24567 135679 1345679 1245679 1234569 13689 123567
		24679 2345 1245689 35679 13456789 234567 1234569 7 1235678
		1467 369 12345678 135679 129 156789 347 4678 13568
		12346789 2345 146 1678 2456789 12345679 23467 13469 34567
		3467 123469 45678 4 14567 134567 35678 134568 12789
		45679 13478 56789 12679 12689 35 24568 35 1234689
		24578 12345678 256789 12345678 13456 1246 36789 1346789 123468
		13479 67 456789 1356 13457 13589 34579 23789 13459
		123678 123458 456 123567 4789 1569 23568 123568 1345678`
	p := parse(t, strings.Repeat(".", 81))
	for digits := range strings.FieldsSeq(marks) {
		var set sudoku.ValueSet
		for _, d := range digits {
			set |= sudoku.SetOf(sudoku.Value(d - '0'))
		}
		p.Marks = append(p.Marks, set)
	}
	return p
}
