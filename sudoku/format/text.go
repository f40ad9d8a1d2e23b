package format

import (
	"cmp"
	"errors"
	"fmt"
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
	titles  titler
	// taggedComments is for .sdk files, where a letter after "#" tells what follows.
	taggedComments bool

	header *table // might be one: the next line will tell
	table  *table
	block  block

	started   bool   // there was a line other than blanks and comments
	anyRecord bool   // there was a record
	hasProse  bool   // before the first record, so that more is no surprise
	skipping  bool   // a section with a player's progress
	lineCells int    // of the latest record, if that was one line
	lineRun   string // its text, unless it was plain
	promised  int    // records, by a count on the first line
}

func (t *textParser) takesPlainLines() bool {
	return t.decoder.plainShape != nil && t.block.isEmpty() && t.titles.isIdle() && t.header == nil && !t.skipping &&
		(t.table == nil || !t.table.isInRecord() && !t.table.isElaborate)
}

func (t *textParser) takesLiterals() bool { return t.table == nil && !t.skipping }

// sawLine records that the latest puzzle was on a line of its own.
func (t *textParser) sawLine(cells int, run string) {
	t.started, t.anyRecord, t.lineCells, t.lineRun, t.titles.comment = true, true, max(cells, 1), run, ""
}

var (
	markup  = pattern("(?i)^\\s*(> ?)+|^\\s*```\\w*|\\[/?(code|pre|quote|tt|font|size|color)(=[^\\]]*)?\\]|</?(code|pre)>|<br ?/?>")
	section = pattern(`^\[([A-Za-z]{4,})\]$`)
)

func (t *textParser) feed(line textLine) error {
	if t.table != nil && t.table.isInRecord() {
		return t.feedTable(line)
	}
	line.text = withoutExponents(line.text)
	if t.table == nil && strings.ContainsAny(line.text, "[>`") {
		line.text = bracketsAsBars(markup().ReplaceAllString(line.text, ""))
	}
	switch text := strings.TrimSpace(line.text); {
	case text == "" && !t.isRowOfTabs(line.text):
		t.endParagraph()
	case t.isComment(text):
		t.feedComment(text)
	case t.decoder.format == JSON || t.decoder.format == XML:
		if strings.ContainsFunc(text, unicode.IsDigit) {
			return fmt.Errorf("%s is not %s", quote(text), strings.ToUpper(string(t.decoder.format)))
		}
	case strings.HasPrefix(text, "[") && section().MatchString(text):
		t.feedSection(strings.Trim(text, "[]"))
	case t.skipping || t.isMove(text):
	case t.table != nil || t.confirmsHeader(line):
		return t.feedTable(line)
	default:
		t.feedContent(line)
		t.started = true
	}
	return nil
}

// isMove recognizes the entries and exclusions that follow the grid in a saved .ss game.
func (t *textParser) isMove(text string) bool {
	return (len(text) == 5 || len(text) == 6) && (text[0] == 'I' || text[0] == 'E') && isNumber(text[1:]) && t.started && t.lineCells == 0
}

func (t *textParser) isRowOfTabs(text string) bool {
	return isDelimited(text, "\t") && t.table == nil && t.lineCells == 0
}

var numberSign = pattern(`^#\d{1,8}[.)]?[\s:,;]`)

func (t *textParser) isComment(text string) bool {
	if strings.HasPrefix(text, "#") {
		id := numberSign().FindString(text)
		return id == "" || t.table == nil && t.decoder.readLine(textLine{text: text[len(id):]}) == nil
	}
	return strings.HasPrefix(text, "%") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "; ") && strings.Count(text, ";") == 1
}

func (t *textParser) feedComment(text string) {
	t.endParagraph()
	const description = 'D'
	if tagged := t.taggedComments && len(text) > 2 && text[0] == '#' && isUpper(rune(text[1])); !tagged {
		t.titles.comment = cmp.Or(strings.TrimLeft(text, "#%/; \t"), t.titles.comment)
	} else if text[1] == description {
		t.titles.comment = text[2:]
	}
}

func (t *textParser) feedSection(name string) {
	t.endBlock()
	switch role := roleOf(name); {
	case role == roleSolution:
		t.skipping, t.titles.comment = false, name
	case role >= roleBoard:
		t.skipping, t.titles.holdNext = false, true
	case role == roleProgress || t.skipping || t.titles.held != nil && t.titles.held.label == "":
		t.skipping = true
	default:
		t.titles.comment = name
	}
}

func (t *textParser) feedContent(line textLine) {
	d := t.decoder
	if !t.anyRecord && t.block.isEmpty() {
		// Names such as c1 to c81 would pass for a damaged puzzle.
		if header := d.newTable(line); header != nil && header.hasCellColumns() {
			t.header = header
			return
		}
	}
	// In code, a grid's first row may follow the name of its string.
	if code, rest, ok := strings.Cut(line.text, `= "`); ok && d.takesRows() && t.isRow(rest) && length(strings.Trim(rest, `";+ `)) >= classicSize && !isRule(rest) {
		t.beforeLiteral(textLine{number: line.number, text: variableName([]byte(code + "="))})
		line.text = rest
	}
	if d.takesRows() && t.isRow(line.text) {
		t.addRow(line)
		return
	}
	var g *draft
	if d.takesLines() {
		g = d.readLine(line)
	}
	if g != nil && d.isStray(g) && strings.ContainsFunc(line.text, isLetterSymbol) {
		g = nil
	}
	if g == nil && t.block.continuesWith(line.text) {
		t.addRow(line)
		return
	}
	if t.endBlock(); g != nil {
		t.titles.holdNext = t.titles.holdNext || announcesPuzzle(line.text)
		t.emitLine(g)
	} else {
		t.feedProse(line)
	}
}

