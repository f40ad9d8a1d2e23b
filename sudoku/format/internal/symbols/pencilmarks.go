package symbols

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// isPlayersEntry recognizes the "u5" of an .sdx file.
func isPlayersEntry(text string) bool {
	return len(text) > 1 && text[0] == 'u' && token.IsNumber(text[1:])
}

func givensOfSavedGame(tokens []string) []string {
	givens := slices.Clone(tokens)
	for cell, text := range givens {
		if isPlayersEntry(text) || len(text) > 1 && token.IsNumber(text) {
			givens[cell] = "0"
		}
	}
	return givens
}

// position returns the entries and marks of a saved game, or nothing if they are unreadable or add nothing to p.
func (s *speller) position(played *draft.Draft, p sudoku.Puzzle) sudoku.Puzzle {
	if played.Count() != len(p.Clues) {
		return sudoku.Puzzle{}
	}
	position := sudoku.Puzzle{Shape: p.Shape, Clues: slices.Clone(p.Clues)}
	for cell, text := range played.Tokens() {
		if v, ok := s.value(strings.TrimPrefix(text, "u")); ok {
			position.Clues[cell] = cmp.Or(p.Clues[cell], v)
			continue
		}
		marks, err := s.grid(token.Characters(text))
		if err != nil {
			return sudoku.Puzzle{}
		}
		board.Marks(&position)[cell] = sudoku.SetOf(marks...)
	}
	if position.Marks == nil && slices.Equal(position.Clues, p.Clues) {
		return sudoku.Puzzle{}
	}
	return position
}

// withoutCandidates returns a position, which may be zero, less candidates like "334 344": a value, a row and a column each.
func withoutCandidates(p, position sudoku.Puzzle, deleted string) sudoku.Puzzle {
	if p.Shape != sudoku.Classic() {
		return position
	}
	if position.Shape == nil {
		position = p.Clone()
	}
	marks := board.Marks(&position)
	for word := range strings.FieldsSeq(deleted) {
		if len(word) == 3 && token.IsNumber(word) && !strings.Contains(word, "0") {
			marks[p.Shape.Cell(int(word[1]-'1'), int(word[2]-'1'))] &^= sudoku.SetOf(sudoku.Value(word[0] - '0'))
		}
	}
	return position
}

// listsCandidates decides whether "12" is a number or two candidates.
func (c *Decoder) listsCandidates(d *draft.Draft, tokens []string, size int) (bool, error) {
	if size > draft.MaxSymbolSize || c.hints.Alphabet == draft.Numbers || d.Run != "" {
		return false, nil
	}
	var pair string // the first token that could be either
	var pairs, lists, blanks int
	for _, text := range tokens {
		switch {
		case token.IsBlank(text) && !(text == "0" && size == draft.HexSize):
			blanks++
		case len(text) == 1:
		case token.Length(text) == 2 && token.IsNumber(text) && text[0] != '0':
			if pairs++; pair == "" {
				pair = text
			}
		case token.Length(text) > 1 && !(len(text) == 2 && token.IsNumber(text)) && text[0] != '-':
			lists++
		}
	}
	switch {
	case c.hints.Notation == draft.Pencilmarks:
		return true, nil
	case size > draft.ClassicSize:
		// One long token among numbers is a slip, not a change of notation.
		return lists > 0 && (blanks == 0 || lists > size), nil
	case pairs > 0 && lists == 0 && blanks > 0:
		return false, fmt.Errorf("%w: %s is too large for a value; if it lists candidates, use --format pencilmarks", draft.ErrAmbiguous, token.Quote(pair))
	}
	return pairs+lists > 0, nil
}

func (c *Decoder) decodePencilmarks(d *draft.Draft, shape *sudoku.Shape) (Record, error) {
	size, cells := shape.Size(), d.Tokens()
	speller := newSpeller(c.alphabetOf(d, token.Characters(strings.Join(cells, "")+"."), size), size)
	marks := make([]sudoku.ValueSet, len(cells))
	for cell, text := range cells {
		for _, symbol := range token.Characters(text) {
			v, ok := speller.value(symbol)
			if !ok && !token.IsBlank(text) || marks[cell].Has(v) || symbol == "0" && v == sudoku.Blank && !token.IsBlank(text) {
				return Record{}, speller.refuse(text, cell)
			}
			marks[cell] |= sudoku.SetOf(v)
		}
		if token.IsBlank(text) && (marks[cell] == 0 || !token.IsAlphanumeric(text)) {
			marks[cell] = shape.AllValues()
		}
	}
	return speller.marked(shape, marks), nil
}

