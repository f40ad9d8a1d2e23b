package sudokumaker

import (
	"encoding/json"
	"slices"
	"strings"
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
		Value scalar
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

// A scalar is a number or a string.
type scalar string

func (s *scalar) UnmarshalJSON(text []byte) error {
	*s = scalar(strings.TrimSpace(strings.Trim(strings.TrimPrefix(string(text), "null"), `"`)))
	return nil
}

// A kindID is the type of a constraint.
type kindID int

const (
	givens         kindID = 0
	regions        kindID = 1
	nonconsecutive kindID = 15
	differences    kindID = 200
	ratios         kindID = 201
	sums           kindID = 202
	javaScript     kindID = 1000
	rowsAndColumns kindID = 2003
	fogLights      kindID = 4000
	fogTriggers    kindID = 4001
)

// A kind has no function if it is only drawn, or is code.
type kind struct {
	name string
	read func(*reader)
}

var kinds = sync.OnceValue(func() map[kindID]kind {
	return map[kindID]kind{
		givens:         {"givens", func(*reader) {}},
		rowsAndColumns: {"rows and columns", func(*reader) {}},
		regions:        {"regions", (*reader).furtherRegions},
		10:             {"falling diagonal", whole(rule.Diagonal{})},
		11:             {"rising diagonal", whole(rule.Diagonal{Rising: true})},
		12:             {"anti-king", whole(rule.AntiKing{})},
		13:             {"anti-knight", whole(rule.AntiKnight{})},
		14:             {"disjoint groups", (*reader).disjointGroups},
		nonconsecutive: {"non-consecutive", (*reader).nonconsecutive},
		16:             {"global entropy", func(r *reader) { r.Add(rule.Squares{Sets: r.sets()}) }},

		100: {"even cells", eachCell(func(c sudoku.Cell) sudoku.Rule { return rule.Even{Cell: c} })},
		101: {"odd cells", eachCell(func(c sudoku.Cell) sudoku.Rule { return rule.Odd{Cell: c} })},
		102: {"maximum", group[rule.Maximum]},
		103: {"minimum", group[rule.Minimum]},
		305: {"different values", group[rule.AllDifferent]},
		600: {"row indexers", indexers(rule.RowIndex)},
		601: {"column indexers", indexers(rule.ColumnIndex)},

		differences: {"differences", (*reader).dots},
		ratios:      {"ratios", (*reader).dots},
		sums:        {"XV", (*reader).dots},

		300: {"thermometers", (*reader).thermometers},
		301: {"killer cages", (*reader).killerCages},
		302: {"clones", (*reader).clones},
		303: {"quadruples", (*reader).quadruples},
		304: {"look-and-say cages", (*reader).lookAndSay},

		400: {"renban lines", lines(func(_ *reader, c line) sudoku.Rule { return rule.Renban{Cells: board.Distinct(c)} })},
		401: {"whispers", lines(func(r *reader, c line) sudoku.Rule { return rule.Whisper{Difference: r.MinDifference, Cells: c} })},
		402: {"palindromes", lines(func(_ *reader, c line) sudoku.Rule { return rule.Palindrome{Cells: c} })},
		403: {"between lines", lines(func(_ *reader, c line) sudoku.Rule { return rule.Between{Cells: c} })},
		404: {"region sum lines", lines((*reader).regionSum)},
		405: {"sequences", lines(func(_ *reader, c line) sudoku.Rule { return rule.Sequence{Cells: c} })},
		406: {"entropy lines", lines((*reader).cycle)},
		407: {"lockout lines", lines(func(r *reader, c line) sudoku.Rule { return rule.Lockout{Gap: r.Size / 2, Cells: c} })},
		408: {"arrows", (*reader).arrows},
		409: {"double arrows", lines(func(_ *reader, c line) sudoku.Rule { return rule.DoubleArrow{Cells: c} })},

		500: {"little killers", (*reader).littleKillers},
		501: {"sandwich sums", outside(func(n int, v rule.View) sudoku.Rule { return rule.Sandwich{Sum: n, View: v} })},
		502: {"X-sums", outside(func(n int, v rule.View) sudoku.Rule { return rule.XSum{Sum: n, View: v} })},
		503: {"skyscrapers", outside(func(n int, v rule.View) sudoku.Rule { return rule.Skyscraper{Count: n, View: v} })},
		504: {"numbered rooms", outside(func(n int, v rule.View) sudoku.Rule { return rule.NumberedRoom{Number: n, View: v} })},

		javaScript: {name: "custom constraint"},
		2000:       {name: "cosmetic lines"},
		2001:       {name: "cosmetic cages"},
		2002:       {name: "cosmetic symbols"},
	}
})

type line = []sudoku.Cell

func whole(r sudoku.Rule) func(*reader) { return func(b *reader) { b.Add(r) } }

func eachCell(newRule func(sudoku.Cell) sudoku.Rule) func(*reader) {
	return func(r *reader) {
		for _, cell := range r.cells(r.Cells...) {
			r.Add(newRule(cell))
		}
	}
}

func group[R board.CellsRule](r *reader) {
	if len(r.Cells) > 0 {
		r.Add(R{Cells: r.cells(r.Cells...)})
	}
}

func indexers(index rule.Index) func(*reader) {
	return func(r *reader) {
		if len(r.Cells) > 0 {
			r.Add(rule.Indexing{Index: index, Cells: r.cells(r.Cells...)})
		}
	}
}

// lines passes over a line of one cell, which is only a click.
func lines(newRule func(*reader, line) sudoku.Rule) func(*reader) {
	return func(r *reader) {
		for _, ids := range r.Lines {
			if len(ids) > 1 {
				r.Add(newRule(r, r.cells(ids...)))
			}
		}
	}
}

func (r *reader) furtherRegions() {
	if len(r.Regions) != 0 && len(r.Regions) != r.Grid.NumCells() {
		r.failf("%d labels, not %d", len(r.Regions), r.Grid.NumCells())
		return
	}
	r.AddGroups(regionsOf(r.Regions))
}

func (r *reader) disjointGroups() {
	if layout := r.Grid.Layout(); r.Grid.HasLayout() && layout.Regions == nil && board.HasRegions(r.Grid) {
		r.Add(rule.DisjointSets{})
	} else {
		r.AddGroups(board.DisjointSets(r.Grid.UnitsOfKind(sudoku.RegionUnit)))
	}
}

// sets reads groups of digits, in which 2^d stands for d.
func (r *reader) sets() (sets []sudoku.ValueSet) {
	var masks []uint64
	if json.Unmarshal(r.Groups, &masks) != nil {
		r.failf("its groups are not sets of digits")
	}
	for _, mask := range masks {
		sets = append(sets, sudoku.ValueSet(mask>>r.Grid.Number(1))&r.Grid.AllValues())
	}
	return sets
}

// cycle uses the names that other notations have, where the sets allow.
func (r *reader) cycle(cells line) sudoku.Rule {
	sets := r.sets()
	if sorted := slices.Sorted(slices.Values(sets)); r.Size == 9 && r.Grid.Number(1) == 1 && slices.Equal(sorted, []sudoku.ValueSet{0o7, 0o70, 0o700}) {
		return rule.Entropic{Cells: cells}
	}
	return rule.Cycle{Sets: sets, Cells: cells}
}

func (r *reader) regionSum(cells line) sudoku.Rule {
	if !r.SingleRegionTotals {
		return rule.RegionSumLine{Cells: cells}
	}
	var visits [][]sudoku.Cell
	for _, region := range r.Grid.UnitsOfKind(sudoku.RegionUnit) {
		if region = slices.DeleteFunc(region, func(c sudoku.Cell) bool { return !slices.Contains(cells, c) }); len(region) > 0 {
			visits = append(visits, region)
		}
	}
	if len(visits) < 2 {
		return rule.And{}
	}
	return rule.EqualSum{Sets: visits}
}

func (r *reader) thermometers() {
	r.Lines = r.Thermometers
	lines(func(r *reader, cells line) sudoku.Rule {
		if r.Slow {
			return rule.SlowThermo{Cells: cells}
		}
		return rule.Thermo{Cells: cells}
	})(r)
}

// arrows reads bulbs, which have their units first, and shafts, which start in their bulb.
func (r *reader) arrows() {
	for _, a := range r.BulbsWithArrows {
		pill := r.cells(a.BulbCells...)
		slices.Reverse(pill)
		for _, ids := range a.Arrows {
			switch shaft := r.cells(ids...); {
			case len(shaft) < 2:
			case !slices.Contains(pill, shaft[0]):
				r.failf("the arrow from %s does not start in its bulb", r.Grid.CellName(shaft[0]))
			case len(pill) == 1:
				r.Add(rule.Arrow{Bulb: pill[0], Shaft: shaft[1:]})
			default:
				r.Add(rule.PillArrow{Pill: pill, Shaft: shaft[1:]})
			}
		}
	}
}

func (r *reader) killerCages() {
	for _, cage := range r.Cages {
		if text := string(cage.Value); text != "" && (!token.IsNumber(text) || len(text) > 6) {
			r.failf("the sum %.20q is not a whole number", text)
		} else if len(cage.Cells) > 0 {
			r.Add(rule.Cage{Sum: token.Value(text), Cells: r.cells(cage.Cells...)})
		}
	}
}

// lookAndSay reads clues like 2103: two 1s, and no 3.
func (r *reader) lookAndSay() {
	for _, cage := range r.Cages {
		if !token.Only(string(cage.Value), token.IsDigit) || len(cage.Value)%2 != 0 || len(cage.Value) > 2*sudoku.MaxRuleSize {
			r.failf("the clue %.20q is not pairs of a count and a digit", cage.Value)
			return
		}
		exact := rule.ContainExact{Cells: r.cells(cage.Cells...)}
		for pair := range slices.Chunk([]byte(cage.Value), 2) {
			values := r.values(int(pair[1] - '0'))
			if exact.Values = append(exact.Values, slices.Repeat(values, int(pair[0]-'0'))...); pair[0] == '0' {
				exact.Absent |= sudoku.SetOf(values...)
			}
		}
		if cage.Value != "" {
			r.Add(exact)
		}
	}
}

// clones reads groups of cells that hold one value.
func (r *reader) clones() {
	var groups [][]int
	if r.Groups != nil && json.Unmarshal(r.Groups, &groups) != nil {
		r.failf("its groups are not lists of cells")
	}
	for _, ids := range groups {
		if len(ids) > 1 {
			r.Add(rule.SameValues{Sets: slices.Collect(slices.Chunk(r.cells(ids...), 1))})
		}
	}
}

func (r *reader) quadruples() {
	for _, c := range r.Clues {
		row, col := c.Corner/(r.Grid.Cols()+1), c.Corner%(r.Grid.Cols()+1)
		var cells []sudoku.Cell
		for i := range 4 {
			if cell, ok := r.Cell(row-1+i/2, col-1+i%2); ok {
				cells = append(cells, cell)
			}
		}
		if r.CheckLength(len(c.Digits)); len(c.Digits) > 0 {
			r.Add(rule.Quad{Values: r.values(c.Digits...), Cells: cells})
		}
	}
}

// outerPlace returns the row and the column of a clue outside the grid, where -1 comes before the first.
func (r *reader) outerPlace(c clue) (row, col int) {
	return c.OuterCell/(r.Grid.Cols()+2) - 1, c.OuterCell%(r.Grid.Cols()+2) - 1
}

func outside(newRule func(int, rule.View) sudoku.Rule) func(*reader) {
	return func(r *reader) {
		for _, c := range r.Clues {
			row, col := r.outerPlace(c)
			switch inRows, inCols := 0 <= row && row < r.Grid.Rows(), 0 <= col && col < r.Grid.Cols(); {
			case c.Value == nil:
			case inRows && col == -1:
				r.Add(newRule(*c.Value, rule.View{From: rule.Left, Index: row}))
			case inRows && col == r.Grid.Cols():
				r.Add(newRule(*c.Value, rule.View{From: rule.Right, Index: row}))
			case inCols && row == -1:
				r.Add(newRule(*c.Value, rule.View{From: rule.Top, Index: col}))
			case inCols && row == r.Grid.Rows():
				r.Add(newRule(*c.Value, rule.View{From: rule.Bottom, Index: col}))
			default:
				r.failf("the outer cell %d is not beside a row or a column", c.OuterCell)
			}
		}
	}
}

// littleKillers reads clues on a rising (1) or a falling (-1) diagonal, which leads into the grid one way only.
func (r *reader) littleKillers() {
	steps := [...]struct{ rows, cols int }{rule.DownRight: {1, 1}, rule.DownLeft: {1, -1}, rule.UpLeft: {-1, -1}, rule.UpRight: {-1, 1}}
	for _, c := range r.Clues {
		row, col := r.outerPlace(c)
		_, isInside := r.Cell(row, col)
		found := 0
		for direction, step := range steps {
			if first, ok := r.Cell(row+step.rows, col+step.cols); ok && !isInside && c.Value != nil && -step.rows*step.cols == c.Diagonal {
				r.Add(rule.LittleKiller{Sum: *c.Value, First: first, Direction: rule.Direction(direction)})
				found++
			}
		}
		if found != 1 && c.Value != nil {
			r.failf("no diagonal leads into the grid from the outer cell %d", c.OuterCell)
		}
	}
}
