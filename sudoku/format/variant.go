package format

import (
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// ParseVariant reads one puzzle with its rules: ISS text, f-puzzles JSON, a link
// or payload that holds either, or a killer on one line. The caveats say what
// else the text held that may hide a rule, such as drawings and rules in prose.
func ParseVariant(text string) (r Record, caveats []string, err error) {
	v, err := variant.Read(text, sudoku.Layout{})
	return Record{Puzzle: v.Puzzle, Label: v.Label, Stated: v.Stated}, v.Notes, err
}
