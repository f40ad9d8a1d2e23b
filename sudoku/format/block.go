package format

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
)

// maxBlockLines is how many lines are held before grids that touch are cut apart.
const maxBlockLines = 400

// A block collects the lines of grids until something ends them. Waiting for
// that end is what tells nine rows from ten.
type block struct {
	lines []textLine
	bytes int
	// start is where the latest paragraph begins, since blank lines may part the bands of a grid.
	start int
	// lastCut is the number of lines that were last cut from an overlong block.
	lastCut int
	// patience is how many more overlong blocks get no search for a cut, since one failed.
	patience int
	// emptyRows counts the bare delimiters at the end.
	emptyRows int
}

func (b *block) isEmpty() bool { return len(b.lines) == 0 }

// continuesWith reports whether text, which does not look like a row, takes the place of one.
func (b *block) continuesWith(text string) bool {
	if len(b.lines) == b.start {
		return false
	}
	last := b.lines[len(b.lines)-1].text
	if delimiter := commonestDelimiter(last); isDelimited(last, delimiter) {
		// A row of a sheet with something odd in a cell, or without its empty fields at the end.
		cells, width := splitCells(text, delimiter), strings.Count(last, delimiter)+1
		if b.emptyRows > 0 && isSheetTitle(cells) {
			return false
		}
		isEmptyOrNumber := func(cell string) bool { return cell == "" || len(cell) <= 2 && isNumber(cell) }
		return all(cells, isEmptyOrNumber) || len(cells) == width && isEmptyOrNumber(cells[0]) && len(b.lines)%width != 0
	}
	width := length(strings.Join(words(last), ""))
	return length(last) == length(text) && len(words(last)) == len(words(text)) && len(b.lines)-b.start < width && !isRule(last)
}

// isSheetTitle reports whether a row of a sheet holds words, and nothing else.
func isSheetTitle(cells []string) bool {
	isWords := func(cell string) bool { return len(cell) > 3 && isLetter(rune(cell[0])) }
	return slices.ContainsFunc(cells, isWords) && all(cells, func(cell string) bool { return cell == "" || isWords(cell) })
}

func (b *block) take(n int) []textLine {
	taken := b.lines[:n:n]
	b.lines, b.start, b.emptyRows = b.lines[n:], 0, 0
	for _, line := range taken {
		b.bytes -= len(line.text)
	}
	return taken
}

func (t *textParser) addRow(line textLine) {
	b := &t.block
	line.text, _ = cutComment(line.text)
	// A spreadsheet may save thousands of empty rows, and more than a grid's say nothing new.
	if b.emptyRows++; strings.Trim(line.text, ",;\t\" ") != "" {
		b.emptyRows = 0
	} else if b.emptyRows > sudoku.MaxSize+widestGap {
		return
	}
	b.lines, b.bytes = append(b.lines, line), b.bytes+len(line.text)
	if len(b.lines) < maxBlockLines && b.bytes <= maxRecordBytes {
		return
	}
	if n, reading := t.findCut(); n > 0 {
		b.lastCut, b.patience = n, 0
		t.emitBlock(b.take(n), reading)
		return
	}
	const searchEvery = 32
	b.patience = (b.patience + searchEvery - 1) % searchEvery
	t.endBlock()
}

// findCut returns a long beginning of the block that is whole grids, or 0.
// Best is one with as many lines to each grid, so that the rest starts as the block did.
func (t *textParser) findCut() (lines int, r reading) {
	const tries = 80
	b := &t.block
	cuts := []int{min(b.lastCut, len(b.lines))}
	for n := len(b.lines) - 1; n > max(0, len(b.lines)-tries) && b.patience == 0; n-- {
		cuts = append(cuts, n)
	}
	for _, n := range cuts {
		switch next := t.decoder.readBlock(b.lines[:n]); {
		case !next.isWhole:
		case n%len(next.drafts) == 0 || n == b.lastCut:
			return n, next
		case lines == 0:
			lines, r = n, next
		}
	}
	return lines, r
}

// endParagraph ends the block at a blank line, unless that only parts two bands.
func (t *textParser) endParagraph() {
	b := &t.block
	if len(b.lines) == b.start {
		return
	}
	reading := t.readParagraphs()
	if !reading.isWhole && t.lineCells == 0 && reading.rows < reading.width {
		b.lines = append(b.lines, textLine{})
		b.start = len(b.lines)
		return
	}
	t.emitBlock(b.take(len(b.lines)), reading)
}

func (t *textParser) endBlock() {
	if b := &t.block; !b.isEmpty() {
		reading := t.readParagraphs()
		t.emitBlock(b.take(len(b.lines)), reading)
	}
}

// readParagraphs reads the block. If its paragraphs are too many rows for one
// grid, the earlier ones were a grid that lacks some, and are handed over.
func (t *textParser) readParagraphs() reading {
	b := &t.block
	r := t.decoder.readBlock(b.lines)
	if fits := r.isWhole && len(r.drafts) == 1 || !r.isWhole && r.rows <= r.width; fits || b.start == 0 || b.start == len(b.lines) {
		return r
	}
	earlier := b.take(b.start)
	t.emitBlock(earlier, t.decoder.readBlock(earlier))
	return t.decoder.readBlock(b.lines)
}

func (t *textParser) emitBlock(lines []textLine, r reading) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line textLine) bool { return line.text == "" })
	framed := slices.ContainsFunc(lines, func(line textLine) bool { return strings.ContainsFunc(line.text, isBar) })
	switch {
	case len(lines) == 1 && t.isEmptyPuzzle(lines[0].text):
		t.decoder.note(noteEmptyPuzzle)
		t.emitLine(t.decoder.readWord(lines[0].number, strings.TrimSpace(lines[0].text)))
	case len(r.drafts) == 0:
	case !r.isWhole && t.lineCells != 0 && !framed && r.rows < max(r.width, 3):
		// Among puzzles of a line each, every damaged line keeps its place.
		for _, line := range lines {
			t.emitLine(t.notAPuzzle(line))
		}
	case !r.isWhole && len(lines) == 1 && isTitle(lines[0].text):
		t.started = t.anyRecord || t.hasProse
		t.feedProse(lines[0])
		t.started = true
	default:
		for _, g := range r.drafts {
			if g.isGrid {
				t.emit(g)
			} else {
				t.emitLine(g)
			}
		}
	}
}

const noteEmptyPuzzle = "a line of 81 blanks read as an empty puzzle, not as a rule"

// isEmptyPuzzle tells 81 blanks from a rule: by the blanks of the puzzle before, or by coming first.
func (t *textParser) isEmptyPuzzle(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) == classicCells && isBlankRune(rune(text[0])) && strings.Trim(text, text[:1]) == "" &&
		(strings.Contains(t.lineRun, text[:1]) || !t.anyRecord && !t.hasProse)
}

var date = pattern(`^(\d{4}[-./]\d\d[-./]\d\d|\d\d[-./]\d\d[-./]\d{4})\b`)

// isTitle reports whether a lone line that looks like a row is rather a number, a date or a name.
func isTitle(text string) bool {
	text = trimLabel(text)
	return length(text) < classicSize || date().MatchString(text) || strings.ContainsFunc(text, isLetterSymbol)
}
