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
	searchFlags
	count int64
	with  extras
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
		seed := cli.RandomSeed(cmd, "forms")
		f.with.addTo(cmd)
		f.AddColumnsFlag(cmd, "puzzle")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if err := f.with.validate(); err != nil {
				return err
			}
			f.Notes = []string{fmt.Sprint("seed ", *seed)}
			f.Columns.Names, f.Columns.IsJoinedByCommand = append(f.Columns.Names, cli.Strings(f.with)...), true
			return f.search(ctx, run, args, func(ctx context.Context, s *responder) (err error) {
				if s.shuffler == nil {
					s.shuffler = generate.NewShuffler(*seed)
				}
				for i := 0; i < s.Len() && err == nil; i++ {
					err = f.shuffle(ctx, s, i)
				}
				return cmp.Or(err, ctx.Err())
			})
		}
	},
}

func (f *shuffleFlags) shuffle(ctx context.Context, s *responder, i int) error {
	p, worst := s.Puzzles()[i], verdict.Answered
	err := cmp.Or(s.Err(i), generate.CanShuffle(p.Shape))
	s.shuffler.Restart(uint64(s.Before) + uint64(i))
	for n := range f.count {
		start, hasTimedOut := len(s.Out.Text), false
		if err == nil {
			hasTimedOut, err = f.appendForm(ctx, s, i, s.shuffler.Shuffle(p))
		}
		if err != nil {
			s.Out.Text = s.Out.Text[:start]
			err = cmp.Or(ctx.Err(), s.reportFailure(i, err))
			f.join(s, i, start)
			return err
		}
		if f.join(s, i, start); hasTimedOut {
			worst = verdict.TimedOut
		}
		if n > 0 || f.with != nil { // else the whole batch is quick and short
			if err := cmp.Or(s.Out.Spill(), ctx.Err()); err != nil {
				return err
			}
		}
	}
	s.Tally.Add(worst)
	return nil
}

// join puts the row of record i before the line from start on, if that was asked for.
func (f *shuffleFlags) join(s *responder, i, start int) {
	if text := s.Out.Text; f.Columns.Keep && len(text) > start {
		s.Out.Text = f.Columns.Join(text[:start], s.Batch, i, string(text[start:]))
	}
}

func (f *shuffleFlags) appendForm(ctx context.Context, s *responder, i int, p sudoku.Puzzle) (hasTimedOut bool, err error) {
	if f.with == nil {
		return false, s.appendPuzzle(i, p)
	}
	ctx, cancel := cli.WithTimeout(ctx, s.run.Timeout)
	defer cancel()
	form, err := f.with.describe(ctx, s.solver, &s.rater, p, s.Alphabet(i))
	switch {
	case err != nil:
	case s.run.JSON:
		err = s.writeJSON(struct {
			stream.Origin
			description
		}{s.Origin(i), form})
	default:
		var line []byte
		record := format.Record{Puzzle: p, Alphabet: s.Alphabet(i), HasOwnShape: s.HasOwnShape(i)}
		line, err = record.AppendLine(nil)
		form.Puzzle = string(line)
		s.Out.Text = f.with.appendLine(s.Out.Text, &form)
	}
	return form.Verdict == sudoku.TimedOut, err
}
