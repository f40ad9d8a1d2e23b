package draw

import (
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// maxLegend is about how many characters fit on a page beside a grid.
const maxLegend = 2400

// Legend says what the marks in the picture of p mean, and states the rules that it does not show.
// Where those would not fit a page, it says how many it has left out.
func Legend(p sudoku.Puzzle) string {
	w, said := wording{p.Shape}, map[string]bool{"": true}
	var text strings.Builder
	left := 0
	say := func(sentence string) {
		switch {
		case said[sentence]:
		case text.Len()+len(sentence) > maxLegend:
			left++
		case strings.HasPrefix(sentence, "r"): // the name of a cell
			text.WriteString(sentence + ". ")
		default:
			text.WriteString(strings.ToUpper(sentence[:1]) + sentence[1:] + ". ")
		}
		said[sentence] = true
	}
	for _, sentence := range w.board() {
		say(sentence)
	}
	rules := flatten(p.Shape.Rules())
	for _, r := range rules {
		say(meaning(r))
	}
	for _, r := range rules {
		if meaning(r) == "" {
			say(w.rule(r))
		}
	}
	if left > 0 {
		fmt.Fprintf(&text, "Not shown, for lack of room: %d of the rules.", left)
	}
	return strings.TrimSpace(text.String())
}

// meaning says what the marks of a rule mean, if it is drawn.
func meaning(r sudoku.Rule) string {
	if s := strokeOf(r); s.cells != nil {
		return s.legend
	}
	switch r := r.(type) {
	case rule.Diagonal:
		return "No number repeats on a marked diagonal"
	case rule.Windoku:
		return "No number repeats in a shaded window"
	case rule.Cage, rule.AllDifferent:
		return "The numbers in a dashed cage differ, and add up to its clue if it has one"
	case rule.RellikCage:
		return "The numbers in a cage marked \"no\" differ, and no one or more of them add up to its clue"
	case rule.EqualityCage:
		return "The numbers in a cage marked = differ; half are odd and half even, half low and half high"
	case rule.Jigsaw:
		return "No number repeats inside a red outline"
	case rule.Sum:
		return "The numbers in a blue cage, each times any factor in its cell, add up to the clue, and may repeat"
	case rule.SameValues:
		return "Shaded cells with the same letter hold the same values"
	case rule.CountingCircles:
		return "A number in a black circle is in just that many black circles"
	case rule.Quad:
		if len(r.Values) <= maxQuad {
			return "The numbers in a small circle are all in the cells around it"
		}
	case rule.Arrow, rule.PillArrow:
		return "The numbers along an arrow add up to the number in its bulb"
	case rule.Odd:
		return "A grey circle is odd"
	case rule.Even:
		return "A grey square is even"
	case rule.Minimum, rule.Maximum, rule.GreaterThan:
		return "A chevron points to the smaller of two neighbours"
	case rule.WhiteDot:
		return "Cells with a white dot between them differ by 1, or as marked"
	case rule.BlackDot:
		return "Of two cells with a black dot between them, one is twice the other, or as many times as marked"
	case rule.X:
		return "Cells with an X between them add up to 10"
	case rule.V:
		return "Cells with a V between them add up to 5"
	case rule.Indexing:
		return [...]string{
			rule.ColumnIndex: "A red cell in column c names the column that has c in its row",
			rule.RowIndex:    "A green cell in row r names the row that has r in its column",
			rule.BoxIndex:    "A blue cell at place p of its box names the place that has p in that box",
		}[r.Index]
	case rule.LittleKiller:
		return "A number with an arrow outside the grid is the sum of that diagonal"
	case rule.Sandwich:
		return "A plain number outside is the sum of the cells between the least and the greatest of its row or column"
	case rule.XSum:
		return "A circled number outside is the sum of the first X cells from there, where X is the first of them"
	case rule.Skyscraper:
		return "A boxed number outside counts the cells from there that are greater than all before them"
	case rule.HiddenSkyscraper:
		return "A number outside in a dashed box is the first from there that is less than one before it"
	case rule.NumberedRoom:
		return "A number outside in a diamond is in the Xth cell from there, where X is in the first"
	case rule.FullRank:
		const ranks = "Read each row and column from both ends as a number; #n marks the nth smallest"
		if r.MayTie {
			return ranks + ", which may tie"
		}
		return ranks + ", which ties with no other"
	}
	return ""
}
