package sudokumaker

import (
	"encoding/json"
	"slices"
	"sync"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// A constraint has the keys of every type. Each uses a few.
type constraint struct {
	Type                    kindID
	Name, Style             json.RawMessage
	Disabled, SolverIgnored bool

	Cells, Regions, Negative []int
	Lines, Thermometers      [][]int
	Groups                   json.RawMessage // lists of cells, or sets of digits
	Areas                    []area
	Clues                    []clue
	Cages                    []struct {
		Cells []int
		Value board.Scalar
	}
	BulbsWithArrows []struct {
		BulbCells []int
		Arrows    [][]int
	}

	MinDifference                                       int
	Slow, SingleRegionTotals                            bool
	OverrideNegativeRatios, OverrideNegativeDifferences bool
}

type area struct{ X, Y, Width, Height int }

// A clue is on an edge, on a corner, or outside the grid.
type clue struct {
	Edge, Corner, OuterCell, Diagonal int
	Value                             *int
	Digits                            []int
}

// A kindID is the type of a constraint.
type kindID int

const (
	givens         kindID = 0
	regions        kindID = 1
	differences    kindID = 200
	ratios         kindID = 201
	sums           kindID = 202
	javaScript     kindID = 1000
	rowsAndColumns kindID = 2003
	fogLights      kindID = 4000
	fogTriggers    kindID = 4001
)

// A kind is read by a function, which may make its rules like a pattern. It has none if it is only drawn, or is code.
type kind struct {
	name    string
	read    func(r *reader, pattern sudoku.Rule)
	pattern sudoku.Rule
}

var kinds = sync.OnceValue(func() map[kindID]kind {
	withGrid := func(*reader, sudoku.Rule) {}
	return map[kindID]kind{
		givens:         {"givens", withGrid, nil},
		rowsAndColumns: {"rows and columns", withGrid, nil},
		regions:        {"regions", furtherRegions, nil},
		10:             {"falling diagonal", (*reader).Add, rule.Diagonal{}},
		11:             {"rising diagonal", (*reader).Add, rule.Diagonal{Rising: true}},
		12:             {"anti-king", (*reader).Add, rule.AntiKing{}},
		13:             {"anti-knight", (*reader).Add, rule.AntiKnight{}},
		14:             {"disjoint groups", disjointGroups, nil},
		15:             {"non-consecutive", func(r *reader, _ sudoku.Rule) { r.ban(differences, []int{1}) }, nil},
		16:             {"global entropy", func(r *reader, _ sudoku.Rule) { r.Add(rule.Squares{Sets: r.sets()}) }, nil},

		100: {"even cells", eachCell, rule.Even{}},
		101: {"odd cells", eachCell, rule.Odd{}},
		102: {"maximum", allCells, rule.Maximum{}},
		103: {"minimum", allCells, rule.Minimum{}},
		305: {"different values", allCells, rule.AllDifferent{}},
		600: {"row indexers", allCells, rule.Indexing{Index: rule.RowIndex}},
		601: {"column indexers", allCells, rule.Indexing{Index: rule.ColumnIndex}},

		differences: {"differences", dots, rule.WhiteDot{}},
		ratios:      {"ratios", dots, rule.BlackDot{}},
		sums:        {"XV", dots, rule.Sum{}},

		300: {"thermometers", thermometers, rule.Thermo{}},
		301: {"killer cages", killerCages, nil},
		302: {"clones", clones, nil},
		303: {"quadruples", quadruples, nil},
		304: {"look-and-say cages", lookAndSay, nil},

		400: {"renban lines", lines, rule.Renban{}},
		401: {"whispers", lines, rule.Whisper{}},
		402: {"palindromes", lines, rule.Palindrome{}},
		403: {"between lines", lines, rule.Between{}},
		404: {"region sum lines", lines, rule.RegionSumLine{}},
		405: {"sequences", lines, rule.Sequence{}},
		406: {"entropy lines", lines, rule.Cycle{}},
		407: {"lockout lines", lines, rule.Lockout{}},
		408: {"arrows", arrows, nil},
		409: {"double arrows", lines, rule.DoubleArrow{}},

		500: {"little killers", littleKillers, nil},
		501: {"sandwich sums", outside, rule.Sandwich{}},
		502: {"X-sums", outside, rule.XSum{}},
		503: {"skyscrapers", outside, rule.Skyscraper{}},
		504: {"numbered rooms", outside, rule.NumberedRoom{}},

		javaScript: {name: "custom constraint"},
		2000:       {name: "cosmetic lines"},
		2001:       {name: "cosmetic cages"},
		2002:       {name: "cosmetic symbols"},
	}
})

func eachCell(r *reader, pattern sudoku.Rule) {
	for cell := range slices.Chunk(r.cells(r.Cells...), 1) {
		r.Add(board.Parts{Cells: cell}.As(pattern))
	}
}

func allCells(r *reader, pattern sudoku.Rule) {
	if len(r.Cells) > 0 {
		r.Add(board.Parts{Cells: r.cells(r.Cells...)}.As(pattern))
	}
}

// lines passes over a line of one cell, which is only a click.
func lines(r *reader, pattern sudoku.Rule) {
	for _, ids := range r.Lines {
		if len(ids) > 1 {
			r.Add(r.line(pattern, r.cells(ids...)))
		}
	}
}

func (r *reader) line(pattern sudoku.Rule, cells []sudoku.Cell) sudoku.Rule {
	switch pattern.(type) {
	case rule.Renban:
		cells = board.Distinct(cells)
	case rule.Lockout:
		pattern = rule.Lockout{Gap: r.Size / 2}
	case rule.Cycle: // by the name that other notations have, where the sets allow
		sets := r.sets()
		if pattern = (rule.Cycle{Sets: sets}); r.Size == 9 && r.Grid.Number(1) == 1 && slices.Equal(slices.Sorted(slices.Values(sets)), rule.Thirds(r.Grid)) {
			pattern = rule.Entropic{}
		}
	case rule.RegionSumLine:
		if r.SingleRegionTotals {
			return r.regionTotals(cells)
		}
	}
	return board.Parts{Cells: cells, Number: r.MinDifference}.As(pattern)
}

// regionTotals says that all the visits of a line to a region have one sum together.
func (r *reader) regionTotals(line []sudoku.Cell) sudoku.Rule {
	var visits [][]sudoku.Cell
	for _, region := range board.Regions(r.Grid) {
		if region = slices.DeleteFunc(region, func(c sudoku.Cell) bool { return !slices.Contains(line, c) }); len(region) > 0 {
			visits = append(visits, region)
		}
	}
	if len(visits) < 2 {
		return rule.And{}
	}
	return rule.EqualSum{Sets: visits}
}

func thermometers(r *reader, pattern sudoku.Rule) {
	if r.Lines = r.Thermometers; r.Slow {
		pattern = rule.SlowThermo{}
	}
	lines(r, pattern)
}

func furtherRegions(r *reader, _ sudoku.Rule) {
	if len(r.Regions) != 0 && len(r.Regions) != r.Grid.NumCells() {
		r.Failf("%d labels, not %d", len(r.Regions), r.Grid.NumCells())
	}
	r.AddGroups(regionsOf(r.Regions))
}

func disjointGroups(r *reader, _ sudoku.Rule) {
	if r.Grid.HasLayout() && r.Grid.Layout().Regions == nil && board.HasRegions(r.Grid) {
		r.Add(rule.DisjointSets{})
	} else {
		r.AddGroups(board.DisjointSets(board.Regions(r.Grid)))
	}
}

// sets reads groups of digits, in which 2^d stands for d.
func (r *reader) sets() (sets []sudoku.ValueSet) {
	var masks []uint64
	if json.Unmarshal(r.Groups, &masks) != nil {
		r.Failf("its groups are not sets of digits")
	}
	for _, mask := range masks {
		sets = append(sets, sudoku.ValueSet(mask>>r.Grid.Number(1))&r.Grid.AllValues())
	}
	return sets
}

// arrows reads bulbs, which have their units first.
func arrows(r *reader, _ sudoku.Rule) {
	for _, a := range r.BulbsWithArrows {
		bulb := r.cells(a.BulbCells...)
		slices.Reverse(bulb)
		for _, ids := range a.Arrows {
			if line := r.cells(ids...); len(line) > 1 {
				r.AddArrow(bulb, line)
			}
		}
	}
}

func killerCages(r *reader, _ sudoku.Rule) {
	for _, cage := range r.Cages {
		if text := string(cage.Value); text != "" && (!token.IsNumber(text) || len(text) > 6) {
			r.Failf("the sum %.20q is not a whole number", text)
		} else if len(cage.Cells) > 0 {
			r.Add(rule.Cage{Sum: token.Value(text), Cells: r.cells(cage.Cells...)})
		}
	}
}

func lookAndSay(r *reader, _ sudoku.Rule) {
	for _, cage := range r.Cages {
		if cage.Value != "" {
			r.AddLookAndSay(string(cage.Value), r.cells(cage.Cells...))
		}
	}
}

func clones(r *reader, _ sudoku.Rule) {
	var groups [][]int
	if r.Groups != nil && json.Unmarshal(r.Groups, &groups) != nil {
		r.Failf("its groups are not lists of cells")
	}
	for _, ids := range groups {
		r.AddClones(r.cells(ids...))
	}
}

func quadruples(r *reader, _ sudoku.Rule) {
	for _, c := range r.Clues {
		row, col := c.Corner/(r.Grid.Cols()+1), c.Corner%(r.Grid.Cols()+1)
		var cells []sudoku.Cell
		for i := range 4 {
			if cell, ok := r.Cell(row-1+i/2, col-1+i%2); ok {
				cells = append(cells, cell)
			}
		}
		if len(c.Digits) > 0 {
			r.Add(rule.Quad{Values: r.Values(c.Digits...), Cells: cells})
		}
	}
}

// outerPlace returns that of a clue outside the grid.
func (r *reader) outerPlace(c clue) sudoku.Place {
	return sudoku.Place{Row: c.OuterCell/(r.Grid.Cols()+2) - 1, Col: c.OuterCell%(r.Grid.Cols()+2) - 1}
}

func outside(r *reader, pattern sudoku.Rule) {
	for _, c := range r.Clues {
		if c.Value != nil {
			r.AddOutside(pattern, *c.Value, r.outerPlace(c))
		}
	}
}

// littleKillers reads clues on a rising (1) or a falling (-1) diagonal, which leads into the grid one way only.
func littleKillers(r *reader, _ sudoku.Rule) {
	for _, c := range r.Clues {
		at, ways := r.outerPlace(c), map[int][]rule.Direction{1: {rule.DownLeft, rule.UpRight}, -1: {rule.DownRight, rule.UpLeft}}[c.Diagonal]
		adds := func(way rule.Direction) bool { return r.AddLittleKiller(*c.Value, at, way) }
		if _, isInside := r.Cell(at.Row, at.Col); c.Value != nil && (isInside || token.Count(ways, adds) != 1) {
			r.Failf("no diagonal leads into the grid from the outer cell %d", c.OuterCell)
		}
	}
}
