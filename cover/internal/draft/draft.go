// Package draft holds a problem while it is read. The reader of each format fills
// a [Draft], which checks what all formats share, and package cover takes it over.
package draft

import (
	"fmt"
	"math"
	"slices"

	"example.com/exactcover/cover/internal/scan"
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

// A Draft is a problem so far, and what reading it revealed. The zero value is ready.
type Draft struct {
	Names   []string // of the items
	Bounds  []Bounds
	Named   map[string]Item
	Colors  []string // Color c is named Colors[c-1]
	Ends    []int32  // how many entries there are up to the end of each option
	Costs   []Cost   // options past the end cost nothing
	Dropped int      // options that could be in no solution

	Symmetries    [][]Item
	SymmetryFault *scan.Error
	Warnings      []*scan.Error

	KeepText bool
	Text     []byte // of the options, if the format gives them lines of their own
	TextEnds []int

	// chunks hold the entries as items, each after the negative of its colour if it
	// has one. So nothing is copied as they grow, and too many are refused in little memory.
	chunks     [][]int32
	numEntries int
	colored    map[string]Color
	lastUse    []int // per item, the latest option to hold it, from 1 and counting those dropped
	option     pendingOption
	totalCost  Cost
	unreported int // warnings
}

type pendingOption struct {
	entries []Entry
	cost    Cost
}

// Declare adds an item, which is written at that field.
func (d *Draft) Declare(at scan.Field, name string, bounds Bounds) error {
	if d.Named == nil {
		d.Named, d.colored = map[string]Item{}, map[string]Color{}
	}
	if d.Named[name] = Item(len(d.Names)); len(d.Named) == len(d.Names) {
		return at.Errorf("item %s is declared twice", scan.Quote([]byte(name)))
	}
	d.Names, d.Bounds, d.lastUse = append(d.Names, name), append(d.Bounds, bounds), append(d.lastUse, 0)
	return nil
}

// Color returns the colour of that name, declaring it on first use.
func (d *Draft) Color(name []byte) Color {
	color, known := d.colored[string(name)]
	if !known {
		d.Colors = append(d.Colors, string(name))
		color = Color(len(d.Colors))
		d.colored[d.Colors[color-1]] = color
	}
	return color
}

// IsPrimary reports whether i is a primary item.
func (d *Draft) IsPrimary(i Item) bool { return d.Bounds[i].Max > 0 }

// IsUsed reports whether any option holds i.
func (d *Draft) IsUsed(i Item) bool { return d.lastUse[i] > 0 }

// NumRead returns the number of options that have ended, dropped or not.
func (d *Draft) NumRead() int { return len(d.Ends) + d.Dropped }

// Add puts an entry in the option being read, unless that already holds the item.
func (d *Draft) Add(e Entry) (added bool) {
	if d.lastUse[e.Item] > d.NumRead() {
		return false
	}
	d.lastUse[e.Item], d.option.entries = d.NumRead()+1, append(d.option.entries, e)
	return true
}

// AddCost raises the cost of the option being read.
func (d *Draft) AddCost(at scan.Field, cost uint64) error {
	if cost > uint64(math.MaxInt64-d.totalCost) {
		return at.Errorf("the costs add up to more than %d, which is the limit", int64(math.MaxInt64))
	}
	d.totalCost, d.option.cost = d.totalCost+Cost(cost), d.option.cost+Cost(cost)
	return nil
}

// EndOption keeps the option being read, and its text if it has any. If it
// has no primary item, it is dropped with a warning that gives that cause.
func (d *Draft) EndOption(at scan.Field, text []byte, cause string) error {
	option := d.option
	d.option = pendingOption{entries: option.entries[:0]}
	if !slices.ContainsFunc(option.entries, func(e Entry) bool { return d.IsPrimary(e.Item) }) {
		d.Dropped++
		d.Warn(at, cause+", and is dropped")
		return nil
	}
	if d.numEntries += len(option.entries); d.numEntries > MaxEntries {
		return TooManyEntries(at)
	}
	d.store(option.entries)
	if option.cost > 0 {
		d.Costs = append(append(d.Costs, make([]Cost, len(d.Ends)-len(d.Costs))...), option.cost)
	}
	d.Ends = append(d.Ends, int32(d.numEntries))
	if d.KeepText && text != nil {
		d.Text = append(d.Text, text...)
		d.TextEnds = append(d.TextEnds, len(d.Text))
	}
	return nil
}

// TooManyEntries returns the error about passing [MaxEntries].
func TooManyEntries(at scan.Field) error {
	return at.Errorf("the options hold more than %d entries, which is the limit", MaxEntries)
}

func (d *Draft) store(entries []Entry) {
	const largestChunk = 1 << 18
	last, room := len(d.chunks)-1, 2*len(entries)
	if last < 0 || cap(d.chunks[last])-len(d.chunks[last]) < room {
		d.chunks, last = append(d.chunks, make([]int32, 0, 4*room+min(d.numEntries, largestChunk))), last+1
	}
	chunk := d.chunks[last]
	for _, e := range entries {
		if e.Color != 0 {
			chunk = append(chunk, -int32(e.Color))
		}
		chunk = append(chunk, int32(e.Item))
	}
	d.chunks[last] = chunk
}

// NumEntries returns the total length of the options.
func (d *Draft) NumEntries() int { return d.numEntries }

// Entries yields those of all the options, in order.
func (d *Draft) Entries(yield func(Entry) bool) {
	var color Color
	for _, chunk := range d.chunks {
		for _, n := range chunk {
			if n >= 0 && !yield(Entry{Item(n), color}) {
				return
			}
			color = Color(max(-n, 0))
		}
	}
}

const maxWarnings = 10

// Warn notes a fault that was passed over. After the first few, they are only counted.
func (d *Draft) Warn(at scan.Field, cause string) {
	if len(d.Warnings) > maxWarnings {
		d.unreported++
		return
	}
	d.Warnings = append(d.Warnings, at.Errorf("%s", cause))
}

// Finish checks what shows only at the end of the text.
func (d *Draft) Finish(end scan.Field) error {
	if len(d.Names) == 0 {
		return end.Errorf("no problem here: nothing but blank lines and comments")
	}
	if d.unreported > 0 {
		last := d.Warnings[maxWarnings]
		last.Cause = fmt.Errorf("%w (and %d more warnings after this one)", last.Cause, d.unreported)
	}
	return nil
}
