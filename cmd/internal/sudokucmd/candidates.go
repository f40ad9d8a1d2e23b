package sudokucmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/gridview"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

type candidatesFlags struct {
	stream.Pipeline
	counts bool
}

var candidatesCommand = cli.Command{
	Use:   "candidates [FILE or SET ...]",
	Short: "Show the values that each cell has in some solution",
	Long: `Each puzzle gets one line of pencilmarks, with a place for every value of every
cell and "." for a value that no solution has there. On a terminal, a single
puzzle is drawn as a grid. A puzzle without a solution makes the exit status 1.`,
	Example: `  echo 1.....2......... | dlx sudoku candidates
  dlx sudoku candidates --counts half-set.txt`,
	Define: func(cmd *cli.Command) cli.Action {
		var f candidatesFlags
		f.AddTo(cmd)
		f.OnlyCounts, f.Input.Unread = true, format.RefuseUnread
		cmd.Switch(&f.counts, "counts", "print for each place the number of solutions that have it")
		return f.Action(stream.OneByOne(f.answer))
	},
}

// candidates are the answer for one puzzle.
type candidates struct {
	values []sudoku.ValueSet
	counts sudoku.CandidateCounts // only with --counts
}

func (f *candidatesFlags) answer(ctx context.Context, t *stream.Thread, i int) error {
	p, solver := t.Puzzles()[i], t.Solver
	if isLong := t.Leads() || f.counts && hasMany(ctx, solver, p); isLong {
		soloist, done, err := t.Solo(i)
		if err != nil {
			return err
		}
		defer done()
		solver = soloist
	}
	var found candidates
	var outcome sudoku.Outcome
	if f.counts {
		found.counts, outcome.Err = solver.CandidateCounts(ctx, p)
		found.values = found.counts.Candidates()
	} else {
		found.values, outcome.Err = solver.Candidates(ctx, p)
	}
	outcome.Stats, outcome.Exact = solver.Stats(), outcome.Err == nil
	if errors.Is(outcome.Err, sudoku.ErrTooMany) {
		return t.ReportFailure(i, fmt.Errorf("%w; leave out --counts for the values alone, or try \"dlx sudoku estimate\"", outcome.Err))
	}
	if outcome.Err == nil && found.values[0] != 0 {
		t.Tally.Add(verdict.Solved)
		t.Tally.AddStats(outcome.Stats)
		return found.write(t, i)
	}
	a := t.Judge(i, &outcome)
	if a.Verdict == verdict.Invalid { // the line has no other word for clashing clues
		a.Verdict, a.Reason = verdict.None, ""
	}
	return t.Report(a)
}

func hasMany(ctx context.Context, solver *sudoku.Solver, p sudoku.Puzzle) bool {
	result, _ := solver.Count(ctx, p, stream.SoloFrom) // the search proper meets any error again
	return result.Count.Is(stream.SoloFrom)
}

type candidatesRecord struct {
	stream.Origin
	Verdict    string                 `json:"verdict"`
	Candidates string                 `json:"candidates"`
	Count      *cover.Count           `json:"count,omitempty"`
	Counts     sudoku.CandidateCounts `json:"counts,omitempty"`
}

func (c *candidates) write(t *stream.Thread, i int) error {
	record, text := t.Record(i), t.Out.Text
	marked := record.Puzzle
	marked.Marks = c.values
	switch {
	case t.Run.JSON:
		object := candidatesRecord{t.Origin(i), verdict.Solved.String(), string(record.Alphabet.AppendPencilmarks(nil, marked)), nil, c.counts}
		if c.counts != nil {
			object.Count = new(c.counts.Solutions())
		}
		return t.Out.WriteJSON(object)
	case t.Run.Terminal && t.Alone:
		if record.Label != "" {
			text = append(text, cli.Safe(record.Label)+"\n"...)
		}
		symbol := func(v sudoku.Value) string { return record.Alphabet.Symbol(v, marked.Shape.Size()) }
		text = c.appendTable(gridview.AppendPencilmarks(text, marked, symbol, t.Run.Color), marked.Shape, symbol)
	case c.counts != nil:
		for _, count := range slices.Concat(c.counts[:marked.Shape.NumGridCells()]...) {
			text, _ = count.AppendText(text)
			text = append(text, ' ')
		}
		text[len(text)-1] = '\n'
	default:
		text = append(record.Alphabet.AppendPencilmarks(text, marked), '\n')
	}
	t.Out.Text = text
	return nil
}

// appendTable shows a person the counts, if there are any, of the cells that have a choice.
func (c *candidates) appendTable(dst []byte, shape *sudoku.Shape, symbol func(sudoku.Value) string) []byte {
	if c.counts == nil {
		return dst
	}
	total := c.counts.Solutions().String()
	dst = append(dst, "solutions: "+total+"\n"...)
	for cell, values := range c.values {
		if values.Len() == 1 {
			continue
		}
		dst = append(dst, shape.CellName(sudoku.Cell(cell))...)
		for v := range values.All() {
			dst = fmt.Appendf(dst, "  %s: %-*v", symbol(v), len(total), c.counts[cell][v-1])
		}
		dst = append(bytes.TrimRight(dst, " "), '\n')
	}
	return dst
}
