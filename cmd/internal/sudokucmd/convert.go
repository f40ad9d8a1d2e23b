package sudokucmd

import (
	"context"
	"errors"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku/format"
)

var convertCommand = cli.Command{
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

Variant rules are kept, as is a shape that came with its record: where a format
has no place for them, it holds ISS text. Rules in prose go into json, fpuzzles,
svg and pdf; the other formats refuse such a record.
With --keep-columns, csv and json have all the columns of the input, and the other
formats of one line add a column to each row.
Only grid, svg and pdf keep the input's alphabet.`,
	Example: `  dlx sudoku convert --to line forum-post.txt
  dlx sudoku convert --to svg -o sheet.svg puzzles.csv
  dlx sudoku generate -n 12 --level easy | dlx sudoku convert --to pdf -o easy.pdf
  dlx sudoku convert --to fpuzzles killer.iss
  dlx sudoku convert --to dlx puzzle.sdk | dlx cover count`,
	Define: func(cmd *cli.Command) cli.Action {
		p := &stream.Pipeline{}
		p.Input.AddTo(cmd)
		to := format.Line
		cli.Choice(cmd, &to, "to", append(format.Writable(), pdfFormat), "write this `FORMAT`")
		p.AddColumnsFlag(cmd, "puzzle")
		var booklet bookletFlags
		booklet.addTo(cmd)
		return func(ctx context.Context, run *cli.Run, args []string) error {
			if run.JSON && to != format.JSON && cmd.Given("to") {
				return errors.New("--json means --to json, not --to " + string(to))
			} else if run.JSON {
				to = format.JSON
			}
			isTable, isLine := to == format.CSV || to == format.JSON, slices.Contains([]format.Format{format.Line, format.Pencilmarks, format.ISS, format.FPuzzles}, to)
			if p.Columns.Keep && !isTable && !isLine {
				return errors.New("--keep-columns needs a format with a line for each puzzle, not --to " + string(to))
			}
			if to == pdfFormat {
				return booklet.write(ctx, run, p, args)
			} else if err := booklet.unused(); err != nil {
				return err
			}
			if p.Input.Writes = to; isTable {
				p.Columns.Names, p.Columns.IsWrittenByCommand = nil, true
				p.Drops = func(c format.Column) bool { return c.Use == format.Unused }
			} else if isLine {
				p.Drops = func(c format.Column) bool { return c.Use == format.Unused || to != format.FPuzzles }
			}
			return convertAll(ctx, run, p, args)
		}
	},
}

func convertAll(ctx context.Context, run *cli.Run, p *stream.Pipeline, args []string) (err error) {
	c := &converter{run: run, to: p.Input.Writes, isJoined: p.Columns.Keep && !p.Columns.IsWrittenByCommand}
	if c.writer, err = format.NewWriter(c, c.to); err != nil {
		return err
	}
	run.Threads = 1 // the writer takes the records in order
	p.NewAnswerer = func() (stream.Answerer, error) { return c.convert, nil }
	if err := p.Run(ctx, run, args); err != nil {
		return err
	}
	return c.writer.Close()
}

type converter struct {
	run    *cli.Run
	writer *format.Writer
	to     format.Format
	// isJoined says that each line goes to out, to be joined to its row.
	isJoined bool
	out      *ordered.Output
}

// Write takes the text of the format's writer.
func (c *converter) Write(text []byte) (int, error) {
	if !c.isJoined {
		return c.run.Out.Write(text)
	}
	c.out.Text = append(c.out.Text, text...)
	return len(text), nil
}

func (c *converter) convert(_ context.Context, b *stream.Batch, out *ordered.Output) error {
	c.out = out
	for i := range b.Len() {
		record := b.Record(i)
		if c.to != format.Grid && c.to != format.SVG {
			record.Alphabet = format.Canonical
		}
		switch err := c.writer.Write(record); {
		case err != nil && !errors.Is(err, format.ErrUnwritable):
			return err
		case err != nil:
			b.Refusals = append(b.Refusals, err)
			fallthrough
		case record.Err != nil:
			b.Tally.Add(verdict.Unreadable)
		default:
			b.Tally.Add(verdict.Answered)
		}
	}
	return nil
}
