package draft

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// A Notation is one that the user has named.
type Notation string

const (
	Auto        Notation = "auto"
	Lines       Notation = "line"
	CSV         Notation = "csv"
	Grid        Notation = "grid"
	Pencilmarks Notation = "pencilmarks"
	SDX         Notation = "sdx"
	JSON        Notation = "json"
	XML         Notation = "xml"
)

// Hints are what the user has said about a file. They never change while it is read.
type Hints struct {
	Notation Notation
	Layout   sudoku.Layout
	Alphabet Alphabet
	// Size is that of every puzzle, or 0 if neither the layout nor the alphabet fixes it.
	Size int
	// Column and AnswerColumn are the name or number of a field.
	Column, AnswerColumn string
	// OneAnswer refuses a record with several fields that could be its answer.
	OneAnswer bool
	// JoinsISS says that lines of ISS text are one puzzle wherever that is unclear.
	JoinsISS bool
	// KeepRows asks for the text of a record even where that costs time.
	KeepRows bool
	// IsDecoded says that the user has named the encoding.
	IsDecoded bool
	// TaggedComments is for .sdk files, where a letter after "#" tells what follows.
	TaggedComments bool
	// Drawing reads the grids that are drawn inside a string. It returns nil for other text.
	Drawing func(lines []Line) []*Draft
	// Passage reads a string as a file of its own. It is nil inside such a string.
	Passage func(text string) []*Draft
}

// TakesLines reports whether a line may be a whole puzzle.
func (h *Hints) TakesLines() bool {
	return h.Notation == Auto || h.Notation == Lines || h.Notation == CSV
}

// IsSize reports whether a grid may have that many rows.
func (h *Hints) IsSize(size int) bool {
	if h.Size != 0 {
		return size == h.Size
	}
	return size == ClassicSize || size <= sudoku.MaxSize && board.UsualLayout(size).BoxRows > 1
}

// IsWhole reports whether d has the right number of cells for a puzzle. If it
// is short enough to be an id or a row, its symbols must fit too.
func (h *Hints) IsWhole(d *Draft) bool {
	size := Side(d.Count())
	switch {
	case d.Err != nil:
		return false
	case d.HasRows || d.Variant != "" || d.Rules != nil || d.Count() == SamuraiCells || d.Count() == SamuraiCells*ClassicSize || d.Count() > ClassicCells && SukakuSize(d.Count()) != 0:
		return true
	case size*size != d.Count() || !h.IsSize(size):
		return false
	}
	return size >= ClassicSize || h.Alphabet.IsListed() || fitsSize(d.Cells, size)
}

// fitsSize reports whether all cells are blanks or among the first values, as digits or as letters.
func fitsSize(cells []string, size int) bool {
	const firstLetter = 10
	return token.All(cells, func(cell string) bool { return token.Value(cell) <= size }) ||
		token.All(cells, func(cell string) bool {
			v := token.Value(cell)
			return v == 0 || len(cell) == 1 && firstLetter <= v && v < firstLetter+min(size, 4)
		})
}

// IsStray reports whether d is too far from any puzzle to be a damaged one, as are dates, ids and hashes.
func (h *Hints) IsStray(d *Draft) bool {
	isHash := token.IsAlphanumeric(d.Run) && !token.IsNumber(d.Run)
	return d.Err == nil && !h.IsWhole(d) && !isNear(d.Count(), h.usualCount(d.Count())) && (d.Count() < 50 || isHash)
}

func isNear(cells, usual int) bool { return max(usual-cells, cells-usual) <= usual/16 }

// usualCount returns how many cells a puzzle with about so many was meant to have.
func (h *Hints) usualCount(cells int) int {
	if h.Size != 0 {
		return h.Size * h.Size
	}
	for _, usual := range []int{16, 36, 144, 256, 625, 729} {
		if cells != usual && isNear(cells, usual) {
			return usual
		}
	}
	return ClassicCells
}

// ErrTooLarge is the error of a grid with too many rows.
var ErrTooLarge = fmt.Errorf("%w: the grid is larger than %dx%[2]d", ErrLimit, sudoku.MaxSize)

