package cells

import (
	"fmt"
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

func count(e engine.Engine, limit uint64) *engine.Job {
	job := &engine.Job{Limit: limit}
	job.Start()
	e.Search(job)
	return job
}

func TestLeapsLoseNoSolution(t *testing.T) {
	const items, length = 60, 4
	solvable := map[bool]int{}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		p := enginetest.Build(func(b *cover.Builder) {
			all := enginetest.Items(b.Primary, "i", items)
			for range 270 {
				random.Shuffle(items, func(i, j int) { all[i], all[j] = all[j], all[i] })
				b.Option(all[:length]...)
			}
		})
		m := engine.NewMatrix(p)
		e, want := New(m), count(links.New(m), 1).Count()
		job := count(e, 1)
		require.Equal(t, want, job.Count(), "seed %d", seed)
		if want.Is(1) {
			require.NoError(t, p.Verify(job.First))
		}
		if e.leaper.reach > firstReach {
			solvable[want.Is(1)]++
		}
	}
	require.Len(t, solvable, 2, "searches of both kinds have leapt")
}

// A starter pairs off the numbers from 1 to 2n so that the pairs have all the differences modulo
// 2n+1. There are very many, but one search in a few gets lost for a long time.
func TestLeapsCutOffTheHeavyTail(t *testing.T) {
	const n = 150
	for seed := range uint64(12) {
		m := engine.NewMatrix(enginetest.Build(func(b *cover.Builder) {
			differences, numbers := enginetest.Items(b.Primary, "d", n), enginetest.Items(b.Primary, "x", 2*n)
			for _, k := range rand.New(rand.NewPCG(seed, 1)).Perm(2 * n * n) {
				d, x := k%n, k/n
				if y := (x + d + 1) % (2*n + 1); y < 2*n {
					b.Option(differences[d], numbers[x], numbers[y])
				}
			}
		}))
		job := &engine.Job{Limit: 1}
		job.Poll = func() bool { return job.Stats.Updates < 20*uint64(len(m.Items)) }
		job.Start()
		New(m).Search(job)
		require.True(t, job.Count().Is(1), "seed %d", seed)
	}
}

func TestGuideLeadsStraightToItsSolution(t *testing.T) {
	e, job := New(engine.NewMatrix(enginetest.Queens(8))), &engine.Job{}
	job.Visit = func(chosen []cover.Option) bool {
		job.Guide = slices.Sorted(slices.Values(chosen))
		return true
	}
	job.Start()
	e.Search(job)
	job.Limit, job.Visit = 1, nil
	job.Start()
	e.Search(job)
	require.ElementsMatch(t, job.Guide, job.First)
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
