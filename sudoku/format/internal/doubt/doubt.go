// Package doubt judges the parts of a record that are neither its puzzle nor a
// solution. A part is unread unless it is a label or is known to be harmless.
//
// The value comes first: text that names cells is unread under any name, and an
// empty value under none. The name settles only what the value leaves open.
package doubt

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/token"
)

// A Part is something in a record that may be a rule, and was not applied.
type Part struct {
	// Name is that of its field, or else says what it is.
	Name string
	// Text is the part as it was written. It is empty if that could not be kept.
	Text string
	// IsProse tells words for a person from drawings, lists and switches.
	IsProse bool
}

// Parts are the unread parts of one record, in order.
type Parts []Part

// MaxParts keeps a file from filling memory with them.
const MaxParts = 100

// With returns p and those of some parts that it lacks. It leaves p as it is, since records share them.
func (p Parts) With(parts ...Part) Parts {
	for _, part := range parts {
		if len(p) >= MaxParts {
			part = Part{Name: "more"}
		}
		if !slices.Contains(p, part) {
			p = append(p[:len(p):len(p)], part)
		}
	}
	return p
}

// Names returns the name of each part, once.
func (p Parts) Names() (names []string) {
	for _, part := range p {
		if !slices.Contains(names, part.Name) {
			names = append(names, part.Name)
		}
	}
	return names
}

// Prose returns the parts as one text, a line for each. Those that are no prose come after their names.
func (p Parts) Prose() string {
	lines := make([]string, len(p))
	for i, part := range p {
		if lines[i] = part.Text; !part.IsProse {
			lines[i] = part.Name + ": " + part.Text
		}
	}
	return strings.Join(lines, "\n")
}

// A Heading is what the name of a field says about rules.
type Heading uint8

const (
	Plain   Heading = iota
	Facts           // statements about the puzzle, such as its rating or that it is unique
	Kind            // its value may name a variant, as in "type": "killer"
	Rules           // it announces rules
	Variant         // it is the name of a rule
)

// HeadingOf takes the words of a name, in lower case.
func HeadingOf(words []string) Heading {
	has := func(list wordList) bool { return slices.ContainsFunc(words, list.has) }
	switch {
	case len(words) == 0:
		return Plain
	case namesVariant(words) && !slices.ContainsFunc(words, isSymmetry):
		return Variant
	case has(announcements):
		return Rules
	case kinds.has(words[len(words)-1]):
		return Kind
	case has(facts) || slices.ContainsFunc(words, isSymmetry):
		return Facts
	}
	return Plain
}

func isSymmetry(word string) bool { return strings.HasPrefix(word, "symmetr") }

// A Content is the most that a value holds. That of a list or an object is the greatest of its members'.
type Content uint8

const (
	Nothing Content = iota
	Words           // that could go with normal rules
	Label           // other plain text
	Numbers
	Unread
)

// OfText judges a string, a number or a switch under a heading.
func (h Heading) OfText(text string) Content {
	switch text = strings.TrimSpace(text); {
	case IsUnset(text):
		return Nothing
	case isNumber(text):
		if h == Variant && strings.TrimSuffix(text, ".0") == "1" {
			return Unread
		}
		return Numbers
	case IsTrue(text):
		return h.unlessFact(Label)
	case h < Kind && token.IsLetter(rune(text[0])) && !MayStateRule(text):
		return Label // as most are
	case NamesCells(text), h == Kind && NamesVariant(text):
		return Unread
	case h >= Rules && (isList(text) || strings.ContainsAny(text, "[{") || !IsStock(text)):
		return Unread
	case h >= Rules:
		return Words
	case isList(text):
		return h.unlessFact(Label)
	case InProse(text):
		return Unread
	}
	return Label
}

// OfList judges a list or an object by what its members hold. Numbers in it
// could be the clues of any rule, so only plain words make it a label.
func (h Heading) OfList(members Content) Content {
	switch {
	case members == Numbers && h == Kind:
		return Label
	case members == Numbers:
		return h.unlessFact(Label)
	case members == Label && h >= Rules:
		return Unread
	}
	return members
}

func (h Heading) unlessFact(content Content) Content {
	if h == Facts {
		return content
	}
	return Unread
}

// IsUnset reports whether a value says that its field does not apply.
func IsUnset(text string) bool {
	var lower [len("false")]byte
	if len(text) > len(lower) {
		return false
	}
	for i := range len(text) {
		if lower[i] = text[i]; token.IsUpper(rune(text[i])) {
			lower[i] += 'a' - 'A'
		}
	}
	switch string(lower[:len(text)]) {
	case "", "0", "0.0", "false", "no", "n", "off", "null", "none", "nil", "nan", "na", "n/a", "-", "[]", "{}":
		return true
	}
	return false
}

// IsTrue reports whether a value is a switch that is on.
func IsTrue(text string) bool {
	return len(text) <= len("true") && (strings.EqualFold(text, "true") || strings.EqualFold(text, "yes") || strings.EqualFold(text, "on"))
}
