package cover

import (
	"bytes"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// A reading is one way to understand a text.
type reading struct {
	format Format
	sized  bool // the first line states the size
}

// chooseReading tries the readings that the file's name and first lines allow on
// those lines, without consuming them. It refuses a text that two formats read
// differently. Where all fail, it picks the one whose error will make most sense.
func chooseReading(lines *lineReader, format Format) (reading, error) {
	sample := lines.sample()
	if len(sample) == 0 || lines.err != nil {
		return reading{format: FormatKnuth}, lines.err
	}
	formats := []Format{format}
	if format == FormatAuto {
		if isMiniexact(sample) {
			return reading{}, lines.errorAt(sample[0].first(),
				`this looks like miniexact's dialect, which is not read: list the items as "primary | secondary" and drop each ";" (--format knuth reads the text as it is)`)
		}
		formats = likelyFormats(sample, extensionOf(lines.name))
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
			if format != FormatEC && format != FormatORLib {
				trials = append(trials, try(lines, reading{format, true}))
			}
		}
		if format == FormatAuto {
			trials = append(trials, try(lines, reading{format: FormatORLib}))
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return b.reach - a.reach })
	best, second := trials[0], trials[min(1, len(trials)-1)]
	switch {
	case second.reach == noFault && second.format != best.format && extensionOf(lines.name) != ".dlx":
		return reading{}, lines.errorAt(field{line: sample[0].number},
			"this reads in two ways: choose with --format %s or --format %s", second.format, best.format)
	case best.reach != noFault && slices.Contains(formats, FormatEC):
		return reading{format: FormatEC}, nil
	case len(sample) > 1 && best.reach <= sample[1].number && mayBeMatrixRow(sample[1]) && slices.Contains(formats, FormatMatrix):
		return reading{format: FormatMatrix}, nil
	}
	return best.reading, nil
}

// extensionOf looks through the ending of a compressed file.
func extensionOf(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// likelyFormats returns the formats worth trying, the usual one first.
func likelyFormats(sample []line, extension string) []Format {
	first, text := sample[0], FormatKnuth
	if !first.startsWith("|") && (first.startsWith("//") || hasAAWItems(first) || slices.Contains([]string{".xc", ".xcc", ".mcc"}, extension)) {
		text = FormatAAW
	}
	if _, isLiteral := literalStart(sample[len(sample)-1]); isLiteral && !first.startsWith("|") && firstContent(sample) == len(sample)-1 {
		return []Format{FormatMatrix} // as items, it would have no options
	}
	formats := []Format{text}
	switch commented := first.startsWith("|") || first.startsWith("//"); {
	case commented && !isLabeledRow(first) && !(text == FormatAAW && slices.ContainsFunc(sample, startsLiteral)):
		return formats
	case extension == ".csv":
		return []Format{FormatMatrix}
	case slices.ContainsFunc(sample, mayBeMatrixRow) || startsLiteral(first):
		formats = append(formats, FormatMatrix)
	}
	if slices.ContainsFunc(sample, isProblemLine) {
		formats = append(formats, FormatEC)
	}
	return formats
}

// isMiniexact looks for "< primary > [ secondary ]" and an option that ends in ";".
func isMiniexact(sample []line) bool {
	holds := func(mark string) bool {
		return slices.ContainsFunc(sample, func(l line) bool { return bytes.Contains(l.text, []byte(mark)) })
	}
	items := sample[max(slices.IndexFunc(sample, func(l line) bool { return !l.startsWith("//") }), 0)]
	return (items.startsWith("<") || items.startsWith("[")) && holds("<") && holds(">") && holds(";")
}

// hasAAWItems looks for name[u:v], which Knuth's format forbids.
func hasAAWItems(items line) bool {
	for word := range items.words {
		if _, _, found := cutAAWBounds(word.text); found {
			return true
		}
	}
	return false
}

// mayBeMatrixRow is a quick test that spares most files the two trial readings.
func mayBeMatrixRow(l line) bool {
	text := bytes.TrimRight(l.trimmed(), "\"]}),; \t")
	start := len(bytes.TrimRight(text, "01.eE+"))
	_, endsInBit := parseBit(text[start:])
	endsInBit = endsInBit || slices.ContainsFunc([]string{"true", "false"}, func(word string) bool {
		return len(text) >= len(word) && bytes.EqualFold(text[len(text)-len(word):], []byte(word))
	})
	return endsInBit || len(text) > 0 && len(bytes.Trim(text, `01"[`)) == 0
}

// A trial is how a reading fares on the first lines.
type trial struct {
	reading
	reach int // the line of the first fault
}

const noFault = math.MaxInt32

func try(lines *lineReader, r reading) trial {
	d := &draft{lines: &lineReader{ahead: lines.ahead, number: lines.number}, partial: lines.input != nil}
	fault, failed := d.parse(r).(*SyntaxError)
	switch {
	case !failed:
		return trial{r, noFault}
	case d.size != nil && d.size.isMiscounted:
		return trial{r, noFault - 1} // all the lines read, so the size is the thing to report
	}
	return trial{r, fault.Line}
}
