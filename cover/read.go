package cover

import (
	"cmp"
	"fmt"
	"io"
	"os"
)

// A Format is a way of writing a problem as text.
type Format string

// The formats that [ReadDocument] understands.
const (
	FormatAuto   Format = "auto"   // detect it from the name and the first lines
	FormatKnuth  Format = "knuth"  // the format of Knuth's DLX programs
	FormatAAW    Format = "aaw"    // the dialect of github.com/aaw/cover
	FormatMatrix Format = "matrix" // rows of 0 and 1, a column per primary item
)

// ReadSettings control [ReadDocument]. The zero value is the default.
type ReadSettings struct {
	Name     string // of the file, for messages and for detecting the format
	Format   Format // the default is [FormatAuto]
	KeepText bool   // remember how each option was written, for [Document.OptionText]
}

// A Document is a problem together with what reading it revealed.
type Document struct {
	Problem *Problem
	Format  Format

	// Warnings are the faults that were passed over, such as options dropped
	// for want of a primary item. After the first few, the last sums up the rest.
	Warnings []*SyntaxError

	text     []byte
	textEnds []int
}

// OptionText returns o as the file has it, on one line, if the document was
// read with [ReadSettings.KeepText]. Otherwise it returns o as [Write] would.
func (d *Document) OptionText(o Option) string {
	switch {
	case d.textEnds == nil:
		return string(d.Problem.appendOption(nil, o))
	case o == 0:
		return string(d.text[:d.textEnds[0]])
	}
	return string(d.text[d.textEnds[o-1]:d.textEnds[o]])
}

// Read reads a problem in any [Format], passing over warnings.
func Read(r io.Reader) (*Problem, error) { return readProblem(r, "") }

// ReadFile is like [Read], for the named file.
func ReadFile(path string) (*Problem, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readProblem(file, path)
}

func readProblem(r io.Reader, name string) (*Problem, error) {
	document, err := ReadDocument(r, ReadSettings{Name: name})
	if err != nil {
		return nil, err
	}
	return document.Problem, nil
}

// ReadDocument reads a problem, in time and memory linear in its size. A fault
// in the text is reported as a [*SyntaxError].
func ReadDocument(r io.Reader, settings ReadSettings) (*Document, error) {
	lines, err := newLineReader(r, settings.Name)
	if err != nil {
		return nil, err
	}
	if cmp.Or(settings.Format, FormatAuto) == FormatAuto {
		if settings.Format, err = detectFormat(lines); err != nil {
			return nil, err
		}
	}
	return parse(lines, settings)
}

func parse(lines *lineReader, settings ReadSettings) (*Document, error) {
	d := &draft{lines: lines, keepText: settings.KeepText}
	d.document.Format = settings.Format
	var err error
	switch settings.Format {
	case FormatKnuth, FormatAAW:
		err = readText(d)
	case FormatMatrix:
		err = readMatrix(d)
	default:
		err = fmt.Errorf("unknown format %q: use %s, %s or %s", settings.Format, FormatKnuth, FormatAAW, FormatMatrix)
	}
	// A failed read cuts the text short, so it explains any other fault.
	if lines.err != nil {
		return nil, lines.err
	}
	if err != nil {
		return nil, err
	}
	return d.finish()
}

// A draft is a document being read, whatever its format.
type draft struct {
	lines      *lineReader
	builder    Builder
	document   Document
	keepText   bool
	unreported int // warnings past maxWarnings
}

const maxWarnings = 10

func (d *draft) warn(at field, cause string) {
	if len(d.document.Warnings) > maxWarnings {
		d.unreported++
		return
	}
	d.document.Warnings = append(d.document.Warnings, d.lines.errorAt(at, "%s", cause))
}

// declarable returns an error unless a new item may be called name.
func (d *draft) declarable(at field, name []byte) error {
	if _, taken := d.builder.declared[string(name)]; taken {
		return d.lines.errorAt(at, "item %s is declared twice", quote(name))
	}
	return nil
}

// addOption adds the option that starts at the given field and was written as text.
func (d *draft) addOption(at field, text []byte, entries []Entry) (Option, error) {
	p := &d.builder.problem
	total := len(p.entries) + len(entries)
	if total > MaxEntries {
		return 0, d.lines.errorAt(at, "the options hold more than %d entries, which is the limit", MaxEntries)
	}
	p.entries = withRoom(p.entries, total, MaxEntries)
	if d.keepText {
		d.document.text = append(d.document.text, text...)
		d.document.textEnds = append(d.document.textEnds, len(d.document.text))
	}
	return d.builder.ColoredOption(entries...), nil
}

func (d *draft) finish() (*Document, error) {
	if d.builder.problem.NumItems() == 0 {
		return nil, d.lines.errorAt(field{line: max(d.lines.number, 1)}, "no problem here: nothing but blank lines and comments")
	}
	if d.unreported > 0 {
		d.document.Warnings[maxWarnings].Cause += fmt.Sprintf(" (and %d more warnings after this one)", d.unreported)
	}
	document := d.document
	var err error
	if document.Problem, err = d.builder.Build(); err != nil {
		return nil, d.lines.errorAt(field{line: d.lines.number}, "%v", err)
	}
	return &document, nil
}

// withRoom returns s with a capacity of at least n, which is at most limit. It
// doubles, where append would leave four times the final size in garbage.
func withRoom[T Entry | byte](s []T, n, limit int) []T {
	if n <= cap(s) {
		return s
	}
	return append(make([]T, 0, min(2*n, limit)), s...)
}
