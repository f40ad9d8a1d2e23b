package sudokucmd

import (
	"cmp"
	"context"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

type shuffleFlags struct {
	stream.Pipeline
	count int64
	seed  seedFlag
	with  []extra
}

var shuffleCommand = cli.Command{
	Use:   "shuffle [FILE or SET ...]",
	Short: "Write random equivalent forms of each puzzle",
	Long: `Write random equivalent forms of each puzzle, one a line.

The values are relabelled. With plain boxes, the bands, the stacks and the lines
within them are permuted too, and the grid may be transposed. Other shapes are
turned or reflected as far as they allow. A puzzle with variant rules or unread
parts keeps its line, as "unreadable" and the reason.`,
	Example: `  dlx sudoku shuffle -n 10 --seed 1 hard
  dlx sudoku shuffle -n 1000 --with solution puzzles.csv -o augmented.tsv`,
	Define: func(cmd *cli.Command) cli.Action {
		f := shuffleFlags{count: 1}
		f.Input.AddTo(cmd)
		f.Input.Writes, f.Input.Unread, f.Drops = format.Line, format.RefuseUnread, everyColumn
		cli.Number(cmd, &f.count, "count", 1, maxCount, "write `N` forms of each puzzle").Short = 'n'
		f.seed.addTo(cmd, "forms")
		addWithFlag(cmd, &f.with)
		f.AddColumnsFlag(cmd, "puzzle")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			f.Notes = []string{f.seed.draw()}
			f.Columns.IsJoinedByCommand = true
			for _, name := range f.with {
				f.Columns.Names = append(f.Columns.Names, string(name))
			}
			f.NewAnswerer = func() (stream.Answerer, error) {
				describer, err := newDescriber(f.with)
				w := shuffleWorker{shuffleFlags: &f, shuffler: generate.NewShuffler(f.seed.value), describer: describer}
				return withoutSolver(run, w.shuffleAll), err
			}
			return f.Run(ctx, run, args)
		}
	},
}

type shuffleWorker struct {
	*shuffleFlags
	shuffler  *generate.Shuffler
	describer *describer
}

func (w *shuffleWorker) shuffleAll(ctx context.Context, s *searcher) error {
	for i := range s.batch.Len() {
		if err := w.shuffle(ctx, s, i); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (w *shuffleWorker) shuffle(ctx context.Context, s *searcher, i int) error {
	p, worst := s.batch.Puzzles()[i], verdict.Answered
	err := cmp.Or(s.batch.Err(i), generate.CanShuffle(p.Shape))
	w.shuffler.Restart(uint64(s.batch.Before) + uint64(i))
	for n := range w.count {
		start, hasTimedOut := len(s.out.Text), false
		if err == nil {
			hasTimedOut, err = w.appendForm(ctx, s, i, w.shuffler.Shuffle(p))
		}
		if err != nil {
			s.out.Text = s.out.Text[:start]
			err = cmp.Or(ctx.Err(), s.reportFailure(i, err))
			w.join(s, i, start)
			return err
		}
		if w.join(s, i, start); hasTimedOut {
			worst = verdict.TimedOut
		}
		if n > 0 || w.with != nil { // else the whole batch is quick and short
			if err := cmp.Or(s.out.Spill(), ctx.Err()); err != nil {
				return err
			}
		}
	}
	s.batch.Tally.Add(worst)
	return nil
}

// join puts the row of record i before the line from start on, if that was asked for.
func (w *shuffleWorker) join(s *searcher, i, start int) {
	if text := s.out.Text; w.Columns.Keep && len(text) > start {
		s.out.Text = w.Columns.Join(text[:start], s.batch, i, string(text[start:]))
	}
}

func (w *shuffleWorker) appendForm(ctx context.Context, s *searcher, i int, p sudoku.Puzzle) (hasTimedOut bool, err error) {
	if w.with == nil {
		return false, s.appendPuzzle(i, p)
	}
	ctx, cancel := cli.WithTimeout(ctx, s.run.Timeout)
	defer cancel()
	form, err := w.describer.describe(ctx, p, s.batch.Alphabet(i))
	switch {
	case err != nil:
	case s.run.JSON:
		s.out.Text, err = cli.AppendJSON(s.out.Text, struct {
			stream.Origin
			description
		}{s.batch.Origin(i), form})
	default:
		var line []byte
		record := format.Record{Puzzle: p, Alphabet: s.batch.Alphabet(i), HasOwnShape: s.batch.HasOwnShape(i)}
		line, err = record.AppendLine(nil)
		form.Puzzle = string(line)
		s.out.Text = w.describer.appendLine(s.out.Text, &form)
	}
	return form.Verdict == sudoku.TimedOut, err
}
