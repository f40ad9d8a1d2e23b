package simplify

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/sets"
)

// Parts returns the independent parts of sets in which nothing is forced, from the smallest up. Each
// has its live options in order, by their numbers in the matrix. It returns none if there is only one, or spend returns false.
func Parts(s *sets.Sets, spend func(work int64) bool) (parts [][]cover.Option) {
	reached, crossed, left := make([]bool, s.NumOptions()), make([]bool, len(s.Items)), 0
	for o := range sets.Option(s.NumOptions()) {
		if reached[o] = !s.IsLive(o); !reached[o] {
			left++
		}
	}
	meter, queue := newMeter(s, spend), make([]sets.Option, 0, left)
	for seed := range sets.Option(s.NumOptions()) {
		if reached[seed] {
			continue
		}
		reached[seed], queue = true, append(queue[:0], seed)
		// In a dense problem a few items reach every option.
		for next := 0; next < len(queue) && len(queue) < left; next++ {
			for _, e := range s.EntriesOf(queue[next]) {
				if !crossed[e.Item] && s.Joins(e.Item) {
					for _, member := range s.Live(e.Item) {
						if o := s.Entries[member].Option; !reached[o] {
							reached[o], queue = true, append(queue, o)
						}
					}
					meter.owed += workPerEntry * int64(s.Items[e.Item].Size())
				}
				crossed[e.Item] = true
			}
			if meter.owed += workPerOption; !meter.pay() {
				return nil
			}
		}
		if len(queue) == left && parts == nil {
			return nil
		}
		part := make([]cover.Option, len(queue))
		for k, o := range queue {
			part[k] = s.Origins[o]
		}
		slices.Sort(part)
		parts, left = append(parts, part), left-len(part)
	}
	slices.SortStableFunc(parts, func(a, b []cover.Option) int { return len(a) - len(b) })
	return parts
}
