package format

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// A decodingReader turns gzip, UTF-16 and UTF-32 into plain UTF-8. It looks at
// the input only when first read, so that making a Reader never blocks.
type decodingReader struct {
	raw, text io.Reader
}

func (d *decodingReader) Read(p []byte) (n int, err error) {
	if d.text == nil {
		if d.text, err = decode(d.raw); err != nil {
			return 0, err
		}
	}
	return d.text.Read(p)
}

func decode(input io.Reader) (io.Reader, error) {
	head, input, err := sniff(input)
	if err == nil && bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		var unzipped *gzip.Reader
		if unzipped, err = gzip.NewReader(input); err != nil {
			return nil, fmt.Errorf("damaged gzip data: %w", err)
		}
		head, input, err = sniff(gzipReader{unzipped})
	}
	if err != nil {
		return nil, err
	}
	if wide := wideEncoding(head); wide != nil {
		if head, input, err = sniff(wide.NewDecoder().Reader(input)); err != nil {
			return nil, err
		}
	}
	if mark := []byte("\ufeff"); bytes.HasPrefix(head, mark) {
		_, err = io.ReadFull(input, mark)
		return input, err
	}
	return input, refuseBinary(head)
}

// sniff returns the first bytes of input, and a reader that starts over.
func sniff(input io.Reader) ([]byte, io.Reader, error) {
	head := make([]byte, 512)
	n, err := io.ReadAtLeast(input, head, 4)
	head = head[:n]
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		// A terminal must not be asked again after the end.
		return head, bytes.NewReader(head), nil
	}
	return head, io.MultiReader(bytes.NewReader(head), input), err
}

// A gzipReader says where its errors come from.
type gzipReader struct{ *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("damaged gzip data: %w", err)
	}
	return n, err
}

// wideEncoding goes by the byte-order mark or, without one, by where the zero
// bytes of the first two characters are.
func wideEncoding(head []byte) encoding.Encoding {
	if len(head) < 4 {
		return nil
	}
	switch start := string(head[:4]); {
	case start == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case start == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case start[:2] == "\xff\xfe", start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case start[:2] == "\xfe\xff", start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

func refuseBinary(head []byte) error {
	for _, kind := range []struct{ magic, advice string }{
		{"PK\x03\x04", "it is a zip archive or a workbook; unpack it, or save it as CSV"},
		{"\xd0\xcf\x11\xe0", "it is an Office document; save it as CSV"},
		{"%PDF-", "it is a PDF document"},
		{"\x89PNG", "it is a picture"},
		{"\xff\xd8\xff", "it is a picture"},
		{"\x1f\x8b", "it is compressed twice"},
		{"BZh91AY", "it is compressed with bzip2; only gzip is read"},
		{"\xfd7zXZ", "it is compressed with xz; only gzip is read"},
		{"\x28\xb5\x2f\xfd", "it is compressed with zstd; only gzip is read"},
	} {
		if bytes.HasPrefix(head, []byte(kind.magic)) {
			return fmt.Errorf("%w: %s", ErrBinary, kind.advice)
		}
	}
	return refuseZeros(head)
}

func refuseZeros(text []byte) error {
	if bytes.IndexByte(text, 0) >= 0 {
		return fmt.Errorf("%w: it holds zero bytes", ErrBinary)
	}
	return nil
}
