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

// A footprint is where the rules of one key lie. A line is the names of its cells, joined.
type footprint struct {
	lines, cells, ends map[string]bool
	isDrawn            bool // tools repeat these rules as drawings
}

// tread adds an object to the footprint of the present key.
func (r *reader) tread(k kind, o object) {
	f, known := r.footprints[r.key]
	if !known {
		f = footprint{map[string]bool{}, map[string]bool{}, map[string]bool{}, k.drawing != ""}
		r.footprints[r.key] = f
	}
	for _, id := range append(o.Cells, o.Cell) {
		f.cells[id] = true
	}
	for _, line := range o.Lines {
		f.lines[strings.Join(line, "")] = true
		slices.Reverse(line)
		if f.lines[strings.Join(line, "")] = true; len(line) > 0 && (r.key == "lockout" || r.key == "doublearrow" || r.key == "slowthermometer") {
			f.ends[line[0]], f.ends[line[len(line)-1]] = true, true
		}
	}
}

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
	isNamed := o.FromConstraint != ""
	if len(o.Lines)+len(o.Cells) == 0 || !isNamed && (o.Value != "" || r.key == "cage") {
		return false
	}
	for key, f := range r.footprints {
		if (isNamed && isNameOf(o.FromConstraint, key) || !isNamed && f.isDrawn) &&
			token.All(o.Lines, func(line []string) bool { return f.lines[strings.Join(line, "")] }) &&
			token.All(o.Cells, func(id string) bool { return f.ends[id] || isNamed && f.cells[id] }) {
			return true
		}
	}
	return false
}

// isNameOf reports whether a name like "German Whispers" or "Lockout Line" is that of a key.
func isNameOf(name, key string) bool {
	name = strings.TrimSuffix(strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !token.IsLetter(r) }), ""), "s")
	return name != "" && (strings.Contains(name, strings.TrimSuffix(key, "s")) || strings.HasPrefix(key, name))
}
