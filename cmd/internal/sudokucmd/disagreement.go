package sudokucmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
	"example.com/exactcover/sudoku/format"
)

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
