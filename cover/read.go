package cover

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"example.com/exactcover/cover/internal/detect"
	"example.com/exactcover/cover/internal/draft"
	"example.com/exactcover/cover/internal/scan"
)

// A Format is a way of writing a problem as text.
type Format string

// The formats that [ReadDocument] understands.
const (
	FormatAuto   Format = "auto"   // detect it from the name and the first lines
	FormatKnuth  Format = "knuth"  // the format of Knuth's DLX programs
	FormatAAW    Format = "aaw"    // the dialect of github.com/aaw/cover
	FormatMatrix Format = "matrix" // rows of 0 and 1, a column per primary item
	FormatEC     Format = "ec"     // "p ec N", then sets of the numbers 1 to N
	FormatORLib  Format = "orlib"  // OR-Library's set partitioning
)

// Formats returns [FormatAuto] and then every format.
func Formats() []Format {
	return []Format{FormatAuto, FormatKnuth, FormatAAW, FormatMatrix, FormatEC, FormatORLib}
}

// ReadSettings control [ReadDocument]. The zero value is the default.
type ReadSettings struct {
	Name     string // of the file, for messages and for detecting the format
	Format   Format // the default is [FormatAuto]
	KeepText bool   // remember how each option was written, for [Document.OptionText]
	// Encoding names that of a text which is neither UTF-8 nor marked, such as "windows-1252".
	Encoding string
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
	settings.Format = cmp.Or(settings.Format, FormatAuto)
	if !slices.Contains(Formats(), settings.Format) {
		return nil, fmt.Errorf("unknown format %q: choose one of %v", settings.Format, Formats())
	}
	lines, err := scan.Open(r, settings.Encoding)
	if err != nil {
		return nil, err
	}
	d := &draft.Draft{KeepText: settings.KeepText}
	format, err := detect.Read(lines, settings.Name, detect.Format(settings.Format), d)
	if err != nil {
		return nil, syntaxError(settings.Name, err.(*scan.Error))
	}
	document := &Document{Problem: problemOf(d), Format: Format(format), text: d.Text, textEnds: d.TextEnds}
	for _, warning := range d.Warnings {
		document.Warnings = append(document.Warnings, syntaxError(settings.Name, warning))
	}
	if d.SymmetryFault != nil {
		document.Problem.symmetryFault = syntaxError(settings.Name, d.SymmetryFault)
	}
	return document, nil
}

// problemOf takes over a draft, which has had all the checks of a [Builder].
func problemOf(d *draft.Draft) *Problem {
	p := &Problem{items: make([]itemInfo, len(d.Names)), named: d.Named, colors: d.Colors, ends: d.Ends}
	for i, name := range d.Names {
		p.items[i] = itemInfo{name, Bounds(d.Bounds[i])}
		p.hasMultiplicities = p.hasMultiplicities || p.IsPrimary(Item(i)) && p.items[i].bounds != once
	}
	entries, hasColors := make([]Entry, 0, d.NumEntries()), false
	for e := range d.Entries {
		entries, hasColors = append(entries, Entry{Item(e.Item), Color(e.Color)}), hasColors || e.Color != 0
	}
	p.entries, p.hasColors, p.costs = entries, hasColors, converted[Cost](d.Costs)
	for _, image := range d.Symmetries {
		p.symmetries = append(p.symmetries, converted[Item](image))
	}
	return p
}

func converted[To, From ~int32 | ~int64](from []From) []To {
	to := make([]To, len(from))
	for i, n := range from {
		to[i] = To(n)
	}
	return to
}

// A SyntaxError is a fault in the text of a problem, or a failure to read on.
type SyntaxError struct {
	File   string // may be empty
	Line   int    // from 1
	Column int    // from 1, in characters
	Cause  string

	err error
}

func syntaxError(file string, fault *scan.Error) *SyntaxError {
	return &SyntaxError{file, fault.Line, fault.Column, fault.Cause.Error(), fault.Cause}
}

func (e *SyntaxError) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Cause)
}

// Unwrap leads to the error of the reader, if that is the cause.
func (e *SyntaxError) Unwrap() error { return e.err }
