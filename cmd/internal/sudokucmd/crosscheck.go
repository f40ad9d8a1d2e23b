package sudokucmd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
	"example.com/exactcover/sudoku/format"
)

// A crosschecker holds the flags of the command.
type crosschecker struct {
	stream.Pipeline
	named     bool // the user chose the backends
	limit     uint64
	backends  []sudoku.Backend
	solvers   [][]crosscheck.Solver // by thread
	newSolver func(sudoku.Settings) (crosscheck.Solver, error)
}

func newRealSolver(settings sudoku.Settings) (crosscheck.Solver, error) {
	return sudoku.NewSolver(settings)
}

var crosscheckCommand = cli.Command{
	Use:   "crosscheck [FILE or SET ...]",
	Short: "Compare the backends on each puzzle, and verify their solutions",
	Long: `Only disagreements are printed, each with what every backend said and a command
that reproduces it. The exit status is then 1. A backend that times out is held
to what it found until then. The backend bands only counts, and takes puzzles
with pencilmarks only if it is named.

On a hard variant, dlx and bits can take hours where gac and cells take seconds.
Give a --timeout, or name those two.`,
	Example: `  dlx sudoku crosscheck minimal
  dlx sudoku crosscheck --backends dlx,simd --limit 1000 multi
  dlx sudoku crosscheck --backends gac,cells killer`,
	Define: func(cmd *cli.Command) cli.Action { return (&crosschecker{newSolver: newRealSolver}).define(cmd) },
}

func (c *crosschecker) define(cmd *cli.Command) cli.Action {
	c.limit = 2
	c.Input.AddTo(cmd)
	cli.List(cmd, &c.backends, "backends", sudoku.Backends(), "compare the backends of these `NAMES` (default: all that apply)")
	cli.Number(cmd, &c.limit, "limit", 0, math.MaxUint64, "stop at `N` solutions; 0 is no limit")
	return func(ctx context.Context, run *cli.Run, args []string) error {
		for _, backend := range c.backends {
			if err := backend.Available(); err != nil {
				return err
			}
		}
		if c.named = len(c.backends) > 0; !c.named {
			c.backends = slices.DeleteFunc(sudoku.Backends(), func(b sudoku.Backend) bool { return b.Available() != nil })
		}
		c.solvers = make([][]crosscheck.Solver, run.Threads)
		return c.Run(ctx, run, args, c.compare)
	}
}

func (c *crosschecker) compare(ctx context.Context, t *stream.Thread) error {
	solvers := &c.solvers[t.Number]
	for _, backend := range c.backends[len(*solvers):] {
		solver, err := c.newSolver(sudoku.Settings{Backend: backend, Timeout: t.Run.Timeout})
		if err != nil {
			return err
		} else if backend == sudoku.Bands && !c.named {
			solver = cluesOnly{solver}
		}
		*solvers = append(*solvers, solver)
	}
	comparisons, err := crosscheck.Compare(ctx, *solvers, t.Puzzles(), c.limit)
	for i := 0; i < len(comparisons) && err == nil; i++ {
		err = c.report(t, i, comparisons[i])
	}
	return err
}

// cluesOnly keeps a count by bands from pencilmarks, where it can take minutes to find one solution.
type cluesOnly struct{ crosscheck.Solver }

func (cluesOnly) CountsOnly() bool { return true }

func (s cluesOnly) CountBatch(ctx context.Context, outcomes []sudoku.Outcome, puzzles []sudoku.Puzzle, limit uint64) (_ []sudoku.Outcome, err error) {
	for i := 0; i < len(puzzles) && err == nil; i++ {
		if puzzles[i].Marks == nil {
			outcomes, err = s.Solver.CountBatch(ctx, outcomes, puzzles[i:i+1], limit)
		} else {
			outcomes = append(outcomes, sudoku.Outcome{Err: sudoku.ErrUnsupported})
		}
	}
	return outcomes, err
}

