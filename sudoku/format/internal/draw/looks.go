package draw

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"sync"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// A look is what the legend says of the rules that fit a pattern. If they are plain lines, it has their ink and width.
type look struct {
	pattern sudoku.Rule
	ink     color.RGBA
	width   float64
	legend  string
}

// looks has those of the rules that are drawn. Of two that fit a rule, the first is its own.
var looks = sync.OnceValue(func() []look {
	all := []look{
		{rule.Thermo{}, midGrey, 0.3, "Numbers rise along a thermometer, from its bulb"},
		{rule.SlowThermo{}, rgb(0xb4c8e6), 0.3, "Numbers never fall along a thermometer with a hollow bulb"},
		{rule.Palindrome{}, darkGrey, broad, "A double line reads the same from both ends"},
		{rule.Renban{}, rgb(0xeba6eb), broad, "A pink line holds a run of consecutive numbers, in any order"},
		{rule.Nabner{}, rgb(0xead45e), broad, "No two numbers on a yellow line are equal or consecutive"},
		{rule.RegionSumLine{}, rgb(0x86d0f5), broad, "The borders of regions cut a blue line into pieces that all have the same sum"},
		{rule.Entropic{}, rgb(0xffd2b8), broad, "Any three cells in a row on a peach line hold a low, a middle and a high number"},
		{rule.Zipper{}, rgb(0xc2b4f2), broad, "On a violet line, each two cells equally far from its ends have the same sum, which is in the middle cell if there is one"},
		{rule.Modular{}, rgb(0x6fd1c4), broad, "Any n cells in a row on a teal line leave different remainders when divided by n, which is 3 unless marked"},
		{rule.Between{}, rgb(0xa8a8a8), narrow, "The numbers on a grey line between two circles lie strictly between those in the circles"},
		{rule.DoubleArrow{}, rgb(0xe07878), narrow, "The numbers on a red line between two circles add up to the sum of the circles"},
		{rule.Lockout{}, rgb(0x7c9be0), narrow, "Two joined diamonds differ by at least 4, or as marked, and each number on their line is below both or above both"},
		{rule.Sequence{}, rgb(0x9fb8a0), broad, "Numbers change by equal steps, which may be 0, along a sage line"},
		{rule.Lunchbox{}, rgb(0xe6cfa3), broad, "The numbers on a tan line differ, and those between its least and its greatest add up to its clue"},
		{rule.Whisper{Difference: 4}, rgb(0xffb454), broad, "Neighbours on an orange line differ by at least 4"},
		{rule.Whisper{}, rgb(0x8fe68f), broad, "Neighbours on a green line differ by at least 5, or as marked"},
		{rule.SumLine{}, darkGrey, narrow, "A thin dark line can be cut into runs that each add up to its clue"},
	}
	add := func(legend string, patterns ...sudoku.Rule) {
		for _, pattern := range patterns {
			all = append(all, look{pattern: pattern, legend: legend})
		}
	}
	add("No number repeats on a marked diagonal", rule.Diagonal{})
	add("No number repeats in a shaded window", rule.Windoku{})
	add("The numbers in a dashed cage differ, and add up to its clue if it has one", rule.Cage{}, rule.AllDifferent{})
	add("The numbers in a cage marked \"no\" differ, and no one or more of them add up to its clue", rule.RellikCage{})
	add("The numbers in a cage marked = differ; half are odd and half even, half low and half high", rule.EqualityCage{})
	add("No number repeats inside a red outline", rule.Jigsaw{})
	add("The numbers in a blue cage, each times any factor in its cell, add up to the clue, and may repeat", rule.Sum{})
	add("Shaded cells with the same letter hold the same values", rule.SameValues{})
	add("A number in a black circle is in just that many black circles", rule.CountingCircles{})
	add("The numbers along an arrow add up to the number in its bulb", rule.Arrow{}, rule.PillArrow{})
	add("A grey circle is odd", rule.Odd{})
	add("A grey square is even", rule.Even{})
	add("A chevron points to the smaller of two neighbours", rule.Minimum{}, rule.Maximum{}, rule.GreaterThan{})
	add("Cells with a white dot between them differ by 1, or as marked", rule.WhiteDot{})
	add("Of two cells with a black dot between them, one is twice the other, or as many times as marked", rule.BlackDot{})
	add("Cells with an X between them add up to 10", rule.X{})
	add("Cells with a V between them add up to 5", rule.V{})
	add("A number with an arrow outside the grid is the sum of that diagonal", rule.LittleKiller{})
	add("A plain number outside is the sum of the cells between the least and the greatest of its row or column", rule.Sandwich{})
	add("A circled number outside is the sum of the first X cells from there, where X is the first of them", rule.XSum{})
	add("A boxed number outside counts the cells from there that are greater than all before them", rule.Skyscraper{})
	add("A number outside in a dashed box is the first from there that is less than one before it", rule.HiddenSkyscraper{})
	add("A number outside in a diamond is in the Xth cell from there, where X is in the first", rule.NumberedRoom{})
	add("The numbers in a small circle are all in the cells around it", rule.Quad{})
	add("A green cell in row r names the row that has r in its column", rule.Indexing{Index: rule.RowIndex})
	add("A blue cell at place p of its box names the place that has p in that box", rule.Indexing{Index: rule.BoxIndex})
	add("A red cell in column c names the column that has c in its row", rule.Indexing{})
	const ranks = "Read each row and column from both ends as a number; #n marks the nth smallest"
	add(ranks+", which may tie", rule.FullRank{MayTie: true})
	add(ranks+", which ties with no other", rule.FullRank{})
	return all
})

// lookOf returns that of a rule, which is zero if the rule is not drawn.
func lookOf(r sudoku.Rule) look {
	switch r := r.(type) {
	case rule.Pair:
		return tableLook(r, "neighbours")
	case rule.PairX:
		return tableLook(rule.Pair(r), "all pairs")
	case rule.Quad:
		if len(r.Values) > maxQuad {
			return look{}
		}
	}
	if i := slices.IndexFunc(looks(), func(l look) bool { return board.Fits(r, l.pattern) }); i >= 0 {
		return looks()[i]
	}
	return look{}
}

// tableLook picks a colour by the table, so that lines with one relation look alike.
func tableLook(r rule.Pair, between string) look {
	inks := [...]struct {
		name string
		hex  uint32
	}{{"brown", 0xb98a5e}, {"olive", 0xa6ad4a}, {"crimson", 0xe0708f}, {"slate", 0x7f98ad}, {"purple", 0xa878c8}, {"green", 0x62b382}, {"amber", 0xe8a33d}}
	hash := uint64(0)
	for _, row := range r.Table {
		hash = (hash*31 + uint64(row)) % 65521
	}
	ink := inks[hash%uint64(len(inks))]
	return look{r, rgb(ink.hex), narrow, fmt.Sprintf("Beaded %s line: %.40s, on %s", ink.name, cmp.Or(r.Name, "a relation"), between)}
}

// partsOf returns those of a rule that is drawn, and none of another, which may be of any type.
func partsOf(r sudoku.Rule) board.Parts {
	if lookOf(r).legend == "" {
		return board.Parts{}
	}
	return board.PartsOf(r)
}
