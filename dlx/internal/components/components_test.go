package components

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
	"example.com/exactcover/dlx/internal/sweep"
)

const ample = 1 << 30

func TestConforms(t *testing.T) {
	for name, build := range map[string]enginetest.Maker{
		"plain":     func(m *engine.Matrix) engine.Engine { return New(m, NewMemo(ample, 1), 0) },
		"forgetful": func(m *engine.Matrix) engine.Engine { return New(m, NewMemo(2000, 1), 1) },
		"shuffled":  func(m *engine.Matrix) engine.Engine { return New(m, NewMemo(ample, 3), 2) },
		"in order":  func(m *engine.Matrix) engine.Engine { return InOrder(m, ample) },
		"no memo":   func(m *engine.Matrix) engine.Engine { return New(m, nil, 0) },
	} {
		t.Run(name, func(t *testing.T) { enginetest.ConformOnAnswers(t, build, enginetest.AllFeatures()) })
	}
}

func endless() *engine.Job { return engine.NewJob(func(int64) bool { return true }) }

func count(e engine.Engine) *engine.Job {
	job := endless()
	e.Search(job)
	return job
}

// chain has options that each hold a few neighbouring items, so that it falls apart, and
// its parts come again with other bounds and colours.
func chain(seed uint64, items, options int) *cover.Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	return enginetest.Build(func(b *cover.Builder) {
		primary := enginetest.Items(func(name string) cover.Item {
			least := random.IntN(3)
			return b.PrimaryWithin(name, cover.Bounds{Min: least, Max: max(least+random.IntN(2), 1)})
		}, "p", items)
		secondary, colors := enginetest.Items(b.Secondary, "s", items/2), []cover.Color{cover.NoColor, b.Color("a"), b.Color("a"), b.Color("b")}
		for k := range options {
			entries := []cover.Entry{primary[k%items].Plain()}
			if other := k%items + 1 + random.IntN(3); other < items {
				entries = append(entries, primary[other].Plain())
			}
			if random.IntN(3) == 0 {
				entries = append(entries, secondary[k%items/2].Colored(colors[random.IntN(len(colors))]))
			}
			b.ColoredOption(entries...)
		}
	})
}

func TestPartsThatComeAgainCountLikeLinks(t *testing.T) {
	var hits, solvable uint64
	for seed := range uint64(300) {
		m := engine.NewMatrix(chain(seed, 12, 30))
		want, got := count(links.New(m)), count(New(m, NewMemo(ample, 1), 0))
		require.Equal(t, want.Count(), got.Count(), "seed %d", seed)
		if hits += got.Stats.MemoHits; !want.Count().Is(0) {
			solvable++
		}
	}
	require.Greater(t, hits, uint64(1000))
	require.Greater(t, solvable, uint64(100))
}

// These have many words of options, and several of hubs.
func TestLongChainsCountLikeTheSweep(t *testing.T) {
	solvable := 0
	for seed := range uint64(12) {
		p := chain(seed, 150, 750)
		m := engine.NewMatrix(p)
		oracle := sweep.New(m, engine.Config{Memo: true, MemoBytes: ample, Threads: 1})
		want := count(oracle).Count()
		for _, e := range []*Engine{New(m, NewMemo(ample, 1), int(seed%3)), InOrder(m, ample)} {
			job := count(e)
			require.Equal(t, want.String(), job.Count().String(), "seed %d", seed)
			if !want.Is(0) {
				require.NoError(t, p.Verify(job.First), "seed %d", seed)
				solvable++
			}
		}
		perOption := func(e engine.Tabulator) string { return fmt.Sprint(e.CountPerOption(endless())) }
		require.Equal(t, perOption(oracle), perOption(New(m, NewMemo(ample, 1), 0)), "seed %d", seed)
	}
	require.Greater(t, solvable, 12)
}

func TestRowsAreMadeAgainOnceForgotten(t *testing.T) {
	const ways = 12_000
	e := New(engine.NewMatrix(enginetest.Independent(2, ways)), NewMemo(ample, 1), 0)
	require.Equal(t, cover.CountOf(ways*ways), count(e).Count())
	require.Less(t, e.stored, ways*ways/64)
}

func TestPathTooDeepForMemoryFails(t *testing.T) {
	job := count(InOrder(engine.NewMatrix(enginetest.CycleColorings(40_000)), 1<<20))
	require.ErrorIs(t, job.Err(), engine.ErrMemory)
	require.True(t, job.Count().Is(0))
}

func TestCountsToAnySize(t *testing.T) {
	job := count(New(engine.NewMatrix(enginetest.CycleColorings(300)), NewMemo(ample, 1), 0))
	want := new(big.Int).Lsh(big.NewInt(1), 300)
	require.Equal(t, want.Add(want, big.NewInt(2)), job.Count().Big())
	require.Less(t, job.Stats.Nodes, uint64(20_000))
}

func TestMembersShareAMemo(t *testing.T) {
	m, memo := engine.NewMatrix(enginetest.Dominoes(8, 8)), NewMemo(ample, 4)
	jobs := make([]*engine.Job, 4)
	var members sync.WaitGroup
	memo.enter() // so that it lasts, whichever member ends first
	for k := range jobs {
		members.Go(func() { jobs[k] = count(New(m, memo, k)) })
	}
	members.Wait()
	for _, job := range jobs {
		require.Equal(t, cover.CountOf(12_988_816), job.Count())
	}
	require.Zero(t, count(New(m, memo, 0)).Stats.Updates)
}

func TestMemoKeepsToItsSize(t *testing.T) {
	const size = 50_000
	m, memo := engine.NewMatrix(enginetest.Dominoes(8, 8)), NewMemo(size, 1)
	job := &engine.Job{Poll: func() bool {
		require.LessOrEqual(t, memo.shelves[0].bytes, int64(size))
		return true
	}}
	job.Start()
	New(m, memo, 0).Search(job)
	require.Equal(t, cover.CountOf(12_988_816), job.Count())

	job.Start()
	require.Nil(t, New(m, memo, 0).CountPerOption(job))
	require.ErrorIs(t, job.Err(), engine.ErrMemory)
}

func TestMemoTellsKeysWithOneHashApart(t *testing.T) {
	const hash = 1 << 40
	memo, keys := NewMemo(ample, 1), [][]word{{{0, 1}}, {{1, 1}}, {{0, 3}}, {{0, 1}, {1, 1}}}
	countOf := func(k int) cover.Count { return cover.CountOf(uint64(k) << 62) }
	for k, key := range keys {
		_, known := memo.find(key, hash)
		require.False(t, known)
		memo.store(key, hash, result{count: countOf(k)})
	}
	for k, key := range keys {
		r, known := memo.find(key, hash)
		require.True(t, known)
		require.Equal(t, countOf(k), r.count)
	}
}
