package format

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// These tests hold the reader to its rule: a record is answered as written, or refused in its place.

func TestNoOtherFieldStandsInForThePuzzle(t *testing.T) {
	for _, form := range []struct{ start, record, between, end string }{
		{"", "@,$S", "\n", ""}, {"", "$S;@", "\n", ""}, {"", "@\t$S", "\n", ""}, {"", "@ $S", "\n", ""}, {"", "@:$S", "\n", ""}, {"", "7,@,$S,easy", "\n", ""}, {"", `"@","$S"`, "\n", ""},
		{"q,a\n", "@,$S", "\n", ""}, {"id\tanswer\tgrid\n", "7\t$S\t@", "\n", ""}, {"id,puzzle\n", "#7,@", "\n", ""},
		{"", `{"q":"@"}`, "\n", ""}, {"", `{"id":7,"q":"@","a":"$S"}`, "\n", ""}, {"", `{"q":"@","solution":"$S"}`, "\n", ""},
		{"[", `"@"`, ",", "]"}, {"[", `["@","$S"]`, ",", "]"}, {`{"all":[`, `{"data":"@"}`, ",", "]}"}, {"[", `{"id":1,"q":{"text":"@"}}`, ",", "]"},
		{"<all>", `<game data="@"/>`, "\n", "</all>"}, {"<all>", `<puzzle>@</puzzle>`, "", "</all>"}, {"<all>", `<item><q>@</q><a>$S</a></item>`, "", "</all>"},
	} {
		for _, cut := range []int{0, 7, 16, 30, 64, 80} {
			for _, place := range []struct{ at, of int }{{0, 3}, {1, 3}, {2, 3}, {70, 80}} {
				if (place.of > 3 || testing.Short()) && cut != 7 || place.of > 3 && testing.Short() {
					continue
				}
				records, want := make([]string, place.of), make([]string, place.of)
				for i := range records {
					records[i], want[i] = strings.ReplaceAll(form.record, "@", puzzle), puzzle
				}
				records[place.at], want[place.at] = strings.ReplaceAll(form.record, "@", puzzle[:cut]), "!"
				t.Run(fmt.Sprint(form.record, cut, place), func(t *testing.T) {
					expectLines(t, fill(form.start+strings.Join(records, form.between)+form.end), Settings{}, want...)
				})
			}
		}
	}
}

func cellsIn(grid, form, separator string) string {
	var cells []string
	for i, c := range zeros(grid) {
		cells = append(cells, strings.NewReplacer("@", string(c), "^", fmt.Sprint(i/9), "~", fmt.Sprint(i%9), "#", fmt.Sprint(i)).Replace(form))
	}
	return strings.Join(cells, separator)
}

