package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/draft"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
)

// A titler names each puzzle by the text before it, and joins the grids that are
// one record. For that it holds a puzzle back until the next grid shows whether it
// is the solution, the player's position or the map of regions.
type titler struct {
	hints *draft.Hints
	ready []*draft.Draft
	added int

	remarks remarks
	pieces  pieces
	isList  bool // every line of ISS text is a puzzle

	title      draft.Line // prose
	isTitled   bool       // there has been prose since the latest record
	comment    string
	holdNext   bool // even if it has no title
	playedNext bool
	held       *draft.Draft
	isFirm     bool // held even while the input pauses

	hasMaps    bool
	regions    []int // of a map that came before its puzzles
	unusedLine int   // of that map, until a puzzle takes it

	skipped, firstSkipped int // lines of prose that named nothing
}

func (t *titler) isIdle() bool { return t.held == nil && t.awaitsNothing() }

// awaitsNothing reports whether nothing so far says more about the next puzzle.
func (t *titler) awaitsNothing() bool {
	return t.title.Text == "" && !t.holdNext && !t.hasMaps && t.remarks.forAll == nil && t.remarks.forNext == nil
}

func (t *titler) setTitle(line draft.Line) {
	t.skipTitle()
	t.title, t.isTitled = draft.Line{Number: line.Number, Text: token.TrimLabel(line.Text)}, true
}

func (t *titler) skipTitle() {
	if t.title.Text != "" {
		t.skip(t.title.Number)
	}
	t.title = draft.Line{}
}

func (t *titler) skip(line int) {
	t.skipped, t.firstSkipped = t.skipped+1, cmp.Or(t.firstSkipped, line)
}

func (t *titler) add(d *draft.Draft, mayHaveMap bool) {
	title, held, isPlayed := cmp.Or(t.title.Text, t.comment), t.held, t.playedNext
	isFirm := (t.holdNext || title != "") && d.Stated == nil || isPiece(d) && !t.isList
	// A title starts a puzzle of its own, unless it announces the rules or the clues of the one at hand.
	isGathered := (!t.isTitled || t.remarks.announced || isPiece(d) != (held != nil && isPiece(held)) && !hasNumber(title)) && t.gather(d)
	t.remarks.give(d)
	isSolution := held != nil && t.isSolutionOf(held, d, cmp.Or(d.Label, title))
	t.added, t.isTitled = t.added+1, false
	if d.Label != "" {
		t.skipTitle()
	}
	d.Label = cmp.Or(d.Label, title)
	t.title, t.comment, t.holdNext, t.playedNext = draft.Line{}, "", false, false
	if rows, cols, ok := draft.BoxInTitle(d.Label, draft.Side(d.Count())); ok && !draft.HasSize(d.Layout) {
		d.Layout.BoxRows, d.Layout.BoxCols = rows, cols
	}
	switch regions := d.AsMap(); {
	case isGathered:
		t.isFirm = true
	case held != nil && isPlayed:
		held.Played = d
	case regions != nil && d.Layout.Regions == nil:
		t.addMap(d, regions)
	case isSolution:
		held.Stated, held.Unread = append(held.Stated, d), held.Unread.With(d.Unread...)
	default:
		if held != nil && d.Variant == "" && d.Err == nil && variant.IsShortLink(held.Variant) {
			d.Label, t.held = cmp.Or(d.Label, held.Variant), nil // it only says where the puzzle is from
		}
		if d.Count() == len(t.regions) && d.Count() > 0 && d.Layout.Regions == nil {
			giveRegions(d, t.regions)
			t.unusedLine = 0
		}
		t.isList = t.isList || t.added > 1 && !d.HasRows && !isPiece(d)
		t.release()
		if t.held, t.isFirm = d, isFirm; d.Err != nil && d.Oblong == nil || !isFirm && !mayHaveMap && !t.hasMaps {
			t.release()
		}
	}
}

func hasNumber(text string) bool { return strings.ContainsFunc(text, token.IsDigit) }

// isSolutionOf reports whether a titled grid is the solution of the puzzle before it:
// by its title or, in any language, by keeping the clues.
func (t *titler) isSolutionOf(puzzle, d *draft.Draft, title string) bool {
	if title == "" || !d.IsFull() || puzzle.IsFull() || !d.Fits(puzzle) {
		return false
	}
	role := draft.TitleRole(title)
	return role == draft.Solution && (t.isFirm || t.isTitled) || role == draft.None && t.isFirm && t.isTitled && !hasNumber(title) && d.Completes(puzzle)
}

// last returns the latest puzzle if it is still held, or else nil.
func (t *titler) last() *draft.Draft {
	if n := len(t.pieces.drafts); n > 0 {
		return t.pieces.drafts[n-1]
	}
	return t.held
}

// addMap gives a map to the puzzle before it if that can take it, and otherwise to those after it.
func (t *titler) addMap(d *draft.Draft, regions []int) {
	t.hasMaps = true
	if held := t.held; held != nil && held.Layout.Regions == nil && held.Count() == len(regions) && !clashes(held, regions) {
		giveRegions(held, regions)
		return
	}
	t.finish()
	t.regions, t.unusedLine = regions, d.Line
	if draft.TitleRole(d.Label) != draft.Regions {
		t.comment = d.Label
	}
}

func giveRegions(d *draft.Draft, regions []int) {
	d.Layout = sudoku.Layout{Regions: regions, Diagonal: d.Layout.Diagonal}
	d.Notes = append(d.Notes, "a grid of labels read as the regions of a jigsaw")
}

func clashes(d *draft.Draft, regions []int) bool {
	seen := make([][]string, len(regions))
	for cell, clue := range d.Tokens() {
		if !token.IsBlank(clue) && slices.Contains(seen[regions[cell]], clue) {
			return true
		}
		seen[regions[cell]] = append(seen[regions[cell]], clue)
	}
	return false
}

func (t *titler) release() {
	if t.pieces.drafts != nil {
		t.ready, t.pieces = append(t.ready, t.pieces.settle(t.hints.JoinsISS)...), pieces{}
	} else if t.held != nil {
		t.ready = append(t.ready, t.held)
	}
	t.held = nil
}

func (t *titler) pause() {
	if !t.isFirm && !t.hasMaps && t.remarks.unclaimed == 0 {
		t.release()
	}
}

var errLoneMap = errors.New("a map of regions without clues that fit it; give it with --regions")

func (t *titler) finish() {
	t.release()
	t.skipTitle()
	if t.unusedLine != 0 {
		t.ready, t.unusedLine = append(t.ready, &draft.Draft{Line: t.unusedLine, Err: errLoneMap}), 0
	}
}

func (t *titler) notes() []string {
	if t.skipped == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s of text skipped, from line %d", token.Plural(t.skipped, "line"), t.firstSkipped)}
}
