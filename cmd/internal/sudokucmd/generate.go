package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/sudokucmd/stream"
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
	Long: `Make puzzles that have exactly one solution, one a line, in any shape up to 25x25.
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
	return s, cmp.Or((&seriesWorker{series: s}).prepare(), f.with.validate())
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
