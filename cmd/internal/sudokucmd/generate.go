package sudokucmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/ordered"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/format"
	"example.com/exactcover/sudoku/generate"
)

type generateFlags struct {
	shapeFlags
	settings generate.Settings
	count    int64
}

func generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make puzzles that have exactly one solution",
		Long: `Make puzzles that have exactly one solution, one a line, in any shape up to 16x16.

No clue can be removed from them, unless --symmetry or --min-clues keeps it.
A seed gives the same puzzles on every CPU, backend and number of threads.
The exit status is 1 if the request cannot be met within its budget of work.`,
		Example: `  dlx sudoku generate -n 100 --seed 1
  dlx sudoku generate --symmetry half-turn --min-clues 30 --max-clues 32
  dlx sudoku generate -n 20 --hard
  dlx sudoku generate --box 4x4`,
		Args: cobra.NoArgs,
	}
	f := generateFlags{count: 1, settings: generate.Settings{Symmetry: generate.None, Backend: sudoku.Auto}}
	f.addTo(cmd)
	return cli.Command(cmd, func(ctx context.Context, run *cli.Run, _ []string) error {
		if !cmd.Flags().Changed("seed") {
			f.settings.Seed = uint64(rand.Uint32()) // short enough to type, and exact in JSON
		}
		err := f.generate(ctx, run)
		if errors.Is(err, generate.ErrUnmet) {
			return cli.Exit(cli.Negative, err)
		}
		return err
	})
}

func (f *generateFlags) addTo(cmd *cobra.Command) {
	const maxCount, maxClues = 1 << 53, sudoku.MaxSize * sudoku.MaxSize
	f.shapeFlags.addTo(cmd)
	flags, s := cmd.Flags(), &f.settings
	flags.VarP(cli.Range(&f.count, 0, maxCount), "count", "n", "make `N` puzzles")
	flags.Var(cli.Range(&s.Seed, 0, math.MaxUint64), "seed", "make the puzzles that follow from seed `N` (default: a random one)")
	cli.Choice(cmd, &s.Symmetry, "symmetry", generate.Symmetries(), "give the clues the symmetry of this `NAME`: "+cli.Join(generate.Symmetries()))
	flags.Var(cli.Range(&s.MinClues, 0, maxClues), "min-clues", "leave at least `N` clues")
	flags.Var(cli.Range(&s.MaxClues, 1, maxClues), "max-clues", "leave at most `N` clues")
	flags.BoolVar(&s.Hard, "hard", false, "search for puzzles that need many guesses")
	flags.Var(cli.Range(&s.Effort, 1, math.MaxInt32), "effort", "give each search for --hard or --max-clues `N` steps (default: by shape, 3000 for classic)")
	cli.Choice(cmd, &s.Backend, "backend", sudoku.Backends(), "check uniqueness with the algorithm of this `NAME`")
}

func (f *generateFlags) generate(ctx context.Context, run *cli.Run) error {
	start := time.Now()
	series, err := f.newSeries(ctx, run)
	if err != nil {
		return err
	}
	hideProgress := run.ShowProgress(func() cli.Progress {
		done := series.done.Load()
		return cli.Progress{Text: cli.Plural(done, "puzzle") + " made", Fraction: float64(done) / float64(max(f.count, 1))}
	})
	err = ordered.Run(ctx, run.Out, run.Threads, scalarBatch, func() ordered.Worker { return &seriesWorker{series: series} })
	hideProgress()
	if series.written.records() > 0 && run.Out.Flush() == nil {
		run.Notef("%s", series.written.summary(time.Since(start), false, series.notes()))
	}
	run.Raise(series.written.status())
	return err
}

// A series is the puzzles of one run, which the threads share out by whole families.
type series struct {
	run        *cli.Run
	settings   generate.Settings
	alphabet   format.Alphabet
	count      int64
	familySize int64

	taken   int64
	done    atomic.Int64
	written tally
	clues   int64 // of the puzzles written
}

