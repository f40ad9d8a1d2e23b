// Package iss reads and writes the text of the Interactive Sudoku Solver.
//
// A puzzle is a run of items, each a dot, a name, and arguments after tildes.
// The item without a name restricts cells:
//
//	.Shape~6x6.~R1C1_5~R2C3_2_4.Cage~7~R1C2~R1C3.AntiKnight
package iss

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

var (
	firstArgument = token.Pattern(`^[.\s]+(~\s*[Rr]\w[Cc]|[XV]\s*~\s*[Rr]|[A-Za-z]{2}[A-Za-z.\s]*~)`)
	// Names without arguments are long enough not to be taken for a row of letters.
	namesAlone = token.Pattern(`^(\.[A-Z][a-z][A-Za-z]{5,}\s*)+\.?\s*(#|$)`)
)

// Starts reports whether text is ISS text.
func Starts(text string) bool {
	if len(text) < 3 || text[0] != '.' {
		return false
	}
	return strings.Contains(text, "~") && firstArgument().MatchString(text) || text[2] >= 'a' && namesAlone().MatchString(text)
}

// IsOneRule reports whether text holds a single rule and no clues, as does a
// line of a puzzle that is spread over many.
func IsOneRule(text string) bool {
	return strings.Count(text, ".") == 1 && !strings.HasPrefix(text, ".~") && strings.Contains(text, "~R")
}

// An item is a name and its arguments.
type item struct {
	name string
	args []string
}

// Read returns the puzzle of text.
func Read(text string) (*board.Board, error) {
	text = strings.Join(strings.Fields(text), "")
	if !strings.HasPrefix(text, ".") {
		return nil, errors.New("ISS text starts with a dot")
	}
	var items []item
	for part := range strings.SplitSeq(text[1:], ".") {
		fields := strings.Split(part, "~")
		items = append(items, item{fields[0], fields[1:]})
	}
	size, err := sizeOf(items)
	switch unknown := unknownRules(items); {
	case err != nil && unknown != nil:
		return nil, fmt.Errorf("%w; %w", unknown, err)
	case err != nil || unknown != nil:
		return nil, cmp.Or(err, unknown)
	}
	b, err := board.New(size)
	if err != nil {
		return nil, err
	}
	r := reader{Board: b}
	r.noBoxes = board.UsualLayout(size).BoxRows == 1 || slices.ContainsFunc(items, func(it item) bool { return it.name == "NoBoxes" })
	for _, r.item = range items {
		if readers[r.name](&r); len(r.args) > 0 {
			r.failf("%.20q is one argument too many", r.args[0])
		}
		if b.Err() != nil {
			return nil, b.Err()
		}
	}
	if r.noBoxes {
		b.ReplaceBoxes(r.regions)
	}
	return b, b.Err()
}

// sizeOf returns the side of the grid, which must be square and have as many values, from 1.
func sizeOf(items []item) (int, error) {
	size := 0
	for _, it := range items {
		if it.name != "Shape" {
			continue
		}
		spec := strings.Join(it.args, "~")
		rows, _, _ := strings.Cut(spec, "x")
		square := rows + "x" + rows
		n, err := strconv.Atoi(rows)
		if plain := []string{square, square + "~" + rows, square + "~1-" + rows}; err != nil || n == 0 || !slices.Contains(plain, spec) {
			return 0, fmt.Errorf("unsupported Shape %.30q: a grid must be square, with rows and columns of the values from 1", spec)
		}
		if size != 0 && n != size {
			return 0, fmt.Errorf("two items Shape disagree: %dx%[1]d and %s", size, square)
		}
		size = n
	}
	if size == 0 {
		return sudoku.Classic().Size(), nil
	}
	return size, nil
}

func unknownRules(items []item) error {
	var names []string
	for _, it := range items {
		if readers[it.name] == nil {
			names = append(names, it.name)
		}
	}
	return board.Unsupported(names)
}

// A reader takes the arguments of one item after another. After a mistake its methods return zeros.
type reader struct {
	*board.Board
	item
	noBoxes bool
	regions [][]sudoku.Cell // that replace the boxes
}

func (r *reader) failf(format string, args ...any) {
	name := r.name
	if name == "" {
		name = "Given"
	}
	r.Failf("%s: %s", name, fmt.Sprintf(format, args...))
}

// next takes an argument, which is empty if there are no more.
func (r *reader) next() (arg string) {
	if len(r.args) > 0 {
		arg, r.args = r.args[0], r.args[1:]
	}
	return arg
}

func (r *reader) number(text string) int {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		r.failf("%.20q is not a whole number", text)
		return 0
	}
	return int(n)
}

func (r *reader) values(texts []string) (values []sudoku.Value) {
	for _, text := range texts {
		if n := r.number(text); n < 1 || n > r.Size {
			r.failf("%d is not a value from 1 to %d", n, r.Size)
		} else {
			values = append(values, sudoku.Value(n))
		}
	}
	return values
}

// digits number the rows and the columns.
const digits = "123456789abcdefg"

func (r *reader) cell(text string) sudoku.Cell {
	if id := strings.ToLower(text); len(id) == 4 && id[0] == 'r' && id[2] == 'c' {
		if cell, ok := r.Cell(strings.IndexByte(digits, id[1]), strings.IndexByte(digits, id[3])); ok {
			return cell
		}
	}
	r.failf("%.20q is not a cell of a %dx%[2]d grid", text, r.Size)
	return 0
}

// cells takes the remaining arguments, of which there must be at least so many.
func (r *reader) cells(least int) (cells []sudoku.Cell) {
	if r.CheckLength(len(r.args)); r.Err() != nil {
		r.args = nil
	}
	for len(r.args) > 0 {
		cells = append(cells, r.cell(r.next()))
	}
	if len(cells) < least {
		r.failf("it needs %d or more cells, and has %d", least, len(cells))
		return make([]sudoku.Cell, least)
	}
	return cells
}

// view reads a name like R3 or C12, as seen from the left or the top.
func (r *reader) view(text string) rule.View {
	if id := strings.ToLower(text); len(id) > 1 && (id[0] == 'r' || id[0] == 'c') {
		if n, err := strconv.Atoi(id[1:]); err == nil && 1 <= n && n <= r.Size {
			if id[0] == 'r' {
				return rule.View{From: rule.Left, Index: n - 1}
			}
			return rule.View{From: rule.Top, Index: n - 1}
		}
	}
	r.failf("%.20q is not a row or a column of a %dx%[2]d grid", text, r.Size)
	return rule.View{}
}
