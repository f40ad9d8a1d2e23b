package variant

import (
	"bufio"
	"io"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draw"
	"example.com/exactcover/sudoku/format/internal/fpuzzles"
	"example.com/exactcover/sudoku/format/internal/iss"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

var writers = map[string]func(sudoku.Puzzle) ([]byte, error){
	"iss":      func(p sudoku.Puzzle) ([]byte, error) { return iss.Append(nil, p) },
	"fpuzzles": func(p sudoku.Puzzle) ([]byte, error) { return fpuzzles.AppendLink(nil, p, "", nil) },
}

// rewritten returns p as it reads back from each notation that can hold it.
func rewritten(t *testing.T, p sudoku.Puzzle) map[string]sudoku.Puzzle {
	puzzles := map[string]sudoku.Puzzle{}
	for name, write := range writers {
		if text, err := write(p); err != nil {
			require.ErrorContains(t, err, "cannot state")
		} else {
			puzzles[name] = read(t, string(text)).Puzzle
		}
	}
	return puzzles
}

func TestRandomRulesKeepTheirCountsWhenWritten(t *testing.T) {
	links := 0
	for i, row := range rows(t, "testdata/counted.tsv") {
		if testing.Short() && i%30 != 0 {
			continue
		}
		p := read(t, row["puzzle"]).Puzzle
		again := rewritten(t, p)
		require.Equal(t, p.Shape.Rules(), again["iss"].Shape.Rules())
		require.Equal(t, p.Clues, again["iss"].Clues)
		if p, ok := again["fpuzzles"]; ok {
			links++
			require.Equal(t, row["solutions"], count(t, sudoku.Auto, p, 0).Count.String(), row["puzzle"])
		}
	}
	require.NotZero(t, links)
}

func TestPublishedPuzzlesKeepTheirAnswersWhenWritten(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	for _, row := range published(t, "fpuzzles.tsv") {
		p := read(t, row["puzzle"]).Puzzle
		again := rewritten(t, p)
		require.Len(t, again, len(writers), row["name"])
		require.ElementsMatch(t, p.Shape.Rules(), again["fpuzzles"].Shape.Rules(), row["name"])
		require.Equal(t, gridOf(row["solution"]), count(t, sudoku.Auto, again["iss"], 2).Solution, row["name"])
	}
}

// These rules have no item or no key of their own, and are stated in others.
func TestRestatedRulesAllowTheSameGrids(t *testing.T) {
	four, six, tall := sudoku.Layout{BoxRows: 2, BoxCols: 2}, sudoku.Layout{BoxRows: 2, BoxCols: 3}, sudoku.Layout{BoxRows: 3, BoxCols: 2}
	regions := []int{0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3}
	small, err := sudoku.NewShape(four)
	require.NoError(t, err)
	// dotted has all the dots of one solution, and a negative rule.
	dotted := func(negative sudoku.Rule, newDot func(a, b sudoku.Cell) sudoku.Rule) rules {
		grid, list := sudoku.Grid{1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1}, rules{negative}
		for b := range sudoku.Cell(len(grid)) {
			for a := range b {
				if board.Adjacent(small, a, b) && newDot(a, b).Holds(sudoku.Classic(), grid) {
					list = append(list, newDot(a, b))
				}
			}
		}
		return list
	}
	white := func(a, b sudoku.Cell) sudoku.Rule { return rule.WhiteDot{A: a, B: b} }
	black := func(a, b sudoku.Cell) sudoku.Rule { return rule.BlackDot{A: a, B: b, Ratio: 4} }
	for _, c := range []struct {
		layout  sudoku.Layout
		rules   rules
		refused string
	}{
		{four, rules{rule.Odd{Cell: 0}, rule.Even{Cell: 5}}, ""},
		{four, rules{rule.Minimum{Cells: cells{0, 1}}, rule.Maximum{Cells: cells{10}}}, ""},
		{four, rules{rule.Minimum{Cells: cells{0}}, rule.Minimum{Cells: cells{10}}}, "fpuzzles"},
		{four, rules{rule.SlowThermo{Cells: cells{0, 5, 10}}, rule.Nabner{Cells: cells{3, 6}}}, ""},
		{four, rules{rule.WhiteDot{A: 0, B: 1, Difference: 2}, rule.BlackDot{A: 5, B: 10}}, ""},
		{four, rules{rule.V{A: 0, B: 10}, rule.GreaterThan{A: 1, B: 15}}, ""},
		{four, rules{rule.Quad{Values: []sudoku.Value{1, 1}, Cells: cells{0, 6, 15}}}, ""},
		{four, rules{rule.LittleKiller{Sum: 2, First: 0, Direction: rule.UpRight}, rule.LittleKiller{Sum: 7, First: 11, Direction: rule.DownLeft}}, ""},
		{four, rules{rule.LittleKiller{Sum: 5, First: 5, Direction: rule.DownRight}}, ""},
		{four, rules{rule.PillArrow{Pill: cells{1, 0}, Shaft: cells{4, 5, 6, 7, 10}}}, ""},
		{four, rules{rule.Indexing{Index: rule.BoxIndex, Cells: cells{0, 7}}}, ""},
		{four, rules{rule.Jigsaw{Regions: regions}}, ""},
		{four, rules{rule.PairX{Table: rule.Table{0b1110, 0b1100, 0b1000, 0}, Cells: cells{0, 6, 9}}}, "fpuzzles"},
		{four, rules{rule.Sum{Sum: 6, Cells: cells{0, 10}}}, "fpuzzles"},
		{four, dotted(rule.StrictWhiteDots{}, white), ""},
		{four, dotted(rule.StrictBlackDots{}, black), ""},
		{sudoku.Layout{BoxRows: 2, BoxCols: 2, Diagonal: true, Windoku: true}, nil, ""},
		{sudoku.Layout{Regions: regions}, rules{rule.RegionSumLine{Cells: cells{1, 5, 6}}}, ""},
		{sudoku.Layout{BoxRows: 1, BoxCols: 4}, rules{rule.Windoku{}}, ""},
		{sudoku.Layout{BoxRows: 1, BoxCols: 5}, rules{rule.AntiKnight{}}, ""},
		{six, rules{rule.Entropic{Cells: cells{18, 25, 32, 33}}}, ""},
		{six, rules{rule.AntiConsecutive{}}, ""},
		{tall, rules{rule.DisjointSets{}}, ""},
	} {
		shape, err := sudoku.NewShape(c.layout)
		require.NoError(t, err)
		shape, err = shape.With(c.rules...)
		require.NoError(t, err)
		p := sudoku.Puzzle{Shape: shape, Clues: make(sudoku.Grid, shape.NumCells())}
		if shape.Size() == 6 {
			copy(p.Clues, sudoku.Grid{1, 3, 5, 2, 4, 6, 4, 6})
		}
		want, again := solutions(t, p), rewritten(t, p)
		require.NotEmpty(t, want, "%v", c)
		for name := range writers {
			if p, ok := again[name]; assert.Equal(t, name != c.refused, ok, "%s %v", name, c) && ok {
				assert.True(t, maps.Equal(want, solutions(t, p)), "%s %v", name, c)
			}
		}
	}
}

func solutions(t *testing.T, p sudoku.Puzzle) map[string]bool {
	solver, err := sudoku.NewSolver(sudoku.Settings{})
	require.NoError(t, err)
	found := map[string]bool{}
	for grid, err := range solver.Solutions(t.Context(), p) {
		require.NoError(t, err)
		found[grid.String()] = true
	}
	return found
}

// Whatever is read can be drawn, and what is written of it reads back.
func FuzzRead(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	for text := range faults {
		f.Add(text[:min(len(text), 1000)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		Starts(text)
		StartsJSON([]byte(text))
		if r, err := Read(text, sudoku.Layout{}); err == nil {
			symbol := func(sudoku.Value, int) string { return "1" }
			figure := draw.Figure{Puzzle: r.Puzzle, Legend: draw.Legend(r.Puzzle, symbol), Symbol: symbol}
			draw.Tile(draw.SVG{Writer: bufio.NewWriter(io.Discard)}, draw.Point{}, draw.Point{X: 200, Y: 200}, []draw.Figure{figure}, 1)
			rewritten(t, r.Puzzle)
		}
	})
}
