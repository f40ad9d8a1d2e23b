package iss

import (
	"encoding/base64"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// localItems has a function for each item that a block may hold. It takes all the arguments.
var localItems = map[string]func(*reader){
	"":      (*reader).givens,
	"Given": (*reader).givens,
	// It only tells ISS where to start.
	"SearchPriority": func(r *reader) { _, _ = r.optional(), r.cells(0) },

	"Cage":           (*reader).cage,
	"Sum":            (*reader).sum,
	"Quad":           (*reader).quad,
	"ContainAtLeast": func(r *reader) { r.add(rule.Quad{Values: r.valueList(), Cells: r.cells(1)}) },
	"ContainExact":   func(r *reader) { r.add(rule.ContainExact{Values: r.valueList(), Cells: r.cells(1)}) },
	"LookAndSay":     (*reader).lookAndSay,
	"RellikCage":     func(r *reader) { r.add(rule.RellikCage{Sum: r.number(r.next()), Cells: r.cells(1)}) },
	"EqualityCage":   cellsOnly[rule.EqualityCage],
	"EqualSum":       func(r *reader) { r.add(rule.EqualSum{Sets: r.segments()}) },
	"CountDistinct":  func(r *reader) { r.add(rule.CountDistinct{Cell: r.cell(r.next()), Cells: r.cells(1)}) },
	"ValueIndexing": func(r *reader) {
		r.add(rule.ValueIndexing{Cell: r.cell(r.next()), Index: r.cell(r.next()), Cells: r.cells(1)})
	},
	"SameValues":      (*reader).sameValues,
	"AllDifferent":    func(r *reader) { r.add(rule.AllDifferent{Cells: board.Distinct(r.cells(1))}) },
	"CountingCircles": cellsOnly[rule.CountingCircles],

	"Thermo":        cellsOnly[rule.Thermo],
	"DoubleArrow":   cellsOnly[rule.DoubleArrow],
	"Renban":        cellsOnly[rule.Renban],
	"Palindrome":    cellsOnly[rule.Palindrome],
	"Between":       cellsOnly[rule.Between],
	"RegionSumLine": (*reader).regionSumLine,
	"Entropic":      cellsOnly[rule.Entropic],
	"Zipper":        cellsOnly[rule.Zipper],
	"Arrow":         (*reader).arrow,
	"PillArrow":     (*reader).pillArrow,
	"Whisper":       (*reader).whisper,
	"Lunchbox":      func(r *reader) { r.add(rule.Lunchbox{Sum: r.number(r.next()), Cells: r.cells(2)}) },
	"SumLine":       (*reader).sumLine,
	"Regex":         (*reader).regex,
	"NFA":           (*reader).nfa,
	"Lockout":       func(r *reader) { r.add(rule.Lockout{Gap: r.number(r.next()), Cells: r.cells(2)}) },
	"Modular":       func(r *reader) { r.add(rule.Modular{Modulus: r.number(r.next()), Cells: r.cells(1)}) },

	"WhiteDot":    dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.WhiteDot{A: a, B: b} }),
	"BlackDot":    dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.BlackDot{A: a, B: b} }),
	"X":           dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.X{A: a, B: b} }),
	"V":           dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.V{A: a, B: b} }),
	"GreaterThan": dots(func(a, b sudoku.Cell) sudoku.Rule { return rule.GreaterThan{A: a, B: b} }),
	"Pair":        pairs[rule.Pair](keyDigits),
	"PairX":       pairs[rule.PairX](keyDigits),
	"Binary":      pairs[rule.Pair](oldKeyDigits),
	"BinaryX":     pairs[rule.PairX](oldKeyDigits),

	"LittleKiller":     (*reader).littleKiller,
	"Indexing":         (*reader).indexing,
	"Sandwich":         (*reader).sandwich,
	"XSum":             bothEnds(func(n int, v rule.View) sudoku.Rule { return rule.XSum{Sum: n, View: v} }),
	"Skyscraper":       bothEnds(func(n int, v rule.View) sudoku.Rule { return rule.Skyscraper{Count: n, View: v} }),
	"HiddenSkyscraper": bothEnds(func(n int, v rule.View) sudoku.Rule { return rule.HiddenSkyscraper{Number: n, View: v} }),
	"NumberedRoom":     bothEnds(func(n int, v rule.View) sudoku.Rule { return rule.NumberedRoom{Number: n, View: v} }),
	"FullRank": func(r *reader) {
		bothEnds(func(n int, v rule.View) sudoku.Rule { return rule.FullRank{Rank: n, View: v, MayTie: r.ties == "any"} })(r)
	},
}

