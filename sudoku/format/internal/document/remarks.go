package document

import (
	"strings"

	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
)

// remarks are the unread parts among the text round the puzzles: titles, comments,
// prose, and literals without a grid. Those before the first puzzle count for all.
// A later one counts for the puzzle that it touches, and for those up to the next blank line.
type remarks struct {
	forAll, forNext doubt.Parts
	// unclaimed is the line of the first that no puzzle has got, or 0.
	unclaimed int
	// announced says that a line like "Rules:" has come, and hasText that text has followed it.
	announced, hasText bool
	// touches says that there has been no blank line since the latest puzzle.
	touches bool
}

// setting matches a line like "antiknight: true".
var setting = token.Pattern(`^([\w-]+) *[:=] *(.+)$`)

// remark judges a line, or a part of one, that is no puzzle.
func (t *titler) remark(line int, text string) {
	r := &t.remarks
	if text = strings.TrimSpace(text); text == "" {
		r.hasText = r.announced
		return
	}
	isRule := doubt.InProse(text) || r.announced && !doubt.IsStock(text) && !isCaption(text)
	if strings.ContainsAny(text, ":=") && setting().MatchString(text) {
		match := setting().FindStringSubmatch(text)
		f := draft.Named(match[1])
		f.Text = match[2]
		isRule = isRule || f.Heading >= doubt.Kind && f.IsUnread()
	}
	r.hasText = r.announced
	if doubt.Announces(text) {
		isRule = isRule || doubt.NamesVariant(text)
		r.announced, r.hasText = true, !strings.HasSuffix(text, ":") && len(strings.Fields(text)) > 2
	}
	if isRule {
		name := "text"
		if r.announced {
			name = "rules"
		}
		t.leaveUnread(line, doubt.Part{Name: name, Text: text, IsProse: true})
	}
}

// isCaption reports whether text only introduces the grid, as does "Puzzle:".
func isCaption(text string) bool {
	return len(strings.Fields(text)) <= 2 && draft.TitleRole(text) >= draft.Board || token.TrimLabel(text) == ""
}

func (t *titler) leaveUnread(line int, part doubt.Part) {
	r := &t.remarks
	switch last := t.last(); {
	case t.added == 0:
		r.forAll = r.forAll.With(part)
	case last != nil && r.touches:
		last.Unread, r.forNext = last.Unread.With(part), r.forNext.With(part)
	default:
		if r.forNext = r.forNext.With(part); r.unclaimed == 0 {
			r.unclaimed = line
		}
	}
}

// blankLine ends a paragraph.
func (r *remarks) blankLine() {
	if r.unclaimed == 0 {
		r.forNext = nil
	}
	r.touches, r.announced = false, r.announced && !r.hasText
}

// give hands a puzzle the remarks that count for it.
func (r *remarks) give(d *draft.Draft) {
	d.Unread = d.Unread.With(r.forAll...).With(r.forNext...)
	r.unclaimed, r.touches, r.announced = 0, true, false
}

// finishRemarks gives those at the end of the file to the last puzzle, or reports them if it has been answered.
func (t *titler) finishRemarks() {
	r := &t.remarks
	switch last := t.last(); {
	case r.unclaimed == 0:
	case last != nil:
		r.give(last)
	default:
		t.ready = append(t.ready, draft.Faulty(r.unclaimed, "%s may be a rule of the puzzles before it; put it first, or delete it", token.Quote(r.forNext.Prose())))
		r.unclaimed = 0
	}
}
