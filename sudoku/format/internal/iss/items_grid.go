package iss

import (
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// wholeItems has a function for each item that no block may hold. It takes all the arguments.
var wholeItems = map[string]func(*reader){
	"Shape":      readWithGrid,
	"RegionSize": readWithGrid,
	"Var":        readWithGrid,
	"NoBoxes":    func(*reader) {},

	"Jigsaw":           (*reader).jigsaw,
	"Diagonal":         (*reader).diagonal,
	"DisjointSets":     (*reader).disjointSets,
	"Windoku":          (*reader).windoku,
	"RegionSameValues": (*reader).regionSameValues,
	"AntiKnight":       flag(rule.AntiKnight{}),
	"AntiKing":         flag(rule.AntiKing{}),
	"AntiConsecutive":  flag(rule.AntiConsecutive{}),
	"AntiTaxicab":      flag(rule.AntiTaxicab{}),
	"DutchFlatmates":   flag(rule.DutchFlatmates{}),
	"StrictKropki":     flag(rule.StrictKropki{}),
	"StrictXV":         flag(rule.StrictXV{}),
	"GlobalEntropy":    func(r *reader) { r.squares(rule.Thirds(r.Grid)) },
	"GlobalMod":        func(r *reader) { r.squares(residues) },
	"FullRankTies":     (*reader).fullRankTies,
	"Doppelganger": func(r *reader) {
		r.Add(rule.Doppelganger{Rows: r.Grid.Group(lackedByRow), Cols: r.Grid.Group(lackedByCol), Regions: r.Grid.Group(lackedByBox)})
	},

	"ConnectedValues": func(r *reader) {
		r.Add(rule.ConnectedValues{Group: r.next(), Values: sudoku.SetOf(r.valueList()...), Size: r.optional()})
	},
	"ChaosConstruction": func(r *reader) { r.Add(rule.ChaosConstruction{Size: r.regionSize, Labels: r.labels()}) },
	"ChaosArrow":        (*reader).chaosArrow,
	"ChaosCount":        (*reader).chaosCount,
}

// residues are the values that leave each remainder by 3.
var residues = []sudoku.ValueSet{0b001_001_001, 0b010_010_010, 0b100_100_100}

func readWithGrid(r *reader) { r.args = nil }

func flag(whole sudoku.Rule) func(*reader) { return func(r *reader) { r.Add(whole) } }

// jigsaw adds the regions of a jigsaw, unless they have replaced the boxes.
func (r *reader) jigsaw() {
	if r.args = nil; r.isRaw {
		r.Failf("a Raw grid has no regions")
		return
	}
	regions := r.jigsaws[r.jigsawsRead]
	switch r.jigsawsRead++; {
	case r.jigsawsRead == 1 && r.boxes == nil && len(regions)*r.regionSize == r.Grid.NumGridCells():
	case r.Grid.HasLayout() && len(regions) == r.Size && r.regionSize == r.Size:
		r.Add(rule.Jigsaw{Regions: board.Labels(regions)})
	default:
		r.AddGroups(regions)
	}
}

func (r *reader) diagonal() {
	slope := r.number(r.next())
	if slope != 1 && slope != -1 {
		r.Failf("its direction is %d, not 1 or -1", slope)
	}
	r.Add(rule.Diagonal{Rising: slope == 1})
}

// disjointSets goes by the usual boxes, even where they are not units.
func (r *reader) disjointSets() {
	if r.boxes != nil {
		r.Add(rule.DisjointSets{})
	} else {
		r.AddGroups(board.DisjointSets(usualBoxes(r.Grid.Rows(), r.Grid.Cols(), r.regionSize)))
	}
}

// windoku has windows of the shape of a box, square or not, for regions that hold every value unless their size is given.
func (r *reader) windoku() {
	rows, cols, size := r.Grid.Rows(), r.Grid.Cols(), r.Size
	if r.hasRegionSize {
		size = r.regionSize
	}
	boxRows, boxCols := board.BoxFor(rows, cols, size)
	if boxRows == boxCols && size == rows && rows == cols && boxRows > 0 {
		r.Add(rule.Windoku{})
		return
	}
	for top := 1; boxRows > 0 && top+boxRows < rows; top += boxRows + 1 {
		for left := 1; left+boxCols < cols; left += boxCols + 1 {
			r.Add(rule.AllDifferent{Cells: window(cols, top, left, boxRows, boxCols)})
		}
	}
}

func (r *reader) regionSameValues() {
	regions := slices.Concat(r.Grid.UnitsOfKind(sudoku.RowUnit, sudoku.ColumnUnit), r.boxes, slices.Concat(r.jigsaws...))
	longest := 0
	for _, region := range regions {
		longest = max(longest, len(region))
	}
	if regions = slices.DeleteFunc(regions, func(cells []sudoku.Cell) bool { return len(cells) < longest }); len(regions) > 1 && longest < r.Size {
		r.Add(rule.SameValues{Sets: regions})
	}
}

func (r *reader) squares(sets []sudoku.ValueSet) {
	if r.Size != 9 {
		r.Failf("it needs 9 values")
	}
	r.Add(rule.Squares{Sets: sets})
}

func (r *reader) fullRankTies() {
	if ties := r.next(); ties == "none" {
		r.Add(rule.NoRankTies{})
	} else if ties != "any" && ties != "only-unclued" {
		r.Failf("%.20q is not none, any or only-unclued", ties)
	}
}

// labels returns the label of each cell of the grid.
func (r *reader) labels() []sudoku.Cell {
	if r.chaos == nil {
		r.Failf("the puzzle has no ChaosConstruction")
	}
	return r.chaos
}

// labelAt returns the label of the cell that is some way from another, or NoCell.
func (r *reader) labelAt(cell sudoku.Cell, rows, cols int) sudoku.Cell {
	from := r.place(cell)
	if to, ok := r.Cell(from.Row+rows, from.Col+cols); ok && r.labels() != nil {
		return r.labels()[to]
	}
	return sudoku.NoCell
}

func (r *reader) requireLabels(cells []sudoku.Cell) {
	if labels := r.labels(); slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return !slices.Contains(labels, c) }) {
		r.Failf("the cells that it counts must be labels, such as CC1")
	}
}

func (r *reader) chaosArrow() {
	arrow := rule.ChaosArrow{Cell: r.cell(r.next()), Offset: r.optional()}
	if len(r.args) > 0 {
		arrow.Arms = r.segments()
	} else {
		arrow.Arms = [][]sudoku.Cell{r.ray(arrow.Cell, 0, -1), r.ray(arrow.Cell, 0, 1), r.ray(arrow.Cell, -1, 0), r.ray(arrow.Cell, 1, 0)}
	}
	r.requireLabels(slices.Concat(arrow.Arms...))
	r.Add(arrow)
}

// ray returns the labels from a cell to the edge of the grid.
func (r *reader) ray(cell sudoku.Cell, rows, cols int) (labels []sudoku.Cell) {
	for n := 0; r.labelAt(cell, n*rows, n*cols) != sudoku.NoCell; n++ {
		labels = append(labels, r.labelAt(cell, n*rows, n*cols))
	}
	return labels
}

func (r *reader) chaosCount() {
	count := rule.ChaosCount{Cell: r.cell(r.next()), Offset: r.optional(), Labels: r.cells(0)}
	if len(count.Labels) == 0 {
		for i := range 9 { // the middle of the block comes first
			if label := r.labelAt(count.Cell, (i+4)%9/3-1, (i+4)%3-1); label != sudoku.NoCell {
				count.Labels = append(count.Labels, label)
			}
		}
	}
	r.requireLabels(count.Labels)
	r.Add(count)
}
