package format

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

const (
	// second has an empty first row, third an empty first column, and both end in a blank.
	second = "..............94..........86...8.1..83..5..7...7..3..4.4...13..75..9......987..1."
	first  = "9.7.4821.6....1..88......97..3.17.29..1...4..2..6...3...........4..8.6.......3..2"
	small  = "13.4.....2..41.2"
	six    = "24.351...2..6.4.2.1...........4.3.6."
	large  = ".3..G192..E...D.6DB.CA83912.5.E4.E756BFD.A.C..2...19.75.FBD..A.CD.4736BF...2.G.EE9.1D.7...F3.C...F6.2C.8..9E745.28CA.G19..5.B.F." +
		"F7D483..C2.9.E.5....5EG.4.7F63B851..F..7.3B8C.A..B3692.A..15...F1.9..5E.DF4B3.6.7..EBF.4386....1A...1....5G.DF4BB4FDA...29C1E5G7"
)

const hexadecimal, letters Alphabet = "0123456789ABCDEF", "ABCDEFGHIJKLMNOPQRSTUVWXY"

// expectLines checks the records of a text. A wanted line that starts with "!" is part of an error.
func expectLines(t *testing.T, text string, settings Settings, want ...string) result {
	t.Helper()
	got := readText(t, text, settings)
	require.NoError(t, got.err, text)
	lines := append([]string(nil), got.lines...)
	for i := range min(len(want), len(lines)) {
		if part, isError := strings.CutPrefix(want[i], "!"); isError && lines[i][0] == '!' && strings.Contains(lines[i], part) {
			lines[i] = want[i]
		}
	}
	require.Equal(t, want, lines, text)
	require.Equal(t, got, read(t, iotest.OneByteReader(strings.NewReader(text)), "in", settings), "read byte by byte")
	return got
}

func zeros(grid string) string { return strings.ReplaceAll(grid, ".", "0") }

func spread(grid, separator string, every int) string {
	var groups []string
	for ; grid != ""; grid = grid[every:] {
		groups = append(groups, grid[:every])
	}
	return strings.Join(groups, separator)
}

func cellNames(format string) string {
	var names []string
	for cell := range classicCells {
		names = append(names, fmt.Sprintf(format, cell/9+1, cell%9+1))
	}
	return strings.Join(names, ",")
}

// fill puts the test's grids into a template.
var fill = strings.NewReplacer("$P", puzzle, "$Z", zeros(puzzle), "$S", solution, "$1", first, "$2", second,
	"$4", small, "$6", six, "$L", large, "$G", bare.draw(puzzle), "$F", bare.draw(solution)).Replace

