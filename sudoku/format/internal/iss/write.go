package iss

import (
	"cmp"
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
	if err := board.CheckSize("ISS", p.Shape); err != nil {
		return dst, err
	}
	w := writer{text: dst, shape: p.Shape, size: p.Shape.Size()}
	w.layout()
	w.givens(p)
	for _, r := range board.AllRules(p.Shape) {
		if !w.native(r) && !w.restate(r) {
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
	size  int
}

// item writes an item. A list of cells or values is an argument for each.
func (w *writer) item(name string, args ...any) {
	w.text = append(append(w.text, '.'), name...)
	for _, arg := range args {
		switch arg := arg.(type) {
		case []sudoku.Cell:
			for _, cell := range arg {
				w.text = append(append(w.text, '~'), cellID(w.size, cell)...)
			}
		case sudoku.Cell:
			w.text = append(append(w.text, '~'), cellID(w.size, arg)...)
		default:
			w.text = fmt.Append(append(w.text, '~'), arg)
		}
	}
}

func cellID(size int, cell sudoku.Cell) string {
	return string([]byte{'R', digits[int(cell)/size], 'C', digits[int(cell)%size]})
}

func join[N int | sudoku.Value](numbers []N, separator string) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = fmt.Sprint(n)
	}
	return strings.Join(texts, separator)
}

func (w *writer) layout() {
	if w.size != sudoku.Classic().Size() {
		w.item("Shape", fmt.Sprintf("%dx%[1]d", w.size))
	}
	if !board.HasUsualBoxes(w.shape) {
		w.item("NoBoxes")
		if board.HasRegions(w.shape) {
			w.jigsaw(board.Regions(w.shape))
		}
	}
}

func (w *writer) jigsaw(regions [][]sudoku.Cell) {
	var labels []byte
	for _, label := range board.Labels(regions) {
		labels = append(labels, ("0" + digits)[label])
	}
	w.item("Jigsaw", string(labels))
}

func (w *writer) givens(p sudoku.Puzzle) {
	var args []any
	for cell := range sudoku.Cell(len(p.Clues)) {
		if allowed := p.Allowed(cell); allowed == 0 {
			args = append(args, w.given(cell, sudoku.SetOf(1)), w.given(cell, sudoku.SetOf(2))) // ISS takes no empty list
		} else if allowed != w.shape.AllValues() {
			args = append(args, w.given(cell, allowed))
		}
	}
	if args != nil {
		w.item("", args...)
	}
}

func (w *writer) given(cell sudoku.Cell, allowed sudoku.ValueSet) string {
	return cellID(w.size, cell) + "_" + join(slices.Collect(allowed.All()), "_")
}

// native writes a rule as the item of its name, and reports whether that item can hold it.
func (w *writer) native(r sudoku.Rule) bool {
	name := board.Name(r)
	write := func(args ...any) bool {
		w.item(name, args...)
		return true
	}
	dot := func(a, b sudoku.Cell) bool { return board.Adjacent(w.size, a, b) && write(a, b) }
	switch r := r.(type) {
	case rule.NoBoxes:
		return true // written with the layout
	case rule.AntiKnight, rule.AntiKing, rule.AntiConsecutive, rule.Windoku, rule.StrictXV:
		return write()
	case rule.DisjointSets:
		return board.HasUsualBoxes(w.shape) && write()
	case rule.StrictKropki:
		return !slices.ContainsFunc(w.shape.Rules(), isUnusualDot) && write()
	case rule.Diagonal:
		return r.Rising && write(1) || write(-1)
	case rule.Jigsaw:
		w.jigsaw(board.Groups(r.Regions))
		return true
	case rule.AllDifferent, rule.CountingCircles, rule.Thermo, rule.DoubleArrow, rule.Renban, rule.Palindrome, rule.Between, rule.Zipper:
		return write(board.CellsOf(r))
	case rule.RegionSumLine:
		return board.HasRegions(w.shape) && write(r.Cells)
	case rule.Entropic:
		return w.size == 9 && write(r.Cells)
	case rule.Cage:
		return write(r.Sum, r.Cells)
	case rule.Sum:
		const heaviest = 100
		return r.Weights == nil && write(r.Sum, r.Cells) ||
			max(slices.Max(r.Weights), -slices.Min(r.Weights)) <= heaviest && write(fmt.Sprint(r.Sum, "_=_", join(r.Weights, "_")), r.Cells)
	case rule.Quad:
		corner := slices.Min(r.Cells)
		return len(r.Values) == 0 || board.Adjacent(w.size, corner, corner+1) &&
			slices.Equal(slices.Sorted(slices.Values(r.Cells)), square(w.size, corner)) && write(corner, join(r.Values, "~"))
	case rule.SameValues:
		return write(len(r.Sets), slices.Concat(r.Sets...))
	case rule.Arrow:
		return write(r.Bulb, r.Shaft)
	case rule.PillArrow:
		return w.isPlainPill(r.Pill) && write(len(r.Pill), r.Pill, r.Shaft)
	case rule.Whisper:
		return write(r.Difference, r.Cells)
	case rule.Lockout:
		return write(r.Gap, r.Cells)
	case rule.Modular:
		return write(r.Modulus, r.Cells)
	case rule.WhiteDot:
		return !isUnusualDot(r) && dot(r.A, r.B)
	case rule.BlackDot:
		return !isUnusualDot(r) && dot(r.A, r.B)
	case rule.X:
		return dot(r.A, r.B)
	case rule.V:
		return dot(r.A, r.B)
	case rule.GreaterThan:
		return dot(r.A, r.B)
	case rule.Pair:
		return write(keyOf(r.Table), nameArg(r.Name), r.Cells)
	case rule.PairX:
		reversed := rule.NewTable(w.size, func(a, b sudoku.Value) bool { return r.Table.Allows(b, a) })
		return keyOf(reversed) == keyOf(r.Table) && write(keyOf(r.Table), nameArg(r.Name), r.Cells)
	case rule.Indexing:
		return r.Index == rule.ColumnIndex && write("C", r.Cells) || r.Index == rule.RowIndex && write("R", r.Cells)
	case rule.LittleKiller:
		// The diagonal may be named by either end, but only one of them is taken.
		cells := r.Cells(w.shape)
		for _, end := range []sudoku.Cell{cells[0], cells[len(cells)-1]} {
			direction, ok := directionFrom(w.size, end)
			named := rule.LittleKiller{First: end, Direction: direction}
			if ok && direction%2 == r.Direction%2 && len(named.Cells(w.shape)) == len(cells) {
				return write(r.Sum, end)
			}
		}
	case rule.Sandwich:
		return write(r.Sum, viewID(r.View))
	case rule.XSum:
		return write(viewID(r.View), atEnd(r.View, r.Sum))
	case rule.Skyscraper:
		return write(viewID(r.View), atEnd(r.View, r.Count))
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
		if pill[i] < pill[i-1] || !board.Adjacent(w.size, pill[i-1], pill[i]) {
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

// atEnd returns the two arguments for the ends of a row or column, of which one is empty.
func atEnd(v rule.View, clue int) string {
	if v.From == rule.Left || v.From == rule.Top {
		return fmt.Sprint(clue, "~")
	}
	return fmt.Sprint("~", clue)
}
