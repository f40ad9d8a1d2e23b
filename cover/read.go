package cover

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"example.com/exactcover/internal/textio"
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
	input, err := textio.NewReader(r, textio.Encoding(settings.Encoding), maxLineBytes)
	if err != nil {
		return nil, err
	}
	lines := &lineReader{name: settings.Name, input: input}
	chosen, err := chooseReading(lines, settings.Format)
	d := &draft{lines: lines, keepText: settings.KeepText}
	if err == nil {
		err = d.parse(chosen)
	}
	// A failed read cuts the text short, so it explains any other fault.
	if err = cmp.Or(lines.err, err); err != nil {
		return nil, err
	}
	return d.finish()
}

func (d *draft) parse(r reading) error {
	d.document.Format = r.format
	if r.sized {
		d.size = readSizeLine(d.lines)
	}
	var err error
	switch r.format {
	case FormatMatrix:
		err = readMatrix(d)
	case FormatEC:
		err = readEC(d)
	case FormatORLib:
		err = readORLib(d)
	default:
		err = readText(d)
	}
	if err == nil && d.size != nil {
		err = d.checkSize()
	}
	return err
}

// A draft is a document being read, whatever its format.
type draft struct {
	lines      *lineReader
	builder    Builder
	document   Document
	keepText   bool
	partial    bool      // the lines are only the beginning of the text
	size       *sizeLine // nil if none is stated
	dropped    int       // options
	unreported int       // warnings past maxWarnings

	// countEntries, until it has been used, tells roughly how many entries a line holds.
	countEntries func(line) int
}

const maxWarnings = 10

func (d *draft) warn(at field, cause string) {
	if len(d.document.Warnings) > maxWarnings {
		d.unreported++
		return
	}
	d.document.Warnings = append(d.document.Warnings, d.lines.errorAt(at, "%s", cause))
}

// drop passes over an option that could be in no solution.
func (d *draft) drop(at field, cause string) {
	d.dropped++
	d.warn(at, cause+", and is dropped")
}

// declarable returns an error unless a new item may be called name.
func (d *draft) declarable(at field, name []byte) error {
	if _, taken := d.builder.problem.named[string(name)]; taken {
		return d.lines.errorAt(at, "item %s is declared twice", quote(name))
	}
	return nil
}

// addOption adds the option at the given field. Its text is nil in a format
// that gives an option no line of its own.
func (d *draft) addOption(at field, text []byte, entries []Entry) (Option, error) {
	p := &d.builder.problem
	total := len(p.entries) + len(entries)
	if total > MaxEntries {
		return 0, d.tooManyEntries(at)
	}
	p.entries = withRoom(p.entries, total)
	if d.keepText && text != nil {
		d.document.text = append(d.document.text, text...)
		d.document.textEnds = append(d.document.textEnds, len(d.document.text))
	}
	return d.builder.ColoredOption(entries...), nil
}

func (d *draft) tooManyEntries(at field) error {
	return d.lines.errorAt(at, "the options hold more than %d entries, which is the limit", MaxEntries)
}

func (d *draft) costsTooHigh(at field) error {
	return d.lines.errorAt(at, "the costs add up to more than %d, which is the limit", int64(math.MaxInt64))
}

// each calls read on the lines that are left, up to its first error.
func (d *draft) each(read func(line) error) error {
	for next := range d.lines.all {
		if err := read(next); err != nil {
			return err
		}
		if err := d.refuseEarly(); err != nil {
			return err
		}
	}
	return nil
}

// refuseEarly counts the entries ahead once a problem has proved large, so that
// one past the limit is refused without the time and memory of building it.
func (d *draft) refuseEarly() (err error) {
	const large, maxHeldBytes = 1 << 20, 1 << 30
	total := d.builder.problem.NumEntries()
	if total < large || d.countEntries == nil {
		return nil
	}
	d.lines.hold(maxHeldBytes, func(l line) bool {
		if total += d.countEntries(l); total > MaxEntries {
			err = d.tooManyEntries(field{line: l.number})
		}
		return err == nil
	})
	d.countEntries = nil
	return err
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

// withRoom returns entries with a capacity of at least n. It doubles, where
// append would leave four times the final size in garbage.
func withRoom(entries []Entry, n int) []Entry {
	if n <= cap(entries) {
		return entries
	}
	return append(make([]Entry, 0, min(2*n, MaxEntries)), entries...)
}
