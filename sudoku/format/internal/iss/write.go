package iss

import (
	"bytes"
	"cmp"
	"encoding/base64"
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

// rule writes a rule, and reports whether it could.
func (w *writer) rule(r sudoku.Rule) bool {
	return w.native(r) || !w.isRaw && (w.depth == 0 && w.whole(r) || w.outside(r)) || w.restate(r)
}

// native writes a rule on some cells as its own item, and reports whether that can hold it. If not, it writes nothing.
func (w *writer) native(r sudoku.Rule) bool {
	name, fromOne := board.Name(r), w.shape.Number(1) == 1
	write := func(args ...any) bool { return w.item(name, args...) }
	dot := func(a, b sudoku.Cell) bool { return !isUnusualDot(r) && isAdjacent(w.shape, a, b) && write(a, b) }
	switch r := r.(type) {
	case rule.NoBoxes:
		return true // written with the grid
	case rule.Or:
		return w.or(r)
	case rule.And:
		return w.undoUnless(func() bool {
			return !slices.ContainsFunc(r.Rules, func(part sudoku.Rule) bool { return !w.rule(part) })
		})
	case rule.Given:
		return w.numberSet(r.Values) == "" && w.or(rule.Or{}) || w.item("", w.names[r.Cell]+"_"+w.numberSet(r.Values))
	case rule.AllDifferent, rule.CountingCircles, rule.Thermo, rule.DoubleArrow, rule.Renban, rule.Palindrome, rule.Zipper, rule.EqualityCage:
		return write(board.CellsOf(r))
	case rule.Between:
		return len(r.Cells) == 2 || write(r.Cells) // ISS fails on two cells, of which the rule asks nothing
	case rule.RegionSumLine:
		return w.hasRegions && !w.hasChaos && write(r.Cells)
	case rule.Entropic:
		return w.shape.Size() == 9 && fromOne && write(r.Cells)
	case rule.Cage:
		return write(r.Sum, r.Cells)
	case rule.Sum:
		return w.sum(r)
	case rule.Quad:
		return w.quad(r)
	case rule.ContainExact:
		return w.containExact(r)
	case rule.SameValues:
		return write(len(r.Sets), slices.Concat(r.Sets...))
	case rule.EqualSum:
		return len(r.Sets) < 2 || write(r.Sets)
	case rule.CountDistinct:
		return write(r.Cell, r.Cells)
	case rule.ValueIndexing:
		return write(r.Cell, r.Index, r.Cells)
	case rule.RellikCage: // ISS refuses it in a block
		return w.depth == 0 && r.Sum > 0 && write(r.Sum, r.Cells)
	case rule.Lunchbox: // ISS miscounts it in a block, or with zeros
		return w.depth == 0 && fromOne && write(r.Sum, r.Cells)
	case rule.SumLine:
		const greatest = 30
		return fromOne && r.Sum <= greatest && write(r.Sum, r.Cells) && (!r.Loop || w.arguments("LOOP"))
	case rule.Arrow:
		return write(r.Bulb, r.Shaft)
	case rule.PillArrow:
		return w.isPlainPill(r.Pill) && write(len(r.Pill), r.Pill, r.Shaft)
	case rule.Whisper:
		return write(r.Difference, r.Cells)
	case rule.Lockout:
		return len(r.Cells) > 2 && write(r.Gap, r.Cells)
	case rule.Modular:
		return write(r.Modulus, r.Cells)
	case rule.WhiteDot:
		return dot(r.A, r.B)
	case rule.BlackDot:
		return dot(r.A, r.B)
	case rule.X:
		return dot(r.A, r.B)
	case rule.V:
		return dot(r.A, r.B)
	case rule.GreaterThan:
		return dot(r.A, r.B)
	case rule.Pair:
		return write(keyOf(r.Table), "_"+escape(r.Name), r.Cells)
	case rule.PairX:
		reversed := rule.NewTable(w.shape.Size(), func(a, b sudoku.Value) bool { return r.Table.Allows(b, a) })
		return keyOf(reversed) == keyOf(r.Table) && write(keyOf(r.Table), "_"+escape(r.Name), r.Cells)
	case rule.Regex:
		return write(base64.RawURLEncoding.EncodeToString([]byte(r.Pattern)), r.Cells)
	case rule.NFA:
		return w.nfa(r)
	case rule.ConnectedValues:
		group := strings.TrimRight(w.names[w.shape.Group(r.Group)[0]], "0123456789")
		if r.Group == "" {
			group = ""
		}
		return w.numberSet(r.Values) == "" && w.or(rule.Or{}) || write(group, w.numberSet(r.Values)) && (r.Size == 0 || w.arguments(r.Size))
	}
	return false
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

func (w *writer) sum(r rule.Sum) bool {
	const heaviest = 100
	if !slices.ContainsFunc(r.Weights, func(weight int) bool { return weight != 1 }) {
		return w.item("Sum", r.Sum, r.Cells)
	}
	weights := strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Weights), "[]"), " ", "_")
	return max(slices.Max(r.Weights), -slices.Min(r.Weights)) <= heaviest && w.item("Sum", fmt.Sprint(r.Sum, "_=_", weights), r.Cells)
}

