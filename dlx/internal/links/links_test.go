package links

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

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
