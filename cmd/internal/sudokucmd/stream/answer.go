package stream

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/logic"
)

// An Answer is all that is said about one record.
type Answer struct {
	Index    int // in its batch
	Outcome  *sudoku.Outcome
	Verdict  verdict.Verdict
	Counting bool      // the count is the answer
	Reason   string    // why it is invalid or unreadable
	Findings *Findings // nil unless a flag asked for them
	Plain    bool      // it comes with no picture, nor the work of a search
	Listed   bool      // it is one of several, so its line starts with the record's number
	Fatal    error     // ends the run, in place of the answer

	unread []string // the names of the record's unread parts
}

// Judge returns the answer to record i, with the verdict Solved unless there is
// no solution or something went wrong. It is valid until the next call.
func (t *Thread) Judge(i int, outcome *sudoku.Outcome) *Answer {
	a := &t.judged
	*a = Answer{Index: i, Outcome: outcome, Verdict: verdict.Solved}
	if outcome.Err != nil {
		t.blame(a)
	} else if outcome.Count.Is(0) {
		a.Verdict = verdict.None
	}
	return a
}

func (t *Thread) blame(a *Answer) {
	record, err := t.Record(a.Index), a.Outcome.Err
	name, fatal := a.Outcome.Verdict(nil)
	switch a.Verdict = verdict.Named(name); {
	case record.Err != nil:
		a.Verdict, a.Reason = verdict.Unreadable, cli.Safe(record.Err.Error())
	case a.Verdict == verdict.Invalid:
		clash, _ := errors.AsType[*sudoku.ClashError](err)
		if a.Reason = describeClash(clash, record.Alphabet); record.Advice != "" {
			a.Reason += "; " + record.Advice
		}
	case errors.Is(err, logic.ErrNoSolution):
		a.Verdict = verdict.None
	case errors.Is(err, sudoku.ErrNotUnique):
		a.Verdict = verdict.Multiple
	case fatal != nil:
		a.Verdict, a.Fatal = verdict.Unreadable, &format.Error{File: record.File, Line: record.Line, Err: fatal}
	}
}

// Report adds an answer to the tally, and writes it.
func (t *Thread) Report(a *Answer) error {
	if a.Fatal != nil {
		return a.Fatal
	}
	t.Enter(a.Index, a.Verdict)
	t.Tally.AddStats(a.Outcome.Stats)
	return t.Write(a)
}

// ReportFailure answers record i with what went wrong, or fails if that ends the run.
// A puzzle that the command cannot take must not cost a mixed file its other answers.
func (t *Thread) ReportFailure(i int, err error) error {
	a := t.Judge(i, &sudoku.Outcome{Err: err})
	if errors.Is(a.Fatal, sudoku.ErrUnsupported) {
		a.Verdict, a.Reason, a.Fatal = t.Refuse(a.Fatal), cli.Safe(a.Fatal.Error()), nil
	}
	return t.Report(a)
}

// Enter adds a verdict on record i to the tally, with the doubt that any unread parts cast on it.
func (t *Thread) Enter(i int, v verdict.Verdict) {
	if t.Tally.Add(v); t.Unread(i) != nil && v != verdict.Unreadable {
		t.Tally.Doubtful++
	}
}

// Write writes an answer in the form that was asked for.
func (t *Thread) Write(a *Answer) (err error) {
	if unread := t.Unread(a.Index); unread != nil && a.Verdict != verdict.Unreadable {
		a.unread = unread.Names()
	}
	switch run, out := t.Run, t.Out; {
	case run.JSON:
		out.Text, err = a.appendJSON(out.Text, &t.Batch, run.Stats && !a.Plain)
	case run.Terminal && a.isWorthAPicture(t.Alone):
		out.Text = a.appendPicture(out.Text, &t.Batch, run.Color)
	default:
		start := len(out.Text)
		out.Text = a.appendLine(out.Text, &t.Batch)
		if t.flow.Columns.Keep {
			t.Join(a.Index, start)
		}
	}
	if (a.Findings != nil || a.Listed) && err == nil {
		return t.Out.Spill() // they are slow to find, and may be long
	}
	return err
}

// Solution returns the grid that is part of the answer, if any. One of
// several solutions is not, because it could pass for the only one.
func (a *Answer) Solution() sudoku.Grid {
	if a.Verdict == verdict.Solved || a.Verdict == verdict.Unique || a.Verdict == verdict.Mismatch {
		return a.Outcome.Solution
	}
	return nil
}

// onGrid returns a solution, which may be nil, without the cells off the grid.
func onGrid(p sudoku.Puzzle, solution sudoku.Grid) sudoku.Grid {
	if len(solution) == 0 {
		return nil
	}
	return solution[:p.Shape.NumGridCells()]
}

// appendExtraCells appends a field like "VA=123" for each group of cells off the grid.
func appendExtraCells(dst []byte, shape *sudoku.Shape, solution sudoku.Grid, alphabet format.Alphabet) []byte {
	if len(solution) == shape.NumGridCells() {
		return dst
	}
	for _, group := range shape.Board().Extra {
		first := shape.Group(group.Name)[0]
		dst = alphabet.AppendGrid(append(dst, "\t"+group.Name+"="...), solution[first:][:group.Cells])
	}
	return dst
}

