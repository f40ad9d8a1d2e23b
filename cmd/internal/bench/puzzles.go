package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

// A Draw says how the puzzles of a pass are drawn from a file.
type Draw struct {
	Seed uint64
	// Forms is how many. If it is 0, a file gives all its puzzles up to Cap, and
	// then more forms for as long as they are little work.
	Forms, Cap int
	// Limit is 2 to check for uniqueness, 1 for a first solution, and 0 for an exact count.
	Limit uint64
}

const (
	// enoughNodes of Dancing Links make more branches than a predictor can learn.
	enoughNodes = 150_000
	maxForms    = 1 << 14
)

// Puzzles are the random equivalent forms that every backend is given.
type Puzzles struct {
	name      string
	limit     uint64
	records   int
	forms     []sudoku.Puzzle
	originals []*original // of each form
	shapes    map[*sudoku.Shape]bool
}

// An original is a puzzle as its file has it.
type original struct {
	puzzle sudoku.Puzzle
	line   int
	count  *cover.Count // up to the limit; nil until some solver has said
}

func (o *original) isUnique() bool { return o.count != nil && o.count.Is(1) }

// DrawPuzzles reads a file, all of whose records must be readable.
func DrawPuzzles(ctx context.Context, name string, reader *format.Reader, draw Draw) (*Puzzles, error) {
	p := &Puzzles{name: name, limit: draw.Limit, shapes: map[*sudoku.Shape]bool{}}
	originals, err := p.read(reader, rand.New(rand.NewPCG(draw.Seed, 0)), max(draw.Forms, draw.Cap, maxForms))
	if err != nil {
		return nil, err
	}
	shuffler := generate.NewShuffler(draw.Seed)
	addForm := func() sudoku.Puzzle {
		from := originals[len(p.forms)%len(originals)]
		p.forms, p.originals = append(p.forms, shuffler.Shuffle(from.puzzle)), append(p.originals, from)
		p.shapes[from.puzzle.Shape] = true
		return p.forms[len(p.forms)-1]
	}
	if draw.Forms == 0 {
		if err := expand(ctx, addForm, draw.Limit); err != nil {
			return nil, err
		}
		draw.Forms = min(len(originals), draw.Cap)
		if len(p.forms) > len(originals) { // give each puzzle the same weight
			draw.Forms = (len(p.forms) + len(originals) - 1) / len(originals) * len(originals)
		}
	}
	for len(p.forms) < draw.Forms {
		addForm()
	}
	return p, nil
}

// read returns a uniform sample of the records in random order, by reservoir sampling.
func (p *Puzzles) read(reader *format.Reader, random *rand.Rand, most int) ([]*original, error) {
	var originals []*original
	for ; reader.Scan(); p.records++ {
		record := reader.Record()
		if record.Err != nil {
			return nil, record.Err
		}
		if len(originals) < most {
			originals = append(originals, &original{puzzle: record.Puzzle.Clone(), line: record.Line})
		} else if i := random.IntN(p.records + 1); i < most {
			originals[i] = &original{puzzle: record.Puzzle.Clone(), line: record.Line}
		}
	}
	random.Shuffle(len(originals), func(i, j int) { originals[i], originals[j] = originals[j], originals[i] })
	return originals, reader.Err()
}

// expand adds forms until they are enough work. That is counted in nodes, so a
// seed gives the same forms on every machine.
func expand(ctx context.Context, addForm func() sudoku.Puzzle, limit uint64) error {
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.DLX, Timeout: time.Second})
	for forms, nodes := 0, uint64(0); err == nil && forms < maxForms && nodes < enoughNodes; forms++ {
		form := addForm()
		result, _ := solver.Count(ctx, form, cmp.Or(limit, enoughNodes)) // a timeout has nodes enough
		nodes += max(result.Stats.Nodes, uint64(form.Shape.Size()))
		err = ctx.Err()
	}
	return err
}

// Prepare finds the counts that the forms must have, from the puzzles as they
// were read. Where it runs out of budget, the first backend to answer is believed.
func (p *Puzzles) Prepare(ctx context.Context, budget time.Duration) error {
	reference := sudoku.Bitboard
	if p.Shape() != sudoku.Classic() || p.limit == 0 {
		reference = sudoku.Auto
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{Backend: reference})
	if err != nil {
		return err
	}
	limited, cancel := cli.WithTimeout(ctx, budget)
	defer cancel()
	for _, from := range p.originals[:min(len(p.originals), p.records)] {
		result, err := solver.Count(limited, from.puzzle, p.limit)
		if ignoreClash(err) != nil {
			break
		}
		from.count = new(result.Count)
	}
	return ctx.Err()
}

func ignoreClash(err error) error {
	if _, clash := errors.AsType[*sudoku.ClashError](err); clash {
		return nil
	}
	return err
}

// Shape returns the shape of the puzzles, or nil if they differ.
func (p *Puzzles) Shape() *sudoku.Shape {
	if len(p.shapes) > 1 {
		return nil
	}
	return p.forms[0].Shape
}

func (p *Puzzles) job() string { return [...]string{"CountPuzzle", "Solve", "Check"}[p.limit] }

func (p *Puzzles) metrics(s Sample) []Metric {
	return []Metric{{float64(s.Ops) / s.Time.Seconds(), Rate}, {float64(len(p.forms)), Forms}, {float64(p.records), Records}}
}

// wrong returns the error about an answer to form i.
func (p *Puzzles) wrong(i int, cause error) error {
	return fmt.Errorf("%w to %s, a form of the puzzle on line %d: %w",
		ErrWrong, format.Canonical.AppendPuzzle(nil, p.forms[i]), p.originals[i].line, cause)
}
