package sudokucmd

import (
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// findings are what --steps, --explain and --minimal add to an answer. A list
// is nil if it was not looked for, and empty if there is nothing to list.
type findings struct {
	Steps     []entry  `json:"steps,omitzero"`
	Solutions []string `json:"solutions,omitzero"`
	Differ    []entry  `json:"differ,omitzero"`
	Add       []entry  `json:"add,omitzero"`
	Conflict  []entry  `json:"conflict,omitzero"`
	Removable []entry  `json:"removable,omitzero"`
	// Unfinished is true if time ran out before all was found.
	Unfinished bool `json:"unfinished,omitzero"`

	grids []sudoku.Grid // of Solutions
}

// An entry is a cell, with what it holds if that matters.
type entry struct {
	Cell  string `json:"cell"`
	Value string `json:"value,omitempty"`
	Guess bool   `json:"guess,omitempty"`
	at    sudoku.Cell
}

func newEntry(record format.Record, cell sudoku.Cell, values sudoku.ValueSet) entry {
	var symbols []string
	for v := range values.All() {
		symbols = append(symbols, record.Alphabet.Symbol(v, record.Puzzle.Shape.Size()))
	}
	return entry{Cell: record.Puzzle.Shape.CellName(cell), Value: strings.Join(symbols, ","), at: cell}
}

// clueEntries shows each cell with its clue or its pencilmarks.
func clueEntries(record format.Record, cells []sudoku.Cell) []entry {
	entries := make([]entry, len(cells))
	for i, cell := range cells {
		entries[i] = newEntry(record, cell, record.Puzzle.Allowed(cell))
	}
	return entries
}

// joinEntries returns a text like "r1c2=5 r3c4=7?".
func joinEntries(entries []entry) string {
	words := make([]string, len(entries))
	for i, e := range entries {
		if words[i] = e.Cell; e.Value != "" {
			words[i] += "=" + e.Value
		}
		if e.Guess {
			words[i] += "?"
		}
	}
	return strings.Join(words, " ")
}

// A list is one of the findings, with the words for it.
type list struct {
	entries             []entry
	field, emptyField   string // on a line
	phrase, emptyPhrase string // under a grid
}

func (f *findings) lists() []list {
	return []list{
		{f.Steps, "", "", "Steps (? marks a guess): ", "The grid was full already."},
		{f.Differ, "differ: ", "", "These two solutions differ at ", ""},
		{f.Add, "add: ", "no single clue makes it unique", "It is unique with the added clue ", "No single added clue makes it unique."},
		{f.Conflict, "conflict: ", "the shape cannot be filled", "These clues cannot hold together: ", "No grid of this shape exists."},
		{f.Removable, "removable: ", "minimal", "Any one of these clues can go: ", "It is minimal: every clue is needed."},
	}
}

func (f *findings) appendFields(dst []byte) []byte {
	fields := f.Solutions
	for _, l := range f.lists() {
		if len(l.entries) > 0 {
			fields = append(fields, l.field+joinEntries(l.entries))
		} else if l.entries != nil {
			fields = append(fields, l.emptyField)
		}
	}
	if f.Unfinished {
		fields = append(fields, timedOut.String())
	}
	for _, field := range fields {
		dst = append(append(dst, '\t'), field...)
	}
	return dst
}

func (f *findings) sentences() []string {
	var sentences []string
	for _, l := range f.lists() {
		if len(l.entries) > 0 {
			sentences = append(sentences, l.phrase+joinEntries(l.entries))
		} else if l.entries != nil {
			sentences = append(sentences, l.emptyPhrase)
		}
	}
	if f.Unfinished {
		sentences = append(sentences, "Time ran out before the explanation was complete.")
	}
	return sentences
}

// hasHighlights reports whether f, which may be nil, is worth a grid even in a batch.
func (f *findings) hasHighlights() bool {
	return f != nil && len(f.Differ)+len(f.Conflict)+len(f.Removable) > 0
}
