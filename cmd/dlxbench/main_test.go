package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cmd/internal/scripttest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"dlxbench": main}) }

func TestScripts(t *testing.T) { scripttest.Run(t) }

func TestBenchstatReadsTheResults(t *testing.T) {
	if testing.Short() {
		t.Skip("builds benchstat")
	}
	results := filepath.Join(t.TempDir(), "results.txt")
	run := exec.Command("dlxbench", "run", "--backends", "dlx,auto", "--puzzles", "5", "--time", "0", "-o", results, "-")
	run.Stdin = strings.NewReader("................\n")
	run.Stderr = os.Stderr
	require.NoError(t, run.Run())
	table, err := exec.Command("go", "tool", "benchstat", "-col", "/backend", results).CombinedOutput()
	require.NoError(t, err, "%s", table)
	assert.Regexp(t, `dlx +│ +auto +│\n.*sec/op.*vs base.*\nCheck/set=stdin .*n=6`, string(table))
	assert.NotContains(t, string(table), "results.txt:", "a complaint about a line")
}
