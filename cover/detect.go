package cover

import (
	"bytes"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// Detection looks at this many lines, or fewer if they are long.
const (
	sampleLines = 64
	sampleBytes = 1 << 20
)

// detectFormat tells the format from the file's name and first lines, without
// consuming them. It refuses a text that two formats read differently.
func detectFormat(lines *lineReader) (Format, error) {
	sample := sampleOf(lines)
	if lines.err != nil || len(sample) == 0 {
		return FormatKnuth, lines.err
	}
	first := sample[0]
	extension := strings.ToLower(filepath.Ext(lines.name))
	switch {
	case first.startsWith("|"):
		return FormatKnuth, nil
	case isMiniexact(sample):
		return "", lines.errorAt(first.span(first.word(0)),
			`this looks like miniexact's dialect, which is not read: list the items as "primary | secondary" and drop each ";" (--format knuth reads the text as it is)`)
	case first.startsWith("//"), slices.Contains([]string{".xc", ".xcc", ".mcc"}, extension), hasAAWItems(first):
		return FormatAAW, nil
	case extension == ".csv":
		return FormatMatrix, nil
	}
	return knuthOrMatrix(lines, sample, extension)
}

func sampleOf(lines *lineReader) []line {
	for i, size := 0, 0; i < sampleLines && (i < 2 || size < sampleBytes); i++ {
		next, ok := lines.peek(i)
		if !ok {
			break
		}
		size += len(next.text)
	}
	return lines.ahead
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

// knuthOrMatrix tries both readings on the sample. Where both fail, it picks
// the one whose error will make more sense.
func knuthOrMatrix(lines *lineReader, sample []line, extension string) (Format, error) {
	if !slices.ContainsFunc(sample, mayBeMatrixRow) {
		return FormatKnuth, nil
	}
	knuthFault, matrixFault := firstFault(sample, FormatKnuth), firstFault(sample, FormatMatrix)
	switch second := sample[min(1, len(sample)-1)]; {
	case matrixFault > knuthFault:
		return FormatMatrix, nil
	case matrixFault == noFault && extension != ".dlx":
		return "", lines.errorAt(field{line: sample[0].number},
			"this is both a 0/1 matrix and a list of items and options: choose with --format matrix or --format knuth")
	case knuthFault <= second.number && mayBeMatrixRow(second):
		return FormatMatrix, nil
	}
	return FormatKnuth, nil
}

// mayBeMatrixRow is a quick test that spares most files the two trial readings.
func mayBeMatrixRow(l line) bool {
	text := bytes.TrimRight(l.trimmed(), "\"],; \t")
	start := len(bytes.TrimRight(text, "01.eE+"))
	_, endsInBit := parseBit(text[start:])
	return endsInBit || len(text) > 0 && len(bytes.Trim(text, `01"[`)) == 0
}

const noFault = math.MaxInt

// firstFault returns the line at which reading sample in that format fails.
func firstFault(sample []line, format Format) int {
	_, err := parse(&lineReader{ahead: sample}, ReadSettings{Format: format})
	if fault, failed := err.(*SyntaxError); failed {
		return fault.Line
	}
	return noFault
}
