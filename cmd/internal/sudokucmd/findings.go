package sudokucmd

import (
	"slices"
	"strings"
	"sync"

	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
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
	// Rules are those that conflict without any clue.
	Rules []string `json:"rules,omitzero"`
	// RemovableRules are those that could each go alone.
	RemovableRules []string `json:"removable_rules,omitzero"`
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

// classicClues are made once, as it takes longer to word a removable clue than to find it.
var classicClues = sync.OnceValue(func() *[81][10]entry {
	var entries [81][10]entry
	record := format.Record{Puzzle: sudoku.Puzzle{Shape: sudoku.Classic()}}
	for cell := range entries {
		for v := range entries[cell] {
			entries[cell][v] = newEntry(record, sudoku.Cell(cell), sudoku.SetOf(sudoku.Value(v)))
		}
	}
	return &entries
})

// clueEntries shows each cell with its clue or its pencilmarks. It reuses the memory of spare, which may be nil.
func clueEntries(spare []entry, record format.Record, cells []sudoku.Cell) []entry {
	entries := slices.Grow(spare[:0], len(cells)+1)[:len(cells)] // never nil
	p := record.Puzzle
	for i, cell := range cells {
		if p.Shape == sudoku.Classic() && p.Marks == nil && record.Alphabet == format.Canonical {
			entries[i] = classicClues()[cell][p.Clues[cell]]
		} else {
			entries[i] = newEntry(record, cell, p.Allowed(cell))
		}
	}
	return entries
}

// appendEntries appends a text like "r1c2=5 r3c4=7?".
func appendEntries(text []byte, entries []entry) []byte {
	for i := range entries {
		e := &entries[i]
		if i > 0 {
			text = append(text, ' ')
		}
		if text = append(text, e.Cell...); e.Value != "" {
			text = append(append(text, '='), e.Value...)
		}
		if e.Guess {
			text = append(text, '?')
		}
	}
	return text
}

// A wording has the words for one list: before its entries, or in place of none.
type wording struct{ lead, empty string }

// appendTexts words each list that was looked for, in the order of the struct, and puts a separator before it.
func (f *findings) appendTexts(dst []byte, separator byte, wordings *[5]wording, spareRules, unfinished string) []byte {
	lists := [5][]entry{f.Steps, f.Differ, f.Add, f.Conflict, f.Removable}
	if len(f.Removable) == 0 && len(f.RemovableRules) > 0 {
		lists[4] = nil // it is not minimal
	}
	for i, entries := range lists {
		if len(entries) > 0 {
			dst = appendEntries(append(append(dst, separator), wordings[i].lead...), entries)
		} else if entries != nil {
			dst = append(append(dst, separator), wordings[i].empty...)
		}
	}
	if len(f.RemovableRules) > 0 {
		dst = append(append(dst, separator), spareRules+strings.Join(f.RemovableRules, ", ")...)
	}
	if f.Unfinished {
		dst = append(append(dst, separator), unfinished...)
	}
	return dst
}

func (f *findings) appendFields(dst []byte) []byte {
	for _, solution := range f.Solutions {
		dst = append(append(dst, '\t'), solution...)
	}
	if f.Rules != nil {
		dst = append(dst, "\tconflicting rules: "+strings.Join(f.Rules, ", ")...)
	}
	return f.appendTexts(dst, '\t', &[...]wording{
		{"", ""},
		{"differ: ", ""},
		{"add: ", "no single clue makes it unique"},
		{"conflict: ", "the shape cannot be filled"},
		{"removable: ", "minimal"},
	}, "removable rules: ", verdict.TimedOut.String())
}

func (f *findings) sentences() []string {
	text := f.appendTexts(nil, '\n', &[...]wording{
		{"Steps (? marks a guess): ", "The grid was full already."},
		{"These two solutions differ at ", ""},
		{"It is unique with the added clue ", "No single added clue makes it unique."},
		{"These clues cannot hold together: ", "No grid of this shape exists."},
		{"Any one of these clues can go: ", "It is minimal: every clue is needed."},
	}, "Any one of these rules can go: ", "Time ran out before the explanation was complete.")
	if f.Rules != nil {
		text = append(text, "\nThese rules cannot hold together: "+strings.Join(f.Rules, ", ")...)
	}
	return strings.Split(string(text), "\n")[1:]
}

// hasHighlights reports whether f, which may be nil, is worth a grid even in a batch.
func (f *findings) hasHighlights() bool {
	return f != nil && len(f.Differ)+len(f.Conflict)+len(f.Removable) > 0
}
