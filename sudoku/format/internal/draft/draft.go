// Package draft defines what the parsers hand to package symbols: the cells of a
// grid as they were written. It also finds the grid in one field of a record, and
// chooses among several fields by their names.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/killer"
	"example.com/exactcover/sudoku/format/internal/plain"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant"
	"example.com/exactcover/sudoku/format/internal/variant/board"
)

// The sizes that matter to a notation.
const (
	MinCells      = sudoku.MinSize * sudoku.MinSize
	ClassicSize   = 9
	ClassicCells  = ClassicSize * ClassicSize
	HexSize       = 16
	LongestRow    = sudoku.MaxSize + 8 // so that a grid just too large is told so
	MaxSymbolSize = 25                 // the largest grid that is written a character to a cell
)

// The limits of reading.
const (
	// MaxBytes bounds a line, a grid, a string or an XML element.
	MaxBytes = 1 << 20
	// MaxLines bounds a quoted field, and the lines that are held before grids that touch are cut apart.
	MaxLines = 400
	// MaxFields bounds the columns of a table, and the values of an array that is no list of puzzles.
	MaxFields = 1 << 16
)

// CluesMark is the comment after a line of clues that would pass for a map of regions, or for a solution.
const CluesMark = "givens"

var (
	ErrAmbiguous = errors.New("ambiguous")
	ErrLimit     = board.ErrLimit
	ErrTooLong   = fmt.Errorf("%w: a record is longer than %d MiB", ErrLimit, MaxBytes>>20)
	ErrTooMany   = fmt.Errorf("%w: a record has more than %d columns or fields", ErrLimit, MaxFields)
)

// A Line is a line of the input.
type Line struct {
	Number int
	Text   string // normalized
	Raw    string // as written
}

// A Draft is a grid as it was written, before its symbols have a meaning.
type Draft struct {
	// Line is where it starts. FaultLine is set if Err is about a later one.
	Line, FaultLine int
	Label           string
	// Raw is its text, if it is a whole line or a row of a table.
	Raw string

	// Cells has a token for each cell, or for each candidate of a sukaku.
	Cells []string
	// Digits stands in for Cells if they are 81 digits and dots.
	Digits string
	// Variant stands in for Cells if the text is in a notation with rules.
	Variant string
	// Rules are further texts in such a notation, and Cages those of a killer. With the cells they are one puzzle.
	Rules []string
	Cages []killer.Cage
	// IsPiece says that Variant is a line of ISS text, which may be only a part of its puzzle.
	IsPiece bool
	// Oblong has the rows of a grid whose only fault is that it is not square. ISS text may yet give it a board.
	Oblong []Row
	// Run is the text, if it was one word with a character to a cell.
	Run string
	// IsUndecoded says that its text has bytes which are not UTF-8.
	IsUndecoded bool
	// HasRows tells a grid from a single line. Only rows may hold lists of candidates.
	HasRows bool
	// IsClues says that the file calls it a puzzle, so that it is no map of regions, however it looks.
	IsClues bool

	// Layout and Alphabet are what the file says about them.
	Layout   sudoku.Layout
	Alphabet Alphabet
	// Stated is the solutions that the record gives, which may be faulty.
	Stated []*Draft
	// Played is the position of a saved game.
	Played *Draft
	// Deleted is the candidates that a player has ruled out, each as a digit, a row and a column.
	Deleted string
	// Columns are the record's other named fields.
	Columns []Column
	// Unread is what else the record holds that may be a rule.
	Unread doubt.Parts

	Notes []string
	Err   error
}

// A Column is a named field of a record, beside its puzzle and its shape.
type Column struct {
	Name, Text string
	// IsJSON says that Text is a list or an object as it was written.
	IsJSON bool
	Use    Use
}

// A Use is what has become of a column.
type Use uint8

const (
	Unused Use = iota
	AsLabel
	AsSolution
)

// Faulty returns the draft of a record that cannot be read.
func Faulty(line int, format string, args ...any) *Draft {
	return &Draft{Line: line, Err: fmt.Errorf(format, args...)}
}

// Count returns the number of cells.
func (d *Draft) Count() int { return len(d.Digits) + len(d.Cells) }

// Tokens returns the text of each cell.
func (d *Draft) Tokens() []string {
	if d.Digits != "" {
		return token.Characters(d.Digits)
	}
	return d.Cells
}

