package format

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/rule"
)

func write(t require.TestingT, format Format, records ...Record) string {
	var text bytes.Buffer
	w, err := NewWriter(&text, format)
	require.NoError(t, err)
	for _, record := range records {
		require.NoError(t, w.Write(record))
	}
	require.NoError(t, w.Close())
	return text.String()
}

func drawShape(t *rapid.T) *sudoku.Shape {
	size := rapid.SampledFrom([]int{4, 6, 7, 8, 9, 9, 9, 9, 10, 12, 16, 25, 27, 36, 64}).Draw(t, "size")
	var layout sudoku.Layout
	layout.BoxRows, layout.BoxCols = usualBox(size)
	switch rapid.IntRange(0, 6).Draw(t, "variant") {
	case 4:
		layout.BoxRows, layout.BoxCols = 1, size
	case 1:
		layout.BoxRows, layout.BoxCols = layout.BoxCols, layout.BoxRows
	case 2:
		layout.Diagonal, layout.Windoku = true, layout.BoxRows == layout.BoxCols
	case 3:
		layout = sudoku.Layout{Regions: make([]int, size*size)}
		for cell := range layout.Regions {
			layout.Regions[cell] = (cell/size + cell%size) % size
		}
	}
	shape, err := sudoku.NewShape(layout)
	require.NoError(t, err)
	return shape
}

// drawRecord draws any clues, since puzzles that clash must survive too.
func drawRecord(t *rapid.T, shape *sudoku.Shape) Record {
	size, seed := shape.Size(), rapid.Uint64().Draw(t, "seed")
	random := func(n int) int {
		seed = seed*6364136223846793005 + 1442695040888963407
		return int(seed >> 33 % uint64(n))
	}
	given := rapid.SampledFrom([]int{0, 3, 30, 30, 90, 100}).Draw(t, "percent given")
	r := Record{Puzzle: sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells())}}
	for cell := range r.Puzzle.Clues {
		if random(100) < given {
			r.Puzzle.Clues[cell] = sudoku.Value(1 + random(size))
		}
	}
	if given == 100 && rapid.Bool().Draw(t, "like a map") {
		rows, cols := usualBox(size)
		least := rapid.IntRange(0, 1).Draw(t, "least label")
		for cell := range r.Puzzle.Clues {
			r.Puzzle.Clues[cell] = sudoku.Value(least + cell/size/rows*rows + cell%size/cols)
		}
	}
	if size <= 16 && given <= 30 && rapid.Bool().Draw(t, "marks") {
		for _, clue := range r.Puzzle.Clues {
			marks := sudoku.SetOf(clue, sudoku.Value(1+random(size))) | sudoku.ValueSet(random(1<<size))
			r.Puzzle.Marks = append(r.Puzzle.Marks, marks)
		}
	}
	if rapid.Bool().Draw(t, "stated") {
		for range r.Puzzle.Clues {
			r.Stated = append(r.Stated, sudoku.Value(1+random(size)))
		}
	}
	r.Label = token.CleanLabel(rapid.StringOfN(rapid.RuneFrom([]rune(`ab1 ,;"'=@+-#<&\é世`)), 0, 12, -1).Draw(t, "label"))
	if rapid.IntRange(0, 3).Draw(t, "kind of label") == 0 {
		r.Label = rapid.SampledFrom([]string{"Solution", "answer 2", "Puzzle 1", "Regions", "givens", "1122112233443344", "1234341221434321", first}).Draw(t, "label")
	}
	return r
}

// settingsFor obeys the flags that [FlagsNeeded] names, and no others.
func settingsFor(t *rapid.T, format Format, shape *sudoku.Shape) (s Settings) {
	flags := strings.Fields(FlagsNeeded(format, shape))
	for i, flag := range flags {
		switch flag {
		case "--box":
			var err error
			s.Layout.BoxRows, s.Layout.BoxCols, err = ParseBox(flags[i+1])
			require.NoError(t, err)
		case "--regions":
			s.Layout.Regions = shape.Layout().Regions
		case "--diagonal":
			s.Layout.Diagonal = true
		case "--windoku":
			s.Layout.Windoku = true
		}
	}
	return s
}

func TestRoundTrips(t *testing.T) {
	for _, format := range []Format{Line, Grid, CSV, JSON, Pencilmarks} {
		t.Run(string(format), rapid.MakeCheck(func(rt *rapid.T) {
			shape := drawShape(rt)
			if shape.Size() > hexSize && (format == Pencilmarks || testing.Short()) {
				shape = sudoku.Classic()
			}
			records := rapid.SliceOfN(rapid.Custom(func(rt *rapid.T) Record { return drawRecord(rt, shape) }), 1, 3).Draw(rt, "records")
			text := write(rt, format, records...)
			got := readText(t, text, settingsFor(rt, format, shape))
			require.NoError(rt, got.err, text)
			require.Len(rt, got.records, len(records), text)
			for i, want := range records {
				back := got.records[i]
				require.NoError(rt, back.Err, text)
				require.Equal(rt, shape.Units(), back.Puzzle.Shape.Units(), text)
				require.Equal(rt, string(Canonical.AppendPuzzle(nil, want.Puzzle)), got.lines[i], text)
				if isGrid := draft.MayHoldGrid(want.Label); !isGrid && (format == CSV || format == JSON) {
					require.Equal(rt, want.Stated, back.Stated, text)
					require.Equal(rt, want.Label, back.Label, text)
				}
			}
		}))
	}
}

