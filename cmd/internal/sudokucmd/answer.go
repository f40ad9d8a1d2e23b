package sudokucmd

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// An answer is all that is said about one record.
type answer struct {
	index    int // in its batch
	outcome  *sudoku.Outcome
	verdict  verdict.Verdict
	counting bool      // the count is the answer
	reason   string    // why it is invalid or unreadable
	unread   []string  // the names of the record's unread parts
	findings *findings // nil unless a flag asked for them
	plain    bool      // it comes with no picture, nor the work of a search
	fatal    error     // ends the run, in place of the answer
}

// solution returns the grid that is part of the answer, if any. One of
// several solutions is not, because it could pass for the only one.
func (a *answer) solution() sudoku.Grid {
	if a.verdict == verdict.Solved || a.verdict == verdict.Unique || a.verdict == verdict.Mismatch {
		return a.outcome.Solution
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
func appendExtraCells(dst []byte, p sudoku.Puzzle, solution sudoku.Grid, alphabet format.Alphabet) []byte {
	if len(solution) <= len(onGrid(p, solution)) {
		return dst
	}
	for _, group := range p.Shape.Board().Extra {
		first := p.Shape.Group(group.Name)[0]
		dst = alphabet.AppendGrid(append(dst, "\t"+group.Name+"="...), solution[first:][:group.Cells])
	}
	return dst
}

func (a *answer) appendLine(dst []byte, b *stream.Batch) []byte {
	start := len(dst)
	switch solution := a.solution(); {
	case a.counting:
		dst = a.appendCount(dst, "\t")
	case solution != nil:
		if a.verdict == verdict.Unique {
			dst = append(dst, sudoku.Unique+"\t"...) // a constant needs no call to copy it
		} else if a.verdict == verdict.Mismatch {
			dst = append(dst, sudoku.Mismatch+"\t"...)
		}
		dst = b.Alphabet(a.index).AppendGrid(dst, solution[:b.Puzzles()[a.index].Shape.NumGridCells()])
	default:
		dst = append(dst, a.verdict.String()...)
		if a.reason != "" {
			dst = append(append(dst, '\t'), a.reason...)
		}
	}
	if a.findings != nil {
		dst = a.findings.appendFields(dst)
	}
	if a.unread == nil {
		return append(dst, '\n')
	}
	return endLine(dst, start, a.unread)
}

// endLine ends the line at text[start:]. If parts are unread, it marks the first field and names them in a last one.
func endLine(text []byte, start int, unread []string) []byte {
	if unread != nil {
		text = append(text, "\tunread: "+cli.Safe(strings.Join(unread, ", "))...)
		text = slices.Insert(text, start+bytes.IndexByte(text[start:], '\t'), '?')
	}
	return append(text, '\n')
}

// qualified returns the name of a verdict, with its mark if parts are unread.
func qualified(v verdict.Verdict, unread []string) string {
	if unread != nil {
		return v.String() + "?"
	}
	return v.String()
}

func (a *answer) appendCount(dst []byte, separator string) []byte {
	if a.verdict != verdict.Counted {
		dst = append(dst, ">="...)
	}
	dst, _ = a.outcome.Count.AppendText(dst)
	if a.verdict == verdict.TimedOut {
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
func (a *answer) appendJSON(dst []byte, b *stream.Batch, withStats bool) (_ []byte, err error) {
	origin, alphabet := b.Origin(a.index), b.Alphabet(a.index)
	dst = strconv.AppendInt(append(dst, `{"index":`...), origin.Index, 10)
	dst = appendMember(dst, `,"file":`, origin.File)
	dst = strconv.AppendInt(append(dst, `,"line":`...), int64(origin.Line), 10)
	dst = appendMember(dst, `,"label":`, origin.Label)
	dst = appendMember(dst, `,"verdict":`, qualified(a.verdict, a.unread))
	dst = appendMember(dst, `,"reason":`, a.reason)
	if a.counting {
		dst, _ = a.outcome.Count.AppendText(append(dst, `,"count":"`...))
		dst = strconv.AppendBool(append(dst, `","exact":`...), a.verdict == verdict.Counted)
	}
	dst = appendGridMember(dst, `,"solution":`, onGrid(b.Puzzles()[a.index], a.solution()), alphabet)
	if a.verdict == verdict.Mismatch {
		dst = appendGridMember(dst, `,"stated":`, b.Stated(a.index), alphabet)
	}
	if a.findings != nil || a.unread != nil {
		var rest []byte
		rest, err = cli.AppendJSON(nil, struct {
			*findings
			Unread []string `json:"unread,omitempty"`
		}{a.findings, a.unread})
		if members := bytes.TrimSuffix(bytes.TrimPrefix(rest, []byte("{")), []byte("}\n")); len(members) > 0 {
			dst = append(append(dst, ','), members...)
		}
	}
	if withStats {
		dst = strconv.AppendUint(append(dst, `,"guesses":`...), a.outcome.Stats.Guesses, 10)
		dst = strconv.AppendUint(append(dst, `,"nodes":`...), a.outcome.Stats.Nodes, 10)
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
