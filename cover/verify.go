package cover

import (
	"errors"
	"fmt"
)

// ErrNotSolution is wrapped by every error of [Problem.Verify].
var ErrNotSolution = errors.New("not a solution")

// Verify returns nil if options are a solution of p, and otherwise the first
// rule that they break. It works from the definition and shares no code with
// any search.
func (p *Problem) Verify(options []Option) error {
	chosen := make(map[Option]bool, len(options))
	uses := make([]int, p.NumItems())
	colors := make([]Color, p.NumItems())
	var entries []Entry
	for _, option := range options {
		if option < 0 || int(option) >= p.NumOptions() {
			return fmt.Errorf("%w: there is no option %d", ErrNotSolution, option)
		}
		if chosen[option] {
			return fmt.Errorf("%w: option %d is chosen twice", ErrNotSolution, option)
		}
		chosen[option] = true
		entries = p.AppendEntries(entries[:0], option)
		for _, entry := range entries {
			item := entry.Item
			if uses[item] > 0 && !p.IsPrimary(item) && (entry.Color == NoColor || entry.Color != colors[item]) {
				return fmt.Errorf("%w: options clash on item %q", ErrNotSolution, p.ItemName(item))
			}
			uses[item]++
			colors[item] = entry.Color
		}
	}
	for item := range Item(p.NumItems()) {
		if bounds := p.Bounds(item); p.IsPrimary(item) && (uses[item] < bounds.Min || uses[item] > bounds.Max) {
			return fmt.Errorf("%w: item %q occurs %d times, outside its bounds %d:%d",
				ErrNotSolution, p.ItemName(item), uses[item], bounds.Min, bounds.Max)
		}
	}
	return nil
}
