package document

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/grid"
	"example.com/exactcover/sudoku/format/internal/token"
)

// A block collects the lines of grids until something ends them. Waiting for
// that end is what tells nine rows from ten.
type block struct {
	lines []draft.Line
	bytes int
	// start is where the latest paragraph begins, since blank lines may part the bands of a grid.
	start int
	// lastCut is the number of lines that were last cut from an overlong block.
	lastCut int
	// lastLine is that of the latest grids.
	lastLine int
	// patience is how many more overlong blocks get no search for a cut, since one failed.
	patience int
	// emptyRows counts the bare delimiters at the end.
	emptyRows int
	// unread is among the comments and notes beside its rows.
	unread doubt.Parts
}

// judge takes some text that stands beside a row.
func (b *block) judge(text string) {
	if doubt.InProse(text) {
		b.unread = b.unread.With(doubt.Part{Name: "text", Text: strings.TrimSpace(text), IsProse: true})
	}
}

func (b *block) isEmpty() bool { return len(b.lines) == 0 }

// continuesWith reports whether text, which does not look like a row, takes the place of one.
func (b *block) continuesWith(text string) bool {
	if len(b.lines) == b.start {
		return false
	}
	last := b.lines[len(b.lines)-1].Text
	if delimiter, count := token.Delimiter(last); count >= sudoku.MinSize-1 {
		// A row of a sheet with something odd in a cell, or without its empty fields at the end.
		cells, width := token.Split(text, delimiter), count+1
		isWords := func(cell string) bool { return len(cell) > 3 && token.IsLetter(rune(cell[0])) }
		if b.emptyRows > 0 && slices.ContainsFunc(cells, isWords) && token.All(cells, func(cell string) bool { return cell == "" || isWords(cell) }) {
			return false // a title in the margin
		}
		isEmptyOrNumber := func(cell string) bool { return cell == "" || len(cell) <= 2 && token.IsNumber(cell) }
		return token.All(cells, isEmptyOrNumber) || len(cells) == width && isEmptyOrNumber(cells[0]) && len(b.lines)%width != 0
	}
	words := token.Words(last)
	return token.Length(last) == token.Length(text) && len(words) == len(token.Words(text)) &&
		len(b.lines)-b.start < token.Length(strings.Join(words, "")) && !grid.IsRule(last)
}

// withoutMarginNote cuts off a remark that stands to the right of a closed frame.
func (b *block) withoutMarginNote(text string) string {
	end := strings.LastIndexAny(text, "|+")
	if end < draft.ClassicSize || !strings.ContainsAny(strings.TrimSpace(text)[:1], "|+") || !strings.HasPrefix(text[end+1:], " ") ||
		!strings.ContainsFunc(text[end:], token.IsLetterSymbol) && !grid.IsTitle(text[end:]) || token.All(token.Words(text[end:]), token.IsCell) {
		return text
	}
	if len(b.lines) > 0 && len(strings.TrimRight(b.lines[len(b.lines)-1].Text, " ")) == end+1 || grid.IsRule(text[:end]) {
		return text[:end+1]
	}
	return text
}

func (b *block) take(n int) []draft.Line {
	taken := b.lines[:n:n]
	b.lines, b.start, b.emptyRows = b.lines[n:], 0, 0
	for _, line := range taken {
		b.bytes -= len(line.Text)
	}
	return taken
}

func (s *Scanner) addRow(line draft.Line) {
	b := &s.block
	var comment string
	line.Text, comment = token.CutComment(line.Text)
	b.judge(comment)
	// A spreadsheet may save thousands of empty rows, and more than a grid's say nothing new.
	if b.emptyRows++; strings.Trim(line.Text, ",;\t\" ") != "" {
		b.emptyRows = 0
	} else if b.emptyRows > sudoku.MaxSize+grid.WidestGap {
		return
	}
	b.lines, b.bytes = append(b.lines, line), b.bytes+len(line.Text)
	if len(b.lines) < draft.MaxLines && b.bytes <= draft.MaxBytes {
		return
	}
	if n, reading := s.findCut(); n > 0 {
		b.lastCut, b.patience = n, 0
		s.emitBlock(b.take(n), reading)
		return
	}
	const searchEvery = 32
	b.patience = (b.patience + searchEvery - 1) % searchEvery
	s.endBlock()
}

