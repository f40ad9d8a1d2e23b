package cover

import (
	"errors"
	"fmt"
	"math"

	"example.com/exactcover/cover/internal/draft"
)

// MaxEntries is the greatest total length of a problem's options, and the
// greatest number of its items.
const MaxEntries = draft.MaxEntries

// MaxMultiplicity is the greatest bound of an item.
const MaxMultiplicity = draft.MaxMultiplicity

// A Builder assembles a [Problem]. Its zero value is ready to use. It keeps the
// first mistake made for [Builder.Build] to report, so that models need no
// error checks along the way.
type Builder struct {
	draft draft.Assembly
	err   error
}

// Primary declares an item that every solution holds exactly once.
func (b *Builder) Primary(name string) Item { return b.declare(name, once) }

// PrimaryWithin declares an item that every solution holds a number of times within bounds.
func (b *Builder) PrimaryWithin(name string, bounds Bounds) Item {
	if bounds.Min < 0 || bounds.Max < max(bounds.Min, 1) || bounds.Max > MaxMultiplicity {
		b.failf("item %q: bounds %d:%d are not 0 <= lower <= upper with 1 <= upper <= %d",
			name, bounds.Min, bounds.Max, MaxMultiplicity)
	}
	return b.declare(name, bounds)
}

// Secondary declares an item that a solution holds at most once, or always with one colour.
func (b *Builder) Secondary(name string) Item { return b.declare(name, Bounds{}) }

// Item returns the item of that name, if one has been declared.
func (b *Builder) Item(name string) (item Item, found bool) {
	i, found := b.draft.Named[name]
	return Item(i), found
}

func (b *Builder) declare(name string, bounds Bounds) Item {
	item := Item(len(b.draft.Names))
	if !b.draft.AddItem(name, draft.Bounds(bounds)) {
		b.failf("item %q is declared twice", name)
	} else if name == "" {
		b.failf("item %d has no name", item)
	} else if item == MaxEntries {
		b.failf("more than %d items", MaxEntries)
	}
	return item
}

// Color returns the colour of that name, declaring it on first use.
func (b *Builder) Color(name string) Color {
	if name == "" {
		b.failf("a colour has no name")
	}
	return Color(b.draft.Color([]byte(name)))
}

// Option adds an option that holds the given items, at least one of them primary.
func (b *Builder) Option(items ...Item) Option {
	for _, item := range items {
		b.addEntry(item.Plain())
	}
	return b.endOption()
}

// ColoredOption is like Option, but its secondary items may have colours.
func (b *Builder) ColoredOption(entries ...Entry) Option {
	for _, entry := range entries {
		b.addEntry(entry)
	}
	return b.endOption()
}

func (b *Builder) addEntry(entry Entry) {
	d, item := &b.draft, draft.Item(entry.Item)
	switch option := d.NumRead(); {
	case item < 0 || int(item) >= len(d.Names):
		b.failf("option %d: item %d is not declared", option, item)
	case entry.Color < 0 || int(entry.Color) > len(d.ColorNames):
		b.failf("option %d: colour %d is not declared", option, entry.Color)
	case entry.Color != NoColor && d.IsPrimary(item):
		b.failf("option %d: primary item %q cannot have a colour", option, d.Names[item])
	case len(d.Items) == MaxEntries:
		b.failf("more than %d entries", MaxEntries)
	case !d.Add(draft.Entry{Item: item, Color: draft.Color(entry.Color)}):
		b.failf("option %d holds item %q twice", option, d.Names[item])
	}
}

func (b *Builder) endOption() Option {
	option := Option(b.draft.NumRead())
	if !b.draft.Close() {
		b.failf("option %d holds no primary item", option)
	}
	return option
}

// SetCost sets the cost of an option, which is otherwise 0.
func (b *Builder) SetCost(option Option, cost Cost) {
	switch {
	case option < 0 || int(option) >= b.draft.NumRead():
		b.failf("cost of option %d: no such option", option)
	case cost < 0:
		b.failf("option %d has the negative cost %d", option, cost)
	default:
		b.draft.SetCost(int(option), draft.Cost(cost))
	}
}

// ErrInvalid is wrapped by every error of [Builder.Build].
var ErrInvalid = errors.New("invalid problem")

func (b *Builder) failf(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, args...))
	}
}

// Build returns the problem, or the first mistake made, and leaves b empty.
func (b *Builder) Build() (*Problem, error) {
	var total draft.Cost
	for _, cost := range b.draft.Costs {
		if total += cost; total < 0 {
			b.failf("the costs add up to more than %d", int64(math.MaxInt64))
			break
		}
	}
	problem, err := newProblem(b.draft.Problem), b.err
	*b = Builder{}
	if err != nil {
		return nil, err
	}
	return problem, nil
}
