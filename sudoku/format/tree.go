package format

import (
	"cmp"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// A tree finds the puzzles in nested arrays, objects or elements, from the
// inside out: cells make a row, rows a grid, and grids with their neighbours
// records. It keeps only the containers that are open.
type tree struct {
	decoder *decoder
	out     func(*draft)
	open    []*container
}

type container struct {
	name   string
	line   int
	fields []field
	rows   []textLine
	grids  int // among the fields
	bytes  int
	// isList says that the container had so many grids that they are passed on as they come.
	isList bool
}

const (
	// maxHeldGrids is how many grids wait for a container's end, which may name or pair them.
	maxHeldGrids = 64
	// maxHeldRows is a multiple of the usual sizes.
	maxHeldRows = 3600
)

func (t *tree) top() *container { return t.open[len(t.open)-1] }

func (t *tree) push(name string, line int) error {
	if len(t.open) == MaxDepth {
		return errTooDeep
	}
	t.open = append(t.open, &container{name: name, line: line})
	return nil
}

// addText adds a string, a number or a word to the innermost container.
func (t *tree) addText(name, text string, line int) error {
	f := field{name: name, role: roleOf(name), text: text, line: line}
	if len(text) >= 8 {
		f.grid = t.decoder.readField(line, normalize([]byte(text)))
	}
	if g := f.grid; g != nil && f.role == roleNone {
		mayBeRow := g.err == nil && g.count() <= maxSymbolSize && !t.top().isList // as its neighbours will tell
		if mayBeRow || name != "" && t.decoder.isStray(g) {
			f.grid = nil
		}
	}
	return t.add(f)
}

func (t *tree) add(f field) error {
	c := t.top()
	c.fields, c.bytes = append(c.fields, f), c.bytes+len(f.text)+1
	if f.grid != nil {
		c.grids++
	}
	if n := len(c.fields); c.grids == 0 && n > maxHeldGrids && len(c.fields[0].text) >= minCells && len(f.text) >= minCells {
		t.readShortStrings(c)
	}
	if c.grids > maxHeldGrids || c.grids > 0 && (c.isList || c.bytes > MaxRecordBytes/2) {
		t.spill()
	}
	if c.bytes > MaxRecordBytes {
		return errTooLong
	}
	return nil
}

// readShortStrings takes the strings that might have been rows for puzzles after all.
func (t *tree) readShortStrings(c *container) {
	for i, f := range c.fields {
		if f.grid == nil && len(f.text) >= minCells {
			if g := t.decoder.readField(f.line, normalize([]byte(f.text))); g != nil && t.decoder.isWhole(g) {
				c.fields[i].grid = g
				c.grids++
			}
		}
	}
}

// spill passes on the grids of all open containers, in the order of the file.
func (t *tree) spill() {
	role := roleNone
	for _, c := range t.open {
		role = min(role, roleOf(c.name))
		if c.grids == 0 {
			continue
		}
		c.isList = c.isList || c == t.top()
		for _, g := range t.puzzles(c) {
			switch role {
			case roleNone:
				t.out(g)
			case roleSolution:
				t.decoder.note(noteUnmatchedSolutions)
			}
		}
		c.fields, c.grids, c.bytes = c.fields[:0], 0, 0
	}
}

// pop closes the innermost container, and hands what it came to to the one round it.
func (t *tree) pop() error {
	c := t.top()
	if c.grids == 0 && len(c.rows) == 0 && !c.isList {
		if text, ok := c.asCell(); ok && len(t.open) > 1 {
			t.open = t.open[:len(t.open)-1]
			return t.addText(c.name, text, c.line)
		}
		if row, ok := t.asRow(c); ok && len(t.open) > 1 && roleOf(c.name) == roleNone {
			t.open = t.open[:len(t.open)-1]
			return t.addRow(c.name, row)
		}
	}
	drafts := t.drafts(c)
	t.open = t.open[:len(t.open)-1]
	for _, g := range drafts {
		if len(t.open) == 0 {
			t.out(g)
		} else if err := t.add(field{name: c.name, role: roleOf(c.name), line: g.line, grid: g, isNested: true}); err != nil {
			return err
		}
	}
	return nil
}

// endRow makes a row of the cells so far, as at the ";" of a MATLAB matrix.
func (t *tree) endRow() error {
	c := t.top()
	row, ok := t.asRow(c)
	if !ok {
		return nil
	}
	row.number, c.fields = c.fields[0].line, nil
	return t.addRow("", row)
}

func (t *tree) addRow(name string, row textLine) error {
	c := t.top()
	c.rows, c.bytes = append(c.rows, row), c.bytes+len(row.text)
	if len(c.rows) < maxHeldRows && c.bytes <= MaxRecordBytes {
		return nil
	}
	if len(c.rows) < maxHeldRows {
		return errTooLong
	}
	for _, g := range t.readRows(c) {
		if err := t.add(field{name: name, line: g.line, grid: g, isNested: true}); err != nil {
			return err
		}
	}
	return nil
}

// asCell reads a container like {"value": 5, "given": true} or <td>5</td>.
func (c *container) asCell() (text string, ok bool) {
	isGiven := true
	for _, f := range c.fields {
		isSet := f.text == "true" || f.text == "True" || f.text == "1"
		switch strings.TrimPrefix(strings.ToLower(f.name), "is") {
		case elementText, "value", "digit":
			text, ok = f.text, true
		case "given", "fixed", "clue", "locked", "readonly", "original", "initial":
			isGiven = isSet
		case "editable", "user":
			isGiven = !isSet
		case "row", "col", "column", "x", "y", "index":
			return "", false // cells that name their place need not be in order
		}
	}
	if !isGiven {
		text = "."
	}
	return text, ok && len(c.fields) < 8
}

// items returns the fields that repeat: all of an array's, or the children of an element.
func (c *container) items() []field {
	if len(c.fields) == 0 {
		return nil
	}
	name := c.fields[len(c.fields)-1].name
	return slices.DeleteFunc(slices.Clone(c.fields), func(f field) bool { return f.name != name })
}

// asRow joins the items of c, if they are few enough cells for a row.
func (t *tree) asRow(c *container) (textLine, bool) {
	cells := t.cells(c)
	return textLine{number: c.line, text: strings.Join(cells, ",")}, cells != nil && len(cells) <= sudoku.MaxSize
}

// cells returns the items of c if they are cells or lists of candidates, and otherwise nil.
func (t *tree) cells(c *container) []string {
	var cells []string
	for _, f := range c.items() {
		cell := wholeNumber(strings.TrimSuffix(strings.TrimSpace(normalize([]byte(f.text))), "."))
		if strings.ContainsFunc(cell, func(r rune) bool { return separatesWords(r) || isBar(r) }) {
			cell = "\ufffd"
		}
		cells = append(cells, cmp.Or(cell, "."))
	}
	isCandidates := func(cell string) bool {
		return isNumber(cell) && len(cell) <= len(cells) && slices.IsSorted([]byte(cell))
	}
	if len(cells) < sudoku.MinSize || !mostly(cells, t.decoder.isCell) && !(all(cells, isCandidates) && slices.ContainsFunc(cells, func(cell string) bool { return len(cell) != len(cells) })) {
		return nil
	}
	return cells
}

// drafts returns the puzzles of a container that has ended.
func (t *tree) drafts(c *container) []*draft {
	var own []*draft
	if cells := t.cells(c); c.grids == 0 && len(c.rows) == 0 && cells != nil {
		if g := t.decoder.readList(c.line, strings.Join(cells, ",")); g != nil && (t.decoder.isWhole(g) || len(cells) > maxSymbolSize) {
			return []*draft{g}
		}
		return nil
	}
	if items := c.items(); c.grids == 0 && len(c.rows) == 0 && mostly(items, func(f field) bool { return t.decoder.isRow(normalize([]byte(f.text))) }) && len(items) >= sudoku.MinSize {
		for _, f := range items {
			c.rows = append(c.rows, textLine{number: f.line, text: normalize([]byte(f.text))})
		}
	} else if c.grids == 0 {
		t.readShortStrings(c)
	}
	if own = t.readRows(c); len(own) == 1 && c.grids == 0 {
		own[0].label = labelOf(c.fields)
	}
	return append(t.puzzles(c), own...)
}

// readRows returns the grids in the rows of c. A few rows that make no grid are just some table.
func (t *tree) readRows(c *container) []*draft {
	rows := c.rows
	c.rows, c.bytes = nil, 0
	r := t.decoder.readBlock(rows)
	if !r.isWhole && len(rows) < sudoku.MinSize && r.width <= maxSymbolSize && roleOf(c.name) < roleBoard {
		return nil
	}
	return r.drafts
}

// puzzles returns the puzzles among the fields of c.
func (t *tree) puzzles(c *container) []*draft {
	isArray := all(c.fields, func(f field) bool { return f.name == "" })
	if i := slices.IndexFunc(c.fields, promisesPuzzle); i >= 0 && c.grids == 0 && !c.isList {
		return []*draft{noPuzzleIn(c.fields[i].line, c.fields[i].text)}
	}
	if !isArray && !c.isList {
		return t.decoder.members(c.fields)
	}
	// An inner array with one puzzle is a tuple, such as [id, puzzle, solution].
	if len(t.open) > 1 && !c.isList && c.name == "" && (c.grids == 1 || c.grids == 2 && c.hasOneFullGrid()) {
		g := t.decoder.record(c.line, c.fields)
		if i := slices.IndexFunc(c.fields, func(f field) bool { return f.grid == nil }); i >= 0 {
			g.label = cmp.Or(g.label, c.fields[i].text)
		}
		return []*draft{g}
	}
	hasStrings := slices.ContainsFunc(c.fields, func(f field) bool { return f.grid != nil && !f.isNested })
	var drafts []*draft
	for _, f := range c.fields {
		switch {
		case f.grid != nil && f.role >= roleNone:
			if !isArray && f.role == roleNone && !f.isNested {
				f.grid.label = cmp.Or(f.grid.label, f.name)
			}
			drafts = append(drafts, f.grid)
		case f.grid == nil && isArray && hasStrings:
			drafts = append(drafts, noPuzzleIn(f.line, f.text))
		}
	}
	return drafts
}

func (c *container) hasOneFullGrid() bool {
	return countFunc(c.fields, func(f field) bool { return f.grid != nil && f.grid.isFull() }) == 1
}

// promisesPuzzle reports whether a field without a grid was meant to have one, rather than a puzzle's number.
func promisesPuzzle(f field) bool {
	return slices.Contains([]string{"puzzle", "quiz", "quizzes", "question"}, strings.ToLower(f.name)) && (len(f.text) > 4 || !isNumber(f.text))
}

// abandon passes on the puzzles of the containers that had ended before an error.
func (t *tree) abandon() {
	for _, c := range t.open {
		for _, f := range c.fields {
			if f.grid != nil && f.role == roleNone && (f.isNested || f.name == "") {
				t.out(f.grid)
			}
		}
	}
	t.open = nil
}
