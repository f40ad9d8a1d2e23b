package dlx

import (
	"fmt"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// Obstacle returns a simple reason why p has no solution, such as an item that
// is in no option. It takes linear time, and returns nil if it sees none, which
// does not mean that there is a solution.
func Obstacle(p *cover.Problem) error {
	m := engine.NewMatrix(p)
	if err := scarceItem(p, m); err != nil {
		return err
	}
	if err := forcedClash(p, m); err != nil {
		return err
	}
	return unevenTotal(m)
}

// scarceItem looks for an item with fewer options than it needs.
func scarceItem(p *cover.Problem, m *engine.Matrix) error {
	for i, item := range m.Origins[:m.NumPrimary] {
		switch size, needed := int(m.Sizes[i]), p.Bounds(item).Min; {
		case size == 0 && needed > 0:
			return fmt.Errorf("item %q is in no option", p.ItemName(item))
		case size < needed:
			return fmt.Errorf("item %q is needed %d times, but the options hold it only %d", p.ItemName(item), needed, size)
		}
	}
	return nil
}

// forcedClash looks for two items that each need all their options, where those
// options clash.
func forcedClash(p *cover.Problem, m *engine.Matrix) error {
	type use struct {
		reason cover.Item // the item that forces it
		color  cover.Color
	}
	uses := map[cover.Item]use{}
	for option := range cover.Option(m.NumOptions()) {
		reason, forced := forcingItem(m, option)
		if !forced {
			continue
		}
		for _, entry := range p.Entries(option) {
			earlier, used := uses[entry.Item]
			if used && p.Bounds(entry.Item).Max < 2 && (entry.Color == cover.NoColor || entry.Color != earlier.color) {
				return fmt.Errorf("items %q and %q leave no choice of options, and those clash on item %q",
					p.ItemName(earlier.reason), p.ItemName(reason), p.ItemName(entry.Item))
			}
			uses[entry.Item] = use{reason, entry.Color}
		}
	}
	return nil
}

func forcingItem(m *engine.Matrix, option cover.Option) (cover.Item, bool) {
	for _, item := range m.ItemsOf(option) {
		if int(item) >= m.NumPrimary {
			continue
		}
		if least, _ := m.Bounds(item); least == m.Sizes[item] {
			return m.Origins[item], true
		}
	}
	return 0, false
}

// unevenTotal looks for a number that divides the primary length of every
// option, but no allowed total: dominoes on a board of odd area.
func unevenTotal(m *engine.Matrix) error {
	var divisor, leastTotal, mostTotal int64
	for option := range cover.Option(m.NumOptions()) {
		var length int64
		for _, item := range m.ItemsOf(option) {
			if int(item) < m.NumPrimary {
				length++
			}
		}
		for length != 0 {
			divisor, length = length, divisor%length
		}
	}
	for item := range int32(m.NumPrimary) {
		least, most := m.Bounds(item)
		leastTotal, mostTotal = leastTotal+int64(least), mostTotal+int64(most)
	}
	if divisor > 0 && leastTotal == mostTotal && leastTotal%divisor != 0 {
		return fmt.Errorf("every option holds a multiple of %d primary items, but %d are needed in all", divisor, leastTotal)
	}
	return nil
}