func (a *Answer) appendLine(dst []byte, b *Batch) []byte {
	start, solution, p := len(dst), a.Solution(), &b.Puzzles()[a.Index]
	if a.Listed {
		dst = append(strconv.AppendInt(dst, b.Before+int64(a.Index)+1, 10), '\t')
	}
	switch {
	case a.Counting:
		dst = a.appendCount(dst, "\t")
	case solution != nil:
		if a.Verdict == verdict.Unique {
			dst = append(dst, sudoku.Unique+"\t"...) // a constant needs no call to copy it
		} else if a.Verdict == verdict.Mismatch {
			dst = append(dst, sudoku.Mismatch+"\t"...)
		}
		dst = b.Alphabet(a.Index).AppendGrid(dst, solution[:p.Shape.NumGridCells()])
		if a.Listed { // or lines could repeat
			dst = appendExtraCells(dst, p.Shape, solution, b.Alphabet(a.Index))
		}
	default:
		dst = append(dst, a.Verdict.String()...)
		if a.Reason != "" {
			dst = append(append(dst, '\t'), a.Reason...)
		}
	}
	if a.Findings != nil {
		dst = a.Findings.appendFields(dst)
	}
	if a.unread == nil { // spares the usual line a call
		return append(dst, '\n')
	}
	return EndLine(dst, start, a.unread)
}

// EndLine ends the line at text[start:]. If parts are unread, it marks the first field and names them in a last one.
func EndLine(text []byte, start int, unread []string) []byte {
	if unread != nil {
		text = append(text, "\tunread: "+cli.Safe(strings.Join(unread, ", "))...)
		text = slices.Insert(text, start+bytes.IndexByte(text[start:], '\t'), '?')
	}
	return append(text, '\n')
}

// Qualified returns the name of a verdict, with its mark if parts are unread.
func Qualified(v verdict.Verdict, unread []string) string {
	if unread != nil {
		return v.String() + "?"
	}
	return v.String()
}

func (a *Answer) appendCount(dst []byte, separator string) []byte {
	if a.Verdict != verdict.Counted {
		dst = append(dst, ">="...)
	}
	dst, _ = a.Outcome.Count.AppendText(dst)
	if a.Verdict == verdict.TimedOut {
		dst = append(append(dst, separator...), verdict.TimedOut.String()...)
	}
	return dst
}

// describeClash is the clash's own message in the symbols of the input.
func describeClash(clash *sudoku.ClashError, alphabet format.Alphabet) string {
	shape := clash.Shape
	return fmt.Sprintf("%s at %s and %s", alphabet.Symbol(clash.Value, shape.Size()), shape.CellName(clash.Cells[0]), shape.CellName(clash.Cells[1]))
}

// appendJSON appends the answer as an object on one line. Package json would take
// several times as long as an easy puzzle, so it gets only what is rare.
func (a *Answer) appendJSON(dst []byte, b *Batch, withStats bool) (_ []byte, err error) {
	origin, alphabet := b.Origin(a.Index), b.Alphabet(a.Index)
	dst = strconv.AppendInt(append(dst, `{"index":`...), origin.Index, 10)
	dst = appendMember(dst, `,"file":`, origin.File)
	dst = strconv.AppendInt(append(dst, `,"line":`...), int64(origin.Line), 10)
	dst = appendMember(dst, `,"label":`, origin.Label)
	dst = appendMember(dst, `,"verdict":`, Qualified(a.Verdict, a.unread))
	dst = appendMember(dst, `,"reason":`, a.Reason)
	if a.Counting {
		dst, _ = a.Outcome.Count.AppendText(append(dst, `,"count":"`...))
		dst = strconv.AppendBool(append(dst, `","exact":`...), a.Verdict == verdict.Counted)
	}
	dst = appendGridMember(dst, `,"solution":`, onGrid(b.Puzzles()[a.Index], a.Solution()), alphabet)
	if a.Verdict == verdict.Mismatch {
		dst = appendGridMember(dst, `,"stated":`, b.Stated(a.Index), alphabet)
	}
	if a.Findings != nil || a.unread != nil {
		var rest []byte
		rest, err = cli.AppendJSON(nil, struct {
			*Findings
			Unread []string `json:"unread,omitempty"`
		}{a.Findings, a.unread})
		if members := bytes.TrimSuffix(bytes.TrimPrefix(rest, []byte("{")), []byte("}\n")); len(members) > 0 {
			dst = append(append(dst, ','), members...)
		}
	}
	if withStats {
		dst = strconv.AppendUint(append(dst, `,"guesses":`...), a.Outcome.Stats.Guesses, 10)
		dst = strconv.AppendUint(append(dst, `,"nodes":`...), a.Outcome.Stats.Nodes, 10)
	}
	return append(dst, "}\n"...), err
}

// appendMember appends a key and its text, unless that is empty.
func appendMember(dst []byte, key, text string) []byte {
	if text == "" {
		return dst
	}
	dst = append(dst, key...)
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			dst, _ = cli.AppendJSON(dst, text) // a string cannot fail
			return dst[:len(dst)-1]
		}
	}
	return append(append(append(dst, '"'), text...), '"')
}

func appendGridMember(dst []byte, key string, grid sudoku.Grid, alphabet format.Alphabet) []byte {
	if len(grid) == 0 || alphabet != format.Canonical {
		return appendMember(dst, key, string(alphabet.AppendGrid(nil, grid)))
	}
	return append(alphabet.AppendGrid(append(append(dst, key...), '"'), grid), '"')
}
