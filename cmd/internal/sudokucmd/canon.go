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

With --dedupe, write instead the first puzzle of each class, as it was given.`,
		Example: `  dlx sudoku canon hard
  dlx sudoku canon --dedupe old.txt new.txt -o merged.txt`,
	}
	var f canonFlags
	f.input.AddTo(cmd)
	cmd.Flags().BoolVar(&f.dedupe, "dedupe", false, "keep only the first of each class of equivalent puzzles")
	return cli.Command(cmd, f.canonize)
}

func (f *canonFlags) canonize(ctx context.Context, run *cli.Run, args []string) error {
	sieve := &sieve{out: run.Out, seen: map[class]struct{}{}}
	f.newWorker = func() (batchFunc, error) {
		return func(ctx context.Context, b *batch, out *ordered.Output) error {
			// It has no solver, and serves to report failures as the other commands do.
			s := &searcher{run: run, batch: b, out: out}
			if f.dedupe {
				return sieve.sift(ctx, s)
			}
			return s.eachCanonical(ctx, func(i int, form sudoku.Puzzle) error {
				return b.appendPuzzle(&out.Text, i, form, run.JSON)
			})
		}, nil
	}
	err := f.run(ctx, run, args)
	if f.dedupe && len(sieve.seen) > 0 && run.Out.Flush() == nil {
		run.Notef("%s kept, %s dropped", cli.Grouped(len(sieve.seen)), cli.Plural(sieve.dropped, "duplicate"))
	}
	return err
}

// eachCanonical calls use with the canonical form of each puzzle, and reports the other records.
func (s *searcher) eachCanonical(ctx context.Context, use func(i int, form sudoku.Puzzle) error) error {
	for i, p := range s.batch.Puzzles() {
		if err := ctx.Err(); err != nil {
			return err
		}
		form, err := generate.Canonical(p)
		if err != nil {
			err = s.reportFailure(i, err)
		} else {
			s.batch.tally.add(answered)
			err = use(i, form)
		}
		if err != nil {
			return err
		}
	}
	return nil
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
	dropped int64
}

func (v *sieve) sift(ctx context.Context, s *searcher) error {
	type line struct {
		class      class
		start, end int
	}
	var lines []line
	err := s.eachCanonical(ctx, func(i int, form sudoku.Puzzle) error {
		start := len(s.out.Text)
		err := s.batch.appendPuzzle(&s.out.Text, i, s.batch.Puzzles()[i], s.run.JSON)
		lines = append(lines, line{classOf(form), start, len(s.out.Text)})
		return err
	})
	text := s.out.Text
	s.out.Text = nil
	s.out.Then = func() {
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
