package engine

// A Trend follows a search, so that a forecast can go by its recent past. The start
// of a search says little about the rest. The zero value has seen nothing.
type Trend struct{ older, newer Reading }

// A Reading is how far a search had come, by any measure, after so much work.
type Reading struct{ Work, Done float64 }

// Note returns the reading of two to four times less work ago, and whether the search has moved on since.
func (t *Trend) Note(work, done float64) (since Reading, moved bool) {
	if work >= 2*t.newer.Work {
		t.older, t.newer = t.newer, Reading{work, done}
	}
	return t.older, work > t.older.Work && done > t.older.Done
}
