package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// A Field is a word of a line, a column of a table, or a member of an object or an element.
type Field struct {
	Name, Text string
	Line       int
	// Grid is set if the field holds one, even a damaged one.
	Grid *Draft
	// Raw is a nested field as it was written, if it is in doubt.
	Raw string
	// Role, Heading and LabelRank are what its name says.
	Role      Role
	Heading   doubt.Heading
	LabelRank LabelRank
	// IsNested says that the field is an array, an object or an element rather than text.
	IsNested bool
	// Content is the most that its members hold, or is set for text that has been judged.
	Content doubt.Content
}

// IsNull reports whether f is how JSON or Python writes a missing value.
func (f *Field) IsNull() bool { return f.Text == "null" || f.Text == "None" }

// IsShortNumber reports whether f could be the number of a puzzle.
func (f *Field) IsShortNumber() bool { return len(f.Text) <= 4 && token.IsNumber(f.Text) }

// ReadField returns the grid that text holds, which may be damaged, or nil if it is something else.
func (h *Hints) ReadField(line int, text string) (d *Draft) {
	text = strings.TrimSpace(text)
	switch word := strings.Trim(text, `'"=`); {
	case plain.IsClues(text):
		return &Draft{Line: line, Run: text, Digits: text}
	case len(text) < MinCells && doubt.IsDecimal(text):
		return nil
	case variant.Starts(text):
		return &Draft{Line: line, Variant: text}
	case len(text) < len("8E+79"):
		return nil
	case len(text) < 4*ClassicSize && hasWords(text) && strings.Contains(text, " ") && (len(text) < MinCells || !MayHoldGrid(text)):
		return nil // a short remark
	case strings.Contains(text, "\n"):
		d = h.readDrawing(line, text)
	case !strings.ContainsAny(word, " \t,;|/") || strings.Contains(word, "+") && scientific().MatchString(word):
		return h.ReadWord(line, word)
	default:
		if d = h.ReadList(line, text); d != nil && d.Count() < ClassicCells && doubt.NamesCells(text) {
			d = nil // four names like r1c2 have the length of a small puzzle
		}
	}
	if (d == nil || !h.IsWhole(d) || hasWords(text)) && h.Passage != nil && MayHoldGrid(text) {
		return cmp.Or(h.readPassage(line, text), d)
	}
	return d
}

// hasWords reports whether text has three small letters in a row, or the "~" of a rule.
func hasWords(text string) bool {
	letters := 0
	for _, r := range text {
		if letters++; !unicode.IsLower(r) {
			letters = 0
		}
		if letters == 3 || r == '~' {
			return true
		}
	}
	return false
}

// MayHoldGrid reports whether text has enough digits and blanks for the smallest puzzle.
func MayHoldGrid(text string) bool {
	cells := 0
	for _, r := range text {
		if token.IsDigit(r) || r != 'x' && token.IsBlankRune(r) {
			cells++
		}
	}
	return cells >= MinCells
}

// readPassage returns the puzzle that stands among other words, as in a prompt, or nil if none is whole.
func (h *Hints) readPassage(line int, text string) *Draft {
	var open, full []*Draft
	for _, d := range h.Passage(text) {
		switch d.Line, d.FaultLine, d.Label = line, 0, ""; {
		case d.IsFull():
			full = append(full, d)
		case h.IsWhole(d) && !slices.ContainsFunc(open, d.isCopyOf):
			open = append(open, d)
		}
	}
	switch {
	case len(open) > 1:
		return &Draft{Line: line, Stated: full, Err: fmt.Errorf("%w: %d puzzles in one field", ErrAmbiguous, len(open))}
	case len(open) == 1:
		open[0].Stated = append(open[0].Stated, full...)
		return open[0]
	case full != nil:
		return full[len(full)-1] // an answer comes after its attempts
	}
	return nil
}

func (h *Hints) readDrawing(line int, text string) *Draft {
	var lines []Line
	for row := range strings.Lines(text) {
		if strings.Trim(row, " \r\n") != "" {
			lines = append(lines, Line{Number: line, Text: strings.TrimRight(row, "\r\n")})
		}
	}
	switch grids := h.Drawing(lines); len(grids) {
	case 0:
		return nil
	case 1:
		return grids[0]
	default:
		return Faulty(line, "%d grids in one field", len(grids))
	}
}

var (
	scientific = token.Pattern(`^\d([.,]\d+)?[eE]\+?[1-9]\d\d?$`)
	// playersEntry is how HoDoKu marks a value that is not a given.
	playersEntry = token.Pattern(`\+[1-9]`)
)

