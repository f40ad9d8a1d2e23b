package simplify

import (
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// Roughly the nanoseconds that it takes to look at an entry and at an option, and to sort an item.
const (
	workPerEntry  = 2
	workPerOption = 6
	workPerSorted = 50
)

// A meter gathers work, and passes it on in lumps.
type meter struct {
	spend func(work int64) bool
	owed  int64
	// slowness is from 1 to 3. The options that are compared lie all over the sets, which may not fit in the cache.
	slowness float64
}

func newMeter(s *sets.Sets, spend func(work int64) bool) meter {
	const cached = 100_000 // entries
	return meter{spend: spend, slowness: min(max(float64(len(s.Members))/cached, 1), 3)}
}

func (m *meter) pay() bool {
	work := m.owed
	if work < engine.PollInterval {
		return true
	}
	m.owed = 0
	return m.spend(int64(float64(work) * m.slowness))
}
