package format

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"

	"example.com/exactcover/sudoku/format/internal/table"
)

// GuardFormula returns text for a field of CSV. It puts an apostrophe wherever a
// spreadsheet could start a formula, whichever delimiter it splits on. A [Reader] undoes that.
func GuardFormula(text string) string { return table.Guard(text) }

func hasColumn(columns []Column, name string) bool {
	return slices.ContainsFunc(columns, func(c Column) bool { return c.Name == name })
}

// isWritten reports whether a column is one that every table has anyway.
func isWritten(c Column) bool { return c.Use == AsSolution || c.Use == AsLabel && c.Name == "label" }

// titleOf keeps a column from taking a name that the writer needs.
func titleOf(c Column) string {
	if slices.Contains([]string{"puzzle", "solution", "label", "reason"}, c.Name) {
		return "input_" + c.Name
	}
	return c.Name
}

// lacks reports whether the table has no room for a column.
func (w *Writer) lacks(c Column) bool {
	return !isWritten(c) && c.Text != "" && c.Name != w.answer && !slices.Contains(w.columns, c.Name)
}

func (w *Writer) appendCSV(dst []byte, r Record) []byte {
	var rows [][]string
	if w.records == 1 {
		header := []string{"puzzle", "solution", "label"}
		for _, c := range r.Columns {
			if c.Use == AsSolution || c.Name == "solution" && w.answer == "" {
				w.answer = c.Name
			} else if !isWritten(c) && c.Name != "label" {
				w.columns, header = append(w.columns, c.Name), append(header, titleOf(c))
			}
		}
		rows = append(rows, header)
	}
	row := []string{unreadable, "", ""}
	if r.Err != nil {
		row[2] = reason(r)
	} else {
		row = []string{string(w.puzzle), string(r.Alphabet.AppendGrid(nil, r.Stated)), r.Label}
	}
	row = append(row, make([]string, len(w.columns))...)
	for _, c := range r.Columns {
		if i := slices.Index(w.columns, c.Name); i >= 0 {
			row[3+i] = c.Text
		} else if c.Name == w.answer && row[1] == "" {
			row[1] = c.Text // it is no grid
		}
	}
	rows = append(rows, row)
	for _, row := range rows {
		for i := range row {
			row[i] = GuardFormula(row[i])
		}
	}
	text := bytes.NewBuffer(dst)
	_ = csv.NewWriter(text).WriteAll(rows) // a buffer cannot fail
	return text.Bytes()
}

type jsonRecord struct {
	Puzzle   string `json:"puzzle"`
	Reason   string `json:"reason,omitempty"`
	Solution string `json:"solution,omitempty"`
	Label    string `json:"label,omitempty"`
	Rules    string `json:"rules,omitempty"`
	Description
}

func (w *Writer) appendJSON(dst []byte, r Record) []byte {
	object := jsonRecord{Puzzle: unreadable, Label: r.Label}
	if r.Err != nil {
		object.Reason = reason(r)
	} else {
		object.Puzzle, object.Solution = string(w.puzzle), string(r.Alphabet.AppendGrid(nil, r.Stated))
		object.Description = Describe(r.Puzzle.Shape, r.Alphabet)
		object.Rules = slices.DeleteFunc(slices.Clone(r.Unread), func(part Part) bool { return hasColumn(r.Columns, part.Name) }).Prose()
	}
	text, _ := json.Marshal(object) // plain data cannot fail
	dst = append(dst, text[:len(text)-1]...)
	for _, c := range r.Columns {
		if !isWritten(c) {
			key, _ := json.Marshal(titleOf(c)) // a string cannot fail
			dst = append(append(append(append(dst, ','), key...), ':'), jsonValue(c)...)
		}
	}
	return append(dst, "}\n"...)
}

// jsonValue keeps lists, objects, numbers and switches as they are, and makes a string of the rest.
func jsonValue(c Column) []byte {
	const longestNumber = 15 // a longer one is an id or a grid
	if c.IsJSON || len(c.Text) <= longestNumber && !bytes.ContainsAny([]byte(c.Text), `"[{`) {
		if text, err := json.Marshal(json.RawMessage(c.Text)); err == nil && c.Text != "" {
			return text
		}
	}
	text, _ := json.Marshal(c.Text) // a string cannot fail
	return text
}
