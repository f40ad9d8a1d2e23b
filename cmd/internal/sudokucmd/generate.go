package sudokucmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync/atomic"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
	"example.com/exactcover/cmd/internal/sudokucmd/verdict"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
	"example.com/exactcover/sudoku/logic"
)

// maxCount is the greatest number that is exact in JSON.
const maxCount = 1 << 53

type generateFlags struct {
	stream.ShapeFlags
	settings        generate.Settings
	seed            *uint64
	count           int64
	levels, ratings []string
	with            extras
}

var generateCommand = cli.Command{
	Use:   "generate",
	Short: "Make puzzles that have exactly one solution",
	Long: `Each gets one line, and may have any shape up to 25x25.
Above 16x16, --min-clues must keep at least 45% of the cells.

--level and --rating ask for classic puzzles of a difficulty, as "rate" gives it.
Several levels or ranges, with commas between them, get N puzzles each.
--hard takes seconds a puzzle; a smaller --effort is quicker, and less hard.

No clue can be removed from a puzzle, unless --symmetry or --min-clues keeps it.
A seed gives the same puzzles on every CPU, backend and number of threads.
The exit status is 1 if the request cannot be met within its budget of work.`,
	Example: `  dlx sudoku generate -n 100 --seed 1
  dlx sudoku generate -n 6 --level easy,medium,hard | dlx sudoku convert --to pdf -o booklet.pdf
  dlx sudoku generate -n 1000 --rating 7.0-8.0 --with solution,rating
  dlx sudoku generate --symmetry half-turn --min-clues 30 --max-clues 32
  dlx sudoku generate --killer --symmetry half-turn
  dlx sudoku generate --box 5x5 --min-clues 320`,
	Define: func(cmd *cli.Command) cli.Action {
		f := generateFlags{count: 1, settings: generate.Settings{Symmetry: generate.None, Backend: sudoku.Auto}}
		f.addTo(cmd)
		return func(ctx context.Context, run *cli.Run, _ []string) error {
			if (cmd.Given("level") || cmd.Given("rating")) && len(f.levels)+len(f.ratings) == 0 {
				return errors.New("--level or --rating is empty")
			}
			series, err := f.newSeries(ctx, run)
			if err == nil {
				err = series.write(ctx)
			}
			if errors.Is(err, generate.ErrUnmet) {
				return cli.Exit(cli.Negative, err)
			}
			return err
		}
	},
}

func (f *generateFlags) addTo(cmd *cli.Command) {
	const maxClues = sudoku.MaxSize * sudoku.MaxSize
	f.ShapeFlags.AddTo(cmd)
	s := &f.settings
	cli.Number(cmd, &f.count, "count", 0, maxCount, "make `N` puzzles").Short = 'n'
	f.seed = cli.RandomSeed(cmd, "puzzles")
	var levels []string
	for _, level := range logic.Levels() {
		levels = append(levels, level.String())
	}
	cli.List(cmd, &f.levels, "level", levels, "make puzzles of the level of this `NAME`: "+cli.Join(levels))
	cli.List(cmd, &f.ratings, "rating", nil, "make puzzles whose ER is in this `RANGE`, such as 7.0-8.0, 4.2 or 9.0+")
	f.with.addTo(cmd)
	addSymmetryFlag(cmd, &s.Symmetry)
	cli.Number(cmd, &s.MinClues, "min-clues", 0, maxClues, "leave at least `N` clues")
	cli.Number(cmd, &s.MaxClues, "max-clues", 1, maxClues, "leave at most `N` clues")
	cmd.Switch(&s.Killer, "killer", "make killers, with cages in place of clues, as ISS text")
	cmd.Switch(&s.Hard, "hard", "search for puzzles that need many guesses")
	cli.Number(cmd, &s.Effort, "effort", 1, math.MaxInt32, "give each search for a difficulty or --max-clues `N` steps (default: by shape, 3000 for classic)")
	cli.Choice(cmd, &s.Backend, "backend", sudoku.Backends(), "check uniqueness with the algorithm of this `NAME`")
}

func (f *generateFlags) newSeries(ctx context.Context, run *cli.Run) (*series, error) {
	s := &series{run: run, perPart: f.count, with: f.with}
	layout, err := f.Layout(ctx, run)
	if err != nil {
		return nil, err
	}
	settings := f.settings
	settings.Seed = *f.seed
	if settings.Shape, err = sudoku.NewShape(layout); err != nil {
		return nil, err
	}
	if s.alphabet, err = alphabetFor(f.Alphabet, settings.Shape); err != nil {
		return nil, err
	}
	if s.parts, err = f.byDifficulty(settings); err != nil {
		return nil, err
	}
	if f.count > maxCount/int64(len(s.parts)) {
		return nil, fmt.Errorf("that is more than %d puzzles in all", int64(maxCount))
	}
	return s, f.with.validate()
}

// byDifficulty returns settings for each level or range that was asked for.
func (f *generateFlags) byDifficulty(settings generate.Settings) (parts []generate.Settings, err error) {
	if len(f.levels) > 0 && len(f.ratings) > 0 {
		return nil, errors.New("a level is a range of ratings, so give --level or --rating, not both")
	}
	for _, name := range f.levels {
		level, err := logic.ParseLevel(name)
		if err != nil {
			return nil, err
		}
		settings.Ratings = generate.RatingsOf(level)
		parts = append(parts, settings)
	}
	for _, text := range f.ratings {
		if settings.Ratings, err = generate.ParseRatings(text); err != nil {
			return nil, err
		}
		parts = append(parts, settings)
	}
	if parts == nil {
		parts = append(parts, settings)
	}
	return parts, nil
}

