package sudokucmd

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

type shuffleFlags struct {
	pipeline
	count int64
	seed  seedFlag
	with  []string
}

func shuffleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "shuffle [FILE or SET ...]",
		Short: "Write random equivalent forms of each puzzle",
		Long: `Write random equivalent forms of each puzzle, one a line.

The values are relabelled. With plain boxes, the bands, the stacks and the lines
within them are permuted too, and the grid may be transposed. Other shapes are
turned or reflected as far as they allow. Variant rules are refused.`,
		Example: `  dlx sudoku shuffle -n 10 --seed 1 hard
  dlx sudoku shuffle -n 1000 --with solution puzzles.csv -o augmented.tsv`,
	}
	f := shuffleFlags{count: 1}
	f.input.AddTo(cmd)
	f.input.writes = format.Line
	cmd.Flags().VarP(cli.Range(&f.count, 1, maxCount), "count", "n", "write `N` forms of each puzzle")
	f.seed.addTo(cmd, "forms")
	addWithFlag(cmd, &f.with)
	return cli.Command(cmd, func(ctx context.Context, run *cli.Run, args []string) error {
		f.notes = []string{f.seed.draw()}
		f.newWorker = func() (batchFunc, error) {
			w := shuffleWorker{searcher: searcher{run: run}, count: f.count, shuffler: generate.NewShuffler(f.seed.value)}
			var err error
			w.describer, err = newDescriber(f.with)
			return w.shuffleAll, err
		}
		return f.run(ctx, run, args)
	})
}

type shuffleWorker struct {
	searcher  // it has no solver, and serves to report failures as the other commands do
	count     int64
	shuffler  *generate.Shuffler
	describer *describer
}

func (w *shuffleWorker) shuffleAll(ctx context.Context, b *batch, out *ordered.Output) error {
	w.batch, w.out = b, out
	for i := range b.Len() {
		if err := w.shuffle(ctx, i); err != nil {
			return err
		}
	}
	return nil
}

func (w *shuffleWorker) shuffle(ctx context.Context, i int) error {
	p := w.batch.Puzzles()[i]
	if err := cmp.Or(w.batch.Err(i), generate.CanShuffle(p.Shape)); err != nil {
		return w.reportFailure(i, err)
	}
	w.shuffler.Restart(uint64(w.batch.before) + uint64(i))
	worst := answered
	for range w.count {
		limited, cancel := cli.WithTimeout(ctx, w.run.Timeout)
		form, err := w.describer.describe(limited, w.shuffler.Shuffle(p), w.batch.Alphabet(i))
		if cancel(); err != nil {
			return cmp.Or(ctx.Err(), w.reportFailure(i, err))
		}
		if form.Verdict == sudoku.TimedOut {
			worst = timedOut
		}
		if err := cmp.Or(w.appendForm(i, &form), w.out.Spill(), ctx.Err()); err != nil {
			return err
		}
	}
	w.batch.tally.add(worst)
	return nil
}

func (w *shuffleWorker) appendForm(i int, form *description) (err error) {
	if !w.run.JSON {
		w.out.Text = w.describer.appendLine(w.out.Text, form)
		return nil
	}
	w.out.Text, err = cli.AppendJSON(w.out.Text, struct {
		origin
		*description
	}{w.batch.origin(i), form})
	return err
}

// reportFailure answers record i with what went wrong, or fails if that ends the run.
func (s *searcher) reportFailure(i int, err error) error {
	return s.conclude(new(answer), i, &sudoku.Outcome{Err: err}, func(*answer) error { return nil })
}
