// Package sudoku solves and counts Sudoku puzzles of any [Shape], with a choice
// of algorithms behind one [Solver].
//
// There is one primitive: count the solutions up to a limit. A limit of 1
// solves a puzzle, and a limit of 2 checks that its solution is unique.
// [Solver.CountBatch] does that for many puzzles at once, several times faster
// than one by one.
package sudoku
