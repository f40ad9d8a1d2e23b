package token

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Pattern compiles on first use, so that reading plain lines starts no slower.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	terminalColor = Pattern(`\x1b\[[\d;]*m`)
	exponent      = Pattern(`(?i)\b(\d)(?:\.0+)?e\+00\b|\b(\d)\.(\d)0*e\+01\b`)
)

// isPrintable reports whether text is ASCII without control characters.
func isPrintable(text string) bool {
	for i := range len(text) {
		if text[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}

// Normalize undoes what editors, keyboards and web pages do to plain characters,
// and writes out whole numbers that NumPy saved like 1.600e+01. Bytes that are
// not UTF-8 stay as they are.
func Normalize(text string) string {
	if len(text) > len("1e+0") && strings.Contains(text, "+0") {
		text = exponent().ReplaceAllString(text, "$1$2$3")
	}
	if isPrintable(text) || isPrintable(strings.ReplaceAll(text, "\t", "")) {
		return text
	}
	const fullWidthOffset, endOfFile = '０' - '0', '\x1a'
	var plain strings.Builder
	for _, c := range Characters(terminalColor().ReplaceAllString(text, "")) {
		switch r, _ := utf8.DecodeRuneInString(c); {
		case '！' <= r && r <= '～':
			c = string(r - fullWidthOffset)
		case r == '…':
			c = "..."
		case r == '“' || r == '”':
			c = `"`
		case r == '‘' || r == '’':
			c = "'"
		case r == endOfFile || unicode.Is(unicode.Cf, r):
			c = ""
		case r != '\t' && r != '\n' && unicode.IsSpace(r):
			c = " "
		}
		plain.WriteString(c)
	}
	return plain.String()
}

// CutComment cuts at a "#" or "//" that starts a word, but for one that starts the line.
func CutComment(text string) (before, comment string) {
	for i := 1; i < len(text); i++ {
		if (text[i] == '#' || text[i] == '/' && strings.HasPrefix(text[i:], "//")) && (text[i-1] == ' ' || text[i-1] == '\t') {
			if text[i] == '#' && i+1 < len(text) && IsDigit(rune(text[i+1])) && i < len("Sudoku number #1") {
				continue
			}
			return text[:i], strings.TrimLeft(text[i:], "#/ \t")
		}
	}
	return text, ""
}

// TrimLabel drops what parted a label from its puzzle.
func TrimLabel(text string) string { return strings.Trim(text, " \t,;:|=\"'`") }

var assigned = Pattern(`([\pL_][\pL\w]*)\s*(\[[^\]]*\]\s*)*(:[^=]*)?(=|<-|:$)`)

// VariableName returns the name that code assigns to, if any.
func VariableName(code string) string {
	if match := assigned().FindStringSubmatch(code); match != nil {
		return match[1]
	}
	return ""
}

// CleanLabel returns text as one line without control characters.
func CleanLabel(text string) string {
	if isPrintable(text) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
}

// Quote returns the beginning of a user's text, for a message.
func Quote(text string) string {
	const limit = 24
	if start := strings.SplitN(text, "", limit+1); len(start) > limit {
		text = strings.Join(start[:limit], "") + "…"
	}
	return strconv.Quote(text)
}

// Plural returns a number with its noun.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
