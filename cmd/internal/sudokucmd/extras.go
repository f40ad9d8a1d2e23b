package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/exactcover/cmd/internal/cli"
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

var allExtras = []extra{withSolution, withRating, withLevel}

func addWithFlag(cmd *cli.Command, names *[]extra) {
	cli.List(cmd, names, "with", allExtras, "add these `FIELDS` after each puzzle: "+cli.Join(allExtras))
}

// A describer makes the fields of a puzzle and its extras. It belongs to one goroutine.
type describer struct {
	extras []extra
	solver *sudoku.Solver
	rater  logic.Rater
}

func newDescriber(names []extra) (d *describer, err error) {
	d = new(describer)
	for _, name := range names {
		if !slices.Contains(allExtras, name) {
			return nil, fmt.Errorf("--with has no field %q: want some of %s", name, cli.Join(allExtras))
		}
		d.extras = append(d.extras, name)
	}
	d.solver, err = sudoku.NewSolver(sudoku.Settings{})
	return d, err
}

func (d *describer) rates() bool {
	return slices.Contains(d.extras, withRating) || slices.Contains(d.extras, withLevel)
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

func (d *describer) describe(ctx context.Context, p sudoku.Puzzle, alphabet format.Alphabet) (description, error) {
	described := description{puzzleFields: fieldsOf(p, alphabet)}
	if len(d.extras) == 0 {
		return described, nil
	}
	verdict, result, err := d.solver.Check(ctx, p, nil)
	var difficulty logic.Difficulty
	if verdict == sudoku.Unique && d.rates() {
		if difficulty, err = d.rater.Rate(ctx, p); errors.Is(err, context.DeadlineExceeded) {
			verdict, err = sudoku.TimedOut, nil
		}
	}
	if verdict != sudoku.Unique || err != nil {
		described.Verdict = verdict
		return described, err
	}
	for _, e := range d.extras {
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
func (d *describer) appendLine(dst []byte, described *description) []byte {
	dst = append(dst, cmp.Or(described.Puzzle, string(described.Verdict))...)
	for _, e := range d.extras {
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
