// Package detect finds the format of a text, and has the reader of that format fill a draft.
package detect

import (
	"bytes"
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/knuth"
	"example.com/exactcover/cover/internal/matrix"
	"example.com/exactcover/cover/internal/numbered"
	"example.com/exactcover/cover/internal/scan"
)

// A Format is as in package cover.
type Format string

// The formats.
const (
	Auto   Format = "auto"
	Knuth  Format = "knuth"
	AAW    Format = "aaw"
	Matrix Format = "matrix"
	EC     Format = "ec"
	ORLib  Format = "orlib"
)

var readers = map[Format]func(*scan.Lines, *draft.Draft) error{
	Knuth: knuth.Read, AAW: knuth.ReadAAW, Matrix: matrix.Read, EC: numbered.ReadEC, ORLib: numbered.ReadORLib,
}

// Read fills d from the lines of the file of that name, and returns the format that they had.
func Read(lines *scan.Lines, name string, format Format, d *draft.Draft) (Format, error) {
	chosen, err := chooseReading(lines, format, filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")))
	if err == nil {
		err = chosen.read(lines, d)
	}
	// A failed read cuts the text short, so it explains any other fault.
	return chosen.format, cmp.Or(lines.Err, err, d.Finish(lines.End()))
}

// A reading is one way to understand a text.
type reading struct {
	format Format
	sized  bool // the first scan.Line states the size
}

func (r reading) read(lines *scan.Lines, d *draft.Draft) error {
	if !r.sized {
		return readers[r.format](lines, d)
	}
	i := firstContent(lines.Sample)
	size := lines.Sample[i]
	lines.Sample = slices.Concat(lines.Sample[:i], lines.Sample[i+1:])
	if err := readers[r.format](lines, d); err != nil {
		return err
	}
	return checkSize(size, d, lines.Partial)
}

// chooseReading tries the readings that the file's name and first lines allow on
// those lines, without consuming them. It refuses a text that two formats read
// differently. Where all fail, it picks the one whose error will make most sense.
func chooseReading(lines *scan.Lines, format Format, extension string) (reading, error) {
	sample := lines.Sample
	if len(sample) == 0 || lines.Err != nil {
		return reading{format: Knuth}, lines.Err
	}
	formats := []Format{format}
	if format == Auto {
		if isMiniexact(sample) {
			return reading{}, sample[0].First().Errorf(
				`this looks like miniexact's dialect, which is not read: list the items as "primary | secondary" and drop each ";" (--format knuth reads the text as it is)`)
		}
		formats = likelyFormats(sample, extension)
	}
	// As Knuth's format, such rows could pass for one long name each.
	if slices.Contains(formats, Matrix) && slices.ContainsFunc(sample, matrix.IsTooWide) {
		formats = []Format{Matrix}
	}
	sized := startsWithSize(sample)
	if len(formats) == 1 && !sized {
		return reading{format: formats[0]}, nil
	}

	var trials []trial
	for _, format := range formats {
		trials = append(trials, try(lines, reading{format, false}))
	}
	// A line of numbers is a size only where it cannot be anything else.
	if sized && !slices.ContainsFunc(trials, func(t trial) bool { return t.reach == noFault }) {
		for _, format := range formats {
			if format != EC && format != ORLib {
				trials = append(trials, try(lines, reading{format, true}))
			}
		}
		if format == Auto {
			trials = append(trials, try(lines, reading{format: ORLib}))
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return b.reach - a.reach })
	best, second := trials[0], trials[min(1, len(trials)-1)]
	switch {
	case second.reach == noFault && second.format != best.format && extension != ".dlx":
		return reading{}, sample[0].Span(0, 0).Errorf(
			"this reads in two ways: choose with --format %s or --format %s", second.format, best.format)
	case best.reach != noFault && format == Auto && sized && isOversizedORLib(sample):
		return reading{format: ORLib}, nil
	case best.reach != noFault && slices.Contains(formats, EC):
		return reading{format: EC}, nil
	case len(sample) > 1 && best.reach <= sample[1].Number && matrix.MayBeRow(sample[1]) && slices.Contains(formats, Matrix):
		return reading{format: Matrix}, nil
	}
	return best.reading, nil
}

// likelyFormats returns the formats worth trying, the usual one first.
func likelyFormats(sample []scan.Line, extension string) []Format {
	first, text := sample[0], Knuth
	if !first.StartsWith("|") && (first.StartsWith("//") || hasAAWItems(first) || slices.Contains([]string{".xc", ".xcc", ".mcc"}, extension)) {
		text = AAW
	}
	if _, isLiteral := matrix.LiteralStart(sample[len(sample)-1]); isLiteral && !first.StartsWith("|") && firstContent(sample) == len(sample)-1 {
		return []Format{Matrix} // as items, it would have no options
	}
	formats := []Format{text}
	switch commented := first.StartsWith("|") || first.StartsWith("//"); {
	case commented && !matrix.IsLabeledRow(first) && !(text == AAW && slices.ContainsFunc(sample, matrix.StartsLiteral)):
		return formats
	case extension == ".csv":
		return []Format{Matrix}
	case slices.ContainsFunc(sample, matrix.MayBeRow) || matrix.StartsLiteral(first):
		formats = append(formats, Matrix)
	}
	if slices.ContainsFunc(sample, numbered.IsProblemLine) {
		formats = append(formats, EC)
	}
	return formats
}

// isMiniexact looks for "< primary > [ secondary ]" and an option that ends in ";".
func isMiniexact(sample []scan.Line) bool {
	holds := func(mark string) bool {
		return slices.ContainsFunc(sample, func(l scan.Line) bool { return bytes.Contains(l.Text, []byte(mark)) })
	}
	items := sample[max(slices.IndexFunc(sample, func(l scan.Line) bool { return !l.StartsWith("//") }), 0)]
	return (items.StartsWith("<") || items.StartsWith("[")) && holds("<") && holds(">") && holds(";")
}

func hasAAWItems(items scan.Line) bool {
	for word := range items.Words {
		if knuth.HasAAWBounds(word.Text) {
			return true
		}
	}
	return false
}

// A trial is how a reading fares on the first lines.
type trial struct {
	reading
	reach int // the line of the first fault
}

const noFault = math.MaxInt32

func try(lines *scan.Lines, r reading) trial {
	fault, failed := r.read(lines.OnlySample(), &draft.Draft{}).(*scan.Error)
	if !failed {
		return trial{r, noFault}
	}
	if _, miscounted := fault.Cause.(miscount); miscounted {
		return trial{r, noFault - 1} // all the lines read, so the size is the thing to report
	}
	return trial{r, fault.Line}
}
