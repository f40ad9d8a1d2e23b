// Package scan is the first stage of reading a problem. It turns bytes into
// lines, and lines into words that know where they stand.
package scan

import (
	"bytes"
	"errors"
	"io"
	"unicode"

	"example.com/exactcover/internal/textio"
)

// MaxLineBytes is the greatest length of a line of text, with its continuations.
const MaxLineBytes = 64 << 20

// Lines are those of a text that are not blank.
type Lines struct {
	// Sample holds the first lines, until they have been yielded. A stage takes out those that it has dealt with.
	Sample []Line
	// Partial is true if the text goes on after these lines.
	Partial bool
	// Err is what cut the lines short, if anything did.
	Err error

	input  *textio.Reader // nil once exhausted
	number int            // of lines taken from input
}

// Open reads the sample of a text, which has fewer lines if they are long. The error is about the encoding alone.
func Open(r io.Reader, encoding string) (*Lines, error) {
	const sampleLines, sampleBytes = 64, 1 << 20
	input, err := textio.NewReader(r, textio.Encoding(encoding), MaxLineBytes)
	l := &Lines{input: input}
	for size := 0; len(l.Sample) < sampleLines && (len(l.Sample) < 3 || size < sampleBytes); {
		next, ok := l.read()
		if !ok {
			break
		}
		size += len(next.Text)
		l.Sample = append(l.Sample, next.Clone())
	}
	return l, err
}

// OnlySample returns the sample as lines of their own, for a trial.
func (l *Lines) OnlySample() *Lines {
	return &Lines{Sample: l.Sample, Partial: l.input != nil, number: l.number}
}

// Each calls read on the lines, up to its first error. A line is valid during that call.
func (l *Lines) Each(read func(Line) error) (err error) {
	for ; len(l.Sample) > 0 && err == nil; l.Sample = l.Sample[1:] {
		err = read(l.Sample[0])
	}
	for err == nil {
		next, ok := l.read()
		if !ok {
			break
		}
		err = read(next)
	}
	return err
}

// End is the place of a fault that shows only after the last line.
func (l *Lines) End() Field { return Field{Line: max(l.number, 1)} }

func (l *Lines) read() (Line, bool) {
	for l.input != nil {
		text, err := l.input.ReadLine()
		if err != nil {
			l.input, l.Err = nil, readError(l.number+1, err)
			break
		}
		l.number++
		if n := len(text); n > 0 && !IsVisibleASCII(text[n-1]) {
			text = bytes.TrimRightFunc(text, unicode.IsSpace)
		}
		if len(text) > 0 {
			return Line{text, l.number}, true
		}
	}
	return Line{}, false
}

func readError(number int, err error) error {
	switch {
	case err == io.EOF:
		return nil
	case errors.Is(err, textio.ErrTooLong):
		return TooLong(number)
	}
	return Field{Line: number}.Errorf("%w", err)
}

// TooLong returns the error about a line that is past [MaxLineBytes].
func TooLong(number int) error {
	return Field{Line: number}.Errorf("the line is longer than %d MiB, which is the limit", MaxLineBytes>>20)
}
