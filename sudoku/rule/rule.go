// Package rule has the rules of variant Sudoku, as values to give to
// [sudoku.Shape.With]. Any mix is allowed.
//
// Each rule has two methods. Holds checks a finished grid, straight from the
// rule's definition. Lower states the rule in the four primitives that the
// backends solve. Neither uses the other.
//
// For a rule that is not here, use [Pair], [PairX] or [Automaton], or implement [sudoku.Rule].
package rule

import (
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

func sumAt(grid sudoku.Grid, cells []sudoku.Cell) (sum int) {
	for _, cell := range cells {
		sum += int(grid[cell])
	}
	return sum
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

// pairsByMove returns the pairs of cells of the grid that one of the moves joins.
func pairsByMove(shape *sudoku.Shape, moves ...move) []pair {
	pairs := make([]pair, 0, len(moves)*shape.NumCells())
	for row := range shape.Size() {
		for col := range shape.Size() {
			for _, m := range moves {
				if inGrid(shape, row+m.rows, col+m.cols) {
					pairs = append(pairs, pair{shape.Cell(row, col), shape.Cell(row+m.rows, col+m.cols)})
				}
			}
		}
	}
	return pairs
}

// adjacentPairs returns the pairs of cells that share a side, the lower number first.
func adjacentPairs(shape *sudoku.Shape) []pair { return pairsByMove(shape, move{0, 1}, move{1, 0}) }

func inGrid(shape *sudoku.Shape, row, col int) bool {
	return min(row, col) >= 0 && max(row, col) < shape.Size()
}

// regions returns the boxes or the jigsaw regions.
func regions(shape *sudoku.Shape) [][]sudoku.Cell {
	return shape.Units()[2*shape.Size() : 3*shape.Size()]
}

func regionOf(shape *sudoku.Shape, cell sudoku.Cell) []sudoku.Cell {
	all := regions(shape)
	return all[slices.IndexFunc(all, func(region []sudoku.Cell) bool { return slices.Contains(region, cell) })]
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
