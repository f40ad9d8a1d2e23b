package iss

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// A reader takes the arguments of one item after another. After a mistake its methods return zeros.
type reader struct {
	*board.Board
	*grid
	item
	spots          map[spot]int // of the present block, as indexes into its rules
	shift          shift
	ors, moves     int // how many Ors, and Replicates, the item is inside
	copied, states int
	jigsawsRead    int
	machines       map[string]*rule.Machine // by their codes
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
		r.Failf("%.20q is not a whole number", text)
		return 0
	}
	return int(n)
}

// optional takes a number that may be left out for 0.
func (r *reader) optional() int { return r.number(cmp.Or(r.next(), "0")) }

func (r *reader) values(texts ...string) []sudoku.Value {
	numbers := make([]int, 0, maxSide)
	for _, text := range texts {
		numbers = append(numbers, r.number(text))
	}
	return r.Values(numbers...)
}

// valueList takes an argument like 1_1_2.
func (r *reader) valueList() []sudoku.Value { return r.values(strings.Split(r.next(), "_")...) }

// digits number the rows and the columns.
const digits = "123456789abcdefg"

func (r *reader) cell(text string) sudoku.Cell { return r.moved(r.unmovedCell(text)) }

func (r *reader) unmovedCell(text string) sudoku.Cell {
	if len(text) == 4 && text[0]|0x20 == 'r' && text[2]|0x20 == 'c' {
		if cell, ok := r.Cell(strings.IndexByte(digits, text[1]|0x20), strings.IndexByte(digits, text[3]|0x20)); ok && min(text[1], text[3]) > '0' {
			return cell
		}
	}
	cell, ok := r.extra[text]
	if !ok {
		r.Failf("%.20q is not a cell of a %dx%d grid", text, r.Grid.Rows(), r.Grid.Cols())
	}
	return cell
}

// cells takes the remaining arguments, of which there must be at least so many.
func (r *reader) cells(least int) (cells []sudoku.Cell) {
	if r.CheckLength(len(r.args)); r.Err() != nil {
		r.args = nil
	}
	for cells = make([]sudoku.Cell, 0, len(r.args)); len(r.args) > 0; {
		cells = append(cells, r.cell(r.next()))
	}
	if len(cells) < least {
		r.Failf("it needs %d or more cells, and has %d", least, len(cells))
		return make([]sudoku.Cell, least)
	}
	return cells
}

// segments takes the remaining arguments, as lists of cells with dashes between them.
func (r *reader) segments() [][]sudoku.Cell {
	segments := [][]sudoku.Cell{nil}
	for r.CheckLength(len(r.args)); len(r.args) > 0; {
		if arg, last := r.next(), len(segments)-1; arg == "-" {
			segments = append(segments, nil)
		} else {
			segments[last] = append(segments[last], r.cell(arg))
		}
	}
	return segments
}

// lists takes the remaining arguments, and has read take each list of them. An empty
// argument ends a list, and so does one like "_name", which names those that follow.
func (r *reader) lists(read func(name string)) {
	name, rest := "", r.args
	for len(rest) > 0 {
		end := 0
		for end < len(rest) && rest[end] != "" && rest[end][0] != '_' {
			end++
		}
		if r.args = rest[:end]; end > 0 {
			read(name)
		}
		if end < len(rest) && rest[end] != "" {
			name = unescape(rest[end][1:])
		}
		rest = rest[min(end+1, len(rest)):]
	}
	r.args = nil
}

// unescape leaves a label as it is if it is not well escaped.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// escape keeps dots and tildes out of a label.
func escape(text string) string {
	return strings.NewReplacer(".", "%2E", "~", "%7E", "+", "%20").Replace(url.QueryEscape(text))
}

// view reads a name like R3 or C12, as seen from the left or the top.
func (r *reader) view(text string) rule.View {
	if r.moves > 0 {
		r.Failf("Replicate cannot move a clue that is outside the grid")
	}
	if id := strings.ToLower(text); len(id) > 1 {
		n, _ := strconv.Atoi(id[1:])
		if id[0] == 'r' && 1 <= n && n <= r.Grid.Rows() {
			return rule.View{From: rule.Left, Index: n - 1}
		} else if id[0] == 'c' && 1 <= n && n <= r.Grid.Cols() {
			return rule.View{From: rule.Top, Index: n - 1}
		}
	}
	r.Failf("%.20q is not a row or a column of a %dx%d grid", text, r.Grid.Rows(), r.Grid.Cols())
	return rule.View{}
}
