package stream

import (
	"slices"
	"strings"
	"sync"

	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// Findings are what --steps, --explain and --minimal add to an answer. A list
// is nil if it was not looked for, and empty if there is nothing to list.
type Findings struct {
	Steps     []CellNote `json:"steps,omitzero"`
	Solutions []string   `json:"solutions,omitzero"`
	Differ    []CellNote `json:"differ,omitzero"`
	Add       []CellNote `json:"add,omitzero"`
	Conflict  []CellNote `json:"conflict,omitzero"`
	Removable []CellNote `json:"removable,omitzero"`
	// Rules are those that conflict without any clue.
	Rules []string `json:"rules,omitzero"`
	// RemovableRules are those that could each go alone.
	RemovableRules []string `json:"removable_rules,omitzero"`
	// Unfinished is true if time ran out before all was found.
	Unfinished bool `json:"unfinished,omitzero"`

	grids []sudoku.Grid // of Solutions
}

// AddSolution adds one of those that show a puzzle to be ambiguous.
func (f *Findings) AddSolution(record format.Record, grid sudoku.Grid) {
	f.grids, f.Solutions = append(f.grids, grid), append(f.Solutions, string(record.Alphabet.AppendGrid(nil, onGrid(record.Puzzle, grid))))
}

// A CellNote is a cell, with what it holds if that matters.
type CellNote struct {
	Cell  string `json:"cell"`
	Value string `json:"value,omitempty"`
	Guess bool   `json:"guess,omitempty"`
	at    sudoku.Cell
}

// NoteCell shows a cell with some values, in the symbols of its record.
func NoteCell(record format.Record, cell sudoku.Cell, values sudoku.ValueSet) CellNote {
	var symbols []string
	for v := range values.All() {
		symbols = append(symbols, record.Alphabet.Symbol(v, record.Puzzle.Shape.Size()))
	}
	return CellNote{Cell: record.Puzzle.Shape.CellName(cell), Value: strings.Join(symbols, ","), at: cell}
}

// classicClues are made once, as it takes longer to word a removable clue than to find it.
var classicClues = sync.OnceValue(func() *[81][10]CellNote {
	var notes [81][10]CellNote
	record := format.Record{Puzzle: sudoku.Puzzle{Shape: sudoku.Classic()}}
	for cell := range notes {
		for v := range notes[cell] {
			notes[cell][v] = NoteCell(record, sudoku.Cell(cell), sudoku.SetOf(sudoku.Value(v)))
		}
	}
	return &notes
})

// NoteClues shows each cell with its clue or its pencilmarks. It reuses the memory of spare, which may be nil.
func NoteClues(spare []CellNote, record format.Record, cells []sudoku.Cell) []CellNote {
	notes := slices.Grow(spare[:0], len(cells)+1)[:len(cells)] // never nil
	p := record.Puzzle
	for i, cell := range cells {
		if p.Shape == sudoku.Classic() && p.Marks == nil && record.Alphabet == format.Canonical {
			notes[i] = classicClues()[cell][p.Clues[cell]]
		} else {
			notes[i] = NoteCell(record, cell, p.Allowed(cell))
		}
	}
	return notes
}

// appendNotes appends a text like "r1c2=5 r3c4=7?".
func appendNotes(text []byte, notes []CellNote) []byte {
	for i := range notes {
		e := &notes[i]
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

// A wording has the words for one list: before its notes, or in place of none.
type wording struct{ lead, empty string }

// appendTexts words each list that was looked for, in the order of the struct, and puts a separator before it.
func (f *Findings) appendTexts(dst []byte, separator byte, wordings *[5]wording, spareRules, unfinished string) []byte {
	lists := [5][]CellNote{f.Steps, f.Differ, f.Add, f.Conflict, f.Removable}
	if len(f.Removable) == 0 && len(f.RemovableRules) > 0 {
		lists[4] = nil // it is not minimal
	}
	for i, notes := range lists {
		if len(notes) > 0 {
			dst = appendNotes(append(append(dst, separator), wordings[i].lead...), notes)
		} else if notes != nil {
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

func (f *Findings) appendFields(dst []byte) []byte {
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

func (f *Findings) sentences() []string {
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
