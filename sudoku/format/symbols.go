package format

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/sudoku"
)

const (
	hexSize          = 16
	letters Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXY"
)

// A census is what the symbols of a grid reveal about its alphabet.
type census struct {
	digits, upper, lower bool // 1 to 9, and letters but for X
	numbers              bool // tokens of several digits
	otherBlank           bool // a blank other than 0
	zeros                int  // the most in one row
	lastLetter           rune // in upper case
	largest              int  // of the numbers
}

func (c *census) take(tokens []string, size int) {
	zeros := 0
	for i, token := range tokens {
		if i%size == 0 {
			zeros = 0
		}
		switch r, _ := utf8.DecodeRuneInString(token); {
		case token == "0" || token == "00":
			zeros++
			c.zeros = max(c.zeros, zeros)
		case isBlank(token):
			c.otherBlank = true
		case isNumber(token):
			c.digits, c.numbers = true, c.numbers || len(token) > 1
			c.largest = max(c.largest, canonicalValue(token))
		case len(token) == 1 && isLetter(r):
			c.upper, c.lower = c.upper || isUpper(r), c.lower || isLower(r)
			c.lastLetter = max(c.lastLetter, unicode.ToUpper(r))
		}
	}
}

// alphabetOf finds the alphabet of g from its symbols, failing that from the
// puzzles before it, and failing that takes the default.
func (d *decoder) alphabetOf(g *draft, symbols []string, size int) Alphabet {
	if given := cmp.Or(d.alphabet, g.alphabet); given != Canonical {
		return given
	}
	var c census
	c.take(symbols, size)
	if g.stated != nil {
		c.take(g.stated.tokens(), size)
	}
	alphabet, sure := c.alphabet(size, g.run == "" && !g.isGrid)
	if c.lower && !c.upper && alphabet != Numbers && size <= maxSymbolSize {
		alphabet = Alphabet(strings.ToLower(string(alphabet.symbols(size))))
	}
	if earlier, known := d.settled[size]; sure {
		d.settled[size] = alphabet
	} else if known && earlier.spells(symbols, size) && (c.zeros <= 1 || c.otherBlank || !earlier.has('0')) {
		alphabet = earlier
	} else if c.digits || c.lastLetter != 0 {
		g.notes = append(g.notes, c.doubt(size))
	}
	return alphabet
}

func (c *census) alphabet(size int, isList bool) (alphabet Alphabet, sure bool) {
	lastCanonical := rune(alphanumerics[min(size, maxSymbolSize)])
	switch {
	case size > maxSymbolSize:
		return Canonical, true
	case c.lastLetter != 0 && !c.digits && (c.lastLetter > lastCanonical || size <= classicSize):
		return letters[:size], true
	case size <= classicSize:
		return Canonical, c.zeros == 0 || !c.otherBlank
	case c.lastLetter == 0 && (c.numbers || isList):
		return Numbers, true
	case c.lastLetter < lastCanonical && c.zeros > 0 && (c.otherBlank || c.zeros == 1):
		return Alphabet(alphanumerics[:size]), true // from 0, like hexadecimal
	case size == hexSize:
		return Canonical, c.digits && (c.lastLetter == lastCanonical || c.zeros > 1)
	}
	return Canonical, c.digits
}

var errCountsFromZero = fmt.Errorf("%w: 0 stands beside other blanks, so the numbers may count from 0; "+
	"add 1 to each, or give --alphabet numbers if 0 is a blank", ErrAmbiguous)

// mayCountFromZero reports whether 0 behaves like a value, and the greatest value is missing.
func mayCountFromZero(numbers []string, size int) bool {
	var c census
	c.take(numbers, size)
	return c.zeros == 1 && c.otherBlank && c.largest < size
}

func (c *census) doubt(size int) string {
	if size <= classicSize {
		return "0 read as a blank, beside other blanks (see --alphabet)"
	}
	return fmt.Sprintf("%dx%[1]d read in the default alphabet 1-9A-%c (see --alphabet)", size, alphanumerics[size])
}

func (a Alphabet) isListed() bool  { return a != Canonical && a != Numbers }
func (a Alphabet) has(r rune) bool { return a.isListed() && strings.ContainsRune(string(a), r) }

func (a Alphabet) spells(tokens []string, size int) bool {
	speller := a.speller(size)
	return all(tokens, func(token string) bool {
		_, ok := speller.value(token)
		return ok
	})
}

// A speller gives tokens their values.
type speller struct {
	alphabet Alphabet
	size     int
	symbols  []rune
}

func (a Alphabet) speller(size int) speller { return speller{a, size, a.symbols(size)} }

func (s speller) value(token string) (v sudoku.Value, ok bool) {
	if length(token) == 1 {
		r, _ := utf8.DecodeRuneInString(token)
		if i := slices.Index(s.symbols, r); i >= 0 {
			return sudoku.Value(i + 1), true
		}
		if i := slices.Index(s.symbols, unicode.SimpleFold(r)); i >= 0 && !isBlankRune(r) {
			return sudoku.Value(i + 1), true
		}
	}
	if isBlank(token) {
		return sudoku.Blank, true
	}
	n, err := strconv.Atoi(token)
	return sudoku.Value(n), err == nil && isNumber(token) && n <= s.size && !s.alphabet.isListed()
}

func (s speller) grid(tokens []string) (sudoku.Grid, error) {
	grid := make(sudoku.Grid, len(tokens))
	for cell, token := range tokens {
		var ok bool
		if grid[cell], ok = s.value(token); !ok {
			return nil, s.refuse(token, cell)
		}
	}
	return grid, nil
}

func (s speller) refuse(token string, cell int) error {
	values := string(s.symbols)
	if s.symbols == nil {
		values = fmt.Sprintf("1 to %d", s.size)
	}
	return fmt.Errorf("%s at r%dc%d is neither a blank nor one of %s (see --alphabet)", quote(token), cell/s.size+1, cell%s.size+1, values)
}

func (d *decoder) decodeGrid(g *draft, shape *sudoku.Shape) (Record, error) {
	tokens := g.tokens()
	if g.isGrid && (d.format == SDX || slices.ContainsFunc(tokens, isPlayersEntry)) {
		tokens = givensOfSavedGame(tokens)
	}
	if listed, err := d.listsCandidates(g, tokens, shape.Size()); err != nil {
		return Record{}, err
	} else if listed {
		return d.decodePencilmarks(g, shape)
	}
	speller := d.alphabetOf(g, tokens, shape.Size()).speller(shape.Size())
	if speller.symbols == nil && cmp.Or(d.alphabet, g.alphabet) == Canonical && mayCountFromZero(tokens, shape.Size()) {
		return Record{}, errCountsFromZero
	}
	clues, err := speller.grid(tokens)
	return speller.record(g, sudoku.Puzzle{Shape: shape, Clues: clues}), err
}

func (s speller) record(g *draft, p sudoku.Puzzle) Record {
	record := Record{Puzzle: p, Alphabet: s.alphabet}
	if g.stated != nil {
		stated, err := s.grid(g.stated.tokens())
		if err == nil && len(stated) == p.Shape.NumCells() && !slices.Contains(stated, sudoku.Blank) {
			record.Stated = stated
		} else {
			g.notes = append(g.notes, noteBadSolution)
		}
	}
	return record
}

const noteBadSolution = "stated solutions that are not full grids were ignored"
