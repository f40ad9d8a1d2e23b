package model

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/cover"
	"example.com/exactcover/internal/textio"
)

// maxDrawingBytes is the greatest size of a file that draws a board or pieces.
const maxDrawingBytes = 4 << 20

// gapMarks stand for no cell, in a drawing that also has another mark.
const gapMarks = ".-_0·"

// layerBreak, on a line of its own, parts the layers of a drawing.
const layerBreak = "/"

func isLayerBreak(row string) bool { return strings.Trim(row, " \t,;") == layerBreak }

// DrawingSettings control [ReadBoard] and [ReadPieces]. The zero value is the default.
type DrawingSettings struct {
	Name string // of the file, for messages
	// CellMarks are the characters that stand for cells. By default that is the
	// drawing's one mark other than the blank and ".", "-", "_" or "0", or else
	// its only mark.
	CellMarks string
	// Encoding is needed only for text that is neither UTF-8 nor marked.
	Encoding string
}

// ReadBoard reads a board drawn a character to a cell, with or without blanks
// between the columns, or saved from a spreadsheet.
// Lines that start with "|" or "//" are comments.
func ReadBoard(r io.Reader, settings DrawingSettings) (Shape, error) {
	layers, err := ReadLayers(r, settings)
	if err != nil {
		return nil, err
	}
	if len(layers) > 1 {
		return nil, fmt.Errorf("the board has %d layers: read it with ReadLayers", len(layers))
	}
	return layers[0], nil
}

// ReadLayers is like [ReadBoard], for a board that may have layers, with a line
// "/" between one and the next.
func ReadLayers(r io.Reader, settings DrawingSettings) ([]Shape, error) {
	drawings, err := readDrawings(r, settings)
	if err != nil {
		return nil, err
	}
	if len(drawings) > 1 {
		return nil, drawings[1].errorAt(0, 0, `a second drawing: draw an empty row with dots, and part layers with a line "/"`)
	}
	return drawings[0].layers()
}

// ReadPieces reads drawings like that of [ReadLayers], parted by blank lines. A
// line such as "hook:", "hook: 2", "hook: 0-3" or "hook: any" above a drawing
// gives its name and its number of copies.
func ReadPieces(r io.Reader, settings DrawingSettings) ([]Piece, error) {
	drawings, err := readDrawings(r, settings)
	if err != nil {
		return nil, err
	}
	pieces := make([]Piece, len(drawings))
	for i, d := range drawings {
		if pieces[i], err = d.piece("p" + strconv.Itoa(i+1)); err != nil {
			return nil, err
		}
	}
	return pieces, checkNamesDiffer(pieces)
}

// A drawing is a run of lines that are not blank.
type drawing struct {
	DrawingSettings
	rows  []string
	lines []int // the number of each row's line
}

func readDrawings(r io.Reader, settings DrawingSettings) ([]drawing, error) {
	input, err := textio.NewReader(r, textio.Encoding(settings.Encoding), maxDrawingBytes)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(input, maxDrawingBytes+1))
	if err != nil {
		return nil, err
	}
	whole := drawing{DrawingSettings: settings, lines: []int{1}}
	if len(text) > maxDrawingBytes {
		return nil, whole.errorAt(0, 0, "the file is larger than %d MiB, which is the limit", maxDrawingBytes>>20)
	}
	var drawings []drawing
	inDrawing, afterBreak := false, false
	for i, row := range strings.Split(string(text), "\n") {
		trimmed := strings.TrimSpace(row)
		if strings.HasPrefix(trimmed, "|") || strings.HasPrefix(trimmed, "//") || trimmed == "" && afterBreak {
			continue
		}
		afterBreak = isLayerBreak(row) && len(drawings) > 0
		if trimmed != "" && !afterBreak && (!inDrawing || strings.Contains(row, ":")) {
			drawings = append(drawings, drawing{DrawingSettings: settings})
		}
		if inDrawing = trimmed != ""; inDrawing {
			last := &drawings[len(drawings)-1]
			last.rows, last.lines = append(last.rows, row), append(last.lines, i+1)
		}
	}
	if len(drawings) == 0 {
		return nil, whole.errorAt(0, 0, "nothing is drawn here")
	}
	return drawings, nil
}

func (d drawing) errorAt(row, column int, format string, args ...any) error {
	return &cover.SyntaxError{File: d.Name, Line: d.lines[row], Column: column + 1, Cause: fmt.Sprintf(format, args...)}
}

