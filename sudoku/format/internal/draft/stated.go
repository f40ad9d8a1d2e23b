package draft

import (
	"fmt"
	"slices"
	"strings"

	"example.com/exactcover/sudoku/format/internal/doubt"
	"example.com/exactcover/sudoku/format/internal/token"
)

// UnmatchedSolutions stands for solutions that cannot be paired with their puzzles.
var UnmatchedSolutions = doubt.Part{Name: "solutions that are not one to a puzzle"}

// isStated reports whether field i was meant as the solution of the puzzle in another.
func (h *Hints) isStated(fields []Field, i, puzzle int) bool {
	switch f, d := fields[i], fields[puzzle].Grid; {
	case h.AnswerColumn != "":
		return isColumn(fields, i, h.AnswerColumn) && (f.Grid != nil || f.Text != "" && !f.IsNull())
	case f.Role == Result: // what dlx found, unless the record has an answer of its own
		return f.Name == "dlx_solution" && f.Grid != nil && !slices.ContainsFunc(fields, func(g Field) bool { return g.Role == Solution })
	case f.Role < Solution || f.Heading >= doubt.Rules:
		return false
	case f.Grid == nil:
		return f.Role == Solution && len(f.Text) >= MinCells && !f.IsNested // a short one may count the solutions
	case f.Role == Solution:
		return true
	case f.Grid.Variant != "" || f.Grid.AsMap() != nil:
		return false
	default:
		return f.Role != Progress && f.Grid.Solves(d.Variant) && f.Grid.Fits(d) ||
			f.Name == "" && i > puzzle && !h.isID(f.Grid, d.Count()) && !h.IsWhole(f.Grid)
	}
}

// state gives d the solutions in some fields. A damaged one counts only if none is a full grid.
func (h *Hints) state(d *Draft, fields []Field, stated choice, columns *Columns) {
	if h.OneAnswer && h.AnswerColumn == "" && d.Err == nil {
		if names := columns.candidates(fields, stated); len(names)+len(d.Stated) > 1 {
			d.Err = ErrSeveralAnswers(names)
			return
		}
	}
	if h.AnswerColumn != "" && hasField(fields, h.AnswerColumn) {
		d.Stated = nil
	}
	for _, i := range slices.Clone(stated).prefer(func(i int) bool { return fields[i].Grid != nil && fields[i].Grid.Answer().IsFull() }) {
		if f := fields[i]; f.Grid != nil {
			if d.Stated = append(d.Stated, f.Grid.Answer()); f.Grid.Stated != nil && f.Grid.Err == nil && !f.Grid.isCopyOf(d) && !h.OneAnswer {
				d.Unread = d.Unread.With(f.Part()) // it answers another puzzle
			}
		} else if token.Length(f.Text) == d.Count() { // a small grid in letters looks like a word
			d.Stated = append(d.Stated, &Draft{Cells: token.Characters(f.Text)})
		} else {
			d.Stated = append(d.Stated, Faulty(d.Line, "not a grid: %s", token.Quote(f.Text)))
		}
	}
}

// Answer returns d or, if it first restates its puzzle, its last full grid.
func (d *Draft) Answer() *Draft {
	if len(d.Stated) > 0 {
		return d.Stated[len(d.Stated)-1]
	}
	return d
}

// candidates returns the names of the fields that could be the answer.
func (c *Columns) candidates(fields []Field, stated choice) (names []string) {
	for i, f := range fields {
		if f.Name = key(fields, i); slices.Contains(stated, i) || c.MayAnswer(f) {
			if names = append(names, f.Name); !slices.Contains(c.Answers, f.Name) && len(c.Answers) < MinCells {
				c.Answers = append(slices.Clip(c.Answers), f.Name)
			}
		}
	}
	return names
}

// MayAnswer reports whether its name or an earlier record says that a field holds answers, even if this one is empty or no grid.
func (c *Columns) MayAnswer(f Field) bool {
	words := spaced(f.Name)
	isNamedSo := f.Role == Solution && TitleRole(words[strings.LastIndex(words, " ")+1:]) == Solution && !f.IsNested && !isCount(f.Text)
	return isNamedSo || slices.Contains(c.Answers, f.Name)
}

// isCount reports whether text is a short number or a switch, as under "solutions" and "solved".
func isCount(text string) bool {
	return len(text) < MinCells && token.IsNumber(text) || doubt.IsTrue(text) || strings.EqualFold(text, "false")
}

// ErrSeveralAnswers returns the error of a record whose answer is to be marked, and may be in any of some fields.
func ErrSeveralAnswers(names []string) error {
	which := "several grids"
	if len(names) > 1 {
		which = fmt.Sprintf("both %s and %s", token.Quote(names[0]), token.Quote(names[1]))
	}
	return fmt.Errorf("%w: %s could be the answer; choose one with --answer-column", ErrAmbiguous, which)
}
