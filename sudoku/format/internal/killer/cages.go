package killer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// A Cage is one of a JSON list like [{"cells": [[0, 0], [0, 1]], "sum": 3}]. Its Sum is 0 if it has none.
type Cage struct {
	Cells []Place
	Sum   int
}

// A Place is a row and a column, both from 0.
type Place struct{ Row, Col int }

// A whole is a whole number, which may be written like 3.0 or "3".
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.Trim(string(text), `"`), ".0"), 10, 24)
	*w = whole(n)
	return err
}

// UnmarshalJSON reads [0, 1], {"row": 0, "col": 1} or "r1c2".
func (p *Place) UnmarshalJSON(text []byte) error {
	var pair []whole
	var named map[string]whole
	if json.Unmarshal(text, &pair) == nil && len(pair) == 2 {
		*p = Place{int(pair[0]), int(pair[1])}
		return nil
	}
	if json.Unmarshal(text, &named) == nil && len(named) == 2 {
		row, hasRow := named["row"]
		if col, hasCol := named["col"]; hasRow && hasCol {
			*p = Place{int(row), int(col)}
			return nil
		}
	}
	_, err := fmt.Sscanf(strings.ToLower(string(text)), `"r%dc%d"`, &p.Row, &p.Col)
	p.Row, p.Col = p.Row-1, p.Col-1
	return err
}

// fromPython makes JSON of a list that Python has printed.
var fromPython = strings.NewReplacer("(", "[", ")", "]", "'", `"`, "None", "null")

// ParseCages returns the cages of a list, or nil if text is anything else. A
// further key could change the rule, as the operator of a KenKen does.
func ParseCages(text string) (cages []Cage) {
	var list []struct {
		Cells                     []Place
		Sum, Total, Target, Value whole
		ID                        json.RawMessage
	}
	if board.DecodeStrictly([]byte(fromPython.Replace(text)), &list) != nil {
		return nil
	}
	for _, c := range list {
		sum := max(c.Sum, c.Total, c.Target, c.Value)
		if len(c.Cells) == 0 || c.Sum+c.Total+c.Target+c.Value != sum {
			return nil
		}
		cages = append(cages, Cage{c.Cells, int(sum)})
	}
	return cages
}

// Span returns the side of the grid that cages fill, or that of a classic one if they fill none.
func Span(cages []Cage) int {
	cells := 0
	for _, c := range cages {
		cells += len(c.Cells)
	}
	for side := sudoku.MinSize; side <= sudoku.MaxRuleSize; side++ {
		isOutside := func(p Place) bool { return max(p.Row, p.Col) > side }
		if side*side == cells && !slices.ContainsFunc(cages, func(c Cage) bool { return slices.ContainsFunc(c.Cells, isOutside) }) {
			return side
		}
	}
	return size
}

// WithCages returns p with some cages. They count from 1 if they reach the last row or column that way, and have no 0.
func WithCages(p sudoku.Puzzle, cages []Cage) (sudoku.Puzzle, error) {
	side := p.Shape.Size()
	least, greatest := side, 0
	for _, c := range cages {
		for _, at := range c.Cells {
			least, greatest = min(least, at.Row, at.Col), max(greatest, at.Row, at.Col)
		}
	}
	first := 0
	if least > 0 && greatest == side {
		first = 1
	}
	if len(cages) > board.MaxRules {
		return p, board.ErrTooManyRules
	}
	rules := make([]sudoku.Rule, len(cages))
	for i, c := range cages {
		cage := rule.Cage{Sum: c.Sum}
		for _, at := range c.Cells {
			if min(at.Row, at.Col) < first || max(at.Row, at.Col) >= side+first {
				return p, fmt.Errorf("cage %d has the cell [%d, %d], which is not in a %dx%[4]d grid", i+1, at.Row, at.Col, side)
			}
			cage.Cells = append(cage.Cells, p.Shape.Cell(at.Row-first, at.Col-first))
		}
		rules[i] = cage
	}
	var err error
	p.Shape, err = p.Shape.With(rules...)
	return p, err
}
