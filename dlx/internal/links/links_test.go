package links

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

// wholeLinks fails the test if a search leaves the links other than it found them.
type wholeLinks struct {
	*Links
	t     *testing.T
	fresh *Links
}

func (w wholeLinks) Search(job *engine.Job) {
	w.Links.Search(job)
	whole := w.top == w.fresh.top && len(w.frames) == 0
	if !whole || !slices.Equal(w.store, w.fresh.store) {
		require.FailNow(w.t, "the links are not whole", "stopped early: %t", job.Stopped())
	}
}

func TestConformsAndLeavesLinksWhole(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine {
		return wholeLinks{newLinks(m, false), t, newLinks(m, false)}
	}, enginetest.AllFeatures())
}

func TestConformsWhenEachJobIsLaidOut(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine { return newLinks(m, true) }, enginetest.Features{})
}

// randomQuads returns a problem in which every option has four items, some of them secondary.
func randomQuads(random *rand.Rand) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		numPrimary := 8 + random.IntN(13)
		items := append(enginetest.Items(b.Primary, "p", numPrimary), enginetest.Items(b.Secondary, "s", 4+random.IntN(8))...)
		for range 20 + random.IntN(60) {
			if at := random.Perm(len(items))[:4]; slices.Min(at) < numPrimary {
				b.Option(items[at[0]], items[at[1]], items[at[2]], items[at[3]])
			}
		}
	})
}

// Quads may take forced options in another order, and so blame other items. That steers only a search with a low limit.
func TestQuadsMakeTheSameChoices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var solvable int
	for range 1000 {
		m := engine.NewMatrix(randomQuads(random))
		quads, general := New(m), New(m)
		require.True(t, quads.quads)
		general.quads = false
		for limit := range uint64(3) {
			taken, excluded := []cover.Option{0}[:random.IntN(2)], []cover.Option{1, 2}[:random.IntN(3)]
			search := func(l *Links) (log []string) {
				job := engine.Job{Taken: taken, Excluded: excluded, Limit: limit}
				job.Visit = func(solution []cover.Option) bool {
					path, _ := l.Path(nil)
					log = append(log, fmt.Sprint(slices.Sorted(slices.Values(solution)), path))
					return true
				}
				job.Start()
				l.Search(&job)
				return append(log, fmt.Sprint(job.Stats.Guesses))
			}
			want := search(general)
			if got := search(quads); limit == 0 {
				require.Equal(t, want, got)
			} else {
				require.Len(t, got, len(want))
			}
			solvable += min(len(want)-1, 1)
		}
	}
	require.Greater(t, solvable, 300)
}
