// Package textio turns the bytes of a file into lines, for every reader of the module.
//
// It undoes gzip and decodes the text. Every line ending, be it LF, CRLF or CR,
// becomes "\n". Zero bytes are dropped, so ASCII text reads the same in UTF-16
// and UTF-32 even without a byte-order mark. Other bytes pass through whole, and
// need not be valid UTF-8.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

var (
	// ErrTooLong is returned for a line that is longer than the Reader's limit.
	ErrTooLong = errors.New("line too long")
	// ErrZeros is returned for more zero bytes in a row than any encoding has, unless they only pad the end.
	ErrZeros = errors.New("a run of zero bytes: the file is binary or damaged")
)

// bufferSize fits the second-level cache, and is more than a pipe gives at once.
const bufferSize = 128 << 10

// A Reader is a buffer over the text of one input. Unlike a [bufio.Reader] it
// counts lines, and can tell whether reading on might block. A slice that it
// returns is valid until the next call that reads or peeks.
type Reader struct {
	device  device
	raw     *bufio.Reader
	text    io.Reader
	maxLine int

	buf        []byte
	start, end int   // buf[start:end] is not yet consumed
	lineEnds   int   // there is no line ending in buf[lineEnds:end]
	before     int64 // bytes of text that came before buf
	line       int   // of buf[start]
	afterCR    bool  // a line feed that comes next ends no further line
	zeros      int   // dropped since the last other byte
	err        error
}

// NewReader returns a reader of lines of up to maxLine bytes. It reads nothing
// yet, and the error is about the encoding alone.
func NewReader(input io.Reader, encoding Encoding, maxLine int) (*Reader, error) {
	decoder, err := encoding.decoder()
	if err != nil {
		return nil, err
	}
	r := &Reader{device: device{input: input}, maxLine: maxLine, line: 1}
	r.raw = bufio.NewReaderSize(&r.device, bufferSize)
	r.text = decode(&unzipper{input: r.raw}, decoder)
	return r, nil
}

// FromString returns a reader of text that is decoded already.
func FromString(text string) *Reader {
	r := &Reader{maxLine: len(text), line: 1, err: io.EOF}
	r.buf = r.unifyLineEnds([]byte(text))
	r.end, r.lineEnds = len(r.buf), bytes.LastIndexByte(r.buf, '\n')+1
	return r
}

// Line returns the number of the line that the next byte is on, from 1.
func (r *Reader) Line() int { return r.line }

// Offset returns how many bytes of text have been consumed.
func (r *Reader) Offset() int64 { return r.before + int64(r.start) }

// ReadLine consumes a line and returns it without its ending. The errors are those of PeekLine.
func (r *Reader) ReadLine() ([]byte, error) {
	line, err := r.PeekLine()
	if err == nil {
		if r.start += len(line); r.start < r.end {
			r.start, r.line = r.start+1, r.line+1
		}
	}
	return line, err
}

// PeekLine returns the rest of the current line, without its ending. It returns
// [io.EOF] after the last line, and [ErrTooLong] with the beginning of a line
// that is too long. A line that an error has cut short is not returned.
func (r *Reader) PeekLine() ([]byte, error) {
	for !r.hasLine() {
		r.fill()
	}
	// UTF-32's big-endian mark is the one that decoding leaves, less its zeros.
	if r.Offset() == 0 && bytes.HasPrefix(r.Buffered(), []byte("\xfe\xff")) {
		r.start += 2
	}
	line, ended := r.Buffered(), r.lineEnds > r.start
	if ended {
		line = line[:bytes.IndexByte(line, '\n')]
	}
	switch {
	case len(line) > r.maxLine:
		return line, ErrTooLong
	case !ended && (len(line) == 0 || r.err != io.EOF):
		return nil, r.err
	}
	return line, nil
}

// Peek waits for at least one byte, and returns all the text that is at hand.
func (r *Reader) Peek() (text []byte, err error) {
	if r.start == r.end {
		err = r.ReadMore()
	}
	return r.Buffered(), err
}

// Buffered returns the text that is at hand, without reading or consuming any.
func (r *Reader) Buffered() []byte { return r.buf[r.start:r.end] }

