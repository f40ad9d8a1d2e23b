package dlx_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// cluttered is an edge colouring of a random ring with chords, which falls into parts. Each
// of its decoys clashes with all the options of some item, and there are bounds and colours.
func cluttered(seed uint64) *cover.Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	return enginetest.Build(func(b *cover.Builder) {
		n := 14 + 2*random.IntN(6)
		ends, flag := enginetest.Items(b.Secondary, "end", 3*n), b.Secondary("flag")
		reds := b.PrimaryWithin("reds", cover.Bounds{Min: n/2 - int(seed%3), Max: n})
		chords := random.Perm(n)
		for e := range n + n/2 - 2 {
			u, v := e, (e+1)%n
			if e >= n {
				u, v = chords[2*(e-n)], chords[2*(e-n)+1]
			}
			edge := b.Primary(fmt.Sprint("edge", e))
			for c := range 3 {
				entries := []cover.Entry{edge.Plain(), ends[3*u+c].Plain(), ends[3*v+c].Plain()}
				if c == 0 && seed%2 == 0 {
					entries = append(entries, reds.Plain())
				} else if random.IntN(20) == 0 {
					entries = append(entries, flag.Colored(b.Color(fmt.Sprint(random.IntN(2)))))
				}
				b.ColoredOption(entries...)
			}
			w := random.IntN(n)
			b.Option(edge, ends[3*w], ends[3*w+1], ends[3*w+2])
		}
		for range seed % 2 * uint64(n/2-int(seed%3)) {
			b.Option(reds)
		}
	})
}

// These problems outlast the first method's opening, as those of the oracle never do.
func TestAutoAgreesWithLinksWhoeverAnswers(t *testing.T) {
	seeds := uint64(30)
	if os.Getenv("DLX_SLOW") == "1" {
		seeds = 600
	} else if testing.Short() {
		seeds = 6
	}
	for seed := range seeds {
		for _, p := range []*cover.Problem{cluttered(seed), enginetest.Sparse(seed)} {
			prefix := []cover.Decision{cover.Exclude(1), cover.Take(cover.Option(4 + seed%7))}[:seed%3]
			want := list(t, newSolver(t, p, dlx.Settings{Engine: dlx.Links}), prefix...)
			for _, engine := range []dlx.Engine{dlx.Auto, dlx.Cells, dlx.Components} {
				s := newSolver(t, p, dlx.Settings{Engine: engine, Threads: 1 + int(seed%4), Memo: []dlx.Memo{dlx.MemoAuto, dlx.MemoOn}[seed/4%2]})
				for _, limit := range []uint64{0, 1, 2, 300} {
					requireCount(t, p, s, limit, uint64(len(want)), prefix...)
				}
				require.True(t, slices.EqualFunc(want, list(t, s, prefix...), slices.Equal), "seed %d", seed)
				requirePerOption(t, s, want, prefix)
			}
		}
	}
}

func requirePerOption(t *testing.T, s *dlx.Solver, solutions [][]cover.Option, prefix []cover.Decision) {
	got, err := s.CountPerOption(t.Context(), prefix...)
	require.NoError(t, err)
	want := make([]cover.Count, len(got.Counts))
	for _, option := range slices.Concat(solutions...) {
		want[option] = want[option].Add(cover.CountOf(1))
	}
	require.Equal(t, want, got.Counts)
}

// tree is the colourings of a complete ternary tree, which no order makes narrow and no search could list.
func tree(vertices, colors int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		edges := enginetest.Items(b.Secondary, "edge", vertices*colors) // to the parent
		for v, vertex := range enginetest.Items(b.Primary, "vertex", vertices) {
			for c := range colors {
				items := []cover.Item{vertex, edges[v*colors+c]}
				for child := 3*v + 1; child <= 3*v+3 && child < vertices; child++ {
					items = append(items, edges[child*colors+c])
				}
				b.Option(items...)
			}
		}
	})
}

func TestAutoCountsAndSamplesByComponents(t *testing.T) {
	const vertices = 364
	p := tree(vertices, 9)
	eighths := new(big.Int).Lsh(big.NewInt(1), 3*(vertices-1))
	for _, threads := range []int{1, 3} {
		s := newSolver(t, p, dlx.Settings{Threads: threads})
		result, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.Equal(t, dlx.Components, result.Engine)
		require.Equal(t, new(big.Int).Mul(eighths, big.NewInt(9)), result.Count.Big())
		require.NoError(t, p.Verify(result.Solution))
	}
	s := newSolver(t, p, dlx.Settings{})
	counts, err := s.CountPerOption(t.Context())
	require.NoError(t, err)
	require.Equal(t, eighths, counts.Counts[2000].Big())
	for solution, err := range s.Samples(t.Context(), 2, 1) {
		require.NoError(t, err)
		require.NoError(t, p.Verify(solution))
	}
}

// No search could list the matchings of a complete graph, and no order makes them narrow.
func TestAutoCountsBySymmetry(t *testing.T) {
	const vertices = 50
	matchings := enginetest.Build(func(b *cover.Builder) {
		ends := enginetest.Items(b.Primary, "vertex", vertices)
		for i, u := range ends {
			for _, v := range ends[:i] {
				b.Option(u, v)
			}
		}
	})
	want := big.NewInt(1)
	for odd := int64(1); odd < vertices; odd += 2 {
		want.Mul(want, big.NewInt(odd))
	}
	for _, threads := range []int{1, 3} {
		result, err := newSolver(t, matchings, dlx.Settings{Threads: threads}).Count(t.Context(), 0)
		require.NoError(t, err)
		require.True(t, result.Exact)
		require.Equal(t, want, result.Count.Big())
		require.NoError(t, matchings.Verify(result.Solution))
	}
}

// The counts are those of OEIS A001201.
func TestAutoCountsSteinerSystems(t *testing.T) {
	for points, want := range map[int]uint64{9: 840, 13: 1_197_504_000, 15: 60_281_712_691_200} {
		p := enginetest.Build(func(b *cover.Builder) {
			pairs := make([][]cover.Item, points)
			for i := range pairs {
				pairs[i] = enginetest.Items(b.Primary, fmt.Sprint(i, "-"), i)
				for j := range i {
					for k := range j {
						b.Option(pairs[i][j], pairs[i][k], pairs[j][k])
					}
				}
			}
		})
		if points < 15 || !testing.Short() {
			requireCount(t, p, newSolver(t, p, dlx.Settings{Threads: 1 + points/14}), 0, want)
		}
	}
}