func TestEveryRecordKeepsItsPlace(t *testing.T) {
	flat, frame := spread(zeros(puzzle), ",", 1), gridStyles["hodoku"].draw(puzzle)
	holes := strings.ReplaceAll(flat, "0", "")
	wrapped := func(cells string, width int) string {
		return cells[:width] + "\n" + cells[width:3*width] + "\n" + cells[3*width:]
	}
	plus := func(text string) string { return strings.ReplaceAll(text, ".", "+") }
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"labels like comments":     {"name;puzzle\n// a;$P\n| b;$1\n%;$2\n[Easy];$P\n# remark\n#;", []string{puzzle, first, second, puzzle, "!in:7"}},
		"the same, no header":      {"#N/A,$P\n% done,$1\n//x\t$2\n#$P,$S\n# old, $P", []string{puzzle, first, second}},
		"header that starts in #":  {"#,puzzle,box\n1,$P,2x3", []string{"!6x6"}},
		"error in the only column": {"puzzle\n$P\n#REF!\n$1", []string{puzzle, "!#REF!", first}},
		"line of JSON broken off":  {`{"q":"$P"}` + "\n" + `{"q":"....1` + "\n" + `{"q":[[1,` + "\n" + `{"q":"$1"}` + "\n" + `{"q":".`, []string{puzzle, "!in:2", "!in:3", first, "!in:5"}},
		"first line broken off":    {`{"q":"....1` + "\n" + `{"q":"$1"}`, []string{"!in:1", first}},
		"list on several lines":    {`{"all":[` + "\n" + `{"q":"$P"},` + "\n" + `{"q":"$1"}]}`, []string{puzzle, first}},
		"JSON without the key":     {`{"version":2}` + "\n" + `{"id":1,"q":"$P"}` + "\n" + `{"id":2}`, []string{puzzle, "!in:3"}},
		"null in a list":           {`[{"q":"$P"},null,{"q":"$1"}]`, []string{puzzle, "!null", first}},
		"flat array cut":           {"[[" + flat + "],[" + flat[:59] + "],[],[" + flat + "]]", []string{puzzle, "!30 cells", "!", puzzle}},
		"rating above":             {"7.1/1.2/1.2\n" + frame, []string{puzzle}},
		"ratings between":          {frame + "7.1\n" + frame + "SE 9.0, 24 clues\n" + frame + "(24)\n", []string{puzzle, puzzle, puzzle}},
		"rating below bare rows":   {"$G11.9/11.9/3.4\n$G1.2\n", []string{puzzle, puzzle}},
		"rating below spaces":      {gridStyles["spaces, wide"].draw(first) + "7.1/1.2/1.2", []string{first}},
		"rating below a sheet":     {sheet.draw(first) + "7.1", []string{first}},
		"note in the margin":       {strings.Replace(frame, "|\n", "|   SE 7.1, from the Sunday paper\n", 2), []string{puzzle}},
		"wrapped array":            {"[" + wrapped(flat, 26) + "]", []string{puzzle}},
		"wrapped nulls":            {"p = [" + strings.Replace(strings.ReplaceAll(flat, "0", "null"), "4,", "4,\n", 3) + "]", []string{puzzle}},
		"wrapped call":             {"m <- matrix(c(" + wrapped(flat, 30) + "), nrow=9)", []string{puzzle}},
		"wrapped tuple":            {"(" + wrapped(flat, 30) + ")", []string{puzzle}},
		"wrapped, no brackets":     {spread(flat[:120], "\n", 40) + "\n" + flat[120:160] + "\n" + flat[160:], []string{puzzle}},
		"holes":                    {"g = [" + wrapped(holes, 20) + "]", []string{puzzle}},
		"rows with holes":          {"[" + style{row: "[" + sheet.row + "],"}.draw(second) + "]", []string{second}},
		"plus in a line":           {plus(puzzle) + "\n" + plus(spread(first, " ", 1)), []string{puzzle, first}},
		"plus in rows":             {plus(bare.draw(second)) + "\n" + style{row: list("c", " ", 9), blank: "+"}.draw(second), []string{second, second}},
		"plus in a frame":          {framed("| c c c | c c c | c c c |", "+", "+-------+-------+-------+").draw(second), []string{second}},
		"keyed by cell":            {"{" + cellsIn(puzzle, `"r^c~": @`, ",") + "}\n{" + cellsIn(first, `#: @`, ",") + "}", []string{puzzle, first}},
		"keyed as by Norvig":       {"{" + strings.NewReplacer("<0", "A", "<1", "B", "<2", "C", "<3", "D", "<4", "E", "<5", "F", "<6", "G", "<7", "H", "<8", "I").Replace(cellsIn(puzzle, `'<^~': '@'`, ",")) + "}", []string{puzzle}},
		"keys out of order":        {`{"b":{"1":{"0":0,"1":0,"2":0,"3":0},"0":{"3":4,"1":3,"2":0,"0":1},"2":[0,2,0,0],"3":[4,1,0,2]}}`, []string{small}},
		"cells with places":        {`{"cells":[` + cellsIn(puzzle, `{"row":^,"col":~,"value":@}`, ",") + `]}`, []string{puzzle}},
		"clues with places":        {"<g>" + regexp.MustCompile(`<c [^>]*>0</c>`).ReplaceAllString(cellsIn(puzzle, `<c row="^" col="~">@</c>`, ""), "") + "</g>", []string{puzzle}},
		"empty elements":           {"<g>" + strings.ReplaceAll(cellsIn(puzzle, `<square id="#">@</square>`, ""), ">0</square>", "/>") + "</g>", []string{puzzle}},
		"keyed by letter":          {"[" + style{row: `{"A":c,"B":c,"C":c,"D":c},`, blank: "0"}.draw(small) + "]", []string{small}},
		"error for a puzzle":       {"$P,$S\n#N/A,$S\nnot found,$S", []string{puzzle, "!in:2", "!in:3"}},
		"cells by column":          {"<g>" + cellsIn(puzzle, `<c x="^" y="~" value="@"/>`, "") + "</g>", []string{transposed(puzzle)}},
		"an element per cell":      {"<all><g>" + cellsIn(puzzle, `<cell>@</cell>`, "") + "</g><g>" + cellsIn(first, `<cell id="#" v="x">@</cell>`, "") + "</g></all>", []string{puzzle, first}},
		"literals in strings":      {"puzzle\n" + strings.Repeat(`"[[1, 3, *, 4], [*, *, *, *], [*, 2, *, *], [4, 1, *, 2]]"`+"\n", 4), []string{small, small, small, small}},
		"four of them in JSON":     {"[" + list(`"[[1, 3, 0, 4], [0, 0, 0, 0], [0, 2, 0, 0], [4, 1, 0, 2]]"`, ",", 4) + "]", []string{small, small, small, small}},
	} {
		t.Run(name, func(t *testing.T) { expectLines(t, fill(c.text), Settings{}, c.want...) })
	}
}

