//go:build (amd64 || arm64) && !purego

package plain

// These do what cells_other.go says, on 16 cells at a time. An easy puzzle is
// solved in less time than a loop takes to read and write its cells.

//go:noescape
func ParseClues(grid *Grid, text *Text) bool

//go:noescape
func ParseSolution(grid *Grid, text *Text) bool

//go:noescape
func FormatSolution(text *Text, grid *Grid) bool