func (c *crosschecker) report(t *stream.Thread, i int, comparison crosscheck.Comparison) error {
	record := t.Record(i)
	v, err := c.judge(record, comparison)
	if err != nil {
		return err
	}
	t.Tally.Add(v)
	for _, answer := range comparison {
		t.Tally.AddStats(answer.Stats)
	}
	d := disagreement{Origin: t.Origin(i), Verdict: v.String()}
	switch v {
	case verdict.Unreadable:
		d.Reason = record.Err.Error()
	case verdict.Disagreed:
		d.Puzzle = string(record.Alphabet.AppendPuzzle(nil, record.Puzzle))
		d.Answers = c.opinions(record, comparison)
		d.Reproduce = c.commandFor(record, d.Answers)
	default:
		return nil
	}
	if t.Run.JSON {
		return t.Out.WriteJSON(d)
	}
	t.Out.Text = d.appendText(t.Out.Text)
	return nil
}

func (c *crosschecker) judge(record format.Record, comparison crosscheck.Comparison) (verdict.Verdict, error) {
	if record.Err != nil {
		return verdict.Unreadable, nil
	}
	v := verdict.Agreed
	for _, answer := range comparison {
		if c.named && errors.Is(answer.Err, sudoku.ErrUnsupported) {
			return 0, &format.Error{File: record.File, Line: record.Line, Err: answer.Err}
		}
		if errors.Is(answer.Err, context.DeadlineExceeded) {
			v = verdict.TimedOut
		}
	}
	if !comparison.Agree() {
		v = verdict.Disagreed
	}
	return v, nil
}

// A disagreement is the record of a puzzle that needs a second look.
type disagreement struct {
	stream.Origin
	Verdict   string    `json:"verdict"`
	Reason    string    `json:"reason,omitempty"`
	Puzzle    string    `json:"puzzle,omitempty"`
	Answers   []opinion `json:"answers,omitempty"`
	Reproduce string    `json:"reproduce,omitempty"`
}

// An opinion is what one backend said.
type opinion struct {
	Backend  sudoku.Backend `json:"backend"`
	Count    cover.Count    `json:"count"`
	Exact    bool           `json:"exact"`
	Timeout  bool           `json:"timeout,omitempty"`
	Solution string         `json:"solution,omitempty"`
	Fault    string         `json:"fault,omitempty"`
}

func (c *crosschecker) opinions(record format.Record, comparison crosscheck.Comparison) []opinion {
	var opinions []opinion
	for i, answer := range comparison {
		if errors.Is(answer.Err, sudoku.ErrUnsupported) {
			continue
		}
		o := opinion{
			Backend:  c.backends[i],
			Count:    answer.Count,
			Exact:    answer.Exact,
			Timeout:  errors.Is(answer.Err, context.DeadlineExceeded),
			Solution: string(record.Alphabet.AppendGrid(nil, answer.Solution)),
		}
		if answer.Fault != nil {
			o.Fault = answer.Fault.Error()
		}
		opinions = append(opinions, o)
	}
	return opinions
}

// commandFor returns a shell command that checks the one puzzle again.
func (c *crosschecker) commandFor(record format.Record, opinions []opinion) string {
	names := make([]string, len(opinions))
	for i, o := range opinions {
		names[i] = string(o.Backend)
	}
	command := fmt.Sprintf("echo '%s' | dlx sudoku crosscheck --backends %s --limit %d",
		format.Canonical.AppendPuzzle(nil, record.Puzzle), strings.Join(names, ","), c.limit)
	for _, arg := range c.Input.ShapeArguments(record.Puzzle.Shape) {
		command += " " + cli.ShellWord(arg)
	}
	return command
}

func (d *disagreement) appendText(dst []byte) []byte {
	if d.Reason != "" {
		return fmt.Appendf(dst, "%s\t%s\n", d.Verdict, cli.Safe(d.Reason))
	}
	dst = fmt.Appendf(dst, "%s\t%s:%d\t%s\n", d.Verdict, cli.Safe(d.File), d.Line, d.Puzzle)
	for _, o := range d.Answers {
		count := o.Count.String()
		if !o.Exact {
			count = ">=" + count
		}
		if o.Timeout {
			count += " (timeout)"
		}
		line := fmt.Sprintf("\t%s\t%s\t%s\t%s", o.Backend, count, o.Solution, cli.Safe(o.Fault))
		dst = append(append(dst, strings.TrimRight(line, "\t")...), '\n')
	}
	return fmt.Appendf(dst, "\treproduce\t%s\n", cli.Safe(d.Reproduce))
}
