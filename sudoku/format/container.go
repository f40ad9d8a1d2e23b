package format

import (
	"cmp"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// A container is an array, an object or an element, as far as it has been read.
type container struct {
	decoder *decoder
	name    string
	role    role
	line    int
	isInner bool

	fields []field
	rows   []textLine // from inner containers
	grids  int        // among the fields
	bytes  int

	isList   bool // it has too many grids to hold, so they go as they come
	passedOn bool // puzzles inside it have gone before its end
}

func (c *container) clear() { c.fields, c.grids, c.bytes = c.fields[:0], 0, 0 }

func (c *container) hasPuzzles() bool {
	return c.passedOn || slices.ContainsFunc(c.fields, func(f field) bool { return f.grid != nil && f.role >= roleNone })
}

func (c *container) namesPuzzle() bool {
	return slices.ContainsFunc(c.fields, func(f field) bool { return f.grid != nil && f.role >= roleBoard })
}

// asCell reads a container like {"value": 5, "given": true} or <td>5</td>.
func (c *container) asCell() (text string, ok bool) {
	const mostFields = 8
	isGiven := true
	for _, f := range c.fields[:min(len(c.fields), mostFields)] {
		isSet := f.text == "true" || f.text == "True" || f.text == "1"
		switch strings.TrimLeft(strings.TrimPrefix(strings.ToLower(f.name), "is"), "_") {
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
	return text, ok && len(c.fields) <= mostFields
}

// items returns the texts that repeat, if they are enough for a row: all of an
// array's, or those of an element's children.
func (c *container) items() []textLine {
	if len(c.fields) < sudoku.MinSize || c.grids > 0 {
		return nil
	}
	var items []textLine
	for _, f := range c.fields {
		if f.name == c.fields[len(c.fields)-1].name {
			items = append(items, textLine{number: f.line, text: normalize([]byte(f.text))})
		}
	}
	if len(items) < sudoku.MinSize {
		return nil
	}
	return items
}

// cells returns the items if they are cells or lists of candidates, and otherwise nil.
func (c *container) cells() []string {
	var cells []string
	for _, item := range c.items() {
		cell := wholeNumber(strings.TrimSuffix(strings.TrimSpace(item.text), "."))
		if strings.ContainsFunc(cell, func(r rune) bool { return separatesWords(r) || isBar(r) }) {
			cell = "\ufffd" // it must stay one cell, and a wrong one
		}
		cells = append(cells, cmp.Or(cell, "."))
	}
	if mostly(cells, c.decoder.isCell) || all(cells, func(cell string) bool { return isCandidates(cell, len(cells)) }) {
		return cells
	}
	return nil
}

// asRow joins the cells, if they are few enough for a row.
func (c *container) asRow() (textLine, bool) {
	cells := c.cells()
	return textLine{number: c.line, text: strings.Join(cells, ",")}, cells != nil && len(cells) <= sudoku.MaxSize
}

// drafts returns the puzzles of a container that has ended.
func (c *container) drafts() []*draft {
	d := c.decoder
	if cells := c.cells(); cells != nil && len(c.rows) == 0 {
		if g := d.readList(c.line, strings.Join(cells, ",")); g != nil && (d.isWhole(g) || len(cells) > maxSymbolSize) {
			return []*draft{g}
		}
		return nil
	}
	if items := c.items(); len(c.rows) == 0 && mostly(items, func(item textLine) bool { return d.isRow(item.text) }) {
		c.rows = items
	} else {
		c.readShortStrings()
	}
	fromRows := c.takeRows()
	if len(fromRows) == 1 && c.grids == 0 {
		describe(fromRows[0], c.fields)
		fromRows[0].label = labelOf(c.fields)
		return fromRows
	}
	return append(c.puzzles(), fromRows...)
}

// readShortStrings takes the strings that might have been rows for puzzles after all.
func (c *container) readShortStrings() {
	for i, f := range c.fields {
		if f.grid == nil && len(f.text) >= minCells {
			if g := c.decoder.readField(f.line, normalize([]byte(f.text))); g != nil && c.decoder.isWhole(g) {
				c.fields[i].grid = g
				c.grids++
			}
		}
	}
}

// takeRows returns the grids in the rows. A few rows that make no grid are just some table.
func (c *container) takeRows() []*draft {
	rows := c.rows
	if c.rows, c.bytes = nil, 0; len(rows) == 0 {
		return nil
	}
	r := c.decoder.readBlock(rows)
	if !r.isWhole && len(rows) < sudoku.MinSize && (r.width <= maxSymbolSize && c.role < roleBoard || c.namesPuzzle()) {
		return nil
	}
	return r.drafts
}

// puzzles returns the puzzles among the fields.
func (c *container) puzzles() []*draft {
	isArray := all(c.fields, func(f field) bool { return f.name == "" })
	switch promise := slices.IndexFunc(c.fields, promisesPuzzle); {
	case c.isList || c.passedOn:
		return c.listed(isArray)
	case promise >= 0 && !c.hasPuzzles():
		return []*draft{noPuzzleIn(c.fields[promise].line, c.fields[promise].text)}
	case !isArray:
		return c.decoder.members(c.fields)
	case c.isTuple():
		g := c.decoder.record(c.line, c.fields)
		if i := slices.IndexFunc(c.fields, func(f field) bool { return f.grid == nil }); i >= 0 {
			g.label = cmp.Or(g.label, c.fields[i].text)
		}
		return []*draft{g}
	}
	return c.listed(isArray)
}

// isTuple reports whether an array is one record, such as [id, puzzle, solution].
func (c *container) isTuple() bool {
	full := countFunc(c.fields, func(f field) bool { return f.grid != nil && f.grid.isFull() })
	return c.isInner && c.name == "" && (c.grids == 1 || c.grids == 2 && full == 1)
}

// listed takes every grid for a puzzle. In an array of such strings, any other keeps its place.
func (c *container) listed(isArray bool) []*draft {
	hasStrings := slices.ContainsFunc(c.fields, func(f field) bool { return f.grid != nil && !f.isNested })
	var drafts []*draft
	for _, f := range c.fields {
		switch {
		case f.grid == nil && isArray && (hasStrings || c.isList):
			drafts = append(drafts, noPuzzleIn(f.line, f.text))
		case f.grid == nil:
		case f.role == roleSolution && !c.isList:
			c.decoder.note(noteUnmatchedSolutions)
		case f.role >= roleNone || c.isList:
			if !f.isNested {
				f.grid.label = cmp.Or(f.grid.label, f.name)
			}
			drafts = append(drafts, f.grid)
		}
	}
	return drafts
}

// promisesPuzzle reports whether a field without a grid was meant to have one, rather than a puzzle's number.
func promisesPuzzle(f field) bool {
	return f.role == rolePuzzle && slices.Contains([]string{"puzzle", "quiz", "question"}, strings.ToLower(f.name)) &&
		(len(f.text) > 4 || !isNumber(f.text))
}
