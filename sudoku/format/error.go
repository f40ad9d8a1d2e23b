package format

import (
	"errors"
	"fmt"

	"example.com/exactcover/sudoku/format/internal/document"
	"example.com/exactcover/sudoku/format/internal/draft"
)

// maxGapBytes bounds a stretch of input without any record.
const maxGapBytes = 4 << 20

var errGap = fmt.Errorf("%w: %d MiB without a puzzle", ErrLimit, maxGapBytes>>20)

// These are wrapped by the errors that end a file. The limits are in docs/limits.md.
var (
	ErrNoPuzzle = errors.New("no puzzle found")
	ErrBinary   = document.ErrBinary
	ErrLimit    = draft.ErrLimit
)

// ErrAmbiguous is wrapped by the error of a record that can be read in two ways.
var ErrAmbiguous = draft.ErrAmbiguous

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