func (w *writer) quad(r rule.Quad) bool {
	corner := slices.Min(r.Cells)
	switch {
	case len(r.Values) == 0:
		return true
	case slices.Equal(slices.Sorted(slices.Values(r.Cells)), square(w.shape, corner)):
		return w.itemAt(spot{kind: "Quad", cell: corner}, corner, w.numbers(r.Values, "~"))
	}
	return w.item("ContainAtLeast", w.numbers(r.Values, "_"), r.Cells)
}

func (w *writer) containExact(r rule.ContainExact) bool {
	if len(r.Values) > 0 {
		w.item("ContainExact", w.numbers(r.Values, "_"), r.Cells)
	}
	for i := 0; r.Absent != 0 && i < len(r.Cells); i++ {
		w.native(rule.Given{Cell: r.Cells[i], Values: ^r.Absent})
	}
	return true
}

// nfa adds to the latest item if that has the same machine, as the copies of a Replicate do.
func (w *writer) nfa(r rule.NFA) bool {
	if r.Machine != w.machine || len(w.text) != w.machineEnd {
		code, ok := encodeMachine(r.Machine)
		if !ok {
			return false
		}
		w.item("NFA", code)
	}
	w.arguments("_"+escape(r.Name), r.Segments)
	w.machine, w.machineEnd = r.Machine, len(w.text)
	return true
}

// outside is like native, for the rules that only a grid with rows and columns has.
func (w *writer) outside(r sudoku.Rule) bool {
	name := board.Name(r)
	atEnd := func(v rule.View, clue int) bool {
		if v.From == rule.Left || v.From == rule.Top {
			return w.itemAt(spot{kind: name, view: v}, viewID(v), clue, "")
		}
		return w.itemAt(spot{kind: name, view: v}, viewID(v), "", clue)
	}
	switch r := r.(type) {
	case rule.Indexing:
		return r.Index == rule.ColumnIndex && w.item(name, "C", r.Cells) || r.Index == rule.RowIndex && w.item(name, "R", r.Cells)
	case rule.LittleKiller:
		// The diagonal may be named by either end, but only one of them is taken.
		cells := r.Cells(w.shape)
		for _, end := range []sudoku.Cell{cells[0], cells[len(cells)-1]} {
			direction, ok := directionFrom(w.shape, end)
			named := rule.LittleKiller{First: end, Direction: direction}
			if ok && direction%2 == r.Direction%2 && len(cells) > 1 && len(named.Cells(w.shape)) == len(cells) {
				return w.itemAt(spot{kind: name, cell: end}, r.Sum, end)
			}
		}
	case rule.Sandwich: // to ISS it is a lunchbox
		at := spot{kind: name, view: rule.View{From: r.View.From &^ 1, Index: r.View.Index}}
		return w.depth == 0 && !w.spots[at] && w.shape.Number(1) == 1 && w.itemAt(at, r.Sum, viewID(r.View))
	case rule.XSum:
		return r.Sum > 0 && atEnd(r.View, r.Sum)
	case rule.Skyscraper:
		return r.Count > 0 && atEnd(r.View, r.Count)
	case rule.HiddenSkyscraper:
		return w.shape.ValueOf(r.Number) != sudoku.Blank && atEnd(r.View, r.Number)
	case rule.NumberedRoom:
		return w.shape.ValueOf(r.Number) != sudoku.Blank && atEnd(r.View, r.Number)
	case rule.FullRank:
		return (w.ties == "none" || r.MayTie == (w.ties == "any")) && atEnd(r.View, r.Rank)
	}
	return false
}

func isUnusualDot(r sudoku.Rule) bool {
	white, _ := r.(rule.WhiteDot)
	black, _ := r.(rule.BlackDot)
	return cmp.Or(white.Difference, 1) != 1 || cmp.Or(black.Ratio, 2) != 2
}

// isPlainPill reports whether a pill has two or three cells that run right or down.
func (w *writer) isPlainPill(pill []sudoku.Cell) bool {
	for i := 1; i < len(pill); i++ {
		if pill[i] < pill[i-1] || !isAdjacent(w.shape, pill[i-1], pill[i]) {
			return false
		}
	}
	return len(pill) == 2 || len(pill) == 3
}

func viewID(v rule.View) string {
	if v.From == rule.Left || v.From == rule.Right {
		return fmt.Sprint("R", v.Index+1)
	}
	return fmt.Sprint("C", v.Index+1)
}
