package format

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
)

func savedFile(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/saved/" + name)
	require.NoError(t, err)
	return string(text)
}

// drawSamurai writes 369 cells as rows, with some text for each blank, for each hole, after each cell and after every third.
func drawSamurai(cells, blank, hole, between, afterBox string) string {
	var text strings.Builder
	for row := range draft.SamuraiSide {
		var line string
		for col := range draft.SamuraiSide {
			if cell := draft.Samurai().Cell(row, col); cell == sudoku.NoCell {
				line += hole
			} else {
				line += strings.ReplaceAll(cells[cell:][:1], ".", blank)
			}
			if col < draft.SamuraiSide-1 {
				line += between + strings.Repeat(afterBox, col%3/2)
			}
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func TestSamuraiAsPeopleTypeIt(t *testing.T) {
	r := readText(t, savedFile(t, "multigrid-field-1.json"), Settings{}).records[0]
	require.NoError(t, r.Puzzle.Verify(r.Stated))
	cells, answer := r.Puzzle.Clues.String(), string(r.Alphabet.AppendGrid(nil, r.Stated))
	require.Len(t, cells, draft.SamuraiCells)
	texts := []string{cells, zeros(cells), "[[" + strings.ReplaceAll(strings.TrimSpace(drawSamurai(cells, "0", "-1", ",", "")), "\n", "],\n[") + "]]"}
	for _, blank := range []string{".", "0", "*", "-", "_"} {
		for _, hole := range []string{"", " ", blank, "x", "#"} {
			texts = append(texts, drawSamurai(cells, blank, hole, "", ""), drawSamurai(cells, blank, hole, " ", ""))
		}
		texts = append(texts, drawSamurai(cells, blank, " ", "", " "), drawSamurai(cells, blank, " ", " ", "| "), drawSamurai(cells, blank, "", ",", ""))
	}
	spaces := drawSamurai(cells, ".", " ", " ", " ")
	rows := strings.SplitAfter(spaces, "\n")
	var banded string
	for i, row := range rows {
		banded += row + strings.Repeat("\n", i%3/2)
	}
	texts = append(texts, banded, strings.ReplaceAll(strings.TrimSpace(banded), "\n\n", "\n------+-------+------\n")+"\n", strings.ReplaceAll(drawSamurai(cells, ".", "x", "", ""), "\n", ""))
	for _, text := range texts {
		expectDigest(t, text, Settings{}, cells)
		expectDigest(t, "Samurai 1\n"+text+"\n\nSamurai 2\n"+text, Settings{}, cells+" "+cells)
	}
	expectDigest(t, "Puzzle:\n"+spaces+"\nSolution:\n"+drawSamurai(answer, "", " ", "", ""), Settings{}, cells+"=")
	expectDigest(t, cells+","+answer, Settings{}, cells+"=")
	expectLines(t, strings.Replace(drawSamurai(cells, ".", "x", "", ""), "xxx", "x1x", 1), Settings{}, `!"1" at r1c11 is in a hole`)
	expectLines(t, strings.Join(rows[:20], ""), Settings{}, "!a Samurai has 21 rows, not 20")
	expectLines(t, strings.Join(rows[:15], "")+"1"+strings.Join(rows[15:], ""), Settings{}, "!row 16 of a Samurai has 19 cells, not 18")
}

func TestBoardsReadBack(t *testing.T) {
	samurai := readText(t, savedFile(t, "multigrid-field-1.json"), Settings{}).records[0]
	marked := samurai
	marked.Puzzle.Marks = make([]sudoku.ValueSet, draft.SamuraiCells)
	for cell := range marked.Puzzle.Marks {
		marked.Puzzle.Marks[cell] = sudoku.SetOf(samurai.Stated[cell], 1)
	}
	records := []Record{samurai, marked}
	for _, text := range []string{
		".Shape~4x4~0-3.~R1C1_0\t0123230110323210", "puzzle,solution\n.Shape~4x6.~R1C1_1,123456456123231564564231", ".Shape~4x4~12.~R1C1_12\tC234341221434321",
		".Shape~4x4.Var~A~~2.~R1C1_1~VA1_2\t1234341221434321", "0..3............ .Shape~4x4~0-3", `{"grid":"1......................1","iss":".Shape~4x6"}`,
		"1.....\n......\n......\n.....1\n\n.Shape~4x6", ".Shape~4x6\n1 . . . . .\n. . . . . .\n. . . . . .\n. . . . . 1", ".Shape~4x4~0-3\n\n0...\n....\n....\n...3",
		`{"grid":[[1,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,1]],"iss":".Shape~4x6"}`,
	} {
		r := readText(t, text, Settings{}).records[0]
		require.NoError(t, r.Err, text)
		require.NoError(t, r.StatedErr, text)
		require.NotZero(t, r.Puzzle.Clues[0], text)
		require.Equal(t, strings.Contains(text, "\t") || strings.Contains(text, "solution"), r.Stated != nil, text)
		records = append(records, r)
	}
	for _, r := range records {
		for _, format := range []Format{Line, Grid, CSV, JSON, Pencilmarks} {
			text := write(t, format, r)
			back := readText(t, text, Settings{}).records[0]
			require.NoError(t, back.Err, text)
			assert.Equal(t, r.Puzzle.Shape.Board(), back.Puzzle.Shape.Board(), text)
			assert.Equal(t, write(t, Line, r), write(t, Line, back), text)
			if format == CSV || format == JSON {
				assert.Equal(t, r.Stated, back.Stated, text)
			}
		}
	}
}

func TestListsOfCages(t *testing.T) {
	const want = ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~4~R4C4"
	for _, cages := range []string{
		`[{"cells":[[0,0],[0,1]],"sum":3},{"sum":4,"cells":[[3,3]]}]`, `[{"cells":[[1.0,"1"],[1,2]],"total":"3"},{"total":4,"cells":[[4,4]]}]`,
		`[{"id":1,"cells":["r1c1","R1C2"],"value":3},{"value":4,"cells":[{"row":3,"col":3}]}]`, `[{'cells': [(0, 0), (0, 1)], 'sum': 3}, {'cells': [(3, 3)], 'sum': 4}]`,
	} {
		for _, form := range []string{`{"puzzle":"................","type":"killer","cages":%s}`, `{"cages":%s,"size":4}`, `[{"grid_size":4,"cages":%s}]`} {
			expectDigest(t, fmt.Sprintf(form, cages), Settings{}, want)
		}
		expectDigest(t, "puzzle,cages\n0000000000000000,\""+strings.ReplaceAll(cages, `"`, `""`)+`"`, Settings{}, want)
		expectDigest(t, `{"size":4,"cages":`+cages+`,"solution":"1243342121343214"}`, Settings{}, want+"=")
	}
	expectLines(t, `{"size":4,"cages":[{"cells":[[0,4]],"sum":3}]}`, Settings{}, "!cage 1 has the cell [0, 4]")
}

func FuzzCageLists(f *testing.F) {
	fuzzReader(f, func(text string) bool { return strings.Contains(text, "cages") }, savedFile(f, "killer-cage-list-1.json"),
		`{"size":4,"cages":[{"cells":["r1c1",{"row":0,"col":1},[1,1]],"sum":3}]}`)
}

func FuzzSamurai(f *testing.F) {
	fuzzReader(f, func(string) bool { return false },
		savedFile(f, "samurai-holes-1.txt"), savedFile(f, "samurai-ragged-1.txt"), savedFile(f, "multigrid-field-1.json"))
}
