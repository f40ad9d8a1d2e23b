package format

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
)

type textLine struct {
	number int
	text   string
}

// A textParser sorts lines into comments, prose, whole puzzles, the records of
// a table and the rows of grids. One file may mix them, as a forum post does.
type textParser struct {
	decoder *decoder
	out     func(*draft)
	// taggedComments is for .sdk files, where a letter after "#" tells what follows.
	taggedComments bool

	started   bool   // there was a line other than blanks and comments
	anyRecord bool   // there was a record
	lineCells int    // the cells of the latest record, if it was one line
	titled    bool   // prose came before the first record, so more is no surprise
	skipping  bool   // in a section with a player's progress
	header    *table // might be a header: the next line will tell
	table     *table
	block     block

	title   textLine // prose that may name the next record
	comment string   // which may name the next grid
	held    *draft   // waits to see whether its solution follows
	holding bool     // the next record is to be held

	promised              int // by a count on the first line
	skipped, firstSkipped int // lines of prose
	countNote             string
}

func (t *textParser) takesPlainLines() bool {
	return t.decoder.plainShape != nil && t.block.isEmpty() && t.held == nil && t.header == nil &&
		t.title.text == "" && !t.skipping && !t.holding && (t.table == nil || t.table.takesPlainLines())
}

func (t *textParser) takesLiterals() bool { return t.table == nil && !t.skipping }

// sawLine records that a puzzle of so many cells was on a line of its own.
func (t *textParser) sawLine(cells int) {
	t.started, t.anyRecord, t.lineCells, t.comment = true, true, max(cells, 1), ""
}

var (
	markup  = regexp.MustCompile("(?i)^\\s*(> ?)+|^\\s*```\\w*|\\[/?(code|pre|quote|tt|font|size|color)(=[^\\]]*)?\\]|</?(code|pre)>|<br ?/?>")
	section = regexp.MustCompile(`^\[([A-Za-z]{4,})\]$`)
)

func (t *textParser) feed(line textLine) error {
	if t.table != nil && t.table.partial.text != "" {
		return t.feedTable(line)
	}
	if strings.ContainsAny(line.text, "[>`") && t.table == nil {
		line.text = markup.ReplaceAllString(line.text, "")
	}
	trimmed := strings.TrimSpace(line.text)
	switch {
	case trimmed == "" && (strings.Count(line.text, "\t") < sudoku.MinSize-1 || t.table != nil || t.lineCells != 0):
		t.endParagraph()
	case t.isComment(trimmed):
		t.feedComment(trimmed)
	case t.decoder.format == JSON || t.decoder.format == XML:
		if strings.ContainsFunc(trimmed, unicode.IsDigit) {
			return fmt.Errorf("%s is not %s", quote(trimmed), strings.ToUpper(string(t.decoder.format)))
		}
	case strings.HasPrefix(trimmed, "[") && section.MatchString(trimmed):
		t.feedSection(strings.ToLower(strings.Trim(trimmed, "[]")))
	case t.skipping:
	case t.table != nil || t.confirmsHeader(line):
		return t.feedTable(line)
	default:
		t.feedContent(line)
		t.started = true
	}
	return nil
}

func (t *textParser) isComment(text string) bool {
	if id, rest, _ := strings.Cut(text, " "); len(id) > 1 && len(id) < 10 && id[0] == '#' && isNumber(strings.TrimRight(id[1:], ":.)")) {
		return t.decoder.readLine(textLine{text: rest}) == nil
	}
	if t.table != nil && len(t.table.names) > 1 && strings.Count(text, string(t.table.delimiter)) >= len(t.table.names)-1 {
		if first := t.table.split(text)[0]; len(first) < minCells {
			return false // an id such as #12
		}
	}
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "%") || strings.HasPrefix(text, "//") ||
		strings.HasPrefix(text, "; ") && strings.Count(text, ";") == 1
}

func (t *textParser) feedComment(text string) {
	t.endParagraph()
	if t.taggedComments && len(text) > 2 && text[0] == '#' && isUpper(rune(text[1])) {
		if text[1] == 'D' {
			t.comment = text[2:]
		}
		return
	}
	t.comment = cmp.Or(strings.TrimLeft(text, "#%/; \t"), t.comment)
}

