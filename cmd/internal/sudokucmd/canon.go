package sudokucmd

import (
	"bufio"
	"context"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

type canonFlags struct {
	pipeline
	dedupe bool
}

func canonCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "canon [FILE or SET ...]",
		Short: "Write each classic puzzle in its canonical form, or drop equivalent ones",
		Long: `Write each classic puzzle in its canonical form: the first in dictionary order,
with blanks lowest, of all that come from relabelling its values, transposing it
and permuting its bands, its stacks and the lines within them.

With --dedupe, write instead the first puzzle of each class, as it was given.
Add --keep-columns to keep its whole row.`,
		Example: `  dlx sudoku canon hard
  dlx sudoku canon --dedupe old.txt new.txt -o merged.txt
  dlx sudoku canon --dedupe --keep-columns dataset.csv -o clean.csv`,
	}
	var f canonFlags
	f.input.AddTo(cmd)
	cmd.Flags().BoolVar(&f.dedupe, "dedupe", false, "keep only the first of each class of equivalent puzzles")
	f.addColumnsFlag(cmd, "canonical")
	return cli.Command(cmd, f.canonize)
}

func (f *canonFlags) canonize(ctx context.Context, run *cli.Run, args []string) error {
	sieve := &sieve{out: run.Out, columns: &f.columns, seen: map[class]struct{}{}}
	answer := canonizeAll
	if f.dedupe {
		answer, f.columns.names = sieve.sift, nil
	}
	f.newWorker = func() (batchFunc, error) {
		return func(ctx context.Context, b *batch, out *ordered.Output) error {
			// It has no solver, and serves to report failures as the other commands do.
			return answer(ctx, &searcher{run: run, batch: b, out: out})
		}, nil
	}
	err := f.run(ctx, run, args)
	if f.dedupe && len(sieve.seen) > 0 && run.Out.Flush() == nil {
		run.Notef("%s kept, %s dropped", cli.Grouped(len(sieve.seen)), cli.Plural(sieve.dropped, "duplicate"))
		if sieve.lostFields && !run.JSON {
			run.Notef("only the puzzles were written; --keep-columns keeps whole rows")
		}
	}
	return err
}

func canonizeAll(ctx context.Context, s *searcher) error {
	for i := range s.batch.Len() {
		form, err := s.canonical(ctx, i)
		if form.Shape != nil {
			err = s.batch.appendPuzzle(&s.out.Text, i, form, s.run.JSON)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// canonical returns the canonical form of record i, or else reports the record and returns a zero puzzle.
func (s *searcher) canonical(ctx context.Context, i int) (sudoku.Puzzle, error) {
	if err := ctx.Err(); err != nil {
		return sudoku.Puzzle{}, err
	}
	form, err := generate.Canonical(s.batch.Puzzles()[i])
	if err != nil {
		return form, s.reportFailure(i, err)
	}
	s.batch.tally.add(answered)
	return form, nil
}

// A class is a canonical form, two cells to a byte.
type class [41]byte

func classOf(form sudoku.Puzzle) (c class) {
	for cell, v := range form.Clues {
		c[cell/2] |= byte(v) << (cell % 2 * 4)
	}
	return c
}

// A sieve drops the puzzles whose class it has seen. Threads find the classes
// side by side, but only a batch whose turn it is can tell which came first.
type sieve struct {
	out     *bufio.Writer
	seen    map[class]struct{}
	columns *columns
	dropped int64
	// lostFields is true if a batch began with a record whose stated solution or label was left out.
	lostFields bool
}

func (v *sieve) sift(ctx context.Context, s *searcher) error {
	type line struct {
		class      class
		start, end int
	}
	var lines []line
	var err error
	b := s.batch
	for i := 0; i < b.Len() && err == nil; i++ {
		var form sudoku.Puzzle
		start := len(s.out.Text)
		switch form, err = s.canonical(ctx, i); {
		case err == nil && v.columns.keep: // an unreadable row is kept too
			s.out.Text = v.columns.appendRow(s.out.Text[:start], b, i, nil)
		case form.Shape != nil:
			err = b.appendPuzzle(&s.out.Text, i, b.Puzzles()[i], s.run.JSON)
		}
		if form.Shape != nil {
			lines = append(lines, line{classOf(form), start, len(s.out.Text)})
		}
	}
	first := b.Record(0)
	hasFields := first.Stated != nil || first.Label != ""
	text := s.out.Text
	s.out.Text = nil
	s.out.Then = func() {
		v.lostFields = v.lostFields || hasFields && !v.columns.keep
		written := 0
		for _, l := range lines {
			if _, isDuplicate := v.seen[l.class]; isDuplicate {
				v.out.Write(text[written:l.start])
				written = l.end
				v.dropped++
			}
			v.seen[l.class] = struct{}{}
		}
		v.out.Write(text[written:])
		v.out.Flush() // the run reports a failed write
	}
	return err
}
