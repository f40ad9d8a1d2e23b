package sudokucmd

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku/format"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert [--to FORMAT] [FILE or SET ...]",
		Short: "Write puzzles in another format",
		Long: `Write puzzles in another format.

  line         one puzzle a line: "." for a blank, then 1-9 and A-P
  pencilmarks  one puzzle a line, with every candidate of every cell
  grid         framed grids with their labels
  json         an object a line, with the label, the stated solution and the shape
  csv          the columns puzzle, solution and label
  iss          a line of text for the Interactive Sudoku Solver
  fpuzzles     a link to f-puzzles
  svg          A4 pages to print
  pdf          a booklet to print, with levels and answers
  dlx          the exact-cover problem of one puzzle, for "dlx cover"

Variant rules are kept: where a format has no place for them, it holds ISS text.
Only grid, svg and pdf keep the input's alphabet.`,
		Example: `  dlx sudoku convert --to line forum-post.txt
  dlx sudoku convert --to svg -o sheet.svg puzzles.csv
  dlx sudoku generate -n 12 --level easy | dlx sudoku convert --to pdf -o easy.pdf
  dlx sudoku convert --to fpuzzles killer.iss
  dlx sudoku convert --to dlx puzzle.sdk | dlx cover count`,
	}
	p := &pipeline{}
	p.input.AddTo(cmd)
	to := format.Line
	cli.Choice(cmd, &to, "to", append(format.Writable(), pdfFormat), "write this `FORMAT`")
	var booklet bookletFlags
	booklet.addTo(cmd)
	return cli.Command(cmd, func(ctx context.Context, run *cli.Run, args []string) error {
		if run.JSON && to != format.JSON && cmd.Flags().Changed("to") {
			return errors.New("--json means --to json, not --to " + string(to))
		} else if run.JSON {
			to = format.JSON
		}
		if to == pdfFormat {
			return booklet.write(ctx, run, p, args)
		} else if err := booklet.unused(); err != nil {
			return err
		}
		p.input.writes = to
		writer, err := format.NewWriter(run.Out, to)
		if err != nil {
			return err
		}
		run.Threads = 1 // the writer takes the records in order
		p.newWorker = func() (batchFunc, error) { return converter{writer, to}.convert, nil }
		if err := p.run(ctx, run, args); err != nil {
			return err
		}
		return writer.Close()
	})
}

type converter struct {
	writer *format.Writer
	to     format.Format
}

func (c converter) convert(_ context.Context, b *batch, _ *ordered.Output) error {
	for i := range b.Len() {
		record := b.Record(i)
		if c.to != format.Grid && c.to != format.SVG {
			record.Alphabet = format.Canonical
		}
		switch err := c.writer.Write(record); {
		case err != nil && !errors.Is(err, format.ErrUnwritable):
			return err
		case err != nil, record.Err != nil:
			b.tally.add(unreadable)
		default:
			b.tally.add(answered)
		}
	}
	return nil
}
