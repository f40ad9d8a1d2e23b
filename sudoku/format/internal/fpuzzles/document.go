// Package fpuzzles reads and writes the JSON of f-puzzles, which SudokuPad and
// other setters' tools share, and the payload that holds it in a link.
//
// A puzzle is an object with a size, a grid of cell objects, and a key for each
// kind of rule: a switch such as "antiknight", or a list such as
//
//	"killercage": [{"cells": ["R1C1", "R1C2"], "value": "7"}]
package fpuzzles

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// A field is a key of an object with its value.
type field struct {
	key   string
	value json.RawMessage
}

// fields are those of an object, in order. Unlike a map, they keep a key that comes twice.
type fields []field

func (fs *fields) UnmarshalJSON(text []byte) error {
	in := json.NewDecoder(bytes.NewReader(text))
	if open, _ := in.Token(); open != json.Delim('{') {
		return fmt.Errorf("%.20s is not an object", text)
	}
	for in.More() {
		key, err := in.Token()
		f, rest := field{key: fmt.Sprint(key)}, text[in.InputOffset():]
		if err = errors.Join(err, in.Decode(&f.value)); err != nil {
			*fs = append(*fs, field{f.key, rest}) // its start may still show what it was
			return err
		}
		*fs = append(*fs, f)
	}
	return nil
}

func (fs fields) MarshalJSON() ([]byte, error) {
	text := []byte("{")
	for i, f := range fs {
		if i > 0 {
			text = append(text, ',')
		}
		text = fmt.Appendf(text, "%q:%s", f.key, f.value)
	}
	return append(text, '}'), nil
}

// isUnset reports whether f says nothing, as the keys of unused rules do.
func (f field) isUnset() bool {
	return unset().Match(f.value)
}

var unset = token.Pattern(`^(null|false|""|\[\s*]|\{\s*})$`)

// An object is one rule or drawing in a list. Each kind uses a few of the fields.
type object struct {
	Lines      [][]string `json:"lines,omitempty"`
	Cell       string     `json:"cell,omitempty"`
	Cells      []string   `json:"cells,omitempty"`
	CloneCells []string   `json:"cloneCells,omitempty"`
	Direction  string     `json:"direction,omitempty"`
	Value      scalar     `json:"value,omitempty"`
	Values     []number   `json:"values,omitempty"`

	// The rules that f-puzzles lacks are repeated as drawings, which may name them.
	FromConstraint string `json:"fromConstraint,omitempty"`
}

type scalar = board.Scalar

// A number is a scalar that is written without quotes.
type number struct{ scalar }

func (n number) MarshalJSON() ([]byte, error) { return []byte(n.scalar), nil }
