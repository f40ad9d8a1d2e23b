package benchcmd

import (
	"context"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/cmd/internal/scripttest"
	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
)

// A saboteur is right for its first calls, so that only a timed pass shows it up.
type saboteur struct {
	crosscheck.Solver
	calls int
}

func (s *saboteur) CountBatch(ctx context.Context, outcomes []sudoku.Outcome, puzzles []sudoku.Puzzle, limit uint64) ([]sudoku.Outcome, error) {
	s.calls++
	fault := os.Getenv("FAULT")
	if s.calls > 3 && fault == "idle" {
		return outcomes[:len(puzzles)], nil
	}
	outcomes, err := s.Solver.CountBatch(ctx, outcomes, puzzles, limit)
	if first := &outcomes[0]; s.calls > 3 && fault == "count" {
		first.Count = cover.CountOf(2)
	} else if s.calls > 3 && fault == "solution" {
		first.Solution[0] = first.Solution[1]
	}
	return outcomes, err
}

// The scripts run a dlxbench whose backends are wrong in the way that $FAULT names.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"dlxbench": func() {
		os.Exit(cli.Main(newRoot(&contest{newSolver: func(settings sudoku.Settings) (crosscheck.Solver, error) {
			solver, err := sudoku.NewSolver(settings)
			return &saboteur{Solver: solver}, err
		}}), os.Args[1:]))
	}})
}

func TestScripts(t *testing.T) { scripttest.Run(t) }

func TestSplitWords(t *testing.T) {
	words, err := splitWords(` C:\bin\solve  --in={} "a 'b'" '' x'y z' $HOME;`)
	require.NoError(t, err)
	assert.Equal(t, []string{`C:\bin\solve`, "--in={}", "a 'b'", "", "xy z", "$HOME;"}, words)
}

func TestPlainName(t *testing.T) {
	assert.Equal(t, "a_b_c__é-x_8", plainName("a/b c=\x1bé-x-8"))
}
