package draft

import (
	"math"
	"slices"
)

// The limits of a problem, and that of the formats in which a few bytes declare many items.
const (
	MaxEntries      = 100_000_000
	MaxMultiplicity = math.MaxInt32
	MaxColumns      = 1 << 18
)

// Items, colours and costs are numbered as in package cover.
type (
	Item  int32
	Color int32
	Cost  int64
)

// An Entry is one option's use of one item.
type Entry struct {
	Item  Item
	Color Color
}

// Bounds are zero for a secondary item.
type Bounds struct{ Min, Max int }

// Once are the usual bounds.
var Once = Bounds{1, 1}

// A Problem is what package cover keeps of a draft.
type Problem struct {
	Names      []string // of the items
	Bounds     []Bounds
	Named      map[string]Item
	ColorNames []string // Color c is named ColorNames[c-1]
	Items      []Item   // of the entries, option after option
	Colors     []Color  // of the same entries; may be nil if none has a colour
	Ends       []int32  // how many entries there are up to the end of each option
	Costs      []Cost   // options past the end cost nothing
	Symmetries [][]Item

	HasMultiplicities bool
}

// IsPrimary reports whether i is a primary item.
func (p *Problem) IsPrimary(i Item) bool { return p.Bounds[i].Max > 0 }

// Start returns how many entries come before an option, which may be the next to be added.
func (p *Problem) Start(option int) int {
	if option == 0 {
		return 0
	}
	return int(p.Ends[option-1])
}

// An Assembly is a problem that grows. The zero value is ready.
type Assembly struct {
	Problem
	colored map[string]Color
	lastUse []int // per item, the latest option to hold it, from 1
	ended   int   // options, with those dropped
}

// Expect makes room for about that many items, if there are none yet.
func (a *Assembly) Expect(items int) {
	if a.Named == nil {
		a.Named = make(map[string]Item, items)
		a.Names, a.Bounds, a.lastUse = make([]string, 0, items), make([]Bounds, 0, items), make([]int, 0, items)
	}
}

// AddItem declares an item, and reports whether its name is new.
func (a *Assembly) AddItem(name string, bounds Bounds) (isNew bool) {
	a.Expect(0)
	names := len(a.Named)
	a.Named[name] = Item(len(a.Names))
	a.Names, a.Bounds, a.lastUse = append(a.Names, name), append(a.Bounds, bounds), append(a.lastUse, 0)
	a.HasMultiplicities = a.HasMultiplicities || bounds != Once && bounds != Bounds{}
	return len(a.Named) > names
}

// Color returns the colour of that name, declaring it on first use.
func (a *Assembly) Color(name []byte) Color {
	color, known := a.colored[string(name)]
	if !known {
		if a.colored == nil {
			a.colored = map[string]Color{}
		}
		a.ColorNames = append(a.ColorNames, string(name))
		color = Color(len(a.ColorNames))
		a.colored[a.ColorNames[color-1]] = color
	}
	return color
}

// IsUsed reports whether any option holds i.
func (a *Assembly) IsUsed(i Item) bool { return a.lastUse[i] > 0 }

// NumRead returns the number of options that have ended, dropped or not.
func (a *Assembly) NumRead() int { return a.ended }

// Add puts an entry in the open option, unless that already holds the item.
func (a *Assembly) Add(e Entry) (added bool) {
	if a.lastUse[e.Item] > a.ended {
		return false
	}
	a.lastUse[e.Item] = a.ended + 1
	if a.Colors == nil && e.Color != 0 {
		a.Colors = make([]Color, len(a.Items), cap(a.Items))
	}
	if push(&a.Items, e.Item); a.Colors != nil {
		push(&a.Colors, e.Color)
	}
	return true
}

// Close ends the open option. It keeps it only if it holds a primary item.
func (a *Assembly) Close() (kept bool) {
	a.ended++
	start := a.Start(len(a.Ends))
	if slices.ContainsFunc(a.Items[start:], a.IsPrimary) {
		push(&a.Ends, int32(len(a.Items)))
		return true
	}
	a.Items, a.Colors = a.Items[:start], a.Colors[:min(start, len(a.Colors))]
	return false
}

// SetCost sets the cost of an option that has ended.
func (a *Assembly) SetCost(option int, cost Cost) {
	for len(a.Costs) <= option {
		push(&a.Costs, 0)
	}
	a.Costs[option] = cost
}

// push is append with longer strides: memory costs nothing until it is touched, but each copy
// touches some. From 24, a stride ends just past [MaxEntries], so too many are refused in little memory.
func push[T any](list *[]T, x T) {
	if n := len(*list); n == cap(*list) {
		*list = append(make([]T, 0, max(24, n+min(3*n, MaxEntries))), *list...)
	}
	*list = append(*list, x)
}
