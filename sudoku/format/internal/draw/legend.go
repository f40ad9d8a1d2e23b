package draw

import (
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
)

// maxLegend is about how many characters fit on a page beside a grid.
const maxLegend = 2400

// Legend states all the rules of a variant: the normal ones, what the marks in its picture mean, and those that it does not show.
// Where those would not fit a page, it says how many it has left out.
func Legend(p sudoku.Puzzle, symbol func(v sudoku.Value, size int) string) string {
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
	for _, sentence := range w.board(symbol) {
		say(sentence)
	}
	rules := flatten(p.Shape.Rules())
	for _, r := range rules {
		say(lookOf(r).legend)
	}
	for _, r := range rules {
		if lookOf(r).legend == "" {
			say(w.rule(r))
		}
	}
	if left > 0 {
		fmt.Fprintf(&text, "Not shown, for lack of room: %d of the rules.", left)
	}
	return strings.TrimSpace(text.String())
}
