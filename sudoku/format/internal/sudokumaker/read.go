// Package sudokumaker reads the JSON of SudokuMaker, which its links hold compressed.
//
// A puzzle has a flat list of cells, numbered from 0, and a list of constraints, each with a number for its type:
//
//	{"type": 301, "cages": [{"cells": [0, 1], "value": 7}]}
//
// Even the boxes are a constraint. A key that this package does not know is refused, since it may change a rule.
package sudokumaker

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

var versions = []string{"1.1.0", "1.2.0", "1.3.0", "1.4.0", "1.5.0", "1.6.0"}

type file struct {
	FormatVersion  string
	Puzzle, Sudoku json.RawMessage // the second is an older name
}

type puzzle struct {
	Name, Comment, Type string
	Size, Width, Height int
	MinDigit            *int
	MaxDigit            int
	Cells               []struct {
		Value *int
		Given bool

		Candidates, CornerPencilMarks, Colors json.RawMessage // a player's notes
	}
	Constraints []json.RawMessage

	Author, Messages, Export, ID, CreationTimestamp json.RawMessage
}

// Starts reports whether text is a file of SudokuMaker.
func Starts(text []byte) bool {
	var f file
	if !bytes.Contains(text, []byte(`"formatVersion"`)) || json.Unmarshal(text, &f) != nil {
		return false
	}
	return f.FormatVersion != "" && bytes.Contains(slices.Concat(f.Puzzle, f.Sudoku), []byte(`"cells"`))
}

// A reader takes one constraint after another. After a mistake its methods return zeros.
type reader struct {
	*board.Board
	constraint
	all []constraint // that are in force
}

// Read returns the puzzle of a text that [Starts] accepts.
func Read(text string) (*board.Board, error) {
	var f file
	var p puzzle
	err := board.DecodeStrictly([]byte(text), &f)
	if f.Puzzle == nil {
		f.Puzzle = f.Sudoku
	}
	if err == nil && !slices.Contains(versions, f.FormatVersion) {
		err = fmt.Errorf("unsupported formatVersion %.20q: dlx reads %s to %s", f.FormatVersion, versions[0], versions[len(versions)-1])
	}
	if err = cmp.Or(err, board.DecodeStrictly(f.Puzzle, &p)); err != nil {
		return nil, fmt.Errorf("SudokuMaker: %w", err)
	}
	all, unread, err := gather(p.Constraints)
	if err != nil {
		return nil, err
	}
	grid, err := p.shape(all)
	if err != nil {
		return nil, fmt.Errorf("SudokuMaker: %w", err)
	}
	r := reader{Board: board.From(grid), all: all}
	if r.Label, r.Unread, r.Where = p.Name, unread, "SudokuMaker"; doubt.Rules.OfText(p.Comment) == doubt.Unread {
		r.Unread = doubt.Parts{{Name: "comment", Text: p.Comment, IsProse: true}}.With(unread...)
	}
	r.readCells(p)
	for _, r.constraint = range all {
		if k := kinds()[r.Type]; r.Err() == nil {
			r.Where = "SudokuMaker: " + k.name
			k.read(&r, k.pattern)
		}
	}
	return r.Board, nil
}

// gather returns the constraints that are rules, and those that are code or only drawn.
func gather(texts []json.RawMessage) (all []constraint, unread doubt.Parts, _ error) {
	const most = 1000 // their bans are compared in pairs
	if len(texts) > most {
		return nil, nil, fmt.Errorf("%w: more than %d constraints of SudokuMaker", board.ErrLimit, most)
	}
	var unknown []string
	for _, text := range texts {
		var head struct {
			Type                    *kindID
			Disabled, SolverIgnored bool

			Lines, Cages, Symbols []json.RawMessage
		}
		if err := json.Unmarshal(text, &head); err != nil || head.Type == nil {
			return nil, nil, fmt.Errorf("SudokuMaker: %.30q is not a constraint", text)
		}
		k, isKnown := kinds()[*head.Type]
		switch {
		case head.Disabled || *head.Type == fogLights || *head.Type == fogTriggers:
		case !isKnown:
			unknown = append(unknown, fmt.Sprint("SudokuMaker's type ", *head.Type))
		case k.read == nil && *head.Type != javaScript && len(head.Lines)+len(head.Cages)+len(head.Symbols) == 0:
		case k.read == nil || head.SolverIgnored && *head.Type != givens:
			unread = unread.With(doubt.Part{Name: k.name, Text: string(text)})
		default:
			c := constraint{MinDifference: 5, OverrideNegativeRatios: true, OverrideNegativeDifferences: true}
			if err := board.DecodeStrictly(text, &c); err != nil {
				return nil, nil, fmt.Errorf("SudokuMaker: %w, in its %s", err, k.name)
			}
			all = append(all, c)
		}
	}
	return all, unread, board.Unsupported(unknown)
}

