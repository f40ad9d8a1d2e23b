package format

import (
	"cmp"
	"encoding/csv"
	"fmt"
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
	// isElaborate says that the columns hold more than the fast paths know of.
	isElaborate bool
	// partial is the lines so far of a record whose quoted field goes on.
	partial []textLine
}

// newTable returns a table if the line could be its header, or else nil.
func (d *decoder) newTable(header textLine) *table {
	const longestName = 64
	t := &table{header: header, delimiter: rune(commonestDelimiter(header.text)[0])}
	if strings.Count(header.text, "|") > strings.Count(header.text, string(t.delimiter)) {
		t.delimiter = '|'
	}
	if t.hasTooManyFields(header.text) {
		return nil
	}
	for _, name := range t.split(header.text) {
		name = strings.TrimSpace(name)
		if len(name) > longestName || d.readWord(0, name) != nil {
			return nil
		}
		t.names, t.roles = append(t.names, name), append(t.roles, roleOf(name))
	}
	isTitle := len(t.names) == 1 && !(t.namesPuzzle() && allRunes(t.names[0], unicode.IsLetter))
	isSentence := t.delimiter == ',' && strings.Contains(header.text, ", ") &&
		slices.ContainsFunc(t.names, func(name string) bool { return len(strings.Fields(name)) > 2 })
	if isTitle || isSentence {
		return nil
	}
	t.findCellColumns()
	t.isElaborate = t.hasCellColumns() || slices.ContainsFunc(t.names, describesShape)
	return t
}

// findCellColumns looks for a long stretch of names like r1c1, cell_12 or 80.
func (t *table) findCellColumns() {
	const fewest = 36
	isNumbered := func(name string) bool {
		return name != "" && isDigit(rune(name[len(name)-1])) && !strings.HasPrefix(name, "Unnamed")
	}
	first := max(0, slices.IndexFunc(t.names, isNumbered))
	end := first
	for end < len(t.names) && isNumbered(t.names[end]) {
		end++
	}
	// Cells repeat, and a row of a large grid has no more than 64.
	names := t.names[first:end]
	distinct := len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	if distinct && (len(names) >= classicCells || len(names) >= fewest && !isNumber(names[0])) {
		t.firstCell, t.endCells = first, end
	}
}

func (t *table) hasCellColumns() bool { return t.endCells > 0 }
func (t *table) isInRecord() bool     { return len(t.partial) > 0 }

func (t *table) namesPuzzle() bool { return t.puzzleColumn() >= 0 }

func (t *table) puzzleColumn() int {
	return slices.IndexFunc(t.roles, func(r role) bool { return r >= roleBoard })
}

// role returns what the header says of a column. A nil table says nothing.
func (t *table) role(column int) role {
	if t == nil || column >= len(t.roles) {
		return roleNone
	}
	return t.roles[column]
}

// hasPlainColumns reports whether the first can be the puzzle, and the second its solution.
func (t *table) hasPlainColumns() bool {
	return t.role(0) >= roleNone && (t.role(1) == roleSolution || t.role(1) == roleNone)
}

func (t *table) hasTooManyFields(text string) bool {
	return len(text) > maxFields && strings.Count(text, string(t.delimiter)) >= maxFields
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

// endsInQuotes reports whether a quoted field is still open at the end of a line.
func (t *table) endsInQuotes(text string) bool {
	inside := t.isInRecord()
	if !strings.Contains(text, `"`) {
		return inside
	}
	for i, atStart := 0, !inside; i < len(text); i++ {
		if inside && strings.HasPrefix(text[i:], `""`) {
			i++
		} else if text[i] == '"' {
			inside = !inside && atStart
		}
		atStart = !inside && rune(text[i]) == t.delimiter
	}
	return inside
}

// confirmsHeader settles whether the line before was a header or a title.
func (t *textParser) confirmsHeader(line textLine) bool {
	header := t.header
	if header == nil {
		return false
	}
	if t.header = nil; !t.isRecordOf(header, line) {
		t.setTitle(header.header)
		return false
	}
	t.titles.skipTitle()
	t.table = header
	return true
}

func (t *textParser) isRecordOf(header *table, line textLine) bool {
	d, fields := t.decoder, header.split(line.text)
	switch hasGrid := d.readRecord(header, line) != nil; {
	case header.hasCellColumns():
		return hasGrid
	case hasGrid:
		return !t.isRow(line.text) || len(fields) > 1 && len(fields) == len(header.names) && !mostly(fields, d.isCell)
	case header.endsInQuotes(line.text):
		return !strings.HasPrefix(line.text, `"""`)
	case header.delimiter == '|':
		return header.namesPuzzle() && isRule(line.text) // as in Markdown
	}
	return header.namesPuzzle() && len(fields) > 1 && len(fields) == len(header.names) && !d.isRow(line.text) && trimLabel(line.text) != ""
}

func (t *textParser) feedTable(line textLine) error {
	table := t.table
	if goesOn := table.endsInQuotes(line.text); goesOn || table.isInRecord() {
		table.partial = append(table.partial, line)
		line = textLine{number: table.partial[0].number}
		size := 0
		for _, part := range table.partial {
			size += len(part.text)
		}
		if size > maxRecordBytes || len(table.partial) > maxBlockLines {
			table.partial = nil
			return fmt.Errorf("%w: the quotation that starts on line %d does not end", ErrLimit, line.number)
		}
		if goesOn {
			return nil
		}
		line.text, table.partial = joinLines(table.partial), nil
	}
	if trimLabel(line.text) == "" || line.text == table.header.text || table.delimiter == '|' && isRule(line.text) {
		return nil
	}
	g := t.decoder.readRecord(table, line)
	if g == nil || !strings.ContainsRune(line.text, table.delimiter) && !t.decoder.isWhole(g) {
		g = cmp.Or(t.decoder.readLine(line), g, t.notAPuzzle(line))
	}
	t.sawLine(g.count(), g.run)
	t.titles.out(g)
	return nil
}

func joinLines(lines []textLine) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return strings.Join(texts, "\n")
}

// readRecord returns the puzzle in a row of the table, or nil if the row has no grid.
func (d *decoder) readRecord(t *table, line textLine) *draft {
	if t.hasTooManyFields(line.text) {
		return &draft{line: line.number, err: errTooMany}
	}
	texts := t.split(line.text)
	fields := make([]field, 0, len(texts))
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
	g := d.record(line.number, fields)
	// Another column must not stand in for a puzzle that is missing.
	standsIn := func(f field) bool {
		return f.grid == g && f.role < roleBoard && f.name != "" && (f.role != roleNone || !d.isWhole(g))
	}
	if g != nil && d.column == "" && t.namesPuzzle() && slices.ContainsFunc(fields, standsIn) && (g.isFull() || d.isStray(g)) {
		return faultyDraft(line.number, "no puzzle in column %s", quote(t.names[t.puzzleColumn()]))
	}
	return g
}

// guardFormula keeps a spreadsheet from running text, by an apostrophe that it does not show.
func guardFormula(text string) string {
	if rest := strings.TrimLeft(text, "'"); rest != "" && strings.ContainsRune("=+-@", rune(rest[0])) {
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