// findCut returns a long beginning of the block that is whole grids, or 0.
// Best is one with as many lines to each grid, so that the rest starts as the block did.
func (s *Scanner) findCut() (lines int, r grid.Reading) {
	const tries, mostBytes = 80, 128 << 10 // 400 rows of the largest grid
	b := &s.block
	cuts := []int{min(b.lastCut, len(b.lines))}
	for n := len(b.lines) - 1; n > max(0, len(b.lines)-tries) && b.patience == 0 && b.bytes <= mostBytes; n-- {
		cuts = append(cuts, n)
	}
	for _, n := range cuts {
		switch next := grid.Read(s.hints, b.lines[:n]); {
		case !next.IsWhole:
		case n%len(next.Drafts) == 0 || n == b.lastCut:
			return n, next
		case lines == 0:
			lines, r = n, next
		}
	}
	return lines, r
}

// endParagraph ends the block at a blank line, unless that only parts two bands.
func (s *Scanner) endParagraph() {
	b := &s.block
	if len(b.lines) == b.start {
		return
	}
	if r := s.readParagraphs(); r.IsWhole || s.lineCells != 0 || r.Rows >= r.Width {
		s.emitBlock(b.take(len(b.lines)), r)
		return
	}
	b.lines = append(b.lines, draft.Line{})
	b.start = len(b.lines)
}

func (s *Scanner) endBlock() {
	if b := &s.block; !b.isEmpty() {
		reading := s.readParagraphs()
		s.emitBlock(b.take(len(b.lines)), reading)
	}
}

// readParagraphs reads the block. If its paragraphs are too many rows for one
// grid, the earlier ones were a grid that lacks some, and are handed over.
func (s *Scanner) readParagraphs() grid.Reading {
	b := &s.block
	r := s.readLabeled(b.lines)
	isOne := r.IsWhole && len(r.Drafts) == 1 && (r.Notes == nil || b.start <= 2 || r.Notes[0].Number > b.lines[b.start-2].Number)
	if isOne || !r.IsWhole && r.Rows <= r.Width || b.start == 0 || b.start == len(b.lines) {
		return r
	}
	earlier := b.take(b.start)
	s.emitBlock(earlier, s.readLabeled(earlier))
	return s.readLabeled(b.lines)
}

// readLabeled reads lines as grids. If they make none, the first row may have a label
// before it, which made its line a title or a row that is too long.
func (s *Scanner) readLabeled(lines []draft.Line) grid.Reading {
	r := grid.Read(s.hints, lines)
	if isSound(r) || len(lines) < sudoku.MinSize-1 {
		return r
	}
	first, rest := lines[0], lines[1:]
	if title := s.titles.title; title.Number == first.Number-1 && title.Text != "" && r.Rows < r.Width {
		first, rest = title, lines
	}
	label, row := cutBefore(first.Text, len(strings.Fields(rest[0].Text)))
	if strings.ContainsFunc(label, func(r rune) bool { return token.IsLetterSymbol(r) || strings.ContainsRune(":#)", r) }) {
		if again := grid.Read(s.hints, append([]draft.Line{{Number: first.Number, Text: row}}, rest...)); isSound(again) && again.Drafts[0].HasRows {
			again.Drafts[0].Label = token.TrimLabel(label)
			s.block.judge(label)
			return again
		}
	}
	return r
}

// isSound reports whether a reading is grids without a fault.
func isSound(r grid.Reading) bool {
	return r.IsWhole && len(r.Drafts) > 0 && token.All(r.Drafts, func(d *draft.Draft) bool {
		return d.Err == nil && (d.Digits != "" || len(d.Cells) > 0 && !strings.Contains(d.Cells[0], " "))
	})
}

// cutBefore cuts text before its last few words. A colon ends a word too.
func cutBefore(text string, words int) (before, after string) {
	before = strings.TrimRight(text, " \t")
	for range words {
		before = strings.TrimRight(before, " \t")
		before = before[:strings.LastIndexAny(strings.TrimRight(before, "],"), " \t:=]")+1]
	}
	return before, text[len(before):]
}

var gluedLabel = token.Pattern(`([\d._])([,;\[(]\pL{3}.*)$`)

