package format

import (
	"slices"
	"strings"
)

// maxBlockLines is how many lines are held before grids that touch are cut apart.
const maxBlockLines = 400

// A block collects the lines of grids until something ends them. Waiting for
// that end is what tells nine rows from ten.
type block struct {
	lines []textLine
	bytes int
	// If blank lines part the bands of a grid, start is where the latest band
	// begins and band is the rows in each earlier one.
	start, band int
	// lastCut is the number of lines that were last cut from an overlong block.
	lastCut int
}

func (b *block) isEmpty() bool { return len(b.lines) == 0 }

// continuesWith reports whether text, which does not look like a row, takes the place of one.
func (b *block) continuesWith(text string) bool {
	if len(b.lines) == b.start {
		return false
	}
	last := b.lines[len(b.lines)-1].text
	width := length(strings.Join(words(last), ""))
	return length(last) == length(text) && len(words(last)) == len(words(text)) && len(b.lines)-b.start < width && !isRule(last)
}

func (b *block) take(n int) []textLine {
	taken := b.lines[:n:n]
	b.lines, b.start, b.band = b.lines[n:], 0, 0
	for _, line := range taken {
		b.bytes -= len(line.text)
	}
	return taken
}

func (t *textParser) addRow(line textLine) {
	b := &t.block
	line.text, _ = cutComment(line.text)
	b.lines, b.bytes = append(b.lines, line), b.bytes+len(line.text)
	if len(b.lines) < maxBlockLines && b.bytes <= MaxRecordBytes {
		return
	}
	// Hand over the longest beginning that is whole grids. The same length tends to work again.
	cuts := []int{min(b.lastCut, len(b.lines))}
	for n := len(b.lines) - 1; n > max(0, len(b.lines)-80) && b.bytes < MaxRecordBytes/8; n-- {
		cuts = append(cuts, n)
	}
	for _, n := range cuts {
		if reading := t.decoder.readBlock(b.lines[:n]); reading.isWhole {
			b.lastCut = n
			t.emitBlock(b.take(n), reading)
			return
		}
	}
	t.endBlock()
}

// endParagraph ends the block at a blank line, unless that only parts two bands.
func (t *textParser) endParagraph() {
	b := &t.block
	if len(b.lines) == b.start {
		return
	}
	reading := t.readParagraphs()
	band := b.band
	if band == 0 {
		band = reading.rows
	}
	if !reading.isWhole && t.lineCells == 0 && reading.rows < reading.width && (band == 0 || reading.width%band == 0) {
		b.lines = append(b.lines, textLine{}) // shows the end of a band
		b.start, b.band = len(b.lines), band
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

// readParagraphs reads the block, after handing over the earlier bands if the latest is not like them.
func (t *textParser) readParagraphs() reading {
	b := &t.block
	if b.band > 0 && len(b.lines) > b.start {
		if last := t.decoder.readBlock(b.lines[b.start:]); last.rows != b.band && last.rows != 0 {
			earlier := b.take(b.start)
			t.emitBlock(earlier, t.decoder.readBlock(earlier))
			return last
		}
	}
	return t.decoder.readBlock(b.lines)
}

func (t *textParser) emitBlock(lines []textLine, r reading) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line textLine) bool { return line.text == "" })
	framed := slices.ContainsFunc(lines, func(line textLine) bool { return strings.ContainsFunc(line.text, isBar) })
	switch {
	case len(r.drafts) == 0:
	case !r.isWhole && t.lineCells != 0 && !framed && r.rows < max(r.width, 3):
		// Among puzzles of a line each, every damaged line keeps its place.
		for _, line := range lines {
			t.emitLine(t.notAPuzzle(line))
		}
	case !r.isWhole && len(lines) == 1 && isTitle(lines[0].text):
		t.started = t.anyRecord || t.titled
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

// isTitle reports whether a lone line that looks like a row is rather a count, a number or a date.
func isTitle(text string) bool {
	text = trimLabel(text)
	return length(text) < classicSize || len(text) == 10 && strings.Count(text, "-")+strings.Count(text, ".")+strings.Count(text, "/") == 2 ||
		strings.ContainsFunc(text, func(r rune) bool { return isLetter(r) && !isBlankRune(r) }) && strings.Contains(text, " ")
}