func TestRecordsOfOnePuzzle(t *testing.T) {
	hash := "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
	for _, c := range []struct {
		text, label string
		stated      bool
	}{
		{"  $P  ", "", false},
		{"$P $S", "", true},
		{"$S;$P", "", true},
		{`"$Z","$S"`, "", true},
		{"17 $P", "17", false},
		{"#17 $P", "#17", false},
		{"17. $P", "17.", false},
		{"Puzzle #17: $Z", "Puzzle #17", false},
		{"Easter Monster=$P", "Easter Monster", false},
		{"$P ED=9.1/1.2/1.2", "ED=9.1/1.2/1.2", false},
		{"$P // like $1", "like " + first, false},
		{"0000000000000012 $P", "0000000000000012", false},
		{hash + " $P", hash, false},
		{hash + hash + " $P", hash + hash, false},
		{"123e4567-e89b-12d3-a456-426614174000|$P|$S|4.5", "123e4567-e89b-12d3-a456-426614174000 4.5", true},
		{"https://example.com/solver?bd=$Z", "https://example.com/solver?bd", false},
		{"'$Z", "", false},
		{`="$Z"`, "", false},
		{"[code]$P[/code]", "", false},
		{"grid = '$Z'", "grid", false},
		{`solve("$Z")`, "", false},
		{strings.ReplaceAll(puzzle, "...", "…"), "", false},
		{strings.ReplaceAll(puzzle, ".", "-"), "", false},
		{spread(puzzle, " ", 9), "", false},
		{spread(puzzle, "/", 9), "", false},
		{spread(puzzle, "|", 9), "", false},
		{spread(zeros(puzzle), " ", 3), "", false},
		{spread(puzzle, " ", 27), "", false},
		{spread(zeros(puzzle), " ", 1), "", false},
		{spread(zeros(puzzle), ",", 1) + ",", "", false},
		{strings.ReplaceAll(spread(puzzle, "\t", 1), ".", ""), "", false},
		{spread(zeros(puzzle)+solution, ",", 1), "", true},
		{"easy," + spread(zeros(puzzle), ",", 1), "easy", false},
		{"grid = [" + spread(zeros(puzzle), ", ", 1) + "]", "grid", false},
		{"id," + cellNames("r%dc%d") + "\n7," + spread(zeros(puzzle), ",", 1), "7", false},
		{"puzzle\n$P", "", false},
		{"id,puzzle,solution,clues,difficulty\n1,$P,$S,27,2.2", "1", true},
		{"solution;puzzle\n$S;$Z", "", true},
		{"Nr;Aufgabe;Ergebnis\n1;$Z;$S", "", true},
		{"name\tcurrent\tpuzzle\nA b\t$1\t$P", "A b", false},
		{"Weekly set\n\nname,puzzle\n\"Smith, \"\"J\"\"\nand co\",$P\n,\n", `Smith, "J" and co`, false},
		{"id,puzzle\n#1,$P", "#1", false},
		{"puzzle,name\n\"$G\",x", "x", false},
		{"puzzle,name\n\"[" + spread(zeros(puzzle), ", ", 1) + "]\",x", "x", false},
		{"| name | puzzle |\n|---|---|\n| x | $P |", "x", false},
		{"puzzle,solution\n$P,9.83674E+80", "", false},
		{"Puzzle: $P\nSolution: $S", "Puzzle", true},
		{"Puzzle:\n$G\nSolution:\n$F", "Puzzle", true},
		{"[Puzzle]\n$G[Solution]\n$F[State]\n$F", "", true},
		{"puzzle = [\n" + style{row: "[" + sheet.row + "],", blank: "0"}.draw(puzzle) + "]\nsolution = [\n" + style{row: "[" + sheet.row + "],"}.draw(solution) + "]", "puzzle", true},
		{`"$P"`, "", false},
		{`{name: 'x', puzzle: '$P', solution: null}`, "x", false},
		{`puzzle = """` + strings.TrimSpace(gridStyles["stars"].draw(puzzle)) + `"""`, "puzzle", false},
		{`const p = "` + spread(puzzle, "\" +\n  \"", 9) + `";`, "p", false},
		{"problem(1, [" + style{row: "[" + sheet.row + "],", blank: "_"}.draw(puzzle) + "]).", "", false},
		{`["$P"]`, "", false},
		{`[[7, "$P", "$S"]]`, "7", true},
		{`{"id": 7, "mission": "$Z", "solution": "$S", "win_rate": 41.5}`, "7", true},
		{`{"name": "caf\u00e9", "state": "$1", "initialState": "$P", "moves": [[1,2,3],[4,5,6]]}`, "café", false},
		{`{"newboard":{"grids":[{"value":[` + spread(zeros(puzzle), ",", 1) + `],"solution":[` + spread(solution, ",", 1) + `]}],"results":1}}`, "", true},
		{`{"meta": {"uuid": "123e4567-e89b-12d3-a456-426614174000", "at": "2024-03-01T12:00:00.000000Z"}, "data": "$P"}`, "", false},
		{`{"puzzle": {"cells": "$P"}, "solution": {"cells": "$S"}}`, "", true},
		{`{"grid": "` + spread(puzzle, `\n`, 9) + `"}`, "", false},
		{`<games><game id="3"><givens>$Z</givens><answer>$S</answer></game></games>`, "3", true},
		{"<?xml version='1.0' encoding='ISO-8859-1'?><a name='caf\xe9' data='$Z'/>", "café", false},
		{"Caf\xe9 $P", "Caf\xe9", false},
		{"\x1b[31mred\x07\x1b[0m $P", "red", false},
		{"a,b\n$Z,$S.0", "", true},
	} {
		t.Run(c.text[:min(len(c.text), 40)], func(t *testing.T) {
			record := expectLines(t, fill(c.text), Settings{}, puzzle).records[0]
			assert.Equal(t, c.label, record.Label)
			if assert.Equal(t, c.stated, record.Stated != nil) && c.stated {
				assert.Equal(t, solution, record.Stated.String())
			}
		})
	}
}

