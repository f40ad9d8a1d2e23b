package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/logic"
)

// searchFlags are what the commands that answer each record have in common.
type searchFlags struct {
	stream.Pipeline
	onlyCounts bool           // the command needs no solution
	exact      bool           // for [responder.rater]
	soloist    *sudoku.Solver // for [responder.solo]
}

// addTo is for a command with a choice of backend. The others add only the flags of f.Input.
func (f *searchFlags) addTo(cmd *cli.Command) {
	f.Input.AddTo(cmd)
	f.Backend = sudoku.Auto
	cli.Choice(cmd, &f.Backend, "backend", sudoku.Backends(), "search with the algorithm of this `NAME`; see \"dlx sudoku backends\"")
}

// An answerer answers the batch of a responder.
type answerer func(context.Context, *responder) error

// action is search for a command that has nothing to do before or after it.
func (f *searchFlags) action(answer answerer) cli.Action {
	return func(ctx context.Context, run *cli.Run, args []string) error { return f.search(ctx, run, args, answer) }
}

// search calls answer for every batch of the input, with a responder for each thread.
func (f *searchFlags) search(ctx context.Context, run *cli.Run, args []string, answer answerer) error {
	if err := f.Backend.Available(); err != nil {
		return err
	}
	if f.Backend.CountsOnly() && !f.onlyCounts {
		return fmt.Errorf("backend %s only counts, and finds no solution; use it with \"dlx sudoku count\"", f.Backend)
	}
	return f.Run(ctx, run, args, func() (stream.Answerer, error) {
		solver, err := sudoku.NewSolver(sudoku.Settings{Backend: f.Backend, Timeout: run.Timeout})
		s := &responder{run: run, flags: f, solver: solver, rater: logic.Rater{Exact: f.exact}}
		return func(ctx context.Context, b *stream.Batch) error {
			s.Batch = b
			return answer(ctx, s)
		}, err
	})
}

// oneByOne calls answer for each record, which writes its result or returns why it has none.
func oneByOne(answer func(ctx context.Context, s *responder, i int) error) answerer {
	return func(ctx context.Context, s *responder) (err error) {
		for i := 0; i < s.Len() && err == nil; i++ {
			if err = answer(ctx, s, i); err != nil && err != s.answer.fatal { // that has been judged already
				err = s.reportFailure(i, err)
			}
			err = cmp.Or(err, s.Out.Spill(), ctx.Err())
		}
		return err
	}
}

// A responder is one thread's tools, with the batch that it is working on. A tool that is not used costs nothing.
type responder struct {
	*stream.Batch
	run      *cli.Run
	flags    *searchFlags
	solver   *sudoku.Solver
	rater    logic.Rater
	shuffler *generate.Shuffler
	outcomes []sudoku.Outcome
	answer   answer // the latest from judge
}

// countBatch searches the whole batch at once. If it fails, the outcomes are those of the first records.
func (s *responder) countBatch(ctx context.Context, limit uint64) (stopped error) {
	s.outcomes, stopped = s.solver.CountBatch(ctx, s.outcomes[:0], s.Puzzles(), limit)
	return stopped
}

// judge returns the answer to record i, with the verdict Solved unless there is
// no solution or something went wrong. It is valid until the next call.
func (s *responder) judge(i int, outcome *sudoku.Outcome) *answer {
	a := &s.answer
	*a = answer{index: i, outcome: outcome, verdict: verdict.Solved}
	if outcome.Err != nil {
		s.blame(a)
	} else if outcome.Count.Is(0) {
		a.verdict = verdict.None
	}
	return a
}

func (s *responder) blame(a *answer) {
	record, err := s.Record(a.index), a.outcome.Err
	name, fatal := a.outcome.Verdict(nil)
	switch a.verdict = verdict.Named(name); {
	case record.Err != nil:
		a.verdict, a.reason = verdict.Unreadable, cli.Safe(record.Err.Error())
	case a.verdict == verdict.Invalid:
		clash, _ := errors.AsType[*sudoku.ClashError](err)
		if a.reason = describeClash(clash, record.Alphabet); record.Advice != "" {
			a.reason += "; " + record.Advice
		}
	case errors.Is(err, logic.ErrNoSolution):
		a.verdict = verdict.None
	case errors.Is(err, sudoku.ErrNotUnique):
		a.verdict = verdict.Multiple
	case fatal != nil:
		a.verdict, a.fatal = verdict.Unreadable, &format.Error{File: record.File, Line: record.Line, Err: fatal}
	}
}

// report counts an answer and writes it in the form that was asked for.
func (s *responder) report(a *answer) (err error) {
	if a.fatal != nil {
		return a.fatal
	}
	s.count(a)
	switch {
	case s.run.JSON:
		s.Out.Text, err = a.appendJSON(s.Out.Text, s.Batch, s.run.Stats && !a.plain)
	case s.run.Terminal && !a.plain && a.verdict != verdict.Unreadable && (s.Alone || a.findings.hasHighlights()):
		s.Out.Text = a.appendPicture(s.Out.Text, s.Batch, s.run.Color)
	default:
		s.Out.Text = a.appendLine(s.Out.Text, s.Batch)
	}
	if a.findings != nil && err == nil {
		return s.Out.Spill() // they are slow to find, and may be long
	}
	return err
}

// count adds an answer to the tally, and gives it the unread parts of its record.
func (s *responder) count(a *answer) {
	s.Tally.Add(a.verdict)
	s.Tally.AddStats(a.outcome.Stats)
	if unread := s.Unread(a.index); unread != nil && a.verdict != verdict.Unreadable {
		a.unread = unread.Names()
		s.Tally.Doubtful++
	}
}

// reportFailure answers record i with what went wrong, or fails if that ends the run.
// A puzzle that the command cannot take must not cost a mixed file its other answers.
func (s *responder) reportFailure(i int, err error) error {
	a := s.judge(i, &sudoku.Outcome{Err: err})
	if errors.Is(a.fatal, sudoku.ErrUnsupported) {
		a.verdict, a.reason, a.fatal = s.Refuse(a.fatal), cli.Safe(a.fatal.Error()), nil
	}
	return s.report(a)
}

const (
	// soloFrom is how many solutions make a count long: some milliseconds, at the least.
	soloFrom = 100_000
	// soloDelay leaves the progress line to the whole input while its puzzles are quick.
	soloDelay = 300 * time.Millisecond
)

// solo runs a long search of record i on all threads, and shows its progress.
// It waits for the earlier records, so the memory of only one is needed at a time.
func (s *responder) solo(i int, search func(*sudoku.Solver)) error {
	if err := s.Out.Flush(); err != nil {
		return err
	}
	f := s.flags
	if f.soloist == nil {
		var err error
		if f.soloist, err = sudoku.NewSolver(sudoku.Settings{Backend: f.Backend, Timeout: s.run.Timeout, Threads: s.run.Threads}); err != nil {
			return err
		}
	}
	number, began, last := cli.Grouped(s.Origin(i).Index), time.Now(), 0.0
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
		f.Current.Store(&cli.Progress{Text: text, Fraction: now.Fraction, Began: began})
	})
	defer f.Current.Store(nil)
	search(f.soloist)
	return nil
}