// decodeSukaku reads a line with a place for every value of every cell. Some
// cubes are squares too, but a sukaku read as a larger grid is bound to clash.
func (c *Decoder) decodeSukaku(d *draft.Draft) (record Record, isSukaku bool, err error) {
	size := draft.SukakuSize(d.Count())
	if size == 0 || d.HasRows || c.hints.Size != 0 && c.hints.Size != size {
		return Record{}, false, nil
	}
	side := draft.Side(d.Count())
	couldBeGrid := side*side == d.Count() && c.hints.Size == 0 && (d.Run == "" || side <= draft.MaxSymbolSize)
	trial := *d
	speller := newSpeller(c.alphabetOf(&trial, d.Cells, size), size)
	marks, candidates, err := speller.places(d.Cells)
	if err != nil {
		return Record{}, !couldBeGrid, err
	}
	if couldBeGrid && candidates <= side {
		return Record{}, false, nil
	}
	shape, err := c.Shape(d, size)
	if err != nil {
		return Record{}, true, err
	}
	return speller.marked(shape, marks), true, nil
}

// PassesForOtherSize reports whether p on one line, as clues or as a sukaku, would be read
// as the other of the two. Its clues then clash, or some cell has no candidate.
func PassesForOtherSize(p sudoku.Puzzle, asSukaku bool) bool {
	size, symbols := p.Shape.Size(), 0
	if p = Simplify(p); asSukaku || p.Marks != nil {
		for cell := range sudoku.Cell(len(p.Clues)) {
			symbols += p.Allowed(cell).Len()
		}
		return size == sudoku.MinSize && symbols <= draft.Side(size*len(p.Clues))
	}
	smaller := draft.SukakuSize(len(p.Clues))
	for cell, v := range p.Clues {
		if smaller == 0 || v != sudoku.Blank && int(v) != cell%smaller+1 {
			return false
		}
		symbols += min(int(v), 1)
	}
	return symbols > size
}

// places returns the marks of a sukaku, and how many there are.
func (s *speller) places(tokens []string) (marks []sudoku.ValueSet, candidates int, err error) {
	marks = make([]sudoku.ValueSet, len(tokens)/s.size)
	for place, text := range tokens {
		v, ok := s.value(text)
		if !ok || v != sudoku.Blank && int(v) != place%s.size+1 {
			return nil, 0, fmt.Errorf("%s is out of place among the candidates of %s", token.Quote(text), s.cellName(place/s.size))
		}
		marks[place/s.size] |= sudoku.SetOf(v)
		candidates += sudoku.SetOf(v).Len()
	}
	return marks, candidates, nil
}

func (s *speller) marked(shape *sudoku.Shape, marks []sudoku.ValueSet) Record {
	return Record{Puzzle: Simplify(sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, len(marks)), Marks: marks}), Alphabet: s.alphabet}
}

// Simplify returns a puzzle with the solutions of p, in which every cell with
// one candidate is a clue. It has marks only if they say more than the clues imply.
func Simplify(p sudoku.Puzzle) sudoku.Puzzle {
	if p.Marks == nil {
		return p
	}
	all := p.Shape.AllValues()
	clues, marks := make(sudoku.Grid, len(p.Clues)), make([]sudoku.ValueSet, len(p.Clues))
	for cell := range clues {
		if marks[cell] = p.Allowed(sudoku.Cell(cell)); marks[cell].Len() == 1 {
			clues[cell], marks[cell] = sudoku.Value(bits.Len64(uint64(marks[cell]))), all
		}
	}
	excluded := make([]sudoku.ValueSet, len(clues))
	for _, unit := range p.Shape.Units() {
		var placed sudoku.ValueSet
		for _, cell := range unit {
			placed |= sudoku.SetOf(clues[cell])
		}
		for _, cell := range unit {
			excluded[cell] |= placed
		}
	}
	for cell := range marks {
		if marks[cell]|excluded[cell] != all {
			return sudoku.Puzzle{Shape: p.Shape, Clues: clues, Marks: marks}
		}
	}
	return sudoku.Puzzle{Shape: p.Shape, Clues: clues}
}
