package format

import (
	"bytes"
	"errors"
	"io"
)

// bufferSize fits the second-level cache, and is more than a pipe gives at once.
const bufferSize = 128 << 10

// A source is a buffer over UTF-8 text. Unlike a bufio.Reader it counts lines
// with any kind of ending, and can tell whether reading on might block.
type source struct {
	input      io.Reader
	buf        []byte
	start, end int   // buf[start:end] is not yet consumed
	lineEnds   int   // there is no line ending in buf[lineEnds:end]
	discarded  int64 // bytes that came before buf
	line       int   // of buf[start]
	afterCR    bool  // a line feed that comes next ends no further line
	dry        bool  // the last read came up short, so the next may block
	err        error
}

func newSource(input io.Reader) *source {
	return &source{input: &decodingReader{raw: input}, buf: make([]byte, bufferSize), line: 1}
}

func (s *source) buffered() []byte { return s.buf[s.start:s.end] }
func (s *source) offset() int64    { return s.discarded + int64(s.start) }

// skip consumes n buffered bytes, without counting lines.
func (s *source) skip(n int) { s.start += n }

// mayBlock reports whether the next line might have to be waited for.
func (s *source) mayBlock() bool { return s.dry && s.err == nil && s.lineEnds <= s.start }

// fill reads more input, and reports whether it got any.
func (s *source) fill() bool {
	s.discarded += int64(s.start)
	s.lineEnds = max(0, s.lineEnds-s.start)
	if s.start > 0 {
		s.start, s.end = 0, copy(s.buf, s.buffered())
	}
	if s.end > len(s.buf)/2 {
		s.buf = append(s.buf, make([]byte, len(s.buf))...)
	}
	for s.err == nil {
		var n int
		n, s.err = s.input.Read(s.buf[s.end:])
		if n == 0 {
			continue
		}
		if last := bytes.LastIndexAny(s.buf[s.end:s.end+n], "\r\n"); last >= 0 {
			s.lineEnds = s.end + last + 1
		}
		s.end += n
		s.dry = s.end < len(s.buf)
		s.finishCRLF()
		return true
	}
	return false
}

func (s *source) finishCRLF() {
	if s.afterCR && s.start < s.end {
		s.afterCR = false
		if s.buf[s.start] == '\n' {
			s.start++
		}
	}
}

// awaitLine reads until the buffer has a line ending, too long a line or the end of the input.
func (s *source) awaitLine() {
	for s.lineEnds <= s.start && s.end-s.start <= maxRecordBytes && s.fill() {
	}
}

// peekLine returns the rest of the current line without consuming it. If that
// is too long, it returns the beginning and errTooLong.
func (s *source) peekLine() ([]byte, error) {
	s.awaitLine()
	line := s.buffered()
	if s.lineEnds > s.start {
		line = line[:indexLineEnd(line)]
	} else if s.err != nil && (len(line) == 0 || !errors.Is(s.err, io.EOF)) {
		return nil, s.err
	}
	if len(line) > maxRecordBytes {
		return line, errTooLong
	}
	return line, nil
}

// indexLineEnd searches in short stretches, since a file may lack either byte.
func indexLineEnd(text []byte) int {
	const stretch = 256
	for at := 0; at < len(text); at += stretch {
		part := text[at:min(at+stretch, len(text))]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return at + cr
		}
		if lf >= 0 {
			return at + lf
		}
	}
	return len(text)
}

// skipLine consumes a line that peekLine returned, and its ending.
func (s *source) skipLine(line []byte) {
	s.skip(len(line))
	if s.start < s.end {
		s.consume()
	}
}

// peekByte returns the next byte without consuming it.
func (s *source) peekByte() (byte, error) {
	for s.start == s.end {
		if !s.fill() {
			return 0, s.err
		}
	}
	return s.buf[s.start], nil
}

// consume takes the byte that peekByte returned. Every line ending comes as "\n".
func (s *source) consume() byte {
	c := s.buf[s.start]
	s.start++
	if c != '\n' && c != '\r' {
		return c
	}
	s.line++
	s.afterCR = c == '\r'
	s.finishCRLF()
	return '\n'
}