func cellsOnly[R board.CellsRule](r *reader) { r.add(R{Cells: r.cells(1)}) }

// dots reads an item that binds each two of its cells that share a side.
func dots(newDot func(a, b sudoku.Cell) sudoku.Rule) func(*reader) {
	return func(r *reader) {
		cells, before := r.cells(2), r.added
		for i, cell := range cells {
			for _, other := range cells[i+1:] {
				if board.Adjacent(r.Grid, cell, other) {
					r.add(newDot(cell, other))
				}
			}
		}
		if r.added == before {
			r.failf("%s shares a side with none of its other cells", r.Grid.CellName(cells[0]))
		}
	}
}

// bothEnds reads a row or column, and a clue at either end or both.
func bothEnds(newClue func(int, rule.View) sudoku.Rule) func(*reader) {
	return func(r *reader) {
		near := r.view(r.next())
		far := rule.View{From: rule.Right, Index: near.Index}
		if near.From == rule.Top {
			far.From = rule.Bottom
		}
		for _, view := range []rule.View{near, far} {
			if clue := r.next(); clue != "" {
				r.addAt(spot{view: view}, newClue(r.number(clue), view))
			}
		}
	}
}

func (r *reader) givens() {
	for len(r.args) > 0 {
		id, list, found := strings.Cut(r.next(), "_")
		cell := r.cell(id)
		if !found {
			r.failf("%s has no value", id)
		}
		if values := r.values(strings.FieldsFunc(list, func(c rune) bool { return c == '_' })...); r.ors > 0 {
			r.add(rule.Given{Cell: cell, Values: sudoku.SetOf(values...)})
		} else {
			r.Allow(cell, values...)
		}
	}
}

func (r *reader) cage() {
	sum, cells := r.optional(), r.cells(1)
	if each := board.Distinct(cells); len(each) < len(cells) {
		// A cell counts towards the sum as often as it is listed.
		if r.add(rule.Cage{Cells: each}); sum != 0 {
			r.add(rule.Sum{Sum: sum, Cells: cells})
		}
		return
	}
	r.add(rule.Cage{Sum: sum, Cells: cells})
}

func (r *reader) sum() {
	total, weights, isWeighted := strings.Cut(r.next(), "_=_")
	sum := rule.Sum{Sum: r.number(total), Cells: r.cells(1)}
	if isWeighted {
		for weight := range strings.SplitSeq(weights, "_") {
			sum.Weights = append(sum.Weights, r.number(weight))
		}
	}
	r.add(sum)
}

func (r *reader) quad() {
	corner := r.cell(r.next())
	cells := square(r.Grid, corner)
	if slices.Contains(cells, sudoku.NoCell) {
		r.failf("%s is not the top left of four cells", r.Grid.CellName(corner))
	}
	r.addAt(spot{cell: corner}, rule.Quad{Values: r.values(r.args...), Cells: cells})
	r.args = nil
}

func square(shape *sudoku.Shape, corner sudoku.Cell) []sudoku.Cell {
	row, col := shape.Position(corner)
	return []sudoku.Cell{corner, shape.Cell(row, col+1), shape.Cell(row+1, col), shape.Cell(row+1, col+1)}
}

// lookAndSay reads pairs of digits, each a count and a value.
func (r *reader) lookAndSay() {
	clue, contents := r.next(), rule.ContainExact{Cells: r.cells(1)}
	if r.CheckLength(len(clue)); clue == "" || len(clue)%2 != 0 {
		r.failf("%.20q is not pairs of a count and a value", clue)
	}
	for ; r.Err() == nil && clue != ""; clue = clue[2:] {
		count, values := r.number(clue[:1]), r.values(clue[1:2])
		if sudoku.SetOf(values...)&sudoku.SetOf(contents.Values...) != 0 && count > 0 {
			r.failf("it counts %s twice", clue[1:2])
		} else if contents.Values = append(contents.Values, slices.Repeat(values, count)...); count == 0 {
			contents.Absent |= sudoku.SetOf(values...)
		}
	}
	r.add(contents)
}

