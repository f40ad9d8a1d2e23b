package iss

import (
	"encoding/base64"
	"slices"
	"strings"
	"sync"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// A form is the arguments of an item that has the name of its rule.
type form uint8

const (
	listed   form = iota // its cells
	numbered             // its number, and then its cells
	dotted               // cells, of which it binds each two that share a side
	seen                 // a row or a column, and a number for either end or both
)

// A plainItem is read and written by its form.
type plainItem struct {
	pattern sudoku.Rule
	form    form
	least   int // cells
}

var plainItems = sync.OnceValue(func() map[string]plainItem {
	byName := map[string]plainItem{}
	add := func(f form, least int, patterns ...sudoku.Rule) {
		for _, pattern := range patterns {
			byName[board.Name(pattern)] = plainItem{pattern, f, least}
		}
	}
	add(listed, 1, rule.Thermo{}, rule.DoubleArrow{}, rule.Renban{}, rule.Palindrome{}, rule.Between{}, rule.Entropic{}, rule.Zipper{})
	add(listed, 1, rule.EqualityCage{}, rule.CountingCircles{}, rule.AllDifferent{}, rule.RegionSumLine{})
	add(listed, 2, rule.Arrow{}, rule.CountDistinct{})
	add(listed, 3, rule.ValueIndexing{})
	add(numbered, 1, rule.Cage{}, rule.RellikCage{}, rule.Modular{}, rule.Whisper{})
	add(numbered, 2, rule.Lunchbox{}, rule.Lockout{})
	add(dotted, 2, rule.WhiteDot{}, rule.BlackDot{}, rule.X{}, rule.V{}, rule.GreaterThan{})
	add(seen, 0, rule.XSum{}, rule.Skyscraper{}, rule.HiddenSkyscraper{}, rule.NumberedRoom{}, rule.FullRank{})
	return byName
})

// localItems has a function for the other items that a block may hold, and for those that can say more than their form. It takes all the arguments.
var localItems = map[string]func(*reader){
	"":      (*reader).givens,
	"Given": (*reader).givens,
	// It only tells ISS where to start.
	"SearchPriority": func(r *reader) { _, _ = r.optional(), r.cells(0) },

	"Cage":           (*reader).cage,
	"Sum":            (*reader).sum,
	"Quad":           (*reader).quad,
	"ContainAtLeast": func(r *reader) { r.Add(rule.Quad{Values: r.valueList(), Cells: r.cells(1)}) },
	"ContainExact":   func(r *reader) { r.Add(rule.ContainExact{Values: r.valueList(), Cells: r.cells(1)}) },
	"LookAndSay":     func(r *reader) { r.AddLookAndSay(r.next(), r.cells(1)) },
	"EqualSum":       func(r *reader) { r.Add(rule.EqualSum{Sets: r.segments()}) },
	"SameValues":     (*reader).sameValues,
	"AllDifferent":   func(r *reader) { r.Add(rule.AllDifferent{Cells: board.Distinct(r.cells(1))}) },

	"RegionSumLine": (*reader).regionSumLine,
	"PillArrow":     (*reader).pillArrow,
	"Whisper":       (*reader).whisper,
	"SumLine":       (*reader).sumLine,
	"Regex":         (*reader).regex,
	"NFA":           (*reader).nfa,
	"Pair":          pairs[rule.Pair](keyDigits),
	"PairX":         pairs[rule.PairX](keyDigits),
	"Binary":        pairs[rule.Pair](oldKeyDigits),
	"BinaryX":       pairs[rule.PairX](oldKeyDigits),

	"LittleKiller": (*reader).littleKiller,
	"Indexing":     (*reader).indexing,
	"Sandwich":     (*reader).sandwich,
}

// readerOf returns the function that reads an item, or nil if it is unknown.
func readerOf(name string) func(*reader) {
	switch {
	case wholeItems[name] != nil:
		return wholeItems[name]
	case localItems[name] == nil && plainItems()[name].pattern != nil:
		return (*reader).plain
	}
	return localItems[name]
}

func (r *reader) plain() {
	switch it := plainItems()[r.name]; it.form {
	case listed:
		r.Add(board.Parts{Cells: r.cells(it.least)}.As(it.pattern))
	case numbered:
		r.Add(board.Parts{Number: r.number(r.next()), Cells: r.cells(it.least)}.As(it.pattern))
	case dotted:
		r.dots(it.pattern, r.cells(it.least))
	case seen:
		r.bothEnds(it.pattern, r.view(r.next()))
	}
}

func (r *reader) dots(pattern sudoku.Rule, cells []sudoku.Cell) {
	before := len(r.Rules)
	for i, cell := range cells {
		for _, other := range cells[i+1:] {
			if board.Adjacent(r.Grid, cell, other) {
				r.Add(board.Parts{Cells: []sudoku.Cell{cell, other}}.As(pattern))
			}
		}
	}
	if len(r.Rules) == before {
		r.Failf("%s shares a side with none of its other cells", r.Grid.CellName(cells[0]))
	}
}

func (r *reader) bothEnds(pattern sudoku.Rule, near rule.View) {
	if r.name == "FullRank" {
		pattern = rule.FullRank{MayTie: r.ties == "any"}
	}
	for _, view := range []rule.View{near, {From: near.From + 1, Index: near.Index}} {
		if clue := r.next(); clue != "" {
			r.addAt(spot{view: view}, board.Parts{Number: r.number(clue), View: &view}.As(pattern))
		}
	}
}

func (r *reader) sandwich() {
	clue := rule.Sandwich{Sum: r.number(r.next()), View: r.view(r.next())}
	r.addAt(spot{view: clue.View}, clue)
}

func (r *reader) givens() {
	for len(r.args) > 0 {
		id, list, found := strings.Cut(r.next(), "_")
		cell := r.cell(id)
		if !found {
			r.Failf("%s has no value", id)
		}
		if values := r.values(strings.FieldsFunc(list, func(c rune) bool { return c == '_' })...); r.ors > 0 {
			r.Add(rule.Given{Cell: cell, Values: sudoku.SetOf(values...)})
		} else {
			r.Allow(cell, values...)
		}
	}
}

func (r *reader) cage() {
	sum, cells := r.optional(), r.cells(1)
	if each := board.Distinct(cells); len(each) < len(cells) {
		// A cell counts towards the sum as often as it is listed.
		if r.Add(rule.Cage{Cells: each}); sum != 0 {
			r.Add(rule.Sum{Sum: sum, Cells: cells})
		}
		return
	}
	r.Add(rule.Cage{Sum: sum, Cells: cells})
}

func (r *reader) sum() {
	total, weights, isWeighted := strings.Cut(r.next(), "_=_")
	sum := rule.Sum{Sum: r.number(total), Cells: r.cells(1)}
	if isWeighted {
		for weight := range strings.SplitSeq(weights, "_") {
			sum.Weights = append(sum.Weights, r.number(weight))
		}
	}
	r.Add(sum)
}

func (r *reader) quad() {
	corner := r.cell(r.next())
	cells := square(r.Grid, corner)
	if slices.Contains(cells, sudoku.NoCell) {
		r.Failf("%s is not the top left of four cells", r.Grid.CellName(corner))
	}
	r.addAt(spot{cell: corner}, rule.Quad{Values: r.values(r.args...), Cells: cells})
	r.args = nil
}

func square(shape *sudoku.Shape, corner sudoku.Cell) []sudoku.Cell {
	row, col := shape.Position(corner)
	return []sudoku.Cell{corner, shape.Cell(row, col+1), shape.Cell(row+1, col), shape.Cell(row+1, col+1)}
}

func (r *reader) sumLine() {
	line := rule.SumLine{Sum: r.number(r.next())}
	if last := len(r.args) - 1; last >= 0 && r.args[last] == "LOOP" {
		line.Loop, r.args = true, r.args[:last]
	}
	line.Cells = r.cells(1)
	r.Add(line)
}

// regionSumLine goes by the boxes if there are any, and else by the jigsaw regions. It says nothing without either.
func (r *reader) regionSumLine() {
	line := rule.RegionSumLine{Cells: r.cells(1)}
	switch regions := slices.Concat(r.jigsaws...); {
	case r.chaos != nil:
		r.Failf("ISS gives it no meaning beside ChaosConstruction")
	case r.boxes != nil || len(r.jigsaws) == 1 && len(regions)*r.regionSize == r.Grid.NumGridCells():
		r.Add(line)
	case len(regions) > 0:
		slices.Reverse(regions) // a cell belongs to the last region that has it
		r.Add(rule.EqualSum{Sets: line.Pieces(regions)})
	}
}

func (r *reader) regex() {
	code := r.next()
	pattern, err := base64.RawURLEncoding.DecodeString(code)
	if strings.Contains(code, "%") {
		pattern, err = []byte(unescape(code)), nil
	}
	if err != nil {
		r.Failf("its pattern %.20q is not base64", code)
	}
	r.lists(func(string) {
		r.Add(rule.Regex{Pattern: strings.Join(strings.Fields(string(pattern)), ""), Cells: r.cells(1)})
	})
}

func (r *reader) nfa() {
	code := r.next()
	if r.machines[code] == nil {
		machine, err := decodeMachine(code)
		if err != nil {
			r.Failf("%v", err)
		} else if r.states += len(machine.States); r.states > maxStates {
			r.Failf("%w: the machines have more than %d states", board.ErrLimit, maxStates)
		}
		r.machines[code] = machine
	}
	r.lists(func(name string) { r.Add(rule.NFA{Name: name, Machine: r.machines[code], Segments: r.segments()}) })
}

// maxStates bounds the machines of a puzzle, of which a short code can give each thousands.
const maxStates = 1_000_000

func (r *reader) sameValues() {
	sets, cells := r.number(r.next()), r.cells(2)
	if sets < 2 || len(cells)%sets != 0 {
		r.Failf("%d cells do not make %d sets of one size", len(cells), sets)
		return
	}
	r.Add(rule.SameValues{Sets: slices.Collect(slices.Chunk(cells, len(cells)/sets))})
}

func (r *reader) pillArrow() {
	length := r.number(r.next())
	if length != 2 && length != 3 {
		r.Failf("its pill has %d cells, not 2 or 3", length)
		return
	}
	cells := r.cells(length + 1)
	slices.Sort(cells[:length])
	r.Add(rule.PillArrow{Pill: cells[:length:length], Shaft: cells[length:]})
}

func (r *reader) whisper() {
	difference := 5
	if len(r.args) > 0 && strings.IndexAny(r.args[0], "RrVCD") != 0 {
		difference = r.number(r.next())
	}
	r.Add(rule.Whisper{Difference: difference, Cells: r.cells(1)})
}

func (r *reader) littleKiller() {
	sum, first := r.number(r.next()), r.cell(r.next())
	direction, ok := directionFrom(r.Grid, first)
	if !ok {
		r.Failf("no diagonal starts at %s", r.Grid.CellName(first))
	} else if r.moves > 0 {
		r.Failf("Replicate cannot move a clue that is outside the grid")
	}
	r.addAt(spot{cell: first}, rule.LittleKiller{Sum: sum, First: first, Direction: direction})
}

// directionFrom returns the way that the diagonal named by a cell runs, which its edge settles.
func directionFrom(shape *sudoku.Shape, first sudoku.Cell) (_ rule.Direction, ok bool) {
	switch row, col := shape.Position(first); {
	case col == 0 && row < shape.Rows()-1:
		return rule.DownRight, true
	case row == 0:
		return rule.DownLeft, true
	case col == shape.Cols()-1:
		return rule.UpLeft, row < shape.Rows()-1
	default:
		return rule.UpRight, row == shape.Rows()-1 && col > 0
	}
}

func (r *reader) indexing() {
	kind := r.next()
	index, ok := map[string]rule.Index{"C": rule.ColumnIndex, "R": rule.RowIndex}[kind]
	if !ok {
		r.Failf("its kind is %.20q, not C or R", kind)
	}
	r.Add(rule.Indexing{Index: index, Cells: r.cells(1)})
}
