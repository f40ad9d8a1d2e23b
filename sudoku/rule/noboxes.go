package rule

import "example.com/exactcover/sudoku"

// NoBoxes marks a puzzle whose layout has jigsaw regions, or only rows, in place
// of boxes. It forbids nothing. A layout alone is taken to be known to whoever
// reads the puzzle; with this rule it is written out with the clues.
type NoBoxes struct{}

// Holds implements [sudoku.Rule].
func (NoBoxes) Holds(*sudoku.Shape, sudoku.Grid) bool { return true }

// Lower implements [sudoku.Rule].
func (NoBoxes) Lower(l *sudoku.Lowering) {
	layout := l.Shape().Layout()
	l.Require(min(layout.BoxRows, layout.BoxCols) <= 1, "the layout has boxes")
}
