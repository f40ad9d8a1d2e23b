package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/grid"
	"example.com/exactcover/sudoku/format/internal/table"
	"example.com/exactcover/sudoku/format/internal/token"
)

// Unreadable is the word that a writer puts in the place of a faulty record.
const Unreadable = "unreadable"

var (
	markup  = token.Pattern("(?i)^\\s*(> ?)+|^\\s*```\\w*|\\[/?(code|pre|quote|tt|font|size|color)(=[^\\]]*)?\\]|</?(code|pre)>|<br ?/?>")
	section = token.Pattern(`^\[([A-Za-z]{4,})\]$`)
	// move is an entry or an exclusion that follows the grid in a saved .ss game.
	move       = token.Pattern(`^[IE]\d{3,5}$`)
	numberSign = token.Pattern(`^#\d{1,8}[.)]?[\s:,;]`)
	// samuraiRow has "#" for the holes, which would start a comment.
	samuraiRow = token.Pattern(`^([\d.*_-]{9}###[\d.*_-]{9}|#{6}[\d.*_-]{9}#{6})$`)
	loneTag    = token.Pattern(`^\s*</?\w+( \w+| (id|name)="[^"]{0,12}")*>\s*$`)
	heading    = token.Pattern(`:$|^[\pL /]+: |^\pL+\.?[ #_-]+\d+$`)
)

func (s *Scanner) feed(line draft.Line) error {
	if s.table != nil || s.header != nil && s.confirmsHeader(line) {
		return s.feedTable(line)
	}
	if strings.ContainsAny(line.Text, "[>`") {
		line.Text = bracketsAsBars(markup().ReplaceAllString(line.Text, ""))
	}
	line.Text = withoutAnnotations(line.Text)
	if strings.Count(line.Text, "#") >= 3 && samuraiRow().MatchString(strings.ReplaceAll(line.Text, " ", "")) {
		line.Text = strings.ReplaceAll(line.Text, "#", ".")
	}
	if _, delimiters := token.Delimiter(line.Text); delimiters >= draft.MaxFields {
		return draft.ErrTooMany
	}
	isRowOfTabs := strings.Count(line.Text, "\t") >= sudoku.MinSize-1 && s.lineCells == 0
	switch text, notation := strings.TrimSpace(line.Text), s.hints.Notation; {
	case text == "" && !isRowOfTabs:
		s.endParagraph()
		s.titles.remarks.blankLine()
	case isComment(text) && !s.isLabeled(text):
		s.feedComment(line.Number, text)
	case text != "" && text[0] == '<' && loneTag().MatchString(text):
		s.feedTag(line.Number, text)
	case notation == draft.JSON || notation == draft.XML:
		if strings.ContainsFunc(text, unicode.IsDigit) {
			return fmt.Errorf("%s is not %s", token.Quote(text), strings.ToUpper(string(notation)))
		}
	case strings.HasPrefix(text, "[") && section().MatchString(text):
		s.feedSection(strings.Trim(text, "[]"))
	case s.skipping:
		s.skipLine(line)
	case s.started && s.lineCells == 0 && len(text) <= len("E12345") && move().MatchString(text):
	default:
		s.feedContent(line)
		s.started = true
	}
	return nil
}

// bracketsAsBars redraws a row like "[5][ ][3][ ]" as a framed one.
func bracketsAsBars(text string) string {
	if strings.Count(text, "][") < sudoku.MinSize-1 || !strings.HasPrefix(strings.TrimSpace(text), "[") {
		return text
	}
	return strings.NewReplacer("][", "|", "[", "|", "]", "|").Replace(text)
}

func isComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "%") || strings.HasPrefix(text, "//") ||
		strings.HasPrefix(text, "; ") && strings.Count(text, ";") == 1
}

// isLabeled reports whether what looks like a comment is a label in front of a
// puzzle, such as "#12" or the field "#N/A", or else the first name of a header.
func (s *Scanner) isLabeled(text string) bool {
	first := strings.IndexAny(text, ",;\t")
	if first == 1 && text[0] == '#' && text[1] != '\t' && s.records == 0 {
		return true
	}
	if len(text) > 2 && text[0] == '#' && token.IsDigit(rune(text[1])) && numberSign().MatchString(text) {
		return readLine(s.hints, draft.Line{Text: text[len(numberSign().FindString(text)):]}, new(draft.Columns)) != nil
	}
	if first < 0 || strings.Trim(text[:first], "#%/ ") == "" && text[first] != ',' || strings.HasPrefix(text[first+1:], " ") {
		return false
	}
	d := readLine(s.hints, draft.Line{Text: text[first+1:]}, new(draft.Columns))
	return d != nil && !s.hints.IsStray(d) && readLine(s.hints, draft.Line{Text: text[:first]}, new(draft.Columns)) == nil
}

// annotated matches a list of candidates with the mark that a forum post puts on the cells of a pattern.
var annotated = token.Pattern(`^[#*@^%&]?([1-9]{1,9})[#*@^%&]?$`)

