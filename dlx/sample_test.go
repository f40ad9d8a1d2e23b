package dlx_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

func samples(t require.TestingT, s *dlx.Solver, n int, seed uint64, prefix ...cover.Decision) (drawn [][]cover.Option) {
	for solution, err := range s.Samples(context.Background(), n, seed, prefix...) {
		if err != nil {
			require.NoError(t, err)
		}
		drawn = append(drawn, solution)
	}
	return drawn
}

func TestOptionCountsAndSamplesAgreeWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, drawn := drawSolver(t)
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		all, want := enginetest.Oracle(p, prefix...), make([]cover.Count, p.NumOptions())
		for _, option := range slices.Concat(all...) {
			want[option] = want[option].Add(cover.CountOf(1))
		}
		for _, s := range []*dlx.Solver{drawn, newSolver(t, p, dlx.Settings{Engine: dlx.Sweep})} {
			counts, err := s.CountPerOption(context.Background(), prefix...)
			require.NoError(t, err)
			require.Equal(t, cover.CountOf(uint64(len(all))), counts.Total)
			require.Equal(t, want, counts.Counts)

			solutions := samples(t, s, 4, 1, prefix...)
			require.Len(t, solutions, 4*min(len(all), 1))
			for _, solution := range solutions {
				require.True(t, slices.ContainsFunc(all, func(s []cover.Option) bool { return slices.Equal(s, solution) }))
			}
		}
	})
}

// requireUniform is a chi-squared test, which fair draws fail about once in 30,000 seeds.
func requireUniform(t *testing.T, seen map[string]int, outcomes, draws int) {
	expected := float64(draws) / float64(outcomes)
	chiSquared := expected * float64(outcomes-len(seen))
	for _, times := range seen {
		chiSquared += (float64(times) - expected) * (float64(times) - expected) / expected
	}
	freedom := float64(outcomes - 1)
	require.LessOrEqual(t, len(seen), outcomes)
	require.InDelta(t, freedom, chiSquared, 4.5*math.Sqrt(2*freedom))
}

func TestSamplesAreUniformAndIndependent(t *testing.T) {
	// The solutions of each lie at uneven depths, so a random descent would fail.
	for name, p := range map[string]*cover.Problem{
		"partitions": enginetest.Partitions(4),
		"colours":    enginetest.CycleColorings(4),
		"bounds":     enginetest.BinaryMatrices(2, cover.Bounds{Min: 0, Max: 1}),
	} {
		outcomes := len(enginetest.Oracle(p))
		for _, engine := range []dlx.Engine{dlx.Links, dlx.Sweep} {
			t.Run(fmt.Sprint(name, "/", engine), func(t *testing.T) {
				s, draws := newSolver(t, p, dlx.Settings{Engine: engine}), 8*outcomes*outcomes
				pairs, firsts := map[string]int{}, map[string]int{}
				for pair := range slices.Chunk(samples(t, s, 2*draws, 1), 2) {
					pairs[fmt.Sprint(pair)]++
				}
				requireUniform(t, pairs, outcomes*outcomes, draws)
				for seed := range uint64(20 * outcomes) {
					firsts[fmt.Sprint(samples(t, s, 1, seed))]++
				}
				requireUniform(t, firsts, outcomes, 20*outcomes)
			})
		}
	}
}

func TestSeedFixesSamplesOnAnyThreads(t *testing.T) {
	for _, p := range []*cover.Problem{enginetest.Queens(10), enginetest.Dominoes(10, 10)} {
		want := samples(t, newSolver(t, p, dlx.Settings{}), 5, 7)
		s := newSolver(t, p, dlx.Settings{Threads: 3})
		require.Equal(t, want, samples(t, s, 5, 7))
		require.NotEqual(t, want, samples(t, s, 5, 8))
	}
}

func TestSamplesAndOptionCountsStop(t *testing.T) {
	forEachSetting(t, enginetest.Queens(40), dlx.MemoAuto, []int{1, 2}, func(t *testing.T, s *dlx.Solver) {
		requireNoLeak(t)
		counts, err := s.CountPerOption(soon(t))
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.Nil(t, counts.Counts)
		for n, want := range map[int]error{3: context.DeadlineExceeded, -1: dlx.ErrUnsupported} {
			var errs []error
			for _, err := range s.Samples(soon(t), n, 1) {
				errs = append(errs, err)
			}
			require.Len(t, errs, 1)
			require.ErrorIs(t, errs[0], want)
		}
	})
}
