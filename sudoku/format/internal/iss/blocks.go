package iss

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// maxCopied bounds the items and arguments that Replicate has read again.
const maxCopied = 200_000

// A scope gathers the rules of a block.
type scope struct {
	rules []sudoku.Rule
	spots map[spot]int // indexes into rules
}

// A spot is a place that has room for one clue of a kind.
type spot struct {
	kind string
	cell sudoku.Cell
	view rule.View
}

// block returns the rules of some items that all hold.
func (r *reader) block(items []item) []sudoku.Rule {
	outer, outerItem := r.scope, r.item
	r.scope = scope{}
	for _, r.item = range items {
		if r.Err() != nil {
			break
		}
		if r.copied += min(r.moves, 1) * (1 + len(r.args)); r.copied > maxCopied {
			r.failCopies()
		}
		if r.read(); len(r.args) > 0 {
			r.failf("%.20q is one argument too many", r.args[0])
		}
	}
	rules := r.rules
	r.scope, r.item = outer, outerItem
	return rules
}

func (r *reader) failCopies() {
	r.Failf("%w: the copies of Replicate have more than %d items and arguments", board.ErrLimit, maxCopied)
}

func (r *reader) read() {
	switch {
	case r.name == "Or":
		r.or()
	case r.name == "And":
		r.addAll(r.block(r.items))
	case r.name == "Replicate":
		r.replicate()
	case wholeItems[r.name] != nil:
		wholeItems[r.name](r)
	default:
		localItems[r.name](r)
	}
}

func (r *reader) add(each sudoku.Rule) {
	if r.added++; r.added > board.MaxRules {
		r.Failf("%w: more than %d rules", board.ErrLimit, board.MaxRules)
		return
	}
	r.rules = append(r.rules, each)
}

func (r *reader) addAll(rules []sudoku.Rule) { r.rules = append(r.rules, rules...) }

// addAt adds a clue in place of any that the block has at its spot, since ISS keeps only the last.
func (r *reader) addAt(at spot, clue sudoku.Rule) {
	at.kind = r.name
	if i, taken := r.spots[at]; taken {
		r.rules[i] = clue
		return
	}
	if r.spots == nil {
		r.spots = map[spot]int{}
	}
	if r.add(clue); r.Err() == nil {
		r.spots[at] = len(r.rules) - 1
	}
}

func (r *reader) or() {
	var or rule.Or
	r.ors++
	for branch := range slices.Chunk(r.items, 1) {
		if rules := r.block(branch); len(rules) == 1 {
			or.Rules = append(or.Rules, rules[0])
		} else {
			or.Rules = append(or.Rules, rule.And{Rules: rules})
		}
	}
	r.ors--
	r.add(or)
}

// replicate reads its block once for each target, with every cell moved as from the origin to the target.
func (r *reader) replicate() {
	bits, origin, outer := r.next(), sudoku.Cell(0), r.shift
	if id := r.next(); id != "" {
		origin = r.unmovedCell(id)
	}
	if strings.Trim(bits, keyDigits) != "" {
		r.failf("%.20q is not a set of cells", bits)
	}
	group := r.groupOf(origin)
	if r.moves > 0 && outer.group != group {
		r.failf("its origin is not among the cells of the Replicate around it")
	}
	r.moves++
	for bit := 0; bit < 6*len(bits) && r.Err() == nil; bit++ {
		if r.copied++; r.copied > maxCopied {
			r.failCopies()
		}
		if target := origin + sudoku.Cell(bit); !hasBit(bits, keyDigits, bit) {
			continue
		} else if r.groupOf(target) != group {
			r.failf("a target is not among the cells of its origin")
		} else {
			from, to := r.place(origin), r.place(target)
			r.shift = shift{outer.rows + to.Row - from.Row, outer.cols + to.Col - from.Col, group}
			r.addAll(r.block(r.items))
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
		r.failf("a copy by Replicate of %s is not among the cells of its origin", r.Grid.CellName(cell))
		return cell
	}
	return to
}
