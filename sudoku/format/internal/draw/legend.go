package draw

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// Legend names the rules of p that its picture does not show, and the marks that setters draw in more than one way.
func Legend(p sudoku.Puzzle) string {
	var sentences []string
	for _, r := range p.Shape.Rules() {
		if text := legendOf(r); text != "" && !slices.Contains(sentences, text+".") {
			sentences = append(sentences, text+".")
		}
	}
	return strings.Join(sentences, " ")
}

func legendOf(r sudoku.Rule) string {
	if s := strokeOf(r); s.cells != nil {
		return s.legend
	}
	switch r := r.(type) {
	case rule.NoBoxes, rule.Diagonal, rule.Windoku, rule.Cage, rule.AllDifferent, rule.Quad, rule.Arrow, rule.PillArrow, rule.Odd, rule.Even,
		rule.Minimum, rule.Maximum, rule.WhiteDot, rule.BlackDot, rule.X, rule.V, rule.GreaterThan, rule.LittleKiller:
		return ""
	case rule.AntiKnight:
		return "Anti-knight"
	case rule.AntiKing:
		return "Anti-king"
	case rule.AntiConsecutive:
		return "No neighbours are consecutive"
	case rule.DisjointSets:
		return "Disjoint groups"
	case rule.StrictKropki:
		return "All dots are given"
	case rule.StrictWhiteDots:
		return "Neighbours without a dot are not consecutive"
	case rule.StrictBlackDots:
		return "Neighbours without a dot are not in the ratio of a black dot"
	case rule.StrictXV:
		return "Every X and V is given"
	case rule.Jigsaw:
		return "Red outline: extra region"
	case rule.Sum:
		return "Blue cage: a sum, with repeats allowed"
	case rule.SameValues:
		return "Shaded cells with the same letter hold the same values"
	case rule.CountingCircles:
		return "Black circles: counting circles"
	case rule.Indexing:
		return [...]string{rule.ColumnIndex: "Red cells index columns", rule.RowIndex: "Green cells index rows", rule.BoxIndex: "Blue cells index places in their box"}[r.Index]
	case rule.Sandwich:
		return "Plain number outside: sandwich"
	case rule.XSum:
		return "Number in a circle: X-sum"
	case rule.Skyscraper:
		return "Number in a box: skyscrapers"
	}
	return "Not drawn: " + board.Name(r)
}
