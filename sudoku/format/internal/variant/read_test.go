package variant

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/fpuzzles/lzstring"
	"example.com/exactcover/sudoku/rule"
)

type (
	cells = []sudoku.Cell
	rules = []sudoku.Rule
)

// document returns f-puzzles JSON for a 6x6 grid, given its first cell and further keys.
func document(firstCell, keys string) string {
	row := "[{},{},{},{},{},{}]"
	return `{"size":6,"grid":[[{` + firstCell + `},{},{},{},{},{}]` + strings.Repeat(","+row, 5) + "]" + strings.TrimSuffix(","+keys, ",") + "}"
}

func keys(text string) string { return document("", text) }

var sudoCueKiller = "3x3:d:k:769:769:" + strings.Repeat("0000:", 77) + "4354:4354:"

// spellings are those whose reading the counted puzzles do not settle.
var spellings = map[string]rules{
	".Cage~~R1C1~r1c2 .Whisper~R1C1~R2C1.": {rule.Cage{Cells: cells{0, 1}}, rule.Whisper{Difference: 5, Cells: cells{0, 9}}},
	".Cage~9~R1C1~R1C2~R1C2":               {rule.Cage{Cells: cells{0, 1}}, rule.Sum{Sum: 9, Cells: cells{0, 1, 1}}},
	"..Diagonal~1.Diagonal~-1.AntiKing":    {rule.Diagonal{Rising: true}, rule.Diagonal{}, rule.AntiKing{}},
	".Shape~6x6.Windoku":                   {rule.AllDifferent{Cells: cells{7, 8, 9, 13, 14, 15}}},
	`".AntiKing"`:                          {rule.AntiKing{}},
	".Shape~5x5.Jigsaw~aaaabacbbbcccdbcedddeeeed.RegionSumLine~R1C1~R2C2": {rule.RegionSumLine{Cells: cells{0, 6}}, rule.NoBoxes{}},
	".AntiKnight.Windoku":                       {rule.AntiKnight{}, rule.Windoku{}},
	".GreaterThan~R1C2~R1C1~R2C1":               {rule.GreaterThan{A: 1, B: 0}, rule.GreaterThan{A: 0, B: 9}},
	".PillArrow~2~R1C2~R1C1~R2C1~R3C1":          {rule.PillArrow{Pill: cells{0, 1}, Shaft: cells{9, 18}}},
	".Sum~0_=_1_1_-2~R1C1~R1C2~R1C3":            {rule.Sum{Cells: cells{0, 1, 2}, Weights: []int{1, 1, -2}}},
	".Shape~16x16.Thermo~RaCg~RGCA.XSum~C12~~9": {rule.Thermo{Cells: cells{159, 249}}, rule.XSum{Sum: 9, View: rule.View{From: rule.Bottom, Index: 11}}},
	".Shape~4x4~1-4.Pair~-~_a%2Eb~R1C1~R1C2~~R2C1~R2C2.BinaryX~-~R1C1~R1C2": {
		rule.Pair{Name: "a.b", Table: rule.Table{0b1110, 0b11, 0, 0}, Cells: cells{0, 1}},
		rule.Pair{Name: "a.b", Table: rule.Table{0b1110, 0b11, 0, 0}, Cells: cells{4, 5}},
		rule.PairX{Table: rule.Table{0b1111, 0b11, 0, 0}, Cells: cells{0, 1}}},
	".Shape~4x4.Jigsaw~4x4~aaabcabbccdbcddd":            {rule.Jigsaw{Regions: []int{0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}}},
	".Shape~4x4.NoBoxes.Jigsaw~0001000100010001":        {rule.AllDifferent{Cells: cells{3, 7, 11, 15}}, rule.NoBoxes{}},
	"https://sigh.github.io/Solver/?q=.V%7ER1C1%7ER1C2": {rule.V{A: 0, B: 1}},

	sudoCueKiller: {rule.Diagonal{Rising: true}, rule.Diagonal{}, rule.Cage{Sum: 3, Cells: cells{0, 1}}, rule.Cage{Sum: 17, Cells: cells{79, 80}}},
	".v,000000" + ">j<000000" + "'^`00000a" + strings.Repeat("0", 53) + "<": {
		rule.Cage{Sum: 45, Cells: cells{0, 1, 2, 9, 10, 11, 18, 19, 20}}, rule.Cage{Sum: 36, Cells: cells{26}}, rule.Cage{Cells: cells{79, 80}}},

	keys(`"diagonal+":true,"diagonal-":false,"nonconsecutive":true,"negative":["ratio","xv"],"lockout":[]`): {
		rule.Diagonal{Rising: true}, rule.StrictWhiteDots{}, rule.StrictBlackDots{}, rule.StrictXV{}},
	keys(`"killercage":[{"cells":["R1C1"],"value":4}],"killercage":[{"cells":["R2C1","R2C2"],"value":""}]`): {
		rule.Cage{Sum: 4, Cells: cells{0}}, rule.Cage{Cells: cells{6, 7}}},
	keys(`"whispers":[{"lines":[["R1C1","R1C2"],["R2C1","R2C2"]]},{"lines":[["R3C1","R3C2"]],"value":"4"}]`): {
		rule.Whisper{Difference: 3, Cells: cells{0, 1}}, rule.Whisper{Difference: 3, Cells: cells{6, 7}}, rule.Whisper{Difference: 4, Cells: cells{12, 13}}},
	keys(`"arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C2","R2C2","R3C2"],["R1C1","R2C1"]]}]`): {
		rule.PillArrow{Pill: cells{0, 1}, Shaft: cells{7, 13}}, rule.PillArrow{Pill: cells{0, 1}, Shaft: cells{6}}},
	keys(`"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}],"xv":[{"cells":["R1C1","R2C1"]},{"cells":["R1C1","R2C1"],"value":"v"}]`): {
		rule.BlackDot{A: 0, B: 1, Ratio: 3}, rule.V{A: 0, B: 6}},
	keys(`"sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R0C3"}],"xsum":[{"cell":"R3C7","value":"6"}],"skyscraper":[{"cell":"R7C6","value":"2"}]`): {
		rule.Sandwich{View: rule.View{From: rule.Top, Index: 1}}, rule.XSum{Sum: 6, View: rule.View{From: rule.Right, Index: 2}},
		rule.Skyscraper{Count: 2, View: rule.View{From: rule.Bottom, Index: 5}}},
	keys(`"littlekillersum":[{"cell":"R2C0","direction":"UR","value":"4"}]`): {rule.LittleKiller{Sum: 4, First: 0, Direction: rule.UpRight}},
	keys(`"clone":[{"cells":["R1C1"],"cloneCells":["R3C3"]},{"cells":["R5C5"],"cloneCells":["R1C1"]}],"minimum":[{"cell":"R1C1"},{"cell":"R1C2"}]`): {
		rule.Minimum{Cells: cells{0, 1}}, rule.SameValues{Sets: []cells{{0}, {14}, {28}}}},
	keys(`"slowthermometer":[{"lines":[["R1C1","R2C2"]]}],"nabner":[{"lines":[["R1C1","R2C2","R1C1"]]}],"modularline":[{"lines":[["R1C1","R2C2"]]}],` +
		`"doublearrow":[{"lines":[["R1C1","R2C2","R3C3"]]}],"rowindexer":[{"cells":["R1C1"]}],"boxindexer":[{"cells":["R1C2"]}]`): {
		rule.SlowThermo{Cells: cells{0, 7}}, rule.Nabner{Cells: cells{0, 7}}, rule.Modular{Modulus: 3, Cells: cells{0, 7}},
		rule.DoubleArrow{Cells: cells{0, 7, 14}}, rule.Indexing{Index: rule.RowIndex, Cells: cells{0}}, rule.Indexing{Index: rule.BoxIndex, Cells: cells{1}}},
}

