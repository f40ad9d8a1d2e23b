package stream

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// An input reads the records of all the sources, one after another.
type input struct {
	sources  []cli.Source
	settings format.Settings
	writes   format.Format
	asJSON   bool

	opened  int // sources
	file    io.Closer
	reader  *format.Reader
	records int64
	notes   []string
	columns []format.Column
	crowded bool // records have come together, not one by one
	shape   *sudoku.Shape
}

// A Batch is some consecutive records of one source.
type Batch struct {
	format.Batch
	// Before is how many records of the run came earlier.
	Before int64
	// Alone is true for the only puzzle of a run, and while puzzles are typed one by one.
	Alone bool
	// Out takes the answers, and Tally a verdict for each.
	Out      *ordered.Output
	Tally    verdict.Tally
	refusals []error
}

// An Origin starts every JSON record about a puzzle.
type Origin struct {
	Index int64  `json:"index"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	Label string `json:"label,omitempty"`
}

// Refuse gives the verdict on a record that was read, but that the command cannot take. The reason goes to standard error.
func (b *Batch) Refuse(reason error) verdict.Verdict {
	b.refusals = append(b.refusals, reason)
	return verdict.Unreadable
}

// Origin returns that of record i.
func (b *Batch) Origin(i int) Origin {
	file, line := b.Place(i)
	return Origin{Index: b.Before + int64(i) + 1, File: file, Line: line, Label: b.Label(i)}
}

// Leads reports whether b, a puzzle or two, may be all there is to share among the threads.
func (b *Batch) Leads() bool { return b.Before == 0 || b.Alone }

// ReadBackNote says which flags it takes to read back what is written in a format, or returns "".
func ReadBackNote(to format.Format, shape *sudoku.Shape) string {
	if flags := format.FlagsNeeded(to, shape); flags != "" {
		return "to read the output back, give " + flags
	}
	return ""
}

// Batches yields the records of the sources that args name, for a command that needs no threads. It ends at an error.
func (f InputFlags) Batches(ctx context.Context, run *cli.Run, args ...string) iter.Seq2[*Batch, error] {
	return func(yield func(*Batch, error) bool) {
		in, err := f.open(ctx, run, args)
		for b := new(Batch); err == nil; {
			if err = in.read(ctx, b, ScalarBatch); err == nil && !yield(b, nil) {
				err = io.EOF
			}
		}
		if in.close(); !errors.Is(err, io.EOF) {
			yield(nil, err)
		}
	}
}

func (f *InputFlags) open(ctx context.Context, run *cli.Run, args []string) (*input, error) {
	sources, err := run.Sources(args, benchdata.Sudoku)
	if err != nil {
		return nil, err
	}
	settings, err := f.Settings(ctx, run)
	return &input{sources: sources, settings: settings, writes: f.Writes, asJSON: run.JSON, crowded: len(sources) > 1, shape: sudoku.Classic()}, err
}

// read fills b with up to about size records, or fails. The end is io.EOF.
func (in *input) read(ctx context.Context, b *Batch, size int) error {
	if !in.crowded {
		size = max(size, 2)
	}
	for {
		if in.reader == nil {
			if err := in.openNext(ctx); err != nil {
				return err
			}
		}
		err := in.reader.ReadBatchContext(ctx, &b.Batch, size)
		if err == nil {
			break
		}
		if in.close(); !errors.Is(err, io.EOF) {
			return err
		}
	}
	for i, puzzles := 0, b.Puzzles(); i < len(puzzles); i++ {
		if shape := puzzles[i].Shape; shape != in.shape && shape != nil {
			in.shape = shape
			if note := ReadBackNote(in.writes, shape); note != "" && !in.asJSON && !b.Record(i).HasOwnShape {
				in.note(note)
			}
		}
	}
	in.crowded = in.crowded || b.Len() > 1
	b.Before, b.Alone, b.Tally, b.refusals = in.records, !in.crowded, verdict.Tally{}, nil
	in.records += int64(b.Len())
	return nil
}

func (in *input) openNext(ctx context.Context) error {
	if in.opened == len(in.sources) {
		return io.EOF
	}
	source := in.sources[in.opened]
	file, err := source.Open(ctx)
	if err != nil {
		return err
	}
	in.opened++
	in.file = file
	in.reader, err = format.NewReader(file, source.Name, in.settings)
	return err
}

func (in *input) note(text string) {
	const maxNotes = 8
	if !slices.Contains(in.notes, text) && len(in.notes) < maxNotes {
		in.notes = append(in.notes, text)
	}
}

// close ends the current source, if there is one, and keeps its notes.
func (in *input) close() {
	if in == nil || in.reader == nil {
		return
	}
	for _, note := range in.reader.Notes() {
		in.note(note)
	}
	for _, c := range in.reader.Columns() {
		if !slices.Contains(in.columns, c) {
			in.columns = append(in.columns, c)
		}
	}
	in.file.Close()
	in.file, in.reader = nil, nil
}

// estimateRecords reads the start of each source again to tell how many records
// there are in all. It returns 0 if a source cannot be read twice.
func (in *input) estimateRecords(ctx context.Context) float64 {
	const sampleBytes = 4 << 20
	total := 0.0
	for _, source := range in.sources {
		if source.Size < 0 {
			return 0
		}
		file, err := source.Open(ctx)
		if err != nil {
			return 0
		}
		sample := int64(sampleBytes / len(in.sources))
		records := 0
		reader, err := format.NewReader(io.LimitReader(file, sample), source.Name, in.settings)
		for err == nil && reader.Scan() {
			records++
		}
		file.Close()
		total += float64(records) * max(float64(source.Size)/float64(sample), 1)
	}
	return total
}
