package learner

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
	"example.com/exactcover/dlx/internal/sets"
)

// sift returns what Sift keeps and removes, and checks that no solution has any of the latter.
func sift(t require.TestingT, m *engine.Matrix, job *engine.Job, solutions [][]cover.Option) (kept, removed []cover.Option) {
	s := sets.New(m)
	if s.Load(job.Taken, job.Excluded) {
		Sift(s, 1.0/8, ample, engine.NewJob(func(int64) bool { return true }))
		kept, removed = s.Sort()
	}
	for _, option := range slices.Concat(solutions...) {
		require.NotContains(t, removed, option)
	}
	return kept, removed
}

func TestSiftLosesNoSolutionOfTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		prefix, m, job := enginetest.Prefixes(p).Draw(t, "prefix"), engine.NewMatrix(p), &engine.Job{}
		if engine.NewPrefixChecker(m).Load(job, prefix) {
			sift(t, m, job, enginetest.Oracle(p, prefix...))
		}
	})
}

func TestSiftRemovesOptionsOfRelations(t *testing.T) {
	sifted := 0
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := tables(random, 3, 9, 2+random.IntN(2))
		_, removed := sift(t, engine.NewMatrix(p), &engine.Job{}, enginetest.Oracle(p))
		sifted += min(len(removed), 1)
	}
	require.Greater(t, sifted, 100)
}

func TestSiftKeepsOnlyTheOptionsOfSolutions(t *testing.T) {
	sifted := 0
	for seed := range uint64(24) {
		m := engine.NewMatrix(enginetest.Sparse(seed))
		solutions := listAll(links.New(m), &engine.Job{})
		if kept, removed := sift(t, m, &engine.Job{}, solutions); len(removed) > 0 {
			require.Equal(t, slices.Compact(slices.Sorted(slices.Values(slices.Concat(solutions...)))), kept, "seed %d", seed)
			sifted++
		}
	}
	require.Greater(t, sifted, 5)
}
