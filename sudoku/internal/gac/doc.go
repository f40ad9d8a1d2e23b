// Package gac solves Sudoku as a constraint problem: a variable for each cell,
// and an all-different constraint for each unit.
//
// There is one search, in [Solver.Search]. It picks the cell with the fewest
// values and tries each in turn. A [Method] decides the rest: how domains are
// stored, how they are restored, and how much is deduced before the next guess.
// Methods that differ only in storage search exactly the same tree, so their
// times can be compared directly.
package gac
