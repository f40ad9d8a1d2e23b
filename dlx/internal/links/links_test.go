package links

import (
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
	whole := w.top == w.fresh.top && len(w.chosen) == 0 && len(w.frames) == 0
	for p := range index(w.matrix.NumItems + len(w.matrix.Items)) {
		whole = whole && *w.nodes.At(p) == *w.fresh.nodes.At(p)
	}
	for item := range w.root {
		whole = whole && *w.open.At(item) == *w.fresh.open.At(item) && *w.degrees.At(item) == *w.fresh.degrees.At(item)
	}
	for _, uses := range w.uses {
		whole = whole && uses == 0
	}
	if !whole {
		require.FailNow(w.t, "the links are not whole", "stopped early: %t", job.Stopped())
	}
}

func TestConformsAndLeavesLinksWhole(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine {
		return wholeLinks{New(m), t, New(m)}
	}, enginetest.AllFeatures())
}
