package iss

import (
	"cmp"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// maxCopied bounds the items and arguments that Replicate has read again.
const maxCopied = 200_000

// A spot is a place that has room for one clue of a kind.
type spot struct {
	kind string
	cell sudoku.Cell
	view rule.View
}

// block reads some items that all hold.
func (r *reader) block(items []item) {
	outerSpots, outerItem, outerName := r.spots, r.item, r.Where
	r.spots = nil
	for _, r.item = range items {
		if r.copy(min(r.moves, 1) * (1 + len(r.args))); r.Err() != nil {
			break
		}
		switch r.Where = cmp.Or(r.name, "Given"); r.name {
		case "Or":
			r.or()
		case "And":
			r.block(r.items)
		case "Replicate":
			r.replicate()
		default:
			readerOf(r.name)(r)
		}
		if len(r.args) > 0 {
			r.Failf("%.20q is one argument too many", r.args[0])
		}
	}
	r.spots, r.item, r.Where = outerSpots, outerItem, outerName
}

// copy counts what Replicate reads again.
func (r *reader) copy(n int) {
	if r.copied += n; r.copied > maxCopied {
		r.Failf("%w: the copies of Replicate have more than %d items and arguments", board.ErrLimit, maxCopied)
	}
}

// addAt adds a clue in place of any that the block has at its spot, since ISS keeps only the last.
func (r *reader) addAt(at spot, clue sudoku.Rule) {
	at.kind = r.name
	if i, taken := r.spots[at]; taken {
		r.Rules[i] = clue
		return
	}
	if r.spots == nil {
		r.spots = map[spot]int{}
	}
	if r.Add(clue); r.Err() == nil {
		r.spots[at] = len(r.Rules) - 1
	}
}

func (r *reader) or() {
	var or rule.Or
	outer := r.Rules
	r.ors++
	for branch := range slices.Chunk(r.items, 1) {
		r.Rules = nil
		if r.block(branch); len(r.Rules) == 1 {
			or.Rules = append(or.Rules, r.Rules[0])
		} else {
			or.Rules = append(or.Rules, rule.And{Rules: r.Rules})
		}
	}
	r.Rules, r.ors = outer, r.ors-1
	r.Add(or)
}

// replicate reads its block once for each target, with every cell moved as from the origin to the target.
func (r *reader) replicate() {
	bits, origin, outer := r.next(), sudoku.Cell(0), r.shift
	if id := r.next(); id != "" {
		origin = r.unmovedCell(id)
	}
	if strings.Trim(bits, keyDigits) != "" {
		r.Failf("%.20q is not a set of cells", bits)
	}
	group := r.groupOf(origin)
	if r.moves > 0 && outer.group != group {
		r.Failf("its origin is not among the cells of the Replicate around it")
	}
	r.moves++
	for bit := 0; bit < 6*len(bits) && r.Err() == nil; bit++ {
		r.copy(1)
		if target := origin + sudoku.Cell(bit); !hasBit(bits, keyDigits, bit) {
			continue
		} else if r.groupOf(target) != group {
			r.Failf("a target is not among the cells of its origin")
		} else {
			from, to := r.place(origin), r.place(target)
			r.shift = shift{outer.rows + to.Row - from.Row, outer.cols + to.Col - from.Col, group}
			r.block(r.items)
		}
	}
	r.moves, r.shift = r.moves-1, outer
}

// A shift says how far the cells of a copy move, and which group they must stay in.
type shift struct{ rows, cols, group int }

func (r *reader) place(cell sudoku.Cell) sudoku.Place {
	row, col := r.Grid.Position(cell)
	return sudoku.Place{Row: row, Col: col}
}

// moved returns where a cell is in the present copy.
func (r *reader) moved(cell sudoku.Cell) sudoku.Cell {
	if r.moves == 0 {
		return cell
	}
	from := r.place(cell)
	to := r.Grid.Cell(from.Row+r.shift.rows, from.Col+r.shift.cols)
	if r.groupOf(cell) != r.shift.group || r.groupOf(to) != r.shift.group {
		r.Failf("a copy by Replicate of %s is not among the cells of its origin", r.Grid.CellName(cell))
		return cell
	}
	return to
}
