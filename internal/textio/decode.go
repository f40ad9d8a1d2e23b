package textio

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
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

func decode(input io.Reader, decoder transform.Transformer) io.Reader {
	return transform.NewReader(input, unicode.BOMOverride(decoder))
}

// A device is the input itself. Pauses are noticed here, because the decoders
// above it return short reads whether or not more is at hand.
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

// An unzipper undoes gzip, if the input has it. It looks only when first read,
// so that making a Reader never blocks.
type unzipper struct {
	input   *bufio.Reader
	started bool
	member  *gzip.Reader
}

func (u *unzipper) Read(p []byte) (n int, err error) {
	if !u.started {
		u.started = true
		if head, _ := u.input.Peek(2); string(head) == "\x1f\x8b" {
			u.member = new(gzip.Reader)
			err = u.nextMember()
		}
	}
	if u.member == nil {
		return u.input.Read(p)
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
