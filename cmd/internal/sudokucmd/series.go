package sudokucmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/logic"
)

// A series is the puzzles of one run of generate, which the threads share out.
type series struct {
	run      *cli.Run
	parts    []generate.Settings // one for each level
	perPart  int64
	alphabet format.Alphabet
	with     extras

	taken   int64
	done    atomic.Int64
	written verdict.Tally
	clues   int64 // of the puzzles written
}

func (s *series) len() int64 { return s.perPart * int64(len(s.parts)) }

func (s *series) write(ctx context.Context) error {
	start, run, notes := time.Now(), s.run, []string{fmt.Sprint("seed ", s.parts[0].Seed)}
	hideProgress := run.ShowProgress(func() cli.Progress {
		done := s.done.Load()
		return cli.Progress{Text: cli.Plural(done, "puzzle") + " made", Fraction: float64(done) / float64(max(s.len(), 1))}
	})
	batchSize := max(s.parts[0].Backend.BatchSize(s.parts[0].Shape), stream.ScalarBatch)
	err := ordered.Run(ctx, run.Out, run.Threads, batchSize, func() ordered.Worker { return &seriesWorker{series: s} })
	hideProgress()
	if note := stream.ReadBackNote(format.Line, s.parts[0].Shape); note != "" && !run.JSON && !s.parts[0].Killer {
		notes = append(notes, note)
	}
	if made := s.written.Verdicts[verdict.Answered]; run.Stats && made > 0 {
		notes = append(notes, fmt.Sprintf("%.1f clues a puzzle", float64(s.clues)/float64(made)))
	}
	if s.written.Records() > 0 {
		run.Summaryf("%s", s.written.Summary(time.Since(start), false, notes))
	}
	run.Raise(s.written.Status())
	return err
}

type seriesWorker struct {
	*series
	generators []*generate.Generator // one for each part
	solver     *sudoku.Solver
	rater      logic.Rater
	first, end int64
	ahead      []sudoku.Puzzle // made together, and not yet described
}

func (w *seriesWorker) Take(_ context.Context, most int) (int, error) {
	w.first, w.end = w.taken, min(w.taken+int64(most), w.len())
	if w.taken = w.end; w.end == w.len() {
		return int(w.end - w.first), io.EOF
	}
	return int(w.end - w.first), nil
}

// prepare fails if the request is a bad one.
func (w *seriesWorker) prepare() (err error) {
	w.generators = make([]*generate.Generator, len(w.parts))
	for i, settings := range w.parts {
		if w.generators[i], err = generate.NewGenerator(settings); err != nil {
			return err
		}
	}
	w.solver, err = sudoku.NewSolver(sudoku.Settings{})
	return err
}

type generatedRecord struct {
	Index int64  `json:"index"`
	Seed  uint64 `json:"seed"`
	description
}

func (w *seriesWorker) Do(ctx context.Context, out *ordered.Output) (err error) {
	if w.solver == nil {
		if err := w.prepare(); err != nil {
			return err
		}
	}
	var made verdict.Tally
	var clues int64
	out.Then = func() {
		w.written.Merge(&made)
		w.clues += clues
	}
	record := generatedRecord{Seed: w.parts[0].Seed}
	for index := w.first; index < w.end; index++ {
		record.Index = index + 1
		if record.description, err = w.generateOne(ctx, index); err != nil {
			return err
		}
		if !w.run.JSON {
			out.Text = w.with.appendLine(out.Text, &record.description)
		} else if out.Text, err = cli.AppendJSON(out.Text, &record); err != nil {
			return err
		}
		made.Add(verdict.Named(record.Verdict))
		clues += int64(record.Clues)
		w.done.Add(1)
	}
	return nil
}

// makeAhead makes the batch's puzzles from index on together, as far as they are of one part. What all
// finish within one timeout, each has finished within its own. From the first that fails, they start again one by one.
func (w *seriesWorker) makeAhead(ctx context.Context, index int64) {
	ctx, cancel := cli.WithTimeout(ctx, w.run.Timeout)
	defer cancel()
	part := index / w.perPart
	if n := min(w.end, (part+1)*w.perPart) - index; n > 1 {
		w.ahead, _ = w.generators[part].Puzzles(ctx, uint64(index), int(n))
	}
}

func (w *seriesWorker) generateOne(ctx context.Context, index int64) (_ description, err error) {
	if index == w.first || index%w.perPart == 0 {
		w.makeAhead(ctx, index)
	}
	ctx, cancel := cli.WithTimeout(ctx, w.run.Timeout)
	defer cancel()
	var p sudoku.Puzzle
	if len(w.ahead) > 0 {
		p, w.ahead = w.ahead[0], w.ahead[1:]
	} else if p, err = w.generators[index/w.perPart].Puzzle(ctx, uint64(index)); errors.Is(err, context.DeadlineExceeded) {
		return description{Verdict: sudoku.TimedOut}, nil
	} else if err != nil {
		return description{}, err
	}
	return w.with.describe(ctx, w.solver, &w.rater, p, w.alphabet)
}