func TestFilesOfSeveralRecords(t *testing.T) {
	short, empty := puzzle[:80], strings.Repeat(".", 81)
	emptyRow := ",,,,,,,,\n"
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"short line":                  {"$1\n" + short + "\n$2", []string{first, "!in:2: 80 cells, not 81", second}},
		"short first line":            {short + "\n$2", []string{"!in:1: 80 cells", second}},
		"long line":                   {"$1\n$P.\n$2", []string{first, "!82 cells", second}},
		"very short lines":            {"$1\n12345\n003020600\n1.\n$2", []string{first, "!in:2: 5 cells", "!in:3: 9 cells", "!in:4:", second}},
		"many very short lines":       {"$1\n1234\n5678\n9...\n$2", []string{first, "!in:2:", "!in:3:", "!in:4:", second}},
		"cut to a square":             {"$1\n" + puzzle[:64] + "\n" + puzzle[:16] + "\n" + puzzle[:49] + "\n$2", []string{first, "!in:2: 64 cells", "!in:3: 16 cells", "!in:4: 49 cells", second}},
		"wrong symbol":                {"$1\n" + short + "O\n$2", []string{first, `!"O" at r9c9`, second}},
		"wrong separator":             {"$1\n" + puzzle[:40] + " " + puzzle[41:] + "\n$2", []string{first, "!in:2:", second}},
		"words among lines":           {"$1\nnot a puzzle\n$2", []string{first, `!in:2: no puzzle in "not a puzzle"`, second}},
		"headings among lines":        {"Easy\n$1\n\nVery hard\n$2", []string{first, second}},
		"statistics among lines":      {"$1\nNumber of Givens: 26\n$2", []string{first, second}},
		"rules among lines":           {"$1\n" + strings.Repeat("-", 81) + "\n----\n$2", []string{first, second}},
		"empty in dashes":             {strings.Repeat("-", 81) + "\n" + strings.ReplaceAll(first, ".", "-") + "\n" + strings.Repeat("-", 81), []string{empty, first, empty}},
		"rule like a puzzle":          {"$1\n" + strings.Repeat("-", 64) + "\n$2", []string{first, second}},
		"rounded numbers":             {"puzzle,solution\n907048210600001" + zeros(empty[15:]) + "," + solution[:15] + zeros(empty[15:]), []string{"!a spreadsheet turned"}},
		"commented out":               {"#$1\n# $P\n$2", []string{second}},
		"count like a row":            {"1000\n$1\n$2", []string{first, second}},
		"short with a solution":       {short + ",$S\n$P,$S", []string{"!80 cells", puzzle}},
		"empty puzzle column":         {"puzzle,solution\n,$S\n,\n$P,$S\nTotal,2", []string{`!in:2: no puzzle in column "puzzle"`, puzzle, "!in:5:"}},
		"joined tables":               {"quizzes,solutions\n$P,$S\nquizzes,solutions\n$1,", []string{puzzle, first}},
		"decimal comma":               {"a;b\n8,30002E+79;9,83674E+80\n$P;$S", []string{"!a spreadsheet turned the digits into a number", puzzle}},
		"number without a header":     {"8.30002E+79\n$1", []string{"!a spreadsheet turned the digits into a number", first}},
		"two puzzles on a line":       {"$1 $2", []string{"!--column"}},
		"mixed sizes":                 {"$4\n$1\n$6\n$L\n$4\n$4", []string{small, first, six, large, small, small}},
		"small ones with ids":         {"1,$4\n2,$4", []string{small, small}},
		"small ones, one wrong":       {"$4\n7" + small[1:] + "\n$4", []string{small, `!"7" at r1c1`, small}},
		"small ones, many":            {strings.Repeat("$4\n", 999), strings.Fields(strings.Repeat(small+" ", 999))},
		"lines and grids":             {"First:\n$1\nand the next one\n$G\n$2", []string{first, puzzle, second}},
		"grid short of a row":         {bare.draw(first)[10:] + "\n$G", []string{"!in:1: not a square grid: 8 rows of 9 cells", puzzle}},
		"stray blank line":            {bare.draw(first)[:20] + "\n" + bare.draw(first)[20:] + "\n$G", []string{first, puzzle}},
		"sheet, error in a cell":      {strings.Replace(sheet.draw(first), "2,,,6", "2,#DIV/0!,,6", 1), []string{"!r6c2"}},
		"band alone":                  {bare.draw(first)[:30] + "\n$G", []string{"!3 rows of 9 cells", puzzle}},
		"row short of a cell":         {"$G" + bare.draw(first)[:20] + bare.draw(first)[21:] + "$G", []string{puzzle, "!in:12: row 3 has 8 cells, not 9", puzzle}},
		"letters in a row":            {strings.Replace(bare.draw(first), "8......97", "eightfour", 1) + "\n$G", []string{"!r3c1", puzzle}},
		"grids that touch":            {strings.Repeat("$G", 150), strings.Fields(strings.Repeat(puzzle+" ", 150))},
		"sheets a row apart":          {strings.Repeat(sheet.draw(second)+emptyRow, 9), strings.Fields(strings.Repeat(second+" ", 9))},
		"sheets, then spare rows":     {strings.Repeat(sheet.draw(first)+emptyRow, 8) + emptyRow, strings.Fields(strings.Repeat(first+" ", 8))},
		"many sheets":                 {strings.Repeat(sheet.draw(second)+emptyRow, 130), strings.Fields(strings.Repeat(second+" ", 130))},
		"sheet, spare rows":           {emptyRow + sheet.draw(first) + emptyRow + emptyRow, []string{first}},
		"sheet, endless spare rows":   {sheet.draw(first) + strings.Repeat(emptyRow, 5000), []string{first}},
		"sheet, unclear rows":         {sheet.draw(second) + emptyRow, []string{"!ambiguous"}},
		"sheet from B2":               {",,,,,,,,,\n" + style{row: "," + sheet.row}.draw(first), []string{first}},
		"sheet, extra field":          {strings.Replace(sheet.draw(first), "2,,,6", "2,,,,6", 1), []string{"!in:6: row 6 has 10 cells"}},
		"frame knocked askew":         {strings.Replace(gridStyles["spaces, wide"].draw(first), "| 6    ", "| 6 ", 1), []string{"!not aligned"}},
		"json lines":                  {`{"puzzle":"$1"}` + "\n" + `{"puzzle":"12345"}` + "\n" + `{"puzzle":"$2"}{"puzzle":"$P"}`, []string{first, "!in:2:", second, puzzle}},
		"json strings":                {`["$1", "oops", "` + short + `", "$2"]`, []string{first, "!oops", "!80 cells", second}},
		"json small strings":          {`["$4", "$4"]`, []string{small, small}},
		"json by name":                {`{"easy": ["$1", "$2"], "hard": "$P"}`, []string{first, second, puzzle}},
		"json full grids":             {`{"puzzles": ["$1", "$S"]}`, []string{first, solution}},
		"json long list":              {`{"puzzles": [` + list(`{"puzzle":"$P","solution":"$S"}`, ",", 200) + `]}`, strings.Fields(strings.Repeat(puzzle+" ", 200))},
		"json long history":           {`{"puzzle": "$P", "history": [` + list(`"$1"`, ",", 200) + `]}`, []string{puzzle}},
		"json history first":          {`{"history": [` + list(`"$1"`, ",", 3) + `], "puzzle": "$P"}`, []string{puzzle}},
		"json history, then solution": {`{"puzzle": "$P", "history": [` + list(`"$1"`, ",", 70) + `], "solution": "$S"}`, []string{puzzle}},
		"json list of users":          {`{"users": [` + list(`{"puzzle": "$P"}`, ",", 70) + `]}`, strings.Fields(strings.Repeat(puzzle+" ", 70))},
		"json lists side by side":     {`{"puzzles": [` + list(`"$P"`, ",", 70) + `], "solutions": [` + list(`"$S"`, ",", 70) + `]}`, strings.Fields(strings.Repeat(puzzle+" ", 70))},
		"moves after a grid":          {"$G\nI0002\nE03015\nI0108\nI0206\nI0305\n", []string{puzzle}},
		"nearly finished game": {strings.NewReplacer("1", "u1", "2", "u2", "3", "u3", "4", "u4", "5", "u5", "6", "u6", "7", "u7", "8", "u8").Replace(gridStyles["stars"].draw(solution)),
			[]string{strings.NewReplacer("1", ".", "2", ".", "3", ".", "4", ".", "5", ".", "6", ".", "7", ".", "8", ".").Replace(solution)}},
		"O for 0 among grids":             {"$G\n" + style{row: bare.row, blank: "O"}.draw(second) + "\n$G", []string{puzzle, `!"O" at r1c1`, puzzle}},
		"json without its puzzle":         {`[{"puzzle": null, "solution": "$S"}, {"puzzle": "$1"}]`, []string{"!no puzzle", first}},
		"yaml rows":                       {"grid:\n" + style{row: "  - " + bare.row, blank: "."}.draw(second), []string{second}},
		"json, numbers beside the puzzle": {`{"puzzle_data": {"hints": [` + list("12", ",", 51) + `], "puzzle": "$P"}}`, []string{puzzle}},
		"json, empty objects for blanks":  {"[" + strings.TrimSuffix(style{row: "[" + list("c", ",", 9) + "],", blank: "{}"}.draw(second), ",\n") + "]", []string{second}},
		"json, empty lists of notes":      {`{"cells": [` + spread(zeros(puzzle), ",", 1) + `], "marks": [` + list("[]", ",", 81) + `]}`, []string{puzzle}},
		"numbers with exponents":          {style{row: list("c.000000e+00", " ", 9), blank: "0"}.draw(second), []string{second}},
		"sheet, title in the margin":      {",,,,,,,,,\n,Puzzle 7,,,,,,,,\n" + style{row: "," + sheet.row}.draw(first), []string{first}},
		"side by side":                    {strings.ReplaceAll(bare.draw(puzzle), "\n", " 123456789\n"), []string{"!side by side"}},
		"name among lines":                {"$1\nabc123\n$2", []string{first, "!in:2:", second}},
		"numbered lines":                  {"1\n$1\n2\n$P\n3\n$2\n7", []string{first, puzzle, second, "!in:7:"}},
		"sections":                        {"[Puzzle]\n$G[State]\n$F[Colors]\n1,2,3,4\n[Puzzle]\n$G", []string{puzzle, puzzle}},
	} {
		t.Run(name, func(t *testing.T) { expectLines(t, fill(c.text), Settings{}, c.want...) })
	}
}

