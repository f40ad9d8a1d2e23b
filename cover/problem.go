// Package cover says what an exact-cover problem is. It holds no search: see
// package dlx for that.
//
// A problem has items and options, each option being a set of items. To solve
// it is to pick options so that each primary item is used as often as its bounds
// say, by default exactly once. A secondary item may go unused, and picked
// options may share one only if they all give it the same colour.
//
// A [Builder] makes a [Problem], and [Read] and [Write] take it from and to text.
package cover

import (
	"slices"

	"example.com/exactcover/cover/internal/draft"
)

// An Item is a constraint. Items are numbered from 0 in the order declared.
type Item int32

// An Option is a possible choice. Options are numbered from 0 in the order added.
type Option int32

// A Color lets several options share a secondary item, if they agree on it.
type Color int32

// NoColor marks a use of an item that clashes with every other use.
const NoColor Color = 0

// A Cost is the price of an option, or of a solution. It is never negative,
// and the costs of all the options of a problem add up without overflow.
type Cost int64

// An Entry is one option's use of one item.
type Entry struct {
	Item  Item
	Color Color
}

// Plain returns the use of i without a colour.
func (i Item) Plain() Entry { return Entry{Item: i} }

// Colored returns the use of i with colour c.
func (i Item) Colored(c Color) Entry { return Entry{Item: i, Color: c} }

// Bounds say how many options of a solution hold a primary item.
type Bounds struct{ Min, Max int }

// AtLeast returns bounds with no upper end.
func AtLeast(least int) Bounds { return Bounds{Min: least, Max: MaxMultiplicity} }

var once = Bounds{Min: 1, Max: 1}

// A Problem is immutable and safe to share between goroutines. Make one with a
// [Builder]. Like indexing a slice, its methods panic on an id that is not its own.
type Problem struct {
	items   []itemInfo
	named   map[string]draft.Item
	colors  []string // Color c is named colors[c-1]
	entries []Entry
	ends    []int32 // option o ends before entries[ends[o]]
	costs   []Cost  // options past the end cost nothing

	symmetries    []Symmetry
	symmetryFault error // in the text that declared them

	hasColors, hasMultiplicities bool
}

type itemInfo struct {
	name   string
	bounds Bounds // zero for a secondary item
}

// NumItems returns the number of items, primary and secondary.
func (p *Problem) NumItems() int { return len(p.items) }

// NumOptions returns the number of options.
func (p *Problem) NumOptions() int { return len(p.ends) }

// NumEntries returns the total length of the options.
func (p *Problem) NumEntries() int { return len(p.entries) }

// ItemName returns the name that i was declared with.
func (p *Problem) ItemName(i Item) string { return p.items[i].name }

// Item returns the item of that name, if there is one.
func (p *Problem) Item(name string) (item Item, found bool) {
	i, found := p.named[name]
	return Item(i), found
}

// IsPrimary reports whether i is a primary item.
func (p *Problem) IsPrimary(i Item) bool { return p.items[i].bounds.Max > 0 }

// Bounds returns the bounds of i, which are zero for a secondary item.
func (p *Problem) Bounds(i Item) Bounds { return p.items[i].bounds }

// ColorName returns the name of c, which is empty for [NoColor].
func (p *Problem) ColorName(c Color) string {
	if c == NoColor {
		return ""
	}
	return p.colors[c-1]
}

// Entries returns a copy of the entries of o, in the order given.
func (p *Problem) Entries(o Option) []Entry { return slices.Clone(p.entriesOf(o)) }

// AppendEntries is like Entries, but appends to dst.
func (p *Problem) AppendEntries(dst []Entry, o Option) []Entry {
	return append(dst, p.entriesOf(o)...)
}

func (p *Problem) entriesOf(o Option) []Entry {
	if o == 0 {
		return p.entries[:p.ends[0]]
	}
	return p.entries[p.ends[o-1]:p.ends[o]]
}

// Cost returns the total cost of the given options.
func (p *Problem) Cost(options ...Option) Cost {
	var total Cost
	for _, o := range options {
		if int(o) < len(p.costs) {
			total += p.costs[o]
		}
	}
	return total
}

// HasColors reports whether any entry has a colour.
func (p *Problem) HasColors() bool { return p.hasColors }

// HasMultiplicities reports whether any primary item has bounds other than exactly once.
func (p *Problem) HasMultiplicities() bool { return p.hasMultiplicities }
