package format

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// A drawing is a way to lay out a grid of any size.
type drawing struct {
	open, between, bar, close string // the parts of a row
	rule                      string // repeated between bands; " " for a blank line
	border                    bool
	blanks                    []string
	takesNumbers              bool
}

var usualBlanks = []string{".", "0", "-", "_", "*"}

var drawings = map[string]drawing{
	"bare":            {blanks: usualBlanks},
	"groups":          {bar: " ", rule: " ", blanks: usualBlanks},
	"tight":           {bar: "|", rule: "-", blanks: []string{".", "0"}},
	"spaced":          {between: " ", bar: " ", blanks: usualBlanks, takesNumbers: true},
	"spaced in boxes": {between: " ", bar: "   ", rule: " ", blanks: usualBlanks, takesNumbers: true},
	"barred":          {between: " ", bar: " | ", rule: "-", blanks: []string{".", "0", "_", " "}, takesNumbers: true},
	"framed":          {open: "| ", between: " ", bar: " | ", close: " |", rule: "-+", border: true, blanks: append(usualBlanks, " "), takesNumbers: true},
	"drawn":           {open: "┃ ", between: " │ ", bar: " ┃ ", close: " ┃", rule: "━", border: true, blanks: []string{".", " "}, takesNumbers: true},
	"commas":          {between: ",", bar: ",", blanks: []string{"", "0", ".", "-1"}, takesNumbers: true},
	"tabs":            {between: "\t", bar: "\t", blanks: []string{"", "0", "-1"}, takesNumbers: true},
	"rows of code":    {open: "[", between: ", ", bar: ", ", close: "],", blanks: []string{"0", "-1", "None"}, takesNumbers: true},
}

func (d drawing) draw(cells []string, boxRows, boxCols int) string {
	size, width := boxRows*boxCols, 1
	if d.between == " " || d.border {
		width = len(slices.MaxFunc(cells, func(a, b string) int { return len(a) - len(b) }))
	}
	var rows []string
	for row := range slices.Chunk(cells, size) {
		var stacks []string
		for stack := range slices.Chunk(row, boxCols) {
			var padded []string
			for _, cell := range stack {
				padded = append(padded, strings.Repeat(" ", max(0, width-len(cell))*min(len(cell), 1))+cell)
			}
			stacks = append(stacks, strings.Join(padded, d.between))
		}
		rows = append(rows, d.open+strings.Join(stacks, d.bar)+d.close+"\n")
	}
	rule := ""
	if d.rule != "" {
		rule = strings.Repeat(d.rule, token.Length(rows[0])/token.Length(d.rule)) + "\n"
	}
	var bands []string
	for band := range slices.Chunk(rows, boxRows) {
		bands = append(bands, strings.Join(band, ""))
	}
	if d.border {
		return rule + strings.Join(bands, rule) + rule
	}
	return strings.Join(bands, rule)
}

// randomPuzzle keeps a share of the cells of a full grid, and always its least and greatest value.
func randomPuzzle(random *rand.Rand, boxRows, boxCols int, share float64) sudoku.Grid {
	size := boxRows * boxCols
	values, grid := random.Perm(size), make(sudoku.Grid, size*size)
	kept := map[int]bool{}
	for _, cell := range random.Perm(len(grid)) {
		row := cell / size
		v := values[(row%boxRows*boxCols+row/boxRows+cell)%size] + 1
		if random.Float64() < share || !kept[v] && (v == 1 || v == size) {
			grid[cell], kept[v] = sudoku.Value(v), true
		}
	}
	return grid
}