func (r *reader) sumLine() {
	line := rule.SumLine{Sum: r.number(r.next())}
	if last := len(r.args) - 1; last >= 0 && r.args[last] == "LOOP" {
		line.Loop, r.args = true, r.args[:last]
	}
	line.Cells = r.cells(1)
	r.add(line)
}

// regionSumLine goes by the boxes if there are any, and else by the jigsaw regions. It says nothing without either.
func (r *reader) regionSumLine() {
	line := rule.RegionSumLine{Cells: r.cells(1)}
	switch regions := slices.Concat(r.jigsaws...); {
	case r.chaos != nil:
		r.failf("ISS gives it no meaning beside ChaosConstruction")
	case r.boxes != nil || len(r.jigsaws) == 1 && len(regions)*r.regionSize == r.Grid.NumGridCells():
		r.add(line)
	case len(regions) > 0:
		slices.Reverse(regions) // a cell belongs to the last region that has it
		r.add(rule.EqualSum{Sets: line.Pieces(regions)})
	}
}

func (r *reader) regex() {
	code := r.next()
	pattern, err := base64.RawURLEncoding.DecodeString(code)
	if strings.Contains(code, "%") {
		pattern, err = []byte(unescape(code)), nil
	}
	if err != nil {
		r.failf("its pattern %.20q is not base64", code)
	}
	r.lists(func(string) {
		r.add(rule.Regex{Pattern: strings.Join(strings.Fields(string(pattern)), ""), Cells: r.cells(1)})
	})
}

func (r *reader) nfa() {
	code := r.next()
	if r.machines[code] == nil {
		machine, err := decodeMachine(code)
		if err != nil {
			r.failf("%v", err)
		} else if r.states += len(machine.States); r.states > maxStates {
			r.Failf("%w: the machines have more than %d states", board.ErrLimit, maxStates)
		}
		r.machines[code] = machine
	}
	r.lists(func(name string) { r.add(rule.NFA{Name: name, Machine: r.machines[code], Segments: r.segments()}) })
}

// maxStates bounds the machines of a puzzle, of which a short code can give each thousands.
const maxStates = 1_000_000

func (r *reader) sandwich() {
	clue := rule.Sandwich{Sum: r.number(r.next()), View: r.view(r.next())}
	r.addAt(spot{view: clue.View}, clue)
}

func (r *reader) sameValues() {
	sets, cells := r.number(r.next()), r.cells(2)
	if sets < 2 || len(cells)%sets != 0 {
		r.failf("%d cells do not make %d sets of one size", len(cells), sets)
		return
	}
	r.add(rule.SameValues{Sets: slices.Collect(slices.Chunk(cells, len(cells)/sets))})
}

func (r *reader) arrow() {
	cells := r.cells(2)
	r.add(rule.Arrow{Bulb: cells[0], Shaft: cells[1:]})
}

func (r *reader) pillArrow() {
	length := r.number(r.next())
	if length != 2 && length != 3 {
		r.failf("its pill has %d cells, not 2 or 3", length)
		return
	}
	cells := r.cells(length + 1)
	slices.Sort(cells[:length])
	r.add(rule.PillArrow{Pill: cells[:length:length], Shaft: cells[length:]})
}

func (r *reader) whisper() {
	difference := 5
	if len(r.args) > 0 && strings.IndexAny(r.args[0], "RrVCD") != 0 {
		difference = r.number(r.next())
	}
	r.add(rule.Whisper{Difference: difference, Cells: r.cells(1)})
}

func (r *reader) littleKiller() {
	sum, first := r.number(r.next()), r.cell(r.next())
	direction, ok := directionFrom(r.Grid, first)
	if !ok {
		r.failf("no diagonal starts at %s", r.Grid.CellName(first))
	} else if r.moves > 0 {
		r.failf("Replicate cannot move a clue that is outside the grid")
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
		r.failf("its kind is %.20q, not C or R", kind)
	}
	r.add(rule.Indexing{Index: index, Cells: r.cells(1)})
}
