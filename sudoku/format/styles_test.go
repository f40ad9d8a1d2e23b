package format

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/exactcover/sudoku/format/internal/draft"
)

// A style draws a grid by a template for one row, in which each "c" is the next
// cell, "r" the row's number and "R" its letter.
type style struct {
	row, blank        string
	top, band, bottom string // lines, if not empty; " " is a blank line
	between           string // the rows of a band
}

func (s style) draw(grid string) string {
	size := draft.Side(len(grid))
	bandRows, _ := usualBox(size)
	var lines []string
	add := func(line string) {
		if line != "" {
			lines = append(lines, line)
		}
	}
	add(s.top)
	for i := range size {
		if i > 0 && i%bandRows == 0 {
			add(cmp.Or(s.band, s.between))
		} else if i > 0 {
			add(s.between)
		}
		var row strings.Builder
		cells := grid[i*size:]
		for _, r := range s.row {
			switch r {
			case 'c':
				row.WriteString(strings.ReplaceAll(cells[:1], ".", s.blank))
				cells = cells[1:]
			case 'r':
				fmt.Fprint(&row, i+1)
			case 'R':
				row.WriteByte("ABCDEFGHJKLMNOPQ"[i])
			default:
				row.WriteRune(r)
			}
		}
		lines = append(lines, row.String())
	}
	add(s.bottom)
	return strings.Join(lines, "\n") + "\n"
}

func framed(row, blank, rule string) style {
	return style{row: row, blank: blank, top: rule, band: rule, bottom: rule}
}

func list(cell, separator string, n int) string {
	return strings.Repeat(cell+separator, n-1) + cell
}

var (
	bare  = style{row: "ccccccccc", blank: "."}
	sheet = style{row: list("c", ",", 9)}
)

