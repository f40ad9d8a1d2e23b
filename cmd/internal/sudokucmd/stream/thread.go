package stream

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/logic"
)

// An Answerer answers the batch of a thread: it appends to t.Out, and adds a
// verdict to t.Tally for each record that it answers. All the threads call it.
type Answerer func(ctx context.Context, t *Thread) error

// OneByOne returns the answerer that calls answer for each record.
func OneByOne(answer func(ctx context.Context, t *Thread, i int) error) Answerer {
	return func(ctx context.Context, t *Thread) (err error) {
		for i := 0; i < t.Len() && err == nil; i++ {
			err = cmp.Or(answer(ctx, t, i), t.Out.Spill(), ctx.Err())
		}
		return err
	}
}

// A Thread has a batch, and the tools to answer it. A tool that is not used costs nothing.
type Thread struct {
	Batch
	Run *cli.Run
	// Number is below Run.Threads, so it can index further tools.
	Number   int
	Solver   *sudoku.Solver
	Rater    logic.Rater
	Outcomes []sudoku.Outcome

	flow   *flow
	header []byte // goes before the batch
	judged Answer
}

func (f *flow) newThread(number int) (ordered.Worker, error) {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: f.Backend, Timeout: f.run.Timeout})
	return &Thread{Run: f.run, Number: number, Solver: solver, Rater: f.Rater, flow: f}, err
}

// Take reads the next batch.
func (t *Thread) Take(ctx context.Context, size int) (n int, err error) {
	f := t.flow
	if err = f.in.read(ctx, &t.Batch, min(size, f.batchLimit(f.in.shape))); err == nil {
		t.header, err = f.Columns.header(&t.Batch)
	}
	if err != nil {
		return 0, err
	}
	return t.Len(), nil
}

// Do has the command answer the batch.
func (t *Thread) Do(ctx context.Context, out *ordered.Output) error {
	f := t.flow
	t.Out, out.Text = out, append(out.Text, t.header...)
	err := f.answer(ctx, t)
	f.done.Add(int64(t.Len()))
	tally, complaints, then := t.Tally, t.complaints(), out.Then
	out.Then = func() {
		f.enter(&tally, complaints)
		if then != nil {
			then()
		}
	}
	return err
}

// CountBatch searches the whole batch at once. If it fails, the outcomes are those of the first records.
func (t *Thread) CountBatch(ctx context.Context, limit uint64) (stopped error) {
	t.Outcomes, stopped = t.Solver.CountBatch(ctx, t.Outcomes[:0], t.Puzzles(), limit)
	return stopped
}

const (
	// SoloFrom is how many solutions make a count long: some milliseconds, at the least.
	SoloFrom = 100_000
	// soloDelay leaves the progress line to the whole input while its puzzles are quick.
	soloDelay = 300 * time.Millisecond
)

// Solo lends a solver for a long search of record i, which runs on all threads and shows its progress until
// done is called. It waits for the earlier records, so the memory of only one is needed at a time.
func (t *Thread) Solo(i int) (_ *sudoku.Solver, done func(), err error) {
	f := t.flow
	if err = t.Out.Flush(); err == nil && f.soloist == nil {
		f.soloist, err = sudoku.NewSolver(sudoku.Settings{Backend: f.Backend, Timeout: t.Run.Timeout, Threads: t.Run.Threads})
	}
	if err != nil {
		return nil, nil, err
	}
	number, began, last := cli.Grouped(t.Origin(i).Index), time.Now(), 0.0
	f.soloist.OnProgress(func(now sudoku.Progress) {
		if now.Fraction < last { // another method has taken over
			began = time.Now()
		}
		last = now.Fraction
		if time.Since(began) < soloDelay {
			return
		}
		text := "puzzle " + number
		if !now.Count.Is(0) {
			text += fmt.Sprintf(": %.3g solutions", new(big.Float).SetInt(now.Count.Big()))
		}
		t.Run.SetProgress(cli.Progress{Text: text, Fraction: now.Fraction, Began: began})
	})
	return f.soloist, func() { t.Run.SetProgress(cli.Progress{}) }, nil
}

// CountSolo is [sudoku.Solver.Count] by [Thread.Solo]. It sets the outcome of record i.
func (t *Thread) CountSolo(ctx context.Context, i int, limit uint64) error {
	solver, done, err := t.Solo(i)
	if err == nil {
		defer done()
		o := &t.Outcomes[i]
		o.Result, o.Err = solver.Count(ctx, t.Puzzles()[i], limit)
		o.Solution = slices.Clone(o.Solution) // it is the solver's, which the next batch may have
	}
	return err
}
