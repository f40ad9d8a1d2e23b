// Package draft holds a problem while it is made. An [Assembly] stores it, for a builder
// or a reader. A [Draft] adds what the readers of all formats share: checks, warnings and text.
package draft

import (
	"fmt"
	"math"

	"example.com/exactcover/cover/internal/scan"
)

// A Draft is a problem so far, and what reading it revealed. The zero value is ready.
type Draft struct {
	Assembly
	SymmetryFault *scan.Error
	Warnings      []*scan.Error

	KeepText bool
	Texts    Texts

	cost, totalCost Cost // of the open option, and of all
	unreported      int  // warnings
}

// Texts are the options as they were written.
type Texts struct {
	text []byte
	ends []int
}

// Of returns the text of an option, which is empty if it was given none.
func (t Texts) Of(option int) []byte {
	if option+1 >= len(t.ends) {
		return nil
	}
	return t.text[t.ends[option]:t.ends[option+1]]
}

// Declare adds an item, which is written at that field.
func (d *Draft) Declare(at scan.Field, name string, bounds Bounds) error {
	if !d.AddItem(name, bounds) {
		return at.Errorf("item %s is declared twice", scan.Quote([]byte(name)))
	}
	return nil
}

// AddCost raises the cost of the option being read.
func (d *Draft) AddCost(at scan.Field, cost uint64) error {
	if cost > uint64(math.MaxInt64-d.totalCost) {
		return at.Errorf("the costs add up to more than %d, which is the limit", int64(math.MaxInt64))
	}
	d.totalCost, d.cost = d.totalCost+Cost(cost), d.cost+Cost(cost)
	return nil
}

// EndOption keeps the option being read, and its text if it has any. If it
// has no primary item, it is dropped with a warning that gives that cause.
func (d *Draft) EndOption(at scan.Field, text []byte, cause string) error {
	option, cost := len(d.Ends), d.cost
	if d.cost = 0; !d.Close() {
		d.Warn(at, cause+", and is dropped")
		return nil
	}
	if len(d.Items) > MaxEntries {
		return TooManyEntries(at)
	}
	if cost > 0 {
		d.SetCost(option, cost)
	}
	if t := &d.Texts; d.KeepText && len(text) > 0 {
		for len(t.ends) <= option {
			push(&t.ends, len(t.text))
		}
		t.text = append(t.text, text...)
		push(&t.ends, len(t.text))
	}
	return nil
}

// TooManyEntries returns the error about passing [MaxEntries].
func TooManyEntries(at scan.Field) error {
	return at.Errorf("the options hold more than %d entries, which is the limit", MaxEntries)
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
