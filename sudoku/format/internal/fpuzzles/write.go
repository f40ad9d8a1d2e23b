package fpuzzles

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// Marshal returns the JSON of a puzzle. The other arguments may be empty.
// The error names a rule that f-puzzles has no way to state.
func Marshal(p sudoku.Puzzle, title string, solution sudoku.Grid, unread ...doubt.Part) ([]byte, error) {
	if err := board.CheckSize("f-puzzles", p.Shape); err != nil {
		return nil, err
	}
	w := writer{shape: p.Shape, size: p.Shape.Size(), lists: map[string][]any{}}
	w.set("size", w.size)
	if title != "" {
		w.set("title", title)
	}
	w.set("grid", slices.Collect(slices.Chunk(w.cells(p), w.size)))
	for _, r := range board.AllRules(p.Shape) {
		if !w.whole(r) && !w.line(r) && !w.local(r) {
			return nil, fmt.Errorf("f-puzzles cannot state the puzzle's rule %s", board.Name(r))
		}
	}
	w.carry(unread)
	for _, key := range slices.Sorted(maps.Keys(w.lists)) {
		w.set(key, w.lists[key])
	}
	if len(solution) == len(p.Clues) {
		w.set("solution", solution)
	}
	return json.Marshal(w.fields)
}

type writer struct {
	shape  *sudoku.Shape
	size   int
	fields fields
	lists  map[string][]any
}

// set gives a key its value, unless it has one.
func (w *writer) set(key string, value any) bool {
	if !slices.ContainsFunc(w.fields, func(f field) bool { return f.key == key }) {
		text, _ := json.Marshal(value) // of plain data, which cannot fail
		w.fields = append(w.fields, field{key, text})
	}
	return true
}

// add adds to the list of a key.
func (w *writer) add(key string, element any) bool {
	w.lists[key] = append(w.lists[key], element)
	return true
}

// carry writes drawings back as they were, and all else that is unread as the rules in prose.
func (w *writer) carry(unread doubt.Parts) {
	var prose doubt.Parts
	for _, part := range unread {
		var list []json.RawMessage
		if !isList(part) || json.Unmarshal([]byte(part.Text), &list) != nil {
			prose = append(prose, part)
		}
		for _, drawing := range list {
			w.add(part.Name, drawing)
		}
	}
	if prose != nil {
		w.set("ruleset", prose.Prose())
	}
}

func placeID(row, col int) string { return fmt.Sprintf("R%dC%d", row+1, col+1) }

func cellID(size int, cell sudoku.Cell) string { return placeID(int(cell)/size, int(cell)%size) }

// clueID names the place outside the grid from which a view is seen.
func clueID(size int, v rule.View) string {
	return [...]string{
		rule.Left: placeID(v.Index, -1), rule.Right: placeID(v.Index, size),
		rule.Top: placeID(-1, v.Index), rule.Bottom: placeID(size, v.Index),
	}[v.From]
}

func (w *writer) ids(cells ...sudoku.Cell) (ids []string) {
	for _, cell := range cells {
		ids = append(ids, cellID(w.size, cell))
	}
	return ids
}

func text(n int) scalar { return scalar(fmt.Sprint(n)) }

// optional leaves out a 0, which stands for the default.
func optional(n int) scalar {
	if n == 0 {
		return ""
	}
	return text(n)
}

func numbers(values []sudoku.Value) (list []number) {
	for _, v := range values {
		list = append(list, number{text(int(v))})
	}
	return list
}

type cellObject struct {
	Value  number          `json:"value,omitzero"`
	Given  bool            `json:"given,omitempty"`
	Marks  []number        `json:"givenPencilMarks,omitempty"`
	Region json.RawMessage `json:"region,omitempty"`
}

func (w *writer) cells(p sudoku.Puzzle) []cellObject {
	cells := make([]cellObject, len(p.Clues))
	usual, regions := board.Labels(board.UsualBoxes(w.size)), board.Labels(board.Regions(w.shape))
	for cell := range sudoku.Cell(len(cells)) {
		switch allowed := numbers(slices.Collect(p.Allowed(cell).All())); len(allowed) {
		case w.size:
		case 0:
			// An empty list of marks would allow every value.
			w.add("odd", object{Cell: cellID(w.size, cell)})
			w.add("even", object{Cell: cellID(w.size, cell)})
		case 1:
			cells[cell] = cellObject{Value: allowed[0], Given: true}
		default:
			cells[cell].Marks = allowed
		}
		if !board.HasRegions(w.shape) {
			cells[cell].Region = json.RawMessage("null")
		} else if regions[cell] != usual[cell] {
			cells[cell].Region = json.RawMessage(text(regions[cell]))
		}
	}
	return cells
}