func TestSheetWithoutTrailingFields(t *testing.T) {
	var text strings.Builder
	for line := range strings.Lines(sheet.draw(puzzle[:18] + "1" + puzzle[19:])) {
		text.WriteString(strings.TrimRight(line, ",\n") + "\n")
	}
	got := expectLines(t, text.String(), Settings{}, puzzle[:18]+"1"+puzzle[19:])
	assert.Equal(t, []string{"short rows filled up with blanks at their end"}, got.notes)
}

func TestSavedOpenSudokuGameKeepsItsGivens(t *testing.T) {
	var cells strings.Builder
	for i, clue := range zeros(puzzle) {
		if clue == '0' {
			fmt.Fprintf(&cells, "%c|1,2,|1|", solution[i])
		} else {
			fmt.Fprintf(&cells, "%c|-|0|", clue)
		}
	}
	expectLines(t, `<opensudoku version="2"><folder name="x"><game state="0" data="version: 1&#10;`+cells.String()+`"/></folder></opensudoku>`, Settings{}, puzzle)
}

func TestBoxesComeFromTheFrame(t *testing.T) {
	tall := "24|.3|51\n..|.2|..\n6.|4.|2.\n--+--+--\n1.|..|..\n..|..|..\n4.|3.|6.\n"
	for _, c := range []struct {
		text     string
		layout   sudoku.Layout
		want     string
		defaults int
	}{
		{six, sudoku.Layout{}, "6x6 with 2x3 boxes", 1},
		{six, sudoku.Layout{BoxRows: 3, BoxCols: 2, Diagonal: true}, "6x6 with 3x2 boxes and diagonals", 0},
		{tall, sudoku.Layout{}, "6x6 with 3x2 boxes", 0},
		{strings.NewReplacer("--+--+--", "", "|", " ").Replace(tall), sudoku.Layout{}, "6x6 with 3x2 boxes", 0},
		{strings.NewReplacer(".", " ").Replace(tall), sudoku.Layout{}, "6x6 with 3x2 boxes", 0},
		{framed("| c c c | c c c |", " ", "+-------+-------+").draw(six), sudoku.Layout{}, "6x6 with 2x3 boxes", 0},
		{tall, sudoku.Layout{BoxRows: 2, BoxCols: 3}, "6x6 with 2x3 boxes", 0},
		{`{"puzzle": "` + six + `", "box": "3x2"}`, sudoku.Layout{}, "6x6 with 3x2 boxes", 0},
	} {
		got := expectLines(t, c.text, Settings{Layout: c.layout}, six)
		assert.Equal(t, c.want, got.records[0].Puzzle.Shape.String(), c.text)
		assert.Len(t, got.notes, c.defaults, c.text)
	}
	expectLines(t, strings.Replace(tall, "24|.3|51", "24.|3|51", 1), Settings{}, "!--regions")
	nineStacks := strings.Repeat(strings.Repeat("| . . ", 9)+"|\n", 18)
	assert.Equal(t, "18x18 with 9x2 boxes", readText(t, nineStacks, Settings{}).records[0].Puzzle.Shape.String())
	expectLines(t, strings.Repeat("1......\n", 7), Settings{}, "!--regions")
}

