package board

import (
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
)

// A Document is a puzzle from a setter's tool, and what came with it.
type Document struct {
	*Board
	Title    string
	Solution sudoku.Grid
	// SolutionErr says why the stated solution is not a full grid.
	SolutionErr error
	Unread      doubt.Parts
	// Notes name the defaults that were used.
	Notes []string
}

// NoteEntries is the note about a file that holds a game in progress.
const NoteEntries = "digits that are not marked as given were taken for a player's entries"
