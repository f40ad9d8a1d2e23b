package belief

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/sets"
)

// budget returns a job that allows so much work for each entry of p.
func budget(p *cover.Problem, work int64) *engine.Job {
	left := work * int64(p.NumEntries()+1)
	return engine.NewJob(func(work int64) bool { left -= work; return left > 0 })
}

func loaded(t *testing.T, p *cover.Problem) *sets.Sets {
	s := sets.New(engine.NewMatrix(p))
	require.True(t, s.Load(nil, nil))
	return s
}

func TestFindsWhatTheOracleDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		want, m := enginetest.Oracle(p, prefix...), engine.NewMatrix(p)
		var job engine.Job
		if s := sets.New(m); engine.NewPrefixChecker(m).Load(&job, prefix) && s.Load(job.Taken, job.Excluded) {
			chosen, found := Find(s, budget(p, 100_000))
			if require.Equal(t, len(want) > 0, found); found {
				solution := slices.Sorted(slices.Values(append(chosen, job.Taken...)))
				require.True(t, slices.ContainsFunc(want, func(s []cover.Option) bool { return slices.Equal(s, solution) }))
			}
		}
	})
}

func TestChancesAreExactOnATree(t *testing.T) {
	for name, model := range map[string]func(b *cover.Builder){
		"plain": func(b *cover.Builder) {
			p, s := enginetest.Items(b.Primary, "p", 4), b.Secondary("s")
			for _, items := range [][]cover.Item{{p[0]}, {p[0], p[1]}, {p[1]}, {p[1], p[2]}, {p[2]}, {p[2], s}, {p[3], s}, {p[3]}, {p[3]}} {
				b.Option(items...)
			}
		},
		"colours": func(b *cover.Builder) {
			p, x := enginetest.Items(b.Primary, "p", 3), b.Secondary("x")
			red, blue := b.Color("red"), b.Color("blue")
			for i, colors := range [][]cover.Color{{red, red, blue}, {red, blue, blue, blue, cover.NoColor}, {blue, red}} {
				for _, color := range colors {
					b.ColoredOption(p[i].Plain(), x.Colored(color))
				}
			}
			b.Option(p[0])
			b.Option(p[2])
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := enginetest.Build(model)
			solutions, n := enginetest.Oracle(p), newNetwork(loaded(t, p), budget(p, 1e6))
			n.rebias(func() float64 { return 1 })
			for range 50 {
				n.round()
			}
			uses := make([]float64, p.NumOptions())
			for _, o := range slices.Concat(solutions...) {
				uses[o]++
			}
			for o, used := range uses {
				require.InDelta(t, used/float64(len(solutions)), n.chance(sets.Option(o)), 1e-4, "option %d", o)
			}
		})
	}
}

func TestChancesKeepWithinBounds(t *testing.T) {
	p := enginetest.BinaryMatrices(10, cover.Bounds{Min: 2, Max: 2})
	n := newNetwork(loaded(t, p), budget(p, 1e6))
	n.rebias(func() float64 { return 1 })
	for range 20 {
		n.round()
	}
	for _, o := range n.live {
		require.InDelta(t, 0.2, n.chance(o), 1e-3)
	}
}

func TestCutsASparseGraphIntoPaths(t *testing.T) {
	const size = 1500
	random := rand.New(rand.NewPCG(1, 0))
	near := make([][]int, size)
	for v := range size {
		for _, w := range []int{(v + 1) % size, (v + 2 + random.IntN(size-3)) % size} {
			if !slices.Contains(near[v], w) {
				near[v], near[w] = append(near[v], w), append(near[w], v)
			}
		}
	}
	p := enginetest.Build(func(b *cover.Builder) {
		vertices := enginetest.Items(b.Primary, "v", size)
		for v, others := range near {
			for k, a := range others {
				for _, c := range others[:k] {
					b.Option(vertices[v], vertices[a], vertices[c])
				}
			}
		}
	})
	chosen, found := Find(loaded(t, p), budget(p, 10_000))
	require.True(t, found)
	require.NoError(t, p.Verify(chosen))
}

// The weights of options with hundreds of items pass the range of a float.
func TestSurvivesOverflow(t *testing.T) {
	p := enginetest.Build(func(b *cover.Builder) {
		for block := range 3 {
			items := enginetest.Items(b.Primary, fmt.Sprint("b", block, "-"), 600)
			b.Option(items...)
			for k := range 3 {
				b.Option(items[k*100 : k*100+350]...)
			}
			b.Option(items[:100]...)
			b.Option(items[450:]...)
		}
	})
	chosen, found := Find(loaded(t, p), budget(p, 10_000))
	require.True(t, found)
	require.NoError(t, p.Verify(chosen))
}
