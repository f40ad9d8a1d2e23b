package variant

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/fpuzzles/lzstring"
	"example.com/exactcover/sudoku/format/internal/sudokumaker"
	"example.com/exactcover/sudoku/rule"
)

// made returns the JSON of SudokuMaker for a 4x4 grid with boxes and further constraints.
func made(constraints string) string {
	const boxes = `{"type":0},{"type":1,"regions":[0,0,1,1,0,0,1,1,2,2,3,3,2,2,3,3]},`
	return `{"formatVersion":"1.5.0","puzzle":{"type":"sudoku","size":4,"cells":[],"constraints":[` + strings.TrimSuffix(boxes+constraints, ",") + `]}}`
}

var madeSpellings = map[string]rules{
	`{"type":10,"style":{}},{"type":11},{"type":12},{"type":13,"disabled":true},{"type":14},{"type":4000,"cells":[1]}`: {
		rule.Diagonal{}, rule.Diagonal{Rising: true}, rule.AntiKing{}, rule.DisjointSets{}},
	`{"type":16,"groups":[6,24]},{"type":406,"groups":[10,20],"lines":[[0,1]]}`: {
		rule.Squares{Sets: []sudoku.ValueSet{0b0011, 0b1100}}, rule.Cycle{Sets: []sudoku.ValueSet{0b0101, 0b1010}, Cells: cells{0, 1}}},
	`{"type":100,"cells":[1]},{"type":101,"cells":[2]},{"type":102,"cells":[3]},{"type":103,"cells":[]},{"type":305,"cells":[0,15]},{"type":600,"cells":[4]},{"type":601,"cells":[5]}`: {
		rule.Even{Cell: 1}, rule.Odd{Cell: 2}, rule.Maximum{Cells: cells{3}}, rule.AllDifferent{Cells: cells{0, 15}},
		rule.Indexing{Index: rule.RowIndex, Cells: cells{4}}, rule.Indexing{Index: rule.ColumnIndex, Cells: cells{5}}},
	`{"type":200,"clues":[{"edge":1,"value":1}],"negative":[1]},{"type":201,"clues":[{"edge":13,"value":2}],"negative":[2]},{"type":202,"clues":[{"edge":11,"value":5}],"negative":[10,5]}`: {
		rule.WhiteDot{A: 0, B: 1, Difference: 1}, rule.StrictWhiteDots{}, rule.BlackDot{A: 5, B: 9, Ratio: 2}, rule.StrictBlackDots{}, rule.V{A: 6, B: 7}, rule.StrictXV{}},
	`{"type":300,"slow":true,"thermometers":[[0,5],[3]]},{"type":301,"cages":[{"cells":[0,1],"value":3},{"cells":[2,3],"value":0}]},{"type":302,"groups":[[0,6,9]]}`: {
		rule.SlowThermo{Cells: cells{0, 5}}, rule.Cage{Sum: 3, Cells: cells{0, 1}}, rule.Cage{Cells: cells{2, 3}}, rule.SameValues{Sets: []cells{{0}, {6}, {9}}}},
	`{"type":303,"clues":[{"corner":7,"digits":[1,1]}]},{"type":304,"cages":[{"cells":[0,6,7],"value":"2103"}]}`: {
		rule.Quad{Values: []sudoku.Value{1, 1}, Cells: cells{1, 2, 5, 6}}, rule.ContainExact{Values: []sudoku.Value{1, 1}, Absent: 0b100, Cells: cells{0, 6, 7}}},
	`{"type":401,"minDifference":2,"lines":[[0,1]]},{"type":404,"singleRegionTotals":true,"lines":[[1,2,6,5]]},{"type":405,"lines":[[0,1,2]]},{"type":407,"lines":[[0,1,2]]}`: {
		rule.Whisper{Difference: 2, Cells: cells{0, 1}}, rule.EqualSum{Sets: []cells{{1, 5}, {2, 6}}}, rule.Sequence{Cells: cells{0, 1, 2}}, rule.Lockout{Gap: 2, Cells: cells{0, 1, 2}}},
	`{"type":408,"bulbsWithArrows":[{"bulbCells":[0],"arrows":[[0,4,8]]},{"bulbCells":[3,2],"arrows":[[3,7,11,15]]}]}`: {
		rule.Arrow{Bulb: 0, Shaft: cells{4, 8}}, rule.PillArrow{Pill: cells{2, 3}, Shaft: cells{7, 11, 15}}},
	`{"type":500,"clues":[{"outerCell":0,"diagonal":-1,"value":9},{"outerCell":18,"diagonal":1,"value":4},{"outerCell":1,"diagonal":-1}]}`: {
		rule.LittleKiller{Sum: 9, First: 0, Direction: rule.DownRight}, rule.LittleKiller{Sum: 4, First: 4, Direction: rule.UpRight}},
	`{"type":501,"clues":[{"outerCell":2,"value":0}]},{"type":502,"clues":[{"outerCell":17,"value":3}]},{"type":504,"clues":[{"outerCell":34,"value":1}]}`: {
		rule.Sandwich{View: rule.View{From: rule.Top, Index: 1}}, rule.XSum{Sum: 3, View: rule.View{From: rule.Right, Index: 1}},
		rule.NumberedRoom{Number: 1, View: rule.View{From: rule.Bottom, Index: 3}}},
}

