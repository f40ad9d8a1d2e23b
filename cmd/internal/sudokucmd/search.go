package sudokucmd

import (
	"context"
	"errors"
	"fmt"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// searchFlags are what solve, count and check have in common.
type searchFlags struct {
	stream.Pipeline
	onlyCounts bool           // the command needs no solution
	soloist    *sudoku.Solver // for [searcher.solo]
}

func (f *searchFlags) addTo(cmd *cli.Command) {
	f.Input.AddTo(cmd)
	f.Backend = sudoku.Auto
	cli.Choice(cmd, &f.Backend, "backend", sudoku.Backends(), "search with the algorithm of this `NAME`; see \"dlx sudoku backends\"")
}

// search calls answer for every batch of the input, with a searcher for each thread.
func (f *searchFlags) search(ctx context.Context, run *cli.Run, args []string, answer func(context.Context, *searcher) error) error {
	if err := f.Backend.Available(); err != nil {
		return err
	}
	if f.Backend.CountsOnly() && !f.onlyCounts {
		return fmt.Errorf("backend %s only counts, and finds no solution; use it with \"dlx sudoku count\"", f.Backend)
	}
	f.NewAnswerer = func() (stream.Answerer, error) {
		s := &searcher{run: run, flags: f, settings: sudoku.Settings{Backend: f.Backend, Timeout: run.Timeout}}
		var err error
		s.solver, err = sudoku.NewSolver(s.settings)
		return func(ctx context.Context, b *stream.Batch, out *ordered.Output) error {
			s.batch, s.out = b, out
			return answer(ctx, s)
		}, err
	}
	return f.Run(ctx, run, args)
}

// withoutSolver is search for a command that only reports failures as the others do.
func withoutSolver(run *cli.Run, answer func(context.Context, *searcher) error) stream.Answerer {
	s := &searcher{run: run}
	return func(ctx context.Context, b *stream.Batch, out *ordered.Output) error {
		s.batch, s.out = b, out
		return answer(ctx, s)
	}
}

// A searcher is one thread's solver, with the batch that it is working on.
type searcher struct {
	run      *cli.Run
	flags    *searchFlags
	settings sudoku.Settings
	solver   *sudoku.Solver
	outcomes []sudoku.Outcome
	batch    *stream.Batch
	out      *ordered.Output
}

// countBatch searches the whole batch at once. If it fails, the outcomes are those of the first records.
func (s *searcher) countBatch(ctx context.Context, limit uint64) (stopped error) {
	s.outcomes, stopped = s.solver.CountBatch(ctx, s.outcomes[:0], s.batch.Puzzles(), limit)
	return stopped
}

// begin makes a the answer to record i, with the verdict Solved unless there is
// no solution or something went wrong. It fails if the run cannot go on.
func (s *searcher) begin(a *answer, i int, outcome *sudoku.Outcome) error {
	*a = answer{index: i, outcome: outcome, verdict: verdict.Solved}
	if outcome.Err != nil {
		return s.blame(a)
	}
	if outcome.Count.Is(0) {
		a.verdict = verdict.None
	}
	return nil
}

func (s *searcher) blame(a *answer) error {
	record, err := s.batch.Record(a.index), a.outcome.Err
	if record.Err != nil {
		a.verdict, a.reason = verdict.Unreadable, cli.Safe(record.Err.Error())
		return nil
	}
	name, fatal := a.outcome.Verdict(nil)
	if fatal != nil {
		return &format.Error{File: record.File, Line: record.Line, Err: fatal}
	}
	a.verdict = verdict.Named(name)
	if clash, ok := errors.AsType[*sudoku.ClashError](err); ok {
		if a.reason = describeClash(clash, record.Alphabet); record.Advice != "" {
			a.reason += "; " + record.Advice
		}
	}
	return nil
}

// report counts an answer and writes it in the form that was asked for.
func (s *searcher) report(a *answer) (err error) {
	s.count(a)
	switch {
	case s.run.JSON:
		s.out.Text, err = a.appendJSON(s.out.Text, s.batch, s.run.Stats)
	case s.run.Terminal && a.verdict != verdict.Unreadable && (s.batch.Alone || a.findings.hasHighlights()):
		s.out.Text = a.appendPicture(s.out.Text, s.batch, s.run.Color)
	default:
		s.out.Text = a.appendLine(s.out.Text, s.batch)
	}
	if a.findings != nil && err == nil {
		return s.out.Spill() // they are slow to find, and may be long
	}
	return err
}

// count adds an answer to the tally, and gives it the unread parts of its record.
func (s *searcher) count(a *answer) {
	s.batch.Tally.Add(a.verdict)
	s.batch.Tally.AddStats(a.outcome.Stats)
	if unread := s.batch.Unread(a.index); unread != nil && a.verdict != verdict.Unreadable {
		a.unread = unread.Names()
		s.batch.Tally.Doubtful++
	}
}

// reportFailure answers record i with what went wrong, or fails if that ends the run.
// A puzzle that the command cannot take must not cost a mixed file its other answers.
func (s *searcher) reportFailure(i int, err error) error {
	a := answer{index: i, outcome: &sudoku.Outcome{Err: err}}
	if errors.Is(err, sudoku.ErrUnsupported) && s.batch.Err(i) == nil {
		file, line := s.batch.Place(i)
		err = &format.Error{File: file, Line: line, Err: err}
		a.verdict, a.reason, s.batch.Refusals = verdict.Unreadable, cli.Safe(err.Error()), append(s.batch.Refusals, err)
	} else if err := s.blame(&a); err != nil {
		return err
	}
	return s.report(&a)
}
