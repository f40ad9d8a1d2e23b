package cover

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	utf16 "golang.org/x/text/encoding/unicode"
)

// maxLineBytes is the greatest length of a line of text, with its continuations.
const maxLineBytes = 64 << 20

const (
	bufferBytes   = 64 << 10
	byteOrderMark = "\uFEFF"
)

// A line is a line of the input that is not blank.
type line struct {
	text   []byte
	number int
}

// A lineReader yields the lines of a text, whatever its encoding and line ends.
type lineReader struct {
	name   string
	input  *bufio.Reader // nil once exhausted
	end    byte          // what ends a line
	number int           // of lines taken from input
	ahead  []line        // peeked at, and yet to be yielded
	long   []byte        // holds a line that outgrows the buffer
	err    error
}

func newLineReader(r io.Reader, name string) (*lineReader, error) {
	l := &lineReader{name: name, input: bufio.NewReaderSize(r, bufferBytes), end: '\n'}
	head, err := l.input.Peek(bufferBytes)
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		decoder := utf16.UTF16(utf16.LittleEndian, utf16.UseBOM).NewDecoder()
		l.input = bufio.NewReaderSize(decoder.Reader(resume(l.input, head, err)), bufferBytes)
		head, err = l.input.Peek(bufferBytes)
	}
	if err != nil && err != io.EOF {
		return nil, err
	}
	if err == io.EOF {
		l.input = bufio.NewReader(resume(l.input, head, err))
	}
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		return nil, l.errorAt(field{line: 1}, "this is a gzip file: decompress it first, with zcat for instance")
	}
	if bytes.HasPrefix(head, []byte(byteOrderMark)) {
		l.input.Discard(len(byteOrderMark))
	}
	if cr := bytes.IndexByte(head, '\r'); cr >= 0 && cr < len(head)-1 && bytes.IndexByte(head, '\n') < 0 {
		l.end = '\r'
	}
	return l, nil
}

// resume returns the whole of r, given what peeking at it returned. A reader is
// never asked again after its end: a terminal would wait for a second one.
func resume(r io.Reader, head []byte, err error) io.Reader {
	if err == io.EOF {
		return bytes.NewReader(head)
	}
	return r
}

// next returns the next line, valid until the next call. At the end, see l.err.
func (l *lineReader) next() (line, bool) {
	if len(l.ahead) == 0 {
		return l.read()
	}
	first := l.ahead[0]
	l.ahead = l.ahead[1:]
	return first, true
}

// peek returns the i'th of the lines that next is yet to yield.
func (l *lineReader) peek(i int) (line, bool) {
	for len(l.ahead) <= i {
		next, ok := l.read()
		if !ok {
			return line{}, false
		}
		l.ahead = append(l.ahead, line{bytes.Clone(next.text), next.number})
	}
	return l.ahead[i], true
}

func (l *lineReader) read() (line, bool) {
	for l.input != nil {
		text, err := l.readToEnd()
		if err != nil {
			l.input = nil
		}
		if err != nil && err != io.EOF {
			l.err = err
			break
		}
		if len(text) > 0 {
			l.number++
		}
		if text = bytes.TrimRightFunc(text, unicode.IsSpace); len(text) > 0 {
			return line{text, l.number}, true
		}
	}
	return line{}, false
}

func (l *lineReader) readToEnd() ([]byte, error) {
	l.long = l.long[:0]
	for {
		part, err := l.input.ReadSlice(l.end)
		if nul := bytes.IndexByte(part, 0); nul >= 0 {
			at := field{before: append(l.long, part[:nul]...), line: l.number + 1}
			return nil, l.errorAt(at, "a NUL byte: this is a binary file, or UTF-16 without a byte-order mark")
		}
		if err != bufio.ErrBufferFull && len(l.long) == 0 {
			return part, err
		}
		if len(l.long)+len(part) > maxLineBytes {
			return nil, l.tooLong(l.number + 1)
		}
		l.long = withRoom(l.long, len(l.long)+len(part), maxLineBytes)
		if l.long = append(l.long, part...); err != bufio.ErrBufferFull {
			return l.long, err
		}
	}
}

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