func respell(grid string, alphabet Alphabet, blank string) string {
	var text strings.Builder
	for _, r := range grid {
		if v := strings.IndexRune(token.Alphanumerics, r); v > 0 {
			text.WriteRune([]rune(alphabet)[v-1])
		} else {
			text.WriteString(blank)
		}
	}
	return text.String()
}

func TestAlphabets(t *testing.T) {
	sparse := strings.Repeat(".", 16) + "1A" + strings.Repeat(".", 238)
	rows := style{row: strings.Repeat("c", 16), blank: "."}
	var numbers []string
	for _, r := range large {
		numbers = append(numbers, fmt.Sprint(max(0, strings.IndexRune(token.Alphanumerics, r))))
	}
	for name, c := range map[string]struct {
		text         string
		given, found Alphabet
		want, note   string
	}{
		"zero as the blank":  {text: zeros(large), want: large},
		"hexadecimal":        {text: respell(large, hexadecimal, "."), found: hexadecimal, want: large},
		"lower case":         {text: strings.ToLower(respell(large, hexadecimal, "_")), found: "0123456789abcdef", want: large},
		"letters":            {text: respell(large, letters, "0"), found: letters[:16], want: large},
		"letters in 9x9":     {text: bare.draw(respell(puzzle, letters, ".")), found: letters[:9], want: puzzle},
		"numbers":            {text: strings.Join(numbers, ","), found: Numbers, want: large},
		"exponents":          {text: regexp.MustCompile(`\b1(\d)\b`).ReplaceAllString(strings.Join(numbers, ","), "1.${1}00e+01"), found: Numbers, want: large},
		"groups of four":     {text: style{row: "cccc cccc cccc cccc", blank: ".", band: " "}.draw(large), want: large},
		"spaces in a frame":  {text: framed("| c c c c | c c c c | c c c c | c c c c |", " ", "+---------+").draw(large), want: large},
		"large sheet":        {text: style{row: list("c", ";", 16)}.draw(large), want: large},
		"unsettled":          {text: sparse, want: sparse, note: "default alphabet 1-9A-G"},
		"empty first row":    {text: rows.draw(sparse), want: sparse, note: "default alphabet"},
		"sixteen characters": {text: small, want: small, note: "4x4"},
		"zero among dots":    {text: "0" + puzzle[1:], want: puzzle},
		"a word":             {text: respell(puzzle, "WORKPLACE", "-"), given: "WORKPLACE", found: "WORKPLACE", want: puzzle},
		"a word, in rows":    {text: bare.draw(respell(solution, "WORKPLACE", "")), given: "WORKPLACE", found: "WORKPLACE", want: solution},
		"from zero":          {text: respell(puzzle, "012345678", "."), given: "0-8", found: "012345678", want: puzzle},
		"kanji":              {text: respell(puzzle, "一二三四五六七八九", "・"), given: "一二三四五六七八九", found: "一二三四五六七八九", want: puzzle},
	} {
		t.Run(name, func(t *testing.T) {
			got := expectLines(t, c.text, Settings{Alphabet: c.given}, c.want)
			assert.Equal(t, c.found, got.records[0].Alphabet)
			if c.note == "" {
				assert.Empty(t, got.notes)
			} else {
				assert.Contains(t, strings.Join(got.notes, "; "), c.note)
			}
		})
	}
	t.Run("settled by an earlier puzzle", func(t *testing.T) {
		noOnes := strings.ReplaceAll(large, "1", ".")
		got := expectLines(t, respell(large, hexadecimal, ".")+"\n"+respell(noOnes, hexadecimal, "."), Settings{}, large, noOnes)
		assert.Empty(t, got.notes)
	})
}

