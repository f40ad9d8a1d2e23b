package bitmatrix

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

func gambling(m *engine.Matrix, tier *tier, seed uint64, s shortcuts) engine.Engine {
	e := newEngine(newRoot(m, tier))
	e.gambler = &gambler{seed: seed}
	return eager{e, s}
}

func requireVerdict(t require.TestingT, p *cover.Problem, job *engine.Job, solvable bool) {
	require.Equal(t, solvable, job.Count().Is(1))
	if solvable {
		require.NoError(t, p.Verify(slices.Concat(job.Taken, job.First)))
	}
}

func TestGamblerAgreesWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		m, prefix, seed := engine.NewMatrix(p), enginetest.Prefixes(p).Draw(t, "prefix"), rapid.Uint64().Draw(t, "seed")
		solvable := len(enginetest.Oracle(p, prefix...)) > 0
		for _, tier := range tiers() {
			for s := range looks {
				job := run(gambling(m, tier, seed, s), m, &engine.Job{Limit: 1}, prefix...)
				requireVerdict(t, p, job, solvable)
				require.True(t, !solvable || enginetest.Agrees(slices.Concat(job.Taken, job.First), prefix))
			}
		}
	})
}

// A table of 0 and 1 with given sums exists only if those of its rows and its columns agree. The
// proof that there is none takes many tries, each of which leaves quotas to restore.
func TestGamblerSurvivesItsRestarts(t *testing.T) {
	const rows, cols = 4, 6
	for perRow := 1; perRow < cols; perRow++ {
		for perCol := 1; perCol < rows; perCol++ {
			p := enginetest.Build(func(b *cover.Builder) {
				exactly := func(n int) func(string) cover.Item {
					return func(name string) cover.Item { return b.PrimaryWithin(name, cover.Bounds{Min: n, Max: n}) }
				}
				lines := enginetest.Items(exactly(perCol), "col", cols)
				for _, row := range enginetest.Items(exactly(perRow), "row", rows) {
					for _, col := range lines {
						b.Option(row, col)
					}
				}
			})
			m := engine.NewMatrix(p)
			for s := range looks {
				requireVerdict(t, p, run(gambling(m, portable, 0, s), m, &engine.Job{Limit: 1}), rows*perRow == cols*perCol)
			}
		}
	}
}

// The first way to start leads to a long proof that there is no solution, and the other to one at once.
func TestGamblerLeavesABarrenSubtree(t *testing.T) {
	const holes = 9
	p := enginetest.Build(func(b *cover.Builder) {
		start, nests := b.Primary("start"), enginetest.Items(b.Secondary, "hole", holes)
		b.Option(start, nests[0])
		b.Option(start)
		for _, pigeon := range enginetest.Items(b.Primary, "pigeon", holes) {
			for _, hole := range nests {
				b.Option(pigeon, hole)
			}
		}
	})
	m := engine.NewMatrix(p)
	require.Greater(t, run(fastest(m), m, &engine.Job{Limit: 1}).Stats.Nodes, uint64(100_000))
	for seed := range uint64(20) {
		job := run(gambling(m, portable, seed, 0), m, &engine.Job{Limit: 1})
		requireVerdict(t, p, job, true)
		require.Less(t, job.Stats.Nodes, uint64(10_000))
	}
}
