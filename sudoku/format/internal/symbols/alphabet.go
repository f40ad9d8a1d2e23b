package symbols

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/token"
)

// An inventory is what the symbols of a grid reveal about its alphabet.
type inventory struct {
	digits, upper, lower bool // 1 to 9, and letters but for X
	numbers              bool // tokens of several digits
	otherBlank           bool // a blank other than 0
	zeros                int  // the most in one row
	lastLetter           rune // in upper case
	largest              int  // of the numbers
}

func (n *inventory) take(tokens []string, size int) {
	for row := range slices.Chunk(tokens, size) {
		zeros := 0
		for _, text := range row {
			switch {
			case text == "0" || text == "00":
				zeros++
			case token.IsNumber(text):
				n.digits, n.numbers = true, n.numbers || len(text) > 1
				n.largest = max(n.largest, token.Value(text))
			case token.IsBlank(text):
				n.otherBlank = true
			case len(text) == 1 && token.IsLetter(rune(text[0])):
				r := rune(text[0])
				n.upper, n.lower = n.upper || token.IsUpper(r), n.lower || token.IsLower(r)
				n.lastLetter = max(n.lastLetter, unicode.ToUpper(r))
			}
		}
		n.zeros = max(n.zeros, zeros)
	}
}

// alphabetOf finds the alphabet of g from its symbols, failing that from the
// puzzles before it, and failing that takes the default.
func (c *Decoder) alphabetOf(d *draft.Draft, symbols []string, size int) draft.Alphabet {
	if given := cmp.Or(c.hints.Alphabet, d.Alphabet); given != draft.Canonical {
		return given
	}
	var n inventory
	n.take(symbols, size)
	if len(d.Stated) > 0 && d.Stated[0].IsFull() {
		n.take(d.Stated[0].Tokens(), size)
	}
	alphabet, sure := n.alphabet(size, d.Run == "" && !d.HasRows)
	if n.lower && !n.upper && alphabet != draft.Numbers && size <= draft.MaxSymbolSize {
		alphabet = draft.Alphabet(strings.ToLower(string(alphabet.Symbols(size))))
	}
	if earlier, known := c.settled[size]; sure {
		c.settled[size] = alphabet
	} else if known && newSpeller(earlier, size).spells(symbols) && (n.zeros <= 1 || n.otherBlank || !earlier.Has('0')) {
		alphabet = earlier
	} else if n.digits || n.lastLetter != 0 {
		d.Notes = append(d.Notes, n.doubt(size))
	}
	return alphabet
}

func (n *inventory) alphabet(size int, isList bool) (alphabet draft.Alphabet, sure bool) {
	lastCanonical := rune(token.Alphanumerics[min(size, draft.MaxSymbolSize)])
	switch {
	case size > draft.MaxSymbolSize:
		return draft.Canonical, true
	case n.lastLetter != 0 && !n.digits && (n.lastLetter > lastCanonical || size <= draft.ClassicSize):
		return draft.Letters[:size], true
	case size <= draft.ClassicSize:
		return draft.Canonical, n.zeros == 0 || !n.otherBlank
	case n.lastLetter == 0 && (n.numbers || isList):
		return draft.Numbers, true
	case n.lastLetter < lastCanonical && n.zeros > 0 && (n.otherBlank || n.zeros == 1):
		return draft.Alphabet(token.Alphanumerics[:size]), true // from 0, like hexadecimal
	case size == draft.HexSize:
		return draft.Canonical, n.digits && (n.lastLetter == lastCanonical || n.zeros > 1)
	}
	return draft.Canonical, n.digits
}

var errCountsFromZero = fmt.Errorf("%w: 0 stands beside other blanks, so the numbers may count from 0; "+
	"add 1 to each, or give --alphabet numbers if 0 is a blank", draft.ErrAmbiguous)

// mayCountFromZero reports whether 0 behaves like a value, and the greatest value is missing.
func mayCountFromZero(numbers []string, size int) bool {
	var n inventory
	n.take(numbers, size)
	return n.zeros == 1 && n.otherBlank && n.largest < size
}

func (n *inventory) doubt(size int) string {
	if size <= draft.ClassicSize {
		return "0 read as a blank, beside other blanks (see --alphabet)"
	}
	return fmt.Sprintf("%dx%[1]d read in the default alphabet 1-9A-%c (see --alphabet)", size, token.Alphanumerics[size])
}

// A speller gives tokens their values.
type speller struct {
	alphabet draft.Alphabet
	size     int
	symbols  []rune
	// board is nil for a square of the values from 1.
	board *sudoku.Shape
}

func newSpeller(a draft.Alphabet, size int) *speller {
	return &speller{alphabet: a, size: size, symbols: a.Symbols(size)}
}