// isRow reports whether a line is to join a block. Up to 64 cells could be a row
// or a puzzle, which the block decides unless the line before or the settings have.
func (t *textParser) isRow(text string) bool {
	d := t.decoder
	if isRule(text) {
		return true
	}
	if !d.takesLines() {
		return d.isRow(text)
	}
	if longestWord(text) > max(maxSymbolSize+1, d.size) || !d.isRow(text) {
		return false
	}
	switch g := d.readLine(textLine{text: text}); {
	case g == nil || errors.Is(g.err, ErrAmbiguous):
		return true
	case g.err != nil || g.count() > sudoku.MaxSize+1:
		return false
	case !d.isWhole(g):
		return true
	case g.label != "" || g.stated != nil || g.count() == d.size*d.size || g.run != "" && g.count() > maxSymbolSize:
		return false
	default:
		return g.count() != t.lineCells || !t.block.isEmpty()
	}
}

var (
	heading       = pattern(`:$|^[\pL /]+: |^\pL+\.?[ #_-]+\d+$`)
	delimiterHint = pattern(`^"?sep=."?$`)
)

// feedProse takes a line without cells. In a plain list of puzzles that is an
// error, so that the answers stay beside their lines.
func (t *textParser) feedProse(line textLine) {
	text := trimLabel(line.text)
	if text == "" || delimiterHint().MatchString(line.text) {
		return
	}
	// A count on the first line, or the numbers of the puzzles, each on a line before it.
	if n, err := strconv.Atoi(text); err == nil && isNumber(text) && len(text) < classicSize &&
		(!t.started || t.lineCells != 0 && t.promised > 0 && n == t.promised+1) {
		t.promised = n
		return
	}
	if !t.anyRecord && !strings.HasPrefix(text, unreadable) {
		if t.header = t.decoder.newTable(line); t.header != nil {
			return
		}
	}
	inPlainList := t.lineCells != 0 && !t.hasProse && !heading().MatchString(strings.TrimSpace(line.text))
	if inPlainList || t.decoder.format == Line || strings.HasPrefix(text, unreadable+"\t") {
		t.emitLine(t.notAPuzzle(line))
		return
	}
	t.setTitle(line)
}

func (t *textParser) setTitle(line textLine) {
	t.titles.setTitle(line)
	t.hasProse = t.hasProse || !t.anyRecord
}

func (t *textParser) notAPuzzle(line textLine) *draft {
	if run := strings.Join(words(line.text), ""); mostly(characters(run), func(c string) bool { return isBlank(c) || isNumber(c) }) {
		if cells := length(run); cells != t.decoder.usualCount(cells) {
			return &draft{line: line.number, err: t.decoder.countError(cells, "")}
		}
	}
	return noPuzzleIn(line.number, strings.TrimSpace(line.text))
}

func (t *textParser) emitLine(g *draft) {
	cells := g.count()
	if !t.decoder.isWhole(g) && t.lineCells != 0 {
		if g.err == nil && cells < t.lineCells && t.lineCells == classicCells {
			g.err = t.decoder.countError(cells, g.run) // even if it was cut to a square
		}
		cells = t.lineCells
	}
	if g.count() == minCells && t.decoder.size == 0 && t.decoder.format != Line {
		g.notes = append(g.notes, noteSixteen)
	}
	if t.titles.held == nil || roleOf(t.titles.comment) != roleSolution {
		t.titles.comment = "" // as on the fast path
	}
	if g.label == "" && t.titles.title.text != "" {
		// The summary must tell why the answers are not beside their lines.
		t.titles.comment = t.titles.title.text
		t.titles.skipTitle()
	}
	t.titles.add(g)
	t.sawLine(cells, g.run)
}

const noteSixteen = "lines of 16 cells read as 4x4 puzzles (for rows of a 16x16, use --format grid)"

func (t *textParser) emit(g *draft) {
	t.started, t.anyRecord, t.lineCells = true, true, 0
	t.titles.add(g)
}

// beforeLiteral takes the name of the variable, if any, for a title.
func (t *textParser) beforeLiteral(name textLine) {
	t.endBlock()
	t.header, t.started = nil, true
	if name.text != "" {
		t.setTitle(name)
	}
}

// finish hands over what is held, but for rows that a failure may have cut short.
func (t *textParser) finish(atEOF bool) {
	if atEOF {
		t.endBlock()
	}
	t.titles.release()
	t.titles.skipTitle()
	if atEOF && t.table != nil && t.table.isInRecord() {
		t.titles.out(faultyDraft(t.table.partial[0].number, "a quotation does not end"))
	}
}
