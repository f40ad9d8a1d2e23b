package document

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// readLine returns the puzzle on a line, with the rest as its label, or nil if there is none.
func readLine(h *draft.Hints, line draft.Line, columns *draft.Columns) *draft.Draft {
	d := readISS(h, line)
	if d == nil {
		d = readVariant(h, line, columns)
	}
	if d == nil {
		d = readCells(h, line, columns)
	}
	if d != nil && d.Unread == nil && doubt.InProse(d.Label) {
		d.Unread = doubt.Parts{{Name: "label", Text: strings.TrimSpace(d.Label), IsProse: true}}
	}
	return d
}

// readISS looks for ISS text. With a grid before or after it, they are one puzzle.
func readISS(h *draft.Hints, line draft.Line) *draft.Draft {
	text, comment := token.CutComment(line.Text)
	if text = strings.TrimSpace(text); variant.ContinuesISS(text) && !strings.ContainsAny(text, " \t") {
		return &draft.Draft{Line: line.Number, Variant: text, Label: comment, IsPiece: true}
	}
	rules, rest := variant.CutISS(text)
	if rules == "" {
		return nil
	}
	d := &draft.Draft{Line: line.Number, Variant: rules, Label: strings.TrimSpace(token.TrimLabel(rest) + " " + comment)}
	switch grid := readCells(h, draft.Line{Number: line.Number, Text: rest + " #" + comment}, new(draft.Columns)); {
	case h.Column+h.AnswerColumn != "" || variant.Starts(token.TrimLabel(rest)):
		return nil // it is read field by field
	case grid == nil && variant.IsISS(text) && !strings.ContainsAny(text, ",\t"):
		d.Variant, d.Label, d.IsPiece = text, comment, true // ISS drops the spaces
	case grid == nil || h.IsStray(grid) && !variant.StatesBoard(rules):
		d.IsPiece = token.TrimLabel(rest) == "" || doubt.Announces(rest)
	case grid.Solves(rules):
		d.Stated, d.Label = append(grid.Stated, grid), grid.Label
	default:
		d, grid.Rules = grid, []string{rules}
	}
	return d
}

func readCells(h *draft.Hints, line draft.Line, columns *draft.Columns) *draft.Draft {
	if len(line.Text) < draft.MinCells && !strings.Contains(line.Text, "+") {
		return nil
	}
	text, comment := token.CutComment(line.Text)
	d, label := readWords(h, line.Number, text, columns)
	if d == nil || !h.IsWhole(d) {
		if list, listLabel := readLabeledList(h, line.Number, text); list != nil && (d == nil || h.IsWhole(list)) {
			d, label = list, listLabel
		}
	}
	if d != nil {
		d.Label, d.IsClues = strings.TrimSpace(label+" "+comment), comment == draft.CluesMark || strings.HasPrefix(comment, draft.CluesMark+"\t")
	}
	return d
}

// readVariant looks for a notation with rules. Those hold most punctuation, so only tabs and commas part them from a label.
func readVariant(h *draft.Hints, line draft.Line, columns *draft.Columns) *draft.Draft {
	texts := strings.Split(strings.TrimSpace(line.Text), "\t")
	if len(texts) == 1 && strings.Contains(texts[0], ",") && !variant.HasSoloID(texts[0]) && !strings.ContainsAny(texts[0][:1], "#/") {
		// A killer of 81 characters may hold commas, but then no part of it is a puzzle.
		if parts := strings.Split(texts[0], ","); slices.ContainsFunc(parts, variant.Starts) {
			texts = parts
		}
	}
	if !slices.ContainsFunc(texts, variant.Starts) {
		return nil
	}
	fields, label := make([]draft.Field, len(texts)), ""
	for i, text := range texts {
		if fields[i] = (draft.Field{Text: text, Line: line.Number, Grid: h.ReadField(line.Number, text)}); fields[i].Grid == nil {
			label += " " + text
		}
	}
	d := h.Record(line.Number, fields, columns)
	if d != nil {
		d.Label = label
	}
	return d
}

func separatesWords(r rune) bool {
	return !token.IsDigit(r) && r != '.' && (unicode.IsSpace(r) || token.IsWrapper(r) || strings.ContainsRune(",;:|=/&#", r))
}

