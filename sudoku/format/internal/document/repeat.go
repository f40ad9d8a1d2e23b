package document

import (
	"bytes"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/grid"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/stencil"
	"example.com/exactcover/sudoku/format/internal/table"
	"example.com/exactcover/sudoku/format/internal/token"
)

// This file says when the next records may be read as those before them were, without the scanner.

// Plain is what the fast path knows of a file. It never changes.
type Plain struct {
	plain.Layout
	// IsBare says that a line may be a puzzle alone, or a puzzle and its solution.
	IsBare bool
	Table  *table.Table

	hints   *draft.Hints
	columns draft.Columns
}

// Read returns the draft of a line that the fast path took.
func (p *Plain) Read(text string) *draft.Draft {
	columns := p.columns
	if p.Table != nil {
		d, _ := p.Table.Read(draft.Line{Text: text}, &columns)
		return d
	}
	return readLine(p.hints, draft.Line{Text: text}, &columns)
}

// Label returns that of Read(text), at less cost in a table.
func (p *Plain) Label(text string) string {
	if p.Table != nil {
		return p.Table.PlainLabel(text)
	}
	return p.Read(text).Label
}

// Plain returns nil unless the next lines may take the fast path. The first
// records never do, since they decide what the columns are.
func (s *Scanner) Plain() *Plain {
	if s.lineCells != draft.ClassicCells || s.nested != nil || !s.block.isEmpty() || !s.titles.isIdle() || s.partial != nil || s.skipping {
		return nil
	}
	if s.plain == nil && s.columns.Puzzle != "" {
		p := &Plain{IsBare: s.columns.Solution == "" || s.columns.Puzzle == "1", hints: s.hints, Table: s.table, columns: s.columns}
		if s.table != nil {
			var ok bool
			p.Layout, ok = s.table.Plain(s.columns)
			p.IsBare, s.isElaborate = p.Puzzle == 0 && (p.Solution == 1 || s.table.Width() == 1), s.isElaborate || !ok
		}
		s.plain = p
	}
	if s.isElaborate {
		return nil
	}
	return s.plain
}

// TookPlain tells the scanner that the fast path has taken some lines.
func (s *Scanner) TookPlain() { s.lineRun, s.titles.comment = "", "" }

// Repeater returns a reader for records like the latest, and the text at hand. It returns
// nil if something that has been read could say more about the next record. It may make the latest ready.
func (s *Scanner) Repeater() (stencil.Repeater, []byte) {
	const longestRecord = 8 << 10
	t := &s.titles
	if s.lineCells != 0 || s.skipping || s.isElaborate || t.playedNext {
		return nil, nil
	}
	if known := s.tree.Known(s.nested != nil); known != nil && s.block.isEmpty() && t.isIdle() && t.comment == "" && !t.remarks.announced {
		return known, s.src.Ahead(longestRecord)
	}
	if s.titled.stencil == nil || s.nested != nil {
		return nil, nil
	}
	var cells plain.Grid
	next, text := s.titled, s.src.Ahead(longestRecord)
	if next.Read(cells[:], text).Length == 0 || !s.block.isEmpty() && !isSound(grid.Read(s.hints, s.block.lines)) {
		return nil, nil
	}
	if s.endBlock(); !t.awaitsNothing() || t.comment != "" || t.remarks.announced || t.pieces.drafts != nil || t.held != nil && isPiece(t.held) {
		return nil, nil
	}
	t.release()
	s.titled = next
	return &s.titled, text
}

// A titledGrid is a drawn grid with what parts it from the one before: blank lines, and perhaps a title.
type titledGrid struct {
	hints *draft.Hints
	// before comes before the title, and the stencil after it.
	before, title string
	stencil       *stencil.Stencil
	lines         int // before the grid
}

// learn takes the lines from first to last, which have come to d, for the form of the next records.
func (s *Scanner) learn(d *draft.Draft, first, last int) {
	const mostLines = 32
	if !d.IsPlain() || s.titles.held != d || first == d.Line || last-first > mostLines || s.hints.KeepRows {
		return
	}
	lines := bytes.SplitAfterN(s.src.Since(first), []byte("\n"), last-first+2)
	if len(lines) < last-first+2 {
		return
	}
	text, head := bytes.Join(lines[:last-first+1], nil), string(bytes.Join(lines[:d.Line-first], nil))
	before, after, hasTitle := strings.Cut(head, d.Label)
	// Beside a title on its own line, there may only be the top of a frame.
	if hasTitle && strings.Trim(before, "\n# ") == "" && strings.HasPrefix(after, "\n") && grid.IsRule(strings.ReplaceAll(after, "\n", "-")) {
		s.titled = titledGrid{s.hints, before, d.Label, stencil.New(text[len(before)+len(d.Label):], d.Tokens()), d.Line - first}
	}
}

// Read leaves the last of some like records to the scanner, since what follows a grid may still be a part of its record.
func (g *titledGrid) Read(cells []sudoku.Value, text []byte) stencil.Match {
	var next plain.Grid
	if m := g.read(cells, text); m.Length > 0 && g.read(next[:], text[m.Length:]).Length > 0 {
		return m
	}
	return stencil.Match{}
}

func (g *titledGrid) read(cells []sudoku.Value, text []byte) stencil.Match {
	rest, ok := bytes.CutPrefix(text, []byte(g.before))
	end := bytes.IndexByte(rest, '\n')
	if !ok || end < 0 || !g.stencil.ReadClues(cells, rest[end:]) || !g.takesTitle(rest[:end]) {
		return stencil.Match{}
	}
	return stencil.Match{Length: len(g.before) + end + g.stencil.Len(), Lines: g.lines, Grids: 1, Label: rest[:end]}
}

// takesTitle reports whether a title is the first one with another short number, or else words that say nothing of a rule.
func (g *titledGrid) takesTitle(title []byte) bool {
	words := strings.TrimRightFunc(g.title, token.IsDigit)
	if number, ok := bytes.CutPrefix(title, []byte(words)); string(title) == g.title ||
		ok && strings.TrimRight(words, " #") != words && len(number) < draft.ClassicSize && doubt.IsDecimal(number) {
		return true
	}
	text := string(title)
	isWordy := token.Only(text, func(r rune) bool { return token.IsLetter(r) || token.IsDigit(r) || strings.ContainsRune(" #.-", r) })
	return g.title != "" && isWordy && len(text) > 1 && token.IsLetter(rune(text[0])) && token.IsLower(rune(text[1])) && !doubt.MayStateRule(text) &&
		!draft.MayHoldGrid(text) && longestWord(text) < draft.MinCells && !grid.IsRow(g.hints, text)
}