// withoutAnnotations drops such marks from a row of pencilmarks.
func withoutAnnotations(text string) string {
	if !strings.ContainsAny(text, "#*@^%&") {
		return text
	}
	cells := token.Words(text)
	isCandidates := func(cell string) bool {
		match := annotated().FindStringSubmatch(cell)
		return match != nil && token.IsCandidates(match[1], len(cells))
	}
	if !slices.Contains([]int{4, 6, 8, draft.ClassicSize}, len(cells)) || !token.All(cells, isCandidates) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("#*@^%&", r) {
			return ' '
		}
		return r
	}, text)
}

// feedTag takes a line like <puzzle> for a title. The first one may yet start a document of XML.
func (s *Scanner) feedTag(line int, text string) {
	s.endBlock()
	if s.hasProse = true; strings.HasPrefix(text, "</") {
		s.titles.remarks.announced = false
		return
	}
	if !s.started {
		s.tag.Text += text
	}
	s.titles.comment, s.titles.holdNext = strings.Trim(text, "<>"), true
	s.titles.remark(line, s.titles.comment+":")
}

// skipLine passes over a line of a section that holds no puzzle.
func (s *Scanner) skipLine(line draft.Line) {
	if f := s.section; f.Role != draft.Progress && f.Heading != doubt.Facts {
		if f.Text = line.Text; f.IsUnread() || strings.ContainsFunc(line.Text, token.IsDigit) && f.Heading != doubt.Kind && len(token.Words(line.Text)) > 2 {
			s.titles.remarks.touches = true
			s.titles.leaveUnread(line.Number, f.Part())
		}
	}
}

// dropHeader takes the line that might have been a header for a title.
func (s *Scanner) dropHeader() {
	if header := s.header; header != nil {
		s.header = nil
		s.setTitle(header.Header)
	}
}

func (s *Scanner) feedComment(line int, text string) {
	s.endParagraph()
	s.titles.remark(line, strings.TrimLeft(text, "#%/; \t"))
	const description = 'D'
	if tagged := s.hints.TaggedComments && len(text) > 2 && text[0] == '#' && token.IsUpper(rune(text[1])); !tagged {
		s.titles.comment = cmp.Or(strings.TrimLeft(text, "#%/; \t"), s.titles.comment)
	} else if text[1] == description {
		s.titles.comment = text[2:]
	}
}

func (s *Scanner) feedSection(name string) {
	s.endBlock()
	t := &s.titles
	afterPuzzle := t.held != nil && (t.isFirm && t.held.Label == "" || t.held.Played != nil)
	t.playedNext = false
	s.section = draft.Named(name)
	switch role := s.section.Role; {
	case role == draft.Solution || role == draft.Regions:
		s.skipping, t.comment = false, name
	case role >= draft.Board:
		s.skipping, t.holdNext = false, true
	case s.section.Heading >= doubt.Rules:
		s.skipping = true
	case strings.EqualFold(name, "state") && t.held != nil:
		s.skipping, t.playedNext, t.isFirm = false, true, true
	case role == draft.Progress || s.skipping || afterPuzzle:
		s.skipping = true
	default:
		t.comment = name
	}
}

func (s *Scanner) feedContent(line draft.Line) {
	h := s.hints
	if _, delimiters := token.Delimiter(line.Text); s.records == 0 && s.block.isEmpty() && delimiters > draft.MinCells {
		// Names such as c1 to c81 would pass for a damaged puzzle.
		if header := table.New(h, line); header != nil && header.HasCellColumns() {
			s.header = header
			return
		}
	}
	// In code, a grid's first row may follow the name of its string.
	if code, rest, ok := strings.Cut(line.Text, `= "`); ok && h.Notation != draft.Lines && !grid.IsRule(rest) {
		if cells := token.Length(strings.Trim(rest, `";+ `)); draft.ClassicSize <= cells && cells <= sudoku.MaxSize && grid.IsRow(h, rest) {
			s.beforeLiteral(line.Number, code+"=")
			line.Text = rest
		}
	}
	if row := s.block.withoutMarginNote(line.Text); row != line.Text {
		s.block.judge(line.Text[len(row):])
		line.Text = row
	}
	if s.feedLastRow(line) {
		return
	}
	// If the first line may have lost its puzzle, the second decides again.
	columns, first := s.columns, s.titles.held
	isOpen := s.records == 1 && first != nil && mayLackPuzzle(first)
	if isOpen {
		columns = draft.Columns{}
	}
	var d *draft.Draft
	if h.TakesLines() {
		d = readLine(h, line, &columns)
	}
	isRow := h.Notation != draft.Lines && s.isRow(line.Text, d)
	if d != nil && h.IsStray(d) && strings.ContainsFunc(line.Text, token.IsLetterSymbol) {
		d = nil
	}
	if isRow || d == nil && s.block.continuesWith(line.Text) {
		s.addRow(line)
	} else if s.endBlock(); d == nil {
		s.feedProse(line)
	} else {
		if isOpen && columns.Solution != "" && columns.Puzzle != s.columns.Puzzle {
			first.Err = fmt.Errorf("no puzzle in column %q", columns.Puzzle)
		}
		// "Puzzle: ..." may be followed by "Solution: ...".
		rest := strings.TrimLeftFunc(line.Text, token.IsLetter)
		isAnnounced := strings.IndexAny(rest, ": =") == 0 && draft.TitleRole(strings.TrimSuffix(line.Text, rest)) >= draft.Board
		s.columns, s.titles.holdNext = columns, s.titles.holdNext || isAnnounced
		s.emitLine(d, line)
	}
}