func transposed(grid string) string {
	cells := make([]byte, len(grid))
	for i := range cells {
		cells[i] = grid[i%9*9+i/9]
	}
	return string(cells)
}

func TestStatedShapes(t *testing.T) {
	for _, fields := range []string{
		`"box":[3,2]`, `"boxRows":3,"boxCols":2`, `"block_width":2`, `"box":{"width":2,"height":3}`, `"subgrid_size":"3x2"`, `"meta":{"box_h":3,"box_w":2}`,
	} {
		got := expectLines(t, `{"puzzle":"`+six+`",`+fields+`}`, Settings{}, six)
		assert.Equal(t, "6x6 with 3x2 boxes", got.records[0].Puzzle.Shape.String(), fields)
	}
	expectLines(t, fill(`{"puzzle":"$P","box_width":2,"box_height":3}`), Settings{}, "!81 cells, but the grid is 6x6")
	assert.True(t, readText(t, fill("puzzle,diagonal\n$P,1"), Settings{}).records[0].Puzzle.Shape.Layout().Diagonal)
	assert.Equal(t, "the clues fit --box 3x2", readText(t, "1.......1"+strings.Repeat(".", 27), Settings{}).records[0].Advice)
	assert.Empty(t, readText(t, six, Settings{}).records[0].Advice)
	for _, size := range []string{"3", "9"} {
		assert.Empty(t, readText(t, fill(size+"\n$G"), Settings{}).notes)
	}
}

func TestMapsOfRegions(t *testing.T) {
	const regions, clues = "000111222000012222001111152333445552333444555633444458663777858666777888666777888",
		".7...4....1....9..4...1.7...5......3..1.....8.....651......38....2.4.6....5..1..."
	maps := strings.NewReplacer("M", bare.draw(regions), "C", bare.draw(clues), "m", regions, "c", clues,
		"L", bare.draw(strings.Map(func(r rune) rune { return r + 'A' - '0' }, regions)), "n", strings.ReplaceAll(regions, "0", "9"))
	for form, puzzles := range map[string]int{
		"M\nC": 1, "C\nM": 1, "CL": 1, "L\nC\nC": 2, "C\nM\nC\nM": 2, "m\nc\nc\nc": 3, "c\nn\nc\nn\nc\nn": 3, "c n\nc n\nc n": 3, "m,c": 1, "[Puzzle]\nC[Regions]\nM": 1,
		"a,b\nc,n\nc,n\nc,n": 3, `{"p":"c","z":"n"}`: 1,
	} {
		got := readText(t, maps.Replace(strings.ReplaceAll(form, "[Regions]", "[REGIONS]")), Settings{})
		require.Len(t, got.records, puzzles, form)
		for _, r := range got.records {
			require.NoError(t, r.Err, form)
			assert.NotNil(t, r.Puzzle.Shape.Layout().Regions, form)
			assert.Equal(t, clues, r.Puzzle.Clues.String(), form)
		}
	}
	expectLines(t, regions, Settings{}, "!--regions")
}

