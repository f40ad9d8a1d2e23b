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
	if !whole || !slices.Equal(w.store, w.fresh.store) {
		require.FailNow(w.t, "the links are not whole", "stopped early: %t", job.Stopped())
	}
}

func TestConformsAndLeavesLinksWhole(t *testing.T) {
	for _, reset := range []string{"copying", "relinking"} {
		t.Run(reset, func(t *testing.T) {
			enginetest.Conform(t, func(m *engine.Matrix) engine.Engine {
				l := New(m)
				if reset == "relinking" {
					l.pristine = nil
				}
				return wholeLinks{l, t, New(m)}
			}, enginetest.AllFeatures())
		})
	}
}
