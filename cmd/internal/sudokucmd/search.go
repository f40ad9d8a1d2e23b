package sudokucmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// searchFlags are what solve, count and check have in common.
type searchFlags struct {
	pipeline
	onlyCounts bool           // the command needs no solution
	soloist    *sudoku.Solver // for [searcher.solo]
}

func (f *searchFlags) addTo(cmd *cobra.Command) {
	f.input.AddTo(cmd)
	f.backend = sudoku.Auto
	cli.Choice(cmd, &f.backend, "backend", sudoku.Backends(), "search with the algorithm of this `NAME`; see \"dlx sudoku backends\"")
}

// search calls answer for every batch of the input, with a searcher for each thread.
func (f *searchFlags) search(ctx context.Context, run *cli.Run, args []string, answer func(context.Context, *searcher) error) error {
	if err := f.backend.Available(); err != nil {
		return err
	}
	if f.backend.CountsOnly() && !f.onlyCounts {
		return fmt.Errorf("backend %s only counts, and finds no solution; use it with \"dlx sudoku count\"", f.backend)
	}
	f.newWorker = func() (batchFunc, error) {
		s := &searcher{run: run, flags: f, settings: sudoku.Settings{Backend: f.backend, Timeout: run.Timeout}}
		var err error
		s.solver, err = sudoku.NewSolver(s.settings)
		return func(ctx context.Context, b *batch, out *ordered.Output) error {
			s.batch, s.out = b, out
			return answer(ctx, s)
		}, err
	}
	return f.run(ctx, run, args)
}

// A searcher is one thread's solver, with the batch that it is working on.
type searcher struct {
	run      *cli.Run
	flags    *searchFlags
	settings sudoku.Settings
	solver   *sudoku.Solver
	outcomes []sudoku.Outcome
	batch    *batch
	out      *ordered.Output
}

// countAll searches the whole batch at once, and reports each puzzle as judge
// completes its answer. If usual is solved or unique, that is all there is to
// say about a puzzle with a count of 1, and judge is not asked.
func (s *searcher) countAll(ctx context.Context, limit uint64, usual verdict, judge func(*answer) error) error {
	var stopped error
	s.outcomes, stopped = s.solver.CountBatch(ctx, s.outcomes[:0], s.batch.Puzzles(), limit)
	plain := usual != answered && !s.run.JSON && !s.batch.alone
	a := new(answer)
	for i := 0; i < len(s.outcomes); i++ {
		if plain {
			if i = s.reportUsual(i, usual); i == len(s.outcomes) {
				break
			}
		}
		if err := s.conclude(a, i, &s.outcomes[i], judge); err != nil {
			return err
		}
	}
	return stopped
}

// reportUsual is a shortcut, since an easy puzzle is solved as fast as a dozen
// functions are called. It starts at record i, and returns the first that needs more care.
func (s *searcher) reportUsual(i int, usual verdict) int {
	b, text := s.batch, s.out.Text
	usuals, multiples := int64(0), int64(0)
	for ; i < len(s.outcomes) && s.outcomes[i].Err == nil; i++ {
		outcome := &s.outcomes[i]
		if outcome.Count.Is(2) {
			text = append(text, "multiple\n"...)
			multiples++
		} else if outcome.Count.Is(1) && !contradicts(b.Stated(i), outcome.Solution) {
			if usual == unique {
				text = append(text, "unique\t"...)
			}
			text = append(b.Alphabet(i).AppendGrid(text, outcome.Solution), '\n')
			usuals++
		} else {
			break
		}
		b.tally.addStats(outcome.Stats)
	}
	s.out.Text = text
	b.tally.verdicts[usual] += usuals
	b.tally.verdicts[multiple] += multiples
	return i
}

func contradicts(stated, solution sudoku.Grid) bool {
	return stated != nil && string(stated) != string(solution)
}

// conclude reports the outcome of record i, using a as scratch.
func (s *searcher) conclude(a *answer, i int, outcome *sudoku.Outcome, judge func(*answer) error) error {
	if err := s.begin(a, i, outcome); err != nil {
		return err
	}
	if err := judge(a); err != nil {
		return err
	}
	return s.report(a)
}

// begin makes a the answer to record i, with the verdict solved unless there is
// no solution or something went wrong. It fails if the run cannot go on.
func (s *searcher) begin(a *answer, i int, outcome *sudoku.Outcome) error {
	*a = answer{index: i, outcome: outcome, verdict: solved}
	if outcome.Err != nil {
		return s.blame(a)
	}
	if outcome.Count.Is(0) {
		a.verdict = none
	}
	return nil
}

func (s *searcher) blame(a *answer) error {
	record, err := s.batch.Record(a.index), a.outcome.Err
	if record.Err != nil {
		a.verdict, a.reason = unreadable, cli.Safe(record.Err.Error())
		return nil
	}
	verdict, fatal := a.outcome.Verdict(nil)
	if fatal != nil {
		return &format.Error{File: record.File, Line: record.Line, Err: fatal}
	}
	a.verdict = verdictNamed(verdict)
	if clash, ok := errors.AsType[*sudoku.ClashError](err); ok {
		if a.reason = describeClash(clash, record.Alphabet); record.Advice != "" {
			a.reason += "; " + record.Advice
		}
	}
	return nil
}

// report counts an answer and writes it in the form that was asked for.
func (s *searcher) report(a *answer) (err error) {
	s.batch.tally.add(a.verdict)
	s.batch.tally.addStats(a.outcome.Stats)
	switch {
	case s.run.JSON:
		s.out.Text, err = cli.AppendJSON(s.out.Text, a.record(s.batch, s.run.Stats))
	case s.run.Terminal && a.verdict != unreadable && (s.batch.alone || a.findings.hasHighlights()):
		s.out.Text = a.appendPicture(s.out.Text, s.batch, s.run.Color)
	default:
		s.out.Text = a.appendLine(s.out.Text, s.batch)
	}
	if a.findings != nil && err == nil {
		return s.out.Spill() // they are slow to find, and may be long
	}
	return err
}
