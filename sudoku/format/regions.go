package format

import (
	"io"
	"strings"

	"example.com/exactcover/cover/textio"
	"example.com/exactcover/sudoku/format/internal/draft"
)

// ReadRegions reads the map of a jigsaw, for [sudoku.Layout]. The map gives
// each cell a label, as one character or as a word, on one line or on several.
// Frames, delimiters and lines that start with "#" are skipped.
func ReadRegions(input io.Reader, name string) ([]int, error) {
	src, _ := textio.NewReader(input, "", draft.MaxBytes) // only an encoding can be wrong
	text, err := io.ReadAll(io.LimitReader(src, draft.MaxBytes+1))
	if len(text) > draft.MaxBytes {
		err = draft.ErrTooLong
	}
	if err != nil {
		return nil, &Error{File: name, Line: src.Line(), Err: err}
	}
	lines := strings.Split(string(text), "\n")
	for i := range lines {
		lines[i], _, _ = strings.Cut(lines[i], "#")
	}
	regions, err := draft.ParseRegions(strings.Join(lines, "\n"))
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return regions, nil
}
