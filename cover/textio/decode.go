package textio

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// An Encoding is a name that web pages use for one, such as "windows-1252",
// "shift_jis" or "utf-16le", or else "utf-32le" or "utf-32be". The zero value
// leaves the bytes as they are. A byte-order mark overrides any of them.
type Encoding string

// Validate returns an error if the name is unknown.
func (e Encoding) Validate() error {
	_, err := e.decoder()
	return err
}

func (e Encoding) decoder() (transform.Transformer, error) {
	switch strings.ToLower(string(e)) {
	case "":
		return transform.Nop, nil
	case "utf-32le":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder(), nil
	case "utf-32be":
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM).NewDecoder(), nil
	}
	named, err := htmlindex.Get(string(e))
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q: give a name such as windows-1252, shift_jis or utf-16le", string(e))
	}
	return named.NewDecoder(), nil
}

// decode is what a [transform.Reader] does, but without copying plain text,
// and without a buffer that would hide whether the input has paused.
func (r *Reader) decode(dst []byte) (int, error) {
	if r.unzipped == nil {
		r.unzipped = r.raw
		if head, _ := r.raw.Peek(2); string(head) == "\x1f\x8b" {
			r.unzipped = bufio.NewReaderSize(&unzipper{input: r.raw}, bufferSize)
		}
		head, err := r.unzipped.Peek(1)
		if err != nil {
			return 0, err
		}
		r.isIdentity = r.isIdentity && head[0] < utf8.RuneSelf // no mark starts so
	}
	if r.isIdentity {
		return r.unzipped.Read(dst)
	}
	_, readErr := r.unzipped.Peek(r.undecoded + 1)
	src, _ := r.unzipped.Peek(r.unzipped.Buffered())
	n, used, err := r.decoder.Transform(dst, src, readErr != nil)
	_, _ = r.unzipped.Discard(used) // they are buffered
	switch r.undecoded = 0; err {
	case transform.ErrShortSrc:
		r.undecoded = len(src) - used
	case nil, transform.ErrShortDst:
	default:
		return n, err
	}
	return n, readErr
}

// A device is the input itself. Pauses are noticed here, because gzip
// above it returns short reads whether or not more is at hand.
type device struct {
	input  io.Reader
	paused bool  // the last read came up short, so the next may block
	err    error // is kept, since a terminal reports its end only once
}

func (d *device) Read(p []byte) (n int, _ error) {
	if d.err == nil {
		n, d.err = d.input.Read(p)
		d.paused = n < len(p) && d.err == nil
	}
	return n, d.err
}

// An unzipper reads gzip data of any number of members.
type unzipper struct {
	input  *bufio.Reader
	member *gzip.Reader
}

func (u *unzipper) Read(p []byte) (n int, err error) {
	if u.member == nil {
		u.member = new(gzip.Reader)
		err = u.nextMember()
	}
	for n == 0 && err == nil {
		if n, err = u.member.Read(p); n == 0 && err == io.EOF {
			err = u.nextMember()
		}
	}
	switch {
	case err == io.EOF && n > 0:
		return n, nil
	case err != nil && err != io.EOF:
		return n, fmt.Errorf("damaged gzip data: %w", err)
	}
	return n, err
}

// nextMember skips the zeros with which tapes and block devices pad a file.
func (u *unzipper) nextMember() error {
	for {
		c, err := u.input.ReadByte()
		if err != nil {
			return err
		}
		if c != 0 {
			_ = u.input.UnreadByte() // it cannot fail after ReadByte
			err = u.member.Reset(u.input)
			u.member.Multistream(false)
			return err
		}
	}
}
