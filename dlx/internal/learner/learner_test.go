package learner

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

const ample = 1 << 30

func TestConforms(t *testing.T) {
	for seed := range uint64(2) {
		enginetest.ConformWithoutPruning(t, func(m *engine.Matrix) engine.Engine { return New(m, seed, ample) }, enginetest.AllFeatures())
	}
}

// learnAll lists the solutions of p. A single wrong clause would lose some.
func learnAll(t *testing.T, p *cover.Problem) (solutions cover.Count, conflicts int) {
	l := New(engine.NewMatrix(p), 0, ample)
	job := &engine.Job{Visit: func(chosen []cover.Option) bool {
		require.NoError(t, p.Verify(chosen))
		return true
	}}
	job.Start()
	l.Search(job)
	return job.Count(), l.schedule.conflicts
}

func countByLinks(p *cover.Problem) cover.Count {
	job := &engine.Job{}
	job.Start()
	links.New(engine.NewMatrix(p)).Search(job)
	return job.Count()
}

func TestLosesNoSolutionOverRestartsAndReductions(t *testing.T) {
	solutions, conflicts := learnAll(t, enginetest.Queens(10))
	require.Equal(t, cover.CountOf(724), solutions)
	require.Greater(t, conflicts, 3*firstReduction)
}

func TestLosesNoSolutionWithQuotas(t *testing.T) {
	for _, p := range []*cover.Problem{
		enginetest.BinaryMatrices(5, cover.Bounds{Min: 2, Max: 2}),
		enginetest.BinaryMatrices(4, cover.Bounds{Min: 2, Max: 3}),
		enginetest.BinaryMatrices(3, cover.Bounds{Min: 0, Max: 2}),
	} {
		solutions, _ := learnAll(t, p)
		require.Equal(t, countByLinks(p), solutions)
	}
}

func TestGivesUpWhenItsMemoryIsFull(t *testing.T) {
	l, job := New(engine.NewMatrix(enginetest.Dominoes(7, 7)), 0, 400), &engine.Job{}
	job.Start()
	l.Search(job)
	require.ErrorIs(t, job.Err(), errMemory)
}

func TestAgreesWithLinks(t *testing.T) {
	solvable := 0
	for seed := range uint64(12) {
		p := enginetest.Sparse(seed)
		solutions, _ := learnAll(t, p)
		if require.Equal(t, countByLinks(p), solutions, "seed %d", seed); !solutions.Is(0) {
			solvable++
		}
	}
	require.Greater(t, solvable, 3)
}