func (d drawing) piece(defaultName string) (piece Piece, err error) {
	piece.Name = defaultName
	if name, copies, titled := strings.Cut(d.rows[0], ":"); titled {
		piece.Name = strings.Join(strings.Fields(name), "_")
		if piece.Name == "" || len(d.rows) == 1 || strings.ContainsFunc(piece.Name, unfitForName) {
			return piece, d.errorAt(0, 0, `a title is a printable name without "|", and ":", right above a drawing`)
		}
		if piece.Copies, err = parseCopies(strings.TrimSpace(copies)); err != nil {
			return piece, d.errorAt(0, len([]rune(name))+1, "%v", err)
		}
		d.rows, d.lines = d.rows[1:], d.lines[1:]
	}
	layers, err := d.layers()
	if err != nil {
		return piece, err
	}
	if piece.Shape, piece.Above = bottomAndAbove(layers); !piece.solid().connected() {
		err = d.errorAt(0, 0, "the piece falls apart: draw pieces one below another, with a blank line between")
	}
	return piece, err
}

func unfitForName(r rune) bool { return r == '|' || r == utf8.RuneError || !unicode.IsGraphic(r) }

func (d drawing) layers() ([]Shape, error) {
	d = d.withoutSeparators()
	marks := d.CellMarks
	if marks == "" {
		mark, err := d.cellMark()
		if err != nil {
			return nil, err
		}
		marks = string(mark)
	}
	layers := d.cellsMarked(marks)
	body := stack(bottomAndAbove(layers))
	if len(body) == 0 {
		return nil, d.errorAt(0, 0, "the drawing has no cell marked %q", marks)
	}
	if body.isTooLarge() {
		return nil, d.errorAt(0, 0, "the drawing spans more than %d cells, which is the limit", maxCells)
	}
	return layers, d.checkTabs()
}

// partsLayers reports whether a row is a layer break, and not a row of one cell marked so.
func (d drawing) partsLayers(row string) bool {
	return isLayerBreak(row) && !strings.Contains(d.rows[0], layerBreak) && !strings.Contains(d.CellMarks, layerBreak)
}

// withoutSeparators turns a drawing saved from a spreadsheet into a plain one.
func (d drawing) withoutSeparators() drawing {
	separator := strings.IndexAny(d.rows[0], ",;\t")
	if separator < 0 || strings.Contains(d.CellMarks, d.rows[0][separator:separator+1]) {
		return d
	}
	rows := make([]string, len(d.rows))
	for i, row := range d.rows {
		var marks strings.Builder
		for cell := range strings.SplitSeq(row, d.rows[0][separator:separator+1]) {
			if cell = strings.Trim(cell, ` "`); utf8.RuneCountInString(cell) > 1 {
				return d
			}
			marks.WriteString(cmp.Or(cell, " "))
		}
		rows[i] = marks.String()
	}
	d.rows = rows
	return d
}

// checkTabs refuses tabs that line up the marks: their width is anyone's guess.
func (d drawing) checkTabs() error {
	for i, row := range d.rows {
		if column := slices.Index([]rune(strings.TrimRightFunc(row, unicode.IsSpace)), '\t'); column >= 0 {
			return d.errorAt(i, column, "a tab: line the cells up with blanks or dots")
		}
	}
	return nil
}

// cellMark works out which character stands for a cell.
func (d drawing) cellMark() (rune, error) {
	var cell, gap rune
	for i, row := range d.rows {
		if d.partsLayers(row) {
			continue
		}
		for column, mark := range []rune(row) {
			seen := &cell
			if strings.ContainsRune(gapMarks, mark) {
				seen = &gap
			}
			switch {
			case unicode.IsSpace(mark):
			case !unicode.IsGraphic(mark):
				return 0, d.errorAt(i, column, "%q is no mark: this is not a drawing", mark)
			case *seen != 0 && *seen != mark:
				return 0, d.errorAt(i, column, "both %q and %q are drawn: say which marks are cells with --cells", *seen, mark)
			default:
				*seen = mark
			}
		}
	}
	if cell == 0 {
		return gap, nil
	}
	return cell, nil
}

// cellsMarked returns the cells of each layer.
func (d drawing) cellsMarked(marks string) []Shape {
	layers, top := []Shape{nil}, 0
	var inked [2]bool // whether the even and the odd columns hold any mark
	for i, row := range d.rows {
		if d.partsLayers(row) {
			layers, top = append(layers, nil), i+1
			continue
		}
		for column, mark := range []rune(row) {
			inked[column%2] = inked[column%2] || !unicode.IsSpace(mark)
			if strings.ContainsRune(marks, mark) {
				layers[len(layers)-1] = append(layers[len(layers)-1], Cell{i - top, column})
			}
		}
	}
	if spaced := inked[0] != inked[1]; spaced {
		for _, shape := range layers {
			for i := range shape {
				shape[i].Column /= 2
			}
		}
	}
	return layers
}