var gridStyles = map[string]style{
	"bare":                   bare,
	"zeros":                  {row: "ccccccccc", blank: "0"},
	"dashes":                 {row: "ccccccccc", blank: "-"},
	"stars":                  {row: list("c", " ", 9), blank: "*"},
	"crosses":                {row: "ccccccccc", blank: "x"},
	"underscores":            {row: "c c c  c c c  c c c", blank: "_", band: " "},
	"middle dots":            {row: list("c", " ", 9), blank: "·"},
	"question marks":         {row: "ccccccccc", blank: "?"},
	"indented":               {row: "\t\t\t\tccccccccc  ", blank: "."},
	"groups":                 {row: "ccc ccc ccc", blank: "0", band: " "},
	"tabs between boxes":     {row: "c c c\tc c c\tc c c", blank: "."},
	"double spaced":          {row: list("c", " ", 9), blank: ".", between: " "},
	"quoted in a mail":       {row: "> > ccccccccc", blank: "."},
	"comment on each row":    {row: "ccccccccc  # line r", blank: "."},
	"norvig":                 {row: "c c c |c c c |c c c ", blank: ".", band: "------+------+------"},
	"spaced rule":            {row: "c c c  | c c c  | c c c", blank: "0", band: "- - - - - - - - - - - -"},
	"rule of nine dashes":    {row: "ccccccccc", blank: ".", band: "---------"},
	"dashes in a frame":      framed("| c c c | c c c | c c c |", "-", "-------------------------"),
	"dashes in a tight one":  {row: "ccc|ccc|ccc", blank: "-", band: "---+---+---"},
	"bars in the rule":       {row: "ccc|ccc|ccc", blank: ".", band: "---|---|---"},
	"old simple sudoku":      {row: "ccc!ccc!ccc", blank: "X", band: "---!---!---"},
	"simple sudoku":          {row: " |ccc|ccc|ccc|", blank: ".", top: " *-----------*", band: " |---+---+---|", bottom: " *-----------*"},
	"hodoku":                 {row: "| c c c | c c c | c c c |", blank: ".", top: ".-------.-------.-------.", band: ":-------+-------+-------:", bottom: "'-------'-------'-------'"},
	"frame of stars":         framed("* c c c * c c c * c c c *", ".", "*************************"),
	"stars in a frame":       framed("| c c c | c c c | c c c |", "*", "+-------+-------+-------+"),
	"dashes between boxes":   {row: "ccc-ccc-ccc", blank: "0"},
	"frame of equals signs":  framed("|| c c c || c c c || c c c ||", ".", "============================="),
	"spaces, tight":          framed("|ccc|ccc|ccc|", " ", "+---+---+---+"),
	"spaces, no padding":     framed("|c c c|c c c|c c c|", " ", "+-----+-----+-----+"),
	"spaces, wide":           framed("| c  c  c | c  c  c | c  c  c |", " ", "+---------+---------+---------+"),
	"spaces, no border":      {row: "c c c | c c c | c c c", blank: " ", band: "------+-------+------"},
	"spaces, box drawing":    framed("║ c c c │ c c c │ c c c ║", " ", "╟───────┼───────┼───────╢"),
	"every cell framed":      {row: "| " + list("c", " | ", 9) + " |", blank: " ", top: list("+", "---", 10), between: list("+", "---", 10), bottom: list("+", "---", 10)},
	"every cell, doubled":    framed("|| c | c | c || c | c | c || c | c | c ||", " ", "++===+===+===++===+===+===++===+===+===++"),
	"every cell, drawn":      {row: "║ c │ c │ c ║ c │ c │ c ║ c │ c │ c ║", blank: " ", between: "╟───┼───┼───╫───┼───┼───╫───┼───┼───╢", band: "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣"},
	"markdown":               {row: "| " + list("c", " | ", 9) + " |", blank: " ", top: "| A | B | C | D | E | F | G | H | I |\n" + list("|", ":-:", 10)},
	"markdown, tight":        {row: "|" + list("c", "|", 9) + "|", top: "|1|2|3|4|5|6|7|8|9|\n" + list("|", "---", 10)},
	"markdown, empty header": {row: "| " + list("c", " | ", 9) + " |", blank: " ", top: list("|", "   ", 10) + "\n" + list("|", "---", 10)},
	"coordinates":            {row: "R | c c c | c c c | c c c |", blank: ".", top: "    1 2 3   4 5 6   7 8 9\n  +-------+-------+-------+", band: "  +-------+-------+-------+"},
	"coordinates all round":  {row: "r | c c c | c c c | c c c | r", blank: " ", top: "    A B C   D E F   G H I", bottom: "    A B C   D E F   G H I"},
	"coordinates, no frame":  {row: "r  c c c c c c c c c", blank: ".", top: "   1 2 3 4 5 6 7 8 9"},
	"numbered rows":          {row: "r: ccccccccc", blank: "0"},
	"sheet":                  sheet,
	"sheet, semicolons":      {row: list("c", ";", 9)},
	"sheet, tabs":            {row: list("c", "\t", 9)},
	"sheet, quoted":          {row: list(`"c"`, ",", 9)},
	"sheet, spaces":          {row: list("c", ", ", 9), blank: " "},
	"sheet, zeros":           {row: list("c", ",", 9), blank: "0"},
	"sheet, dashes":          {row: list("c", ",", 9), blank: "-"},
	"sheet, last comma":      {row: list("c", ",", 9) + ",", blank: "0"},
	"sheet, margins":         {row: ",," + list("c", ",", 9) + ",", blank: ".", top: ",,,,,,,,,,,", bottom: ",,,,,,,,,,,"},
	"sheet, title":           {row: sheet.row, top: "Monday's puzzle,,,,,,,,"},
	"sheet, letters on top":  {row: sheet.row, top: "A,B,C,D,E,F,G,H,I"},
	"sheet, names on top":    {row: sheet.row, top: "V1,V2,V3,V4,V5,V6,V7,V8,V9"},
	"sheet, coordinates":     {row: "r," + sheet.row, top: ",1,2,3,4,5,6,7,8,9"},
	"sheet, from R":          {row: `"r",` + sheet.row, blank: "NA", top: `"","V1","V2","V3","V4","V5","V6","V7","V8","V9"`},
	"sheet, boxes apart":     {row: "c,c,c,,c,c,c,,c,c,c", band: ",,,,,,,,,,"},
	"sheet, separator hint":  {row: list("c", ";", 9), top: "sep=;"},
	"printed rows":           {row: "[" + list("c", ", ", 9) + "]", blank: "0"},
	"printed strings":        {row: "[" + list("'c'", ", ", 9) + "]", blank: "."},
	"printed by Go":          {row: "[" + list("c", " ", 9) + "]", blank: "0"},
	"json nulls":             {row: "[" + list("c", ",", 9) + "],", blank: "null", top: "[", bottom: "]"},
	"json empty strings":     {row: "[" + list(`"c"`, ",", 9) + "],", top: `{"size": 9, "board": [`, bottom: "]}"},
	"json row strings":       {row: `  "ccccccccc",`, blank: ".", top: "[", bottom: "]"},
	"json cell objects":      {row: "[" + list(`{"digit": "c"}`, ",", 9) + "],", top: "[", bottom: "]"},
	"flat array":             {row: list("c", ", ", 9) + ",", blank: "0", top: "static int grid[81] = {", bottom: "};"},
	"python tuples":          {row: "  (" + list("c", ", ", 9) + "),  # it's row r", blank: "None", top: "grid = (", bottom: ")"},
	"python string":          {row: "ccccccccc", blank: ".", top: `grid = """`, bottom: `"""`},
	"numpy":                  {row: "   [" + list("c.", ", ", 9) + "],", blank: "0", top: "import numpy as np\ngrid = np.array([", bottom: "], dtype=float)\nprint(grid[0][0])"},
	"c program":              {row: "    {" + list("c", ", ", 9) + "}, /* r */", blank: "0", top: "#include <stdio.h>\nint main(void) {\n  int grid[9][9] = {", bottom: "  };\n  for (int i = 0; i < 9; i++) { puts(\"}\"); }\n}"},
	"java":                   {row: "    {" + list("'c'", ",", 9) + "},", blank: ".", top: "char[][] board = new char[][]{", bottom: "};"},
	"go":                     {row: "\t{" + list("c", ", ", 9) + "},", blank: "0", top: "grid := [9][9]int{", bottom: "}"},
	"matlab":                 {row: "  " + list("c", " ", 9) + ";", blank: "0", top: "A = [", bottom: "];"},
	"minizinc":               {row: "  " + list("c", ", ", 9) + " |", blank: "_", top: "start = [|", bottom: "];"},
	"html table":             {row: "<tr>" + list("<td>c</td>", "", 9) + "</tr>", blank: "&nbsp;", top: "<table border=1>", bottom: "</table>"},
	"xml rows":               {row: "<line>ccccccccc</line>", blank: "0", top: `<?xml version="1.0"?><sudoku id="7">`, bottom: "</sudoku>"},
	"forum post":             {row: "c c c | c c c | c c c", blank: ".", top: "Stuck on this since 12 May, any hints?\n\nCode: Select all\n[code]", band: "------+-------+------", bottom: "[/code]\nThanks, Sam\nPosts: 1234"},
	"code fence":             {row: "ccccccccc", blank: ".", top: "My puzzle\n=========\n```text", bottom: "```"},
	"dated":                  {row: "ccccccccc", blank: ".", top: "2024-03-01"},
	"numbered":               {row: "ccccccccc", blank: "0", top: "1024"},
	"long word as a title":   {row: "ccccccccc", blank: ".", top: "INTERMEDIATE"},
	"file name as a title":   {row: "ccccccccc", blank: "0", top: "easy-2024_01.txt"},
	"post with ids":          {row: "ccccccccc", blank: ".", top: "Posted 2024-03-01T12:00:00.000000Z\nsee example.com/t/the-hardest-sudokus-new-thread-t6539\ncommit 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b"},
	"banner":                 {row: "ccc ccc ccc", blank: "-", top: "--- 12 ---"},
	"brackets":               {row: list("[c]", "", 9), blank: " "},
	"percent title":          {row: list("c", " ", 9), blank: ".", top: "% 24 givens"},
}

