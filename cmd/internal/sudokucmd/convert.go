package sudokucmd

import (
	"context"
	"errors"
	"io"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/format/pdf"
)

var convertCommand = cli.Command{
	Use:   "convert [--to FORMAT] [FILE or SET ...]",
	Short: "Write puzzles in another format",
	Long: `  line         one puzzle a line: "." for a blank, then 1-9 and A-P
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
			if run.Threads = 1; to == pdfFormat { // there is one writer
				return booklet.write(ctx, run, p, args)
			} else if booklet.Settings != (pdf.Settings{}) {
				return errors.New("--title, --paper, --per-page and --no-answers need --to pdf")
			}
			if p.Input.Writes = to; isTable {
				p.Columns.IsWrittenByCommand = true
				p.Drops = func(c format.Column) bool { return c.Use == format.Unused }
			} else if isLine {
				p.Drops = func(c format.Column) bool { return c.Use == format.Unused || to != format.FPuzzles }
			}
			return convertAll(ctx, run, p, args)
		}
	},
}

func convertAll(ctx context.Context, run *cli.Run, p *stream.Pipeline, args []string) error {
	to := p.Input.Writes
	// A record goes with its batch, to be joined to its row if need be, and the end of a document after them all.
	var sink struct{ io.Writer }
	writer, err := format.NewWriter(&sink, to)
	if err != nil {
		return err
	}
	err = p.Run(ctx, run, args, stream.OneByOne(func(_ context.Context, t *stream.Thread, i int) error {
		defer t.Join(i, len(t.Out.Text))
		record := t.Record(i)
		if sink.Writer = t.Out; to != format.Grid && to != format.SVG {
			record.Alphabet = format.Canonical
		}
		switch err := writer.Write(record); {
		case errors.Is(err, format.ErrUnwritable):
			t.Tally.Add(t.Refuse(err))
		case err != nil:
			return err
		case record.Err != nil:
			t.Tally.Add(verdict.Unreadable)
		default:
			t.Tally.Add(verdict.Answered)
		}
		return nil
	}))
	if err != nil {
		return err
	}
	sink.Writer = run.Out
	return writer.Close()
}

// pdfFormat is no [format.Writable] format, since a booklet solves and grades its puzzles.
const pdfFormat format.Format = "pdf"

// bookletFlags are those of "convert --to pdf".
type bookletFlags struct{ pdf.Settings }

func (f *bookletFlags) addTo(cmd *cli.Command) {
	cmd.Text(&f.Title, "title", "pdf: head each page with this `TEXT` (default \"Sudoku\")")
	cli.Choice(cmd, &f.Paper, "paper", pdf.Papers(), "pdf: the `SIZE` of a page, a4 (the default) or letter")
	cli.Number(cmd, &f.PerPage, "per-page", 1, 12, "pdf: put `N` puzzles on a page: 1, 2, 4, 6 or 12 (default: by their size)")
	cmd.Switch(&f.NoAnswers, "no-answers", "pdf: leave out the pages of answers")
}

func (f *bookletFlags) write(ctx context.Context, run *cli.Run, p *stream.Pipeline, args []string) error {
	if run.Terminal {
		return errors.New("a PDF is not for a terminal: name a file with -o")
	}
	booklet, err := pdf.NewBooklet(f.Settings)
	if err != nil {
		return err
	}
	err = p.Run(ctx, run, args, stream.OneByOne(func(ctx context.Context, t *stream.Thread, i int) error {
		ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
		defer cancel()
		record := t.Record(i)
		switch found, err := booklet.Add(ctx, record); {
		case err != nil:
			return &format.Error{File: record.File, Line: record.Line, Err: err}
		case record.Err != nil:
			t.Tally.Add(verdict.Unreadable)
		case record.CanPrint() != nil:
			t.Tally.Add(t.Refuse(record.CanPrint()))
		case found == sudoku.TimedOut:
			t.Tally.Add(verdict.TimedOut)
		default:
			t.Tally.Add(verdict.Answered)
		}
		return nil
	}))
	if err != nil {
		return err
	}
	for _, note := range booklet.Notes() {
		run.Notef("%s", note)
	}
	return booklet.Write(run.Out)
}
