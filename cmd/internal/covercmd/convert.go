package covercmd

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/cover/convert"
)

// A target is a format that convert writes.
type target string

const (
	toKnuth target = "knuth"
	toLP    target = "lp"
	toCNF   target = "cnf"
)

type convertFlags struct {
	input inputFlags
	to    target
}

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert [FILE]",
		Short: "Write a problem for another solver",
		Long: `Write a problem for another solver.

  knuth  the format of Knuth's DLX programs
  lp     a 0/1 program of least cost, for HiGHS, CPLEX, Gurobi, SCIP or GLPK
  cnf    a DIMACS formula with one model for each solution, for SAT solvers

In lp and cnf, variable N stands for the Nth option.`,
		Example: `  dlx cover convert --to lp rota.dlx -o rota.lp && highs rota.lp
  dlx cover model queens 30 | dlx cover convert --to cnf | cadical
  dlx cover convert --to knuth matrix.csv`,
	}
	f := convertFlags{to: toKnuth}
	f.input.addTo(cmd)
	cli.Choice(cmd, &f.to, "to", []target{toKnuth, toLP, toCNF}, "write the problem as knuth, lp or cnf")
	return cli.Command(cmd, f.run)
}

func (f *convertFlags) run(ctx context.Context, run *cli.Run, args []string) error {
	document, err := f.input.read(ctx, run, args)
	if err != nil {
		return err
	}
	p, write := document.Problem, cover.Write
	switch f.to {
	case toLP:
		write = convert.WriteLP
	case toCNF:
		if write = convert.WriteCNF; hasCosts(p) {
			run.Notef("warning: a formula has no costs; --to lp keeps them")
		}
	}
	return writeProblem(ctx, run, "", p, write)
}

func hasCosts(p *cover.Problem) bool {
	for o := range cover.Option(p.NumOptions()) {
		if p.Cost(o) > 0 {
			return true
		}
	}
	return false
}

type problemRecord struct {
	Title   string `json:"title,omitempty"`
	Items   int    `json:"items"`
	Options int    `json:"options"`
	Text    string `json:"text"`
}

// writeProblem ignores --timeout: half a problem would read as another.
func writeProblem(ctx context.Context, run *cli.Run, title string, p *cover.Problem, write func(io.Writer, *cover.Problem) error) error {
	if run.Stats {
		run.Notef("%s", describeSize(p))
	}
	if !run.JSON {
		if title != "" {
			run.Out.WriteString("| " + cli.Safe(title) + "\n")
		}
		return write(cancelableWriter{ctx, run.Out}, p)
	}
	var text strings.Builder
	if err := write(cancelableWriter{ctx, &text}, p); err != nil {
		return err
	}
	return run.WriteJSON(problemRecord{title, p.NumItems(), p.NumOptions(), text.String()})
}

// A cancelableWriter fails once its context has ended.
type cancelableWriter struct {
	ctx context.Context
	out io.Writer
}

func (w cancelableWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.out.Write(p)
}