const spreadsheetAdvice = "import the column as text"

// CountError says that a puzzle has the wrong number of cells. The run may be empty.
func (h *Hints) CountError(cells int, run string) error {
	switch want := h.usualCount(cells); {
	case cells > sudoku.MaxSize*(sudoku.MaxSize+1):
		return fmt.Errorf("%w: it has %d cells", ErrTooLarge, cells)
	case want == ClassicCells && 50 < len(run) && len(run) < want && token.IsNumber(run) && run[0] != '0':
		return fmt.Errorf("%d cells, not %d: if a spreadsheet turned the digits into a number and dropped the leading zeros, %s",
			cells, want, spreadsheetAdvice)
	default:
		return fmt.Errorf("%s, not %d", token.Plural(cells, "cell"), want)
	}
}

// NoPuzzle returns the record of a text that stands where a puzzle should.
// Usual is the number of cells that its neighbours have, or 0.
func (h *Hints) NoPuzzle(line int, text string, usual int) *Draft {
	if like := *h; h.Size == 0 && usual >= MinCells && usual != ClassicCells && IsSquare(usual) {
		like.Size, h = Side(usual), &like
	}
	cells := token.Characters(strings.Join(token.Words(text), ""))
	if token.Most(cells, func(c string) bool { return token.IsBlank(c) || token.IsNumber(c) }) && len(cells) != h.usualCount(len(cells)) {
		return &Draft{Line: line, Err: h.CountError(len(cells), "")}
	}
	return Faulty(line, "no puzzle in %s", token.Quote(strings.TrimSpace(text)))
}

// An Alphabet lists the symbols of the values from 1 up, or is one of the constants.
type Alphabet string

const (
	Canonical Alphabet = ""
	Numbers   Alphabet = "numbers"
	Letters   Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXY"
)

// IsListed reports whether a spells out its symbols.
func (a Alphabet) IsListed() bool { return a != Canonical && a != Numbers }

// Has reports whether a lists r.
func (a Alphabet) Has(r rune) bool { return a.IsListed() && strings.ContainsRune(string(a), r) }

// Symbols returns the characters for a size, which must not be changed, or nil if values are written as numbers.
func (a Alphabet) Symbols(size int) []rune {
	switch {
	case a.IsListed() && token.Length(string(a)) >= size:
		return []rune(a)[:size]
	case a == Numbers || size > MaxSymbolSize:
		return nil
	}
	return canonicalSymbols[:size:size]
}

var canonicalSymbols = []rune(token.Alphanumerics[1:])

// Expand writes out the ranges of a, such as "A-P", and checks that puzzles
// written in it can be read back. The other methods take no ranges.
func (a Alphabet) Expand() (Alphabet, error) {
	if !a.IsListed() {
		return a, nil
	}
	symbols := []rune(symbolRange().ReplaceAllStringFunc(string(a), spelledOut))
	for i, symbol := range symbols {
		if !unicode.IsGraphic(symbol) || unicode.IsSpace(symbol) || strings.ContainsRune(`.,;:|/#"'=()[]{}`, symbol) {
			return "", fmt.Errorf("the alphabet may not hold %q", symbol)
		}
		if slices.Contains(symbols[:i], symbol) {
			return "", fmt.Errorf("the alphabet holds %q twice", symbol)
		}
	}
	if len(symbols) < sudoku.MinSize || len(symbols) > sudoku.MaxSize {
		return "", fmt.Errorf("the alphabet has %d symbols, not %d to %d", len(symbols), sudoku.MinSize, sudoku.MaxSize)
	}
	return Alphabet(symbols), nil
}

var symbolRange = token.Pattern(`[0-9A-Z]-[0-9A-Z]|[0-9a-z]-[0-9a-z]`)

// spelledOut returns the symbols of a range like "A-P". One that does not rise is three symbols.
func spelledOut(span string) string {
	order := token.Alphanumerics
	if strings.ContainsFunc(span, token.IsLower) {
		order = strings.ToLower(order)
	}
	if first, last := strings.IndexByte(order, span[0]), strings.IndexByte(order, span[2]); first < last {
		return order[first : last+1]
	}
	return span
}
