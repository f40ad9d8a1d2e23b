package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
)

// A Part is something in a record that may be a rule, and was not applied: prose
// under a name such as "rules", a drawing, a list, or text that names cells. It has
// a Name, its Text as written, and IsProse.
type Part = doubt.Part

// Parts are the unread parts of a record. Their method Names lists their names, and Prose gives them as one text.
type Parts = doubt.Parts

// ErrUnread is wrapped by the errors about a record with unread parts.
var ErrUnread = errors.New("unread")

// An UnreadPolicy says what a [Reader] does about unread parts.
type UnreadPolicy int

const (
	KeepUnread   UnreadPolicy = iota // they are in [Record.Unread]
	IgnoreUnread                     // the record is as if it had none
	RefuseUnread                     // the record is unreadable
)

// Doubt returns nil if all of r was read, and otherwise an error like "unread: rules, line" that wraps [ErrUnread].
func (r *Record) Doubt() error {
	if len(r.Unread) == 0 {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrUnread, strings.Join(r.Unread.Names(), ", "))
}

// Qualify returns a verdict on r's puzzle as it holds for r: with a "?" at its end if a part is unread.
func (r *Record) Qualify(verdict sudoku.Verdict) sudoku.Verdict {
	if len(r.Unread) == 0 {
		return verdict
	}
	return verdict + "?"
}

// refusal returns the error of a record that cannot be used without its unread parts.
func (r *Record) refusal() error {
	return fmt.Errorf("%w, which may hold a rule; --ignore-unread goes on without it", r.Doubt())
}

// maxPrinted bounds the bytes of prose below a picture.
const maxPrinted = 2500

// CanPrint returns nil if a picture of r can have all that is unread as prose below it.
func (r *Record) CanPrint() error {
	switch {
	case slices.ContainsFunc(r.Unread, func(part Part) bool { return !part.IsProse }):
		return &Error{File: r.File, Line: r.Line, Err: r.refusal()}
	case len(r.Unread.Prose()) > maxPrinted:
		err := fmt.Errorf("%w: a picture has room for %d bytes of prose; %w", ErrLimit, maxPrinted, r.refusal())
		return &Error{File: r.File, Line: r.Line, Err: err}
	}
	return nil
}
