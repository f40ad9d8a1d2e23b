package iss

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// Append appends p as one line, without its end. A rule that ISS has no item for
// is stated in those that it has; the error names one for which that cannot be done.
func Append(dst []byte, p sudoku.Puzzle) ([]byte, error) {
	w := writer{text: dst, shape: p.Shape, spots: map[spot]bool{}}
	if err := w.grid(); err != nil {
		return dst, err
	}
	w.rankTies()
	w.givens(p)
	for _, r := range board.AllRules(p.Shape) {
		if !w.rule(r) {
			return dst, fmt.Errorf("ISS text cannot state the puzzle's rule %s", board.Name(r))
		}
	}
	if len(w.text) == len(dst) {
		w.item("Shape", "9x9")
	}
	return w.text, nil
}

type writer struct {
	text  []byte
	shape *sudoku.Shape
	names []string // per cell

	// What ISS will make of the grid.
	isRaw, hasBoxes, hasRegions, hasChaos bool
	regionSize                            int
	ties                                  string

	depth      int // of blocks
	spots      map[spot]bool
	machine    *rule.Machine // of the item that ends at machineEnd
	machineEnd int
}

// item writes an item, and returns true.
func (w *writer) item(name string, args ...any) bool {
	w.text = append(append(w.text, '.'), name...)
	return w.arguments(args...)
}

// arguments adds to the latest item, and returns true. A list of cells is an argument for each.
func (w *writer) arguments(args ...any) bool {
	for _, arg := range args {
		switch arg := arg.(type) {
		case [][]sudoku.Cell:
			for i, cells := range arg {
				if i > 0 {
					w.arguments("-")
				}
				w.arguments(cells)
			}
		case []sudoku.Cell:
			for _, cell := range arg {
				w.arguments(cell)
			}
		case sudoku.Cell:
			w.text = append(append(w.text, '~'), w.names[arg]...)
		default:
			w.text = fmt.Append(append(w.text, '~'), arg)
		}
	}
	return true
}

// block writes a block, and reports whether its contents could be written.
func (w *writer) block(name string, contents func() bool) bool {
	w.item(name)
	w.depth++
	ok := contents()
	w.depth--
	return w.item("End") && ok && w.depth < maxDepth
}

func (w *writer) numbers(values []sudoku.Value, separator string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprint(w.shape.Number(v))
	}
	return strings.Join(texts, separator)
}

func (w *writer) numberSet(values sudoku.ValueSet) string {
	return w.numbers(slices.Collect((values & w.shape.AllValues()).All()), "_")
}

func (w *writer) givens(p sudoku.Puzzle) {
	var args []any
	for cell := range sudoku.Cell(len(p.Clues)) {
		if allowed := p.Allowed(cell); allowed == 0 && w.shape.Size() > 1 { // ISS takes no empty list
			args = append(args, w.names[cell]+"_"+w.numberSet(1), w.names[cell]+"_"+w.numberSet(2))
		} else if allowed == 0 {
			w.native(rule.Or{})
		} else if allowed != w.shape.AllValues() {
			args = append(args, w.names[cell]+"_"+w.numberSet(allowed))
		}
	}
	if args != nil {
		w.item("", args...)
	}
}

// undoUnless takes back what write wrote, unless it reports success.
func (w *writer) undoUnless(write func() bool) bool {
	start := len(w.text)
	ok := write()
	if !ok {
		w.text, w.machine = w.text[:start], nil
	}
	return ok
}

// or puts each branch in an And, unless it has turned out to be one item.
func (w *writer) or(r rule.Or) bool {
	const open, end = ".And", ".End"
	branch := func(each sudoku.Rule) bool {
		start, spots := len(w.text), w.spots
		w.spots = map[spot]bool{}
		ok := w.block("And", func() bool { return w.rule(each) })
		inner := w.text[start+len(open) : len(w.text)-len(end)]
		if _, isOr := each.(rule.Or); isOr || bytes.Count(inner, []byte(".")) == 1 {
			w.text, w.machine = append(w.text[:start], inner...), nil
		}
		w.spots = spots
		return ok
	}
	return w.undoUnless(func() bool {
		return w.block("Or", func() bool {
			return !slices.ContainsFunc(r.Rules, func(each sudoku.Rule) bool { return !branch(each) })
		})
	})
}

// itemAt writes a clue. ISS keeps only the last of a block at one spot, so another gets a block of its own.
func (w *writer) itemAt(at spot, args ...any) bool {
	if w.spots[at] {
		return w.block("And", func() bool { return w.item(at.kind, args...) })
	}
	w.spots[at] = true
	return w.item(at.kind, args...)
}