func (t *textParser) feedSection(name string) {
	t.endBlock()
	switch role := roleOf(name); {
	case role == roleSolution:
		t.skipping, t.comment = false, name
	case role >= roleBoard:
		t.skipping, t.holding = false, true
	case role == roleProgress || t.held != nil || t.skipping:
		t.skipping = true
	default:
		t.comment = name
	}
}

func (t *textParser) feedContent(line textLine) {
	d := t.decoder
	if !t.anyRecord && t.block.isEmpty() {
		if header := d.newTable(line); header != nil && header.endCells > 0 && !d.isWhole(cmp.Or(d.readLine(line), &draft{})) {
			t.header = header
			return
		}
	}
	if d.takesRows() && t.isRow(line.text) {
		t.addRow(line)
		return
	}
	var g *draft
	if d.takesLines() {
		g = d.readLine(line)
	}
	if g == nil && t.block.continuesWith(line.text) {
		t.addRow(line)
		return
	}
	t.endBlock()
	if g == nil {
		t.feedProse(line)
		return
	}
	t.emitLine(g)
}

// isRow reports whether a line is better read as a row than as a puzzle.
func (t *textParser) isRow(text string) bool {
	d := t.decoder
	if !d.isRow(text) {
		return false
	}
	if !d.takesLines() || isRule(text) && (t.lineCells != length(text) || !t.block.isEmpty()) {
		return true
	}
	// Up to 64 cells could be either, so a block decides, unless the file or the settings have.
	g := d.readLine(textLine{text: text})
	if g == nil {
		return true
	}
	decided := g.count() == t.lineCells && t.block.isEmpty() || g.count() == d.size*d.size
	return !decided && g.stated == nil && (g.label == "" || !d.isWhole(g)) && g.count() <= sudoku.MaxSize+1 && g.err == nil &&
		(g.run == "" || g.count() <= max(maxSymbolSize+1, d.size) || len(words(text)) > 1 && !d.isWhole(g))
}

var (
	heading       = regexp.MustCompile(`:$|: |^\pL+\.?[ #_-]*\d+$`)
	delimiterHint = regexp.MustCompile(`^"?sep=."?$`)
)

func (t *textParser) feedProse(line textLine) {
	text := trimLabel(line.text)
	switch {
	case text == "" || delimiterHint.MatchString(line.text):
	case !t.started && isNumber(text) && len(text) < classicSize:
		t.promised, _ = strconv.Atoi(text)
	case t.lineCells != 0 && (t.decoder.format == Line || !t.titled && !heading.MatchString(strings.TrimSpace(line.text))):
		t.emitLine(t.notAPuzzle(line))
	case !t.anyRecord && t.decoder.newTable(line) != nil:
		t.header = t.decoder.newTable(line)
	case t.decoder.format == Line:
		t.emitLine(t.notAPuzzle(line))
	default:
		t.setTitle(line)
	}
}

func (t *textParser) notAPuzzle(line textLine) *draft {
	if run := strings.Join(words(line.text), ""); t.decoder.looksLikeCells(run) {
		g := &draft{line: line.number, cells: characters(run)}
		g.err = t.decoder.countError(g)
		return g
	}
	return faultyDraft(line.number, "no puzzle in %s", quote(strings.TrimSpace(line.text)))
}

func (t *textParser) setTitle(line textLine) {
	t.skipTitle()
	t.title = textLine{number: line.number, text: trimLabel(line.text)}
	t.titled = t.titled || !t.anyRecord
}

func (t *textParser) skipTitle() {
	if t.title.text != "" {
		t.skipped, t.firstSkipped = t.skipped+1, cmp.Or(t.firstSkipped, t.title.number)
	}
	t.title = textLine{}
}