// whole writes a rule on the whole grid, and reports whether r is one that it could write.
func (w *writer) whole(r sudoku.Rule) bool {
	groups := func(groups [][]sudoku.Cell) bool {
		for _, cells := range groups {
			w.local(rule.AllDifferent{Cells: cells})
		}
		return true
	}
	switch r := r.(type) {
	case rule.NoBoxes:
		return true // written with the cells
	case rule.Windoku:
		return groups(r.Windows(w.shape))
	case rule.Jigsaw:
		return groups(board.Groups(r.Regions))
	case rule.AntiConsecutive:
		// A dot would free its pair.
		rules := w.shape.Rules()
		return !board.Has[rule.WhiteDot](rules) && !board.Has[rule.BlackDot](rules) && w.whole(rule.StrictWhiteDots{})
	case rule.StrictKropki:
		return w.whole(rule.StrictWhiteDots{}) && w.whole(rule.StrictBlackDots{})
	}
	for key, whole := range switches {
		if r == whole {
			return w.set(key, true)
		}
	}
	for name, whole := range negatives {
		if r == whole {
			return w.add("negative", name)
		}
	}
	return false
}

// local writes a rule on some cells that is not a line, and reports whether r is one that it could write.
func (w *writer) local(r sudoku.Rule) bool {
	each := func(key string, cells ...sudoku.Cell) bool {
		for _, id := range w.ids(cells...) {
			w.add(key, object{Cell: id})
		}
		return true
	}
	switch r := r.(type) {
	case rule.Cage:
		return w.add("killercage", object{Cells: w.ids(r.Cells...), Value: optional(r.Sum)})
	case rule.AllDifferent:
		if len(r.Cells) != w.size {
			return w.local(rule.Cage{Cells: r.Cells})
		}
		return w.add("extraregion", object{Cells: w.ids(r.Cells...)})
	case rule.Quad:
		return len(r.Values) == 0 || w.add("quadruple", object{Cells: w.ids(r.Cells...), Values: numbers(r.Values)})
	case rule.SameValues:
		for _, set := range r.Sets[1:] {
			w.add("clone", object{Cells: w.ids(r.Sets[0]...), CloneCells: w.ids(set...)})
		}
		return len(r.Sets[0]) == 1
	case rule.Odd:
		return each("odd", r.Cell)
	case rule.Even:
		return each("even", r.Cell)
	case rule.Minimum:
		return w.lists["minimum"] == nil && each("minimum", r.Cells...) // two sets would become one
	case rule.Maximum:
		return w.lists["maximum"] == nil && each("maximum", r.Cells...)
	case rule.Indexing:
		keys := [...]string{rule.ColumnIndex: "columnindexer", rule.RowIndex: "rowindexer", rule.BoxIndex: "boxindexer"}
		return w.add(keys[r.Index], object{Cells: w.ids(r.Cells...)})
	case rule.WhiteDot:
		return w.add("difference", object{Cells: w.ids(r.A, r.B), Value: optional(r.Difference)})
	case rule.BlackDot:
		return w.add("ratio", object{Cells: w.ids(r.A, r.B), Value: optional(r.Ratio)})
	case rule.X:
		return w.add("xv", object{Cells: w.ids(r.A, r.B), Value: "X"})
	case rule.V:
		return w.add("xv", object{Cells: w.ids(r.A, r.B), Value: "V"})
	case rule.LittleKiller:
		row, col := w.shape.Position(r.First)
		step := directions[r.Direction]
		return r.Sum > 0 && w.add("littlekillersum", object{Cell: placeID(row-step.rows, col-step.cols),
			Cells: w.ids(r.Cells(w.shape)...), Direction: step.name, Value: text(r.Sum)})
	case rule.Sandwich:
		return w.add("sandwichsum", object{Cell: clueID(w.size, r.View), Value: text(r.Sum)})
	case rule.XSum:
		return w.outside("xsum", "X Sum", r.View, r.Sum)
	case rule.Skyscraper:
		return w.outside("skyscraper", "Skyscraper", r.View, r.Count)
	}
	return false
}
