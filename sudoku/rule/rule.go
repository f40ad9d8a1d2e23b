// Package rule has the rules of variant Sudoku, as values to give to
// [sudoku.Shape.With]. Any mix is allowed.
//
// Each rule has two methods. Holds checks a finished grid, straight from the
// rule's definition. Lower states the rule in the primitives that the
// backends solve. Neither uses the other.
//
// For a rule that is not here, use [Pair], [PairX], [Automaton], [Regex] or [Or], or implement [sudoku.Rule].
package rule

import (
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
)

type pair = [2]sudoku.Cell

// valuesAt returns the values of the cells, in order.
func valuesAt(grid sudoku.Grid, cells []sudoku.Cell) []int {
	values := make([]int, len(cells))
	for i, cell := range cells {
		values[i] = int(grid[cell])
	}
	return values
}

// numbersAt returns what the values of the cells stand for.
func numbersAt(shape *sudoku.Shape, grid sudoku.Grid, cells []sudoku.Cell) []int {
	numbers := make([]int, len(cells))
	for i, cell := range cells {
		numbers[i] = shape.Number(grid[cell])
	}
	return numbers
}

func sumAt(shape *sudoku.Shape, grid sudoku.Grid, cells []sudoku.Cell) (sum int) {
	for _, cell := range cells {
		sum += shape.Number(grid[cell])
	}
	return sum
}

func setAt(grid sudoku.Grid, cells []sudoku.Cell) (values sudoku.ValueSet) {
	for _, cell := range cells {
		values |= sudoku.SetOf(grid[cell])
	}
	return values
}

func countAt(grid sudoku.Grid, cells []sudoku.Cell, v sudoku.Value) (n int) {
	for _, cell := range cells {
		if grid[cell] == v {
			n++
		}
	}
	return n
}

func distinctAt(grid sudoku.Grid, cells []sudoku.Cell) bool {
	return every(cells, func(cell sudoku.Cell) bool { return countAt(grid, cells, grid[cell]) == 1 })
}

func every[T any](list []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !ok(x) })
}

// everyPair reports whether the values of each pair are ok.
func everyPair(grid sudoku.Grid, pairs []pair, ok func(a, b int) bool) bool {
	return every(pairs, func(p pair) bool { return ok(int(grid[p[0]]), int(grid[p[1]])) })
}

// pairsApart returns the pairs of cells that are from least to most places apart in a list.
func pairsApart(cells []sudoku.Cell, least, most int) (pairs []pair) {
	for i, cell := range cells {
		for j := i + least; j < len(cells) && j-i <= most; j++ {
			pairs = append(pairs, pair{cell, cells[j]})
		}
	}
	return pairs
}

func neighbours(line []sudoku.Cell) []pair { return pairsApart(line, 1, 1) }

func allPairs(cells []sudoku.Cell) []pair { return pairsApart(cells, 1, len(cells)) }

// A move is a number of rows down and of columns to the right.
type move struct{ rows, cols int }

// from returns the cell that a move leads to, or [sudoku.NoCell] if the grid has none there.
func (m move) from(shape *sudoku.Shape, cell sudoku.Cell) sudoku.Cell {
	if row, col := shape.Position(cell); max(row, row+m.rows) < shape.Rows() {
		return shape.Cell(row+m.rows, col+m.cols)
	}
	return sudoku.NoCell
}

// ray returns a cell and those that a move leads to again and again.
func (m move) ray(shape *sudoku.Shape, cell sudoku.Cell) []sudoku.Cell {
	cells := make([]sudoku.Cell, 0, shape.Size())
	for ; cell != sudoku.NoCell; cell = m.from(shape, cell) {
		cells = append(cells, cell)
	}
	return cells
}

// apart returns how many rows and columns apart two cells are.
func apart(shape *sudoku.Shape, a, b sudoku.Cell) (rows, cols int) {
	rowA, colA := shape.Position(a)
	rowB, colB := shape.Position(b)
	return distance(rowA, rowB), distance(colA, colB)
}

// pairsByMove returns the pairs of cells of the grid that one of the moves joins.
func pairsByMove(shape *sudoku.Shape, moves ...move) []pair {
	pairs := make([]pair, 0, len(moves)*shape.NumGridCells())
	for cell := range sudoku.Cell(shape.NumGridCells()) {
		for _, m := range moves {
			if other := m.from(shape, cell); other != sudoku.NoCell {
				pairs = append(pairs, pair{cell, other})
			}
		}
	}
	return pairs
}

// adjacentPairs returns the pairs of cells that share a side, the lower number first.
func adjacentPairs(shape *sudoku.Shape) []pair { return pairsByMove(shape, move{0, 1}, move{1, 0}) }

// regions returns the boxes or the jigsaw regions.
func regions(shape *sudoku.Shape) [][]sudoku.Cell { return shape.UnitsOfKind(sudoku.RegionUnit) }

// unitWith returns the index of the first of some units that has a cell, or -1.
func unitWith(units [][]sudoku.Cell, cell sudoku.Cell) int {
	return slices.IndexFunc(units, func(unit []sudoku.Cell) bool { return slices.Contains(unit, cell) })
}

// automatonName names the automaton of a kind of rule by all that it depends on.
func automatonName[N int | sudoku.ValueSet](kind string, numbers ...N) string {
	return fmt.Sprint(kind, numbers)
}

// equalSums says that two lists of cells have the same sum.
func equalSums(l *sudoku.Lowering, left, right []sudoku.Cell) {
	weights := slices.Concat(slices.Repeat([]int{1}, len(left)), slices.Repeat([]int{-1}, len(right)))
	l.Sum(0, slices.Concat(left, right), weights)
}

func distance[N int | sudoku.Value](a, b N) int { return int(max(a, b) - min(a, b)) }

func equal(a, b sudoku.Value) bool { return a == b }

func less(a, b sudoku.Value) bool { return a < b }

func notConsecutive(a, b sudoku.Value) bool { return distance(a, b) != 1 }
