package format

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"
)

// A table is a CSV or TSV file with a header, and so a record on every line.
type table struct {
	header    textLine
	delimiter rune
	names     []string
	roles     []role
	// The columns from firstCell up to endCells hold a cell each, if any do.
	firstCell, endCells int
	// partial is the beginning of a record whose quoted field goes on.
	partial textLine
}

// newTable returns a table if the line could be its header, or else nil.
func (d *decoder) newTable(header textLine) *table {
	t := &table{header: header, delimiter: rune(commonestDelimiter(header.text)[0])}
	if strings.Count(header.text, "|") > strings.Count(header.text, string(t.delimiter)) {
		t.delimiter = '|'
	}
	for _, name := range t.split(header.text) {
		name = strings.TrimSpace(name)
		if g := d.readWord(0, name); g != nil || len(name) > 64 {
			return nil
		}
		t.names, t.roles = append(t.names, name), append(t.roles, roleOf(name))
	}
	t.findCellColumns()
	if len(t.names) == 1 && (t.roles[0] < roleBoard || !allRunes(t.names[0], unicode.IsLetter)) {
		return nil
	}
	// A sentence with a comma is no header.
	if t.delimiter == ',' && strings.Contains(header.text, ", ") && !all(t.names, func(name string) bool { return len(strings.Fields(name)) <= 2 }) {
		return nil
	}
	return t
}

// findCellColumns looks for a long stretch of names like r1c1 or cell_12.
func (t *table) findCellColumns() {
	numbered := func(name string) bool {
		return name != "" && isDigit(rune(name[len(name)-1])) && !strings.HasPrefix(name, "Unnamed")
	}
	first := max(0, slices.IndexFunc(t.names, numbered))
	end := first
	for end < len(t.names) && numbered(t.names[end]) {
		end++
	}
	if end-first >= 36 {
		t.firstCell, t.endCells = first, end
	}
}

func (t *table) split(text string) []string {
	if !strings.Contains(text, `"`) {
		return strings.Split(text, string(t.delimiter))
	}
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = t.delimiter, true, t.delimiter != '\t'
	fields, err := r.Read()
	if err != nil {
		return []string{text}
	}
	return fields
}

// endsInQuotes reports whether the last field of text opens a quotation that it does not close.
func (t *table) endsInQuotes(text string, inside bool) bool {
	fieldStart := !inside
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inside && c == '"' && strings.HasPrefix(text[i+1:], `"`):
			i++
		case c == '"':
			inside = !inside && fieldStart
		}
		fieldStart = !inside && rune(text[i]) == t.delimiter
	}
	return inside
}

func (t *table) namesPuzzle() bool {
	return slices.ContainsFunc(t.roles, func(r role) bool { return r >= roleBoard })
}

// takesPlainLines reports whether the fast path agrees with the header.
func (t *table) takesPlainLines() bool {
	return t.partial.text == "" && t.roles[0] >= roleNone && (len(t.roles) == 1 || t.roles[1] == roleSolution || t.roles[1] == roleNone)
}

// readRecord returns the puzzle in a row of the table, or nil if the row has no grid.
func (d *decoder) readRecord(t *table, line textLine) *draft {
	texts := t.split(line.text)
	var fields []field
	for i := 0; i < len(texts); i++ {
		f := field{text: strings.TrimSpace(texts[i]), line: line.number}
		if i < len(t.names) {
			f.name, f.role = t.names[i], t.roles[i]
		}
		if end := min(t.endCells, len(texts)); i == t.firstCell && i < end {
			f, i = field{role: roleGivens, grid: d.readList(line.number, strings.Join(texts[i:end], ","))}, end-1
		} else if f.grid = d.readField(line.number, f.text); f.grid == nil {
			f.text = unguardFormula(f.text)
		}
		fields = append(fields, f)
	}
	g := d.pick(line.number, fields)
	if g == nil {
		return nil
	}
	// A lone solution must not stand in for a puzzle that is missing.
	if i := slices.IndexFunc(fields, func(f field) bool { return f.grid == g }); i >= 0 && fields[i].role == roleSolution && d.column == "" {
		if column := slices.IndexFunc(t.roles, func(r role) bool { return r >= roleBoard }); column >= 0 {
			return faultyDraft(line.number, "no puzzle in column %s", quote(t.names[column]))
		}
	}
	return g
}

// formulaStarts are the characters with which a spreadsheet takes text for a formula.
const formulaStarts = "=+-@"

func guardFormula(text string) string {
	if rest := strings.TrimLeft(text, "'"); rest != "" && strings.ContainsRune(formulaStarts, rune(rest[0])) {
		return "'" + text
	}
	return text
}

func unguardFormula(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && guardFormula(rest) == text {
		return rest
	}
	return text
}
