package format

import (
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// isPlayersEntry recognizes the "u5" of an .sdx file.
func isPlayersEntry(token string) bool {
	return len(token) > 1 && token[0] == 'u' && isNumber(token[1:])
}

func givensOfSavedGame(tokens []string) []string {
	givens := slices.Clone(tokens)
	for cell, token := range givens {
		if isPlayersEntry(token) || len(token) > 1 && isNumber(token) {
			givens[cell] = "0"
		}
	}
	return givens
}

// isCandidates reports whether a token could list some digits of a grid of that size.
func isCandidates(token string, size int) bool {
	return isNumber(token) && isAscending(token) && token[0] > '0' && int(token[len(token)-1]-'0') <= size
}

// listsCandidates decides whether "12" is a number or two candidates.
func (d *decoder) listsCandidates(g *draft, tokens []string, size int) (bool, error) {
	if size > maxSymbolSize || d.alphabet == Numbers || g.run != "" {
		return false, nil
	}
	var pair string // the first token that could be either
	var pairs, lists, blanks int
	for _, token := range tokens {
		switch {
		case isBlank(token) && !(token == "0" && size == hexSize):
			blanks++
		case length(token) == 2 && isNumber(token) && token[0] != '0':
			if pairs++; pair == "" {
				pair = token
			}
		case length(token) > 1 && !(len(token) == 2 && isNumber(token)) && token[0] != '-':
			lists++
		}
	}
	switch {
	case d.format == Pencilmarks:
		return true, nil
	case size > classicSize:
		// One long token among numbers is a slip, not a change of notation.
		return lists > 0 && (blanks == 0 || lists > size), nil
	case pairs > 0 && lists == 0 && blanks > 0:
		return false, fmt.Errorf("%w: %s is too large for a value; if it lists candidates, use --format pencilmarks", ErrAmbiguous, quote(pair))
	}
	return pairs+lists > 0, nil
}

func (d *decoder) decodePencilmarks(g *draft, shape *sudoku.Shape) (Record, error) {
	size := shape.Size()
	speller := d.alphabetOf(g, characters(strings.Join(g.cells, "")+"."), size).speller(size)
	marks := make([]sudoku.ValueSet, len(g.cells))
	for cell, token := range g.cells {
		for _, symbol := range characters(token) {
			v, ok := speller.value(symbol)
			if !ok && !isBlank(token) || marks[cell].Has(v) || symbol == "0" && v == sudoku.Blank && !isBlank(token) {
				return Record{}, speller.refuse(token, cell)
			}
			marks[cell] |= sudoku.SetOf(v)
		}
		if isBlank(token) && (marks[cell] == 0 || !isAlphanumeric(token)) {
			marks[cell] = shape.AllValues()
		}
	}
	return speller.record(g, simplify(sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, len(marks)), Marks: marks})), nil
}

// cubeSide returns the size of the sukaku that has so many places, or 0.
func cubeSide(places int) int {
	for size := sudoku.MinSize; size <= sudoku.MaxSize; size++ {
		if size*size*size == places {
			return size
		}
	}
	return 0
}

// decodeSukaku reads a line with a place for every value of every cell. Some
// cubes are squares too, but a sukaku read as a larger grid is bound to clash.
func (d *decoder) decodeSukaku(g *draft) (record Record, isSukaku bool, err error) {
	size := cubeSide(g.count())
	if size == 0 || g.isGrid || d.size != 0 && d.size != size {
		return Record{}, false, nil
	}
	side := sideOf(g.count())
	couldBeGrid := side*side == g.count() && d.size == 0 && (g.run == "" || side <= maxSymbolSize)
	trial := *g
	speller := d.alphabetOf(&trial, g.cells, size).speller(size)
	marks, candidates := make([]sudoku.ValueSet, size*size), 0
	for place, token := range g.cells {
		v, ok := speller.value(token)
		if !ok || v != sudoku.Blank && int(v) != place%size+1 {
			return Record{}, !couldBeGrid, fmt.Errorf("%s is out of place among the candidates of r%dc%d",
				quote(token), place/size/size+1, place/size%size+1)
		}
		marks[place/size] |= sudoku.SetOf(v)
		candidates += sudoku.SetOf(v).Len()
	}
	if couldBeGrid && candidates <= side {
		return Record{}, false, nil
	}
	shape, err := d.shape(g, size)
	if err != nil {
		return Record{}, true, err
	}
	return speller.record(g, simplify(sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, len(marks)), Marks: marks})), true, nil
}
