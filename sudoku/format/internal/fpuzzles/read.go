package fpuzzles

import (
	"cmp"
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
	*board.Board
	field
	regions          [][]sudoku.Cell // if they are not the usual boxes
	minimum, maximum []sudoku.Cell
	clones           []int // a label for each cell
	unknown          []string
	footprints       map[string]footprint
	drawings         fields
}

// Read returns the puzzle of some JSON.
func Read(text string) (*board.Board, error) {
	var all fields
	var head struct {
		Size scalar
		Grid [][]fields
	}
	if err := cmp.Or(json.Unmarshal([]byte(text), &all), json.Unmarshal([]byte(text), &head)); err != nil {
		return nil, fmt.Errorf("f-puzzles: %w", board.Explain(err))
	}
	if head.Grid == nil {
		return nil, errors.New(`f-puzzles: there is no "grid"`)
	}
	size := len(head.Grid)
	if i := slices.IndexFunc(head.Grid, func(row []fields) bool { return len(row) != size }); i >= 0 {
		return nil, fmt.Errorf("unsupported shape: the grid has %d rows, but row %d has %d cells", size, i+1, len(head.Grid[i]))
	}
	if head.Size != "" && string(head.Size) != strconv.Itoa(size) {
		return nil, fmt.Errorf("f-puzzles: the size is %.20q, but the grid has %d rows", head.Size, size)
	}
	b, err := board.New(size)
	if err != nil {
		return nil, err
	}
	r := reader{Board: b, clones: board.Apart(size * size), footprints: map[string]footprint{}}
	r.grid(slices.Concat(head.Grid...))
	for _, f := range all {
		if r.at(f); !r.isUnset() && !slices.Contains(harmlessKeys, r.key) {
			r.readKey()
		}
	}
	r.addGathered()
	for _, f := range r.drawings {
		r.at(f)
		r.readDrawings()
	}
	return b, board.Unsupported(r.unknown)
}

// at makes f the present key.
func (r *reader) at(f field) { r.field, r.Where = f, f.key }

func (r *reader) readKey() {
	k, listsRules := kindOf(r.key, r.Size)
	switch whole, isSwitch := switches[r.key]; {
	case isSwitch:
		decode[bool](r)
		if whole == (rule.DisjointSets{}) && r.regions != nil {
			r.AddGroups(board.DisjointSets(r.regions))
		} else {
			r.Add(whole)
		}
	case listsRules:
		for _, o := range decode[[]object](r) {
			r.readObject(k, o)
			r.tread(k, o)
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
		for _, f := range decode[fields](r) {
			r.at(f)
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
	case !strings.ContainsAny(text[:1], "[{t") || r.key == "solution" || isRuleKey(r.key):
		r.readKey()
	case heading.OfText(text) == doubt.Unread && (heading >= doubt.Kind || text[0] == 't' || strings.ContainsFunc(text, token.IsDigit)):
		r.Unread = r.Unread.With(doubt.Part{Name: token.CleanLabel(r.key), Text: text})
	}
}

// readRemark takes the title, the rules in prose, or some other text.
func (r *reader) readRemark(name, text string) {
	if name == "title" {
		r.Label = text
	}
	if doubt.HeadingOf([]string{strings.ToLower(name)}).OfText(text) == doubt.Unread {
		r.Unread = r.Unread.With(doubt.Part{Name: token.CleanLabel(name), Text: text, IsProse: true})
	}
}

// decode returns the value of the present key.
func decode[T any](r *reader) (value T) {
	if err := json.Unmarshal(r.value, &value); err != nil {
		r.Failf("%v", board.Explain(err))
	}
	return value
}

// number returns the number in text, or 0 if there is no text.
func (r *reader) number(text scalar) int {
	n, err := strconv.ParseUint(cmp.Or(string(text), "0"), 10, 31)
	if err != nil {
		r.Failf("the value %.20q is not a whole number", text)
	}
	return int(n)
}

func (r *reader) values(numbers ...number) (values []sudoku.Value) {
	for _, text := range numbers {
		values = append(values, r.Values(r.number(text.scalar))...)
	}
	return values
}

func isRuleKey(key string) bool {
	_, listsRules := kindOf(key, 0)
	return listsRules || switches[key] != nil
}