func (f *generateFlags) newSeries(ctx context.Context, run *cli.Run) (*series, error) {
	s := &series{run: run, settings: f.settings, count: f.count}
	layout, err := f.layout(ctx, run)
	if err != nil {
		return nil, err
	}
	if s.settings.Shape, err = sudoku.NewShape(layout); err != nil {
		return nil, err
	}
	if s.alphabet, err = alphabetFor(f.alphabet, s.settings.Shape); err != nil {
		return nil, err
	}
	generator, err := generate.NewGenerator(s.settings)
	if err != nil {
		return nil, err
	}
	s.familySize = int64(generator.FamilySize())
	return s, nil
}

func alphabetFor(flag string, shape *sudoku.Shape) (format.Alphabet, error) {
	alphabet, err := format.Alphabet(flag).Expand()
	if n := len([]rune(alphabet)); err == nil && alphabet != format.Canonical && alphabet != format.Numbers && n != shape.Size() {
		err = fmt.Errorf("the alphabet has %d symbols, but the grid is %s; choose another with --box", n, shape)
	}
	return alphabet, err
}

func (s *series) notes() []string {
	notes := []string{fmt.Sprint("seed ", s.settings.Seed)}
	if made := s.written.verdicts[answered]; s.run.Stats && made > 0 {
		notes = append(notes, fmt.Sprintf("%.1f clues a puzzle", float64(s.clues)/float64(made)))
	}
	return notes
}

type seriesWorker struct {
	*series
	generator  *generate.Generator
	first, end int64
}

func (w *seriesWorker) Take(_ context.Context, families int) (int, error) {
	w.first, w.end = w.taken, min(w.taken+int64(families)*w.familySize, w.count)
	w.taken = w.end
	families = int((w.end - w.first + w.familySize - 1) / w.familySize)
	if w.end == w.count {
		return families, io.EOF
	}
	return families, nil
}

func (w *seriesWorker) Do(ctx context.Context, out *ordered.Output) (err error) {
	if w.generator == nil {
		if w.generator, err = generate.NewGenerator(w.settings); err != nil {
			return err
		}
	}
	var made tally
	var clues int64
	out.Then = func() {
		w.written.merge(&made)
		w.clues += clues
	}
	var record generatedRecord
	for index := w.first; index < w.end; index++ {
		// If a family's search timed out, it would for each of its puzzles.
		if record.Verdict == "" || index%w.familySize == 0 {
			if record, err = w.generateOne(ctx, index); err != nil {
				return err
			}
		}
		record.Index, record.Seed = index+1, w.settings.Seed
		if out.Text, err = record.appendTo(out.Text, w.run.JSON); err != nil {
			return err
		}
		made.add(record.verdict())
		clues += int64(record.Clues)
		w.done.Add(1)
	}
	return nil
}

func (w *seriesWorker) generateOne(ctx context.Context, index int64) (generatedRecord, error) {
	ctx, cancel := cli.WithTimeout(ctx, w.run.Timeout)
	defer cancel()
	p, err := w.generator.Puzzle(ctx, uint64(index))
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return generatedRecord{Verdict: timedOut.String()}, nil
	case err != nil:
		return generatedRecord{}, err
	}
	return generatedRecord{puzzleFields: fieldsOf(p, w.alphabet)}, nil
}

type generatedRecord struct {
	Index   int64  `json:"index"`
	Seed    uint64 `json:"seed"`
	Verdict string `json:"verdict,omitempty"` // set only for a timeout
	puzzleFields
}

func (r *generatedRecord) verdict() verdict {
	if r.Verdict != "" {
		return timedOut
	}
	return answered
}

func (r *generatedRecord) appendTo(dst []byte, asJSON bool) ([]byte, error) {
	if asJSON {
		return cli.AppendJSON(dst, r)
	}
	return append(append(dst, cmp.Or(r.Puzzle, r.Verdict)...), '\n'), nil
}
