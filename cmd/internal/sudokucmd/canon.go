package sudokucmd

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

type canonFlags struct {
	stream.Pipeline
	dedupe  bool
	exclude []string
}

var canonCommand = cli.Command{
	Use:   "canon [FILE or SET ...]",
	Short: "Write each classic puzzle in its canonical form, or drop equivalent ones",
	Long: `The form is the first in dictionary order, with blanks lowest, of all that come
from relabelling the values, transposing the grid and permuting its bands, its
stacks and the lines within them.

With --dedupe, write instead the first puzzle of each class, as it was given.
Add --keep-columns to keep its whole row, and --exclude to drop the classes that
another file has too, such as a test set.`,
	Example: `  dlx sudoku canon hard
  dlx sudoku canon --dedupe old.txt new.txt -o merged.txt
  dlx sudoku canon --dedupe --keep-columns dataset.csv -o clean.csv
  dlx sudoku canon --dedupe --exclude test.csv --keep-columns train.csv`,
	Define: func(cmd *cli.Command) cli.Action {
		var f canonFlags
		f.Input.AddTo(cmd)
		cmd.Switch(&f.dedupe, "dedupe", "keep only the first of each class of equivalent puzzles")
		cmd.Repeated(&f.exclude, "exclude", "with --dedupe, drop every puzzle that is equivalent to one in `FILE`")
		f.Input.Unread, f.Drops = format.RefuseUnread, everyColumn
		f.AddColumnsFlag(cmd, "canonical")
		return f.run
	},
}

func (f *canonFlags) run(ctx context.Context, run *cli.Run, args []string) error {
	sieve := &sieve{out: run.Out}
	answer := stream.OneByOne(canonize)
	if f.dedupe {
		answer, f.Columns.Names = sieve.sift, nil
	} else if f.exclude != nil {
		return errors.New("--exclude needs --dedupe")
	}
	for _, path := range f.exclude {
		if err := sieve.ban(ctx, run, f.Input.ForOtherFile(), path); err != nil {
			return fmt.Errorf("--exclude: %w", err)
		}
	}
	err := f.Run(ctx, run, args, answer)
	if f.dedupe && int64(sieve.seen.Len())+sieve.excluded > 0 {
		note := fmt.Sprintf("%s kept, %s dropped", cli.Grouped(sieve.seen.Len()), cli.Plural(sieve.dropped, "duplicate"))
		if f.exclude != nil {
			note += ", " + cli.Grouped(sieve.excluded) + " excluded"
		}
		run.Summaryf("%s", note)
	}
	return err
}

func canonize(_ context.Context, t *stream.Thread, i int) error {
	form, err := generate.Canonical(t.Puzzles()[i])
	if err != nil {
		return t.ReportFailure(i, err)
	}
	t.Tally.Add(verdict.Answered)
	return writePuzzle(t, i, form)
}

// A sieve drops the puzzles whose class it has seen. Threads find the classes
// side by side, but only a batch whose turn it is can tell which came first.
type sieve struct {
	out               *bufio.Writer
	seen, banned      generate.Set
	dropped, excluded int64
}

func (v *sieve) sift(ctx context.Context, t *stream.Thread) error {
	type line struct {
		key        generate.Key
		start, end int
	}
	lines := make([]line, 0, t.Len())
	err := ctx.Err()
	for i := 0; i < t.Len() && err == nil; i++ {
		start := len(t.Out.Text)
		if key, refusal := v.seen.Key(t.Puzzles()[i]); refusal != nil {
			err = t.ReportFailure(i, refusal)
		} else {
			t.Tally.Add(verdict.Answered)
			err = writePuzzle(t, i, t.Puzzles()[i])
			lines = append(lines, line{key, start, len(t.Out.Text)})
		}
	}
	text := t.Out.Text
	t.Out.Text = nil
	t.Out.Then = func() {
		written := 0
		for _, l := range lines {
			if !v.admit(l.key) {
				v.out.Write(text[written:l.start])
				written = l.end
			}
		}
		v.out.Write(text[written:])
		v.out.Flush() // the run reports a failed write
	}
	return err
}

// admit reports whether a puzzle is the first of a class that is not banned.
func (v *sieve) admit(key generate.Key) bool {
	switch {
	case v.banned.Len() > 0 && v.banned.Contains(key):
		v.excluded++
	case !v.seen.Add(key):
		v.dropped++
	default:
		return true
	}
	return false
}

// ban takes in the classes of a file. A record that cannot be read is an error, since its like would slip through.
func (v *sieve) ban(ctx context.Context, run *cli.Run, flags stream.InputFlags, path string) error {
	for b, err := range flags.Batches(ctx, run, path) {
		if err != nil {
			return err
		}
		for i, p := range b.Puzzles() {
			if err := b.Err(i); err != nil {
				return err
			}
			// One without a canonical form has no equivalent among those that are kept.
			if key, err := v.banned.Key(p); err == nil {
				v.banned.Add(key)
			}
		}
	}
	return nil
}
