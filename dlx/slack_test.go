package dlx_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// withSlack returns a problem in which the secondary items of p, which has no colours, are primary. One for
// which slack is true has a slack option, and any other need not be used. The counts are the same.
func withSlack(p *cover.Problem, slack func() bool) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		for item := range cover.Item(p.NumItems()) {
			switch name := p.ItemName(item); {
			case p.IsPrimary(item):
				b.PrimaryWithin(name, p.Bounds(item))
			case slack():
				b.Option(b.Primary(name))
			default:
				b.PrimaryWithin(name, cover.Bounds{Max: 1})
			}
		}
		for option := range cover.Option(p.NumOptions()) {
			b.ColoredOption(p.Entries(option)...)
		}
	})
}

func TestSlackOptionsAreInTheAnswers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		given := enginetest.Problems(enginetest.Features{Multiplicities: true}).Draw(t, "problem").Problem
		p := withSlack(given, func() bool { return rapid.Bool().Draw(t, "slack") })
		requireOracle(t, p, newSolver(t, p, dlx.Settings{}))
	})
}

func TestSlackOptionsCostNoSearch(t *testing.T) {
	queens := enginetest.Queens(9)
	plain := newSolver(t, queens, dlx.Settings{})
	requireCount(t, queens, plain, 0, 352)
	for _, slack := range []bool{false, true} {
		p := withSlack(queens, func() bool { return slack })
		s := newSolver(t, p, dlx.Settings{})
		requireCount(t, p, s, 0, 352)
		require.Equal(t, plain.Stats(), s.Stats())
	}
}

func TestWarmCountWithoutSlackAllocatesNothing(t *testing.T) {
	p := withSlack(enginetest.Queens(6), func() bool { return true })
	s, prefix := newSolver(t, p, dlx.Settings{}), []cover.Decision{cover.Exclude(cover.Option(p.NumOptions() - 1))}
	var result dlx.Result
	require.Zero(t, testing.AllocsPerRun(5, func() { result, _ = s.Count(t.Context(), 0, prefix...) }))
	require.Equal(t, cover.CountOf(4), result.Count)
}

func TestSearchWithinAListingWithoutSlack(t *testing.T) {
	p := withSlack(enginetest.Queens(7), func() bool { return true })
	s, listed := newSolver(t, p, dlx.Settings{Threads: 2}), 0
	for solution, err := range s.Solutions(t.Context()) {
		require.NoError(t, err)
		requireCount(t, p, s, 0, 40)
		require.NoError(t, p.Verify(solution))
		listed++
	}
	require.Equal(t, 40, listed)
}
