package format

import (
	"errors"
	"fmt"
)

// The limits of a [Reader].
const (
	// maxRecordBytes bounds a line, a grid, a string or an XML element.
	maxRecordBytes = 1 << 20
	// maxFields bounds the columns of a table, and the values of an array that is no list of puzzles.
	maxFields = 1 << 16
	// maxDepth bounds the nesting of brackets and of XML elements.
	maxDepth = 32
	// maxGapBytes bounds a stretch of input without any record.
	maxGapBytes = 4 << 20
)

// These are wrapped by the errors that end a file. The limits are in docs/limits.md.
var (
	ErrNoPuzzle = errors.New("no puzzle found")
	ErrBinary   = errors.New("not a text file")
	ErrLimit    = errors.New("limit exceeded")
)

// ErrAmbiguous is wrapped by the error of a record that can be read in two ways.
var ErrAmbiguous = errors.New("ambiguous")

// An Error says where and why input could not be read.
type Error struct {
	File string
	// Line counts from 1. It is 0 for a fault of the whole file.
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

var (
	errTooLong = fmt.Errorf("%w: a record is longer than %d MiB", ErrLimit, maxRecordBytes>>20)
	errTooMany = fmt.Errorf("%w: a record has more than %d fields", ErrLimit, maxFields)
	errTooDeep = fmt.Errorf("%w: nested more than %d deep", ErrLimit, maxDepth)
	errGap     = fmt.Errorf("%w: %d MiB without a puzzle", ErrLimit, maxGapBytes>>20)
)
