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

	texts draft.Texts
}

// OptionText returns o as the file has it, on one line, if the document was
// read with [ReadSettings.KeepText]. Otherwise it returns o as [Write] would.
func (d *Document) OptionText(o Option) string {
	if text := d.texts.Of(int(o)); len(text) > 0 {
		return string(text)
	}
	return string(d.Problem.appendOption(nil, o))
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
	document := &Document{Problem: newProblem(d.Problem), Format: Format(format), texts: d.Texts}
	for _, warning := range d.Warnings {
		document.Warnings = append(document.Warnings, syntaxError(settings.Name, warning))
	}
	if d.SymmetryFault != nil {
		document.Problem.symmetryFault = syntaxError(settings.Name, d.SymmetryFault)
	}
	return document, nil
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
