package format

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests hold the reader to its rule that no part of a record is dropped in silence.

// digest says of each record what it came to: its puzzle or "!", then "=" if it states a solution, and "?" if parts are unread.
func digest(got result) (records []string) {
	for i, r := range got.records {
		text := got.lines[i]
		if r.Err != nil {
			text = "!"
		}
		if r.Stated != nil {
			text += "="
		}
		if r.Unread != nil {
			text += "?"
		}
		records = append(records, text)
	}
	if got.err != nil {
		records = append(records, "!!")
	}
	return records
}

func expectDigest(t *testing.T, text string, settings Settings, want string) {
	t.Helper()
	got := readText(t, fill(text), settings)
	assert.Equal(t, strings.Fields(fill(want)), digest(got), "%s\n%v %v", text, got.lines, got.err)
}

var recordForms = []string{
	`{"puzzle":"$P","%s":%s}`, `{"%s":%s,"all":["$P"]}`, `{"options":{"%s":%s},"board":[` + spread(zeros(puzzle), ",", 1) + `]}`, `[{"id":1,"%s":%s,"q":"$P"}]`,
}

func TestFieldsThatMayBeRulesAreUnread(t *testing.T) {
	for _, member := range []string{
		`antiknight:true`, `antiKing:1`, `non_consecutive:"yes"`, `fortress:true`, `x_sudoku:true`, `diagonal-:true`, `isJigsaw:true`, `knight_moves:true`,
		`cages:[{"sum":99,"cells":[0,1]}]`, `cages:[{"sum":3,"op":"x","cells":[[0,0],[0,1]]}]`, `thermos:[[1,2,3,4],[5,6,7,8]]`, `extraRegions:[[0,1]]`,
		`blorp:[10,0,35]`, `blorp:[0,0,0]`, `blorp:{"top":[3,1]}`, `blorp:[["r1c1","r1c2"]]`, `blorp:["antiknight"]`, `blorp:"10,0,35"`, `blorp:"[[0,1],[0,2]]"`,
		`blorp:[1,2,3,4,5,6,7,8,9]`, `sandwich_clues:[1,2,3,4,5,6,7,8,9]`, `ratio:[{"cells":["R1C1"]}]`, `blorp:{"value":7,"cells":[1,2]}`,
		`cage_map:"$S"`, `blorp:"$1"`, `variant:"killer"`, `type:"Sudoku X"`, `tags:["hard","thermo"]`, `constraints:[{"a":1}]`, `constraints:["prime"]`,
		`rules:"No two primes touch"`, `rules:"cells: [1, 2]"`, `rules:"10 0 35"`, `rules:"Normal sudoku rules apply. Every corner is odd."`, `rules:"Normal sudoku rules do not apply"`,
		`ruleset:"Las diagonales no se repiten"`, `extra_rules:["Row 1 has 5 in column 3"]`, `title:"r1c1 is odd"`, `notes:"R1C1 > R1C2"`,
		`description:"Cells a knight's move apart must differ."`, `comment:"The cell in row 2, column 5 is even"`, `text:"Extra rule: corners are prime"`,
	} {
		name, value, _ := strings.Cut(member, ":")
		for _, form := range recordForms {
			text := fill(fmt.Sprintf(form, name, value))
			got := readText(t, text, Settings{})
			assert.True(t, len(got.records) == 2 || got.records[0].Unread != nil || got.records[0].Err != nil, text)
			assert.Nil(t, readText(t, text, Settings{Unread: IgnoreUnread}).records[0].Unread)
		}
	}
}

