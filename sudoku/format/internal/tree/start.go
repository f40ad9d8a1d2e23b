package tree

import (
	"bytes"
	"strings"

	"example.com/exactcover/sudoku/format/internal/token"
)

// LiteralStart returns where on a line a literal opens, or -1. With
// anyBracket, one that starts the line needs no further evidence.
func LiteralStart(line []byte, anyBracket bool) int {
	const searched = 256
	for i, c := range line[:min(len(line), searched)] {
		if c != '[' && c != '{' && c != '(' {
			continue
		}
		code, rest := bytes.TrimSpace(line[:i]), bytes.TrimLeft(line[i+1:], " \t")
		if len(code) == 0 && (anyBracket || opensAlone(c, rest)) || len(code) > 0 && opensAfterCode(c, rest) && (leadsToValue().Match(code) || afterWords(code, line[i:])) {
			return i
		}
	}
	return -1
}

var (
	leadsToValue = token.Pattern(`^[\pL_$][^,;"=]*(=|:=|<-)[\w\s.<>\[\]&!]*(\([\w\s.,(]*)?$|^[\w.]+:?$|^,$|^\w+\([\w\s.,]+,$`)
	rows         = token.Pattern(`^\[\s*\[[^\]]*,[^\]]*,[^\]]*,`)
	longString   = token.Pattern(`[^\s,]{16}`)
	firstCell    = token.Pattern(`^([\d_.*?+,-]|(null|None|nil|undefined|NA|NaN|nan)\b)`)
)

// afterWords reports whether rows in brackets follow some words, as in a prompt.
func afterWords(words, rest []byte) bool {
	return token.IsLetter(rune(words[0])) && bytes.ContainsRune(words, ' ') && !bytes.ContainsAny(words, "\"\t") && rows().Match(rest)
}

// opensAlone judges a bracket that starts its line. A flat array that ends on
// its line does not count: it may be one row of several.
func opensAlone(bracket byte, rest []byte) bool {
	if bracket == '(' {
		return bytes.HasPrefix(rest, []byte("(")) || bytes.Count(rest, []byte(",")) > 3 && wraps(rest)
	}
	const longestCell = len(`'16'`)
	if bracket == '[' && len(rest) > 0 && isQuote(rest[0]) && bytes.IndexByte(rest[1:min(len(rest), longestCell+1)], rest[0]) >= 0 {
		return goesPastLine(rest) || longString().Match(rest)
	}
	return opensAfterCode(bracket, rest)
}

func opensAfterCode(bracket byte, rest []byte) bool {
	switch {
	case len(rest) == 0 || strings.IndexByte(`[{(#/|"'`, rest[0]) >= 0:
		return true
	case bracket == '{' && hasBareKey(rest):
		return true
	case bracket == '(':
		return bytes.Count(rest, []byte(",")) > 3 && wraps(rest)
	}
	return wraps(rest)
}

func hasBareKey(rest []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeftFunc(rest, func(r rune) bool { return token.IsLetter(r) || token.IsDigit(r) || r == '_' }), []byte(":"))
}

func wraps(rest []byte) bool { return goesPastLine(rest) && firstCell().Match(rest) }

// goesPastLine reports whether an array has more lines, or rows on this one.
func goesPastLine(rest []byte) bool {
	end := bytes.IndexAny(rest, "]});")
	return end < 0 || rest[end] == ';'
}

var forumTag = token.Pattern(`(?i)^<(code>|pre>|br ?/?>)`)

// StartsXML reports whether a first line opens a document.
func StartsXML(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 1 && line[0] == '<' && (line[1] == '?' || line[1] == '!' || token.IsLetter(rune(line[1]))) && !forumTag().Match(line)
}
