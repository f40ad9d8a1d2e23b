package sudokucmd

import (
	"context"
	"errors"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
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

// unused fails if a flag was given, for a run that makes no booklet.
func (f *bookletFlags) unused() error {
	if f.Settings != (pdf.Settings{}) {
		return errors.New("--title, --paper, --per-page and --no-answers need --to pdf")
	}
	return nil
}

func (f *bookletFlags) write(ctx context.Context, run *cli.Run, p *stream.Pipeline, args []string) error {
	if run.Terminal {
		return errors.New("a PDF is not for a terminal: name a file with -o")
	}
	booklet, err := pdf.NewBooklet(f.Settings)
	if err != nil {
		return err
	}
	run.Threads = 1 // the booklet takes the records in order
	p.NewAnswerer = func() (stream.Answerer, error) {
		return func(ctx context.Context, b *stream.Batch, _ *ordered.Output) error {
			for i := range b.Len() {
				if err := addToBooklet(ctx, run, booklet, b, i); err != nil {
					return err
				}
			}
			return nil
		}, nil
	}
	if err := p.Run(ctx, run, args); err != nil {
		return err
	}
	for _, note := range booklet.Notes() {
		run.Notef("%s", note)
	}
	return booklet.Write(run.Out)
}

func addToBooklet(ctx context.Context, run *cli.Run, booklet *pdf.Booklet, b *stream.Batch, i int) error {
	ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
	defer cancel()
	record := b.Record(i)
	switch found, err := booklet.Add(ctx, record); {
	case err != nil:
		return &format.Error{File: record.File, Line: record.Line, Err: err}
	case record.Err != nil:
		b.Tally.Add(verdict.Unreadable)
	case record.CanPrint() != nil:
		b.Refusals = append(b.Refusals, record.CanPrint())
		b.Tally.Add(verdict.Unreadable)
	case found == sudoku.TimedOut:
		b.Tally.Add(verdict.TimedOut)
	default:
		b.Tally.Add(verdict.Answered)
	}
	return nil
}
