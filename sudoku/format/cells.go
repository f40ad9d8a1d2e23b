package format

import (
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
)

// This file finds the cells in a single field: a word, a list or a few lines.

const minCells = sudoku.MinSize * sudoku.MinSize

// looksLikeCells tells symbols from prose. It forgives some wrong characters,
// so that a damaged puzzle gets an error rather than pass for a title.
func (d *decoder) looksLikeCells(text string) bool {
	var sure, upper, lower, total int
	for _, r := range text {
		switch total++; {
		case isDigit(r) || isBlankRune(r) || d.alphabet.has(r):
			sure++
		case isUpper(r):
			upper++
		case isLower(r):
			lower++
		}
	}
	if total == 0 || 10*sure >= 7*total {
		return total > 0
	}
	if hasOneOddLetter(text) {
		return true
	}
	// Letters are symbols if they are in one case and, unlike a word's, many or without repeats.
	const longerThanWords = 64
	if 20*(sure+max(upper, lower)) < 19*total {
		return false
	}
	return total >= longerThanWords || !repeatsLetters(text) && (total >= 10 || !isAlphanumeric(text)) || 3*sure >= total && total >= 10
}

// hasOneOddLetter reports whether text is digits and copies of one letter, as when O is typed for 0.
func hasOneOddLetter(text string) bool {
	odd := strings.TrimLeftFunc(text, isDigit)
	return odd != "" && isLetter(rune(odd[0])) && allRunes(odd, func(r rune) bool { return isDigit(r) || r == rune(odd[0]) })
}

func repeatsLetters(text string) bool {
	for i, r := range text {
		if isLetterSymbol(r) && strings.ContainsRune(text[:i], r) {
			return true
		}
	}
	return false
}

// isStray reports whether g is too far from any puzzle to be a damaged one, as are dates, ids and hashes.
func (d *decoder) isStray(g *draft) bool {
	cells, want := g.count(), d.usualCount(g.count())
	isNear := max(cells-want, want-cells) <= want/16
	return g.err == nil && !d.isWhole(g) && !isNear && (cells < 50 || isAlphanumeric(g.run) && !isNumber(g.run))
}

// isCell reports whether a token could stand for one cell.
func (d *decoder) isCell(token string) bool {
	return length(token) == 1 || isBlank(token) || len(token) == 2 && isNumber(token)
}

var scientific = pattern(`^\d([.,]\d+)?[eE]\+?[1-9]\d\d?$`)

// readField returns the grid that text holds, which may be damaged, or nil if it is something else.
func (d *decoder) readField(line int, text string) *draft {
	if text = strings.TrimSpace(text); len(text) < len("8E+79") {
		return nil
	}
	if len(text) == classicCells {
		if g := d.readWord(line, text); g != nil && g.digits != nil {
			return g
		}
	}
	if strings.Contains(text, "\n") {
		return d.readRows(line, strings.Split(text, "\n"))
	}
	if word := strings.Trim(text, `'"=`); !strings.ContainsAny(word, " \t,;|/") || strings.Contains(word, "+") {
		return d.readWord(line, word)
	}
	return d.readList(line, text)
}

// readRows returns the first grid in lines, or nil if they are not all rows.
func (d *decoder) readRows(line int, lines []string) *draft {
	var rows []textLine
	for _, text := range lines {
		if strings.Trim(text, " \r") == "" {
			continue
		}
		if !d.isRow(text) {
			return nil
		}
		rows = append(rows, textLine{number: line, text: strings.TrimRight(text, "\r")})
	}
	switch grids := d.readBlock(rows).drafts; len(grids) {
	case 0:
		return nil
	case 1:
		return grids[0]
	default:
		return faultyDraft(line, "%d grids in one field", len(grids))
	}
}

// playersEntry is how HoDoKu marks a value that is not a given.
var playersEntry = pattern(`\+[1-9]`)

