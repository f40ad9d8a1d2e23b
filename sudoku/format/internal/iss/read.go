// Package iss reads and writes the text of the Interactive Sudoku Solver.
//
// A puzzle is a run of items, each a dot, a name, and arguments after tildes.
// The item without a name restricts cells, and End closes a block:
//
//	.Shape~6x6.~R1C1_5~R2C3_2_4.Or.Cage~7~R1C2~R1C3.~R6C6_1.End.AntiKnight
package iss

import (
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

var (
	firstArgument = token.Pattern(`^[.\s]+(~\s*([Rr]\w[Cc]|[A-Z]+\d*_)|[XV]\s*~\s*[RrV]|[A-Za-z]{2}[A-Za-z.\s]*~)`)
	// Names without arguments are long enough not to be taken for a row of letters.
	namesAlone = token.Pattern(`^(\.([A-Z][a-z][A-Za-z]{5,}|Or|And|End)\s*)+\.?\s*(#|$)`)
)

// Starts reports whether text is ISS text.
func Starts(text string) bool {
	if len(text) < 3 || text[0] != '.' {
		return false
	}
	return strings.Contains(text, "~") && firstArgument().MatchString(text) || text[2] >= 'a' && namesAlone().MatchString(text)
}

// maxDepth is that of blocks. An item of several rules may need one more level, as a branch.
const maxDepth = sudoku.MaxNesting - 2

// An item is a name, its arguments and, if it opens a block, the items in that.
type item struct {
	name  string
	args  []string
	items []item
}

// Read returns the puzzle of text, with any comment at its end for a label.
func Read(text string) (*board.Board, error) {
	text, label, _ := strings.Cut(text, "#")
	items, err := parse(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	g, err := readGrid(items)
	if err != nil {
		return nil, err
	}
	r := reader{Board: board.From(g.shape), grid: g, machines: map[string]*rule.Machine{}}
	r.Label = label
	r.block(items)
	if layout := g.shape.Layout(); g.shape.HasLayout() && g.boxes == nil && min(layout.BoxRows, layout.BoxCols) <= 1 {
		r.Add(rule.NoBoxes{})
	}
	return r.Board, nil
}

// parse returns the items of text, which has no spaces.
func parse(text string) ([]item, error) {
	if !strings.HasPrefix(text, ".") {
		return nil, errors.New("ISS text starts with a dot")
	}
	open, unknown := []item{{}}, []string(nil)
	for part := range strings.SplitSeq(text[1:], ".") {
		fields, last := strings.Split(part, "~"), len(open)-1
		switch it := (item{name: fields[0], args: fields[1:]}); {
		case it.name == "Or" || it.name == "And" || it.name == "Replicate":
			if open = append(open, it); last == maxDepth {
				return nil, fmt.Errorf("%w: blocks are nested more than %d deep", board.ErrLimit, maxDepth)
			}
		case part == "End" && last == 0:
			return nil, errors.New("there is an End where no block is open")
		case part == "End":
			open[last-1].items, open = append(open[last-1].items, open[last]), open[:last]
		case wholeItems[it.name] != nil && last > 0:
			return nil, fmt.Errorf("%s: it cannot be inside %s", it.name, open[last].name)
		case readerOf(it.name) == nil:
			unknown = append(unknown, it.name)
		default:
			open[last].items = append(open[last].items, it)
		}
	}
	if last := len(open) - 1; last > 0 && unknown == nil {
		return nil, fmt.Errorf("%s: it has no End", open[last].name)
	}
	return open[0].items, board.Unsupported(unknown)
}