func TestZeroAsAValueIsNeverTakenForABlank(t *testing.T) {
	for _, size := range []int{10, 12, 16, 25, 36} {
		grid, numbers := make(sudoku.Grid, size*size), make([]string, size*size)
		for cell := range size {
			grid[cell], numbers[cell] = sudoku.Value(cell+1), fmt.Sprint(cell)
		}
		if size <= draft.MaxSymbolSize {
			expectLines(t, respell(grid.String(), Alphabet(token.Alphanumerics), "."), Settings{}, grid.String())
		}
		for _, blank := range []string{".", "-1"} {
			text := strings.Join(numbers[:size], ",") + strings.Repeat(","+blank, size*size-size)
			expectLines(t, text, Settings{}, "!may count from 0")
			assert.NoError(t, readText(t, text, Settings{Alphabet: Numbers}).records[0].Err)
		}
	}
}

func TestSettingsSettleWhatIsOpen(t *testing.T) {
	sixteen := strings.Repeat(small+"\n", 16)
	expectLines(t, sixteen, Settings{}, strings.Fields(sixteen)...)
	expectLines(t, sixteen, Settings{Format: Grid}, strings.Repeat(small, 16))
	expectLines(t, sixteen, Settings{Layout: sudoku.Layout{BoxRows: 4, BoxCols: 4}}, strings.Repeat(small, 16))
	expectLines(t, fill("$1,$2"), Settings{Column: "2"}, second)
	expectLines(t, fill("a,b\n$1,$2"), Settings{Column: "B"}, second)
	expectLines(t, fill(`{"puzzle": "$1", "state": "$2"}`), Settings{Column: "state"}, second)
	expectLines(t, fill("a,b\n$1,$2"), Settings{Column: "c"}, `!no puzzle in column "c"`)
	expectLines(t, fill("Easy\n$1\n"), Settings{Format: Line}, "!in:1:", first)
	expectLines(t, fill("$1\n$6"), Settings{Layout: sudoku.Layout{BoxRows: 2, BoxCols: 3}}, "!81 cells, not 36", six)

	pairs := "12 . . .\n. . . .\n. . . .\n. . . 3\n"
	expectLines(t, pairs, Settings{}, "!--format pencilmarks")
	expectLines(t, pairs, Settings{Format: Pencilmarks}, "12.."+strings.Repeat("1234", 14)+"..3.")
	expectLines(t, pairs, Settings{Format: SDX}, "...............3")
	assert.ErrorContains(t, readText(t, puzzle, Settings{Format: JSON}).err, "is not JSON")
}

func TestSkippedTextAndWrongCountsAreNoted(t *testing.T) {
	assert.Equal(t, []string{"2 lines of text skipped, from line 1"}, readText(t, fill("Dear all,  here it is\nNo. 5\n$G\nBye"), Settings{}).notes)
	assert.Equal(t, []string{"the first line says 3, but the file has 2 records"}, readText(t, fill("3\n$1\n$2"), Settings{}).notes)
	assert.Equal(t, []string{"some stated solutions are not full grids"}, readText(t, fill("puzzle,solution\n$P,$1"), Settings{}).notes)
	assert.Equal(t, []string{"a line of 81 blanks read as an empty puzzle, not as a rule"}, readText(t, strings.Repeat("-", classicCells)+"\n"+puzzle, Settings{}).notes)
	assert.Contains(t, readText(t, fill(`{"state": "$1", "solution": "$S"}`), Settings{}).notes[0], "may not hold the givens")
	assert.Empty(t, readText(t, fill("2\n$1\n$2"), Settings{}).notes)
}
