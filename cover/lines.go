package cover

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"example.com/exactcover/internal/textio"
)

// maxLineBytes is the greatest length of a line of text, with its continuations.
const maxLineBytes = 64 << 20

// A line is a line of the input that is not blank.
type line struct {
	text   []byte
	number int
}

// A lineReader yields the lines of a text, and can look ahead.
type lineReader struct {
	name   string
	input  *textio.Reader // nil once exhausted
	number int            // of lines taken from input
	ahead  []line         // the sample, as far as it is yet to be yielded
	held   [][]byte       // the lines after those: number, length and text, in chunks
	err    error
}

// next returns the next line, valid until the next call. At the end, see l.err.
func (l *lineReader) next() (next line, ok bool) {
	switch {
	case len(l.ahead) > 0:
		next, l.ahead = l.ahead[0], l.ahead[1:]
		return next, true
	case len(l.held) > 0:
		return l.release(), true
	}
	return l.read()
}

// all yields the lines that are left.
func (l *lineReader) all(yield func(line) bool) {
	for next, ok := l.next(); ok && yield(next); {
		next, ok = l.next()
	}
}

// sample returns the first lines, fewer if they are long, without consuming them.
func (l *lineReader) sample() []line {
	const sampleLines, sampleBytes = 64, 1 << 20
	for size := 0; len(l.ahead) < sampleLines && (len(l.ahead) < 3 || size < sampleBytes); {
		next, ok := l.read()
		if !ok {
			break
		}
		size += len(next.text)
		l.ahead = append(l.ahead, line{bytes.Clone(next.text), next.number})
	}
	return l.ahead
}

// hold reads on without consuming, and shows each line to look until that
// returns false or maxBytes are held. Text is far cheaper to keep than to parse.
func (l *lineReader) hold(maxBytes int, look func(line) bool) {
	const chunkBytes = 1 << 20
	for size := 0; size < maxBytes; {
		next, ok := l.read()
		if !ok {
			return
		}
		needed := len(next.text) + 2*binary.MaxVarintLen64
		if n := len(l.held); n == 0 || cap(l.held[n-1])-len(l.held[n-1]) < needed {
			l.held = append(l.held, make([]byte, 0, max(chunkBytes, needed)))
			size += max(chunkBytes, needed)
		}
		chunk := &l.held[len(l.held)-1]
		*chunk = binary.AppendUvarint(*chunk, uint64(next.number))
		*chunk = append(binary.AppendUvarint(*chunk, uint64(len(next.text))), next.text...)
		if !look(next) {
			return
		}
	}
}

func (l *lineReader) release() line {
	chunk := l.held[0]
	number, n := binary.Uvarint(chunk)
	length, m := binary.Uvarint(chunk[n:])
	end := n + m + int(length)
	if l.held[0] = chunk[end:]; end == len(chunk) {
		l.held[0], l.held = nil, l.held[1:]
	}
	return line{chunk[n+m : end], int(number)}
}

func (l *lineReader) read() (line, bool) {
	for l.input != nil {
		text, err := l.input.ReadLine()
		if err != nil {
			l.input, l.err = nil, l.readError(err)
			break
		}
		l.number++
		if n := len(text); n > 0 && !isVisibleASCII(text[n-1]) {
			text = bytes.TrimRightFunc(text, unicode.IsSpace)
		}
		if len(text) > 0 {
			return line{text, l.number}, true
		}
	}
	return line{}, false
}

func (l *lineReader) readError(err error) error {
	switch {
	case err == io.EOF:
		return nil
	case errors.Is(err, textio.ErrTooLong):
		return l.tooLong(l.number + 1)
	}
	fault := l.errorAt(field{line: l.number + 1}, "%v", err)
	return &readError{fault, err}
}

// A readError is a failed read, with the place that was reached.
type readError struct {
	*SyntaxError
	cause error
}

func (e *readError) Unwrap() []error { return []error{e.SyntaxError, e.cause} }

func (l *lineReader) tooLong(number int) error {
	return l.errorAt(field{line: number}, "the line is longer than %d MiB, which is the limit", maxLineBytes>>20)
}

// A field is a word or a cell, and where it stands.
type field struct {
	text   []byte
	before []byte // the part of its line that precedes it
	line   int
}

func (f field) is(text string) bool { return string(f.text) == text }

// from returns the part of f that starts at its byte i.
func (f field) from(i int) field { return field{f.text[i:], f.before[:len(f.before)+i], f.line} }

func (l *lineReader) errorAt(at field, format string, args ...any) *SyntaxError {
	return &SyntaxError{l.name, at.line, utf8.RuneCount(at.before) + 1, fmt.Sprintf(format, args...)}
}

// span returns the field between two byte offsets of l.
func (l line) span(start, end int) field { return field{l.text[start:end], l.text[:start], l.number} }

func (l line) trimmed() []byte { return bytes.TrimSpace(l.text) }

func (l line) startsWith(prefix string) bool { return bytes.HasPrefix(l.trimmed(), []byte(prefix)) }

// word finds the first word at or after an offset. It is empty if there is none.
func (l line) word(offset int) (start, end int) {
	text := l.text
	for start = offset; start < len(text) && !isVisibleASCII(text[start]); {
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
		if isVisibleASCII(text[end]) {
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

func isVisibleASCII(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

// words yields the fields between the white space of l.
func (l line) words(yield func(field) bool) {
	for start, end := l.word(0); start < end && yield(l.span(start, end)); {
		start, end = l.word(end)
	}
}

// first returns the first word of l.
func (l line) first() field { return l.span(l.word(0)) }

// countWords returns how many words l has that are neither a cost nor a comment.
func (l line) countWords() (n int) {
	blank := true
	for _, b := range l.text {
		if blank && b > ' ' && b != '|' {
			n++
		}
		blank = b <= ' '
	}
	return n
}