func TestSpellings(t *testing.T) {
	for text, want := range spellings {
		assert.Equal(t, want, read(t, text).Puzzle.Shape.Rules(), text)
	}
}

func TestCluesAndMarks(t *testing.T) {
	p := read(t, ".~R1C1_5~R1C2_2_4_6~R1C3_1.~R1C2_4_6_8~R1C3_2").Puzzle
	assert.Same(t, sudoku.Classic(), p.Shape)
	assert.Equal(t, []sudoku.ValueSet{sudoku.SetOf(5), sudoku.SetOf(4, 6), 0}, []sudoku.ValueSet{p.Allowed(0), p.Allowed(1), p.Allowed(2)})

	for cell, want := range map[string]sudoku.ValueSet{
		`"value":3,"given":true`: 0b100, `"givenPencilMarks":[1.0,"2"]`: 0b11, `"value":3`: 0b111111, `"value":3,"given":true,"givenPencilMarks":[1]`: 0b100, `"centerPencilMarks":[1],"givenPencilMarks":null`: 0b111111,
	} {
		assert.Equal(t, want, read(t, document(cell, "")).Puzzle.Allowed(0), cell)
	}
}

var faults = map[string]string{
	".Or.Doubler~R1C1.End.Fog~1":         `unsupported rules "Doubler", "Fog"`,
	".Shape~4x6~3":                       "too few values",
	".Shape~9x9~2-10":                    `unsupported Shape "9x9~2-10"`,
	".Shape~17x17":                       "1 to 16 rows",
	".Or.Cage~3~R1C1":                    "Or: it has no End",
	".Cage~3~R1C1.End":                   "no block is open",
	".Or.AntiKing.End":                   "AntiKing: it cannot be inside Or",
	".StrictXV.Or.V~R1C1~R1C2.End":       "one of its marks inside an Or",
	".Shape~4x4.GlobalEntropy":           "it needs 9 values",
	".Var~A~~2000":                       "at most 2048 cells",
	".Var~A.Var~A":                       "a name of its own",
	".Var~A~~2.Thermo~VA1~VA3":           `"VA3" is not a cell`,
	".Replicate~AE.Thermo~R1C1~R1C2.End": "a copy by Replicate of r1c2 is not among",
	".Replicate~B.XSum~R1~5~.End":        "cannot move a clue",
	".ChaosArrow~R1C1":                   "no ChaosConstruction",
	".Regex~%5C1~R1C1":                   "is not a value of the grid",
	".Regex~%281~R1C1":                   "missing closing )",
	".Regex~%28%2E?%29{900}" + strings.Repeat("~R1C1~R2C2", 25):   "Regex at r1c1: the rules up to here are too large",
	".NFA~VgGv_wQgxBRhyCf_RTVW~R1C1":                              "cut short",
	strings.Repeat(".And", 31) + ".~R1C1_1":                       "limit exceeded: blocks are nested more than 30 deep",
	strings.Repeat(".Replicate~_", 9) + strings.Repeat(".End", 9): "limit exceeded: the copies of Replicate",
	".Shape~4x4.Shape~6x6":                                        "4x4 and 6x6",
	".Shape~6x6.~R1C1_7":                                          "Given: 7 is not a value from 1 to 6",
	".~R1C1":                                                      "R1C1 has no value",
	".Thermo~R1C1~R10C1":                                          `Thermo: "R10C1" is not a cell of a 9x9 grid`,
	".Cage~R1C1~R1C2":                                             `Cage: "R1C1" is not a whole number`,
	".WhiteDot~R1C9~R2C1":                                         "r1c9 shares a side with none",
	".AntiKnight~2":                                               `"2" is one argument too many`,
	".Quad~R9C1~1":                                                "not the top left of four cells",
	".LittleKiller~9~R5C5":                                        "no diagonal starts at r5c5",
	".Sandwich~9~R10":                                             "not a row or a column",
	".SameValues~2~R1C1~R2C2~R3C3":                                "3 cells do not make 2 sets",
	".Pair~!~R1C1~R1C2.~R1C1_1":                                   "not the key of a table",
	".Shape~4x4.Jigsaw~0001112222233333":                          "do not have 4 cells each",
	strings.Repeat(".V~R1C1~R1C2", 20_001):                        "limit exceeded: more than 20000 rules",
	".Renban" + strings.Repeat("~R1C1", 1025):                     "limit exceeded: a rule lists more than 1024 cells",
	strings.Repeat(strings.TrimRight(lzstring.Compress(keys("")), "=")+" ", 2): "more text follows the payload",
	"3x3::k:769:769:": "2 numbers, not 81",
	strings.Replace(sudoCueKiller, "769", "1025", 1): "a second sum",
	"><" + strings.Repeat("9", 79):                   "the arrows from r1c1 of a killer lead to no sum",
	"9<" + strings.Repeat("v", 79):                   "lead to no sum",

	keys(`"sweeper":[{}],"negative":["difference"]`):                                   `unsupported rules "sweeper", "negative difference"`,
	document(`"doubler":true`, ""):                                                     `unsupported rule "doubler"`,
	document(`"region":1`, ""):                                                         "the region at R1C1 has 7 cells, not 6",
	keys(`"killercage":[{"cells":["R1C1"],"value":"<5"}]`):                             `killercage: the value "<5" is not a whole number`,
	keys(`"killercage":[{"cells":"R1C1"}]`):                                            "killercage: unexpected string in cells",
	keys(`"renban":[{"cells":["R1C1","R1C2"]}]`):                                       `renban: it has no "lines"`,
	keys(`"odd":[{"cell":"R7C1"}]`):                                                    `odd: "R7C1" is not a cell of a 6x6 grid`,
	keys(`"xsum":[{"cell":"R0C0","value":"3"}]`):                                       "not beside a row or a column",
	keys(`"arrow":[{"cells":["R1C1"],"lines":[["R2C2","R3C3"]]}]`):                     "does not start in its bulb",
	`{"size":4,"grid":[[{}],[{}],[{}],[{}]]}`:                                          "unsupported shape: the grid has 4 rows, but row 1 has 1 cells",
	lzstring.Compress(keys(""))[:40]:                                                   "the payload is cut short",
	lzstring.Compress(keys(`"title":"` + strings.Repeat("x", fpuzzles.MaxText) + `"`)): "limit exceeded",

	"https://sudokupad.app/abcd123456":                        "dlx fetches nothing",
	"https://app.crackingthecryptic.com/sudoku/sclAbcd123":    "dlx fetches nothing",
	"https://www.f-puzzles.com/?id=abcd1234":                  "dlx fetches nothing",
	"tinyurl.com/abcd1234":                                    "dlx fetches nothing",
	"https://sudokupad.app/scl" + lzstring.Compress(keys("")): "scl notation holds a drawing",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range faults {
		assert.True(t, Starts(text) || StartsJSON([]byte(text)), "%.200s", text)
		_, err := Read(text, sudoku.Layout{})
		assert.ErrorContains(t, err, want)
		assert.Equal(t, strings.Contains(want, "fetches"), IsShortLink(text), want)
	}
}

