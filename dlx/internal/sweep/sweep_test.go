package sweep

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

const ample = 1 << 28

func newEngine(p *cover.Problem, bytes int64, threads int) *Engine {
	return New(engine.NewMatrix(p), engine.Config{Memo: true, MemoBytes: bytes, Threads: threads})
}

func started() *engine.Job {
	job := &engine.Job{}
	job.Start()
	return job
}

func requireCount(t require.TestingT, p *cover.Problem, e *Engine, want string) *engine.Job {
	job := started()
	e.Search(job)
	require.NoError(t, job.Err())
	require.Equal(t, want, job.Count().String())
	if want != "0" {
		require.NoError(t, p.Verify(job.First))
	}
	return job
}

func TestContract(t *testing.T) {
	enginetest.ConformOnAnswers(t, func(m *engine.Matrix) engine.Engine {
		return New(m, engine.Config{Memo: true, MemoBytes: ample})
	}, enginetest.AllFeatures())
}

func TestAlwaysCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		e, total := newEngine(p, ample, 1), uint64(len(enginetest.Oracle(p)))
		e.AlwaysCounts = true
		for _, limit := range []uint64{1, 2} {
			job := &engine.Job{Limit: limit}
			job.Start()
			e.Search(job)
			require.Equal(t, cover.CountOf(min(total, limit)), job.Count())
			require.Equal(t, total >= limit, job.Stopped())
			require.True(t, total == 0 || p.Verify(job.First) == nil)
		}
		listing := &engine.Job{Visit: func([]cover.Option) bool { return true }}
		listing.Start()
		e.Search(listing)
		require.True(t, listing.Count().Is(0))
		require.Equal(t, total > 0, listing.Err() == errListing)
	})
}

// The orders that the engine picks are few and alike, so this takes any.
func TestEveryOrderGivesTheCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		e, job := newEngine(p, ample, 1), started()
		r, want := newResidue(e.matrix, job), uint64(len(enginetest.Oracle(p)))
		if r == nil {
			require.Zero(t, want)
			return
		}
		// Any item that is not idle may be a pivot.
		o := order{forecasts: slices.Repeat([]float64{1}, r.NumItems)}
		for i := range int32(r.NumItems) {
			if r.items[i].pivot || !r.items[i].idle {
				o.items = append(o.items, i)
			}
		}
		for range 5 {
			o.items = rapid.Permutation(o.items).Draw(t, "order")
			s := &sweep{job: job, memory: newMemory(ample), orderer: &orderer{tries: maxTries}}
			require.NoError(t, s.compile(r, o))
			total, err := s.countForward(1)
			require.NoError(t, err)
			require.Equal(t, cover.CountOf(want), total.count())
		}
	})
}

// wideProblem has a frontier of several words, with every kind of field.
func wideProblem(random *rand.Rand) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		bounded := enginetest.Items(func(name string) cover.Item {
			least := random.IntN(20) / 19
			return b.PrimaryWithin(name, cover.Bounds{Min: least, Max: 1 + random.IntN(5)})
		}, "b", 12)
		secondary := enginetest.Items(b.Secondary, "s", 150)
		colors := []cover.Color{cover.NoColor}
		for name := range 1 + random.IntN(12) {
			colors = append(colors, b.Color(string(rune('a'+name))))
		}
		for _, item := range enginetest.Items(b.Primary, "p", 6) {
			for range 8 {
				entries := []cover.Entry{{Item: item}}
				for _, i := range random.Perm(len(bounded))[:3] {
					entries = append(entries, cover.Entry{Item: bounded[i]})
				}
				for _, i := range random.Perm(len(secondary))[:7] {
					entries = append(entries, cover.Entry{Item: secondary[i], Color: colors[random.IntN(len(colors))]})
				}
				b.ColoredOption(entries...)
			}
		}
	})
}