func TestLabelsAreNotInDoubt(t *testing.T) {
	for _, member := range []string{
		`id:1`, `rating:7.2`, `checksum:"ab"`, `x_wing:2`, `ratio:0.3`, `tags:["hard"]`, `cages:[]`, `killer:false`, `constraints:324`, `num_cages:0`, `region:"EU"`,
		`variant:"classic"`, `type:"daily"`, `symmetry:"diagonal"`, `meta:{"seed":4}`, `is_unique:true`, `symmetric:true`, `author:{"name":"A. King"}`,
		`title:"Killer instinct"`, `date:"2024-03-01 12:00:00"`, `url:"https://example.org/a?b=1"`, `techniques:{"naked single":20,"X-wing":1}`, `size:[9,9]`,
		`rules:"Normal rules apply"`, `rules:"Standard Sudoku rules."`, `constraints:["row","column","box"]`, `options:{"antiknight":false}`, `rules:null`,
		`rules:"Fill the 9×9 grid so that each row, column and 3x3 box contains the digits 1-9 exactly once. Digits must not repeat in a row."`,
		`moves:[[1,2,3],[4,5,6]]`, `history:"r1c1=2 r1c2=8"`, `solution_steps:["r1c1 is 2"]`, `dlx_note:"4 at r1c3 and r3c3"`, `description:"A hard one, from the Sunday paper"`,
	} {
		name, value, _ := strings.Cut(member, ":")
		for _, form := range recordForms {
			expectDigest(t, fmt.Sprintf(form, name, value), Settings{}, "$P")
		}
	}
}

func TestRulesInTextAreUnread(t *testing.T) {
	rows := "[" + strings.TrimSuffix(style{row: "[" + sheet.row + "],", blank: "0"}.draw(puzzle), ",\n") + "]"
	long := list(`"$P"`, ",", 70)
	for text, want := range map[string]string{
		"puzzle,antiknight\n$P,false\n$P,\n$P,0\n$P,TRUE\n$P,1":               "$P $P $P $P? $P?",
		"id,puzzle,more\n1,$P,a\n2,$P,b\n3,$P,r1c1=r2c2\n4,$P,true\n5,$P,c":   "$P $P $P? $P? $P",
		"puzzle,rules\n$P,Normal rules\n$P,\n$P,No primes":                    "$P $P $P?",
		"$P\n$P\n$P a\n$P r1c1 is odd\n$P # Rules: no primes\n$P":             "$P $P $P $P? $P? $P",
		"Rules: no two primes touch\n$G\n$G":                                  "$P? $P?",
		"Rules:\n\nNo two primes touch.\n\n$G":                                "$P?",
		"Rules:\n1. Each row has the digits 1 to 9.\n2. So has each box.\n$G": "$P",
		"Rules: normal\nPuzzle:\n$G":                                          "$P",
		"# Rules: no primes\n$P\n$P\n$P":                                      "$P? $P? $P?",
		"$GRules: no primes\n":                                                "$P?",
		"$P\nRules: no primes\n":                                              "$P?",
		"$G\nAlso, r1c1 and r1c2 add up to 10\n":                              "$P?",
		"One\n$G\nTwo\nRules: no primes\n$G\nThree\n$G":                       "$P $P? $P",
		"$GRules: no primes\n\n$G":                                            "$P? $P",
		"$P\n$P\n$P\n# r1c1 is odd":                                           "$P $P $P !",
		"[Puzzle]\n$G[Cages]\n3=1,2":                                          "$P?",
		"[Puzzle]\n$G[Dots]\n1 2 3":                                           "$P?",
		"$GCages:\n10: 1,1 1,2\n":                                             "$P? !",
		"<puzzle>\n$G</puzzle>\n<rules>\nNo primes\n</rules>":                 "$P?",
		`<p><grid>$P</grid><cage sum="3"><cell>1</cell></cage></p>`:           "$P?",
		`<p><grid>$P</grid><antiknight/></p>`:                                 "$P?",
		`<p><grid>$P</grid><rules>No primes</rules></p>`:                      "$P?",
		`<p><grid>$P</grid><rules>Normal rules</rules><info n="3"/></p>`:      "$P",
		"grid = " + rows + "\ndots = [[0, 1], [5, 6]]\n":                      "$P?",
		"dots = [[0, 1], [5, 6]]\ngrid = " + rows + "\n":                      "$P?",
		`{"rules":"No primes"}` + "\n" + `{"q":"$P"}` + "\n" + `{"q":"$P"}`:   "$P? $P?",
		`[` + cellsIn(puzzle, `{"value":@,"cage":#}`, ",") + `]`:              "$P?",
		`[` + cellsIn(puzzle, `{"value":@,"box":1,"notes":[]}`, ",") + `]`:    "$P",
		`{"killer":true,"all":[` + long + `]}`:                                strings.Repeat("$P? ", 70),
		`{"all":[` + long + `],"killer":true}`:                                strings.Repeat("$P ", 70) + "!!",
		`{"puzzle":"$P","variant":"diagonal","diagonal":true}`:                "$P",
	} {
		expectDigest(t, text, Settings{}, want)
	}
}