func TestEveryKindOfLinkHoldsThePuzzle(t *testing.T) {
	payload := lzstring.Compress(keys(`"title":"A title that gives the payload a plus and a slash ~~~~~~ ?????","antiking":true,"solution":[` + strings.Repeat("1,", 35) + "2]"))
	require.Contains(t, payload, "+")
	require.Contains(t, payload, "/")
	for _, text := range []string{
		payload, "fpuzzles" + payload, strings.ReplaceAll(payload, "+", " "), strings.ReplaceAll(payload, "/", "-"),
		"https://www.f-puzzles.com/?load=" + payload, "f-puzzles.com/?load=" + url.QueryEscape(payload),
		"https://sudokupad.app/fpuz" + payload + "?setting-nogrid=1", "https://beta.sudokupad.app/fpuzzles" + url.QueryEscape(payload) + "#top",
		"Play it here: https://www.f-puzzles.com/?load=" + payload + ". Have fun!", "[Play](https://sudokupad.app/fpuz" + payload + ")",
		"https://player.example/a/fpuzzles" + payload, "http://localhost:8080/?load=" + payload, "https://x.example/#/fpuz" + payload,
		"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles" + payload,
	} {
		r := read(t, text)
		assert.Equal(t, rules{rule.AntiKing{}}, r.Puzzle.Shape.Rules(), text)
		assert.Contains(t, r.Label, "A title")
		assert.Len(t, r.Stated, 36)
	}
}