// boardSpeller is for a shape that no layout describes.
func boardSpeller(shape *sudoku.Shape) *speller {
	s := newSpeller(AlphabetOf(shape), shape.Size())
	s.board = shape
	return s
}

// AlphabetOf returns the symbols of a board that no layout describes: its numbers, with A for 10.
func AlphabetOf(board *sudoku.Shape) draft.Alphabet {
	return draft.Alphabet(token.Alphanumerics[board.Number(1):][:board.Size()])
}

func (r *Record) speller() *speller {
	if !r.Puzzle.Shape.HasLayout() {
		return boardSpeller(r.Puzzle.Shape)
	}
	return newSpeller(r.Alphabet, r.Puzzle.Shape.Size())
}

func (s *speller) cellName(cell int) string {
	if s.board != nil {
		return s.board.CellName(sudoku.Cell(cell))
	}
	return fmt.Sprintf("r%dc%d", cell/s.size+1, cell%s.size+1)
}

func (s *speller) spells(tokens []string) bool {
	_, err := s.grid(tokens)
	return err == nil
}

// solution returns the full grid that d states.
func (s *speller) solution(d *draft.Draft) (grid sudoku.Grid, err error) {
	cells := s.size * s.size
	if s.board != nil {
		if cells = s.board.NumGridCells(); cells == draft.SamuraiCells && d.AsSamurai() != nil {
			d = &draft.Draft{Cells: d.AsSamurai(), Err: d.Err}
		}
	}
	switch {
	case d.Err != nil:
		return nil, d.Err
	case d.Count() != cells:
		return nil, fmt.Errorf("%s, not %d", token.Plural(d.Count(), "cell"), cells)
	case d.Digits != "" && s.alphabet == draft.Canonical:
		grid = plain.Clues(d.Digits)
	default:
		grid, err = s.grid(d.Tokens())
	}
	if cell := slices.Index(grid, sudoku.Blank); cell >= 0 {
		return nil, fmt.Errorf("%s is blank", s.cellName(cell))
	}
	return grid, err
}

func (s *speller) value(text string) (v sudoku.Value, ok bool) {
	if r, length := utf8.DecodeRuneInString(text); length == len(text) && text != "" {
		if i := int(r - '1'); 0 <= i && i < len(s.symbols) && s.symbols[i] == r { // as most are
			return sudoku.Value(i + 1), true
		}
		i := slices.Index(s.symbols, r)
		if i < 0 && !token.IsBlankRune(r) {
			i = slices.Index(s.symbols, unicode.SimpleFold(r))
		}
		if i >= 0 {
			return sudoku.Value(i + 1), true
		}
	}
	if token.IsBlank(text) {
		return sudoku.Blank, true
	}
	n, err := strconv.Atoi(text)
	if s.board != nil {
		v = s.board.ValueOf(n)
		return v, err == nil && v != sudoku.Blank
	}
	return sudoku.Value(n), err == nil && token.IsNumber(text) && n <= s.size && !s.alphabet.IsListed()
}

func (s *speller) grid(tokens []string) (sudoku.Grid, error) {
	grid := make(sudoku.Grid, len(tokens))
	for cell, text := range tokens {
		var ok bool
		if grid[cell], ok = s.value(text); !ok {
			return nil, s.refuse(text, cell)
		}
	}
	return grid, nil
}

func (s *speller) refuse(text string, cell int) error {
	values := string(s.symbols)
	if s.symbols == nil {
		values = fmt.Sprintf("1 to %d", s.size)
	}
	return fmt.Errorf("%s at %s is neither a blank nor one of %s (see --alphabet)", token.Quote(text), s.cellName(cell), values)
}

func (c *Decoder) decodeGrid(d *draft.Draft, shape *sudoku.Shape) (Record, error) {
	tokens := d.Tokens()
	if d.HasRows && (c.hints.Notation == draft.SDX || slices.ContainsFunc(tokens, isPlayersEntry)) {
		d.Played, tokens = &draft.Draft{Cells: tokens}, givensOfSavedGame(tokens)
	}
	if listed, err := c.listsCandidates(d, tokens, shape.Size()); err != nil {
		return Record{}, err
	} else if listed {
		return c.decodePencilmarks(d, shape)
	}
	speller := newSpeller(c.alphabetOf(d, tokens, shape.Size()), shape.Size())
	if speller.symbols == nil && cmp.Or(c.hints.Alphabet, d.Alphabet) == draft.Canonical && mayCountFromZero(tokens, shape.Size()) {
		return Record{}, errCountsFromZero
	}
	clues, err := speller.grid(tokens)
	return Record{Puzzle: sudoku.Puzzle{Shape: shape, Clues: clues}, Alphabet: speller.alphabet}, err
}
