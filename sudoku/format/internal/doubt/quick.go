package doubt

import (
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/token"
)

// These tests spare most labels the patterns and the lists. Each takes one pass, and errs on the side of doubt.

// MayStateRule is false of most text for which [InProse] is, and true of all for which that is true.
func MayStateRule[Text string | []byte](text Text) bool {
	words, hasDemand := 0, false
	for start, end := 0, 1; start < len(text); start, end = end, end+1 {
		c := text[start]
		if !isAlphanumeric(c) {
			// A place like (1, 2), or an item of ISS text.
			if end < len(text) && (c == '(' && isDigit(text[end]) || c == '.' && token.IsUpper(rune(text[end]))) {
				return true
			} else if c > '~' || '<' <= c && c <= '>' || c == '+' {
				words++ // it may be one
			}
			continue
		}
		for end < len(text) && isAlphanumeric(text[end]) {
			end++
		}
		word := text[start:end]
		if words++; len(word) > 1 && isDigit(word[1]) && (c|0x20 == 'r' || len(word) == 2 && 'A' <= c && c <= 'I') {
			return true // the name of a cell
		} else if len(word) < 3 {
			continue
		}
		switch start := [...]byte{c | 0x20, word[1] | 0x20, word[2] | 0x20}; string(start[:]) {
		case "rul", "row":
			return true
		case "con":
			if len(word) >= len("constraint") {
				return true
			}
			fallthrough
		case "mus", "can", "dif", "sum", "add", "inc", "app", "als", "sol":
			hasDemand = hasDemand || len(word) == len("can") || demands.has(strings.ToLower(string(word)))
		}
	}
	return hasDemand && words >= shortestRule
}

// IsPlain reports whether a field is sure to be a label under the headings [Plain] and [Facts], with nothing in it to decode.
func IsPlain[Text string | []byte](text Text) bool {
	var has class
	for i := range len(text) {
		has |= classes[text[i]]
	}
	if has&^(hex|joiner) == 0 {
		return true // a number, a date or an id
	}
	isWord := token.IsLetter(rune(text[0]))
	mayBeSolo := len(text) < 3 || text[1] == 'x' || text[1] == 'j' || text[2] == 'x' || text[2] == 'j'
	return has&other == 0 && (has&gap == 0 || isWord) && (has&colon == 0 || !mayBeSolo) &&
		!(len(text) <= len("true") && isWord && IsTrue(string(text))) && !MayStateRule(text)
}

// A class is a set of the kinds of byte. A table of them has no branch, which the digits and letters of an id would defeat.
type class uint8

const (
	hex class = 1 << iota // in lower case
	letter
	joiner
	gap // between words, but after a number it could make a list
	colon
	other
)

var classes = func() (classes [256]class) {
	copy(classes[:], slices.Repeat([]class{other}, len(classes)))
	for kind, chars := range []string{"0123456789abcdef", "ghijklmnopqrstuvwxyz" + token.Alphanumerics[10:], "._-/", " ", ":"} {
		for _, c := range chars {
			classes[c] = 1 << kind
		}
	}
	return classes
}()

func isAlphanumeric(c byte) bool { return classes[c] <= letter }

func isDigit(c byte) bool { return c-'0' < 10 }

// IsDecimal reports whether text is a number like 12 or 7.25.
func IsDecimal[Text string | []byte](text Text) bool {
	points := 0
	for i := range len(text) {
		if text[i] == '.' && i > 0 && i < len(text)-1 {
			points++
		} else if !isDigit(text[i]) {
			return false
		}
	}
	return len(text) > 0 && points <= 1
}