// ReadWord is like ReadField, for a grid with a character to a cell and nothing between them.
func (h *Hints) ReadWord(line int, word string) *Draft {
	if len(word) == ClassicCells+2 && token.IsNumber(word[:ClassicCells]) {
		word = strings.TrimSuffix(word, ".0") // which a table of numbers may add
	}
	if len(word) == ClassicCells+1 && h.Passage == nil && strings.ContainsAny(word[ClassicCells:], ".!?") {
		word = word[:ClassicCells] // in a passage it may end a sentence
	}
	if plain.IsClues(word) {
		return &Draft{Line: line, Run: word, Digits: word}
	}
	if strings.Contains(word, "+") {
		if scientific().MatchString(word) {
			return Faulty(line, "a spreadsheet turned the digits into a number, %s; %s", token.Quote(word), spreadsheetAdvice)
		}
		if givens := playersEntry().ReplaceAllString(word, "."); len(givens) == ClassicCells {
			return &Draft{Line: line, Run: givens, Cells: token.Characters(givens), Played: &Draft{Cells: token.Characters(strings.ReplaceAll(word, "+", ""))}}
		}
	}
	if token.Length(word) < MinCells || !h.LooksLikeCells(word) {
		return nil
	}
	return &Draft{Line: line, Run: word, Cells: token.Characters(word)}
}

// LooksLikeCells tells symbols from prose. It forgives some wrong characters,
// so that a damaged puzzle gets an error rather than pass for a title.
func (h *Hints) LooksLikeCells(text string) bool {
	var sure, upper, lower, total, undecoded int
	var repeats bool
	for i, r := range text {
		switch total++; {
		case token.IsDigit(r) || token.IsBlankRune(r) || h.Alphabet.Has(r):
			sure++
			continue
		case r == utf8.RuneError:
			undecoded++
		case token.IsUpper(r):
			upper++
		case token.IsLower(r):
			lower++
		}
		repeats = repeats || token.IsLetter(r) && strings.ContainsRune(text[:i], r)
	}
	if undecoded > 0 && isOneOddSymbol(text) || 10*sure >= 7*total || upper+lower > 0 && isOneOddSymbol(text) {
		return total > 0
	}
	// Letters are symbols if they are in one case and, unlike a word's, many or without repeats.
	const longerThanWords = 64
	if 20*(sure+max(upper, lower)) < 19*total {
		return false
	}
	isSmallest := total == MinCells && token.Only(text, func(r rune) bool { return token.IsBlankRune(r) || strings.ContainsRune("ABCDabcd", r) })
	return total >= longerThanWords || isSmallest || !repeats && (total >= 10 || !token.IsAlphanumeric(text)) || 3*sure >= total && total >= 10
}

// isOneOddSymbol reports whether text is digits and copies of one symbol, as when O is typed for 0.
func isOneOddSymbol(text string) bool {
	odd, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, token.IsDigit))
	return token.Only(text, func(r rune) bool { return token.IsDigit(r) || r == odd })
}

// ReadList is like ReadField, for a grid with separators after every cell or after every row.
func (h *Hints) ReadList(line int, text string) *Draft {
	text = strings.Trim(text, "[](){} ")
	var cells []string
	if delimiter, count := token.Delimiter(text); count >= MinCells-1 {
		if cells = token.Split(text, delimiter); cells[count] == "" && IsSquare(count) {
			cells = cells[:count]
		}
	} else if cells = strings.Fields(text); !IsSquare(len(cells)) || !token.All(cells, token.IsCell) || strings.ContainsAny(text, "|!:") {
		cells = token.Words(text)
	}
	if len(cells) < MinCells || !token.Most(cells, token.IsCell) {
		return h.readGroups(line, token.Words(text))
	}
	return FromCells(line, cells)
}

// FromCells returns the draft of a flat list. Twice a grid's cells are a puzzle and its solution.
func FromCells(line int, cells []string) *Draft {
	if half := len(cells) / 2; len(cells)%2 == 0 && IsSquare(half) && half >= ClassicCells {
		if stated := (&Draft{Cells: cells[half:]}); stated.IsFull() {
			return &Draft{Line: line, Cells: cells[:half], Stated: []*Draft{stated}}
		}
	}
	return &Draft{Line: line, Cells: cells}
}

// readGroups reads words of equal length, each a row or a box's part of a row.
func (h *Hints) readGroups(line int, groups []string) *Draft {
	run := strings.Join(groups, "")
	size := Side(token.Length(run))
	if len(groups) < 2 || size*size != token.Length(run) || size < sudoku.MinSize {
		return nil
	}
	width := token.Length(groups[0])
	if !token.All(groups, func(group string) bool { return token.Length(group) == width }) || width%size != 0 && width*width != size {
		return nil
	}
	if width == size && size > sudoku.MinSize && token.All(groups, listsInPlace) {
		return nil // a row of pencilmarks
	}
	return h.ReadWord(line, run)
}

// listsInPlace reports whether text has some symbols, each in the place of its value.
func listsInPlace(text string) bool {
	text = strings.ToUpper(text)
	for _, order := range []string{token.Alphanumerics[1:], token.Alphanumerics, string(Letters)} {
		inPlace := len(text) <= len(order) && !token.Only(text, token.IsBlankRune)
		for i := 0; inPlace && i < len(text); i++ {
			inPlace = text[i] == order[i] || token.IsBlankRune(rune(text[i]))
		}
		if inPlace {
			return true
		}
	}
	return false
}
