package model

import (
	"fmt"
	"slices"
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
	// Above holds the further layers of a piece that is not flat, as in a [Packing].
	Above []Shape
}

func (p Piece) solid() solid { return stack(p.Shape, p.Above) }

// AnyNumber returns the [Piece.Copies] that sets no limit.
func AnyNumber() cover.Bounds { return cover.AtLeast(0) }

func (p Piece) copies() cover.Bounds {
	if p.Copies == (cover.Bounds{}) {
		return cover.Bounds{Min: 1, Max: 1}
	}
	return p.Copies
}

// A standardPiece is drawn with its rows parted by "/", and its layers by a blank.
type standardPiece struct{ sets, name, drawing string }

var standardPieces = [...]standardPiece{
	{"monominoes", "O1", "#"},
	{"dominoes", "I2", "##"},
	{"trominoes", "I3", "###"},
	{"trominoes soma", "L3", "#./##"},
	{"tetrominoes", "I4", "####"},
	{"tetrominoes soma", "L4", "#./#./##"},
	{"tetrominoes", "O4", "##/##"},
	{"tetrominoes soma", "S4", ".##/##."},
	{"tetrominoes soma", "T4", "###/.#."},
	{"soma", "A4", "##/#. .#/.."},
	{"soma", "B4", "##/#. ../#."},
	{"soma", "P4", "##/#. #./.."},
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
	{"hexominoes", "H1", "######"},
	{"hexominoes", "H2", "#####/#...."},
	{"hexominoes", "H3", "#####/.#..."},
	{"hexominoes", "H4", "#####/..#.."},
	{"hexominoes", "H5", "####/##.."},
	{"hexominoes", "H6", "####/#.#."},
	{"hexominoes", "H7", "####/#..#"},
	{"hexominoes", "H8", "####/.##."},
	{"hexominoes", "H9", "####./...##"},
	{"hexominoes", "HA", "###/###"},
	{"hexominoes", "HB", "###./#.##"},
	{"hexominoes", "HC", "###./.###"},
	{"hexominoes", "HD", "###../..###"},
	{"hexominoes", "HE", "####/#.../#..."},
	{"hexominoes", "HF", "####/.#../.#.."},
	{"hexominoes", "HG", "###/##./#.."},
	{"hexominoes", "HH", "###/##./.#."},
	{"hexominoes", "HI", "###/#.#/#.."},
	{"hexominoes", "HJ", "###/.#./##."},
	{"hexominoes", "HK", "###./..##/..#."},
	{"hexominoes", "HL", "###./..##/...#"},
	{"hexominoes", "HM", "###./..#./..##"},
	{"hexominoes", "HN", "##./###/.#."},
	{"hexominoes", "HO", "##./###/..#"},
	{"hexominoes", "HP", "##../.###/.#.."},
	{"hexominoes", "HQ", "##../.###/..#."},
	{"hexominoes", "HR", "##../.###/...#"},
	{"hexominoes", "HS", "##./.##/##."},
	{"hexominoes", "HT", "##../.##./..##"},
	{"hexominoes", "HU", "#.../####/#..."},
	{"hexominoes", "HV", "#.../####/.#.."},
	{"hexominoes", "HW", "#.../####/..#."},
	{"hexominoes", "HX", "#.../####/...#"},
	{"hexominoes", "HY", ".#../####/.#.."},
	{"hexominoes", "HZ", ".#../####/..#."},
}

// StandardPieces returns the pieces that a list such as "pentominoes,O4" names.
//
// A name is a set (monominoes, dominoes, trominoes, tetrominoes, pentominoes,
// hexominoes, soma), a pentomino's letter, one of O1, I2, I3, L3, I4, L4, O4, S4
// and T4, a hexomino from H1 to H9 and HA to HZ, or one of A4, B4 and P4, the Soma
// pieces that are not flat. It may end in a number of copies: ":2", ":0-3" or
// ":any". Without one, "monominoes" and "dominoes" are any number, and every other
// piece is used once.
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
			return nil, fmt.Errorf("no piece is called %q: there are dominoes, trominoes, tetrominoes, pentominoes, hexominoes, soma, "+
				"the letters FILNPTUVWXYZ, and O1, I2, I3, L3, I4, L4, O4, S4 and T4", name)
		}
		pieces = append(pieces, named...)
	}
	return pieces, checkNamesDiffer(pieces)
}

func piecesNamed(name string, copies cover.Bounds) (pieces []Piece) {
	for _, standard := range standardPieces {
		bySet := slices.ContainsFunc(strings.Fields(standard.sets), func(set string) bool {
			return strings.EqualFold(name, set) || strings.EqualFold(name+"es", set)
		})
		if !bySet && !strings.EqualFold(name, standard.name) {
			continue
		}
		rows := strings.Fields(strings.NewReplacer("/", " ", " ", " "+layerBreak+" ").Replace(standard.drawing))
		piece := Piece{Name: standard.name, Copies: copies}
		piece.Shape, piece.Above = bottomAndAbove(drawing{rows: rows}.cellsMarked("#"))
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
