// Package format reads Sudoku puzzles as people save them, and writes them.
//
// A [Reader] detects the notation from the content: one puzzle a line, CSV,
// grids, pencilmarks, saved games, JSON, array literals, XML, or a notation of
// variant Sudoku, in any size, compressed or not. It streams in bounded memory.
// A record that it cannot read keeps its place and carries an [*Error], and
// whatever it had to assume is listed by [Reader.Notes].
//
// A [Writer] writes whole files, and an [Alphabet] appends single grids.
//
// Each stage of reading is an internal package: see docs/internals/reading.md.
package format
