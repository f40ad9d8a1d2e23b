package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each row of expected.tsv has a file as people save it, a command, the first field
// of each line that it prints, and its status. A bar parts two words that are both right.
func TestSavedFiles(t *testing.T) {
	tables, err := filepath.Glob("../../sudoku/format/testdata/*/expected.tsv")
	require.NoError(t, err)
	require.NotEmpty(t, tables)
	for _, path := range tables {
		table, err := os.ReadFile(path)
		require.NoError(t, err)
		for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
			fields := strings.Split(row, "\t")
			t.Run(fields[0], func(t *testing.T) {
				cmd := exec.Command("dlx", append(strings.Fields(fields[1]), filepath.Join(filepath.Dir(path), fields[0]))...)
				out, _ := cmd.Output() // the status is checked below
				var got []string
				for line := range strings.Lines(string(out)) {
					got = append(got, strings.Fields(line)[0])
				}
				assert.Contains(t, strings.Split(fields[2], "|"), strings.Join(got, " "), row)
				assert.Equal(t, fields[3], strconv.Itoa(cmd.ProcessState.ExitCode()), row)
			})
		}
	}
}
