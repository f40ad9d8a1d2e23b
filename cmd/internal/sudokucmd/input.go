package sudokucmd

import (
	"context"
	"errors"
	"io"
	"slices"

	"example.com/exactcover/benchdata"
	"example.com/exactcover/cmd/internal/cli"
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
	crowded bool // records have come together, not one by one
	shape   *sudoku.Shape
}

// A batch is some consecutive records of one source.
type batch struct {
	format.Batch
	// before is how many records of the run came earlier.
	before int64
	// alone is true for the only puzzle of a run, and while puzzles are typed one by one.
	alone bool
	tally tally
}

func (f *InputFlags) open(ctx context.Context, run *cli.Run, args []string) (*input, error) {
	sources, err := run.Sources(args, benchdata.Sudoku)
	if err != nil {
		return nil, err
	}
	settings, err := f.Settings(ctx, run)
	return &input{sources: sources, settings: settings, writes: f.writes, asJSON: run.JSON, crowded: len(sources) > 1, shape: sudoku.Classic()}, err
}

// read fills b with up to about size records, or fails. The end is io.EOF.
func (in *input) read(ctx context.Context, b *batch, size int) error {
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
			if note := readBackNote(in.writes, shape); note != "" && !in.asJSON {
				in.note(note)
			}
		}
	}
	in.crowded = in.crowded || b.Len() > 1
	b.before, b.alone, b.tally = in.records, !in.crowded, tally{}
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
	if in.reader == nil {
		return
	}
	for _, note := range in.reader.Notes() {
		in.note(note)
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
