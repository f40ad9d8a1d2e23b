package sudokucmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"sync/atomic"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/dlx/trace"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/searchtree"
)

type traceFlags struct {
	input    stream.InputFlags
	backends []sudoku.Backend
	limit    uint64
	only     int64
	svg      string

	run   *cli.Run
	trees []*searchtree.Tree
	nodes atomic.Uint64
}

var traceCommand = cli.Command{
	Use:   "trace [FILE or SET ...]",
	Short: "Show each decision of a search, or draw its tree",
	Long: `A line has the puzzle's number, the backend, the depth in guesses, the event
(guess, forced, dead end or solution) and the placement or the solution. A choice
that belongs to a variant rule and fills no cell is shown as "rule".

--svg draws the trees of the backends side by side, for one puzzle. The backends
that can be traced are dlx, textbook, gac, and fc with its variants.`,
	Example: `  dlx sudoku trace --backends dlx puzzle.txt
  dlx sudoku trace --backends dlx,gac,fc --svg trees.svg --record 21 minimal`,
	Define: func(cmd *cli.Command) cli.Action {
		f := &traceFlags{limit: 2, backends: []sudoku.Backend{sudoku.DLX}}
		f.input.AddTo(cmd)
		f.input.Unread = format.RefuseUnread
		cli.List(cmd, &f.backends, "backends", sudoku.Backends(), "trace the backends of these `NAMES`")
		cli.Number(cmd, &f.limit, "limit", 0, math.MaxUint64, "stop at `N` solutions; 0 is no limit")
		cli.Number(cmd, &f.only, "record", 1, math.MaxInt64, "trace only the `N`th puzzle of the input")
		cmd.Text(&f.svg, "svg", "draw the search trees in `FILE`")
		return func(ctx context.Context, run *cli.Run, args []string) error {
			f.run = run
			run.ShowProgress(func() cli.Progress { return cli.Progress{Text: cli.Plural(f.nodes.Load(), "node")} })
			if err := f.traceAll(ctx, args); err != nil || len(f.trees) == 0 {
				return err
			}
			return run.WriteFile(f.svg, func(w io.Writer) error { return searchtree.WriteSVG(w, f.trees...) })
		}
	},
}

func (f *traceFlags) traceAll(ctx context.Context, args []string) error {
	var number int64
	for b, err := range f.input.Batches(ctx, f.run, args...) {
		if err != nil {
			return err
		}
		if f.svg != "" && f.only == 0 && number+int64(b.Len()) > 1 {
			return errors.New("--svg draws one puzzle, and the input has more: choose with --record N")
		}
		for i := range b.Len() {
			if number++; f.only == 0 || number == f.only {
				if err := f.traceRecord(ctx, number, b.Record(i)); err != nil || number == f.only {
					return err
				}
			}
		}
	}
	if number < max(f.only, 1) {
		return fmt.Errorf("the input has %s", cli.Plural(number, "puzzle"))
	}
	return nil
}

func (f *traceFlags) traceRecord(ctx context.Context, number int64, record format.Record) error {
	if record.Err != nil {
		f.run.Raise(cli.Failure)
		return f.write(eventRecord{Index: number, Event: "unreadable", Detail: record.Err.Error()})
	}
	solvers, err := f.solversFor(ctx, record.Puzzle)
	if err != nil {
		return err
	}
	for i, name := range f.backends {
		tree := searchtree.New(string(name), record.Puzzle)
		line := eventRecord{Index: number, Backend: name}
		totals, err := f.follow(ctx, solvers[i], record, tree, line)
		switch _, clash := errors.AsType[*sudoku.ClashError](err); {
		case clash && f.svg != "":
			return &format.Error{File: record.File, Line: record.Line, Err: fmt.Errorf("there is no search to draw: %w", err)}
		case clash:
			return f.write(eventRecord{Index: number, Event: "invalid", Detail: err.Error()})
		case errors.Is(err, context.DeadlineExceeded):
			f.run.Raise(cli.TimedOut)
			line.Event, tree.Unfinished = "timeout", true
			err = f.write(line)
		case errors.Is(err, searchtree.ErrFull):
			return fmt.Errorf("%s: %w; --timeout draws a search as far as it came", name, err)
		}
		if err != nil {
			return err
		}
		if f.svg != "" {
			f.trees = append(f.trees, tree)
		}
		f.run.Summaryf("%s: %s, %s, %s", name, cli.Plural(totals.Nodes, "node"), cli.Plural(totals.DeadEnds, "dead end"), cli.Plural(totals.Solutions, "solution"))
	}
	return nil
}

// solversFor fails if any backend cannot trace p, so that no long trace comes before the refusal.
func (f *traceFlags) solversFor(ctx context.Context, p sudoku.Puzzle) (solvers []*sudoku.Solver, _ error) {
	for _, name := range f.backends {
		solver, err := sudoku.NewSolver(sudoku.Settings{Backend: name, Timeout: f.run.Timeout})
		if err != nil {
			return nil, err
		}
		for _, err = range solver.Trace(ctx, p, f.limit) {
			break
		}
		if errors.Is(err, sudoku.ErrUnsupported) {
			return nil, err
		}
		solvers = append(solvers, solver)
	}
	return solvers, nil
}

func (f *traceFlags) follow(ctx context.Context, solver *sudoku.Solver, record format.Record, tree *searchtree.Tree, line eventRecord) (totals searchtree.Totals, _ error) {
	for e, err := range solver.Trace(ctx, record.Puzzle, f.limit) {
		if err == nil && f.svg != "" {
			err = tree.Add(e)
		}
		if err == nil && !(f.svg != "" && f.run.Terminal) { // there the picture is what was asked for
			line.Depth, line.Event, line.Detail = e.Depth, string(e.Kind), describeEvent(e, record)
			err = f.write(line)
		}
		if err != nil {
			return totals, err
		}
		totals.Add(e)
		f.nodes.Store(totals.Nodes)
	}
	return totals, nil
}

func describeEvent(e sudoku.Event, record format.Record) string {
	switch {
	case e.Kind == trace.Solution:
		return string(record.Alphabet.AppendGrid(nil, e.Grid))
	case e.Kind == trace.DeadEnd:
		return ""
	case e.Value == sudoku.Blank:
		return "rule"
	}
	return record.Puzzle.Shape.CellName(e.Cell) + "=" + record.Alphabet.Symbol(e.Value, record.Puzzle.Shape.Size())
}

type eventRecord struct {
	Index   int64          `json:"index"`
	Backend sudoku.Backend `json:"backend,omitempty"`
	Depth   int            `json:"depth"`
	Event   string         `json:"event"`
	Detail  string         `json:"detail,omitempty"`
}

func (f *traceFlags) write(r eventRecord) (err error) {
	switch {
	case f.run.JSON:
		err = f.run.WriteJSON(r)
	case f.run.Terminal:
		_, err = fmt.Fprintf(f.run.Out, "%s%s %s\n", strings.Repeat("│ ", r.Depth), r.Event, cli.Safe(r.Detail))
	default:
		_, err = fmt.Fprintf(f.run.Out, "%d\t%s\t%d\t%s\t%s\n", r.Index, r.Backend, r.Depth, r.Event, cli.Safe(r.Detail))
	}
	return err
}