func TestStatedSolutions(t *testing.T) {
	wrong := solution[1:] + solution[:1]
	for _, text := range []string{"$P,$S," + wrong, "$P," + wrong + ",$S", "puzzle,solution,result\n$P," + wrong + ",$S", `{"puzzle":"$P","solution":"` + wrong + `","x":"$S"}`, `{"p":"$P","a":"$S","b":"` + wrong + `"}`} {
		assert.Equal(t, wrong, expectLines(t, fill(text), Settings{}, puzzle).records[0].Stated.String(), text)
	}
	got := readText(t, fill("puzzle,solution,guess\n$P,$S,"+solution[1:]+"\n$P,$S,$P\n$P,$S,no idea\n$P,$S,"), Settings{AnswerColumn: "guess"})
	for i, want := range []string{"80 cells, not 81", "r1c1 is blank", `not a grid: "no idea"`, "<nil>"} {
		assert.Equal(t, want, fmt.Sprint(got.records[i].StatedErr))
		assert.Nil(t, got.records[i].Stated)
	}
}

func TestSavedGamesKeepThePlayersPosition(t *testing.T) {
	for _, text := range []string{":0000:x:+2" + puzzle[1:] + ":::", "[Puzzle]\n$G[State]\n" + bare.draw("2"+puzzle[1:]), "u2" + gridStyles["underscores"].draw(puzzle)[1:]} {
		assert.Equal(t, "2"+puzzle[1:], expectLines(t, fill(text), Settings{}, puzzle).records[0].Played.Clues.String())
	}
	marked := readText(t, "12 u3 0 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n", Settings{}).records[0].Played
	assert.Equal(t, []sudoku.ValueSet{3, 4, 15}, []sudoku.ValueSet{marked.Allowed(0), marked.Allowed(1), marked.Allowed(2)})
}

func TestRowsAreKeptAsWritten(t *testing.T) {
	for _, want := range []Row{{"$Z", "", 0}, {"$P\t$S", "", '\t'}, {`"a;b";$Z`, "name;puzzle", ';'}, {"7,$Z", "id,puzzle", ','}, {`{"q": "$P", "n": 1}`, "", 0}, {"$4", "", 0}} {
		want.Text = fill(want.Text)
		got := readText(t, want.Header+strings.Repeat("\r\n"+want.Text, 5), Settings{KeepRows: true})
		require.Len(t, got.records, 5)
		for _, r := range got.records {
			assert.Equal(t, want, r.Row)
		}
	}
}

func TestGridsPastTheLimitAreToldSo(t *testing.T) {
	for _, size := range []int{65, 70, 100} {
		row := fmt.Sprint(size) + strings.Repeat(",0", size-1)
		for _, text := range []string{list(row, ",", size), list(row, "\n", size), "[" + list("["+row+"]", ",", size) + "]", strings.Repeat(".", size*size)} {
			assert.ErrorContains(t, readText(t, text, Settings{}).records[0].Err, "larger than 64x64", "%.20s", text)
		}
	}
}

func TestUndecodedMarksAskForTheEncoding(t *testing.T) {
	for _, text := range []string{puzzle, bare.draw(puzzle), gridStyles["norvig"].draw(puzzle), "id,puzzle\n1," + puzzle, `["` + puzzle + `"]`} {
		text = strings.ReplaceAll(text, ".", "\xb7")
		expectLines(t, text, Settings{}, "!--encoding")
		expectLines(t, text, Settings{Encoding: "windows-1252"}, puzzle)
	}
}

func TestReadingJunkCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, err := NewReader(io.MultiReader(cancelOnRead(cancel), repeat("junk\n")), "in", Settings{})
	require.NoError(t, err)
	assert.ErrorIs(t, r.ReadBatchContext(ctx, new(Batch), 1), context.Canceled)
}

type cancelOnRead func()

func (cancel cancelOnRead) Read([]byte) (int, error) {
	cancel()
	return 0, io.EOF
}

func TestRowsOf81NumbersAreToldOfTheLimit(t *testing.T) {
	expectLines(t, "10,81"+strings.Repeat(",0", 79), Settings{}, "!larger than 64x64")
}

func TestAnAnswerColumnThatNoRecordHasIsAnError(t *testing.T) {
	text := fill(`{"q":"$P"}` + "\n" + `{"q":"$P","response":null}`)
	assert.ErrorContains(t, readText(t, text, Settings{AnswerColumn: "respnse"}).err, `no record has the field "respnse"`)
	got := readText(t, text, Settings{AnswerColumn: "response"})
	assert.NoError(t, got.err)
	assert.NoError(t, got.records[1].StatedErr)
}
