// Package searchtree gathers the events of a Sudoku search into a tree, and
// draws such trees side by side.
package searchtree

import (
	"errors"

	"example.com/exactcover/dlx/trace"
	"example.com/exactcover/sudoku"
)

// MaxBranches is the most that a tree holds.
const MaxBranches = 10_000_000

// ErrFull is returned for an event that would pass [MaxBranches].
var ErrFull = errors.New("the tree has reached its limit of 10,000,000 branches")

// A Tree is the search of one puzzle by one backend.
type Tree struct {
	// Title is drawn above the tree.
	Title string
	// Unfinished marks a search that was cut short.
	Unfinished bool

	puzzle   sudoku.Puzzle
	branches []branch // in the order entered; the first is the trunk
	path     []index  // the branches in force
	totals   Totals
}

// Totals count the events of a search.
type Totals struct {
	// Nodes counts the guesses and the forced steps, and Branches the guesses alone.
	Nodes, Branches, DeadEnds, Solutions uint64
}

// Add counts an event.
func (t *Totals) Add(e sudoku.Event) {
	switch e.Kind {
	case trace.Guess:
		t.Nodes, t.Branches = t.Nodes+1, t.Branches+1
	case trace.Forced:
		t.Nodes++
	case trace.DeadEnd:
		t.DeadEnds++
	case trace.Solution:
		t.Solutions++
	}
}

type index int32

// A branch is a guess and all that it forces, up to the next choice or an end.
type branch struct {
	parent     index
	leaves     int32 // the ends at or below it
	filled     int16 // cells, at its end, beyond the clues
	cell       int16
	value      sudoku.Value
	isLeaf     bool
	toSolution bool
}

// New returns a tree to be given the events of a search of p.
func New(title string, p sudoku.Puzzle) *Tree {
	return &Tree{Title: title, puzzle: p.Clone(), branches: []branch{{isLeaf: true}}, path: []index{0}}
}

// Add grows t by the next event of its search.
func (t *Tree) Add(e sudoku.Event) error {
	if e.Kind == trace.Guess {
		if len(t.branches) > MaxBranches {
			return ErrFull
		}
		t.path = t.path[:min(max(e.Depth, 1), len(t.path))]
		parent := t.path[len(t.path)-1]
		t.branches[parent].isLeaf = false
		t.path = append(t.path, index(len(t.branches)))
		t.branches = append(t.branches, branch{parent: parent, filled: t.branches[parent].filled, cell: int16(e.Cell), value: e.Value, isLeaf: true})
	}
	if e.Value != sudoku.Blank {
		t.branches[t.path[len(t.path)-1]].filled++
	}
	if e.Kind == trace.Solution {
		for _, i := range t.path {
			t.branches[i].toSolution = true
		}
	}
	t.totals.Add(e)
	return nil
}

func (t *Tree) countLeaves() {
	for i := range t.branches {
		t.branches[i].leaves = 0
	}
	for i := len(t.branches) - 1; i >= 0; i-- {
		b := &t.branches[i]
		if b.isLeaf {
			b.leaves = 1
		}
		if i > 0 {
			t.branches[b.parent].leaves += b.leaves
		}
	}
}

func (t *Tree) emptyCells() (n int) {
	for _, clue := range t.puzzle.Clues {
		if clue == sudoku.Blank {
			n++
		}
	}
	return n
}
