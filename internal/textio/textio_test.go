package textio_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/exactcover/internal/textio"
)

func readAll(t *testing.T, input io.Reader, name textio.Encoding, maxLine int) (lines []string, err error) {
	r, err := textio.NewReader(input, name, maxLine)
	require.NoError(t, err)
	for {
		number := r.Line()
		line, err := r.ReadLine()
		if err != nil {
			return lines, err
		}
		lines = append(lines, string(line))
		require.Equal(t, len(lines), number)
	}
}

func zipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	io.WriteString(w, text)
	w.Close()
	return b.String()
}

func TestEveryWayToSaveTheSameLines(t *testing.T) {
	const text = "ab\r\n\rc\n\nd"
	encoded := func(e encoding.Encoding) string {
		saved, err := e.NewEncoder().String(text)
		require.NoError(t, err)
		return saved
	}
	for name, saved := range map[string]string{
		"plain":             text,
		"marked":            "\ufeff" + text,
		"utf-16le":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"utf-16be unmarked": encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"utf-32le":          encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		"utf-32be":          encoded(utf32.UTF32(utf32.BigEndian, utf32.UseBOM)),
		"gzip":              zipped(text),
		"gzip padded":       zipped(text[:3]) + zipped("") + "\x00\x00" + zipped(text[3:]) + strings.Repeat("\x00", 600),
	} {
		for _, input := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
			lines, err := readAll(t, input, "", 100)
			require.Equal(t, io.EOF, err, name)
			require.Equal(t, []string{"ab", "", "c", "", "d"}, lines, name)
		}
	}
}

func TestNamedEncoding(t *testing.T) {
	for name, want := range map[textio.Encoding]string{"": "caf\xe9", "latin1": "café", "Windows-1251": "cafй"} {
		lines, _ := readAll(t, strings.NewReader("caf\xe9"), name, 100)
		require.Equal(t, []string{want}, lines)
	}
	require.ErrorContains(t, textio.Encoding("runes").Validate(), `unknown encoding "runes"`)
}

func TestFaults(t *testing.T) {
	for rest, want := range map[string]error{
		"123456\n": textio.ErrTooLong, "1" + strings.Repeat("\x00", 8) + "2\n": textio.ErrZeros, strings.Repeat("\x00", 20000): io.EOF,
	} {
		lines, err := readAll(t, iotest.OneByteReader(strings.NewReader("12345\n"+rest)), "", 5)
		require.ErrorIs(t, err, want)
		require.Equal(t, []string{"12345"}, lines)
	}
	cut := zipped("whole\npart")
	lines, err := readAll(t, strings.NewReader(cut[:len(cut)-4]), "", 100)
	require.ErrorContains(t, err, "damaged gzip data")
	require.Equal(t, []string{"whole"}, lines)
}

// Each part is one short read, as from a pipe that pauses.
func TestWouldBlockOnlyAtAPause(t *testing.T) {
	const lines = 20000
	input := io.MultiReader(strings.NewReader(strings.Repeat("line\n", lines)+"par"), strings.NewReader("t\n"))
	r, err := textio.NewReader(input, "", 100)
	require.NoError(t, err)
	for range lines {
		require.False(t, r.WouldBlock())
		_, err = r.ReadLine()
		require.NoError(t, err)
	}
	require.True(t, r.WouldBlock())
	line, err := r.ReadLine()
	require.NoError(t, err)
	require.Equal(t, "part", string(line))
}

func FuzzLines(f *testing.F) {
	f.Add("a\r\x00\nb\r\r\n\nc")
	f.Fuzz(func(t *testing.T, text string) {
		text = "x" + text // so that it has neither a mark nor gzip's signature
		if strings.Contains(text, strings.Repeat("\x00", 8)) {
			t.Skip()
		}
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ReplaceAll(text, "\x00", ""))
		for _, input := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			lines, err := readAll(t, input, "", len(text))
			require.Equal(t, io.EOF, err)
			require.Equal(t, strings.Split(strings.TrimSuffix(want, "\n"), "\n"), lines)
		}
	})
}