func TestGridStyles(t *testing.T) {
	for name, s := range gridStyles {
		t.Run(name, func(t *testing.T) {
			for _, grid := range []string{puzzle, first, second, solution} {
				expectLines(t, s.draw(grid), Settings{}, grid)
			}
			expectLines(t, s.draw(first)+"\n"+s.draw(second), Settings{}, first, second)
			if s.band != " " && s.between != " " && name != "sheet, boxes apart" {
				expectLines(t, s.draw(first)+s.draw(puzzle), Settings{}, first, puzzle)
			}
		})
	}
}

// TestDamagedGridsAreNeverMisread drops each row in turn, and then doubles it.
func TestDamagedGridsAreNeverMisread(t *testing.T) {
	for name, s := range gridStyles {
		if strings.HasPrefix(name, "markdown,") || s.between == " " {
			continue // the header can be a first row, and a blank line ends nine rows
		}
		lines := strings.SplitAfter(s.draw(puzzle), "\n")
		for i, line := range lines {
			if !strings.Contains(line, "4") || !strings.Contains(line, "7") || strings.Contains(s.top+s.bottom, strings.TrimSuffix(line, "\n")) {
				continue
			}
			for _, replacement := range []string{"", line + line} {
				text := strings.Join(lines[:i], "") + replacement + strings.Join(lines[i+1:], "")
				for _, record := range readText(t, text, Settings{}).records {
					assert.Error(t, record.Err, "%s:\n%s", name, text)
				}
			}
		}
	}
}
