package dlx_test

import (
	"context"
	"fmt"
	"math/big"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// entriesFor returns the entries of an option of p, with the colours of b.
func entriesFor(b *cover.Builder, p *cover.Problem, option cover.Option) []cover.Entry {
	entries := slices.Clone(p.Entries(option))
	for i, entry := range entries {
		if entry.Color != cover.NoColor {
			entries[i].Color = b.Color(p.ColorName(entry.Color))
		}
	}
	return entries
}

// sideBySide returns one problem that holds several, which share no item.
func sideBySide(parts ...*cover.Problem) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		for k, p := range parts {
			items := make([]cover.Item, p.NumItems())
			for item := range cover.Item(p.NumItems()) {
				if name := fmt.Sprint(k, ".", item); p.IsPrimary(item) {
					items[item] = b.PrimaryWithin(name, p.Bounds(item))
				} else {
					items[item] = b.Secondary(name)
				}
			}
			for option := range cover.Option(p.NumOptions()) {
				entries := entriesFor(b, p, option)
				for i, entry := range entries {
					entries[i].Item = items[entry.Item]
				}
				b.ColoredOption(entries...)
			}
		}
	})
}

func TestPartsMultiply(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		problems := enginetest.Problems(enginetest.AllFeatures())
		first := problems.Draw(t, "first").Problem
		prefix := enginetest.Prefixes(first).Draw(t, "prefix")
		parts, want := []*cover.Problem{first}, big.NewInt(int64(len(enginetest.Oracle(first, prefix...))))
		for range 12 {
			p := problems.Draw(t, "part").Problem
			if n := len(enginetest.Oracle(p)); n > 0 {
				parts = append(parts, p)
				want.Mul(want, big.NewInt(int64(n)))
			}
		}
		requireSimplifiedCount(t, sideBySide(parts...), want, prefix)
	})
}

// requireSimplifiedCount checks counts with some limits, in which the simplifier goes first.
func requireSimplifiedCount(t *rapid.T, p *cover.Problem, want *big.Int, prefix []cover.Decision) {
	s, err := dlx.NewSolver(p, dlx.Settings{Threads: rapid.IntRange(1, 2).Draw(t, "threads")})
	require.NoError(t, err)
	for _, limit := range []uint64{0, 1, 2, rapid.Uint64Range(3, 1000).Draw(t, "limit")} {
		result, err := s.CountSimplified(context.Background(), limit, prefix...)
		require.NoError(t, err)
		if require.Equal(t, limit == 0 || want.Cmp(big.NewInt(int64(limit))) < 0, result.Exact); result.Exact {
			require.Equal(t, want.String(), result.Count.Big().String())
		} else {
			require.Equal(t, cover.CountOf(limit), result.Count)
		}
		if want.Sign() > 0 {
			require.NoError(t, p.Verify(result.Solution))
			require.True(t, enginetest.Agrees(result.Solution, prefix))
		}
	}
}

// Each part is large enough for its own methods to take turns, within a turn of the simplifier.
func TestPartsThatTakeManyTurns(t *testing.T) {
	runtime.LockOSThread() // as a program with a window does, which coroutines must cope with
	defer runtime.UnlockOSThread()
	queens := enginetest.Queens(11)
	for want, parts := range map[uint64][]*cover.Problem{
		2680 * 2680 * 2680 * 2680: {queens, queens, queens, queens},
		0:                         {queens, enginetest.Dominoes(5, 7), queens},
	} {
		s, err := dlx.NewSolver(sideBySide(parts...), dlx.Settings{Threads: 1})
		require.NoError(t, err)
		result, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.Equal(t, cover.CountOf(want), result.Count)
		result, err = s.CountSimplified(t.Context(), 0)
		require.NoError(t, err)
		require.Equal(t, cover.CountOf(want), result.Count)
	}
}

// Splitting off the small parts leaves the largest, whose twins then leave a remainder in turn.
func TestRemainderOfARemainder(t *testing.T) {
	copied := withCopies(enginetest.Queens(10), func(cover.Option) int { return 3 })
	p := sideBySide(enginetest.Queens(8), copied, enginetest.Queens(6))
	result, err := newSolver(t, p, dlx.Settings{Threads: 1}).CountSimplified(t.Context(), 0)
	require.NoError(t, err)
	require.Equal(t, cover.CountOf(92*724*59049*4), result.Count)
	require.NoError(t, p.Verify(result.Solution))
}

func TestAPartThatIsCutShortGivesNoCount(t *testing.T) {
	s, err := dlx.NewSolver(sideBySide(enginetest.Queens(25), enginetest.Queens(26)), dlx.Settings{Threads: 1})
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	result, err := s.Count(ctx, 0)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.False(t, result.Exact)
}
