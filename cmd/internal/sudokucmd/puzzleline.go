package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/logic"
)

// An extra is a field that --with adds after a puzzle.
type extra string

const (
	withSolution extra = "solution"
	withRating   extra = "rating"
	withLevel    extra = "level"
)

// extras are the value of --with.
type extras []extra

var allExtras = extras{withSolution, withRating, withLevel}

func (x *extras) addTo(cmd *cli.Command) {
	cli.List(cmd, (*[]extra)(x), "with", allExtras, "add these `FIELDS` after each puzzle: "+cli.Join(allExtras))
}

func (x extras) validate() error {
	if i := slices.IndexFunc(x, func(e extra) bool { return !slices.Contains(allExtras, e) }); i >= 0 {
		return fmt.Errorf("--with has no field %q: want some of %s", x[i], cli.Join(allExtras))
	}
	return nil
}

// A description is a puzzle with its extras.
type description struct {
	// Verdict is set if the extras are missing, and says why.
	Verdict sudoku.Verdict `json:"verdict,omitempty"`
	puzzleFields
	Solution string        `json:"solution,omitempty"`
	Rating   *logic.Rating `json:"rating,omitempty"`
	Level    string        `json:"level,omitempty"`
}

func (x extras) describe(ctx context.Context, solver *sudoku.Solver, rater *logic.Rater, p sudoku.Puzzle, alphabet format.Alphabet) (description, error) {
	described := description{puzzleFields: fieldsOf(p, alphabet)}
	if len(x) == 0 {
		return described, nil
	}
	verdict, result, err := solver.Check(ctx, p, nil)
	var difficulty logic.Difficulty
	if verdict == sudoku.Unique && (slices.Contains(x, withRating) || slices.Contains(x, withLevel)) {
		if difficulty, err = rater.Rate(ctx, p); errors.Is(err, context.DeadlineExceeded) {
			verdict, err = sudoku.TimedOut, nil
		}
	}
	if verdict != sudoku.Unique || err != nil {
		described.Verdict = verdict
		return described, err
	}
	for _, e := range x {
		switch e {
		case withSolution:
			described.Solution = string(alphabet.AppendGrid(nil, result.Solution))
		case withRating:
			described.Rating = &difficulty.ER
		case withLevel:
			described.Level = difficulty.Level().String()
		}
	}
	return described, nil
}

// appendLine puts the verdict in the place of each field that is missing.
func (x extras) appendLine(dst []byte, described *description) []byte {
	dst = append(dst, cmp.Or(described.Puzzle, string(described.Verdict))...)
	for _, e := range x {
		switch dst = append(dst, '\t'); {
		case described.Verdict != "":
			dst = append(dst, described.Verdict...)
		case e == withSolution:
			dst = append(dst, described.Solution...)
		case e == withRating:
			dst = append(dst, described.Rating.String()...)
		case e == withLevel:
			dst = append(dst, described.Level...)
		}
	}
	return append(dst, '\n')
}

// puzzleFields are the part of a JSON record that gives a puzzle as a result.
type puzzleFields struct {
	Puzzle string `json:"puzzle,omitempty"`
	Clues  int    `json:"clues,omitempty"`
	format.Description
}

func fieldsOf(p sudoku.Puzzle, alphabet format.Alphabet) puzzleFields {
	fields := puzzleFields{Puzzle: string(alphabet.AppendPuzzle(nil, p)), Description: format.Describe(p.Shape, alphabet)}
	for _, clue := range p.Clues {
		if clue != sudoku.Blank {
			fields.Clues++
		}
	}
	return fields
}

// writePuzzle writes p as the result for record i, in that record's alphabet.
func writePuzzle(t *stream.Thread, i int, p sudoku.Puzzle) (err error) {
	if t.Run.JSON {
		return t.Out.WriteJSON(struct {
			stream.Origin
			puzzleFields
		}{t.Origin(i), fieldsOf(p, t.Alphabet(i))})
	}
	start, record := len(t.Out.Text), format.Record{Puzzle: p, Alphabet: t.Alphabet(i), HasOwnShape: t.HasOwnShape(i)}
	t.Out.Text, err = record.AppendLine(t.Out.Text)
	t.Out.Text = append(t.Out.Text, '\n')
	t.Join(i, start)
	return err
}

// everyColumn is for the commands that write a puzzle and nothing else.
func everyColumn(format.Column) bool { return true }