func alphabetFor(flag string, shape *sudoku.Shape) (format.Alphabet, error) {
	alphabet, err := format.Alphabet(flag).Expand()
	if n := len([]rune(alphabet)); err == nil && alphabet != format.Canonical && alphabet != format.Numbers && n != shape.Size() {
		err = fmt.Errorf("the alphabet has %d symbols, but the grid is %s; choose another with --box", n, shape)
	}
	return alphabet, err
}

// A series is the puzzles of one run of generate, which the threads share out.
type series struct {
	run      *cli.Run
	parts    []generate.Settings // one for each level
	perPart  int64
	alphabet format.Alphabet
	with     extras

	taken   int64
	done    atomic.Int64
	written verdict.Tally
	clues   int64 // of the puzzles written
}

func (s *series) len() int64 { return s.perPart * int64(len(s.parts)) }

func (s *series) write(ctx context.Context) error {
	start, run, notes := time.Now(), s.run, []string{fmt.Sprint("seed ", s.parts[0].Seed)}
	run.ShowProgress(func() cli.Progress {
		done := s.done.Load()
		return cli.Progress{Text: cli.Plural(done, "puzzle") + " made", Fraction: float64(done) / float64(max(s.len(), 1))}
	})
	batchSize := max(s.parts[0].Backend.BatchSize(s.parts[0].Shape), stream.ScalarBatch)
	err := ordered.Run(ctx, run.Out, run.Threads, batchSize, s.newWorker)
	run.HideProgress()
	if note := stream.ReadBackNote(format.Line, s.parts[0].Shape); note != "" && !run.JSON && !s.parts[0].Killer {
		notes = append(notes, note)
	}
	if made := s.written.Verdicts[verdict.Answered]; run.Stats && made > 0 {
		notes = append(notes, fmt.Sprintf("%.1f clues a puzzle", float64(s.clues)/float64(made)))
	}
	if s.written.Records() > 0 {
		run.Summaryf("%s", s.written.Summary(time.Since(start), false, notes))
	}
	run.Raise(s.written.Status())
	return err
}

type seriesWorker struct {
	*series
	generators []*generate.Generator // one for each part
	solver     *sudoku.Solver
	rater      logic.Rater
	first, end int64
	ahead      []sudoku.Puzzle // made together, and not yet described
}

func (w *seriesWorker) Take(_ context.Context, most int) (int, error) {
	w.first, w.end = w.taken, min(w.taken+int64(most), w.len())
	if w.taken = w.end; w.end == w.len() {
		return int(w.end - w.first), io.EOF
	}
	return int(w.end - w.first), nil
}

// newWorker fails if the request is a bad one.
func (s *series) newWorker(int) (_ ordered.Worker, err error) {
	w := &seriesWorker{series: s, generators: make([]*generate.Generator, len(s.parts))}
	for i, settings := range s.parts {
		if w.generators[i], err = generate.NewGenerator(settings); err != nil {
			return nil, err
		}
	}
	w.solver, err = sudoku.NewSolver(sudoku.Settings{})
	return w, err
}

type generatedRecord struct {
	Index int64  `json:"index"`
	Seed  uint64 `json:"seed"`
	description
}

func (w *seriesWorker) Do(ctx context.Context, out *ordered.Output) (err error) {
	var made verdict.Tally
	var clues int64
	out.Then = func() {
		w.written.Merge(&made)
		w.clues += clues
	}
	record := generatedRecord{Seed: w.parts[0].Seed}
	for index := w.first; index < w.end; index++ {
		record.Index = index + 1
		if record.description, err = w.generateOne(ctx, index); err != nil {
			return err
		}
		if !w.run.JSON {
			out.Text = w.with.appendLine(out.Text, &record.description)
		} else if err := out.WriteJSON(&record); err != nil {
			return err
		}
		made.Add(verdict.Named(record.Verdict))
		clues += int64(record.Clues)
		w.done.Add(1)
	}
	return nil
}

// makeAhead makes the batch's puzzles from index on together, as far as they are of one part. What all
// finish within one timeout, each has finished within its own. From the first that fails, they start again one by one.
func (w *seriesWorker) makeAhead(ctx context.Context, index int64) {
	ctx, cancel := cli.WithTimeout(ctx, w.run.Timeout)
	defer cancel()
	part := index / w.perPart
	if n := min(w.end, (part+1)*w.perPart) - index; n > 1 {
		w.ahead, _ = w.generators[part].Puzzles(ctx, uint64(index), int(n))
	}
}

func (w *seriesWorker) generateOne(ctx context.Context, index int64) (_ description, err error) {
	if index == w.first || index%w.perPart == 0 {
		w.makeAhead(ctx, index)
	}
	ctx, cancel := cli.WithTimeout(ctx, w.run.Timeout)
	defer cancel()
	var p sudoku.Puzzle
	if len(w.ahead) > 0 {
		p, w.ahead = w.ahead[0], w.ahead[1:]
	} else if p, err = w.generators[index/w.perPart].Puzzle(ctx, uint64(index)); errors.Is(err, context.DeadlineExceeded) {
		return description{Verdict: sudoku.TimedOut}, nil
	} else if err != nil {
		return description{}, err
	}
	return w.with.describe(ctx, w.solver, &w.rater, p, w.alphabet)
}
