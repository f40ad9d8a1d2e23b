package dlx

import (
	"fmt"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// Obstacle returns a simple reason why p has no solution, such as an item that
// is in no option. It takes linear time, and returns nil if it sees none, which
// does not mean that there is a solution.
func Obstacle(p *cover.Problem) error {
	// The divisor is the greatest that divides the number of primary items in every option.
	sizes, divisor := make([]int, p.NumItems()), 0
	var entries []cover.Entry
	for option := range cover.Option(p.NumOptions()) {
		length := 0
		entries = p.AppendEntries(entries[:0], option)
		for _, entry := range entries {
			if sizes[entry.Item]++; p.IsPrimary(entry.Item) {
				length++
			}
		}
		if length != divisor {
			divisor = engine.GCD(divisor, length)
		}
	}
	var leastTotal, mostTotal int64
	forcing := make([]bool, p.NumItems()) // the item needs all its options
	for item := range cover.Item(p.NumItems()) {
		switch size, bounds := sizes[item], p.Bounds(item); {
		case !p.IsPrimary(item):
		case size == 0 && bounds.Min > 0:
			return fmt.Errorf("item %q is in no option", p.ItemName(item))
		case size < bounds.Min:
			return fmt.Errorf("item %q is needed %d times, but the options hold it only %d", p.ItemName(item), bounds.Min, size)
		default:
			forcing[item] = size == bounds.Min
			leastTotal, mostTotal = leastTotal+int64(bounds.Min), mostTotal+int64(min(bounds.Max, size+1))
		}
	}
	if slices.Contains(forcing, true) {
		if err := forcedClash(p, forcing); err != nil {
			return err
		}
	}
	// Such as dominoes on a board of odd area.
	if divisor > 0 && leastTotal == mostTotal && leastTotal%int64(divisor) != 0 {
		return fmt.Errorf("every option holds a multiple of %d primary items, but %d are needed in all", divisor, leastTotal)
	}
	return nil
}

// forcedClash looks for two items that each need all their options, where those options clash.
func forcedClash(p *cover.Problem, forcing []bool) error {
	type use struct {
		reason cover.Item // the item that forces it
		color  cover.Color
	}
	uses := map[cover.Item]use{}
	var entries []cover.Entry
	for option := range cover.Option(p.NumOptions()) {
		entries = p.AppendEntries(entries[:0], option)
		at := slices.IndexFunc(entries, func(entry cover.Entry) bool { return forcing[entry.Item] })
		if at < 0 {
			continue
		}
		for _, entry := range entries {
			earlier, used := uses[entry.Item]
			if used && p.Bounds(entry.Item).Max < 2 && (entry.Color == cover.NoColor || entry.Color != earlier.color) {
				return fmt.Errorf("items %q and %q leave no choice of options, and those clash on item %q",
					p.ItemName(earlier.reason), p.ItemName(entries[at].Item), p.ItemName(entry.Item))
			}
			uses[entry.Item] = use{entries[at].Item, entry.Color}
		}
	}
	return nil
}
