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
	whole := w.top == w.fresh.top && len(w.frames) == 0 && slices.Equal(w.quotas, w.fresh.quotas)
	for word := range w.firstEntry + link(len(w.matrix.Items))*nodeWords {
		whole = whole && *w.words.At(word) == *w.fresh.words.At(word)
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
