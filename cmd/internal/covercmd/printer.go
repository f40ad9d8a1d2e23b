package covercmd

import (
	"fmt"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
)

// A printer writes solutions in one of the forms that solve offers.
type printer interface {
	print(solution []cover.Option) error
	finish() error
}

func (f *printFlags) newPrinter(run *cli.Run, document *cover.Document) (printer, error) {
	if !f.picture && !f.svg {
		return newOptionPrinter(run, document), nil
	}
	painter, err := model.NewPainter(document.Problem)
	return &picturePrinter{run: run, painter: painter, svg: f.svg}, err
}

type optionPrinter struct {
	run      *cli.Run
	document *cover.Document
	texts    []string        // per option, filled on first use
	standing *standingRecord // of a search for the cheapest
}

func newOptionPrinter(run *cli.Run, document *cover.Document) *optionPrinter {
	return &optionPrinter{run: run, document: document, texts: make([]string, document.Problem.NumOptions())}
}

type solutionRecord struct {
	Options []string       `json:"options"`
	IDs     []cover.Option `json:"ids"`
	Cost    cover.Cost     `json:"cost"`
	*standingRecord
}

// standingRecord says how far a search for the cheapest solutions got.
type standingRecord struct {
	Exact      bool       `json:"exact"`
	LowerBound cover.Cost `json:"lower_bound"`
	Gap        float64    `json:"gap"`
}

func (p *optionPrinter) print(solution []cover.Option) error {
	if p.run.JSON {
		record := solutionRecord{[]string{}, append([]cover.Option{}, solution...), p.document.Problem.Cost(solution...), p.standing}
		for _, option := range solution {
			record.Options = append(record.Options, p.document.OptionText(option))
		}
		return p.run.WriteJSON(record)
	}
	for _, option := range solution {
		p.run.Out.WriteString(p.line(option))
	}
	return p.run.Out.WriteByte('\n')
}

func (p *optionPrinter) line(option cover.Option) string {
	if p.texts[option] == "" {
		text := p.document.OptionText(option)
		if p.run.Terminal {
			text = cli.Safe(strings.ReplaceAll(text, "\t", " "))
		}
		p.texts[option] = text + "\n"
	}
	return p.texts[option]
}

func (p *optionPrinter) finish() error { return nil }

// maxSheet bounds an SVG image, which is laid out once all its pictures are known.
const maxSheet = 1000

type picturePrinter struct {
	run     *cli.Run
	painter *model.Painter
	svg     bool
	sheet   []model.Picture
}

func (p *picturePrinter) print(solution []cover.Option) error {
	picture, err := p.painter.Paint(solution)
	switch {
	case err != nil:
	case p.svg && len(p.sheet) == maxSheet:
		p.sheet = nil
		err = fmt.Errorf("an SVG image holds at most %d solutions: use --limit", maxSheet)
	case p.svg:
		p.sheet = append(p.sheet, picture)
	case p.run.Color:
		_, err = fmt.Fprintln(p.run.Out, picture.ANSI())
	default:
		_, err = fmt.Fprintln(p.run.Out, picture)
	}
	return err
}

func (p *picturePrinter) finish() error {
	if len(p.sheet) == 0 {
		return nil
	}
	return model.WriteSVG(p.run.Out, p.sheet...)
}