func TestSudokuMakerSpellings(t *testing.T) {
	for constraints, want := range madeSpellings {
		link := "https://sudokumaker.app/?puzzle=" + strings.NewReplacer("/", "-", "+", "%2B", "=", "").Replace(lzstring.Compress(made(constraints)))
		for _, text := range []string{made(constraints), link} {
			r := read(t, text)
			assert.Equal(t, want, r.Puzzle.Shape.Rules(), constraints)
			assert.Empty(t, r.Unread)
		}
	}
}

func countOf(t *testing.T, text string) string {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	result, err := solver.Count(t.Context(), read(t, text).Puzzle, 0)
	require.NoError(t, err)
	return result.Count.String()
}

func TestSudokuMakerBoardsAndBans(t *testing.T) {
	custom := func(board, cells, constraints string) string {
		return fmt.Sprintf(`{"formatVersion":"1.6.0","puzzle":{"type":"custom",%s,"cells":[%s],"constraints":[%s]}}`, board, cells, constraints)
	}
	const pair, ratioDot = `"width":2,"height":1,"maxDigit":4`, `{"type":201,"clues":[{"edge":1,"value":2}],"overrideNegativeDifferences":`
	for text, want := range map[string]string{
		made(""): "288",
		strings.Replace(made(""), `"type":1,`, `"type":1,"disabled":true,`, 1):                                            "576",
		custom(`"width":2,"height":2,"maxDigit":3`, "", ""):                                                               "81",
		custom(`"width":3,"height":2,"minDigit":0,"maxDigit":2`, `{"value":0,"given":true},{"value":1}`, `{"type":2003}`): "4",
		custom(`"width":3,"height":1,"maxDigit":2`, "", `{"type":2003,"areas":[{"x":1,"y":0,"width":2,"height":1}]}`):     "4",
		custom(pair, "", `{"type":200,"clues":[],"negative":[0,3]}`):                                                      "10",
		custom(pair, "", `{"type":202,"clues":[],"negative":[5]}`):                                                        "12",
		custom(pair, "", `{"type":15},`+ratioDot+`true}`):                                                                 "4",
		custom(pair, "", `{"type":15},`+ratioDot+`false}`):                                                                "2",
	} {
		assert.Equal(t, want, countOf(t, text), text)
	}
}

func TestSudokuMakerDoubtsAndFaults(t *testing.T) {
	for constraints, want := range map[string]string{
		`{"type":1000,"definition":{"backend":{"code":"while(1);"}}}`:        "custom constraint",
		`{"type":2000,"lines":[[{"x":1,"y":1}]]},{"type":2002,"symbols":[]}`: "cosmetic lines",
		`{"type":400,"solverIgnored":true,"lines":[[0,1]]}`:                  "renban lines",
		`{"type":1000,"disabled":true}`:                                      "",
	} {
		assert.Equal(t, want, strings.Join(read(t, made(constraints)).Unread.Names(), ", "))
	}
	assert.Equal(t, []string{"comment"}, read(t, strings.Replace(made(""), `"size"`, `"comment":"Corners are prime.","size"`, 1)).Unread.Names())
	for text, want := range map[string]string{
		made(`{"type":777}`):                                       `unsupported rule "SudokuMaker's type 777"`,
		made(`{"type":400,"lines":[],"wraps":true}`):               `unsupported key "wraps", in its renban lines`,
		made(`{"type":400,"lines":[[0,16]]}`):                      "renban lines: 16 is not a cell",
		made(`{"type":200,"clues":[{"edge":0}]}`):                  "the edge 0 is not between two cells",
		made(`{"type":15},{"type":200,"clues":[{"edge":1}]}`):      "a ban on 1, beside a clue of 1",
		strings.Replace(made(""), "1.5.0", "2.0.0", 1):             `unsupported formatVersion "2.0.0"`,
		strings.Replace(made(""), `"size":4`, `"size":1000000`, 1): "1 to 64 rows",
	} {
		_, err := Read(text, sudoku.Layout{})
		assert.ErrorContains(t, err, want)
	}
}

