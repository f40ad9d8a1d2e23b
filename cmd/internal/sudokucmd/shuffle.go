package sudokucmd

import (
	"cmp"
	"context"
	"fmt"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

type shuffleFlags struct {
	stream.Pipeline
	count     int64
	with      extras
	shufflers []*generate.Shuffler // by thread
}

var shuffleCommand = cli.Command{
	Use:   "shuffle [FILE or SET ...]",
	Short: "Write random equivalent forms of each puzzle, one a line",
	Long: `The values are relabelled. With plain boxes, the bands, the stacks and the lines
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
		seed := cli.RandomSeed(cmd, "forms")
		f.with.addTo(cmd)
		f.AddColumnsFlag(cmd, "puzzle")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if err := f.with.validate(); err != nil {
				return err
			}
			f.Notes = []string{fmt.Sprint("seed ", *seed)}
			f.Columns.Names = append(f.Columns.Names, cli.Strings(f.with)...)
			for range run.Threads {
				f.shufflers = append(f.shufflers, generate.NewShuffler(*seed))
			}
			return f.Run(ctx, run, args, stream.OneByOne(f.shuffle))
		}
	},
}

func (f *shuffleFlags) shuffle(ctx context.Context, t *stream.Thread, i int) error {
	p, shuffler, worst := t.Puzzles()[i], f.shufflers[t.Number], verdict.Answered
	err := cmp.Or(t.Err(i), generate.CanShuffle(p.Shape))
	shuffler.Restart(uint64(t.Before) + uint64(i))
	for range f.count {
		start, hasTimedOut := len(t.Out.Text), false
		if err == nil {
			hasTimedOut, err = f.writeForm(ctx, t, i, shuffler.Shuffle(p))
		}
		if err != nil {
			t.Out.Text = t.Out.Text[:start]
			return cmp.Or(ctx.Err(), t.ReportFailure(i, err))
		} else if hasTimedOut {
			worst = verdict.TimedOut
		}
		if err := cmp.Or(t.Out.Spill(), ctx.Err()); err != nil {
			return err
		}
	}
	t.Tally.Add(worst)
	return nil
}

func (f *shuffleFlags) writeForm(ctx context.Context, t *stream.Thread, i int, p sudoku.Puzzle) (hasTimedOut bool, err error) {
	if f.with == nil {
		return false, writePuzzle(t, i, p)
	}
	ctx, cancel := cli.WithTimeout(ctx, t.Run.Timeout)
	defer cancel()
	form, err := f.with.describe(ctx, t.Solver, &t.Rater, p, t.Alphabet(i))
	switch {
	case err != nil:
	case t.Run.JSON:
		err = t.Out.WriteJSON(struct {
			stream.Origin
			description
		}{t.Origin(i), form})
	default:
		var line []byte
		record := format.Record{Puzzle: p, Alphabet: t.Alphabet(i), HasOwnShape: t.HasOwnShape(i)}
		line, err = record.AppendLine(nil)
		start := len(t.Out.Text)
		form.Puzzle = string(line)
		t.Out.Text = f.with.appendLine(t.Out.Text, &form)
		t.Join(i, start)
	}
	return form.Verdict == sudoku.TimedOut, err
}
