package covercmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// solverFlags say how to search.
type solverFlags struct {
	engine  dlx.Engine
	memo    dlx.Memo
	memoMiB int64
}

func (f *solverFlags) addEngineTo(cmd *cli.Command) {
	f.engine = dlx.Auto
	cli.Choice(cmd, &f.engine, "engine", dlx.Engines(), "the search engine: "+cli.Join(dlx.Engines()))
}

// addMemoTo adds the flags that matter only to a count.
func (f *solverFlags) addMemoTo(cmd *cli.Command) {
	f.memo, f.memoMiB = dlx.MemoAuto, dlx.DefaultMemoBytes>>20
	cli.Choice(cmd, &f.memo, "memo", []dlx.Memo{dlx.MemoAuto, dlx.MemoOn, dlx.MemoOff},
		"count equal subproblems only once: on, off, or auto for as long as it pays")
	cli.Number(cmd, &f.memoMiB, "memo-size", 1, math.MaxInt64>>20, "spend at most `N` MiB on remembering subproblems")
}

func (f solverFlags) settings(run *cli.Run) dlx.Settings {
	return dlx.Settings{Engine: f.engine, Threads: run.Threads, Memo: f.memo, MemoBytes: f.memoMiB << 20}
}

// searchFlags say which problem to search, and how. Each command adds those that it takes.
type searchFlags struct {
	inputFlags
	solverFlags
	prefixFlags
}

// A search is a solver at work for a command, with a progress line.
type search struct {
	*dlx.Solver
	*cover.Document
	run      *cli.Run
	settings dlx.Settings
	prefix   []cover.Decision
	began    time.Time
	// hopeless is true if there is no need to search. An engine asked for by name runs even then.
	hopeless bool
	obstacle error
	// otherWork is that of solvers which were made from the same settings.
	otherWork dlx.Stats
	cheapest  bool // the progress is in costs
}

// action reads the problem, and gives work a search of it, with the time allowed.
func (f *searchFlags) action(work func(context.Context, *search) error) cli.Action {
	return func(ctx context.Context, run *cli.Run, args []string) (err error) {
		s := &search{run: run, settings: f.settings(run)}
		f.KeepText = f.KeepText || len(f.take)+len(f.exclude) > 0
		if s.Document, err = f.read(ctx, run, args); err != nil {
			return err
		}
		if s.prefix, err = f.decisions(s.Document); err != nil {
			return err
		}
		s.began, s.obstacle = time.Now(), dlx.Obstacle(s.Problem)
		s.hopeless = s.obstacle != nil && f.engine == dlx.Auto
		s.settings.Progress = s.setProgress
		if s.Solver, err = dlx.NewSolver(s.Problem, s.settings); err != nil {
			return err
		}
		run.ShowProgress(nil)
		ctx, cancel := cli.WithTimeout(ctx, run.Timeout)
		defer cancel()
		return work(ctx, s)
	}
}

func (s *search) setProgress(now dlx.Progress) {
	line := cli.Progress{Text: describeCount(now.Count) + ", " + cli.Plural(now.Stats.Nodes, "node"), Fraction: now.Fraction}
	if s.cheapest {
		line = cli.Progress{Text: describeCosts(!now.Count.Is(0), now.Best, now.LowerBound, now.Gap())}
	}
	s.run.SetProgress(line)
	s.run.Out.Flush() // solutions that come slowly should not wait in the buffer
}

func describeCosts(found bool, best, lowerBound cover.Cost, gap float64) string {
	if !found {
		return fmt.Sprintf("no solution yet, lower bound %d", lowerBound)
	}
	// Rounding up keeps a gap that is open from looking closed.
	return fmt.Sprintf("best cost %d, lower bound %d, gap %.2f%%", best, lowerBound, math.Ceil(gap*10000)/100)
}

func describeCount(count cover.Count) string {
	if n, fits := count.Uint64(); fits {
		return cli.Plural(n, "solution")
	}
	return count.String() + " solutions"
}

// statsRecord is the work of a search, for --stats.
type statsRecord struct {
	Engine   dlx.Engine `json:"engine,omitempty"`
	Nodes    uint64     `json:"nodes"`
	Guesses  uint64     `json:"guesses"`
	Updates  uint64     `json:"updates"`
	MemoHits uint64     `json:"memo_hits"`
	Seconds  float64    `json:"seconds"`
}

// stats returns the work done, if it is wanted. The engine may be unknown.
func (s *search) stats(engine dlx.Engine) *statsRecord {
	if !s.run.Stats {
		return nil
	}
	work := cmp.Or(s.otherWork, s.Stats())
	return &statsRecord{engine, work.Nodes, work.Guesses, work.Updates, work.MemoHits, time.Since(s.began).Seconds()}
}

// summarize writes what follows the results on standard error.
func (s *search) summarize(engine dlx.Engine) {
	s.run.HideProgress()
	s.run.Out.Flush()
	s.explainObstacle()
	if stats := s.stats(engine); stats != nil {
		line := fmt.Sprintf("%s; %s nodes, %s guesses, %s updates, %s memo hits in %s", describeSize(s.Problem),
			cli.Grouped(stats.Nodes), cli.Grouped(stats.Guesses), cli.Grouped(stats.Updates), cli.Grouped(stats.MemoHits), cli.Elapsed(time.Since(s.began)))
		if engine != "" {
			line += " by engine " + string(engine)
		}
		s.run.Notef("%s", line)
	}
}

// findObstacle looks for the reason why a search has found no solution.
func (s *search) findObstacle(ctx context.Context) {
	if s.obstacle != nil {
		return
	}
	// The answer stands even if time runs out before its reason is found.
	if coloring, _ := s.Coloring(ctx, s.prefix...); coloring != nil {
		s.obstacle = errors.New(coloring.String())
	}
}

func (s *search) explainObstacle() {
	if s.obstacle != nil {
		s.run.Notef("no solution: %v", s.obstacle)
	}
}
