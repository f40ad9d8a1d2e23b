// Package table reads CSV and its like. The header gives each column its role,
// and after it every row is a record.
package table

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A Table is what a header says. It never changes.
type Table struct {
	Header    draft.Line
	Delimiter byte

	hints   *draft.Hints
	columns []draft.Field // with a name and a role
	// The columns from firstCell up to endCells hold a cell each, if any do.
	firstCell, endCells int
}

// New returns a table if the line could be its header, or else nil.
func New(h *draft.Hints, header draft.Line) *Table {
	const longestName = 64
	delimiter, count := token.Delimiter(header.Text)
	t := &Table{Header: header, Delimiter: delimiter[0], hints: h}
	if bars := strings.Count(header.Text, "|"); bars > count {
		t.Delimiter, count = '|', bars
	}
	if count >= draft.MaxFields || count == 0 && draft.TitleRole(header.Text) < draft.Board {
		return nil
	}
	isSentence, hasCommas := false, t.Delimiter == ',' && strings.Contains(header.Text, ", ")
	for _, name := range t.Split(header.Text) {
		if name = strings.TrimSpace(name); len(name) > longestName || h.ReadWord(0, name) != nil {
			return nil
		}
		t.columns = append(t.columns, draft.Field{Name: name})
		isSentence = isSentence || hasCommas && len(strings.Fields(name)) > 2
	}
	if isSentence || t.Width() == 1 && !token.Only(t.columns[0].Name, unicode.IsLetter) {
		return nil
	}
	for i, f := range t.columns {
		t.columns[i] = draft.Named(f.Name)
	}
	t.findCellColumns()
	return t
}

// findCellColumns looks for a long stretch of names like r1c1, cell_12 or 80.
func (t *Table) findCellColumns() {
	const fewest = 36
	isNumbered := func(f draft.Field) bool {
		return f.Name != "" && token.IsDigit(rune(f.Name[len(f.Name)-1])) && !strings.HasPrefix(f.Name, "Unnamed")
	}
	first, names := max(0, slices.IndexFunc(t.columns, isNumbered)), map[string]bool{}
	end := first
	for ; end < t.Width() && isNumbered(t.columns[end]); end++ {
		names[t.columns[end].Name] = true
	}
	// Cells repeat, and a row of a large grid has no more than 64.
	if len(names) == end-first && (len(names) >= draft.ClassicCells || len(names) >= fewest && !token.IsNumber(t.columns[first].Name)) {
		t.firstCell, t.endCells = first, end
	}
}

// Width returns the number of columns.
func (t *Table) Width() int { return len(t.columns) }

// HasCellColumns reports whether each cell has a column of its own.
func (t *Table) HasCellColumns() bool { return t.endCells > 0 }

// NamesPuzzle reports whether the name of a column says that it holds the puzzle.
func (t *Table) NamesPuzzle() bool { return slices.ContainsFunc(t.columns, namesPuzzle) }

func namesPuzzle(f draft.Field) bool { return f.Role >= draft.Board }

// Plain returns the layout of the rows for the fast path, unless they hold more than it knows of.
func (t *Table) Plain(decided draft.Columns) (layout plain.Layout, ok bool) {
	index := func(name string) int {
		return slices.IndexFunc(t.columns, func(f draft.Field) bool { return f.Name == name && name != "" })
	}
	layout = plain.Layout{Delimiter: t.Delimiter, Puzzle: index(decided.Puzzle), Solution: index(decided.Solution)}
	ok = layout.Puzzle >= 0 && t.columns[layout.Puzzle].Role >= draft.None && !t.HasCellColumns() &&
		!slices.ContainsFunc(t.columns, func(f draft.Field) bool {
			return f.Role == draft.Shape || f.Role == draft.Regions || f.Heading >= doubt.Kind
		})
	layout.HasPhrases = ok && namesPuzzle(t.columns[layout.Puzzle]) &&
		token.All(t.columns, func(f draft.Field) bool { return f.Role != draft.Solution || f.Name == decided.Solution })
	return layout, ok
}

// PlainLabel returns the label of a row that has no quotes.
func (t *Table) PlainLabel(row string) (label string) {
	var best draft.LabelRank
	for i := range t.columns {
		text, rest, _ := strings.Cut(row, string(t.Delimiter))
		f := draft.Field{LabelRank: t.columns[i].LabelRank, Text: strings.TrimSpace(text)}
		if row = rest; f.LabelRank > best && f.IsLabel() && len(text) < draft.ClassicCells {
			label, best = text, f.LabelRank
		}
	}
	return label
}

// Split returns the fields of a row.
func (t *Table) Split(text string) []string {
	if !strings.Contains(text, `"`) {
		return strings.Split(text, string(t.Delimiter))
	}
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = rune(t.Delimiter), true, t.Delimiter != '\t'
	fields, err := r.Read()
	if err != nil {
		return []string{text}
	}
	return fields
}

// EndsInQuotes reports whether a quoted field is open at the end of a line, given whether one was at its start.
func (t *Table) EndsInQuotes(text string, inside bool) bool {
	for i, atStart := 0, !inside; i < len(text); i++ {
		if inside && strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			inside = !inside && atStart
		}
		atStart = !inside && text[i] == t.Delimiter
	}
	return inside
}

// Read returns the puzzle in a row, or nil if the row has no grid, and the fields.
func (t *Table) Read(row draft.Line, decided *draft.Columns) (*draft.Draft, []draft.Field) {
	if strings.Count(row.Text, string(t.Delimiter)) >= draft.MaxFields {
		return &draft.Draft{Line: row.Number, Err: draft.ErrTooMany}, nil
	}
	h, texts := t.hints, t.Split(row.Text)
	fields := make([]draft.Field, 0, len(texts))
	for i := 0; i < len(texts); i++ {
		var f draft.Field
		if i < t.Width() {
			f = t.columns[i]
		}
		f.Text, f.Line = strings.TrimSpace(texts[i]), row.Number
		if end := min(t.endCells, len(texts)); i == t.firstCell && i < end {
			cells := make([]string, end-i)
			for j := range cells {
				cells[j] = token.WholeNumber(strings.TrimSpace(texts[i+j]))
			}
			if f.Role, f.Text, i = draft.Givens, "", end-1; token.Most(cells, token.IsCell) {
				f.Grid = draft.FromCells(row.Number, cells)
			}
		} else if f.Grid = h.ReadField(row.Number, f.Text); f.Grid == nil {
			f.Text = Unguard(f.Text)
		}
		fields = append(fields, f)
	}
	return h.Record(row.Number, fields, decided), fields
}

// Lacks reports whether a column is given by a name that the header does not have.
func (t *Table) Lacks(column string) bool {
	return column != "" && !token.IsNumber(column) && !slices.ContainsFunc(t.columns, func(f draft.Field) bool { return strings.EqualFold(f.Name, column) })
}

// A spreadsheet may start a cell after any of the delimiters, whichever the file has.
var (
	formula = token.Pattern(`(^|[;,\t])([ "]*)('*[=+@-])`)
	guarded = token.Pattern(`(^|[;,\t])([ "]*)'('*[=+@-])`)
)

// Guard keeps a spreadsheet from running any part of text, by apostrophes that it does not show.
func Guard(text string) string {
	if !strings.ContainsAny(text, "=+@-") {
		return text
	}
	return formula().ReplaceAllString(text, "$1$2'$3")
}

// Unguard undoes Guard.
func Unguard(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return guarded().ReplaceAllString(text, "$1$2$3")
}
