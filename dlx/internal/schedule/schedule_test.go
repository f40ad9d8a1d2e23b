package schedule

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/cells"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
	"example.com/exactcover/dlx/internal/sweep"
)

const step = engine.PollInterval

// A fake is a method that needs so many steps, and says that it has done what claim gives.
type fake struct {
	needs int
	claim func(done int) float64
	done  int
}

func honest(needs int) *fake {
	return &fake{needs: needs, claim: func(done int) float64 { return float64(done) / float64(needs) }}
}

func silent(needs int) *fake { return &fake{needs: needs, claim: func(int) float64 { return 0 }} }

func always(*Query, uint64) float64 { return 1 }

func rowOf(name string, run Run) Method {
	return Method{Name: name, Share: always, New: func(int) Run { return run }}
}

func (f *fake) run(t *Turn) Ending {
	t.Watch(func() Tally { return Tally{Fraction: f.claim(f.done)} })
	for ; f.done < f.needs; f.done++ {
		if !t.Spend(step) {
			return Ending{}
		}
	}
	return Ending{Answered: true}
}

var anyMatrix = engine.NewMatrix(enginetest.Queens(4))

// race returns the steps that some fakes took in all.
func race(t *testing.T, q Query, fakes ...*fake) (steps int) {
	var rows []Method
	for _, f := range fakes {
		rows = append(rows, rowOf("", f.run))
	}
	answer, err := New(anyMatrix, rows, 1).Run(t.Context(), q)
	require.NoError(t, err)
	require.True(t, answer.Exact)
	for _, f := range fakes {
		steps += f.done
	}
	return steps
}

func TestEasyProblemPaysForNoOtherMethod(t *testing.T) {
	require.Equal(t, 10, race(t, Query{}, honest(10), honest(1), silent(1)))
}

func TestBestForecastGetsMostOfTheWork(t *testing.T) {
	require.Less(t, race(t, Query{}, honest(1e5), honest(1e9), honest(1e4), silent(1e9)), 12_000)
}

func TestMethodWithoutForecastWinsEarlyIfItIsFarBetter(t *testing.T) {
	require.Less(t, race(t, Query{}, honest(1e6), silent(1000)), 2200)
}

func TestSharesAreLevelWithoutForecasts(t *testing.T) {
	require.InEpsilon(t, 3000, race(t, Query{Limit: 1}, silent(1e9), silent(1000), silent(1e9)), 0.1)
}

func TestWrongForecastIsNoStall(t *testing.T) {
	stuck := &fake{needs: 1e9, claim: func(done int) float64 { return min(float64(done)/100, 0.99) }}
	require.Less(t, race(t, Query{}, stuck, honest(10_000)), 12_000)
	// This one always claims to be half done with what it last had left.
	liar := &fake{needs: 1e9, claim: func(done int) float64 { return 1 - 1/float64(done+1) }}
	require.Less(t, race(t, Query{}, liar, silent(1000)), 60_000)
}

func TestSearchThatFindsFewerSolutionsGivesWay(t *testing.T) {
	var steps [2]int
	finder := func(k, perStep int) Method {
		row := rowOf("", func(t *Turn) Ending {
			t.Watch(func() Tally { return Tally{Count: cover.CountOf(uint64(steps[k] * perStep))} })
			for steps[k]*perStep < 1e8 && t.Spend(step) {
				steps[k]++
			}
			return Ending{Answered: true}
		})
		row.Spread = Divided
		return row
	}
	_, err := New(anyMatrix, []Method{finder(0, 1), finder(1, 10_000)}, 1).Run(t.Context(), Query{})
	require.NoError(t, err)
	require.Equal(t, 10_000, steps[1])
	require.Less(t, steps[0], 2000)
}

func TestMethodThatHasSeenManySolutionsGains(t *testing.T) {
	search := silent(1e9)
	seer := rowOf("", func(t *Turn) Ending {
		t.Watch(func() Tally { return Tally{Seen: 1 << 40} })
		for range 8000 {
			t.Spend(step)
		}
		return Ending{Answered: true}
	})
	_, err := New(anyMatrix, []Method{rowOf("", search.run), seer}, 1).Run(t.Context(), Query{})
	require.NoError(t, err)
	require.InEpsilon(t, 3200, search.done, 0.2)
}

func TestLastReasonIsGivenWhenAllWithdraw(t *testing.T) {
	reason := errors.New("reason")
	for _, threads := range []int{1, 3} {
		answer, err := New(anyMatrix, []Method{
			rowOf("", func(*Turn) Ending { return Ending{} }),
			rowOf("", func(*Turn) Ending { return Ending{Err: reason} }),
		}, threads).Run(t.Context(), Query{})
		require.ErrorIs(t, err, reason)
		require.False(t, answer.Exact)
	}
}

func searchRow(m *engine.Matrix, name string, build func() engine.Engine) Method {
	return Method{Name: name, Share: always, Spread: Divided, New: func(int) Run { return Search(m, build(), 0) }}
}

func TestListingThatIsStoppedHasNoError(t *testing.T) {
	m, visits := engine.NewMatrix(enginetest.Queens(11)), 0
	_, err := New(m, []Method{
		rowOf("", func(*Turn) Ending { return Ending{Err: errors.New("reason")} }),
		searchRow(m, "", func() engine.Engine { return links.New(m) }),
	}, 1).Run(t.Context(), Query{Visit: func([]cover.Option) bool { visits++; return false }})
	require.NoError(t, err)
	require.Equal(t, 1, visits)
}

