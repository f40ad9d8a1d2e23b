package covercmd

import (
	"bytes"
	"context"
	"io"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/cover/convert"
)

var convertCommand = cli.Command{
	Use:   "convert [FILE]",
	Short: "Write a problem for another solver",
	Long: `  knuth  the format of Knuth's DLX programs
  lp     a 0/1 program of least cost, for HiGHS, CPLEX, Gurobi, SCIP or GLPK
  cnf    a DIMACS formula with one model for each solution, for SAT solvers

In lp and cnf, variable N stands for the Nth option. Output that --timeout or
Ctrl-C cuts short ends in a line that no solver reads.`,
	Example: `  dlx cover convert --to lp rota.dlx -o rota.lp && highs rota.lp
  dlx cover model queens 30 | dlx cover convert --to cnf | cadical
  dlx cover convert --to knuth matrix.csv`,
	Define: func(cmd *cli.Command) cli.Action {
		var input inputFlags
		input.addInputTo(cmd)
		to := "knuth"
		cli.Choice(cmd, &to, "to", []string{"knuth", "lp", "cnf"}, "write the problem as knuth, lp or cnf")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
			defer cancel()
			document, err := input.read(ctx, run, args)
			if err != nil {
				return err
			}
			if to == "cnf" && document.Problem.HasCosts() {
				run.Notef("warning: a formula has no costs; --to lp keeps them")
			}
			return writeProblem(ctx, run, "", document.Problem, writers[to])
		}
	},
}

var writers = map[string]func(io.Writer, *cover.Problem) error{"knuth": cover.Write, "lp": convert.WriteLP, "cnf": convert.WriteCNF}

type problemRecord struct {
	Title   string `json:"title,omitempty"`
	Items   int    `json:"items"`
	Options int    `json:"options"`
	Text    string `json:"text"`
}

// cutShort ends half a problem, which would otherwise read as another. It is an error in every target.
const cutShort = "\n: this problem is incomplete, as dlx was stopped\n"

// writeProblem writes until ctx ends.
func writeProblem(ctx context.Context, run *cli.Run, title string, p *cover.Problem, write func(io.Writer, *cover.Problem) error) error {
	if run.Stats {
		run.Notef("%s", describeSize(p))
	}
	if run.JSON {
		var text strings.Builder
		if err := write(&problemWriter{ctx: ctx, out: &text}, p); err != nil {
			return err
		}
		return run.WriteJSON(problemRecord{title, p.NumItems(), p.NumOptions(), text.String()})
	}
	if title != "" {
		run.Out.WriteString("| " + cli.Safe(title) + "\n")
	}
	err := write(&problemWriter{ctx: ctx, out: run.Out, terminal: run.Terminal}, p)
	if err != nil && ctx.Err() != nil {
		run.Out.WriteString(cutShort)
	}
	return err
}

// A problemWriter fails once its context has ended, and shows a terminal only text.
type problemWriter struct {
	ctx      context.Context
	out      io.Writer
	terminal bool
	pending  []byte // the start of a line, which may end within a character
}

func (w *problemWriter) Write(p []byte) (n int, err error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	if !w.terminal {
		return w.out.Write(p)
	}
	for piece := range bytes.Lines(p) {
		w.pending = append(w.pending, piece...)
		if line, whole := bytes.CutSuffix(w.pending, []byte("\n")); whole {
			_, err = io.WriteString(w.out, cli.Safe(string(line))+"\n")
			w.pending = w.pending[:0]
		}
	}
	return len(p), err
}
