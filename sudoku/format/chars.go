package format

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// blankRunes are the characters that stand for an empty cell, unless the alphabet holds them.
const blankRunes = ".0_*-xX?·•∙⋅・。□☐–—−"

func isBlankRune(r rune) bool { return (r < '1' || r > '9') && strings.ContainsRune(blankRunes, r) }
func isDigit(r rune) bool     { return '0' <= r && r <= '9' }
func isUpper(r rune) bool     { return 'A' <= r && r <= 'Z' }
func isLower(r rune) bool     { return 'a' <= r && r <= 'z' }
func isLetter(r rune) bool    { return isUpper(r) || isLower(r) }

// isLetterSymbol is true of the letters but X, which is often a blank.
func isLetterSymbol(r rune) bool { return isLetter(r) && !isBlankRune(r) }

func allRunes(text string, is func(rune) bool) bool {
	for _, r := range text {
		if !is(r) {
			return false
		}
	}
	return true
}

func all[T any](items []T, is func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !is(item) })
}

func isNumber(token string) bool { return token != "" && allRunes(token, isDigit) }

// isAscending reports whether each symbol is greater than the one before, as candidates are.
func isAscending(token string) bool {
	for i := 1; i < len(token); i++ {
		if token[i] <= token[i-1] {
			return false
		}
	}
	return true
}

func isAlphanumeric(token string) bool {
	return token != "" && allRunes(token, func(r rune) bool { return isDigit(r) || isLetter(r) })
}

// isBlank reports whether a token usually stands for an empty cell.
func isBlank(token string) bool {
	switch token {
	case "", ".", "0", "-1", "null", "NULL", "None", "nil", "undefined", "nan", "NaN", "NA", `\0`:
		return true
	}
	return length(token) <= 2 && allRunes(token, isBlankRune)
}

func length(text string) int { return utf8.RuneCountInString(text) }

func characters(text string) []string { return strings.Split(text, "") }

// wholeNumber drops the ".0" that a table of floating-point numbers adds.
func wholeNumber(token string) string {
	if whole, ok := strings.CutSuffix(token, ".0"); ok && len(whole) <= 2 && isNumber(strings.TrimPrefix(whole, "-")) {
		return whole
	}
	return token
}

var exponent = pattern(`\b(\d)\.0{3,}e\+00\b|\b(\d)\.(\d)0{2,}e\+01\b`)

// withoutExponents writes out whole numbers as NumPy saves them, such as 1.600e+01.
func withoutExponents(text string) string {
	if !strings.Contains(text, "0e+0") {
		return text
	}
	return exponent().ReplaceAllString(text, "$1$2$3")
}

// canonicalValue returns the value of a number, or of a letter as in 1-9A-P. It is 0 for a blank.
func canonicalValue(token string) int {
	if isBlank(token) {
		return 0
	}
	if n, err := strconv.Atoi(token); err == nil {
		return n
	}
	if len(token) == 1 && isLetter(rune(token[0])) {
		return strings.IndexRune(alphanumerics, unicode.ToUpper(rune(token[0])))
	}
	return len(alphanumerics)
}

// pattern compiles on first use, so that reading plain lines starts no slower.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var terminalColor = pattern(`\x1b\[[\d;]*m`)

// normalize undoes what editors, keyboards and web pages do to plain characters.
func normalize(raw []byte) string {
	if !slices.ContainsFunc(raw, func(c byte) bool { return c >= utf8.RuneSelf || c < ' ' && c != '\t' }) {
		return string(raw)
	}
	if !utf8.Valid(raw) {
		// Every byte is a character in this encoding, so it cannot fail.
		raw, _ = charmap.Windows1252.NewDecoder().Bytes(raw)
	}
	if bytes.IndexByte(raw, '\x1b') >= 0 {
		raw = terminalColor().ReplaceAll(raw, nil)
	}
	const fullWidthOffset, endOfFile = '０' - '0', '\x1a'
	return strings.Map(func(r rune) rune {
		switch {
		case '！' <= r && r <= '～':
			return r - fullWidthOffset
		case r == '“' || r == '”':
			return '"'
		case r == '‘' || r == '’':
			return '\''
		case r == endOfFile || unicode.Is(unicode.Cf, r):
			return -1
		case r != '\t' && r != '\n' && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, strings.ReplaceAll(string(raw), "…", "..."))
}

// cleanLabel returns text as one line that is safe to show on a terminal.
func cleanLabel(text string) string {
	if allRunes(text, func(r rune) bool { return ' ' <= r && r <= '~' }) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r)
	}), " ")
}

// quote returns the beginning of a user's text, for a message.
func quote(text string) string {
	const limit = 24
	if runes := []rune(text[:min(len(text), 8*limit)]); len(runes) > limit {
		text = string(runes[:limit]) + "…"
	}
	return strconv.Quote(text)
}
