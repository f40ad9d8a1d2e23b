package components

import (
	"math/big"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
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

func count(e engine.Engine) *engine.Job {
	job := &engine.Job{}
	job.Start()
	e.Search(job)
	return job
}

// chain has options that each hold a few neighbouring items, so that it falls apart, and
// its parts come again with other bounds and colours.
func chain(seed uint64) *cover.Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	return enginetest.Build(func(b *cover.Builder) {
		primary := enginetest.Items(func(name string) cover.Item {
			least := random.IntN(3)
			return b.PrimaryWithin(name, cover.Bounds{Min: least, Max: max(least+random.IntN(2), 1)})
		}, "p", 12)
		secondary, colors := enginetest.Items(b.Secondary, "s", 6), []cover.Color{cover.NoColor, b.Color("a"), b.Color("a"), b.Color("b")}
		for k := range 30 {
			entries := []cover.Entry{primary[k%12].Plain()}
			if other := k%12 + 1 + random.IntN(3); other < 12 {
				entries = append(entries, primary[other].Plain())
			}
			if random.IntN(3) == 0 {
				entries = append(entries, secondary[k%12/2].Colored(colors[random.IntN(len(colors))]))
			}
			b.ColoredOption(entries...)
		}
	})
}

func TestPartsThatComeAgainCountLikeLinks(t *testing.T) {
	var hits, solvable uint64
	for seed := range uint64(300) {
		m := engine.NewMatrix(chain(seed))
		want, got := count(links.New(m)), count(New(m, NewMemo(ample, 1), 0))
		require.Equal(t, want.Count(), got.Count(), "seed %d", seed)
		if hits += got.Stats.MemoHits; !want.Count().Is(0) {
			solvable++
		}
	}
	require.Greater(t, hits, uint64(1000))
	require.Greater(t, solvable, uint64(100))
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
