// Package stream is the pipeline that the commands of "dlx sudoku" share. In the order that a record meets them:
//
//   - flags.go and input.go read the sources into batches of records;
//   - pipeline.go sizes the batches, and sums up the run;
//   - thread.go gives a batch to the command's [Answerer], with the tools to search it;
//   - answer.go and findings.go hold what is said about a record, and picture.go draws it;
//   - columns.go joins each answer to its row.
package stream

import (
	"cmp"
	"context"
	"fmt"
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
	"example.com/exactcover/sudoku/logic"
)

// A Pipeline streams an input through all threads, in order. It shows progress,
// reports unreadable records, sets the exit status and writes the summary.
type Pipeline struct {
	Input InputFlags
	// Backend is the one that counts each batch, if any does. OnlyCounts says that it need find no solution.
	Backend    sudoku.Backend
	OnlyCounts bool
	// Rater is copied for each thread.
	Rater   logic.Rater
	Columns Columns
	// Drops, if set, says which columns of the input the output lacks.
	Drops func(format.Column) bool
	// Notes go into the summary.
	Notes []string
}

// AddTo is for a command with a choice of backend. The others add only the flags of p.Input.
func (p *Pipeline) AddTo(cmd *cli.Command) {
	p.Input.AddTo(cmd)
	p.Backend = sudoku.Auto
	cli.Choice(cmd, &p.Backend, "backend", sudoku.Backends(), "search with the algorithm of this `NAME`; see \"dlx sudoku backends\"")
}

// A flow is one run of a pipeline.
type flow struct {
	*Pipeline
	run     *cli.Run
	in      *input
	answer  Answerer
	soloist *sudoku.Solver // for [Thread.Solo]

	done       atomic.Int64  // records answered, though perhaps not yet written
	total      verdict.Tally // of those written
	complained int
}

// Run answers all the records of the sources that args name.
func (p *Pipeline) Run(ctx context.Context, run *cli.Run, args []string, answer Answerer) error {
	start := time.Now()
	if err := cmp.Or(p.checkBackend(), p.Columns.start(run)); err != nil {
		return err
	}
	p.Input.keepRows = p.Columns.Keep
	in, err := p.Input.open(ctx, run, args)
	if err != nil {
		return err
	}
	f := &flow{Pipeline: p, run: run, in: in, answer: answer}
	f.showProgress(ctx)
	err = ordered.Run(ctx, run.Out, run.Threads, p.fitMemory(run), f.newThread)
	run.HideProgress()
	in.close()
	if dropped := p.dropped(in.columns); dropped != nil {
		in.note("columns left out: " + cli.Safe(strings.Join(dropped, ", ")) + " (--keep-columns keeps them)")
	}
	if err != nil {
		in.notes = append(in.notes, "stopped early")
	}
	if f.total.Records() > 0 {
		run.Summaryf("%s", f.total.Summary(time.Since(start), run.Stats, append(p.Notes, in.notes...)))
	}
	return err
}

// Action is Run for a command that has nothing to do before or after it.
func (p *Pipeline) Action(answer Answerer) cli.Action {
	return func(ctx context.Context, run *cli.Run, args []string) error { return p.Run(ctx, run, args, answer) }
}

func (p *Pipeline) checkBackend() error {
	if p.Backend.CountsOnly() && !p.OnlyCounts {
		return fmt.Errorf("backend %s only counts, and finds no solution; use it with \"dlx sudoku count\"", p.Backend)
	}
	return p.Backend.Available()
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

// enter adds up a batch that has been written.
func (f *flow) enter(t *verdict.Tally, complaints []error) {
	f.total.Merge(t)
	f.run.Raise(t.Status())
	for _, err := range complaints {
		// A terminal shows the same words among the results.
		if f.complained++; f.complained <= maxComplaints && !f.run.Terminal {
			f.run.Notef("dlx: %v", err)
		}
	}
}

func (f *flow) showProgress(ctx context.Context) {
	typed := slices.ContainsFunc(f.in.sources, func(s cli.Source) bool { return s.Keyboard })
	expected := sync.OnceValue(func() float64 { return f.in.estimateRecords(ctx) })
	f.run.ShowProgress(func() cli.Progress {
		if typed {
			return cli.Progress{}
		}
		done := f.done.Load()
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