func TestLinesOfISSText(t *testing.T) {
	const shape, clues, cage, thermo = ".Shape~4x4", ".~R1C1_3~R3C2_4~R4C4_1", ".Cage~7~R1C1~R2C1", ".Thermo~R1C2~R1C3~R1C4"
	const grid, drawn, whole = "3........4.....1", "3...\n....\n.4..\n...1\n", shape + clues + cage + thermo
	asISS := func(line string) string {
		return strings.TrimSpace(write(t, ISS, readText(t, line, Settings{}).records[0]))
	}
	lines := func(lines ...string) string { return strings.Join(lines, "\n") }
	for _, text := range []string{
		lines(shape, clues, cage, thermo), lines("# a", shape+clues, "", "# b", cage+thermo), lines(clues, cage+" # note", thermo, shape),
		lines(shape, clues, ".Cage~7", "~R1C1~R2C1", "  "+thermo), lines(grid, cage, thermo), lines(grid, "", cage+thermo), lines(drawn+cage, thermo),
		lines(cage, thermo, "", drawn), lines(drawn, "Rules:", cage, thermo), grid + " " + cage + thermo, cage + thermo + "\t" + grid, grid + "," + cage + "," + thermo,
		"7;" + grid + ";" + cage + " " + thermo + ";easy", "puzzle,iss\n" + grid + "," + cage + thermo, "rules\tgrid\n" + cage + thermo + "\t" + grid,
		`{"grid":"` + grid + `","x":"` + cage + thermo + `"}`, `{"puzzle":"` + grid + `","constraints":["` + cage + `","` + thermo + `"]}`,
		`{"puzzle":"` + strings.Join([]string{"# a", shape, clues, cage, thermo}, `\n`) + `"}`, strings.TrimSpace(drawn) + "  " + cage + thermo,
	} {
		expectDigest(t, text, Settings{}, whole)
	}
	for text, want := range map[string]string{
		lines(whole, whole):                                  whole + " " + whole,
		lines("# a", whole, "", "# b", shape+cage):           whole + " " + shape + cage,
		lines(asISS(puzzle), asISS(first), asISS(second)):    "$P $1 $2",
		lines(whole, asISS(first)):                           whole + " $1",
		lines("$P", whole):                                   "$P " + whole,
		lines("$P", "$4", cage, "$1"):                        "$P $4 " + cage + " $1",
		lines("$P", cage, "$1"):                              "$P " + cage + " $1",
		lines("One", cage, "Two", thermo):                    cage + " " + thermo,
		lines(drawn+cage+thermo, "", drawn+cage):             whole + " " + shape + clues + cage,
		lines(shape, clues, cage, thermo, "", shape, thermo): "!",
	} {
		expectDigest(t, text, Settings{}, want)
	}
	expectDigest(t, lines(cage, thermo), Settings{Format: Line}, cage+" "+thermo)
	unclear := lines(".~R1C1_1~R1C2_2"+cage, ".~R5C5_1~R6C6_2"+thermo)
	expectLines(t, unclear, Settings{}, "!--format iss if they are one, or --format line")
	assert.Len(t, readText(t, unclear, Settings{Format: ISS}).records, 1)
	assert.NoError(t, readText(t, unclear, Settings{Format: ISS}).records[0].Err)
}

