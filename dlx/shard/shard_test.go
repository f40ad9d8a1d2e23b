package shard

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

func create(t *testing.T, p *cover.Problem, settings Settings) *Plan {
	plan, err := Create(t.Context(), t.TempDir(), p, settings)
	require.NoError(t, err)
	return plan
}

// finish runs what is left of a plan, and returns the total.
func finish(t require.TestingT, plan *Plan, settings RunSettings) string {
	require.NoError(t, plan.Run(context.Background(), settings, plan.Unfinished()...))
	total, err := plan.Merge()
	require.NoError(t, err)
	return total.Count.String()
}

func contentOf(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func TestMergedCountIsTheDirectCount(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		settings := Settings{
			Shards:   rapid.IntRange(1, 12).Draw(t, "shards"),
			Prefixes: rapid.IntRange(0, 30).Draw(t, "prefixes"),
			Seed:     rapid.Uint64().Draw(t, "seed"),
		}
		dir, err := os.MkdirTemp(root, "")
		require.NoError(t, err)
		plan, err := Create(context.Background(), dir, p, settings)
		require.NoError(t, err)
		plan.write = func(path string, data []byte) error { return os.WriteFile(path, data, 0o666) } // spares the syncs

		// Each shard may run on a different engine.
		engines := slices.DeleteFunc(dlx.Engines(), func(e dlx.Engine) bool {
			return e == dlx.Textbook && (p.HasColors() || p.HasMultiplicities())
		})
		for s := range ID(settings.Shards) {
			solver := dlx.Settings{Engine: rapid.SampledFrom(engines).Draw(t, "engine")}
			require.NoError(t, plan.Run(context.Background(), RunSettings{Solver: solver}, s))
		}
		total, err := plan.Merge()
		require.NoError(t, err)
		require.Equal(t, cover.CountOf(uint64(len(enginetest.Oracle(p)))), total.Count)
	})
}

func TestKnownCounts(t *testing.T) {
	for want, p := range map[string]*cover.Problem{
		"724":                  enginetest.Queens(10),
		"2040":                 enginetest.BinaryMatrices(5, cover.Bounds{Min: 2, Max: 2}),
		"36472996377170786403": enginetest.Independent(41, 3),
	} {
		assert.Equal(t, want, finish(t, create(t, p, Settings{Shards: 2, Prefixes: 5}), RunSettings{Solver: dlx.Settings{Threads: 2}}))
	}
}

func TestPlansAreDeterministic(t *testing.T) {
	p := enginetest.Queens(11)
	assert.Equal(t, create(t, p, Settings{Shards: 2}).Digest(), create(t, p, Settings{Shards: 2, Threads: 3}).Digest())
}

func TestAwkwardNamesAreHeld(t *testing.T) {
	p := enginetest.Build(func(b *cover.Builder) {
		item := b.Primary("a name: with | all")
		b.Option(item)
		b.Option(item)
	})
	assert.Equal(t, "2", finish(t, create(t, p, Settings{}), RunSettings{}))
}

func TestPlanningIsInProportionToTheCount(t *testing.T) {
	const shards = 4
	prefixesFor := func(queens int) int {
		p, err := model.Queens(queens)
		require.NoError(t, err)
		return create(t, p, Settings{Shards: shards}).NumPrefixes()
	}
	assert.Less(t, prefixesFor(11), usualPerShard*shards/2)
	assert.GreaterOrEqual(t, prefixesFor(15), usualPerShard*shards)
}

func TestCreateNeverOverwrites(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "plan")
	errs := make([]error, 4)
	var creators sync.WaitGroup
	for i := range errs {
		creators.Go(func() { _, errs[i] = Create(t.Context(), dir, enginetest.Queens(6), Settings{Shards: i + 1}) })
	}
	creators.Wait()
	plan, err := Open(dir)
	require.NoError(t, err)
	for i, err := range errs {
		if i+1 == plan.NumShards() {
			assert.NoError(t, err)
		} else {
			assert.ErrorIs(t, err, fs.ErrExist)
		}
	}
	assert.Equal(t, "4", finish(t, plan, RunSettings{}))
}

func TestMergeNamesMissingShards(t *testing.T) {
	plan := create(t, enginetest.Queens(6), Settings{Shards: 10})
	require.NoError(t, plan.Run(t.Context(), RunSettings{}, 3, 5, 6, 3))
	_, err := plan.Merge()
	assert.EqualError(t, err, "no total: 7 of 10 shards missing: --array=0-2,4,7-9")
	assert.ErrorContains(t, plan.Run(t.Context(), RunSettings{}, 10), "no shard 10")
}

// The folder holds a plan with colours and multiplicities as version 1 was first
// written: two shards finished, one at a checkpoint, and one not begun. Every
// release must open it, so it must never be made again.
func TestVersion1Fixture(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/version1")))
	plan, err := Open(dir)
	require.NoError(t, err)
	assert.Equal(t, []ID{2, 3}, plan.Unfinished())

	resumed := 0
	total := finish(t, plan, RunSettings{
		OnFault: func(fault error) { t.Error(fault) },
		OnPrefix: func(_ float64, fromCheckpoint bool) {
			if fromCheckpoint {
				resumed++
			}
		},
	})
	assert.Equal(t, 2, resumed)
	assert.Equal(t, cover.CountOf(uint64(len(enginetest.Oracle(plan.Problem())))).String(), total)
}
