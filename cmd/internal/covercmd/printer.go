package covercmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
)

// maxSheet bounds an SVG image, which is laid out once all its pictures are known.
const maxSheet = 1000

// A printer writes solutions in one of the forms that solve and sample offer. It holds their common flags.
type printer struct {
	searchFlags
	picture, svg bool

	printed  uint64
	lines    []string        // per option, filled on first use
	standing *standingRecord // of a search for the cheapest
	painter  *model.Painter
	sheet    []model.Picture
}

func (p *printer) addTo(cmd *cli.Command) {
	p.KeepText = true
	p.addInputTo(cmd)
	p.addEngineTo(cmd)
	p.addPrefixTo(cmd)
	cmd.Switch(&p.picture, "picture", "draw each solution of a packing as text")
	cmd.Switch(&p.svg, "svg", "draw the solutions of a packing in one SVG image")
	cmd.Exclusive("picture", "svg", "json")
}

// printing returns an action that has find print the solutions, and says how that ended.
func (p *printer) printing(find func(context.Context, *search) error) cli.Action {
	return p.action(func(ctx context.Context, s *search) (err error) {
		if p.lines = make([]string, s.Problem.NumOptions()); p.picture || p.svg {
			if p.painter, err = model.NewPainter(s.Problem); err != nil {
				return err
			}
		}
		if !s.hopeless {
			err = find(ctx, s)
		}
		if err == nil && p.printed == 0 {
			s.findObstacle(ctx)
		}
		if p.sheet != nil {
			err = errors.Join(err, model.WriteSVG(s.run.Out, p.sheet...))
		}
		s.summarize("")
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			return cli.Exit(cli.TimedOut, fmt.Errorf("timed out after printing %s", cli.Plural(p.printed, "solution")))
		case err == nil && p.printed == 0:
			if s.run.Raise(cli.Negative); s.obstacle == nil {
				s.run.Notef("no solution")
			}
		}
		return err
	})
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

func (p *printer) print(s *search, solution []cover.Option) error {
	if p.printed++; p.painter != nil {
		return p.paint(s.run, solution)
	}
	if s.run.JSON {
		record := solutionRecord{[]string{}, append([]cover.Option{}, solution...), s.Problem.Cost(solution...), p.standing}
		for _, option := range solution {
			record.Options = append(record.Options, s.OptionText(option))
		}
		return s.run.WriteJSON(record)
	}
	for _, option := range solution {
		if p.lines[option] == "" {
			p.lines[option] = s.line(option)
		}
		s.run.Out.WriteString(p.lines[option])
	}
	return s.run.Out.WriteByte('\n')
}

func (s *search) line(option cover.Option) string {
	if s.run.Terminal {
		return cli.Safe(strings.ReplaceAll(s.OptionText(option), "\t", " ")) + "\n"
	}
	return s.OptionText(option) + "\n"
}

func (p *printer) paint(run *cli.Run, solution []cover.Option) error {
	picture, err := p.painter.Paint(solution)
	switch {
	case err != nil:
	case p.svg && len(p.sheet) == maxSheet:
		p.sheet = nil
		err = fmt.Errorf("an SVG image holds at most %d solutions: use --limit", maxSheet)
	case p.svg:
		p.sheet = append(p.sheet, picture)
	case run.Color:
		_, err = fmt.Fprintln(run.Out, picture.ANSI())
	default:
		_, err = fmt.Fprintln(run.Out, picture)
	}
	return err
}
