// Package pdf lays puzzles out as a booklet to print: several to a page, each
// with its number, label and level, and then their answers.
package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/format/internal/draw"
	"example.com/exactcover/sudoku/logic"
)

// A Paper is a size of page.
type Paper string

// The papers.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// Papers returns every paper.
func Papers() []Paper { return []Paper{A4, Letter} }

// maxCells bounds a booklet, which is held in memory until it is whole, to 5,000 classic puzzles.
const maxCells = 5000 * 81

// proseOnPage is about how many characters of rules a page has room for, beside its puzzles.
const proseOnPage = 2500

// Settings describe a [Booklet]. The zero value is the default.
type Settings struct {
	// Title heads every page. The default is "Sudoku".
	Title string
	// Paper is [A4] by default.
	Paper Paper
	// PerPage is 1, 2, 4, 6 or 12 puzzles. The default suits the largest grid.
	PerPage int
	// NoAnswers leaves out the pages of answers.
	NoAnswers bool
}

// A Booklet collects puzzles, and solves and grades them. It belongs to one goroutine.
type Booklet struct {
	settings Settings
	solver   *sudoku.Solver
	rater    logic.Rater
	glyphs   glyphs
	entries  []draw.Figure
	cells    int

	unanswered, garbled int
	longestProse        int // of the legends that have unread parts
}

// NewBooklet returns an empty booklet, or an error that wraps [sudoku.ErrUnsupported].
func NewBooklet(settings Settings) (*Booklet, error) {
	settings.Title, settings.Paper = cmp.Or(settings.Title, "Sudoku"), cmp.Or(settings.Paper, A4)
	if !slices.Contains(Papers(), settings.Paper) {
		return nil, fmt.Errorf("%w paper %q: choose one of %v", sudoku.ErrUnsupported, string(settings.Paper), Papers())
	}
	if _, known := draw.Across[settings.PerPage]; !known && settings.PerPage != 0 {
		return nil, fmt.Errorf("%w layout: a page holds 1, 2, 4, 6 or 12 puzzles, not %d", sudoku.ErrUnsupported, settings.PerPage)
	}
	glyphs, err := newGlyphs()
	if err != nil {
		return nil, err
	}
	b := &Booklet{settings: settings, glyphs: glyphs}
	b.settings.Title = b.printable(settings.Title)
	b.solver, err = sudoku.NewSolver(sudoku.Settings{})
	return b, err
}

// Add appends a record, keeps no reference to it, and returns its verdict, which
// is empty if it is unreadable or has unread parts that are no prose. Such a record keeps its place, as does a puzzle
// that is not unique or outlasts the deadline of ctx; the page says what is wrong.
func (b *Booklet) Add(ctx context.Context, r format.Record) (sudoku.Verdict, error) {
	if b.cells += max(len(r.Puzzle.Clues), sudoku.Classic().NumCells()); b.cells > maxCells {
		return "", fmt.Errorf("%w: a booklet holds only %d of these puzzles", format.ErrLimit, len(b.entries))
	}
	number := strconv.Itoa(len(b.entries) + 1)
	if r.Err = cmp.Or(r.Err, r.CanPrint()); r.Err != nil {
		b.entries = append(b.entries, draw.Figure{Number: number, Label: b.printable(r.Err.Error()), Remark: "unreadable"})
		return "", nil
	}
	verdict, result, err := b.solver.Check(ctx, r.Puzzle, nil)
	if err != nil {
		return "", err
	}
	for v := range r.Puzzle.Shape.AllValues().All() {
		if symbol := r.Alphabet.Symbol(v, r.Puzzle.Shape.Size()); b.glyphs.printable(symbol) != symbol {
			return "", fmt.Errorf("%w alphabet: the booklet's font has no %q", sudoku.ErrUnsupported, symbol)
		}
	}
	e := draw.Figure{Puzzle: r.Puzzle.Clone(), Symbol: r.Alphabet.Symbol, Number: number, Label: b.printable(r.Label), Remark: remarks[verdict]}
	e.Legend = b.printable(strings.Join(strings.Fields(draw.Legend(r.Puzzle, e.Symbol)+" "+r.Unread.Prose()), " "))
	if r.Unread != nil { // the answer and the level could be wrong under those rules
		b.longestProse, e.Remark, verdict = max(b.longestProse, len(e.Legend)), "", r.Qualify(verdict)
	}
	if verdict != sudoku.Unique {
		b.unanswered++
	} else {
		e.Solution = slices.Clone(result.Solution)
		if e.Remark, err = b.level(ctx, r.Puzzle); errors.Is(err, context.DeadlineExceeded) {
			verdict = sudoku.TimedOut
		} else if err != nil {
			return "", err
		}
	}
	if e.Label == e.Remark { // as when the file states the level
		e.Label = ""
	}
	b.entries = append(b.entries, e)
	return verdict, nil
}

var remarks = map[sudoku.Verdict]string{
	sudoku.Multiple:   "several solutions",
	sudoku.NoSolution: "no solution",
	sudoku.Invalid:    "clashing clues",
	sudoku.TimedOut:   "not solved in time",
}

// level returns the name of a unique puzzle's level, or nothing if it has none.
func (b *Booklet) level(ctx context.Context, p sudoku.Puzzle) (string, error) {
	if logic.Supports(p) != nil {
		return "", nil
	}
	// The last level takes in all that is harder, so the slowest techniques need not be tried.
	lowest, _ := logic.Extreme.Range()
	difficulty, err := b.rater.RateUpTo(ctx, p, lowest-1)
	switch {
	case errors.Is(err, logic.ErrTooHard):
		return logic.Extreme.String(), nil
	case err != nil:
		return "", err
	}
	return difficulty.Level().String(), nil
}

func (b *Booklet) printable(text string) string {
	printable := b.glyphs.printable(text)
	if printable != text {
		b.garbled++
	}
	return printable
}

// Notes lists, a short phrase each, what to look at before printing.
func (b *Booklet) Notes() (notes []string) {
	if b.unanswered > 0 {
		notes = append(notes, fmt.Sprintf("puzzles not known to be unique, and so without an answer: %d", b.unanswered))
	}
	if b.garbled > 0 {
		notes = append(notes, fmt.Sprintf("captions with \"?\" for a character that the font lacks: %d", b.garbled))
	}
	return notes
}

// Write writes the booklet as a PDF file.
func (b *Booklet) Write(out io.Writer) error {
	if len(b.entries) == 0 {
		return format.ErrNoPuzzle
	}
	d := newDocument(b.settings)
	puzzles, answers := draw.PerPage(b.entries)
	if puzzles = cmp.Or(b.settings.PerPage, puzzles); b.longestProse > proseOnPage/puzzles/2 {
		puzzles = 1
	}
	if d.addPages("", b.entries, puzzles); !b.settings.NoAnswers {
		solved := slices.Clone(b.entries)
		for i := range solved {
			solved[i].IsAnswer, solved[i].Legend = true, ""
		}
		d.addPages("Answers", solved, answers)
	}
	return d.file.Output(out)
}