// mayLackPuzzle reports whether the only grid of a line is full, and has something beside it.
func mayLackPuzzle(d *draft.Draft) bool {
	return d.Stated == nil && d.Run != "" && len(d.Raw) > len(d.Run) && d.IsFull()
}

// isRow reports whether a line, in which d is the puzzle if it has one, is to join a block. Up to 64
// cells could be a row or a puzzle, which the block decides unless the line before or the hints have.
func (s *Scanner) isRow(text string, d *draft.Draft) bool {
	h := s.hints
	switch {
	case grid.IsRule(text):
		return true
	case d != nil && (d.Variant != "" || d.Rules != nil), h.TakesLines() && longestWord(text) > max(draft.MaxSymbolSize+1, h.Size), !grid.IsRow(h, text):
		return false
	case d == nil || errors.Is(d.Err, draft.ErrAmbiguous):
		return true
	case d.Err != nil:
		return false
	case !h.IsWhole(d):
		return d.Count() <= draft.LongestRow && (d.Count() <= sudoku.MaxSize+1 || s.lineCells == 0)
	case d.Count() > sudoku.MaxSize || d.Label != "" || d.Stated != nil || d.Run != "" && d.Count() > draft.MaxSymbolSize:
		return false
	case d.Count() == h.Size*h.Size && !isRowOfCandidates(token.Words(text)):
		return false
	}
	return d.Count() != s.lineCells || !s.block.isEmpty()
}

// isRowOfCandidates is for "1234 1234 1234 1234", which has as many digits as a puzzle.
func isRowOfCandidates(words []string) bool {
	return token.All(words, func(word string) bool { return token.IsCandidates(word, len(words)) })
}

// feedProse takes a line without cells. In a plain list of puzzles that is an
// error, so that the answers stay beside their lines.
func (s *Scanner) feedProse(line draft.Line) {
	text := token.TrimLabel(line.Text)
	if text == "" || strings.HasPrefix(text, "sep") && len(strings.Trim(line.Text, `"`)) == len("sep=;") && strings.Contains(line.Text, "=") {
		return
	}
	// A count on the first line, or the numbers of the puzzles, each on a line before it.
	if n, err := strconv.Atoi(text); err == nil && token.IsNumber(text) && len(text) < draft.ClassicSize &&
		(!s.started || s.lineCells != 0 && s.Promised > 0 && n == s.Promised+1) {
		s.Promised = n
		return
	}
	if s.records == 0 && !strings.HasPrefix(text, Unreadable) && !doubt.NamesCells(text) {
		if s.header = table.New(s.hints, line); s.header != nil {
			return
		}
	}
	mayBeRules := s.titles.last() != nil && (doubt.InProse(text) || doubt.Announces(line.Text) || s.titles.remarks.announced)
	inPlainList := s.lineCells != 0 && !s.hasProse && !mayBeRules && !heading().MatchString(strings.TrimSpace(line.Text))
	if inPlainList || s.hints.Notation == draft.Lines || strings.HasPrefix(text, Unreadable+"\t") {
		s.emitLine(s.hints.NoPuzzle(line.Number, line.Text, s.lineCells), line)
		return
	}
	s.setTitle(line)
}

func (s *Scanner) setTitle(line draft.Line) {
	s.titles.setTitle(line)
	s.titles.remark(line.Number, line.Text)
	s.hasProse = s.hasProse || s.records == 0
}

func (s *Scanner) emitLine(d *draft.Draft, line draft.Line) {
	h, t, cells := s.hints, &s.titles, d.Count()
	s.dropHeader() // if d came from a block, it is too late to confirm one
	if !h.IsWhole(d) && s.lineCells != 0 {
		if d.Err == nil && cells < s.lineCells && s.lineCells == draft.ClassicCells {
			d.Err = h.CountError(cells, d.Run) // even if it was cut to a square
		}
		cells = s.lineCells
	}
	h.NoteIfRow(d)
	if t.held == nil || draft.TitleRole(t.comment) != draft.Solution {
		t.comment = "" // as on the fast path
	}
	if d.Label == "" && t.title.Text != "" {
		// The summary must tell why the answers are not beside their lines.
		t.comment = t.title.Text
		t.skipTitle()
	}
	d.Raw = line.Raw
	t.holdNext = t.holdNext || s.records == 0 && mayLackPuzzle(d)
	s.emit(d, max(cells, 1))
}