func TestCluesThatLookLikeAMapReadBack(t *testing.T) {
	const likeMap, open = "4312333214124412", "1..............."
	expectLines(t, "puzzle,solution,label\n"+likeMap+",,\n", Settings{}, likeMap)
	expectLines(t, likeMap, Settings{}, "!--regions")
	pencilmarks := strings.Repeat("12..12....34..34", 2) + strings.Repeat("1.3.1.3..2.4.2.4", 2)
	for _, line := range []string{likeMap, "11221122..33..33", pencilmarks} {
		records := readText(t, "puzzle,label\n"+open+",\n"+line+",\n"+open+",", Settings{}).records
		for _, format := range []Format{Line, Grid, CSV, JSON, Pencilmarks, ISS, FPuzzles} {
			for _, back := range expectLines(t, write(t, format, records...), Settings{}, open, line, open).records {
				assert.Nil(t, back.Puzzle.Shape.Layout().Regions, format)
			}
		}
	}
}

func TestALineOf64SymbolsReadsBackInItsOwnSize(t *testing.T) {
	eight := readText(t, strings.Repeat("1234", 3)+strings.Repeat(".", 52), Settings{Layout: sudoku.Layout{BoxRows: 2, BoxCols: 4}}).records[0]
	four := readText(t, "1234"+strings.Repeat(".", 60), Settings{Layout: sudoku.Layout{BoxRows: 2, BoxCols: 2}}).records[0]
	for _, record := range []Record{eight, four} {
		for _, format := range []Format{Line, Grid, CSV, JSON, Pencilmarks} {
			got := expectLines(t, write(t, format, record), Settings{}, string(Canonical.AppendPuzzle(nil, record.Puzzle)))
			assert.Equal(t, record.Puzzle.Shape.Size(), got.records[0].Puzzle.Shape.Size(), format)
		}
	}
}

func TestALabelThatNamesOtherBoxesChangesNone(t *testing.T) {
	record := readText(t, six, Settings{}).records[0]
	record.Label = "Boxes 3x2"
	for _, format := range []Format{Line, Grid, CSV, JSON} {
		back := readText(t, write(t, format, record), Settings{}).records[0]
		assert.Equal(t, record.Puzzle, back.Puzzle, format)
	}
}

func TestAFullGridLabelledSolutionReadsBack(t *testing.T) {
	expectLines(t, write(t, Grid, classicRecord(t, puzzle, "a"), classicRecord(t, solution, "Solution")), Settings{}, puzzle, solution)
}

func TestNoWriterDropsARule(t *testing.T) {
	shape, err := sudoku.Classic().With(rule.AntiKnight{}, rule.Cage{Sum: 10, Cells: []sudoku.Cell{0, 1}})
	require.NoError(t, err)
	record := classicRecord(t, puzzle, "a, b")
	record.Puzzle.Shape = shape
	for _, format := range []Format{Line, Grid, CSV, JSON, Pencilmarks, ISS, FPuzzles} {
		got := readText(t, write(t, format, record, classicRecord(t, first, ""), record), Settings{})
		require.Len(t, got.records, 3, format)
		for _, back := range []Record{got.records[0], got.records[2]} {
			require.NoError(t, back.Err, format)
			assert.ElementsMatch(t, shape.Rules(), back.Puzzle.Shape.Rules(), format)
			assert.Equal(t, puzzle, back.Puzzle.Clues.String(), format)
		}
		assert.Equal(t, first, got.lines[1], format)
	}
}

func TestSamplesSurviveEveryFormatInTheirOwnAlphabet(t *testing.T) {
	for _, s := range samples(t) {
		records := read(t, bytes.NewReader(s.data), s.name, Settings{}).records
		for _, format := range []Format{Line, Grid, CSV, JSON} {
			got := expectLines(t, write(t, format, records...), Settings{}, s.want...)
			assert.Equal(t, records[0].Puzzle.Shape.String(), got.records[0].Puzzle.Shape.String())
		}
	}
}