func TestWordsBesideAPuzzleAreItsLabel(t *testing.T) {
	for _, text := range []string{".AntiKing # Number 1", sudoCueKiller + "  Number 1", "Number 1 " + sudoCueKiller} {
		assert.Equal(t, "Number 1", strings.TrimSpace(read(t, text).Label))
	}
}

func TestUnreadParts(t *testing.T) {
	const line, back = `"lines":[["R1C1","R1C2"]]`, `"lines":[["R1C2","R1C1"]]`
	for text, want := range map[string]string{
		keys(`"ruleset":"Normal sudoku rules apply.","cage":[],"author":"King","remarks":"Have fun!","metadata":{"title":"T","id":7,"tags":["easy"],"by":{"name":"A"}}`): "",
		keys(`"renban":[{` + line + `}],"line":[{` + back + `,"fromConstraint":"Renban"},{` + line + `}]`):                                                               "",
		keys(`"line":[{` + line + `}],"lockout":[{` + line + `}],"rectangle":[{"cells":["R1C2"]}]`):                                                                      "",
		keys(`"xsum":[{"cell":"R0C1","value":"3"}],"text":[{"cells":["R0C1"],"value":"3","fromConstraint":"X Sum"}]`):                                                    "",
		keys(`"negative":["foglight"],"cage":[{"cells":["R1C1"],"value":"FOW"},{"value":"msgcorrect: Well done"}]`):                                                      "",
		keys(`"littlekillersum":[{"cell":"R2C0","direction":"UR","value":"?"},{"cell":"R2C0","direction":"UR","value":"0"}]`):                                            "",

		keys(`"ruleset":"Cells in circles are prime."`):                                     "ruleset",
		keys(`"metadata":{"rules":"Fog. Lines are prime."}`):                                "rules",
		keys(`"cage":[{"value":"rules: Lines are prime."}]`):                                "rules",
		keys(`"cage":[{"cells":["R1C1"],"value":"7"}]`):                                     "cage",
		keys(`"metadata":{"norowcol":true,"rules":["No primes"],"dots":[[1,2]]}`):           "norowcol, rules, dots",
		keys(`"remarks":"r1c1 is odd"`):                                                     "remarks",
		keys(`"circle":[{"cells":["R1C1"]}]`):                                               "circle",
		keys(`"line":[{` + line + `,"fromConstraint":"Renban"}]`):                           "line",
		keys(`"thermometer":[{` + line + `}],"line":[{` + line + `}]`):                      "line",
		keys(`"nabner":[{` + line + `}],"line":[{` + line + `,"fromConstraint":"Renban"}]`): "line",
		keys(`"xv":[{"cells":["R1C1","R1C2"]}]`):                                            "xv",
		document(`"c":"#FFFFB0"`, ""):                                                       "colours",
	} {
		assert.Equal(t, want, strings.Join(read(t, text).Unread.Names(), ", "), text)
	}
}