func TestEverySizeInEveryDrawing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := []int{4, 6, 8, 9, 10, 12, 16, 25, 36}
	if testing.Short() {
		sizes = []int{6, 16}
	}
	var failures []string
	for _, size := range sizes {
		boxRows, boxCols := usualBox(size)
		alphabets := []Alphabet{Canonical}
		if size > classicSize && size <= draft.MaxSymbolSize {
			alphabets = append(alphabets, Numbers, letters[:size])
		}
		if size == hexSize {
			alphabets = append(alphabets, hexadecimal)
		}
		for _, name := range slices.Sorted(maps.Keys(drawings)) {
			d := drawings[name]
			for _, alphabet := range alphabets {
				for _, blank := range d.blanks {
					if alphabet.symbols(size) == nil && !d.takesNumbers || alphabet == hexadecimal && blank == "0" {
						continue
					}
					grid := randomPuzzle(random, boxRows, boxCols, []float64{0.2, 0.4, 0.7, 1}[random.IntN(4)])
					cells := make([]string, len(grid))
					for i, v := range grid {
						cells[i] = strings.ReplaceAll(alphabet.Symbol(v, size), ".", blank)
					}
					text := d.draw(cells, boxRows, boxCols)
					got := readText(t, text, Settings{})
					if !slices.Equal(got.lines, []string{grid.String()}) || got.records[0].Puzzle.Shape.Layout().BoxRows != boxRows {
						failures = append(failures, fmt.Sprintf("%dx%[1]d %s in %q with %q: %.70q", size, name, alphabet, blank, got.lines))
					}
				}
			}
		}
	}
	require.Empty(t, strings.Join(failures, "\n"))
}

func TestPencilmarkGridsOfEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{4, 6, 9, 12, 16} {
		boxRows, boxCols := usualBox(size)
		shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: boxRows, BoxCols: boxCols})
		require.NoError(t, err)
		for _, name := range []string{"spaced", "barred", "framed", "drawn", "commas", "tabs"} {
			p := sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, size*size)}
			var cells []string
			for _, v := range randomPuzzle(random, boxRows, boxCols, 1) {
				marks := sudoku.SetOf(v) | sudoku.ValueSet(random.IntN(1<<size)*random.IntN(2))
				cell := ""
				for v := range marks.All() {
					cell += Canonical.Symbol(v, size)
				}
				p.Marks, cells = append(p.Marks, marks), append(cells, cell)
			}
			expectLines(t, drawings[name].draw(cells, boxRows, boxCols), Settings{}, string(Canonical.AppendPuzzle(nil, p)))
		}
	}
}

func TestARowWithEveryCandidateIsNoPuzzle(t *testing.T) {
	for _, size := range []int{4, 6, 8, 9} {
		boxRows, boxCols := usualBox(size)
		layout, all := sudoku.Layout{BoxRows: boxRows, BoxCols: boxCols}, "123456789"[:size]
		for open := range size {
			cells, want := slices.Repeat([]string{"12"}, size*size), slices.Repeat([]string{"12" + strings.Repeat(".", size-2)}, size*size)
			for cell := open * size; cell < (open+1)*size; cell++ {
				cells[cell], want[cell] = all, all
			}
			for _, name := range []string{"spaced", "barred", "framed", "drawn", "commas", "tabs"} {
				expectLines(t, drawings[name].draw(cells, boxRows, boxCols), Settings{Layout: layout}, strings.Join(want, ""))
			}
		}
	}
	const open, clashing = "1...............", "1234 1234 1234 1234"
	small := Settings{Layout: sudoku.Layout{BoxRows: 2, BoxCols: 2}}
	expectLines(t, open+"\n"+clashing+"\n"+open, small, open, "1234123412341234", open)
}

func usualBox(size int) (rows, cols int) {
	layout := board.UsualLayout(size)
	return layout.BoxRows, layout.BoxCols
}

func TestSmallPuzzlesThatMayBeRowsAreNoted(t *testing.T) {
	for _, size := range []int{16, 36, 64} {
		for _, row := range []string{list("0", " ", size), list("0", ",", size), "[" + list("0", ",", size) + "],"} {
			text := strings.Repeat(row+"\n", size)
			if row[0] == '[' {
				text = "[" + text + "]"
			}
			r, err := NewReader(strings.NewReader(text), "in", Settings{})
			require.NoError(t, err)
			for range size {
				require.True(t, r.Scan())
			}
			require.Contains(t, strings.Join(r.Notes(), ";"), fmt.Sprintf("for rows of a %dx%[1]d, use --format grid", size), row)
			grid := readText(t, text, Settings{Format: Grid}).records
			require.Len(t, grid, 1, row)
			require.Len(t, grid[0].Puzzle.Clues, size*size, row)
		}
	}
}

func TestEveryFormatThatIsReadIsListed(t *testing.T) {
	for _, f := range append(Writable(), Readable()...) {
		require.Equal(t, Settings{Format: f}.Validate() == nil, slices.Contains(Readable(), f), f)
	}
}