// IsFull reports whether d could be a solution.
func (d *Draft) IsFull() bool {
	if d.Digits != "" {
		return !strings.Contains(d.Digits, ".") && !strings.Contains(d.Digits, "0")
	}
	if cells := d.AsSamurai(); cells != nil {
		return d.Err == nil && !slices.ContainsFunc(cells, token.IsBlank)
	}
	size := Side(len(d.Cells))
	for i, cell := range d.Cells {
		if !token.IsBlank(cell) {
			if len(cell) > 1 && size <= ClassicSize && token.IsCandidates(cell, size) {
				return false
			}
			continue
		}
		// 0 and X are values in some alphabets, and then occur once in each row.
		if size <= ClassicSize || !token.IsAlphanumeric(cell) || slices.Index(d.Cells, cell) == i && token.Copies(d.Cells, cell) != size {
			return false
		}
	}
	return d.Err == nil && size > 0 && size*size == len(d.Cells)
}

// isCopyOf reports whether two drafts have the same clues.
func (d *Draft) isCopyOf(other *Draft) bool {
	return d.Variant == other.Variant && slices.EqualFunc(d.Tokens(), other.Tokens(), func(a, b string) bool { return a == b || token.IsBlank(a) && token.IsBlank(b) })
}

// Completes reports whether d is a full grid that keeps the clues of a puzzle.
func (d *Draft) Completes(puzzle *Draft) bool {
	return d.IsFull() && slices.EqualFunc(puzzle.Tokens(), d.Tokens(), func(clue, v string) bool { return clue == v || token.IsBlank(clue) })
}

// Solves reports whether d has no blank, on the board of some text in a notation with rules.
func (d *Draft) Solves(text string) bool {
	if !variant.StatesBoard(text) {
		return d.IsFull()
	}
	hasZero := strings.Contains(text, "~0-")
	return d.Err == nil && d.Count() > 0 && !slices.ContainsFunc(d.Tokens(), func(cell string) bool { return token.IsBlank(cell) && !(hasZero && cell == "0") })
}

// Fits reports whether d has a cell for each of a puzzle, which may be a sukaku.
func (d *Draft) Fits(puzzle *Draft) bool {
	return puzzle.Count() == d.Count() || puzzle.Count() == d.Count()*min(Side(d.Count()), sudoku.MaxSize) || puzzle.Variant != "" ||
		puzzle.AsSamurai() != nil && d.AsSamurai() != nil
}

// Side returns the least side of a square that holds so many cells.
func Side(cells int) int { return int(math.Ceil(math.Sqrt(float64(cells)))) }

func IsSquare(n int) bool { return Side(n)*Side(n) == n }

// SukakuSize returns the size of the sukaku that has so many places, or 0.
func SukakuSize(places int) int {
	size := int(math.Round(math.Cbrt(float64(places))))
	if size < sudoku.MinSize || size > sudoku.MaxSize || size*size*size != places {
		return 0
	}
	return size
}

// HasSize reports whether a layout gives the size of its grid.
func HasSize(l sudoku.Layout) bool { return l.Regions != nil || l.BoxRows != 0 || l.BoxCols != 0 }

// A Row is the cells of a line of a drawing, or of an inner array.
type Row struct {
	Line  int
	Cells []string
}

// TakeBoard makes a grid that is not square a whole one, if one of its rules gives it that shape.
func (d *Draft) TakeBoard() {
	if d.Oblong == nil {
		return
	}
	shape := fmt.Sprintf(".Shape~%dx%d", len(d.Oblong), len(d.Oblong[0].Cells))
	if slices.ContainsFunc(d.Rules, func(text string) bool { return strings.Contains(text, shape) }) {
		d.Cells, d.Err, d.Oblong = CellsOf(d.Oblong), nil, nil
	}
}

// Width returns the commonest number of cells in a row, or the greatest of those.
func Width(rows []Row) (best int) {
	if len(rows) > 0 && token.All(rows, func(r Row) bool { return len(r.Cells) == len(rows[0].Cells) }) {
		return len(rows[0].Cells)
	}
	counts := map[int]int{}
	for _, r := range rows {
		if width := len(r.Cells); width > 0 {
			if counts[width]++; counts[width] > counts[best] || counts[width] == counts[best] && width > best {
				best = width
			}
		}
	}
	return best
}

