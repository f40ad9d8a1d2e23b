// Package document sorts the lines of a file into comments, titles, puzzles of
// one line, the rows of a table, blocks that draw grids, and the starts of literals.
// One file may mix them, as a forum post does. It hands each part to its parser.
package document

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/exactcover/internal/textio"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/table"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/tree"
)

// ErrBinary is wrapped by the error about a file that is no text.
var ErrBinary = errors.New("not a text file")

// A Scanner turns the text of one file into drafts.
type Scanner struct {
	// Undecoded is the latest line with bytes that are not UTF-8, or 0.
	Undecoded int
	// Promised is the number of records, by a count on the first line.
	Promised int

	hints  *draft.Hints
	src    *textio.Reader
	titles titler
	block  block

	tree      *tree.Tree
	nested    tree.Parser // the literal or document that is open, if any
	opening   int         // its first line
	jsonLines bool        // the latest literal was a record on one line
	tag       draft.Line  // a first line like <puzzle>, until the next shows whether XML follows

	header       *table.Table // might be one: the next line will tell
	table        *table.Table
	partial      []draft.Line // of a row whose quoted field goes on
	partialStart int64
	columns      draft.Columns
	plain        *Plain
	titled       titledGrid

	started     bool        // there was a line other than blanks and comments
	records     int         // but for those of the fast path
	hasProse    bool        // before the first record, so that more is no surprise
	isElaborate bool        // records hold shapes or rules, which the fast path would miss
	skipping    bool        // a section without a puzzle
	section     draft.Field // the name of the latest
	lineCells   int         // of the latest record, if that was one line
	lineRun     string      // its text, unless it was plain
}

// NewScanner returns a scanner of src.
func NewScanner(src *textio.Reader, h *draft.Hints) *Scanner {
	return &Scanner{hints: h, src: src, tree: tree.New(h), titles: titler{hints: h, isList: h.Notation == draft.Lines || h.Notation == draft.CSV}}
}

// Passage returns the drafts in a string, which is read as a file of its own.
func Passage(h *draft.Hints, text string) (drafts []*draft.Draft) {
	inner := draft.Hints{Notation: draft.Auto, Layout: h.Layout, Alphabet: h.Alphabet, Size: h.Size, Drawing: h.Drawing}
	s := NewScanner(textio.FromString(text), &inner)
	s.hasProse = true
	for err := error(nil); err == nil; {
		err = s.Step()
		drafts = append(drafts, s.Take()...)
	}
	return drafts
}

// Take returns the drafts that are ready, in order. They are valid until the next Step.
func (s *Scanner) Take() []*draft.Draft {
	ready := s.titles.ready
	s.titles.ready = ready[:0]
	return ready
}

// Step consumes a line, or a token of a literal. After an error, which is
// [io.EOF] at the end, there may still be drafts to take.
func (s *Scanner) Step() error {
	err := s.step()
	if errors.Is(err, textio.ErrTooLong) {
		err = draft.ErrTooLong
	} else if errors.Is(err, textio.ErrZeros) {
		err = fmt.Errorf("%w: %w%s", ErrBinary, err, binaryAdvice)
	}
	if err != nil {
		s.Finish(err == io.EOF)
	}
	return err
}

const binaryAdvice = "; unpack an archive, save a workbook as CSV, or name a wide encoding with --encoding"

func (s *Scanner) step() error {
	if s.nested != nil {
		return s.stepNested()
	}
	text, err := s.src.PeekLine()
	if len(text) > 0 && s.openNested(text) {
		return nil
	}
	if err != nil {
		return err
	}
	line := draft.Line{Number: s.src.Line(), Raw: string(text)}
	line.Text = token.Normalize(line.Raw)
	if s.records == 0 && token.Count(text, isBinary) > 1 {
		return fmt.Errorf("%w: it holds control characters%s", ErrBinary, binaryAdvice)
	}
	if !utf8.Valid(text) {
		s.Undecoded = line.Number
	}
	if err = s.feed(line); err == nil {
		_, err = s.src.ReadLine()
	}
	return err
}

func isBinary(c byte) bool { return c < ' ' && strings.IndexByte("\a\t\v\f\x1a\x1b", c) < 0 }

