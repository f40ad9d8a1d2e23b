package model

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/exactcover/cover"
)

// A Piece is a shape to be packed.
type Piece struct {
	Name  string
	Shape Shape
	// Copies bounds how many times the piece is used. The zero value is exactly once.
	Copies cover.Bounds
}

// AnyNumber returns the [Piece.Copies] that sets no limit.
func AnyNumber() cover.Bounds { return cover.Bounds{Max: cover.MaxMultiplicity} }

func (p Piece) copies() cover.Bounds {
	if p.Copies == (cover.Bounds{}) {
		return cover.Bounds{Min: 1, Max: 1}
	}
	return p.Copies
}

// standardPieces are the polyominoes of up to five cells, with their rows parted by "/".
var standardPieces = [...]struct{ set, name, rows string }{
	{"monominoes", "O1", "#"},
	{"dominoes", "I2", "##"},
	{"trominoes", "I3", "###"},
	{"trominoes", "L3", "#./##"},
	{"tetrominoes", "I4", "####"},
	{"tetrominoes", "L4", "#./#./##"},
	{"tetrominoes", "O4", "##/##"},
	{"tetrominoes", "S4", ".##/##."},
	{"tetrominoes", "T4", "###/.#."},
	{"pentominoes", "F", ".##/##./.#."},
	{"pentominoes", "I", "#####"},
	{"pentominoes", "L", "#./#./#./##"},
	{"pentominoes", "N", "##../.###"},
	{"pentominoes", "P", "##/##/#."},
	{"pentominoes", "T", "###/.#./.#."},
	{"pentominoes", "U", "#.#/###"},
	{"pentominoes", "V", "#../#../###"},
	{"pentominoes", "W", "#../##./.##"},
	{"pentominoes", "X", ".#./###/.#."},
	{"pentominoes", "Y", "..#./####"},
	{"pentominoes", "Z", "##./.#./.##"},
}

// StandardPieces returns the pieces that a list such as "pentominoes,O4" names.
//
// A name is a set (monominoes, dominoes, trominoes, tetrominoes, pentominoes), a
// pentomino's letter, or one of O1, I2, I3, L3, I4, L4, O4, S4 and T4. It may end
// in a number of copies: ":2", ":0-3" or ":any". Without one, "monominoes" and
// "dominoes" are any number, and every other piece is used once.
func StandardPieces(list string) ([]Piece, error) {
	var pieces []Piece
	for entry := range strings.SplitSeq(list, ",") {
		name, copiesText, _ := strings.Cut(strings.TrimSpace(entry), ":")
		copies, err := parseCopies(copiesText)
		if err != nil {
			return nil, fmt.Errorf("piece %q: %w", name, err)
		}
		named := piecesNamed(name, copies)
		if len(named) == 0 {
			return nil, fmt.Errorf("no piece is called %q: there are dominoes, trominoes, tetrominoes, pentominoes, "+
				"the letters FILNPTUVWXYZ, and O1, I2, I3, L3, I4, L4, O4, S4 and T4", name)
		}
		pieces = append(pieces, named...)
	}
	return pieces, checkNamesDiffer(pieces)
}

func piecesNamed(name string, copies cover.Bounds) (pieces []Piece) {
	for _, standard := range standardPieces {
		bySet := strings.EqualFold(name, standard.set) || strings.EqualFold(name+"es", standard.set)
		if !bySet && !strings.EqualFold(name, standard.name) {
			continue
		}
		piece := Piece{standard.name, drawing{rows: strings.Split(standard.rows, "/")}.cellsMarked("#"), copies}
		if bySet && len(piece.Shape) <= 2 && copies == (cover.Bounds{}) {
			piece.Copies = AnyNumber()
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// checkNamesDiffer refuses a piece listed twice, whose copies would not be alike.
func checkNamesDiffer(pieces []Piece) error {
	seen := map[string]bool{}
	for _, piece := range pieces {
		if seen[piece.Name] {
			return fmt.Errorf("two pieces are called %q: list a piece once, with its number of copies, as in %q", piece.Name, piece.Name+":2")
		}
		seen[piece.Name] = true
	}
	return nil
}

// parseCopies reads "", "any", "2" or "0-3".
func parseCopies(text string) (cover.Bounds, error) {
	switch text {
	case "":
		return cover.Bounds{}, nil
	case "any":
		return AnyNumber(), nil
	}
	leastText, mostText, isRange := strings.Cut(text, "-")
	if !isRange {
		mostText = leastText
	}
	least, leastErr := strconv.ParseUint(leastText, 10, 31)
	most, mostErr := strconv.ParseUint(mostText, 10, 31)
	if leastErr != nil || mostErr != nil || most < max(least, 1) {
		return cover.Bounds{}, fmt.Errorf(`%.40q is not a number of copies, such as "2", "0-3" or "any"`, text)
	}
	return cover.Bounds{Min: int(least), Max: int(most)}, nil
}
