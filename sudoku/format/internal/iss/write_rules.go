package iss

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// rule writes a rule, and reports whether it could.
func (w *writer) rule(r sudoku.Rule) bool {
	return w.native(r) || !w.isRaw && w.depth == 0 && w.whole(r) || w.restate(r)
}

// native writes a local rule as its own item, and reports whether that can hold it. If not, it writes nothing.
func (w *writer) native(r sudoku.Rule) bool {
	name, fromOne := board.Name(r), w.shape.Number(1) == 1
	write := func(args ...any) bool { return w.item(name, args...) }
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
	case rule.Sum:
		return w.sum(r)
	case rule.Quad:
		return isDistinct(r.Cells) && w.quad(r)
	case rule.ContainExact:
		return isDistinct(r.Cells) && w.containExact(r)
	case rule.SameValues:
		return write(len(r.Sets), slices.Concat(r.Sets...))
	case rule.EqualSum:
		return len(r.Sets) < 2 || write(r.Sets)
	case rule.SumLine:
		const greatest = 30
		return fromOne && r.Sum <= greatest && write(r.Sum, r.Cells) && (!r.Loop || w.arguments("LOOP"))
	case rule.PillArrow:
		return w.isPlainPill(r.Pill) && write(len(r.Pill), r.Pill, r.Shaft)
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
	case rule.Between:
		return len(r.Cells) == 2 || w.plain(r) // ISS fails on two cells, of which the rule asks nothing
	case rule.Indexing:
		return !w.isRaw && r.Index != rule.BoxIndex && write("CR"[r.Index:r.Index+1], r.Cells)
	case rule.LittleKiller:
		return !w.isRaw && w.littleKiller(r)
	case rule.Sandwich: // to ISS it is a lunchbox
		at := spot{kind: name, view: rule.View{From: r.View.From &^ 1, Index: r.View.Index}}
		return !w.isRaw && w.depth == 0 && !w.spots[at] && fromOne && w.itemAt(at, r.Sum, viewID(r.View))
	}
	return w.plain(r)
}

// plain is like native, for the items that go by their form.
func (w *writer) plain(r sudoku.Rule) bool {
	name := board.Name(r)
	it, isPlain := plainItems()[name]
	if !isPlain || !board.Fits(r, it.pattern) || !w.isReadAsMeant(r) {
		return false
	}
	switch p := board.PartsOf(r); {
	case it.form == numbered:
		return w.item(name, p.Number, p.Cells)
	case it.form == dotted:
		return !isUnusualDot(r) && board.Adjacent(w.shape, p.Cells[0], p.Cells[1]) && w.item(name, p.Cells)
	case it.form == listed:
		return w.item(name, p.Cells)
	case p.View.From == rule.Left || p.View.From == rule.Top:
		return !w.isRaw && w.itemAt(spot{kind: name, view: *p.View}, viewID(*p.View), p.Number, "")
	default:
		return !w.isRaw && w.itemAt(spot{kind: name, view: *p.View}, viewID(*p.View), "", p.Number)
	}
}

// isReadAsMeant is false where ISS refuses a plain item, or gives it another meaning.
func (w *writer) isReadAsMeant(r sudoku.Rule) bool {
	p, fromOne := board.PartsOf(r), w.shape.Number(1) == 1
	switch r := r.(type) {
	case rule.RegionSumLine:
		return w.hasRegions && !w.hasChaos
	case rule.Entropic:
		return w.shape.Size() == 9 && fromOne
	case rule.RellikCage:
		return w.depth == 0 && r.Sum > 0
	case rule.Lunchbox:
		return w.depth == 0 && fromOne
	case rule.Lockout:
		return len(r.Cells) > 2
	case rule.XSum, rule.Skyscraper:
		return p.Number > 0
	case rule.HiddenSkyscraper, rule.NumberedRoom:
		return w.shape.ValueOf(p.Number) != sudoku.Blank
	case rule.FullRank:
		return w.ties == "none" || r.MayTie == (w.ties == "any")
	}
	return true
}

// littleKiller names the diagonal by whichever end ISS takes for it.
func (w *writer) littleKiller(r rule.LittleKiller) bool {
	cells := r.Cells(w.shape)
	return slices.ContainsFunc([]sudoku.Cell{slices.Min(cells), slices.Max(cells)}, func(end sudoku.Cell) bool {
		direction, ok := directionFrom(w.shape, end)
		named := rule.LittleKiller{First: end, Direction: direction}
		return ok && direction%2 == r.Direction%2 && len(cells) > 1 && len(named.Cells(w.shape)) == len(cells) &&
			w.itemAt(spot{kind: "LittleKiller", cell: end}, r.Sum, end)
	})
}

func (w *writer) sum(r rule.Sum) bool {
	const heaviest = 100
	if !slices.ContainsFunc(r.Weights, func(weight int) bool { return weight != 1 }) {
		return w.item("Sum", r.Sum, r.Cells)
	}
	weights := strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Weights), "[]"), " ", "_")
	return max(slices.Max(r.Weights), -slices.Min(r.Weights)) <= heaviest && w.item("Sum", fmt.Sprint(r.Sum, "_=_", weights), r.Cells)
}

// isDistinct reports whether no cell is listed twice, on which ISS's count of contents never ends.
func isDistinct(cells []sudoku.Cell) bool { return len(board.Distinct(cells)) == len(cells) }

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

func isUnusualDot(r sudoku.Rule) bool {
	white, _ := r.(rule.WhiteDot)
	black, _ := r.(rule.BlackDot)
	return cmp.Or(white.Difference, 1) != 1 || cmp.Or(black.Ratio, 2) != 2
}

// isPlainPill reports whether a pill has two or three cells that run right or down.
func (w *writer) isPlainPill(pill []sudoku.Cell) bool {
	for i := 1; i < len(pill); i++ {
		if pill[i] < pill[i-1] || !board.Adjacent(w.shape, pill[i-1], pill[i]) {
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
