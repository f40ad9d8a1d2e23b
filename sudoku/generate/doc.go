// Package generate makes Sudoku puzzles, at random or to a rating,
// and transforms them: it removes redundant clues, and finds random and
// canonical equivalent forms.
//
// Every result depends on its seed and its request alone: not on the CPU, the
// backend or the time taken.
package generate