// Ahead is like Buffered, but first reads on until there are n bytes, or the input pauses or ends.
func (r *Reader) Ahead(n int) []byte {
	for r.end-r.start < n && r.err == nil && !r.isPaused() {
		r.fill()
	}
	return r.Buffered()
}

// ReadMore waits for text beyond what is at hand, and then reads ahead for as much again.
func (r *Reader) ReadMore() error {
	n := r.end - r.start
	for r.end-r.start == n {
		if r.err != nil {
			return r.err
		}
		r.fill()
	}
	r.Ahead(2 * n)
	return nil
}

// Since returns the text from the start of an earlier line to the end of what is
// at hand. It returns nil if that line has left the buffer.
func (r *Reader) Since(line int) []byte {
	start := r.start
	for range r.line - line + 1 {
		if start = bytes.LastIndexByte(r.buf[:start], '\n'); start < 0 {
			return nil
		}
	}
	return r.buf[start+1 : r.end]
}

// Discard consumes n bytes of those that are buffered.
func (r *Reader) Discard(n int) { r.DiscardLines(n, bytes.Count(r.Buffered()[:n], []byte("\n"))) }

// DiscardLines is Discard for a caller who has counted the line endings.
func (r *Reader) DiscardLines(n, lines int) { r.start, r.line = r.start+n, r.line+lines }

// Read implements [io.Reader]. It sets no limit on a line.
func (r *Reader) Read(p []byte) (int, error) {
	text, err := r.Peek()
	n := copy(p, text)
	r.Discard(n)
	return n, err
}

// WouldBlock reports whether the next line might have to be waited for, which
// is the time to answer the lines so far. The input shows a pause by a short read.
func (r *Reader) WouldBlock() bool {
	for !r.hasLine() && !r.isPaused() {
		r.fill()
	}
	return !r.hasLine()
}

func (r *Reader) isPaused() bool { return r.device.paused && r.raw.Buffered() == 0 }

// hasLine reports whether PeekLine can answer without reading.
func (r *Reader) hasLine() bool {
	return r.lineEnds > r.start || r.end-r.start > r.maxLine || r.err != nil
}

// fill decodes what has been read from the input, in the small pieces that the decoder gives.
func (r *Reader) fill() {
	if r.start > 0 {
		r.before += int64(r.start)
		r.lineEnds = max(0, r.lineEnds-r.start)
		r.start, r.end = 0, copy(r.buf, r.Buffered())
	}
	const piece = 8 << 10 // is scanned and parsed while in the first-level cache
	if len(r.buf)-r.end < 2*piece {
		r.buf = append(r.buf, make([]byte, max(len(r.buf), 4*piece))...)
	}
	n := 0
	for r.err == nil && (n == 0 || n < piece && !r.device.paused && r.raw.Buffered() > 0) {
		var more int
		more, r.err = r.text.Read(r.buf[r.end+n:])
		n += more
	}
	fresh := r.unifyLineEnds(r.dropZeros(r.buf[r.end : r.end+n]))
	if last := bytes.LastIndexByte(fresh, '\n'); last >= 0 {
		r.lineEnds = r.end + last + 1
	}
	r.end += len(fresh)
}

// dropZeros works in place.
func (r *Reader) dropZeros(text []byte) []byte {
	const mostInText, mostPadding = 7, 64 << 20
	if r.zeros == 0 && bytes.IndexByte(text, 0) < 0 {
		return text
	}
	kept := text[:0]
	for _, c := range text {
		if c != 0 && r.zeros > mostInText || r.zeros > mostPadding {
			r.err = ErrZeros
			break
		}
		if r.zeros++; c != 0 {
			kept, r.zeros = append(kept, c), 0
		}
	}
	return kept
}

// unifyLineEnds works in place.
func (r *Reader) unifyLineEnds(text []byte) []byte {
	n := 0
	for rest := text; len(rest) > 0; {
		if r.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var part []byte
		part, rest, r.afterCR = bytes.Cut(rest, []byte("\r"))
		if len(part) == len(text) {
			return text
		}
		n += copy(text[n:], part)
		if r.afterCR {
			text[n] = '\n'
			n++
		}
	}
	return text[:n]
}
