package tree

import (
	"bytes"
	"encoding/json"
	"strings"

	"example.com/exactcover/sudoku/format/internal/token"
)

// A tokenKind is the first byte of a token of a literal, or one of these.
type tokenKind byte

const (
	scalar  tokenKind = '0' // a string, a number or a word
	space   tokenKind = ' '
	comment tokenKind = '#'
)

// scan returns the first token of some text. If that takes all of it, it may go on.
func scan(text []byte) (kind tokenKind, length int) {
	switch c := text[0]; {
	case isQuote(c):
		return scalar, stringLength(text)
	case isWordByte(c):
		for length < len(text) && isWordByte(text[length]) {
			length++
		}
		return scalar, length
	case c == ' ' || c == '\t':
		for length < len(text) && text[length] == c {
			length++
		}
		return space, length
	case c == '#' || c == '/' && bytes.HasPrefix(text, []byte("//")):
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return comment, len(line)
	case c == '/' && bytes.HasPrefix(text, []byte("/*")):
		_, rest, _ := bytes.Cut(text[2:], []byte("*/"))
		return comment, len(text) - len(rest)
	case c == '/':
		return comment, 1
	case (c == ',' || c == ':') && len(text) > 1 && text[1] == ' ':
		return tokenKind(c), 2
	}
	return tokenKind(text[0]), 1
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func isWordByte(c byte) bool {
	switch c {
	case '.', '_', '-', '+', '*', '?', '$':
		return true
	}
	return token.IsDigit(rune(c)) || token.IsLetter(rune(c)) || c >= 0x80
}

// stringLength counts up to the closing quote, or to the end of the line: code has apostrophes too.
func stringLength(text []byte) int {
	for i, quote := 1, text[0]; i < len(text); i++ {
		switch c := text[i]; {
		case c == quote:
			return i + 1
		case c == '\n':
			return i
		case c == '\\' && i+1 < len(text) && text[i+1] != '\n':
			i++
		}
	}
	return len(text)
}

// unquoted returns a scalar without its quotes.
func unquoted(scalar []byte) []byte {
	if !isQuote(scalar[0]) {
		return scalar
	}
	if last := len(scalar) - 1; last > 0 && scalar[last] == scalar[0] {
		return scalar[1:last]
	}
	return scalar[1:]
}

// textOf returns what a scalar says. Where JSON does not know an escape, that is the text as it is written.
func textOf(scalar []byte) string {
	text := string(unquoted(scalar))
	if strings.IndexByte(text, '\\') >= 0 {
		decoded := text
		_ = json.Unmarshal([]byte(`"`+text+`"`), &decoded)
		return decoded
	}
	return text
}