func TestWideKeysAgreeWithDancingLinks(t *testing.T) {
	var wide, solved int
	for seed := range uint64(20) {
		p := wideProblem(rand.New(rand.NewPCG(seed, 0)))
		e, want := newEngine(p, ample, 1), make([]cover.Count, p.NumOptions())
		reference := &engine.Job{Visit: func(solution []cover.Option) bool {
			for _, option := range solution {
				want[option] = want[option].Add(cover.CountOf(1))
			}
			return true
		}}
		reference.Start()
		links.New(e.matrix).Search(reference)
		requireCount(t, p, e, reference.Count().String())
		if !reference.Count().Is(0) {
			solved++
			require.Equal(t, want, e.CountPerOption(started()))
			e.run(started(), func(s *sweep) error { wide += min(s.words-1, 1); return nil })
		}
	}
	require.Greater(t, solved, 10)
	require.Equal(t, solved, wide)
}

func TestThreadsShareLargeLayers(t *testing.T) {
	p := enginetest.Partitions(13)
	for _, threads := range []int{1, 2, 5} {
		requireCount(t, p, newEngine(p, ample, threads), "27644437")
	}
	if !testing.Short() {
		p = enginetest.Dominoes(18, 18)
		requireCount(t, p, newEngine(p, ample, 3), "548943583215388338077567813208427340288")
	}
}

// The 2^12 states here are reached by some 2^18 moves.
func TestLayersAreMergedEarlyToFit(t *testing.T) {
	p := enginetest.Partitions(13)
	job := requireCount(t, p, newEngine(p, 2<<20, 1), "27644437")
	require.Greater(t, job.Stats.Nodes*16, uint64(4<<20), "unmerged, the states would have fitted")
}

func TestTooLittleMemoryIsAnError(t *testing.T) {
	p := enginetest.Dominoes(12, 12)
	failures := 0
	for bytes := int64(1); bytes < 4<<20; bytes += bytes/2 + 1 {
		e, job, perOption := newEngine(p, bytes, 2), started(), started()
		e.Search(job)
		counts := e.CountPerOption(perOption)
		require.Equal(t, perOption.Stopped(), counts == nil)
		for _, job := range []*engine.Job{job, perOption} {
			if job.Stopped() {
				failures++
				require.ErrorIs(t, job.Err(), engine.ErrMemory)
				require.True(t, job.Count().Is(0))
			} else {
				require.Equal(t, "53060477521960000", job.Count().String())
			}
		}
	}
	require.Greater(t, failures, 40)
	requireCount(t, p, newEngine(p, 1<<20, 1), "53060477521960000")
}

// The domino tilings of a strip of 2 by n are the Fibonacci number F(n+1), and
// those with an upright domino in column k are F(k+1) F(n-k).
func TestCountsOfManyLimbsThroughCheckpoints(t *testing.T) {
	const n = 1000
	fibonacci := []*big.Int{big.NewInt(0), big.NewInt(1)}
	for i := range n {
		fibonacci = append(fibonacci, new(big.Int).Add(fibonacci[i], fibonacci[i+1]))
	}
	p := enginetest.Dominoes(2, n)
	for bytes, checkpoints := range map[int64]bool{ample: false, 2 << 20: true} {
		e := newEngine(p, bytes, 1)
		requireCount(t, p, e, fibonacci[n+1].String())
		e.countAndGoBack(started(), func(s *sweep, _ number) error {
			require.Equal(t, checkpoints, len(s.checkpoints) > 1)
			return nil
		})
		counts, upright := e.CountPerOption(started()), 0
		for option, count := range counts {
			if items := e.matrix.ItemsOf(cover.Option(option)); items[1]-items[0] == n {
				k := items[0]
				require.Equal(t, new(big.Int).Mul(fibonacci[k+1], fibonacci[n-k]).String(), count.String())
				upright++
			}
		}
		require.Equal(t, n, upright)

		samples := e.Sample(started(), 20, rand.New(rand.NewPCG(1, 2)))
		for _, solution := range samples {
			require.NoError(t, p.Verify(solution))
		}
		require.Len(t, slices.CompactFunc(enginetest.Sorted(samples), slices.Equal), 20)
	}
}

func TestColorCodesLieInNoOther(t *testing.T) {
	for n, wantWidth := range map[int]int{1: 2, 2: 2, 3: 3, 6: 4, 7: 5, 26: 7, 300: 11} {
		codes, width := colorCodes(n)
		require.Equal(t, wantWidth, width)
		for i, a := range codes[:n] {
			for j, b := range codes[:n] {
				if (a&^b == 0) != (i == j) {
					t.Fatalf("codes %b and %b", a, b)
				}
			}
		}
	}
}