func TestPuzzlesInPromptsAndChats(t *testing.T) {
	escaped := func(text string) string { return strings.ReplaceAll(text, "\n", `\n`) }
	rows := "[" + strings.TrimSuffix(style{row: "[" + sheet.row + "],", blank: "0"}.draw(puzzle), ",\n") + "]"
	for _, prompt := range []string{
		"Solve this Sudoku: $P", "Solve $Z and reply with 81 digits.", "Solve this, please.\n\n$G\nUse . for blanks.", "Here it is: " + strings.ReplaceAll(rows, "\n", " ") + " Good luck!",
		"Board:\n```\n" + gridStyles["hodoku"].draw(puzzle) + "```\nGive your answer as 9 lines.", "Fill in the zeros, row by row:\n" + rows + "\nReply in JSON.",
		"Each row, column and 3x3 box must contain the digits 1-9 exactly once.\nPuzzle: $G", "<puzzle>\n$G</puzzle>\nThink step by step.",
	} {
		prompt, reply := escaped(fill(prompt)), escaped(fill("r1c1 must be 2. So the answer is:\n$F"))
		chat := `{"role":"system","content":"You solve grids."},{"role":"user","content":"` + prompt + `"}`
		for _, form := range []string{
			`{"prompt":"` + prompt + `","ideal":"$S"}`, `{"target":"$S","input":"` + prompt + `"}`, `{"question":"` + prompt + `","answer":"` + reply + `"}`,
			`{"messages":[` + chat + `,{"role":"assistant","content":"` + reply + `"}]}`, `{"input":[` + chat + `],"ideal":"$S"}`,
			`{"conversations":[{"from":"human","value":"` + prompt + `"},{"from":"gpt","value":"$S"}]}`,
			`[{"role":"user","content":[{"type":"text","text":"` + prompt + `"}]},{"role":"assistant","content":"$S"}]`,
			"prompt,completion\n\"" + strings.ReplaceAll(prompt, `\n`, "\n") + "\",$S",
		} {
			if form[0] == 'p' {
				expectDigest(t, form, Settings{}, "$P=")
			} else {
				expectDigest(t, form+"\n"+form, Settings{}, "$P= $P=")
			}
		}
	}
	for text, want := range map[string]string{
		`{"prompt":"Solve $P. Cells a king's move apart must differ.","ideal":"$S"}`:                              "$P=?",
		`[{"role":"system","content":"Extra rule: no primes"},{"role":"user","content":"Solve $P now"}]`:          "$P?",
		`{"prompt":"Row 1 is 0 0 0 0 0 4 3 0 7; then come 0 0 0 7 2 0 4 8 6, and so on","ideal":"$S"}`:            "!",
		`{"prompt":"See the picture","answer":"$S"}`:                                                              "!",
		`{"messages":[{"role":"user","content":"See the picture"},{"role":"assistant","content":"It is $S ok"}]}`: "!",
		`{"prompt":"Like $1, solve $P","answer":"$S"}`:                                                            "!",
	} {
		expectDigest(t, text, Settings{}, want)
	}
}

func TestOneAnswerIsMarked(t *testing.T) {
	for text, want := range map[string]string{
		"question,answer,prediction\n$P,$S,$S\n$P,$S,\n$P,$S,no idea":                                 "! ! !",
		"question,answer,prediction\n$P,$S,\n$P,$S,$S":                                                "! !",
		"q,a,b\n$P,$S,$S\n$P,$S,sorry\n$P,$S,$S":                                                      "! ! !",
		"q,a,b\n$P,$S,sorry\n$P,$S,sorry\n$P,$S,$S":                                                   "$P= $P= !",
		"question,answer,output\n$P,$S,$1":                                                            "!",
		`{"input":[{"role":"user","content":"$P"},{"role":"assistant","content":"$S"}],"ideal":"$S"}`: "!",
		"question,answer,solutions,solved,response_time,dlx_solution\n$P,$S,1,true,0.3,$S":            "$P=",
	} {
		expectDigest(t, text, Settings{OneAnswer: true}, want)
	}
	expectLines(t, fill("q,answer,prediction\n$P,$S,$S"), Settings{OneAnswer: true}, `!both "answer" and "prediction" could be the answer; choose one with --answer-column`)
}

func TestLabelsThatTouchARow(t *testing.T) {
	for _, s := range []style{bare, gridStyles["underscores"], gridStyles["stars"], sheet} {
		rows := strings.TrimSuffix(s.draw(first), "\n")
		for _, form := range []string{"Puzzle: @", "Puzzle 12 @", "[hard] @", "@ [hard]", "@  easy one", "@ (SE 7.1)", "Grid: @ by A. N. Other", "<puzzle>\n@", "<grid>\n@\n</grid>"} {
			text := strings.ReplaceAll(form, "@", rows) + "\n"
			expectDigest(t, text, Settings{}, "$1")
			expectDigest(t, text+"\n"+text, Settings{}, "$1 $1")
		}
		expectDigest(t, rows+" r1c1 is odd", Settings{}, "$1?")
	}
}

