package cells

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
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