func TestDigitalRootCages(t *testing.T) {
	const grid = `{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"cage":[{"cells":[%s],"value":"DR%d"}]}`
	assert.Equal(t, "48", countOf(t, fmt.Sprintf(grid, `"R1C1","R1C2"`, 3)))
	assert.Equal(t, "288", countOf(t, fmt.Sprintf(grid, `"R1C1","R1C2","R1C3","R1C4"`, 1)))
}

func TestSoloIDs(t *testing.T) {
	for text, want := range map[string]string{
		"2x2:p": "288", "2x2x:p": "48", "2x2r2du:1_2n": "24", "2x2dba:p": "288", "4j:p,ccc_________l": "", "Today's: 2x2:1o": "72",
		"https://example.org/puzzles/js/solo.html#2x2:1o":               "72",
		"4j:p,l____________":                                            "576", // the regions are the rows
		"2x2k:p,a_______________________,3a3_4_3_4_1_2_2_1_4_3_4_3_2_1": "1",
		"2x2k:p,a______________________,3a3_4_3_4_1_2_2_1_4_3_4_3_2_1":  "",
	} {
		if _, err := Read(text, sudoku.Layout{}); want == "" {
			assert.ErrorContains(t, err, "the walls", text)
		} else {
			assert.Equal(t, want, countOf(t, text), text)
		}
	}
	assert.Equal(t, "6x6 with 3x2 boxes", read(t, "3x2:zj").Puzzle.Shape.String())
	for _, z := range []string{"zd", "ze"} { // 30 open edges, with a "z" for 26 and for 25
		assert.Equal(t, "6x6 with jigsaw regions", read(t, "6j:zj,"+z+strings.Repeat("_", 30)).Puzzle.Shape.String())
	}
	for text, want := range map[string]string{"3x3#123456789": "a seed", "2x2:o": "15 cells, not 16", "2x2:5o": "5 is not a value", "2x2k:p": "1 part, not 3"} {
		_, err := Read(text, sudoku.Layout{})
		assert.ErrorContains(t, err, want)
	}
}

// fuzzNotation checks that any text gives an error or a puzzle that fits its shape.
func fuzzNotation(f *testing.F, accepts func(string) bool) {
	f.Fuzz(func(t *testing.T, text string) {
		if !accepts(text) {
			return
		}
		if r, err := Read(text, sudoku.Layout{}); err == nil {
			require.NotErrorIs(t, r.Puzzle.Validate(), sudoku.ErrMalformed)
		} else {
			require.False(t, strings.ContainsAny(err.Error(), "\t\r\n\x1b"), err)
		}
	})
}

func FuzzSudokuMaker(f *testing.F) {
	for constraints := range madeSpellings {
		f.Add(made(constraints))
	}
	f.Add(`{"formatVersion":"1.6.0","puzzle":{"type":"custom","width":3,"height":2,"minDigit":0,"maxDigit":3,"cells":[{"value":0,"given":true}],` +
		`"constraints":[{"type":2003,"areas":[{"x":1,"y":0,"width":2,"height":1}]},{"type":200,"negative":[2]},{"type":14}]}}`)
	fuzzNotation(f, func(text string) bool { return sudokumaker.Starts([]byte(text)) })
}

func FuzzSolo(f *testing.F) {
	for _, name := range []string{"killer", "jigsaw", "plain"} {
		text, err := os.ReadFile("../../testdata/saved/solo-" + name + "-1.txt")
		require.NoError(f, err)
		f.Add(strings.TrimSpace(string(text)))
	}
	f.Add("2x2xk:p,a______________________,3a3_4_3_4_1_2_2_1_4_3_4_3_2_1")
	fuzzNotation(f, HasSoloID)
}
