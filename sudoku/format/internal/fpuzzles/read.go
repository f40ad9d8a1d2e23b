package fpuzzles

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/format/internal/variant/board"
	"example.com/exactcover/sudoku/rule"
)

var (
	// These keys say nothing about the solutions.
	harmlessKeys = []string{"size", "grid", "highlightConflicts", "disabledlogic", "truecandidatesoptions",
		"successMessage", "msgcorrect", "msgincorrect", "msgvalid", "msginvalid", "msgunknown", "fogofwar", "foglight", "triggereffect"}
	harmlessCellKeys = []string{"centerPencilMarks", "cornerPencilMarks", "candidates", "highlight", "highlightArray"}

	drawingKeys = []string{"line", "circle", "rectangle", "text", "cage"}

	switches = map[string]sudoku.Rule{
		"diagonal+":      rule.Diagonal{Rising: true},
		"diagonal-":      rule.Diagonal{},
		"antiknight":     rule.AntiKnight{},
		"antiking":       rule.AntiKing{},
		"disjointgroups": rule.DisjointSets{},
		"nonconsecutive": rule.StrictWhiteDots{},
	}
	negatives = map[string]sudoku.Rule{"ratio": rule.StrictBlackDots{}, "xv": rule.StrictXV{}}
)

// A reader takes the keys of a document one after another. After a mistake its methods return zeros.
type reader struct {
	board.Document
	field
	regions          [][]sudoku.Cell // if they are not the usual boxes
	minimum, maximum []sudoku.Cell
	original         []sudoku.Cell // for each cell, the one that it is a clone of, or itself
	unknown          []string
	footprints       map[string]footprint
	drawings         fields
}

// Read returns the puzzle of some JSON.
func Read(text string) (board.Document, error) {
	var all fields
	var head struct {
		Size scalar
		Grid [][]fields
	}
	if err := json.Unmarshal([]byte(text), &all); err != nil {
		return board.Document{}, fmt.Errorf("f-puzzles: %w", err)
	}
	if err := json.Unmarshal([]byte(text), &head); err != nil {
		return board.Document{}, fmt.Errorf("f-puzzles: %w", explain(err))
	}
	if head.Grid == nil {
		return board.Document{}, errors.New(`f-puzzles: there is no "grid"`)
	}
	size := len(head.Grid)
	if i := slices.IndexFunc(head.Grid, func(row []fields) bool { return len(row) != size }); i >= 0 {
		return board.Document{}, fmt.Errorf("unsupported shape: the grid has %d rows, but row %d has %d cells", size, i+1, len(head.Grid[i]))
	}
	if head.Size != "" && string(head.Size) != strconv.Itoa(size) {
		return board.Document{}, fmt.Errorf("f-puzzles: the size is %.20q, but the grid has %d rows", head.Size, size)
	}
	b, err := board.New(size)
	if err != nil {
		return board.Document{}, err
	}
	r := reader{Document: board.Document{Board: b}, footprints: map[string]footprint{}}
	for cell := range sudoku.Cell(size * size) {
		r.original = append(r.original, cell)
	}
	r.grid(slices.Concat(head.Grid...))
	for _, r.field = range all {
		if !r.isUnset() && !slices.Contains(harmlessKeys, r.key) {
			r.readKey()
		}
	}
	r.addGathered()
	for _, r.field = range r.drawings {
		r.readDrawings()
	}
	if err := board.Unsupported(r.unknown); err != nil {
		return board.Document{}, err
	}
	return r.Document, b.Err()
}

func (r *reader) readKey() {
	switch whole, isSwitch := switches[r.key]; {
	case isSwitch:
		decode[bool](r)
		if whole == (rule.DisjointSets{}) && r.regions != nil {
			r.AddGroups(board.DisjointSets(r.regions))
		} else {
			r.Add(whole)
		}
	case readers[r.key] != nil:
		for _, o := range decode[[]object](r) {
			readers[r.key](r, o)
			r.tread(o)
		}
	case slices.Contains(drawingKeys, r.key):
		r.drawings = append(r.drawings, r.field) // they may repeat a rule that comes later
	case r.key == "negative":
		for _, name := range decode[[]string](r) {
			if negatives[name] != nil {
				r.Add(negatives[name])
			} else if name != "foglight" {
				r.unknown = append(r.unknown, "negative "+name)
			}
		}
	case r.key == "metadata":
		for _, r.field = range decode[fields](r) {
			r.readMetadata()
		}
	case r.key == "solution":
		r.readSolution()
	case r.value[0] == '[' || r.value[0] == '{' || r.value[0] == 't':
		r.unknown = append(r.unknown, r.key) // a rule is a switch or a list
	default:
		r.readRemark(r.key, string(decode[scalar](r)))
	}
}

// readMetadata takes a key of the object "metadata", where a list or a switch need not be a rule.
func (r *reader) readMetadata() {
	text, heading := string(r.value), doubt.HeadingOf([]string{strings.ToLower(r.key)})
	switch {
	case r.isUnset() || slices.Contains(harmlessKeys, r.key):
	case !strings.ContainsAny(text[:1], "[{t") || r.key == "solution" || switches[r.key] != nil || readers[r.key] != nil:
		r.readKey()
	case heading.OfText(text) == doubt.Unread && (heading >= doubt.Kind || text[0] == 't' || strings.ContainsFunc(text, token.IsDigit)):
		r.Unread = r.Unread.With(doubt.Part{Name: token.CleanLabel(r.key), Text: text})
	}
}

// readRemark takes the title, the rules in prose, or some other text.
func (r *reader) readRemark(name, text string) {
	if name == "title" {
		r.Title = text
	}
	if doubt.HeadingOf([]string{strings.ToLower(name)}).OfText(text) == doubt.Unread {
		r.Unread = r.Unread.With(doubt.Part{Name: token.CleanLabel(name), Text: text, IsProse: true})
	}
}

func (r *reader) failf(format string, args ...any) {
	r.Failf("%s: %s", r.key, fmt.Sprintf(format, args...))
}

// decode returns the value of the present key.
func decode[T any](r *reader) (value T) {
	if err := json.Unmarshal(r.value, &value); err != nil {
		r.failf("%v", explain(err))
	}
	return value
}

// number returns the number in text, or the default if there is no text.
func (r *reader) number(text scalar, byDefault int) int {
	if text == "" {
		return byDefault
	}
	n, err := strconv.ParseUint(string(text), 10, 31)
	if err != nil {
		r.failf("the value %.20q is not a whole number", text)
		return byDefault
	}
	return int(n)
}

func (r *reader) values(numbers ...number) (values []sudoku.Value) {
	for _, text := range numbers {
		if n := r.number(text.scalar, 0); n < 1 || n > r.Size {
			r.failf("%d is not a value from 1 to %d", n, r.Size)
		} else {
			values = append(values, sudoku.Value(n))
		}
	}
	return values
}