// TestMutationsShow puts a rule or a second grid into a random line or field of each sample. The result must change.
func TestMutationsShow(t *testing.T) {
	texts := []string{
		"id,puzzle,solution,author\n1,$P,$S,A\n2,$P,$S,B\n3,$P,$S,C\n4,$P,$S,D\n", strings.Repeat("$P\n", 6), strings.Repeat("$P 7.1 a\n", 6), strings.Repeat("Grid 01\n$G", 5),
		strings.Repeat(`{"id":"a","puzzle":"$P","solution":"$S","meta":{"by":"b"}}`+"\n", 5), `{"name":"a","all":[{"q":"$P","by":"b"},{"q":"$1","by":"c"}]}`,
		`{"prompt":"Solve this one: $P Thanks.","ideal":"$S"}`, `<all by="a"><game data="$Z" name="b"/><game data="$Z" name="c"/></all>`, ".Shape~4x4\n.~R1C1_3\n.Cage~7~R1C1~R2C1\n",
	}
	for _, s := range samples(t) {
		if len(s.data) < 1500 && !strings.HasSuffix(s.name, ".sdx") {
			texts = append(texts, string(s.data))
		}
	}
	random := rand.New(rand.NewPCG(21, 1))
	for _, text := range texts {
		text = fill(text)
		outcome := func(text string) string { return strings.Join(digest(readText(t, text, Settings{})), " ") }
		before := outcome(text)
		for range 40 {
			extra := []string{".Cage~3~R2C1~R2C2", "r2c1 + r2c2 = 3", "Rules: no two primes touch", second}[random.IntN(4)]
			if mutated := mutate(random, text, extra); mutated != "" {
				assert.NotEqual(t, before, outcome(mutated), mutated)
			}
		}
	}
}

// mutate adds some text as a member, as an attribute, as a line, or to the end of one. It returns "" for a place that is no part of a record.
func mutate(random *rand.Rand, text, extra string) string {
	pick := func(marks ...string) int {
		var places []int
		for i := range text {
			if slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(text[i:], mark) }) {
				places = append(places, i)
			}
		}
		if places == nil {
			return len(text)
		}
		return places[random.IntN(len(places))]
	}
	name := []string{"extra", "note", "rules", "data", "info"}[random.IntN(5)]
	switch {
	case strings.Contains(text, `{"`):
		at := pick(`{"`) + 1
		return fmt.Sprintf("%s%q:%q,%s", text[:at], name, extra, text[at:])
	case strings.Contains(text, "/>"):
		at := pick("/>")
		return fmt.Sprintf("%s more%s=%q%s", text[:at], name, extra, text[at:])
	case strings.Contains(text, "[[") || strings.Contains(text, "[\n"):
		return text + "\n" + extra + "\n"
	}
	at := pick("\r\n", "\n")
	at -= len(text[:at]) - len(strings.TrimSuffix(text[:at], "\r"))
	separator := []string{"\n", " ", "\t", ","}[random.IntN(4)]
	line := text[strings.LastIndex(text[:at], "\n")+1 : at]
	isComment := separator != "\n" && strings.ContainsAny(line, "#%")
	inAnswer := separator != "\n" && separator != "," && strings.HasPrefix(text, "quizzes") && extra[0] != '.'
	if extra == second && isComment || inAnswer || strings.Contains(text[:at], "[State]") {
		return "" // a puzzle that is commented out, the reasoning of an answer, or a player's position
	}
	return text[:at] + separator + extra + text[at:]
}

func TestWritersCarryUnreadPartsOrRefuse(t *testing.T) {
	const prose = "No two primes touch."
	withProse := readText(t, fill(`{"puzzle":"$4","rules":"`+prose+`"}`), Settings{}).records[0]
	withList := readText(t, fill(`{"puzzle":"$4","dots":[[0, 1]]}`), Settings{}).records[0]
	for _, format := range Writable() {
		for _, r := range []Record{withProse, withList} {
			var out bytes.Buffer
			w, _ := NewWriter(&out, format)
			err := cmp.Or(w.Write(r), w.Close())
			switch {
			case format == JSON || format == FPuzzles:
				require.NoError(t, err)
				assert.Equal(t, r.Unread.Prose(), readText(t, out.String(), Settings{}).records[0].Unread.Prose())
			case format == SVG && r.Unread[0].IsProse:
				require.NoError(t, err)
				assert.Contains(t, out.String(), prose)
			default:
				assert.ErrorIs(t, err, ErrUnread, format)
			}
		}
	}
}

