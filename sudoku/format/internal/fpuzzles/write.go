package fpuzzles

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

// Marshal returns the JSON of a puzzle. The other arguments may be empty.
// The error names a rule that f-puzzles has no way to state.
func Marshal(p sudoku.Puzzle, title string, solution sudoku.Grid, unread ...doubt.Part) ([]byte, error) {
	if !p.Shape.HasLayout() {
		return nil, fmt.Errorf("f-puzzles cannot state the board: %s", p.Shape.WithoutRules())
	} else if p.Shape.Size() > sudoku.MaxRuleSize {
		return nil, fmt.Errorf("f-puzzles has no grids above %dx%[1]d", sudoku.MaxRuleSize)
	}
	w := writer{shape: p.Shape, size: p.Shape.Size(), lists: map[string][]any{}}
	w.set("size", w.size)
	if title != "" {
		w.set("title", title)
	}
	w.set("grid", slices.Collect(slices.Chunk(w.cells(p), w.size)))
	for _, r := range board.AllRules(p.Shape) {
		if !w.rule(r) {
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

func (w *writer) ids(cells ...sudoku.Cell) (ids []string) {
	for _, cell := range cells {
		ids = append(ids, cellID(w.size, cell))
	}
	return ids
}

func text(n int) scalar { return scalar(strconv.Itoa(n)) }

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
	usual, regions := usualLabels(w.size), board.Labels(board.Regions(w.shape))
	hasRegions := board.HasRegions(w.shape)
	for cell := range sudoku.Cell(len(cells)) {
		switch allowed := p.Allowed(cell); allowed.Len() {
		case w.size:
		case 0:
			// An empty list of marks would allow every value.
			w.rule(rule.Odd{Cell: cell})
			w.rule(rule.Even{Cell: cell})
		case 1:
			cells[cell] = cellObject{Value: numbers(slices.Collect(allowed.All()))[0], Given: true}
		default:
			cells[cell].Marks = numbers(slices.Collect(allowed.All()))
		}
		if !hasRegions {
			cells[cell].Region = json.RawMessage("null")
		} else if regions[cell] != usual[cell] {
			cells[cell].Region = json.RawMessage(text(regions[cell]))
		}
	}
	return cells
}

// rule writes a rule, and reports whether it could.
func (w *writer) rule(r sudoku.Rule) bool {
	groups := func(groups [][]sudoku.Cell) bool {
		return token.All(groups, func(cells []sudoku.Cell) bool { return w.rule(rule.AllDifferent{Cells: cells}) })
	}
	switch r := r.(type) {
	case rule.NoBoxes:
		return true // written with the cells
	case rule.Windoku:
		return groups(r.Windows(w.shape))
	case rule.Jigsaw:
		return groups(board.Groups(r.Regions))
	case rule.AntiConsecutive: // a dot would free its pair
		return !board.Has[rule.WhiteDot](w.shape.Rules()) && !board.Has[rule.BlackDot](w.shape.Rules()) && w.rule(rule.StrictWhiteDots{})
	case rule.StrictKropki:
		return w.rule(rule.StrictWhiteDots{}) && w.rule(rule.StrictBlackDots{})
	case rule.AllDifferent:
		if len(r.Cells) != w.size {
			return w.rule(rule.Cage{Cells: r.Cells})
		}
	case rule.GreaterThan:
		return w.rule(rule.Thermo{Cells: []sudoku.Cell{r.B, r.A}})
	case rule.Arrow:
		return w.rule(rule.PillArrow{Pill: []sudoku.Cell{r.Bulb}, Shaft: r.Shaft})
	case rule.PillArrow:
		start := board.Nearest(w.shape, r.Pill, r.Shaft[0])
		return w.add("arrow", object{Cells: w.ids(r.Pill...), Lines: [][]string{append(w.ids(start), w.ids(r.Shaft...)...)}})
	case rule.Quad:
		return len(r.Values) == 0 || w.add("quadruple", object{Cells: w.ids(r.Cells...), Values: numbers(r.Values)})
	case rule.SameValues:
		for _, set := range r.Sets[1:] {
			w.add("clone", object{Cells: w.ids(r.Sets[0]...), CloneCells: w.ids(set...)})
		}
		return len(r.Sets[0]) == 1
	case rule.Minimum, rule.Maximum:
		key := strings.ToLower(board.Name(r))
		isFirst := w.lists[key] == nil // two sets would become one
		return isFirst && token.All(w.ids(board.PartsOf(r).Cells...), func(id string) bool { return w.add(key, object{Cell: id}) })
	case rule.X, rule.V:
		return w.add("xv", object{Cells: w.ids(board.PartsOf(r).Cells...), Value: scalar(board.Name(r))})
	case rule.LittleKiller:
		row, col := w.shape.Position(r.First)
		step := board.Steps[r.Direction]
		return r.Sum > 0 && w.add("littlekillersum", object{Cell: placeID(row-step.Row, col-step.Col),
			Cells: w.ids(r.Cells(w.shape)...), Direction: directions[r.Direction], Value: text(r.Sum)})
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
	return slices.ContainsFunc(kinds(w.size), func(k kind) bool { return board.Fits(r, k.pattern) && w.object(k, board.PartsOf(r)) })
}

// A drawing repeats a rule that f-puzzles itself lacks, so that it shows there
// and in SudokuPad. The tools that know the rule drop the drawing by its name.
type drawing struct {
	object
	Outline string  `json:"outlineC,omitempty"`
	Width   float64 `json:"width,omitempty"`
	Font    string  `json:"fontC,omitempty"`
	Size    float64 `json:"size,omitempty"`
}

// object writes a rule of some kind, with any drawing of it.
func (w *writer) object(k kind, p board.Parts) bool {
	var o object
	if k.hasValue && (p.Number != 0 || k.form == beside) {
		o.Value = text(p.Number)
	}
	switch ids := w.ids(p.Cells...); k.form {
	case onCell:
		o.Cell = ids[0]
	case onCells, onEdge:
		o.Cells = ids
	case onLines, onSets:
		if o.Lines = [][]string{ids}; k.ink != "" {
			w.add("line", drawing{object: object{Lines: o.Lines, FromConstraint: k.drawing}, Outline: k.ink, Width: 0.3})
		}
	case beside:
		at := board.Beside(w.shape, *p.View)
		if o.Cell = placeID(at.Row, at.Col); k.ink != "" {
			w.add("text", drawing{object: object{Cells: []string{o.Cell}, Value: o.Value, FromConstraint: k.drawing}, Font: k.ink, Size: 0.7})
		}
	}
	return w.add(k.key, o)
}
