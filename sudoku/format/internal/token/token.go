// Package token says what single characters and words can stand for. It is the
// vocabulary that all the stages of reading share.
package token

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Alphanumerics has each symbol at the index of its usual value.
const Alphanumerics = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// IsBlankRune is true of what stands for an empty cell, unless the alphabet holds it.
func IsBlankRune(r rune) bool {
	switch r {
	case '.', '0', '_', '*', '-', '+', 'x', 'X', '?', '·', '•', '∙', '⋅', '・', '。', '□', '☐', '–', '—', '−':
		return true
	}
	return false
}

func IsDigit(r rune) bool  { return '0' <= r && r <= '9' }
func IsUpper(r rune) bool  { return 'A' <= r && r <= 'Z' }
func IsLower(r rune) bool  { return 'a' <= r && r <= 'z' }
func IsLetter(r rune) bool { return IsUpper(r) || IsLower(r) }

// IsLetterSymbol is true of the letters but X, which is often a blank.
func IsLetterSymbol(r rune) bool { return IsLetter(r) && !IsBlankRune(r) }

// IsBar is true of what can draw a vertical line of a frame.
func IsBar(r rune) bool {
	isBoxDrawing := '─' <= r && r <= '╿'
	return r == '|' || r == '!' || r == ':' || r == '+' || r == '¦' || isBoxDrawing
}

// IsWrapper is true of brackets and quotes.
func IsWrapper(r rune) bool {
	return r == '[' || r == ']' || r == '{' || r == '}' || r == '(' || r == ')' || r == '<' || r == '>' || r == '"' || r == '\'' || r == '`'
}

// Only reports whether every character of text qualifies.
func Only(text string, qualifies func(rune) bool) bool {
	for _, r := range text {
		if !qualifies(r) {
			return false
		}
	}
	return true
}

func IsNumber(token string) bool { return token != "" && Only(token, IsDigit) }

func IsAlphanumeric(token string) bool {
	return token != "" && Only(token, func(r rune) bool { return IsDigit(r) || IsLetter(r) })
}

// IsAscending reports whether each symbol is greater than the one before, as candidates are.
func IsAscending(token string) bool {
	for i := 1; i < len(token); i++ {
		if token[i] <= token[i-1] {
			return false
		}
	}
	return true
}

// IsCandidates reports whether a token could list some digits of a grid of that size.
func IsCandidates(token string, size int) bool {
	return IsNumber(token) && IsAscending(token) && token[0] > '0' && int(token[len(token)-1]-'0') <= size
}

// IsBlank reports whether a token usually stands for an empty cell.
func IsBlank(token string) bool {
	if len(token) == 1 {
		return token[0] < utf8.RuneSelf && IsBlankRune(rune(token[0]))
	}
	switch token {
	case "", "-1", "null", "NULL", "None", "nil", "undefined", "nan", "NaN", "NA", `\0`:
		return true
	}
	return Length(token) <= 2 && Only(token, IsBlankRune)
}

// IsCell reports whether a token could stand for one cell.
func IsCell(token string) bool {
	return len(token) == 1 || Length(token) == 1 || IsBlank(token) || len(token) == 2 && IsNumber(token)
}

// Value returns the value of a number, or of a letter as in 1-9A-P. It is 0 for a blank.
func Value(token string) int {
	switch {
	case len(token) == 1 && IsDigit(rune(token[0])):
		return int(token[0] - '0')
	case IsBlank(token):
		return 0
	case len(token) == 1 && IsLetter(rune(token[0])):
		return int(token[0]|0x20-'a') + 10
	}
	if n, err := strconv.Atoi(token); err == nil {
		return n
	}
	return len(Alphanumerics)
}

// CountsUp reports whether four or more names go 1, 2, 3 or 0, 1, 2 or A, B, C, perhaps skipping I.
func CountsUp(names []string) bool {
	const a, j = 10, 19
	previous := 0
	for i, name := range names {
		if number := strings.TrimLeftFunc(name, func(r rune) bool { return !IsDigit(r) }); number != "" {
			name = number
		}
		v := Value(name)
		starts := name == "0" || v == 1 || v == a && !IsNumber(name)
		follows := v == previous+1 || v == j && previous == j-2
		if i == 0 && !starts || i > 0 && !follows {
			return false
		}
		previous = v
	}
	return len(names) >= 4
}

func Length(text string) int          { return utf8.RuneCountInString(text) }
func Characters(text string) []string { return strings.Split(text, "") }

// WholeNumber drops the ".0" that a table of floating-point numbers adds.
func WholeNumber(token string) string {
	if whole, ok := strings.CutSuffix(token, ".0"); ok && len(whole) <= 2 && IsNumber(strings.TrimPrefix(whole, "-")) {
		return whole
	}
	return token
}

// Words splits text at white space and at anything that frames cells.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		return !IsDigit(r) && (unicode.IsSpace(r) || IsBar(r) || IsWrapper(r) || r == ',' || r == ';' || r == '/')
	})
}

// Split cuts text into cells at a delimiter. It keeps the empty ones, which are blanks.
func Split(text, delimiter string) []string {
	cells := strings.Split(text, delimiter)
	for i, cell := range cells {
		cells[i] = WholeNumber(strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || IsWrapper(r) || r == ';' }))
	}
	return cells
}

// Delimiter returns the commonest of a tab, a semicolon and a comma, and how often text has it.
func Delimiter(text string) (delimiter string, count int) {
	for _, next := range []string{",", ";", "\t"} {
		if n := strings.Count(text, next); n >= count {
			delimiter, count = next, n
		}
	}
	return delimiter, count
}

// Count returns how many items qualify.
func Count[T any](items []T, qualifies func(T) bool) (n int) {
	for _, item := range items {
		if qualifies(item) {
			n++
		}
	}
	return n
}

// All reports whether every item qualifies.
func All[T any](items []T, qualifies func(T) bool) bool {
	for _, item := range items {
		if !qualifies(item) {
			return false
		}
	}
	return true
}

// Most reports whether at least three in four of some items qualify.
func Most[T any](items []T, qualifies func(T) bool) bool {
	return len(items) > 0 && 4*Count(items, qualifies) >= 3*len(items)
}

// Copies returns how many of some tokens are a given one.
func Copies(tokens []string, token string) int {
	return Count(tokens, func(other string) bool { return other == token })
}
