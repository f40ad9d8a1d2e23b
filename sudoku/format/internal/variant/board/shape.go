package board

import (
	"fmt"
	"reflect"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/rule"
)

// UsualLayout has the squarest boxes that are no taller than wide. If size is prime, they are the rows.
func UsualLayout(size int) sudoku.Layout {
	rows := 1
	for divisor := 2; divisor*divisor <= size; divisor++ {
		if size%divisor == 0 {
			rows = divisor
		}
	}
	return sudoku.Layout{BoxRows: rows, BoxCols: size / rows}
}

// UsualBoxes returns the boxes of [UsualLayout], for a size that [New] takes.
func UsualBoxes(size int) [][]sudoku.Cell {
	shape, _ := sudoku.NewShape(UsualLayout(size))
	return Regions(shape)
}

// Regions returns the boxes or regions of a shape. In a layout that has neither, they are its rows.
func Regions(shape *sudoku.Shape) [][]sudoku.Cell {
	return shape.UnitsOfKind(sudoku.RegionUnit)
}

// HasRegions reports whether a shape has boxes or regions besides its rows and columns.
func HasRegions(shape *sudoku.Shape) bool {
	layout := shape.Layout()
	return layout.BoxRows != 1 && layout.BoxCols != 1 && Regions(shape) != nil
}

// Labels gives each cell the index of its region. The regions must fill a grid.
func Labels(regions [][]sudoku.Cell) []int {
	labels := make([]int, len(regions)*len(regions))
	for i, region := range regions {
		for _, cell := range region {
			labels[cell] = i
		}
	}
	return labels
}

// Groups gathers the cells that have the same label, in order of first appearance.
func Groups[Label comparable](labels []Label) (groups [][]sudoku.Cell) {
	places := map[Label]int{}
	for cell, label := range labels {
		if _, seen := places[label]; !seen {
			places[label], groups = len(groups), append(groups, nil)
		}
		groups[places[label]] = append(groups[places[label]], sudoku.Cell(cell))
	}
	return groups
}

// DisjointSets returns, for each place in a region, the cells that have it.
func DisjointSets(regions [][]sudoku.Cell) (sets [][]sudoku.Cell) {
	for _, region := range regions {
		for place, cell := range region {
			if place == len(sets) {
				sets = append(sets, nil)
			}
			sets[place] = append(sets[place], cell)
		}
	}
	return sets
}

// Adjacent reports whether two cells share a side.
func Adjacent(shape *sudoku.Shape, a, b sudoku.Cell) bool {
	rowA, colA := shape.Position(a)
	rowB, colB := shape.Position(b)
	return max(rowA-rowB, rowB-rowA)+max(colA-colB, colB-colA) == 1
}

// AllRules returns the rules of a shape, after those that stand for the diagonals and windows of its layout.
func AllRules(shape *sudoku.Shape) []sudoku.Rule {
	return append(layoutRules(shape.Layout()), shape.Rules()...)
}

func layoutRules(layout sudoku.Layout) (rules []sudoku.Rule) {
	if layout.Diagonal {
		rules = append(rules, rule.Diagonal{Rising: true}, rule.Diagonal{})
	}
	if layout.Windoku {
		rules = append(rules, rule.Windoku{})
	}
	return rules
}

// Has reports whether there is a rule of type R.
func Has[R sudoku.Rule](rules []sudoku.Rule) bool {
	return slices.ContainsFunc(rules, func(r sudoku.Rule) bool {
		_, ok := r.(R)
		return ok
	})
}

// Name returns the name of a rule's type.
func Name(r sudoku.Rule) string { return reflect.Indirect(reflect.ValueOf(r)).Type().Name() }

// CheckSize returns an error if a shape is too large for a notation that has only layouts, or has none.
func CheckSize(notation string, shape *sudoku.Shape) error {
	if !shape.HasLayout() {
		return fmt.Errorf("%s cannot state the board: %s", notation, shape.WithoutRules())
	}
	if shape.Size() > sudoku.MaxRuleSize {
		return fmt.Errorf("%s has no grids above %dx%[2]d", notation, sudoku.MaxRuleSize)
	}
	return nil
}

// A CellsRule is a rule that has cells and nothing else.
type CellsRule interface {
	~struct{ Cells []sudoku.Cell }
	sudoku.Rule
}

// CellsOf returns the cells of a [CellsRule].
func CellsOf(r sudoku.Rule) []sudoku.Cell {
	return reflect.ValueOf(r).FieldByName("Cells").Interface().([]sudoku.Cell)
}

// Distinct returns some cells in order, less those that came before.
func Distinct(cells []sudoku.Cell) (each []sudoku.Cell) {
	for _, cell := range cells {
		if !slices.Contains(each, cell) {
			each = append(each, cell)
		}
	}
	return each
}
