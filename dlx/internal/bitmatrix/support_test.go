package bitmatrix

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

// randomTables returns tables on a few variables. Some are optional or wanted twice, and a few options skip a variable or take it plain.
func randomTables(random *rand.Rand) *cover.Problem {
	values := 2 + random.IntN(4)
	return enginetest.Build(func(b *cover.Builder) {
		variables, bounded := enginetest.Items(b.Secondary, "x", 3+random.IntN(4)), random.IntN(3) == 0
		for k := range 3 + random.IntN(5) {
			bounds := cover.Bounds{Min: 1, Max: 1}
			if least := random.IntN(3); bounded && random.IntN(3) == 0 {
				bounds = cover.Bounds{Min: least, Max: max(least, 1) + random.IntN(2)}
			}
			table, scope := b.PrimaryWithin(fmt.Sprint("t", k), bounds), random.Perm(len(variables))[:2+random.IntN(2)]
			for range values * (2 + random.IntN(values)) {
				entries := []cover.Entry{table.Plain()}
				for _, x := range scope {
					if odd := random.IntN(80); odd == 0 {
						entries = append(entries, variables[x].Plain())
					} else if odd > 1 {
						entries = append(entries, variables[x].Colored(b.Color(fmt.Sprint(random.IntN(values)))))
					}
				}
				b.ColoredOption(entries...)
			}
		}
	})
}

func TestSupportsKeepTheCount(t *testing.T) {
	var solved, with, without uint64
	for seed := range 10 * problems() {
		m := engine.NewMatrix(randomTables(rand.New(rand.NewPCG(seed, 2))))
		want := run(links.New(m), m, &engine.Job{}).Count()
		for _, tier := range tiers() {
			e := eager{Engine: newEngine(newRoot(m, tier))}
			for _, e.shortcuts = range []shortcuts{looks, looks | inBulk, inBatches | shrinks, inBulk} {
				require.Equal(t, want, run(e, m, &engine.Job{}).Count(), "seed %d, %v, %b", seed, tier.name, e.shortcuts)
			}
			with, without = with+e.bulk.trial.with, without+e.bulk.trial.without
		}
		if !want.Is(0) {
			solved++
		}
	}
	require.Greater(t, solved, 3*problems())
	require.Less(t, with, without, "the supports ruled out no node")
}

// Each table allows only a rise from one variable to the next, and there are too few values to go all the way.
func TestNarrowingRefutesAChain(t *testing.T) {
	const values = 12
	m := engine.NewMatrix(enginetest.Build(func(b *cover.Builder) {
		variables := enginetest.Items(b.Secondary, "x", values+1)
		for k, table := range enginetest.Items(b.Primary, "rise", values) {
			for high := range values {
				for low := range high {
					b.ColoredOption(table.Plain(), variables[k].Colored(b.Color(fmt.Sprint(low))), variables[k+1].Colored(b.Color(fmt.Sprint(high))))
				}
			}
		}
	}))
	e := fastest(m)
	e.job = &engine.Job{}
	e.job.Start()
	s := e.assumePrefix()
	e.narrow(e.root, s)
	require.Zero(t, e.root.live(s).count())
}
