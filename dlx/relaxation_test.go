package dlx_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

func TestRelaxationCountsLikeOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		want := uint64(len(enginetest.Oracle(p, prefix...)))
		s, err := dlx.NewSolver(p, dlx.Settings{})
		require.NoError(t, err)
		for _, limit := range []uint64{0, 1, 2, 50} {
			result, settled := s.CountRelaxed(limit, prefix...)
			if require.Equal(t, limit > 0 || want == 0, settled); settled {
				require.Equal(t, cover.CountOf(min(want, limit)), result.Count)
			}
			if want > 0 && limit > 0 {
				require.NoError(t, p.Verify(result.Solution))
				require.True(t, enginetest.Agrees(result.Solution, prefix))
			}
		}
	})
}

// requireProof checks a colouring as a reader would, from the problem alone.
func requireProof(t require.TestingT, p *cover.Problem, c *dlx.Coloring, prefix ...cover.Decision) {
	var needed, available int64
	for item, weight := range c.Weights {
		bounds := p.Bounds(cover.Item(item))
		needed += min(weight*int64(bounds.Min), weight*int64(max(bounds.Max, 1)))
	}
	for option := range cover.Option(p.NumOptions()) {
		var weight int64
		for _, entry := range p.Entries(option) {
			require.True(t, entry.Color == cover.NoColor || c.Weights[entry.Item] == 0)
			weight += c.Weights[entry.Item]
		}
		if slices.Contains(prefix, cover.Take(option)) || weight > 0 && !slices.Contains(prefix, cover.Exclude(option)) {
			available += weight
		}
	}
	require.GreaterOrEqual(t, needed, c.Needed)
	require.Greater(t, c.Needed, c.Available)
	require.Equal(t, available, c.Available)
}

func TestEveryColoringIsAProof(t *testing.T) {
	found := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			p, s := drawSolver(t)
			prefix := enginetest.Prefixes(p).Draw(t, "prefix")
			c, err := s.Coloring(context.Background(), prefix...)
			if require.NoError(t, err); c != nil {
				requireProof(t, p, c, prefix...)
				found++
			}
		}
	})
	require.Positive(t, found)
}

// mutilated is a square board for dominoes that lacks two opposite corners.
func mutilated(n int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		cells := enginetest.Items(b.Primary, "cell", n*n-2)
		for i := 1; i < n*n-1; i++ {
			if i%n < n-1 && i+1 < n*n-1 {
				b.Option(cells[i-1], cells[i])
			}
			if i+n < n*n-1 {
				b.Option(cells[i-1], cells[i+n-1])
			}
		}
	})
}

func TestAutoRefutesAMutilatedBoard(t *testing.T) {
	p := mutilated(40)
	for _, threads := range []int{1, 3} {
		s := newSolver(t, p, dlx.Settings{Threads: threads})
		result, err := s.Count(t.Context(), uint64(threads%3))
		require.NoError(t, err)
		require.True(t, result.Exact && result.Count.Is(0))
		c, err := s.Coloring(t.Context())
		require.NoError(t, err)
		requireProof(t, p, c)
		require.EqualValues(t, [3]int64{-1, 1, 2}, [3]int64{slices.Min(c.Weights), slices.Max(c.Weights), c.Needed})
	}
}

// rota has three shifts a day, each for so many nurses, who share the work evenly.
// No nurse works twice in a day, or in the morning after a night.
func rota(nurses, days, onShift int) *cover.Problem {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(b *cover.Builder, least, most int) func(string) cover.Item {
		return func(name string) cover.Item { return b.PrimaryWithin(name, cover.Bounds{Min: least, Max: most}) }
	}
	return enginetest.Build(func(b *cover.Builder) {
		shifts, load := enginetest.Items(within(b, onShift, onShift), "shift", 3*days), 3*days*onShift/nurses
		for n, nurse := range enginetest.Items(within(b, load, load+1), "nurse", nurses) {
			day, rest := enginetest.Items(b.Secondary, fmt.Sprint(n, "day"), days), enginetest.Items(b.Secondary, fmt.Sprint(n, "rest"), days+1)
			for i, shift := range shifts {
				items := []cover.Item{shift, nurse, day[i/3]}
				if i%3 != 1 {
					items = append(items, rest[(i+1)/3])
				}
				b.SetCost(b.Option(items...), cover.Cost(1+random.IntN(9)))
			}
		}
	})
}

func TestRotaDoesNotStall(t *testing.T) {
	p := rota(20, 28, 4)
	s := newSolver(t, p, dlx.Settings{})
	prefix := []cover.Decision{cover.Take(700), cover.Exclude(3), cover.Take(5)}
	for _, limit := range []uint64{1, 20} {
		result, err := s.Count(t.Context(), limit, prefix...)
		require.NoError(t, err)
		require.True(t, result.Count.Is(limit))
		require.NoError(t, p.Verify(result.Solution))
		require.Equal(t, []cover.Option{700, 5}, result.Solution[:2])
	}
	ranking, err := s.Cheapest(t.Context(), 2)
	require.NoError(t, err)
	require.NoError(t, p.Verify(ranking.Solutions[1].Options))
	require.Less(t, ranking.Stats.Nodes, uint64(1_000_000))
}

// countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	left *int
}

func (c countdown) Err() error {
	if *c.left--; *c.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestCheapestCutShortKeepsItsBestAndATrueBound(t *testing.T) {
	p := withRandomCosts(enginetest.Queens(13), 1000)
	s := newSolver(t, p, dlx.Settings{})
	whole, err := s.Cheapest(t.Context(), 1)
	require.NoError(t, err)
	var last dlx.Ranking
	for asks := 0; !last.Exact; asks = 2*asks + 1 {
		left := asks
		ranking, err := s.Cheapest(countdown{context.Background(), &left}, 1)
		require.Equal(t, ranking.Exact, err == nil)
		require.GreaterOrEqual(t, ranking.LowerBound, last.LowerBound)
		require.LessOrEqual(t, ranking.LowerBound, whole.LowerBound)
		require.LessOrEqual(t, ranking.Gap(), last.Gap())
		last = ranking
	}
}
