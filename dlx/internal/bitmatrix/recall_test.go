package bitmatrix

import (
	"math/big"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/memo"
)

// problems returns how many random problems a test should try.
func problems() uint64 {
	switch {
	case os.Getenv("DLX_SLOW") == "1":
		return 1000
	case testing.Short():
		return 9
	}
	return 60
}

func memoizing(m *engine.Matrix, mode engine.Memo) *Engine {
	return New(m, engine.Config{Memo: mode, Table: memo.NewTable(64 << 20)})
}

func TestMemoryServesJobAfterJob(t *testing.T) {
	var hits uint64
	for seed := range problems() / 3 {
		random := rand.New(rand.NewPCG(seed, 2))
		m := engine.NewMatrix(randomProblem(random))
		engines := []engine.Engine{
			memoizing(m, engine.MemoAuto),
			eager{memoizing(m, engine.MemoOn), true, false},
			New(m, engine.Config{Memo: engine.MemoOn, Table: memo.NewTable(4096)}),
		}
		for range 3 {
			prefix, want := smallEnough(random, m)
			limit, _ := want.Uint64()
			limit = 1 + limit/2
			for _, e := range engines {
				// A job that stops early must leave no partial count behind.
				require.Equal(t, limit > 1 || want.Is(1), run(e, m, &engine.Job{Limit: limit}, prefix...).Count().Is(limit), "seed %d", seed)
				job := run(e, m, &engine.Job{}, prefix...)
				require.Equal(t, want, job.Count(), "seed %d", seed)
				hits += job.Stats.MemoHits
			}
		}
	}
	require.NotZero(t, hits)
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func TestCountsPast64Bits(t *testing.T) {
	m := engine.NewMatrix(enginetest.Independent(200, 3))
	cycle := engine.NewMatrix(enginetest.CycleColorings(100))
	for _, mode := range []engine.Memo{engine.MemoAuto, engine.MemoOn} {
		e := memoizing(m, mode)
		require.Equal(t, power(3, 200), run(e, m, &engine.Job{}).Count().Big())
		last := cover.Option(m.NumOptions() - 1)
		require.Equal(t, new(big.Int).Lsh(power(3, 199), 1), run(e, m, &engine.Job{}, cover.Exclude(last)).Count().Big())
		require.True(t, run(e, m, &engine.Job{Limit: 1 << 63}).Count().Is(1<<63))

		colorings := new(big.Int).Add(power(2, 100), big.NewInt(2))
		require.Equal(t, colorings, run(memoizing(cycle, mode), cycle, &engine.Job{}).Count().Big())
	}
}

func TestLongBoardIsEasyEitherWayRound(t *testing.T) {
	var counts []cover.Count
	for _, p := range []*cover.Problem{enginetest.Dominoes(60, 6), enginetest.Dominoes(6, 60)} {
		m := engine.NewMatrix(p)
		job := &engine.Job{}
		job.Poll = func() bool { return job.Stats.Nodes < 1e6 }
		require.False(t, run(memoizing(m, engine.MemoAuto), m, job).Stopped())
		counts = append(counts, job.Count())
	}
	require.Equal(t, counts[0], counts[1])
}

func TestAutoFadesWhereNothingRepeats(t *testing.T) {
	m := engine.NewMatrix(enginetest.Queens(12))
	auto, on := memoizing(m, engine.MemoAuto), memoizing(m, engine.MemoOn)
	for _, e := range []*Engine{auto, on} {
		divisible := false
		job := &engine.Job{Poll: func() bool { _, divisible = e.Path(nil); return true }}
		require.True(t, run(e, m, job).Count().Is(14200))
		require.True(t, divisible)
	}
	require.Less(t, 20*auto.memory.table.Bytes(), on.memory.table.Bytes())
}

func TestForecastsOutliveAJobOnlyWithAMemory(t *testing.T) {
	m := engine.NewMatrix(enginetest.Queens(10))
	plain, auto := New(m, engine.Config{}), memoizing(m, engine.MemoAuto)
	fresh := run(plain, m, &engine.Job{}, cover.Take(0)).Stats
	for _, e := range []*Engine{plain, auto} {
		require.True(t, run(e, m, &engine.Job{}).Count().Is(724))
	}
	require.Equal(t, fresh, run(plain, m, &engine.Job{}, cover.Take(0)).Stats)

	run(auto, m, &engine.Job{}, cover.Take(0))
	require.Zero(t, plain.forecasts.at(m.NumOptions()).seen)
	require.NotZero(t, auto.forecasts.at(m.NumOptions()).seen)
}