func TestStatedSolutions(t *testing.T) {
	digits := strings.Repeat("123456", 6)
	commas := strings.Join(strings.Split(digits, ""), ",")
	for _, text := range []string{
		`"solution":[` + commas + `]`, `"solution":"` + commas + `"`, `"solution":"` + digits + `"`, `"metadata":{"solution":"` + digits + `"}`,
		`"cage":[{"value":"solution: ` + digits + `"}]`, `"solution":[` + strings.Repeat("[1,2,3,4,5,6],", 5) + `[1,2,3,4,5,6]]`,
	} {
		assert.Equal(t, digits, read(t, keys(text)).Stated.String(), text)
	}
	assert.ErrorContains(t, read(t, keys(`"solution":"123"`)).StatedErr, "3 cells, not 36")
}

func TestOtherNotationsAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"", ".", strings.Repeat(".", 81), strings.Repeat(".5~", 27), strings.Repeat("5v.", 27), ".Abc", "N4I" + strings.Repeat("G.", 311),
		"# from " + sudoCueKiller, strings.Repeat(".5.", 27) + " " + sudoCueKiller, `{"puzzle": "` + sudoCueKiller + `"}`,
		"https://example.org/sudoku", "sclerosis is a title of more than thirty-two letters",
		`{"size":9,"grid":[[5,3,0]]}`, `{"puzzle":"53..7","odd":1,"ratio":0.5}`, `{"grid":[[{"value":5}]]}`,
	} {
		assert.False(t, Starts(text) || StartsJSON([]byte(text)), text)
	}
}

func TestLayoutOfTheUserIsAdded(t *testing.T) {
	r, err := Read(".Shape~6x6.AntiKing", sudoku.Layout{BoxRows: 3, BoxCols: 2, Diagonal: true})
	require.NoError(t, err)
	assert.Equal(t, sudoku.Layout{BoxRows: 3, BoxCols: 2, Diagonal: true}, r.Puzzle.Shape.Layout())
	_, err = Read(".AntiKing", sudoku.Layout{BoxRows: 2, BoxCols: 2})
	assert.ErrorContains(t, err, "the puzzle is 9x9")
	_, err = Read(".NoBoxes", sudoku.Layout{BoxRows: 3, BoxCols: 3})
	assert.ErrorContains(t, err, "its own regions")
}
