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
	problem Problem
	colors  map[string]Color
	lastUse []Option // per item: the latest option to hold it, or -1
	err     error
}

// Primary declares an item that every solution holds exactly once.
func (b *Builder) Primary(name string) Item { return b.declare(name, once) }

// PrimaryWithin declares an item that every solution holds a number of times within bounds.
func (b *Builder) PrimaryWithin(name string, bounds Bounds) Item {
	if bounds.Min < 0 || bounds.Max < max(bounds.Min, 1) || bounds.Max > MaxMultiplicity {
		b.failf("item %q: bounds %d:%d are not 0 <= lower <= upper with 1 <= upper <= %d",
			name, bounds.Min, bounds.Max, MaxMultiplicity)
	}
	b.problem.hasMultiplicities = b.problem.hasMultiplicities || bounds != once
	return b.declare(name, bounds)
}

// Secondary declares an item that a solution holds at most once, or always with one colour.
func (b *Builder) Secondary(name string) Item { return b.declare(name, Bounds{}) }

// Item returns the item of that name, if one has been declared.
func (b *Builder) Item(name string) (item Item, found bool) { return b.problem.Item(name) }

func (b *Builder) declare(name string, bounds Bounds) Item {
	if b.problem.named == nil {
		b.problem.named = map[string]draft.Item{}
	}
	item := Item(len(b.problem.items))
	if _, taken := b.problem.named[name]; taken {
		b.failf("item %q is declared twice", name)
	} else if name == "" {
		b.failf("item %d has no name", item)
	} else if item == MaxEntries {
		b.failf("more than %d items", MaxEntries)
	}
	b.problem.named[name] = draft.Item(item)
	b.problem.items = append(b.problem.items, itemInfo{name, bounds})
	b.lastUse = append(b.lastUse, -1)
	return item
}

// Color returns the colour of that name, declaring it on first use.
func (b *Builder) Color(name string) Color {
	if color, known := b.colors[name]; known {
		return color
	}
	if name == "" {
		b.failf("a colour has no name")
	}
	if b.colors == nil {
		b.colors = map[string]Color{}
	}
	b.problem.colors = append(b.problem.colors, name)
	b.colors[name] = Color(len(b.problem.colors))
	return b.colors[name]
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
	p := &b.problem
	option := Option(p.NumOptions())
	switch {
	case entry.Item < 0 || int(entry.Item) >= p.NumItems():
		b.failf("option %d: item %d is not declared", option, entry.Item)
	case entry.Color < 0 || int(entry.Color) > len(p.colors):
		b.failf("option %d: colour %d is not declared", option, entry.Color)
	case entry.Color != NoColor && p.IsPrimary(entry.Item):
		b.failf("option %d: primary item %q cannot have a colour", option, p.ItemName(entry.Item))
	case b.lastUse[entry.Item] == option:
		b.failf("option %d holds item %q twice", option, p.ItemName(entry.Item))
	case p.NumEntries() == MaxEntries:
		b.failf("more than %d entries", MaxEntries)
	default:
		b.lastUse[entry.Item] = option
		p.entries = append(p.entries, entry)
		p.hasColors = p.hasColors || entry.Color != NoColor
	}
}

func (b *Builder) endOption() Option {
	p := &b.problem
	option := Option(p.NumOptions())
	p.ends = append(p.ends, int32(p.NumEntries()))
	for _, entry := range p.entriesOf(option) {
		if p.IsPrimary(entry.Item) {
			return option
		}
	}
	b.failf("option %d holds no primary item", option)
	return option
}

// SetCost sets the cost of an option, which is otherwise 0.
func (b *Builder) SetCost(option Option, cost Cost) {
	p := &b.problem
	switch {
	case option < 0 || int(option) >= p.NumOptions():
		b.failf("cost of option %d: no such option", option)
	case cost < 0:
		b.failf("option %d has the negative cost %d", option, cost)
	default:
		if missing := int(option) + 1 - len(p.costs); missing > 0 {
			p.costs = append(p.costs, make([]Cost, missing)...)
		}
		p.costs[option] = cost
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
	var total Cost
	for _, cost := range b.problem.costs {
		if total += cost; total < 0 {
			b.failf("the costs add up to more than %d", int64(math.MaxInt64))
			break
		}
	}
	problem, err := b.problem, b.err
	*b = Builder{}
	if err != nil {
		return nil, err
	}
	return &problem, nil
}
