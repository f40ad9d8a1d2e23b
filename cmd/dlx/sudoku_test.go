package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

const trickyPuzzles = "../../sudoku/testdata/tricky.tsv"

func availableBackends() []sudoku.Backend {
	return slices.DeleteFunc(sudoku.Backends(), func(b sudoku.Backend) bool { return b.Available() != nil })
}

// output returns what "dlx sudoku" prints, if it exits with 0 or 1.
func output(t *testing.T, stdin string, args ...string) string {
	cmd := exec.Command("dlx", append([]string{"sudoku"}, args...)...)
	var stderr strings.Builder
	cmd.Env, cmd.Stdin, cmd.Stderr = append(os.Environ(), "GORACE=atexit_sleep_ms=0"), strings.NewReader(stdin), &stderr
	out, _ := cmd.Output()
	require.Contains(t, []int{0, 1}, cmd.ProcessState.ExitCode(), stderr.String())
	return string(out)
}

func readTable(t *testing.T, path string) (rows [][]string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[1:]
}

func TestTrickyPuzzles(t *testing.T) {
	for _, row := range readTable(t, trickyPuzzles) {
		name, puzzle, count, clash, solution := row[0], row[1], row[2], row[3], row[4]
		assert.Equal(t, count+"\n", output(t, puzzle, "count", "--limit", "1000"), name)
		want := "multiple\n"
		switch {
		case clash != "":
			want = "invalid\t"
		case count == "0":
			want = "none\n"
		case count == "1":
			want = "unique\t" + solution
		}
		assert.Regexp(t, "^"+want, output(t, puzzle, "check"), name)
	}
}

func TestSolutionsDoNotDependOnThreadsOrBatchMates(t *testing.T) {
	var puzzles []string
	for _, row := range readTable(t, trickyPuzzles) {
		if len(row[1]) == 81 && row[0] != "norvig-impossible" {
			puzzles = append(puzzles, row[1]+"\n")
		}
	}
	var alone string
	for _, puzzle := range puzzles {
		alone += output(t, puzzle, "solve")
	}
	const copies = 100
	for _, threads := range []string{"1", "2", "8"} {
		got := output(t, strings.Repeat(strings.Join(puzzles, ""), copies), "solve", "--threads", threads)
		assert.True(t, strings.Repeat(alone, copies) == got, "with %s threads", threads)
	}
}

func TestDigestsOfThePublicSets(t *testing.T) {
	data := os.Getenv("DLX_DATA")
	if data == "" || testing.Short() {
		t.Skip("needs $DLX_DATA, and no -short")
	}
	for _, row := range readTable(t, filepath.Join(data, "sudoku", "solutions.tsv")) {
		solutions := strings.ReplaceAll(output(t, "", "check", filepath.Join(data, "sudoku", row[0])), "unique\t", "")
		assert.Equal(t, row[2], fmt.Sprintf("%x", sha256.Sum256([]byte(solutions))), row[0])
	}
}
