// Package stream is the pipeline that the commands of "dlx sudoku" share. In the order that a record meets them:
//
//   - flags.go and input.go read the sources into batches of records;
//   - pipeline.go sizes the batches, hands them to threads and writes their output in order;
//   - columns.go joins each answer to its row.
package stream

import (
	"context"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// An Answerer answers a batch: it appends to b.Out, and adds a verdict to
// b.Tally for each record that it answers. It is called from one goroutine.
type Answerer func(ctx context.Context, b *Batch) error

// A Pipeline streams an input through all threads, in order. It shows progress,
// reports unreadable records, sets the exit status and writes the summary.
type Pipeline struct {
	Input InputFlags
	// Backend is the one that counts each batch, if any does.
	Backend sudoku.Backend
	Columns Columns
	// Drops, if set, says which columns of the input the output lacks.
	Drops func(format.Column) bool
	// Notes go into the summary.
	Notes []string
	// Current, while set, is the progress of one long search, and is shown in place of the input's.
	Current atomic.Pointer[cli.Progress]
}

// Run answers all the records of the sources that args name. Each thread that gets a batch calls newAnswerer once.
func (p *Pipeline) Run(ctx context.Context, run *cli.Run, args []string, newAnswerer func() (Answerer, error)) error {
	start := time.Now()
	if p.Input.keepRows = p.Columns.Keep; p.Columns.Keep {
		if err := p.Columns.start(run); err != nil {
			return err
		}
	}
	in, err := p.Input.open(ctx, run, args)
	if err != nil {
		return err
	}
	books := &runningTotal{run: run}
	hideProgress := books.showProgress(ctx, in, &p.Current)
	err = ordered.Run(ctx, run.Out, run.Threads, p.fitMemory(run), func() ordered.Worker {
		return &feeder{Pipeline: p, in: in, books: books, newAnswerer: newAnswerer}
	})
	hideProgress()
	in.close()
	if dropped := p.dropped(in.columns); dropped != nil {
		in.note("columns left out: " + cli.Safe(strings.Join(dropped, ", ")) + " (--keep-columns keeps them)")
	}
	if err != nil {
		in.notes = append(in.notes, "stopped early")
	}
	if books.total.Records() > 0 {
		run.Summaryf("%s", books.total.Summary(time.Since(start), run.Stats, append(p.Notes, in.notes...)))
	}
	return err
}

// dropped returns the names of those of the input's columns that a command which writes puzzles has left out.
func (p *Pipeline) dropped(columns []format.Column) (names []string) {
	for _, c := range columns {
		if p.Drops != nil && !p.Columns.Keep && p.Drops(c) {
			names = append(names, c.Name)
		}
	}
	return names
}

// A feeder takes batches from the input for one thread's [Answerer].
type feeder struct {
	*Pipeline
	in          *input
	books       *runningTotal
	newAnswerer func() (Answerer, error)
	answer      Answerer
	batch       Batch
	header      []byte // goes before the batch
}

func (w *feeder) Take(ctx context.Context, size int) (n int, err error) {
	if err := w.in.read(ctx, &w.batch, min(size, w.batchLimit(w.in.shape))); err != nil {
		return 0, err
	}
	if w.Columns.Keep && !w.Columns.IsWrittenByCommand {
		if w.header, err = w.Columns.header(&w.batch); err != nil {
			return 0, err
		}
	}
	return w.batch.Len(), nil
}

func (w *feeder) Do(ctx context.Context, out *ordered.Output) (err error) {
	if w.answer == nil {
		if w.answer, err = w.newAnswerer(); err != nil {
			return err
		}
		if w.Columns.Keep && w.Columns.Names != nil && !w.Columns.IsJoinedByCommand {
			w.answer = w.Columns.join(w.answer)
		}
	}
	w.batch.Out, out.Text = out, append(out.Text, w.header...)
	err = w.answer(ctx, &w.batch)
	w.books.done.Add(int64(w.batch.Len()))
	tally, complaints, then := w.batch.Tally, w.batch.complaints(), out.Then
	out.Then = func() {
		w.books.enter(&tally, complaints)
		if then != nil {
			then()
		}
	}
	return err
}

// maxComplaints bounds the unreadable records that are named on standard error.
const maxComplaints = 10

func (b *Batch) complaints() []error {
	var errs []error
	for i := 0; i < b.Len() && int64(len(errs)) < min(b.Tally.Verdicts[verdict.Unreadable], maxComplaints); i++ {
		if err := b.Err(i); err != nil {
			errs = append(errs, err)
		}
	}
	return append(errs, b.refusals...)
}

// A runningTotal adds up the batches that have been written.
type runningTotal struct {
	run        *cli.Run
	total      verdict.Tally
	complained int
	done       atomic.Int64 // records answered, though perhaps not yet written
}

func (r *runningTotal) enter(t *verdict.Tally, complaints []error) {
	r.total.Merge(t)
	r.run.Raise(t.Status())
	for _, err := range complaints {
		// A terminal shows the same words among the results.
		if r.complained++; r.complained <= maxComplaints && !r.run.Terminal {
			r.run.Notef("dlx: %v", err)
		}
	}
}

func (r *runningTotal) showProgress(ctx context.Context, in *input, current *atomic.Pointer[cli.Progress]) (hide func()) {
	typed := slices.ContainsFunc(in.sources, func(s cli.Source) bool { return s.Keyboard })
	expected := sync.OnceValue(func() float64 { return in.estimateRecords(ctx) })
	return r.run.ShowProgress(func() cli.Progress {
		if progress := current.Load(); progress != nil {
			return *progress
		} else if typed {
			return cli.Progress{}
		}
		done := r.done.Load()
		progress := cli.Progress{Text: cli.Plural(done, "puzzle") + " done"}
		if total := expected(); total > 0 {
			progress.Fraction = float64(done) / total
		}
		return progress
	})
}

const (
	// ScalarBatch is just large enough to hide the cost of a write.
	ScalarBatch = 256
	// largeGridCells bounds a batch of grids above 9x9, however quick the last
	// ones were, since the next may take a million times longer.
	largeGridCells = 2500
	// maxInFlight bounds the puzzles of all threads together, and so the memory.
	maxInFlight = 32768
)

// batchLimit returns the most puzzles of a shape that a thread takes at once.
// It takes fewer while they prove slow.
func (p *Pipeline) batchLimit(shape *sudoku.Shape) int {
	switch {
	case shape.HasRules(): // one can take seconds
		return 1
	case shape.Size() > sudoku.Classic().Size():
		return max(largeGridCells/shape.NumCells(), 1)
	case p.Backend == "":
		return ScalarBatch
	}
	return max(p.Backend.BatchSize(shape), ScalarBatch)
}

// fitMemory returns the largest batch with which all threads together stay under 64 MB.
func (p *Pipeline) fitMemory(run *cli.Run) int {
	largest, inFlight := p.batchLimit(sudoku.Classic()), maxInFlight
	if run.JSON {
		inFlight /= 4
	}
	// By default the heap may grow to twice what is in use.
	if run.Threads*largest > inFlight/2 && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
	return min(largest, inFlight/run.Threads)
}
