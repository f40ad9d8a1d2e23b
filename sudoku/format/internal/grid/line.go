package grid

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file tells the rows of a grid from the titles, notes and coordinates round them.

// IsRow reports whether text could be a line of a grid.
func IsRow(h *draft.Hints, text string) bool {
	text, _ = token.CutComment(text)
	switch {
	case token.IsNumber(text):
		return len(text) >= sudoku.MinSize
	case IsRule(text):
		return true
	}
	if start := strings.TrimLeft(text, ` "`); start != "" && token.IsLetter(rune(start[0])) {
		if match := rowName().FindString(text); len(match) > 3 {
			text = text[len(match)-1:] // as after "Row 1"
		}
	}
	words := token.Words(text)
	// A title like "--- 12 ---" is not three equal groups of cells.
	if len(words) == 3 && words[0] == words[2] && IsRule(words[0]) && token.IsNumber(words[1]) && token.Length(words[0]) != len(words[1]) {
		return false
	}
	isCell := func(word string) bool { return token.IsCell(token.WholeNumber(word)) }
	// Between bars or delimiters, even all the cells may be empty.
	_, delimiters := token.Delimiter(text)
	isRuled := strings.ContainsFunc(text, token.IsBar) && len(text) >= sudoku.MinSize || delimiters >= sudoku.MinSize-1
	if isRuled && token.All(words, isCell) || len(words) >= sudoku.MinSize && token.Most(words, isCell) || strings.Contains(text, "++") && token.All(words, token.IsNumber) {
		return true
	}
	run := strings.Join(words, "")
	if token.Length(run) < sudoku.MinSize || !h.LooksLikeCells(run) {
		return len(words) == 1 && isRowOfMap(run)
	}
	// Words in capitals are prose, unless they are equally long or in order like candidates.
	isProse := func(word string) bool {
		return len(word) > 1 && token.Only(word, token.IsLetter) && !token.IsAscending(word) && !token.Only(word, h.Alphabet.Has)
	}
	return !slices.ContainsFunc(words, isProse) || token.All(words, func(word string) bool { return len(word) == len(words[0]) })
}

// isRowOfMap reports whether a word has more doubled letters than a language would, as in AABBBCCCC.
func isRowOfMap(word string) bool {
	doubled := len(word) - len(slices.Compact([]byte(word)))
	return len(word) >= sudoku.MinSize && 3*doubled >= len(word) && (token.Only(word, token.IsUpper) || token.Only(word, token.IsLower))
}

// Drawing returns the grids in lines, or nil if they are not rows.
func Drawing(h *draft.Hints, lines []draft.Line) []*draft.Draft {
	if !token.Most(lines, func(line draft.Line) bool { return IsRow(h, line.Text) }) {
		return nil
	}
	return Read(h, lines).Drafts
}

var dateOrRating = token.Pattern(`^(\d{4}[-./]\d\d[-./]\d\d|\d\d[-./]\d\d[-./]\d{4})\b|^[(\[]?\d\d?\.\d\d?([/, ]+\d\d?\.\d\d?){1,2}[)\]]?$`)

// IsTitle reports whether a lone line that looks like a row is rather a number, a date, a rating or a name.
func IsTitle(text string) bool {
	text = token.TrimLabel(text)
	return token.Length(text) < draft.ClassicSize || dateOrRating().MatchString(text) || strings.ContainsFunc(text, token.IsLetterSymbol)
}

// withoutNotes drops the lines that are unlike most rows, and look like titles or stand outside a frame.
func withoutNotes(lines []draft.Line) (rest, notes []draft.Line) {
	type form struct{ words, length, delimiters int }
	forms, counts, usual, framed := make([]form, len(lines)), map[form]int{}, form{}, 0
	isFramed := func(line draft.Line) bool {
		return strings.ContainsFunc(strings.ReplaceAll(line.Text, ":", ""), token.IsBar)
	}
	for i, line := range lines {
		if _, forms[i].delimiters = token.Delimiter(line.Text); forms[i].delimiters < sudoku.MinSize-1 {
			forms[i].words, forms[i].length = len(token.Words(line.Text)), token.Length(strings.Join(token.Words(line.Text), ""))
		}
		if hasCells(line) {
			if counts[forms[i]]++; counts[forms[i]] > counts[usual] {
				usual = forms[i]
			}
		}
		if isFramed(line) {
			framed++
		}
	}
	for i, line := range lines {
		isOutside := 2*framed > len(lines) && !isFramed(line) || usual.delimiters >= sudoku.MinSize-1 && forms[i].delimiters < sudoku.MinSize-1
		isOdd := forms[i] != usual && IsTitle(line.Text) && (2*framed <= len(lines) || !isFramed(line)) || dateOrRating().MatchString(line.Text)
		if hasCells(line) && (isOutside && forms[i].length < draft.MinCells || isOdd) {
			notes = append(notes, line)
		} else {
			rest = append(rest, line)
		}
	}
	return rest, notes
}