// openNested starts the literal or document that begins on a line, if one does.
func (s *Scanner) openNested(text []byte) bool {
	notation := s.hints.Notation
	if (notation == draft.Auto || notation == draft.XML) && !s.started && tree.StartsXML(text) && (s.tag.Text != "" || notation == draft.XML || !loneTag().Match(text)) {
		s.nested, s.tag, s.titles.comment = s.tree.XML(s.tag.Text, s.src), draft.Line{}, ""
		return true
	}
	if notation != draft.Auto && notation != draft.JSON && notation != draft.Pencilmarks || s.table != nil || s.skipping {
		return false
	}
	start := tree.LiteralStart(text, notation == draft.JSON)
	if start < 0 {
		return false
	}
	s.beforeLiteral(s.src.Line(), string(text[:start]))
	s.src.Discard(start)
	s.nested, s.opening = s.tree.Literal(s.src, s.jsonLines), s.src.Line()
	return true
}

// beforeLiteral takes the name of the variable, if code has one, for a title.
func (s *Scanner) beforeLiteral(line int, code string) {
	s.endBlock()
	s.dropHeader()
	if s.started = true; code != "" && token.VariableName(code) != "" {
		s.setTitle(draft.Line{Number: line, Text: token.VariableName(code)})
	}
	s.titles.remark(line, code)
}

func (s *Scanner) stepNested() error {
	done, err := s.nested.Step()
	if done {
		s.nested, s.jsonLines = nil, len(s.tree.Drafts) > 0 && (s.jsonLines || s.src.Line() == s.opening)
	}
	s.takeNested()
	return err
}

func (s *Scanner) takeNested() {
	for _, d := range s.tree.Drafts {
		s.emit(d, 0)
	}
	if f := s.tree.Loose; f != nil {
		if title := s.titles.title; title.Number == f.Line {
			named := draft.Named(title.Text)
			f.Name, f.Role, f.Heading = named.Name, named.Role, named.Heading
		}
		// Numbers without a name are as likely to be a header of the file.
		if f.IsUnread() && (f.Name != "" || f.Content == doubt.Unread || strings.HasPrefix(f.Raw, "[")) {
			s.titles.leaveUnread(f.Line, f.Part())
		}
	}
	s.tree.Drafts, s.tree.Loose = s.tree.Drafts[:0], nil
}

// emit passes on a record. Cells is 0 unless it is one line.
func (s *Scanner) emit(d *draft.Draft, cells int) {
	s.started, s.lineCells, s.lineRun = true, cells, d.Run
	s.records, d.IsUndecoded = s.records+1, s.Undecoded >= d.Line || !utf8.ValidString(d.Run)
	s.isElaborate = s.isElaborate || d.Layout.Regions != nil
	// A map of regions may follow a drawing, or the first of a list of lines.
	s.titles.add(d, s.table == nil && (d.HasRows && s.nested == nil && s.opening == 0 || s.records == 1))
}

// Finish hands over what is held, but for rows that a failure may have cut short.
func (s *Scanner) Finish(atEOF bool) {
	s.tree.Abandon()
	if s.takeNested(); atEOF {
		s.endBlock()
	}
	if atEOF && s.partial != nil {
		s.emit(draft.Faulty(s.partial[0].Number, "a quotation does not end"), 0)
	}
	s.dropHeader()
	s.titles.finishRemarks()
	s.titles.finish()
}

// WouldBlock reports whether the next step might wait for input. A puzzle that
// was held only in case a map of regions follows is then ready.
func (s *Scanner) WouldBlock() bool {
	const tokenBytes = 4096 // a literal needs only its next token, not a line
	if s.nested != nil && len(s.src.Buffered()) >= tokenBytes || !s.src.WouldBlock() {
		return false
	}
	if s.block.isEmpty() && len(s.src.Buffered()) == 0 {
		s.titles.pause()
	}
	return true
}

// IsList reports whether the latest record was one line.
func (s *Scanner) IsList() bool { return s.lineCells != 0 }

// Table returns the file's table, or nil.
func (s *Scanner) Table() *table.Table { return s.table }

// Notes says what was skipped so far.
func (s *Scanner) Notes() []string { return append(s.titles.notes(), s.tree.Notes...) }