// RowsAsPuzzles reads each row as a small puzzle, or returns nil if the symbols show a large grid.
func (h *Hints) RowsAsPuzzles(rows []Row, width int) (puzzles []*Draft) {
	size := Side(width)
	if size*size != width || size < sudoku.MinSize || !h.IsSize(size) || h.Notation == Grid || h.Notation == Pencilmarks {
		return nil
	}
	fitting := token.Count(rows, func(r Row) bool { return len(r.Cells) != width || h.Size != 0 || fitsSize(r.Cells, size) })
	if fitting < len(rows) && (len(rows)%width == 0 || 2*fitting <= len(rows)) {
		return nil
	}
	for _, r := range rows {
		puzzles = append(puzzles, &Draft{Line: r.Line, Cells: r.Cells})
	}
	if len(rows)%width == 0 {
		h.NoteIfRow(puzzles[0])
	}
	return puzzles
}

// NoteIfRow says so of a small puzzle that is written as the row of a large grid would be.
func (h *Hints) NoteIfRow(d *Draft) {
	const note = "lines of %d cells read as %dx%[2]d puzzles (for rows of a %[1]dx%[1]d, use --format grid)"
	cells := d.Count()
	isRow := cells == MinCells || cells <= sudoku.MaxSize && d.Run == "" && d.Variant == "" && h.IsWhole(d) && !d.HasRows
	if isRow && h.Size == 0 && h.Notation != Lines {
		d.Notes = append(d.Notes, fmt.Sprintf(note, cells, Side(cells)))
	}
}

// Square returns the grid that has these rows. It is faulty unless there are width of them, each that long.
func Square(rows []Row, width int) *Draft {
	d := &Draft{Line: rows[0].Line, HasRows: true}
	if i := slices.IndexFunc(rows, func(r Row) bool { return len(r.Cells) != width }); i >= 0 && len(rows) > 2 {
		d.FaultLine, d.Err = rows[i].Line, fmt.Errorf("row %d has %s, not %d", i+1, token.Plural(len(rows[i].Cells), "cell"), width)
	} else if len(rows) != width || i >= 0 {
		d.Err = fmt.Errorf("not a square grid: %s of %s", token.Plural(len(rows), "row"), token.Plural(width, "cell"))
		if len(rows) >= sudoku.MinSize && width >= 2*len(rows) {
			d.Err = fmt.Errorf("%w; if these are grids side by side, put them one under another", d.Err)
		}
		if i < 0 && max(len(rows), width) <= sudoku.MaxRuleSize {
			d.Oblong = rows
		}
	} else if d.Digits = digitsOf(rows); d.Digits == "" {
		d.Cells = CellsOf(rows)
	}
	return d
}

// digitsOf returns the cells of a square if they are 81 digits with one kind of blank, or else "".
func digitsOf(rows []Row) string {
	text := make([]byte, 0, ClassicCells)
	for _, r := range rows {
		for _, cell := range r.Cells {
			if len(cell) != 1 {
				return ""
			}
			text = append(text, cell[0])
		}
	}
	if digits := string(text); plain.IsClues(digits) && !(strings.Contains(digits, "0") && strings.Contains(digits, ".")) {
		return digits
	}
	return ""
}

// CellsOf returns the cells of some rows, one after another.
func CellsOf(rows []Row) []string {
	cells := make([]string, 0, len(rows)*len(rows[0].Cells))
	for _, r := range rows {
		cells = append(cells, r.Cells...)
	}
	return cells
}

// IsPlain reports whether d is a classic puzzle in digits, with nothing beside it but a label and a solution.
func (d *Draft) IsPlain() bool {
	isDigit := func(cell string) bool { return cell == "." || len(cell) == 1 && token.IsNumber(cell) }
	return d.Count() == ClassicCells && token.All(d.Cells, isDigit) && len(d.Stated) <= 1 &&
		d.Rules == nil && d.Played == nil && d.Deleted == "" && d.Notes == nil && d.IsUndescribed()
}

// IsUndescribed reports whether [Hints.Describe] has given d no more than the boxes of a classic puzzle.
func (d *Draft) IsUndescribed() bool {
	l := d.Layout
	hasShape := l.Regions != nil || l.Diagonal || l.Windoku || cmp.Or(l.BoxRows, 3) != 3 || cmp.Or(l.BoxCols, 3) != 3
	return d.Err == nil && !hasShape && d.Alphabet == Canonical && d.Cages == nil && d.Unread == nil
}
