package cells

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

func TestConforms(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine { return New(m) }, enginetest.AllFeatures())
}

// Small problems are over before the learner's first turn, unless turns are tiny.
func TestConformsWhoeverIsFaster(t *testing.T) {
	for name, pace := range map[string]pace{
		"learner":       {first: -1, racing: 1e9, scouting: 1e9},
		"walker":        {first: -1, walking: 20},
		"neck and neck": {first: 30, turn: 60, racing: 5, scouting: 5, walking: 2},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && pace.turn == 0 {
				t.Skip("the other case covers both searches")
			}
			enginetest.Conform(t, func(m *engine.Matrix) engine.Engine {
				e := New(m)
				e.pace = pace
				return e
			}, enginetest.AllFeatures())
		})
	}
}

func count(e engine.Engine, limit uint64) *engine.Job {
	job := &engine.Job{Limit: limit}
	job.Start()
	e.Search(job)
	return job
}

func startLearner(p *cover.Problem) (l *learner, origins []cover.Option) {
	r, job, l := newResidue(engine.NewMatrix(p)), &engine.Job{}, &learner{}
	r.load(nil, nil)
	job.Start()
	l.start(job, &r, func(int64) bool { return true })
	return l, r.origins
}

// learnAll has the learner alone list the solutions of p, and returns how many
// there are. A single wrong clause would lose some.
func learnAll(t *testing.T, p *cover.Problem) (solutions uint64, conflicts int) {
	l, origins := startLearner(p)
	for ; l.run() == foundSolution; solutions++ {
		var options []cover.Option
		for _, o := range l.chosen {
			options = append(options, origins[o])
		}
		require.NoError(t, p.Verify(options))
		l.forbid(slices.Sorted(slices.Values(l.chosen)))
	}
	return solutions, l.schedule.conflicts
}

func TestLearnerLosesNoSolutionOverRestartsAndReductions(t *testing.T) {
	solutions, conflicts := learnAll(t, enginetest.Queens(10))
	require.EqualValues(t, 724, solutions)
	require.Greater(t, conflicts, 3*firstReduction)
}

func TestLearnerLosesNoSolutionWithQuotas(t *testing.T) {
	for _, p := range []*cover.Problem{
		enginetest.BinaryMatrices(5, cover.Bounds{Min: 2, Max: 2}),
		enginetest.BinaryMatrices(4, cover.Bounds{Min: 2, Max: 3}),
		enginetest.BinaryMatrices(3, cover.Bounds{Min: 0, Max: 2}),
	} {
		solutions, _ := learnAll(t, p)
		require.Equal(t, count(links.New(engine.NewMatrix(p)), 0).Count(), cover.CountOf(solutions))
	}
}

func TestLearnerGivesUpWhenItsMemoryIsFull(t *testing.T) {
	l, _ := startLearner(enginetest.Dominoes(7, 7))
	l.maxArena = len(l.clauses.arena) + 100
	require.Equal(t, stopped, l.run())
	require.Less(t, len(l.clauses.arena), l.maxArena+100)
}

// sparseProblem is too large for the oracle, and near the density at which solutions appear.
func sparseProblem(seed uint64) *cover.Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	return enginetest.Build(func(b *cover.Builder) {
		primary, secondary := enginetest.Items(b.Primary, "p", 36), enginetest.Items(b.Secondary, "s", 10)
		colors := []cover.Color{cover.NoColor, b.Color("a"), b.Color("a"), b.Color("b"), b.Color("b")}
		for range 130 + random.IntN(40) {
			entries := []cover.Entry{secondary[random.IntN(len(secondary))].Colored(colors[random.IntN(len(colors))])}
			for _, i := range random.Perm(len(primary))[:2+random.IntN(3)] {
				entries = append(entries, primary[i].Plain())
			}
			b.ColoredOption(entries...)
		}
	})
}