// readWords looks for a puzzle that is written as one word. An empty field counts as a word.
func readWords(h *draft.Hints, line int, text string, columns *draft.Columns) (d *draft.Draft, label string) {
	var fields []draft.Field
	delimiter, _ := token.Delimiter(text)
	for part := range strings.SplitSeq(strings.TrimLeft(text, " \t"), delimiter) {
		before := len(fields)
		for word := range strings.FieldsFuncSeq(part, separatesWords) {
			f := draft.Field{Text: word, Line: line, Grid: h.ReadWord(line, word), Content: doubt.Label} // the label is judged whole
			if f.Grid != nil && isDecoration(word) {
				f.Grid = nil
			}
			fields = append(fields, f)
		}
		if len(fields) == before {
			fields = append(fields, draft.Field{Line: line})
		}
		if len(fields) > draft.MaxFields {
			return nil, ""
		}
	}
	if len(fields) == 1 && text != "" && h.Column == "" && strings.IndexByte(" \t:|", text[0]) >= 0 {
		fields = slices.Insert(fields, 0, draft.Field{Line: line, Text: " "}) // an empty field, unless it only indents
	}
	if d = h.Record(line, fields, columns); d == nil || strings.HasPrefix(text, ":") {
		// A HoDoKu library has the candidates that are gone after the puzzle, and then a solving step.
		if parts := strings.SplitN(text, ":", 6); d != nil && len(parts) > 4 {
			d.Deleted = parts[4]
		}
		if doubt.InProse(text) {
			return d, text
		}
		return d, ""
	}
	var parts []string
	for _, f := range fields {
		if f.Grid != nil && (f.Grid == d || f.Grid.IsFull() && slices.Contains(d.Stated, f.Grid)) {
			var before string
			before, text, _ = strings.Cut(text, f.Text)
			parts = append(parts, token.TrimLabel(before))
		}
	}
	return d, strings.Join(append(parts, token.TrimLabel(text)), " ")
}

func longestWord(text string) (longest int) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return separatesWords(r) || r != '+' && token.IsBar(r) }) {
		longest = max(longest, token.Length(word))
	}
	return longest
}

// isDecoration reports whether a word is a rule or a row of dots rather than an empty puzzle.
func isDecoration(word string) bool {
	if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return false
	}
	cells := token.Length(word)
	return !draft.IsSquare(cells) && draft.SukakuSize(cells) == 0 && (word[0] != '.' || cells <= sudoku.MaxSize)
}

var cellsAmongWords = token.Pattern(`(?:^|[\pL:] )([\d._*?][\d._*?,;|/ -]{29,}[\d._*?])(?: |$)`)

// readLabeledList looks for a puzzle with separators in it: in brackets or
// quotes, after a colon, or between words that are not cells.
func readLabeledList(h *draft.Hints, line int, text string) (d *draft.Draft, label string) {
	if end := strings.LastIndexAny(text, `]})"`); end > 0 {
		if start := strings.LastIndexAny(text[:end], `[{("`); start >= 0 {
			if d = h.ReadList(line, text[start+1:end]); d != nil && h.IsWhole(d) {
				return d, token.VariableName(text[:start])
			}
		}
	}
	if name, rest, ok := strings.Cut(text, ":"); ok {
		if d = h.ReadList(line, rest); d != nil && h.IsWhole(d) {
			return d, name
		}
	}
	if at := cellsAmongWords().FindStringSubmatchIndex(text); at != nil && h.Passage == nil {
		cells := text[at[2]:at[3]]
		for _, cells := range []string{cells, strings.TrimSuffix(cells, ".")} {
			if d = h.ReadList(line, cells); d != nil && h.IsWhole(d) && token.All(d.Tokens(), token.IsCell) {
				return d, text[:at[2]] + text[at[2]+len(cells):]
			}
		}
	}
	if d = h.ReadList(line, text); d == nil || h.IsWhole(d) {
		return d, ""
	}
	first, end := max(0, slices.IndexFunc(d.Cells, token.IsCell)), len(d.Cells)
	for end > first && !token.IsCell(d.Cells[end-1]) {
		end--
	}
	label = strings.Join(slices.Concat(d.Cells[:first], d.Cells[end:]), " ")
	d.Cells = d.Cells[first:end]
	return d, label
}
