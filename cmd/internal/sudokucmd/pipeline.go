package sudokucmd

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku"
)

// A batchFunc answers a batch: it appends to out.Text, and adds a verdict to
// b.tally for each record that it answers. It is called from one goroutine.
type batchFunc func(ctx context.Context, b *batch, out *ordered.Output) error

// A pipeline streams an input through all threads, in order. It shows progress,
// reports unreadable records, sets the exit status and writes the summary.
type pipeline struct {
	input InputFlags
	// backend is the one that counts each batch, if any does.
	backend sudoku.Backend
	columns columns
	// notes go into the summary.
	notes []string
	// current, while set, is the progress of one long search, and is shown in place of the input's.
	current atomic.Pointer[cli.Progress]
	// newWorker is called once by each thread that gets a batch.
	newWorker func() (batchFunc, error)
}

func (p *pipeline) run(ctx context.Context, run *cli.Run, args []string) error {
	start := time.Now()
	if p.input.keepRows = p.columns.keep; p.columns.keep {
		if err := p.columns.start(run); err != nil {
			return err
		}
	}
	in, err := p.input.open(ctx, run, args)
	if err != nil {
		return err
	}
	books := &ledger{run: run}
	hideProgress := books.showProgress(ctx, in, &p.current)
	err = ordered.Run(ctx, run.Out, run.Threads, p.fitMemory(run), func() ordered.Worker {
		return &worker{pipeline: p, in: in, books: books}
	})
	hideProgress()
	in.close()
	if err != nil {
		in.notes = append(in.notes, "stopped early")
	}
	if books.total.records() > 0 && run.Out.Flush() == nil {
		run.Notef("%s", books.total.summary(time.Since(start), run.Stats, append(p.notes, in.notes...)))
	}
	return err
}

type worker struct {
	*pipeline
	in     *input
	books  *ledger
	answer batchFunc
	batch  batch
	header []byte // goes before the batch
}

func (w *worker) Take(ctx context.Context, size int) (n int, err error) {
	if err := w.in.read(ctx, &w.batch, min(size, w.batchLimit(w.in.shape))); err != nil {
		return 0, err
	}
	if w.columns.keep {
		if w.header, err = w.columns.header(&w.batch); err != nil {
			return 0, err
		}
	}
	return w.batch.Len(), nil
}

func (w *worker) Do(ctx context.Context, out *ordered.Output) (err error) {
	if w.answer == nil {
		if w.answer, err = w.newWorker(); err != nil {
			return err
		}
		if w.columns.keep && w.columns.names != nil {
			w.answer = w.columns.join(w.answer)
		}
	}
	out.Text = append(out.Text, w.header...)
	err = w.answer(ctx, &w.batch, out)
	w.books.done.Add(int64(w.batch.Len()))
	counted, complaints, then := w.batch.tally, w.batch.complaints(), out.Then
	out.Then = func() {
		w.books.enter(&counted, complaints)
		if then != nil {
			then()
		}
	}
	return err
}

// maxComplaints bounds the unreadable records that are named on standard error.
const maxComplaints = 10

func (b *batch) complaints() []error {
	var errs []error
	for i := 0; i < b.Len() && int64(len(errs)) < min(b.tally.verdicts[unreadable], maxComplaints); i++ {
		if err := b.Err(i); err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// A ledger adds up the batches that have been written.
type ledger struct {
	run        *cli.Run
	total      tally
	complained int
	done       atomic.Int64 // records answered, though perhaps not yet written
}

func (l *ledger) enter(t *tally, complaints []error) {
	l.total.merge(t)
	l.run.Raise(t.status())
	for _, err := range complaints {
		// A terminal shows the same words among the results.
		if l.complained++; l.complained <= maxComplaints && !l.run.Terminal {
			l.run.Notef("dlx: %v", err)
		}
	}
}

func (l *ledger) showProgress(ctx context.Context, in *input, current *atomic.Pointer[cli.Progress]) (hide func()) {
	typed := slices.ContainsFunc(in.sources, func(s cli.Source) bool { return s.Keyboard })
	expected := sync.OnceValue(func() float64 { return in.estimateRecords(ctx) })
	return l.run.ShowProgress(func() cli.Progress {
		if progress := current.Load(); progress != nil {
			return *progress
		} else if typed {
			return cli.Progress{}
		}
		done := l.done.Load()
		progress := cli.Progress{Text: cli.Plural(done, "puzzle") + " done"}
		if total := expected(); total > 0 {
			progress.Fraction = float64(done) / total
		}
		return progress
	})
}
