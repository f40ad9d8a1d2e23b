package learner

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

// tables returns items that each have random options over a few others: some with colours, some
// without, and one with bounds. An option may leave out a colour, or repeat another option.
func tables(random *rand.Rand, n, options, colors int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		colored := enginetest.Items(b.Secondary, "x", n+2)
		plain := []cover.Item{b.Secondary("s"), b.Primary("p"), b.PrimaryWithin("m", cover.Bounds{Min: 0, Max: 1 + random.IntN(2)})}
		b.Option(plain[1])
		for _, table := range enginetest.Items(b.Primary, "t", n) {
			scope, used, sloppy := random.Perm(len(colored))[:4], random.IntN(2*len(plain)), random.IntN(4) == 0
			made := map[string]bool{}
			for range options {
				entries := []cover.Entry{{Item: table}}
				for _, x := range scope {
					if !sloppy || random.IntN(options) > 0 {
						entries = append(entries, cover.Entry{Item: colored[x], Color: b.Color(fmt.Sprint(random.IntN(colors)))})
					}
				}
				if used < len(plain) && random.IntN(3) == 0 {
					entries = append(entries, cover.Entry{Item: plain[used]})
				}
				if key := fmt.Sprint(entries); sloppy || !made[key] {
					made[key] = true
					b.ColoredOption(entries...)
				}
			}
		}
	})
}

func listAll(e engine.Engine, job *engine.Job) (solutions [][]cover.Option) {
	job.Visit = func(chosen []cover.Option) bool {
		solutions = append(solutions, slices.Concat(job.Taken, chosen))
		return true
	}
	job.Start()
	e.Search(job)
	return enginetest.Sorted(solutions)
}

func TestRelationsAgreeWithTheOracle(t *testing.T) {
	solvable, relations := 0, 0
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := tables(random, 3, 9, 2+random.IntN(2))
		m, job := engine.NewMatrix(p), &engine.Job{}
		prefix := []cover.Decision{cover.Exclude(0), cover.Take(cover.Option(1 + random.IntN(p.NumOptions()-1)))}[:seed%3]
		require.True(t, engine.NewPrefixChecker(m).Load(job, prefix))
		l, want := New(m, seed%2, ample), enginetest.Oracle(p, prefix...)
		require.Equal(t, want, listAll(l, job), "seed %d", seed)
		solvable, relations = solvable+min(len(want), 1), relations+len(l.formula.relations)
	}
	require.Greater(t, solvable, 150)
	require.Greater(t, relations, 500)
}

func TestRelationsOfSeveralWordsLoseNoSolution(t *testing.T) {
	solvable, wide, conflicts := 0, 0, 0
	for seed := range uint64(12) {
		m := engine.NewMatrix(tables(rand.New(rand.NewPCG(seed, 0)), 14, 90, 4))
		job := &engine.Job{Limit: 3000}
		want := listAll(links.New(m), job)
		if job.Stopped() {
			continue
		}
		l := New(m, 0, ample)
		require.Equal(t, want, listAll(l, job), "seed %d", seed)
		solvable, conflicts = solvable+min(len(want), 1), conflicts+l.schedule.conflicts
		if slices.ContainsFunc(l.formula.relations, func(r *relation) bool { return r.words > 1 }) {
			wide++
		}
	}
	require.Greater(t, solvable, 3)
	require.Greater(t, wide, 3)
	require.Greater(t, conflicts, firstReduction)
}