func TestBothSearchesAgreeWithLinks(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	solvable := 0
	for seed := range uint64(12) {
		p := sparseProblem(seed)
		m := engine.NewMatrix(p)
		want := count(links.New(m), 0).Count()
		require.Equal(t, want, count(New(m), 0).Count(), "seed %d", seed)
		solutions, _ := learnAll(t, p)
		require.Equal(t, want, cover.CountOf(solutions), "seed %d", seed)
		solvable += int(min(solutions, 1))
	}
	require.Greater(t, solvable, 3)
}

// trap has no solution, because of two items that any branching by size leaves
// until after 2^40 irrelevant choices. Each option of the first forces a chain
// of others, and the last of those clashes with all the options of the second.
func trap(chain int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		for _, item := range enginetest.Items(b.Primary, "free", 40) {
			b.Option(item)
			b.Option(item)
		}
		first, second, links := b.Primary("first"), b.Primary("second"), enginetest.Items(b.Secondary, "link", chain+1)
		for range 3 {
			b.Option(first, links[0])
			b.Option(second, links[chain])
		}
		for i, item := range enginetest.Items(b.Primary, "step", chain) {
			for range 3 {
				b.Option(item, links[i])
			}
			b.Option(item, links[i+1])
		}
	})
}

func TestWeightsFindTheCauseOfFailure(t *testing.T) {
	for _, chain := range []int{0, 2 * longChain} {
		job := &engine.Job{}
		job.Poll = func() bool { return job.Stats.Nodes < 1e6 }
		job.Start()
		New(engine.NewMatrix(trap(chain))).Search(job)
		require.False(t, job.Stopped(), "chain of %d", chain)
		require.True(t, job.Count().Is(0))
	}
}

func TestGuideLeadsStraightToItsSolution(t *testing.T) {
	job := &engine.Job{}
	job.Start()
	b := &New(engine.NewMatrix(enginetest.Queens(8))).backtracker
	b.start(job, nil)
	var last []option
	for b.run(nil, math.MaxInt64) == foundSolution {
		last = slices.Clone(b.chosen)
	}
	job.Start()
	b.start(job, last)
	require.Equal(t, foundSolution, b.run(nil, math.MaxInt64))
	require.ElementsMatch(t, last, b.chosen)
	require.EqualValues(t, 8, job.Stats.Nodes)
}

func TestManyColorsTakeLinearWork(t *testing.T) {
	const n = 20_000
	p := enginetest.Build(func(b *cover.Builder) {
		a, x := b.Primary("a"), b.Secondary("x")
		for i := range n {
			b.ColoredOption(a.Plain(), x.Colored(b.Color(fmt.Sprint(i))))
		}
	})
	job := count(New(engine.NewMatrix(p)), 0)
	require.True(t, job.Count().Is(n))
	require.Less(t, job.Stats.Updates, uint64(10*n))
}

func TestWalkerFindsASolutionOfItsPrefix(t *testing.T) {
	p := enginetest.BinaryMatrices(20, cover.Bounds{Min: 7, Max: 7})
	r, w := newResidue(engine.NewMatrix(p)), &walker{}
	solution := []cover.Option{0, 1, 20}
	r.load(solution, []cover.Option{2, 3})
	w.start(&r)
	left := sprint * p.NumEntries()
	require.True(t, w.run(func(work int) bool { left -= work; return left > 0 }))
	for _, o := range w.chosen {
		solution = append(solution, r.origins[o])
	}
	require.NoError(t, p.Verify(solution))
	require.NotContains(t, solution, cover.Option(2))
}

func TestDeepSolutionTakesLinearWork(t *testing.T) {
	depth := 100_000
	if testing.Short() {
		depth /= 10
	}
	for _, ways := range []int{1, 3} {
		t.Run(fmt.Sprint(ways, " ways"), func(t *testing.T) {
			polls := 0
			job := &engine.Job{Limit: 1, Poll: func() bool { polls++; return true }}
			job.Start()
			New(engine.NewMatrix(enginetest.Independent(depth, ways))).Search(job)
			require.Len(t, job.First, depth)
			require.Less(t, polls*engine.PollInterval, 1000*depth)
		})
	}
}