// feedLastRow takes a line that completes a grid and then has a label, and reports whether this is one.
func (s *Scanner) feedLastRow(line draft.Line) bool {
	b := &s.block
	if len(b.lines) < sudoku.MinSize-1 || len(line.Text) <= len(b.lines[len(b.lines)-1].Text) {
		return false
	}
	line.Text = gluedLabel().ReplaceAllString(line.Text, "$1 $2")
	text, _ := token.CutComment(line.Text)
	extra := len(strings.Fields(text)) - len(strings.Fields(b.lines[len(b.lines)-1].Text))
	if extra <= 0 || len(b.lines) > draft.LongestRow {
		return false
	}
	row, label := text, ""
	for range extra {
		row = row[:max(0, strings.LastIndexAny(strings.TrimRight(row, " \t"), " \t"))]
	}
	if label = strings.TrimSpace(line.Text[len(row):]); row == "" || token.All(strings.Fields(label), token.IsCell) || token.Length(label) == token.Length(row) && s.hints.LooksLikeCells(label) {
		return false
	}
	lines := append(slices.Clip(b.lines), draft.Line{Number: line.Number, Text: row})
	if isSound(s.readLabeled(b.lines)) || !isSound(s.readLabeled(lines)) {
		return false
	}
	s.addRow(lines[len(lines)-1])
	if d := readLine(s.hints, draft.Line{Text: label}, new(draft.Columns)); d != nil && s.hints.IsWhole(d) {
		s.feedContent(draft.Line{Number: line.Number, Text: label})
		return true
	}
	b.judge(label)
	if s.titles.title.Text == "" {
		s.titles.comment = token.TrimLabel(label)
	}
	s.endBlock()
	return true
}

const noteEmptyPuzzle = "a line of 81 blanks read as an empty puzzle, not as a rule"

func (s *Scanner) emitBlock(lines []draft.Line, r grid.Reading) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line draft.Line) bool { return line.Text == "" })
	framed := slices.ContainsFunc(lines, func(line draft.Line) bool { return strings.ContainsFunc(line.Text, token.IsBar) })
	switch {
	case len(lines) == 1 && s.isEmptyPuzzle(strings.TrimSpace(lines[0].Text)):
		d := s.hints.ReadWord(lines[0].Number, strings.TrimSpace(lines[0].Text))
		d.Notes = append(d.Notes, noteEmptyPuzzle)
		s.emitLine(d, lines[0])
	case len(r.Drafts) == 0:
	case !r.IsWhole && s.lineCells != 0 && !framed && r.Rows < max(r.Width, 3) && !s.titles.awaits(r.Drafts[0]):
		// Among puzzles of a line each, every damaged line keeps its place.
		for _, line := range lines {
			s.emitLine(s.hints.NoPuzzle(line.Number, line.Text, s.lineCells), line)
		}
	case !r.IsWhole && len(lines) == 1 && grid.IsTitle(lines[0].Text):
		s.started = s.records > 0 || s.hasProse
		s.feedProse(lines[0])
		s.started = true
	default:
		for _, note := range r.Notes {
			s.titles.skip(note.Number)
			s.block.judge(note.Text)
		}
		unread := s.block.unread
		s.block.unread = nil
		for _, d := range r.Drafts {
			d.Unread = d.Unread.With(unread...)
			if d.HasRows {
				s.emit(d, 0)
			} else {
				s.emitLine(d, lines[slices.IndexFunc(lines, func(line draft.Line) bool { return line.Number == d.Line })])
			}
		}
		first, last := s.block.lastLine+1, lines[len(lines)-1].Number
		if s.block.lastLine = last; len(r.Drafts) == 1 && r.Notes == nil && first <= lines[0].Number {
			s.learn(r.Drafts[0], first, last)
		}
	}
}

// isEmptyPuzzle tells 81 blanks from a rule: by the blanks of the puzzle before, or by coming first.
func (s *Scanner) isEmptyPuzzle(text string) bool {
	return len(text) == draft.ClassicCells && token.IsBlankRune(rune(text[0])) && strings.Trim(text, text[:1]) == "" &&
		(strings.Contains(s.lineRun, text[:1]) || s.records == 0 && !s.hasProse)
}