// Simplifying must keep the solutions, which this checks from the definition.
func TestLineFormKeepsTheSolutionsOfPencilmarks(t *testing.T) {
	shape, err := sudoku.NewShape(sudoku.Layout{BoxRows: 2, BoxCols: 2})
	require.NoError(t, err)
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})
	require.NoError(t, err)
	var grids []sudoku.Grid
	for grid, err := range solver.Solutions(t.Context(), sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, 16)}) {
		require.NoError(t, err)
		grids = append(grids, append(sudoku.Grid(nil), grid...))
	}
	require.Len(t, grids, 288)
	rapid.Check(t, func(rt *rapid.T) {
		marks := rapid.SampledFrom([]sudoku.ValueSet{15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 14, 7, 1, 2, 12})
		p := sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, 16), Marks: rapid.SliceOfN(marks, 16, 16).Draw(rt, "marks")}
		back := readText(t, write(rt, Line, Record{Puzzle: p}), Settings{}).records[0].Puzzle
		for _, grid := range grids {
			require.Equal(rt, p.Verify(grid) == nil, back.Verify(grid) == nil)
		}
	})
}

func classicRecord(t *testing.T, line, label string) Record {
	p, err := sudoku.Parse(line)
	require.NoError(t, err)
	return Record{Puzzle: p, Label: label}
}

func TestLabelsStayText(t *testing.T) {
	for _, label := range []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r\n=cmd|' /C calc'!A0"} {
		rows, err := csv.NewReader(strings.NewReader(write(t, CSV, classicRecord(t, puzzle, label)))).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, "'"+strings.TrimSpace(label), rows[1][2])
	}
	assert.Equal(t, `x;'=1+1, "'@a;b-c`, GuardFormula(`x;=1+1, "@a;b-c`))
	hostile := classicRecord(t, puzzle, "</text><script>&\x1b[2J\u202e\x00\n1\xff\uffff")
	for _, format := range []Format{Grid, CSV, JSON, SVG} {
		assert.False(t, strings.ContainsAny(write(t, format, hostile), "\x1b\u202e\x00\uffff"), format)
	}
	for decoder := xml.NewDecoder(strings.NewReader(write(t, SVG, hostile))); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		}
		require.NoError(t, err)
		if element, ok := token.(xml.StartElement); ok {
			assert.Contains(t, []string{"svg", "rect", "g", "path", "text"}, element.Name.Local)
		}
	}
}

func TestUnreadableRecordsKeepTheirPlace(t *testing.T) {
	records := readText(t, fill("$1\n"+puzzle[1:]+"\n$2"), Settings{}).records
	assert.Equal(t, first+"\nunreadable\tin:2: 80 cells, not 81\n"+second+"\n", write(t, Line, records...))
	for _, format := range []Format{Line, Grid, CSV, JSON} {
		expectLines(t, write(t, format, records...), Settings{}, first, "!no puzzle", second)
	}
	assert.Contains(t, write(t, SVG, records...), "80 cells")
}

func TestSheet(t *testing.T) {
	record := classicRecord(t, puzzle, "")
	sheet := write(t, SVG, record)
	assert.Equal(t, len(puzzle)-strings.Count(puzzle, "."), strings.Count(sheet, "<text"))
	assert.Contains(t, write(t, SVG, record, record, record, record, record, record, record), `height="594mm"`)

	w, err := NewWriter(io.Discard, SVG)
	require.NoError(t, err)
	for range maxSheetCells / classicCells {
		require.NoError(t, w.Write(record))
	}
	assert.ErrorIs(t, w.Write(record), ErrLimit)
}

func TestMatrixHasTheSolutionsOfThePuzzle(t *testing.T) {
	record := readText(t, six, Settings{Layout: sudoku.Layout{BoxRows: 3, BoxCols: 2}}).records[0]
	problem, err := cover.Read(strings.NewReader(write(t, DLX, record)))
	require.NoError(t, err)
	solver, err := dlx.NewSolver(problem, dlx.Settings{})
	require.NoError(t, err)
	found, err := solver.Count(t.Context(), 0)
	require.NoError(t, err)
	assert.Equal(t, "5", found.Count.String())

	problem, err = cover.Read(strings.NewReader(write(t, DLX, classicRecord(t, puzzle, ""))))
	require.NoError(t, err)
	assert.Equal(t, 324, problem.NumItems())

	w, err := NewWriter(io.Discard, DLX)
	require.NoError(t, err)
	require.NoError(t, w.Write(record))
	assert.ErrorContains(t, w.Write(record), "only one")
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriterFailures(t *testing.T) {
	for _, format := range Writable() {
		w, err := NewWriter(fullDisk{}, format)
		require.NoError(t, err)
		assert.ErrorIs(t, w.Write(Record{}), sudoku.ErrMalformed)
		assert.ErrorIs(t, errors.Join(w.Write(classicRecord(t, puzzle, "")), w.Close()), errFull, format)
	}
	_, err := NewWriter(io.Discard, XML)
	assert.Error(t, err)
}
