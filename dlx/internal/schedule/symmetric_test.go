package schedule

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

func TestSymmetricSearchAgreesWithLinks(t *testing.T) {
	problems := []*cover.Problem{enginetest.Queens(11), enginetest.Partitions(9), enginetest.Dominoes(6, 6), enginetest.CycleColorings(12)}
	for seed := range uint64(150) {
		problems = append(problems, enginetest.Symmetric(seed, 36))
	}
	answered := 0
	for i, p := range problems {
		m, prefix := engine.NewMatrix(p), []cover.Decision{cover.Take(2), cover.Exclude(0)}[:i%7/6*(1+i%2)]
		plain := searchRow(m, "plain", func() engine.Engine { return links.New(m) })
		want, err := New(m, []Method{plain}, 1).Run(t.Context(), Query{Prefix: prefix})
		require.NoError(t, err)
		symmetric := Method{Name: "symmetric", Share: always, Spread: Divided, New: func(int) Run {
			return SymmetricSearch(m, bitmatrix.NewMaker(m).Engine)
		}}
		s := New(m, []Method{symmetric, plain}, 1+i%3)
		for _, limit := range []uint64{0, 1, 2, 100} {
			got, err := s.Run(t.Context(), Query{Prefix: prefix, Limit: limit})
			require.NoError(t, err)
			if reached := limit > 0 && want.Count.Cmp(cover.CountOf(limit)) >= 0; reached {
				require.True(t, got.Count.Is(limit) && !got.Exact, "problem %d", i)
			} else {
				require.Equal(t, want.Count, got.Count, "problem %d", i)
				require.True(t, got.Exact)
			}
			if !got.Count.Is(0) {
				require.NoError(t, p.Verify(got.First), "problem %d", i)
				require.True(t, enginetest.Agrees(got.First, prefix))
			}
			if limit == 0 && got.Method == "symmetric" && !got.Count.Is(0) {
				answered++
			}
		}
	}
	require.Greater(t, answered, 10)
}
