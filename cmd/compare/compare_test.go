package compare_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cmd/compare"
	"example.com/exactcover/cmd/internal/scripttest"
	"example.com/exactcover/sudoku"
)

// faulty is right, but for what $FAULT names.
func faulty(ctx context.Context, p sudoku.Puzzle, found func(sudoku.Grid) bool) uint64 {
	solver, _ := sudoku.NewSolver(sudoku.Settings{Backend: sudoku.GAC})
	fault, listed := os.Getenv("FAULT"), 0
	for solution := range solver.Solutions(ctx, p.Clone()) {
		switch listed++; {
		case fault == "repeat":
			found(solution)
		case fault == "second" && listed == 2:
			solution[0] = solution[1]
		case fault == "panic":
			panic("oops")
		case fault == "idle":
			time.Sleep(20 * time.Millisecond)
		case fault == "endless":
			<-ctx.Done()
		}
		clear(p.Clues)
		if !found(solution) || fault == "first" {
			break
		}
	}
	return 7
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"student": func() {
		os.Exit(compare.Main(os.Args[1:], compare.Algorithm{Name: os.Getenv("NAME"), Search: faulty}))
	}})
}

func TestScripts(t *testing.T) { scripttest.Run(t) }

func TestExampleOfTheManualWorksOutsideTheModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	page, err := os.ReadFile("../../docs/comparing.md")
	require.NoError(t, err)
	program := regexp.MustCompile("(?s)```go\n(package main.*?)```").FindSubmatch(page)
	require.NotNil(t, program)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "main.go"), program[1], 0o600))
	module, err := filepath.Abs("../..")
	require.NoError(t, err)
	var out []byte
	for _, args := range [][]string{
		{"mod", "init", "mine"}, {"work", "init", ".", module}, // unlike "mod tidy", this needs no network
		{"run", ".", "run", "--puzzles", "20", "--time", "0", "minimal", "multi", "unsolvable"},
	} {
		command := exec.Command("go", args...)
		command.Dir = dir
		out, err = command.CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	for _, backend := range []string{"dlx", "gac", "mine"} {
		assert.Regexp(t, `(?m)^BenchmarkCheck/set=multi/backend=`+backend+` 20 \S+ ns/op \S+ guesses/op`, string(out))
	}
}
