package format

import "slices"

// A tree finds the puzzles in nested arrays, objects or elements, from the
// inside out: cells make a row, rows a grid, and grids with their neighbours
// records. It keeps only the containers that are open.
type tree struct {
	decoder *decoder
	out     func(*draft)
	open    []*container
}

const (
	// maxHeldGrids is how many grids wait for a container's end, which may name or pair them.
	maxHeldGrids = 64
	// maxHeldRows is a multiple of the usual sizes.
	maxHeldRows = 3600
)

func (t *tree) top() *container { return t.open[len(t.open)-1] }

func (t *tree) push(name string, line int) error {
	if len(t.open) == maxDepth {
		return errTooDeep
	}
	t.open = append(t.open, &container{decoder: t.decoder, name: name, role: roleOf(name), line: line, isInner: len(t.open) > 0})
	return nil
}

// pop closes the innermost container, and gives the one round it a cell, a row or grids.
func (t *tree) pop() error {
	c := t.top()
	t.open = t.open[:len(t.open)-1]
	if c.isInner && c.grids == 0 && len(c.rows) == 0 && !c.passedOn {
		if text, ok := c.asCell(); ok {
			return t.addText(c.name, text, c.line)
		}
		if row, ok := c.asRow(); ok && c.role == roleNone {
			return t.addRow(row)
		}
	}
	if c.isInner && c.isList && !c.passedOn {
		return nil // the rest of a list that is being skipped
	}
	for _, g := range c.drafts() {
		if !c.isInner {
			t.out(g)
		} else if err := t.add(field{name: c.name, role: c.role, line: g.line, grid: g, isNested: true}); err != nil {
			return err
		}
	}
	return nil
}

// addText adds a string, a number or a word to the innermost container.
func (t *tree) addText(name, text string, line int) error {
	f := field{name: name, role: roleOf(name), text: text, line: line}
	f.grid = t.decoder.readField(line, normalize([]byte(text)))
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
	if len(c.fields) == maxHeldGrids+1 {
		c.readShortStrings() // too many to be rows
	}
	if c.grids > maxHeldGrids || c.grids > 0 && (c.isList || c.bytes > maxRecordBytes/2) {
		t.spill()
	}
	if len(c.fields) > maxFields {
		return errTooMany
	}
	if c.bytes > maxRecordBytes {
		return errTooLong
	}
	return nil
}

// endRow makes a row of the cells so far, as at the ";" of a MATLAB matrix.
func (t *tree) endRow() error {
	c := t.top()
	row, ok := c.asRow()
	if !ok {
		return nil
	}
	row.number, c.fields = c.fields[0].line, nil
	return t.addRow(row)
}

func (t *tree) addRow(row textLine) error {
	c := t.top()
	if c.rows, c.bytes = append(c.rows, row), c.bytes+len(row.text); c.bytes > maxRecordBytes {
		return errTooLong
	}
	if len(c.rows) < maxHeldRows {
		return nil
	}
	for _, g := range c.takeRows() {
		if err := t.add(field{line: g.line, grid: g, isNested: true}); err != nil {
			return err
		}
	}
	return nil
}

// spill empties an innermost container that is too long to hold. Its puzzles
// are passed on after the earlier ones, unless they are the moves or the
// solutions of those.
func (t *tree) spill() {
	top := t.top()
	top.isList = true
	for i, c := range t.open[1:] {
		if c.role < roleNone && !c.passedOn && t.open[i].hasPuzzles() {
			if c.role == roleSolution {
				t.decoder.note(noteUnmatchedSolutions)
			}
			top.clear()
			return
		}
	}
	for _, c := range t.open {
		if c.grids > 0 {
			for _, g := range c.puzzles() {
				t.out(g)
			}
			c.clear()
		}
		c.passedOn = true
	}
}

// abandon passes on the puzzles of the containers that had ended before an error.
func (t *tree) abandon() {
	for _, c := range t.open {
		for _, f := range slices.DeleteFunc(c.fields, func(f field) bool { return f.grid == nil || f.role < roleNone }) {
			if f.isNested || f.name == "" {
				t.out(f.grid)
			}
		}
	}
	t.open = nil
}
