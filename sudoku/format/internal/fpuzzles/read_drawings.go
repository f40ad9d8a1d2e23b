package fpuzzles

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/token"
	"example.com/exactcover/sudoku/rule"
)

// An applied is an object that has become a rule.
type applied struct {
	key string
	object
}

// drawnKeys are those of the rules that f-puzzles itself does not show, so that tools repeat them as drawings.
var drawnKeys = []string{"renban", "whispers", "regionsumline", "entropicline", "modularline", "zipperline", "nabner",
	"doublearrow", "slowthermometer", "lockout", "rowindexer", "columnindexer", "boxindexer", "xsum", "skyscraper"}

// readDrawings leaves unread those of the present key that are not known to be harmless.
func (r *reader) readDrawings() {
	var unread []json.RawMessage
	for _, text := range decode[[]json.RawMessage](r) {
		var o object
		if json.Unmarshal(text, &o) != nil || !(r.key == "cage" && r.readCage(o)) && !r.repeatsRule(o) {
			unread = append(unread, text)
		}
	}
	if unread != nil {
		text, _ := json.Marshal(unread) // they were valid
		r.Unread = r.Unread.With(doubt.Part{Name: r.key, Text: string(text)})
	}
}

// leaveUnread is for a clue of the present key that says too little to be a rule.
func (r *reader) leaveUnread(o object) {
	text, _ := json.Marshal([]object{o}) // plain data
	r.Unread = r.Unread.With(doubt.Part{Name: r.key, Text: string(text)})
}

// isList reports whether a part is a list of drawings, which can be written back.
func isList(part doubt.Part) bool {
	return slices.Contains(drawingKeys, part.Name) && !part.IsProse &&
		strings.HasPrefix(part.Text, "[{") && strings.Contains(part.Text, `"R`)
}

// metadataCage is how SudokuPad hides a remark in a file: "solution: 1234...".
var metadataCage = token.Pattern(`(?s)^(solution|title|author|rules|source|msg\w+): *(.*)$`)

var digitalRoot = token.Pattern(`^DR[1-9]$`)

// addDigitalRoot says that some cells differ, and that adding the digits of their sum again and again ends at root.
func (r *reader) addDigitalRoot(root int, cells []sudoku.Cell) {
	var sums rule.Or
	for sum := root; sum <= len(cells)*r.Size; sum += 9 {
		sums.Rules = append(sums.Rules, rule.Sum{Sum: sum, Cells: cells})
	}
	r.Add(rule.Cage{Cells: cells})
	r.Add(sums)
}

// readCage takes a drawn cage that is a remark, lifts the fog or gives a digital root, and reports whether o is one.
func (r *reader) readCage(o object) bool {
	match := metadataCage().FindStringSubmatch(string(o.Value))
	switch {
	case match == nil && digitalRoot().MatchString(string(o.Value)) && len(o.Cells) > 0 && len(o.Cells) <= r.Size:
		r.addDigitalRoot(int(o.Value[len("DR")]-'0'), r.cells(o.Cells))
	case match == nil:
		return strings.EqualFold(string(o.Value), "FOW") || strings.EqualFold(string(o.Value), "FOGLIGHT") || len(o.Cells) == 0 && o.Value == ""
	case match[1] == "solution":
		r.setSolution(match[2])
	case !strings.HasPrefix(match[1], "msg"):
		r.readRemark(match[1], match[2])
	}
	return true
}

// repeatsRule reports whether a drawing lies on rules that are present, of the kind that it names if it names one.
func (r *reader) repeatsRule(o object) bool {
	var lines [][]string
	var cells, ends []string
	for _, a := range r.applied {
		if o.FromConstraint == "" && slices.Contains(drawnKeys, a.key) || o.FromConstraint != "" && isNameOf(o.FromConstraint, a.key) {
			lines, cells = append(lines, a.Lines...), append(append(cells, a.Cell), a.Cells...)
			for _, line := range a.Lines {
				if len(line) > 0 && (a.key == "lockout" || a.key == "doublearrow" || a.key == "slowthermometer") {
					ends = append(ends, line[0], line[len(line)-1])
				}
			}
		}
	}
	if o.FromConstraint != "" {
		ends = append(ends, cells...)
	} else if o.Value != "" || r.key == "cage" {
		return false
	}
	isRule := func(line []string) bool {
		back := slices.Clone(line)
		slices.Reverse(back)
		return slices.ContainsFunc(lines, func(rule []string) bool { return slices.Equal(rule, line) || slices.Equal(rule, back) })
	}
	return len(o.Lines)+len(o.Cells) > 0 && token.All(o.Lines, isRule) && token.All(o.Cells, func(id string) bool { return slices.Contains(ends, id) })
}

// isNameOf reports whether a name like "German Whispers" or "Lockout Line" is that of a key.
func isNameOf(name, key string) bool {
	name = strings.TrimSuffix(strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !token.IsLetter(r) }), ""), "s")
	return name != "" && (strings.Contains(name, strings.TrimSuffix(key, "s")) || strings.HasPrefix(key, name))
}