// confirmsHeader settles whether the line before was a header or a title.
func (t *textParser) confirmsHeader(line textLine) bool {
	header := t.header
	if header == nil {
		return false
	}
	g := t.decoder.readRecord(header, line)
	isRecord := g != nil && (header.endCells > 0 || len(header.names) > 1 && !mostly(header.split(line.text), t.decoder.isCell) || !t.isRow(line.text))
	namesPuzzle := len(header.names) > 1 && len(header.split(line.text)) == len(header.names) && !t.decoder.isRow(line.text) && header.namesPuzzle()
	if t.header = nil; isRecord || namesPuzzle || header.endsInQuotes(line.text, false) || header.delimiter == '|' && isRule(line.text) && header.namesPuzzle() {
		t.skipTitle()
		t.table, t.titled = header, false
		return true
	}
	t.setTitle(header.header)
	return false
}

func (t *textParser) feedTable(line textLine) error {
	table := t.table
	goesOn := table.endsInQuotes(line.text, table.partial.text != "")
	if table.partial.text != "" {
		line = textLine{number: table.partial.number, text: table.partial.text + "\n" + line.text}
	}
	if table.partial = (textLine{}); goesOn {
		table.partial = line
		if len(line.text) > MaxRecordBytes || strings.Count(line.text, "\n") > maxBlockLines {
			return fmt.Errorf("%w: the quotation that starts on line %d does not end", ErrLimit, line.number)
		}
		return nil
	}
	if trimLabel(line.text) == "" || line.text == table.header.text || table.delimiter == '|' && isRule(line.text) {
		return nil
	}
	g := t.decoder.readRecord(table, line)
	if g == nil || len(table.split(line.text)) == 1 {
		g = cmp.Or(t.decoder.readLine(line), g, t.notAPuzzle(line))
	}
	t.sawLine(g.count())
	t.out(g)
	return nil
}

func (t *textParser) emitLine(g *draft) {
	cells := g.count()
	if !t.decoder.isWhole(g) && t.lineCells != 0 {
		cells = t.lineCells
	}
	if cells == minCells && t.decoder.size == 0 && t.decoder.format != Line {
		g.notes = append(g.notes, noteSixteen)
	}
	if roleOf(t.comment) != roleSolution {
		t.comment = ""
	}
	t.emit(g)
	t.sawLine(cells)
}

const noteSixteen = "lines of 16 cells read as 4x4 puzzles (for rows of a 16x16, use --format grid)"

// emit names a record by the title before it. A titled puzzle is held back,
// since the next grid may be titled as its solution.
func (t *textParser) emit(g *draft) {
	title := cmp.Or(t.title.text, t.comment)
	if g.label != "" && !t.holding {
		t.skipTitle()
	}
	g.label = cmp.Or(g.label, title)
	hold := t.holding || title != "" || g.label != "" && roleOf(g.label) >= roleBoard
	t.started, t.anyRecord, t.lineCells = true, true, 0
	t.title, t.comment, t.holding = textLine{}, "", false
	if held := t.held; held != nil && roleOf(g.label) == roleSolution && g.isFull() && !held.isFull() && answers(g, held) {
		held.stated = g
		t.release()
		return
	}
	t.release()
	if hold && g.stated == nil && g.err == nil {
		t.held = g
	} else {
		t.out(g)
	}
}

func (t *textParser) release() {
	if t.held != nil {
		t.out(t.held)
		t.held = nil
	}
}

func (t *textParser) beforeLiteral(name textLine) {
	t.endBlock()
	t.header, t.started = nil, true
	if name.text != "" {
		t.setTitle(name)
	}
}

// finish hands over what is held. After a failure, the last grid may have been cut short by it.
func (t *textParser) finish(atEOF bool) {
	if atEOF {
		t.endBlock()
	}
	t.release()
	if t.table != nil && t.table.partial.text != "" && atEOF {
		t.out(&draft{line: t.table.partial.number, err: errors.New("a quotation does not end")})
	}
	t.skipTitle()
}

func (t *textParser) checkCount(records int) {
	if t.promised != 0 && t.promised != records {
		t.countNote = fmt.Sprintf("the first line says %d, but the file has %s", t.promised, plural(records, "record"))
	}
}

func (t *textParser) notes() []string {
	var notes []string
	if t.skipped > 0 {
		notes = append(notes, fmt.Sprintf("%s of text skipped, from line %d", plural(t.skipped, "line"), t.firstSkipped))
	}
	if t.countNote != "" {
		notes = append(notes, t.countNote)
	}
	return notes
}