func (d *decoder) readWord(line int, word string) *draft {
	if len(word) == classicCells+2 && isNumber(word[:classicCells]) {
		word = strings.TrimSuffix(word, ".0") // which a table of numbers may add
	}
	if len(word) == classicCells {
		if grid := new(classicGrid); parseClassic(grid, (*classicText)([]byte(word))) {
			return &draft{line: line, run: word, digits: grid[:]}
		}
	}
	if strings.Contains(word, "+") && scientific().MatchString(word) {
		return faultyDraft(line, "a spreadsheet turned the digits into a number, %s; %s", quote(word), spreadsheetAdvice)
	}
	if len(word) < minCells {
		return nil
	}
	if strings.Contains(word, "+") {
		if givens := playersEntry().ReplaceAllString(word, "."); len(givens) == classicCells {
			word = givens
		}
	}
	if length(word) < minCells || !d.looksLikeCells(word) {
		return nil
	}
	return &draft{line: line, run: word, cells: characters(word)}
}

// readList reads a whole puzzle that is written with separators: after every
// cell, or after every row. Twice as many cells are a puzzle and its solution.
func (d *decoder) readList(line int, text string) *draft {
	text = strings.Trim(text, "[](){} ")
	cells := d.listedCells(text)
	if len(cells) < minCells || !mostly(cells, d.isCell) {
		return d.readGroups(line, text)
	}
	if half := len(cells) / 2; len(cells)%2 == 0 && isSquare(half) && half >= classicCells {
		if stated := (&draft{cells: cells[half:]}); stated.isFull() {
			return &draft{line: line, cells: cells[:half], stated: stated}
		}
	}
	return &draft{line: line, cells: cells}
}

func (d *decoder) listedCells(text string) []string {
	delimiter := commonestDelimiter(text)
	if strings.Count(text, delimiter) < minCells-1 {
		return words(text)
	}
	cells := splitCells(text, delimiter)
	if last := len(cells) - 1; cells[last] == "" && isSquare(last) {
		return cells[:last]
	}
	return cells
}

// readGroups reads words of equal length, each a row or a box's part of a row.
func (d *decoder) readGroups(line int, text string) *draft {
	groups := words(text)
	run := strings.Join(groups, "")
	size := sideOf(length(run))
	if len(groups) < 2 || !d.looksLikeCells(run) || size*size != length(run) || size < sudoku.MinSize {
		return nil
	}
	width := length(groups[0])
	if !all(groups, func(group string) bool { return length(group) == width }) || width%size != 0 && width*width != size {
		return nil
	}
	if width == size && size > sudoku.MinSize && all(groups, listsInPlace) {
		return nil // a row of pencilmarks
	}
	return d.readWord(line, run)
}

// listsInPlace reports whether text has some symbols, each in the place of its value.
func listsInPlace(text string) bool {
	text = strings.ToUpper(text)
	for _, order := range []string{alphanumerics[1:], alphanumerics, string(letters)} {
		inPlace := len(text) <= len(order) && !allRunes(text, isBlankRune)
		for i := 0; inPlace && i < len(text); i++ {
			inPlace = text[i] == order[i] || isBlankRune(rune(text[i]))
		}
		if inPlace {
			return true
		}
	}
	return false
}

// words splits text at white space and at anything that frames cells.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || isBar(r) || isWrapper(r) || r == ',' || r == ';' || r == '/'
	})
}

func isWrapper(r rune) bool { return strings.ContainsRune("[]{}()<>\"'`", r) }

// splitCells keeps the empty fields, which are blanks.
func splitCells(text, delimiter string) []string {
	cells := strings.Split(text, delimiter)
	for i, cell := range cells {
		cells[i] = wholeNumber(strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || isWrapper(r) || r == ';' }))
	}
	return cells
}

func commonestDelimiter(text string) string {
	return slices.MaxFunc([]string{"\t", ";", ","}, func(a, b string) int { return strings.Count(text, a) - strings.Count(text, b) })
}

// mostly reports whether at least three in four of some items qualify.
func mostly[T any](items []T, qualifies func(T) bool) bool {
	return len(items) > 0 && 4*countFunc(items, qualifies) >= 3*len(items)
}

func countFunc[T any](items []T, qualifies func(T) bool) int {
	n := 0
	for _, item := range items {
		if qualifies(item) {
			n++
		}
	}
	return n
}