func TestCountNamesOneSolutionForAllItsMethods(t *testing.T) {
	p := enginetest.Dominoes(12, 12)
	m, want := engine.NewMatrix(p), "53060477521960000"
	for _, threads := range []int{1, 3} {
		var swept Ending
		run := Search(m, sweep.New(m, engine.Config{Memo: true, MemoBytes: 1 << 26}), 0)
		answer, err := New(m, []Method{
			searchRow(m, "", func() engine.Engine { return cells.New(m) }),
			rowOf("", func(t *Turn) Ending {
				for t.thread.first.Load() == nil && t.Spend(step) {
				}
				swept = run(t)
				return swept
			}),
		}, threads).Run(t.Context(), Query{})
		require.NoError(t, err)
		require.Equal(t, want, answer.Count.String())
		require.NoError(t, p.Verify(answer.First))
		require.Zero(t, swept.Stats.Guesses, "the sweep has searched for a solution of its own")
	}
}

// Three searches meet the solutions in different orders, and all start again part of the way through.
func TestListingHasEachSolutionOnce(t *testing.T) {
	for _, c := range []struct{ queens, solutions, restartAfter int }{{9, 352, 4}, {11, 2680, 8}, {11, 2680, 1000}} {
		for _, threads := range []int{1, 4} {
			m, restarts := engine.NewMatrix(enginetest.Queens(c.queens)), 0
			restarter := rowOf("", func(t *Turn) Ending {
				easier := *t.Query
				easier.Unblocked = true
				t.Spend(int64(c.restartAfter) * step)
				restarts++
				return Ending{Easier: &easier}
			})
			restarter.Share = func(q *Query, _ uint64) float64 {
				if q.Unblocked {
					return 0
				}
				return 1
			}
			var solutions [][]cover.Option
			answer, err := New(m, []Method{
				searchRow(m, "", func() engine.Engine { return links.New(m) }),
				searchRow(m, "", func() engine.Engine { return cells.New(m) }),
				searchRow(m, "", bitmatrix.NewMaker(m).Engine),
				restarter,
			}, threads).Run(t.Context(), Query{Visit: func(solution []cover.Option) bool {
				solutions = append(solutions, slices.Clone(solution))
				return true
			}})
			require.NoError(t, err)
			require.True(t, answer.Exact && answer.Count.Is(uint64(c.solutions)))
			require.Len(t, solutions, c.solutions)
			require.Len(t, slices.CompactFunc(enginetest.Sorted(solutions), slices.Equal), c.solutions)
			require.LessOrEqual(t, restarts, 1)
		}
	}
}

// In this tree the first branch of each of the top 40 choices ends at once, so
// dealing out the top levels would leave nearly all the work to one thread.
func TestLopsidedTreeKeepsEveryThreadBusy(t *testing.T) {
	m := engine.NewMatrix(enginetest.Build(func(b *cover.Builder) {
		spine, bush := enginetest.Items(b.Primary, "s", 40), enginetest.Items(b.Primary, "b", 40)
		for i, item := range spine {
			b.Option(slices.Concat(spine[i:], bush)...)
			b.Option(item)
		}
		for _, item := range slices.Repeat(bush, 50) {
			b.Option(item)
		}
	}))
	s := New(m, []Method{searchRow(m, "", func() engine.Engine { return links.New(m) })}, 4)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err := s.Run(ctx, Query{Report: func(Tally) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !slices.ContainsFunc(s.threads, func(t *thread) bool { return t.turns[0].posted.work < 100*step }) {
			cancel()
		}
	}})
	require.ErrorIs(t, err, context.Canceled, "some thread never had a long job")
}

func TestPayerCanStopARaceWhileItsThreadIsIdle(t *testing.T) {
	var begun atomic.Bool
	brief := rowOf("", func(*Turn) Ending { return Ending{} })
	endless := rowOf("", func(t *Turn) Ending {
		for begun.Store(true); t.Spend(step); {
		}
		return Ending{}
	})
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	_, err := New(anyMatrix, []Method{brief, endless}, 2).Run(ctx, Query{Pay: func(int64) bool { return !begun.Load() }})
	require.NoError(t, err)
}

func TestRepeatedMethodRunsOnEveryThreadAtOnce(t *testing.T) {
	var begun atomic.Int32
	row := rowOf("", func(t *Turn) Ending {
		for begun.Add(1); begun.Load() < 3 && t.Spend(step); {
		}
		return Ending{Answered: begun.Load() == 3}
	})
	row.Spread = Repeated
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	answer, err := New(anyMatrix, []Method{row}, 3).Run(ctx, Query{Limit: 1})
	require.NoError(t, err)
	require.True(t, answer.Exact)
}

func TestEasierQueryWaitsForALeaderThatWasWrong(t *testing.T) {
	stuck := &fake{needs: 1e9, claim: func(done int) float64 { return min(float64(done)/40, 0.99) }}
	lead := rowOf("", func(t *Turn) Ending {
		if t.Unblocked {
			return Ending{Answered: true}
		}
		return stuck.run(t)
	})
	offers := rowOf("", func(t *Turn) Ending {
		for stuck.done < 30 && t.Spend(1) {
		}
		easier := *t.Query
		easier.Unblocked = true
		return Ending{Easier: &easier}
	})
	answer, err := New(anyMatrix, []Method{lead, offers}, 1).Run(t.Context(), Query{})
	require.NoError(t, err)
	require.True(t, answer.Exact)
	require.Greater(t, stuck.done, 40)
	require.Less(t, stuck.done, 1000)
}