func (r *reader) readCells(p puzzle) {
	if len(p.Cells) > r.Grid.NumCells() {
		r.Failf("%d cells, but the grid is %s", len(p.Cells), r.Grid)
		return
	}
	for cell, c := range p.Cells {
		if c.Value != nil && c.Given {
			r.Allow(sudoku.Cell(cell), r.Values(*c.Value)...)
		} else if c.Value != nil {
			r.Notes = []string{board.NoteEntries}
		}
	}
}

// shape returns the cells, the values, the rows, the columns and the first set of regions.
func (p puzzle) shape(constraints []constraint) (*sudoku.Shape, error) {
	const usual = 9
	b := sudoku.Board{Rows: cmp.Or(p.Height, p.Size, usual), Cols: cmp.Or(p.Width, p.Size, usual), Least: 1}
	if p.MinDigit != nil {
		b.Least = *p.MinDigit
	}
	if min(b.Rows, b.Cols) < 1 || max(b.Rows, b.Cols) > sudoku.MaxSize {
		return nil, fmt.Errorf("a board of %dx%d does not have 1 to %d rows and columns", b.Rows, b.Cols, sudoku.MaxSize)
	}
	whole := area{Width: b.Cols, Height: b.Rows}
	var areas []area
	switch p.Type {
	case "", "sudoku":
		b.Values, areas = cmp.Or(p.MaxDigit, b.Least+b.Cols-1)-b.Least+1, []area{whole}
	case "custom":
		b.Values = cmp.Or(p.MaxDigit, usual) - b.Least + 1
	default:
		return nil, fmt.Errorf("unsupported type of puzzle %.20q", p.Type)
	}
	for _, c := range constraints {
		if c.Type == rowsAndColumns && p.Type == "custom" {
			if areas = append(areas, c.Areas...); c.Areas == nil {
				areas = append(areas, whole)
			}
		}
	}
	for _, a := range areas {
		if min(a.X, a.Y) < 0 || min(a.Width, a.Height) < 1 || a.Width > b.Cols-a.X || a.Height > b.Rows-a.Y || len(areas) > sudoku.MaxSize {
			return nil, errors.New("an area of rows and columns is not in the grid")
		}
		for _, unit := range sudoku.Rectangle(a.Height, a.Width, 0, 0).Units {
			for i, cell := range unit.Cells {
				unit.Cells[i] = sudoku.Cell((a.Y+int(cell)/a.Width)*b.Cols + a.X + int(cell)%a.Width)
			}
			b.Units = append(b.Units, unit)
		}
	}
	if i := slices.IndexFunc(constraints, func(c constraint) bool { return c.Type == regions }); i >= 0 {
		if n := len(constraints[i].Regions); n != 0 && n != b.Rows*b.Cols {
			return nil, fmt.Errorf("the regions have %d labels, not %d", n, b.Rows*b.Cols)
		}
		for _, cells := range regionsOf(constraints[i].Regions) {
			b.Units = append(b.Units, sudoku.Unit{Kind: sudoku.RegionUnit, Cells: cells})
		}
		constraints[i].Regions = nil
	}
	return b.Shape()
}

// regionsOf gathers the cells with one label, unless that is negative.
func regionsOf(labels []int) [][]sudoku.Cell {
	return slices.DeleteFunc(board.Groups(labels), func(cells []sudoku.Cell) bool { return labels[cells[0]] < 0 })
}

func (r *reader) cells(ids ...int) (cells []sudoku.Cell) {
	r.CheckLength(len(ids))
	for _, id := range ids {
		if id < 0 || id >= r.Grid.NumCells() {
			r.Failf("%d is not a cell of the grid", id)
			id = 0
		}
		cells = append(cells, sudoku.Cell(id))
	}
	return cells
}
