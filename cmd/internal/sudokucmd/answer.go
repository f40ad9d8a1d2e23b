package sudokucmd

import (
	"fmt"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
)

// An answer is all that is said about one record.
type answer struct {
	index    int // in its batch
	outcome  *sudoku.Outcome
	verdict  verdict
	counting bool      // the count is the answer
	reason   string    // why it is invalid or unreadable
	findings *findings // nil unless a flag asked for them
}

// solution returns the grid that is part of the answer, if any. One of
// several solutions is not, because it could pass for the only one.
func (a *answer) solution() sudoku.Grid {
	if a.verdict == solved || a.verdict == unique || a.verdict == mismatch {
		return a.outcome.Solution
	}
	return nil
}

func (a *answer) appendLine(dst []byte, b *batch) []byte {
	switch {
	case a.counting:
		dst = a.appendCount(dst, "\t")
	case a.solution() != nil:
		if a.verdict != solved {
			dst = append(append(dst, a.verdict.String()...), '\t')
		}
		dst = b.Alphabet(a.index).AppendGrid(dst, a.solution())
	default:
		dst = append(dst, a.verdict.String()...)
		if a.reason != "" {
			dst = append(append(dst, '\t'), a.reason...)
		}
	}
	if a.findings != nil {
		dst = a.findings.appendFields(dst)
	}
	return append(dst, '\n')
}

func (a *answer) appendCount(dst []byte, separator string) []byte {
	if a.verdict != counted {
		dst = append(dst, ">="...)
	}
	dst, _ = a.outcome.Count.AppendText(dst)
	if a.verdict == timedOut {
		dst = append(append(dst, separator...), timedOut.String()...)
	}
	return dst
}

// describeClash is the clash's own message in the symbols of the input.
func describeClash(clash *sudoku.ClashError, alphabet format.Alphabet) string {
	shape := clash.Shape
	return fmt.Sprintf("%s at %s and %s", alphabet.Symbol(clash.Value, shape.Size()), shape.CellName(clash.Cells[0]), shape.CellName(clash.Cells[1]))
}

// An origin starts every JSON record about a puzzle.
type origin struct {
	Index int64  `json:"index"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	Label string `json:"label,omitempty"`
}

func (b *batch) origin(i int) origin {
	record := b.Record(i)
	return origin{Index: b.before + int64(i) + 1, File: record.File, Line: record.Line, Label: record.Label}
}

type answerRecord struct {
	origin
	Verdict  string       `json:"verdict"`
	Reason   string       `json:"reason,omitempty"`
	Count    *cover.Count `json:"count,omitempty"`
	Exact    *bool        `json:"exact,omitempty"`
	Solution string       `json:"solution,omitempty"`
	Stated   string       `json:"stated,omitempty"`
	findings
	Guesses *uint64 `json:"guesses,omitempty"`
	Nodes   *uint64 `json:"nodes,omitempty"`
}

func (a *answer) record(b *batch, withStats bool) *answerRecord {
	alphabet := b.Alphabet(a.index)
	record := &answerRecord{origin: b.origin(a.index), Verdict: a.verdict.String(), Reason: a.reason}
	record.Solution = string(alphabet.AppendGrid(nil, a.solution()))
	if a.verdict == mismatch {
		record.Stated = string(alphabet.AppendGrid(nil, b.Stated(a.index)))
	}
	if a.counting {
		record.Count, record.Exact = &a.outcome.Count, new(a.verdict == counted)
	}
	if a.findings != nil {
		record.findings = *a.findings
	}
	if withStats {
		record.Guesses, record.Nodes = &a.outcome.Stats.Guesses, &a.outcome.Stats.Nodes
	}
	return record
}
