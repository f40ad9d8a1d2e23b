package scan

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Line has no white space at its end.
type Line struct {
	Text   []byte
	Number int
}

// Clone returns a copy that outlives the reading of l.
func (l Line) Clone() Line { return Line{bytes.Clone(l.Text), l.Number} }

// Span returns the field between two byte offsets of l.
func (l Line) Span(start, end int) Field { return Field{l.Text[start:end], l.Text[:start], l.Number} }

// Trimmed returns the text without its indentation.
func (l Line) Trimmed() []byte { return bytes.TrimSpace(l.Text) }

// StartsWith looks past the indentation.
func (l Line) StartsWith(prefix string) bool { return bytes.HasPrefix(l.Trimmed(), []byte(prefix)) }

// IsCodeComment reports whether l is a comment as programs have them.
func (l Line) IsCodeComment() bool { return l.StartsWith("#") || l.StartsWith("//") }

// Word finds the first word at or after an offset. It is empty if there is none.
func (l Line) Word(offset int) (start, end int) {
	text := l.Text
	for start = offset; start < len(text) && !IsVisibleASCII(text[start]); {
		if text[start] == ' ' {
			start++
			continue
		}
		r, size := utf8.DecodeRune(text[start:])
		if !unicode.IsSpace(r) {
			break
		}
		start += size
	}
	for end = start; end < len(text) && text[end] != ' '; {
		if IsVisibleASCII(text[end]) {
			end++
			continue
		}
		r, size := utf8.DecodeRune(text[end:])
		if unicode.IsSpace(r) {
			break
		}
		end += size
	}
	return start, end
}

// IsVisibleASCII is a quick proof that b is no part of white space.
func IsVisibleASCII(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

// Words yields the fields between the white space of l.
func (l Line) Words(yield func(Field) bool) {
	for start, end := l.Word(0); start < end && yield(l.Span(start, end)); {
		start, end = l.Word(end)
	}
}

// First returns the first word of l.
func (l Line) First() Field { return l.Span(l.Word(0)) }

// A Field is a word or a cell, and where it stands.
type Field struct {
	Text   []byte
	Before []byte // the part of its line that precedes it
	Line   int
}

// Is reports whether f has that text.
func (f Field) Is(text string) bool { return string(f.Text) == text }

// From returns the part of f that starts at its byte i.
func (f Field) From(i int) Field { return Field{f.Text[i:], f.Before[:len(f.Before)+i], f.Line} }

// Errorf returns a fault at f.
func (f Field) Errorf(format string, args ...any) *Error {
	return &Error{f.Line, utf8.RuneCount(f.Before) + 1, fmt.Errorf(format, args...)}
}

// An Error is a fault at a place. Every stage reports its faults so.
type Error struct {
	Line, Column int
	Cause        error
}

func (e *Error) Error() string { return e.Cause.Error() }

// LongestShown bounds what a message repeats of a name.
const LongestShown = 48

// Quote returns text as a message shows it.
func Quote(text []byte) string {
	if len(text) > LongestShown {
		return strconv.Quote(string(text[:LongestShown])) + "..."
	}
	return strconv.Quote(string(text))
}

// Pattern compiles a regular expression on first use, so that a program does not pay for it at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// ParseWhole reads decimal digits. A number past 63 bits comes out as the largest uint64.
func ParseWhole(text []byte) (n uint64, ok bool) {
	for _, digit := range text {
		if digit -= '0'; digit > 9 {
			return 0, false
		} else if n > math.MaxInt64/10 {
			n = math.MaxUint64
		} else {
			n = 10*n + uint64(digit)
		}
	}
	return n, len(text) > 0
}
