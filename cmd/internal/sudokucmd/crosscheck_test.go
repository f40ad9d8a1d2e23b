package sudokucmd

import (
	"context"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/scripttest"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
)

// undercounter takes every solvable puzzle for unique.
type undercounter struct{ crosscheck.Solver }

func (u undercounter) CountBatch(ctx context.Context, outcomes []sudoku.Outcome, puzzles []sudoku.Puzzle, limit uint64) ([]sudoku.Outcome, error) {
	outcomes, err := u.Solver.CountBatch(ctx, outcomes, puzzles, limit)
	for i := range outcomes {
		if !outcomes[i].Count.Is(0) {
			outcomes[i].Count, outcomes[i].Exact = cover.CountOf(1), true
		}
	}
	return outcomes, err
}

// The scripts run a dlx whose fc backend is wrong on purpose.
func TestMain(m *testing.M) {
	newSolver := func(settings sudoku.Settings) (crosscheck.Solver, error) {
		solver, err := newRealSolver(settings)
		if settings.Backend == sudoku.FC {
			solver = undercounter{solver}
		}
		return solver, err
	}
	testscript.Main(m, map[string]func(){"dlx": func() {
		cmd := cli.Command{Use: "crosscheck [FILE ...]", Define: (&crosschecker{newSolver: newSolver}).define}
		os.Exit(cli.Main(cli.Command{Use: "dlx", Commands: []cli.Command{{Use: "sudoku", Commands: []cli.Command{cmd}}}}, os.Args[1:]))
	}})
}

func TestScripts(t *testing.T) { scripttest.Run(t) }