// withPlusAsBlank writes "+" as ".", but for the rules, if no usual blank is in use.
func withPlusAsBlank(lines []draft.Line) (dotted []draft.Line, ok bool) {
	if !slices.ContainsFunc(lines, func(line draft.Line) bool { return strings.Contains(line.Text, "+") }) {
		return nil, false
	}
	for _, line := range lines {
		if hasCells(line) && (strings.ContainsAny(line.Text, "._*") || slices.Contains(token.Words(line.Text), "0")) {
			return nil, false
		}
		if strings.Contains(line.Text, "+") && (hasCells(line) || strings.Trim(line.Text, "+,;|\t ") == "") {
			line.Text, ok = strings.ReplaceAll(line.Text, "+", "."), true
		}
		dotted = append(dotted, line)
	}
	return dotted, ok
}

// withoutBullets drops the "- " before each row of a list in YAML or Markdown.
func withoutBullets(lines []draft.Line) (bare []draft.Line, ok bool) {
	for _, line := range lines {
		if line.Text, ok = strings.CutPrefix(strings.TrimSpace(line.Text), "- "); !ok {
			return nil, false
		}
		bare = append(bare, line)
	}
	return bare, ok
}

// withoutColumnNames drops a first line that numbers the columns, and its copies after whole grids.
func withoutColumnNames(lines []draft.Line) (body []draft.Line, columns int) {
	first := slices.IndexFunc(lines, hasCells)
	if first < 0 {
		return nil, 0
	}
	header := lines[first].Text
	names := token.Words(header)
	if len(names) < sudoku.MinSize {
		names = token.Characters(strings.Join(names, ""))
	}
	// A Markdown table must have a header, if only an empty one.
	if len(names) == 0 && first == 0 && len(lines) > 1 && IsRule(lines[1].Text) && !IsRule(lines[min(3, len(lines)-1)].Text) {
		columns = strings.Count(header, "|") - 1
	} else if token.CountsUp(names) {
		columns = len(names)
	}
	if columns < sudoku.MinSize {
		return nil, 0
	}
	rows := 0
	for i, line := range lines[first:] {
		isLastOrNamed := len(names) > 0 || i == 0 || first+i+1 < len(lines) && IsRule(lines[first+i+1].Text)
		if rows%columns == 0 && isLastOrNamed && strings.TrimSpace(line.Text) == strings.TrimSpace(header) {
			continue
		}
		if body = append(body, line); hasCells(line) {
			rows++
		}
	}
	return body, columns
}

var rowName = token.Pattern(`^\s*"?((?i:row|r)?\s?\d{1,2}|[A-Za-z])"?[.)]?([\s:,;]|[|!│║┃])`)

// withoutRowNames drops the name before each row, and its copy after a frame.
func withoutRowNames(lines []draft.Line) (unnamed []draft.Line, ok bool) {
	var names []string
	for _, line := range lines {
		if hasCells(line) {
			match := rowName().FindStringSubmatch(line.Text)
			if match == nil {
				return nil, false
			}
			name, separator := match[1], match[2]
			names, line.Text = append(names, name), line.Text[len(match[0]):]
			if separator != ":" && token.Only(separator, token.IsBar) {
				line.Text = separator + line.Text
			}
			framed := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line.Text), name))
			if strings.TrimLeftFunc(framed, token.IsBar) != framed && strings.TrimRightFunc(framed, token.IsBar) != framed {
				line.Text = framed
			}
		}
		unnamed = append(unnamed, line)
	}
	if len(names) == 0 {
		return nil, false
	}
	perGrid := slices.Index(names[1:], names[0]) + 1
	if perGrid == 0 {
		perGrid = len(names)
	}
	return unnamed, token.All(slices.Collect(slices.Chunk(names, perGrid)), token.CountsUp)
}
