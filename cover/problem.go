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
	data          draft.Problem
	symmetryFault error // in the text that declared them
}

func newProblem(data draft.Problem) *Problem {
	if !slices.ContainsFunc(data.Colors, func(c draft.Color) bool { return c != 0 }) {
		data.Colors = nil // they were all in options that were dropped
	}
	return &Problem{data: data}
}

// NumItems returns the number of items, primary and secondary.
func (p *Problem) NumItems() int { return len(p.data.Names) }

// NumOptions returns the number of options.
func (p *Problem) NumOptions() int { return len(p.data.Ends) }

// NumEntries returns the total length of the options.
func (p *Problem) NumEntries() int { return len(p.data.Items) }

// ItemName returns the name that i was declared with.
func (p *Problem) ItemName(i Item) string { return p.data.Names[i] }

// Item returns the item of that name, if there is one.
func (p *Problem) Item(name string) (item Item, found bool) {
	i, found := p.data.Named[name]
	return Item(i), found
}

// IsPrimary reports whether i is a primary item.
func (p *Problem) IsPrimary(i Item) bool { return p.data.IsPrimary(draft.Item(i)) }

// Bounds returns the bounds of i, which are zero for a secondary item.
func (p *Problem) Bounds(i Item) Bounds { return Bounds(p.data.Bounds[i]) }

// ColorName returns the name of c, which is empty for [NoColor].
func (p *Problem) ColorName(c Color) string {
	if c == NoColor {
		return ""
	}
	return p.data.ColorNames[c-1]
}

// Entries returns a copy of the entries of o, in the order given.
func (p *Problem) Entries(o Option) []Entry { return p.AppendEntries(nil, o) }

// AppendEntries is like Entries, but appends to dst.
func (p *Problem) AppendEntries(dst []Entry, o Option) []Entry {
	start, end := p.data.Start(int(o)), int(p.data.Ends[o])
	dst = slices.Grow(dst, end-start)[:len(dst)+end-start]
	added := dst[len(dst)-(end-start):]
	for i, item := range p.data.Items[start:end] {
		added[i] = Entry{Item: Item(item)}
	}
	if p.HasColors() {
		for i, color := range p.data.Colors[start:end] {
			added[i].Color = Color(color)
		}
	}
	return dst
}

// Cost returns the total cost of the given options.
func (p *Problem) Cost(options ...Option) Cost {
	var total Cost
	for _, o := range options {
		if int(o) < len(p.data.Costs) {
			total += Cost(p.data.Costs[o])
		}
	}
	return total
}

// HasCosts reports whether any option costs more than nothing.
func (p *Problem) HasCosts() bool {
	return slices.ContainsFunc(p.data.Costs, func(cost draft.Cost) bool { return cost > 0 })
}

// HasColors reports whether any entry has a colour.
func (p *Problem) HasColors() bool { return p.data.Colors != nil }

// HasMultiplicities reports whether any primary item has bounds other than exactly once.
func (p *Problem) HasMultiplicities() bool { return p.data.HasMultiplicities }

// A Decision narrows a problem to the solutions that hold an option, or to
// those that do not. A list of decisions is called a prefix: it names a part
// of a problem's solutions, whatever searches for them. The order of a prefix
// does not matter, nor does repeating a decision; one that contradicts itself
// or the problem has no solutions.
type Decision struct {
	Option   Option
	Excluded bool
}

// Take returns the decision that a solution holds o.
func Take(o Option) Decision { return Decision{Option: o} }

// Exclude returns the decision that a solution does not hold o.
func Exclude(o Option) Decision { return Decision{Option: o, Excluded: true} }
