// Package board holds a variant puzzle while a reader gathers it, and the facts
// about grids and rules that the notations and the pictures share.
package board

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/rule"
)

// The limits on the rules of a puzzle, where each dot and each line is one, and on the cells that one lists.
const (
	MaxRules = 20_000
	MaxCells = 1024
)

// ErrLimit is wrapped by the errors about input past a limit.
var ErrLimit = errors.New("limit exceeded")

// ErrTooManyRules is the error of a puzzle past [MaxRules].
var ErrTooManyRules = fmt.Errorf("%w: more than %d rules", ErrLimit, MaxRules)

// A Record is a puzzle and what came with it.
type Record struct {
	Puzzle sudoku.Puzzle
	Label  string
	Stated sudoku.Grid
	// StatedErr says why the stated solution is not a full grid.
	StatedErr error
	Unread    doubt.Parts
	// Notes name the defaults that were used.
	Notes []string
}

// NoteEntries is the note about a file that holds a game in progress.
const NoteEntries = "digits that are not marked as given were taken for a player's entries"

// A Board is a record in the making. It keeps the first mistake for
// [Board.Finish] to report, so that a reader needs few checks along the way.
type Board struct {
	Record
	Size int // how many values there are
	// Grid has the cells and the units, as they are before [Board.ReplaceBoxes].
	Grid  *sudoku.Shape
	Rules []sudoku.Rule
	// Where starts the message about a mistake, if it is set.
	Where string

	layout sudoku.Layout
	added  int
	err    error
}

// New returns an empty board with the usual boxes.
func New(size int) (*Board, error) {
	if size < sudoku.MinSize || size > sudoku.MaxRuleSize {
		return nil, fmt.Errorf("unsupported shape %dx%[1]d: a variant has %d to %d rows", size, sudoku.MinSize, sudoku.MaxRuleSize)
	}
	grid, err := sudoku.NewShape(UsualLayout(size))
	return From(grid), err
}

// From returns an empty board with the cells and the units of a shape that has no rules.
func From(grid *sudoku.Shape) *Board {
	return &Board{Size: grid.Size(), Grid: grid, layout: grid.Layout(), Record: Record{Puzzle: sudoku.Puzzle{Shape: grid, Clues: make(sudoku.Grid, grid.NumCells())}}}
}

// Failf records a mistake, unless there has been one.
func (b *Board) Failf(format string, args ...any) {
	if b.err != nil {
		return
	}
	if b.err = fmt.Errorf(format, args...); b.Where != "" && !errors.Is(b.err, ErrLimit) {
		b.err = fmt.Errorf("%s: %w", b.Where, b.err)
	}
}

// Err returns the first mistake.
func (b *Board) Err() error { return b.err }

// Cell returns the cell at a row and a column, both counted from 0, and whether there is one.
func (b *Board) Cell(row, col int) (sudoku.Cell, bool) {
	if cell := b.Grid.Cell(row, col); cell != sudoku.NoCell && row < b.Grid.Rows() {
		return cell, true
	}
	return 0, false
}

// Values returns the values of some numbers.
func (b *Board) Values(numbers ...int) (values []sudoku.Value) {
	b.CheckLength(len(numbers))
	for _, n := range numbers {
		if v := b.Grid.ValueOf(n); v != sudoku.Blank {
			values = append(values, v)
		} else {
			b.Failf("%d is not a value from %d to %d", n, b.Grid.Number(1), b.Grid.Number(sudoku.Value(b.Size)))
		}
	}
	return values
}

// Allow takes from a cell all but some values. A single value is a clue.
func (b *Board) Allow(cell sudoku.Cell, values ...sudoku.Value) {
	if len(values) == 1 && b.Puzzle.Clues[cell] == sudoku.Blank {
		b.Puzzle.Clues[cell] = values[0]
	} else {
		Marks(&b.Puzzle)[cell] &= sudoku.SetOf(values...)
	}
}

// Add adds a rule.
func (b *Board) Add(r sudoku.Rule) {
	if b.added++; b.added > MaxRules {
		b.Failf("%w", ErrTooManyRules)
		return
	}
	b.Rules = append(b.Rules, r)
}

// CheckLength makes it a mistake that a rule lists too many cells.
func (b *Board) CheckLength(cells int) {
	if cells > MaxCells {
		b.Failf("%w: a rule lists more than %d cells", ErrLimit, MaxCells)
	}
}

// ReplaceBoxes puts regions of Size cells in place of the boxes. They may leave cells out. The grid must have a layout.
func (b *Board) ReplaceBoxes(regions [][]sudoku.Cell) {
	b.Add(rule.NoBoxes{})
	if len(regions) == b.Size {
		b.layout = sudoku.Layout{Regions: Labels(regions)}
		return
	}
	b.layout = sudoku.Layout{BoxRows: 1, BoxCols: b.Size}
	b.AddGroups(regions)
}

// Finish returns the record. What the user said of the layout is added to its puzzle.
func (b *Board) Finish(asked sudoku.Layout) (Record, error) {
	if b.err != nil {
		return Record{}, b.err
	}
	shape, err := b.shape(asked)
	if err == nil {
		b.Puzzle.Shape, err = shape.With(b.Rules...)
	}
	if err != nil {
		return Record{}, err
	}
	return b.Record, nil
}

func (b *Board) shape(asked sudoku.Layout) (*sudoku.Shape, error) {
	layout := b.layout
	if asked.Regions != nil || asked.BoxRows != 0 {
		if Has[rule.NoBoxes](b.Rules) || !b.Grid.HasLayout() {
			return nil, errors.New("the puzzle has its own regions, so --box and --regions do not apply")
		}
		layout = asked
	}
	if !b.Grid.HasLayout() {
		return b.Grid.With(layoutRules(asked)...)
	}
	layout.Diagonal, layout.Windoku = layout.Diagonal || asked.Diagonal, layout.Windoku || asked.Windoku
	shape, err := sudoku.NewShape(layout)
	switch {
	case err != nil:
		return nil, err
	case shape.Size() != b.Size:
		return nil, fmt.Errorf("the puzzle is %dx%[1]d, not %s", b.Size, shape)
	case layout.BoxRows == 1 && Has[rule.RegionSumLine](b.Rules):
		return nil, errors.New("unsupported rule RegionSumLine on a grid that boxes or regions do not fill")
	}
	return shape, nil
}

// Unsupported returns the error about the rules of some names, or nil if there
// are none. It names several, so that a setter need not find them one by one.
func Unsupported(names []string) error {
	const mostNames = 8
	var quoted []string
	for _, name := range names {
		if name = fmt.Sprintf("%.30q", name); len(quoted) < mostNames && !slices.Contains(quoted, name) {
			quoted = append(quoted, name)
		}
	}
	switch len(quoted) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("unsupported rule %s", quoted[0])
	}
	return fmt.Errorf("unsupported rules %s", strings.Join(quoted, ", "))
}