func TestShapesThatCameWithTheRecordAreWritten(t *testing.T) {
	for _, text := range []string{`{"puzzle":"$4","diagonal":true}`, `{"puzzle":"$6","box":"3x2"}`, `{"puzzle":"$P","windoku":true}`, `{"puzzle":"................","regions":"1112132233423444"}`} {
		r := readText(t, fill(text), Settings{}).records[0]
		want := write(t, ISS, r)
		for _, format := range []Format{Line, Grid, CSV, JSON, Pencilmarks} {
			assert.Equal(t, want, write(t, ISS, readText(t, write(t, format, r), Settings{}).records[0]), "%s as %s", text, format)
		}
	}
}

func TestStraysAmongCellsAreUnread(t *testing.T) {
	var all, clues, rows []string
	for i, c := range zeros(puzzle) {
		if all = append(all, fmt.Sprintf(`{"row":%d,"col":%d,"value":%c}`, i/9, i%9, c)); c != '0' {
			clues = append(clues, all[i])
		}
	}
	for row := range slices.Chunk(all, 9) {
		rows = append(rows, "["+strings.Join(row, ",")+"]")
	}
	with := func(items []string, at int, stray string) string {
		return `{"cells":[` + strings.Join(slices.Insert(slices.Clone(items), at, stray), ",") + `]}`
	}
	for _, cells := range [][]string{all, clues} {
		for _, at := range []int{0, 5, len(cells)} {
			for _, stray := range []string{
				`[1,2]`, `[1,2,3,4]`, `[[0,1],[0,2]]`, `["a"]`, `"hello"`, `7`, `0`, `true`, `{"a":1}`, `{"note":"hi"}`, `{"value":4}`, `{"row":0,"value":4}`,
				`{"row":-1,"col":2,"value":4}`, `{"row":"A","col":2,"value":4}`, `{"row":0.5,"col":2,"value":4}`, `{"row":0,"col":2,"v":4}`,
			} {
				expectDigest(t, with(cells, at, stray), Settings{}, "$P?")
			}
			for _, empty := range []string{`[]`, `{}`, `null`, `{"row":0,"col":2}`} {
				expectDigest(t, with(cells, at, empty), Settings{}, "$P")
			}
		}
	}
	assert.Equal(t, []string{"item 6"}, readText(t, with(clues, 5, "[1,2]"), Settings{}).records[0].Unread.Names())
	for _, extra := range []string{`"digit":12,`, `"value":12,`, `"r":12,`, `"odd":true,`} {
		expectDigest(t, with(clues[1:], 0, "{"+extra+clues[0][1:]), Settings{}, "$P?")
	}
	expectDigest(t, with(rows, 9, clues[0]), Settings{}, "$P?")
	expectDigest(t, with(rows[1:], 0, "[7,"+rows[0][1:]), Settings{}, "$P?")
	expectDigest(t, with(rows[1:], 0, rows[0]), Settings{}, "$P")
}

func TestRefusalsNameTheirLimits(t *testing.T) {
	r := Record{Unread: Parts{{Name: "rules", Text: strings.Repeat("a", maxPrinted), IsProse: true}}}
	require.NoError(t, r.CanPrint())
	r.Unread[0].Text += "a"
	assert.ErrorIs(t, r.CanPrint(), ErrLimit)
	assert.ErrorIs(t, r.CanPrint(), ErrUnread)
	assert.ErrorContains(t, r.CanPrint(), "2500 bytes")

	assert.ErrorContains(t, readText(t, fill("puzzle,name\n$P,\""+strings.Repeat("a\n", 400)+`"`), Settings{}).err, "400 lines")
	assert.ErrorContains(t, readText(t, fill(`{"all":[`+list(`"$P"`, ",", 65)+`],"diagonal":true}`), Settings{}).err, "over 64")
}
