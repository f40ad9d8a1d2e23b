package sudokucmd

import (
	"context"
	"errors"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/format/pdf"
)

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
	err = writeInOrder(ctx, run, p, args, func(ctx context.Context, b *stream.Batch, record format.Record) (verdict.Verdict, error) {
		ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
		defer cancel()
		switch found, err := booklet.Add(ctx, record); {
		case err != nil:
			return 0, &format.Error{File: record.File, Line: record.Line, Err: err}
		case record.Err == nil && record.CanPrint() != nil:
			return b.Refuse(record.CanPrint()), nil
		case found == sudoku.TimedOut:
			return verdict.TimedOut, nil
		}
		return verdict.Answered, nil
	})
	if err != nil {
		return err
	}
	for _, note := range booklet.Notes() {
		run.Notef("%s", note)
	}
	return booklet.Write(run.Out)
}
