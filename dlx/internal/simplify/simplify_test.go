package simplify_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/simplify"
)

type remover = func(*sets.Sets, func(int64) bool) simplify.Outcome

// removed returns the options that some removers take out in turn, or refuted if they find no solution.
func removed(p *cover.Problem, removers ...remover) (options []cover.Option, refuted bool) {
	s := sets.New(engine.NewMatrix(p))
	if !s.Load(nil, nil) || !s.Force() {
		return nil, true
	}
	for _, remove := range removers {
		if remove(s, func(int64) bool { return true }) == simplify.Refuted {
			return nil, true
		}
	}
	_, options = s.Sort()
	return options, false
}

func TestProbeKeepsTheSolutions(t *testing.T) {
	failed := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
			used := enginetest.Oracle(p)
			for _, removers := range [][]remover{{simplify.Probe}, {simplify.Run, simplify.Probe}} {
				gone, refuted := removed(p, removers...)
				require.False(t, refuted && len(used) > 0)
				for _, option := range gone {
					require.NotContains(t, slices.Concat(used...), option)
				}
				forced, _ := removed(p)
				failed += max(len(gone)-len(forced), 0)
			}
		}
	})
	require.Positive(t, failed)
}

// A chord of a ring of eight leaves two odd paths, which takes several forced moves to see.
func TestProbeSeesFurtherThanRun(t *testing.T) {
	p := enginetest.Build(func(b *cover.Builder) {
		ring := enginetest.Items(b.Primary, "v", 8)
		b.Option(ring[0], ring[4])
		for i, v := range ring {
			b.Option(v, ring[(i+1)%len(ring)])
		}
	})
	blocked, _ := removed(p, simplify.Run)
	require.Empty(t, blocked)
	failed, _ := removed(p, simplify.Probe)
	require.Equal(t, []cover.Option{0}, failed)
}

// An item with more options than one panel holds gives x every colour but the last.
func TestRunComparesWithEveryOptionOfAWideItem(t *testing.T) {
	const colors = 200
	p := enginetest.Build(func(b *cover.Builder) {
		wide, other, x := b.Primary("wide"), b.Primary("other"), b.Secondary("x")
		for i := range colors {
			given := cover.Entry{Item: x, Color: b.Color(strconv.Itoa(i))}
			if i < colors-1 {
				b.ColoredOption(cover.Entry{Item: wide}, given)
			}
			b.ColoredOption(cover.Entry{Item: other}, given)
		}
	})
	blocked, _ := removed(p, simplify.Run)
	require.Equal(t, []cover.Option{cover.Option(p.NumOptions() - 1)}, blocked)
}
