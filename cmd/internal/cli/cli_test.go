package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTheWorseStatusWins(t *testing.T) {
	rising := []Status{Success, Negative, TimedOut, Failure, Interrupted}
	for i, s := range rising {
		for j, other := range rising {
			assert.Equal(t, rising[max(i, j)], s.Worse(other))
		}
	}
}

func TestSafe(t *testing.T) {
	assert.Equal(t, `a\x1b[2J\t\n\u009b\u202e\xff "é"`, Safe("a\x1b[2J\t\n\u009b\u202e\xff \"é\""))
}

func TestJSONIsSafeAndKeepsItsMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + "\u009b\x7f"
		line, err := AppendJSON(nil, text)
		require.NoError(t, err)
		require.Equal(t, string(line[:len(line)-1])+`\n`, Safe(string(line)))
		var back string
		require.NoError(t, json.Unmarshal(line, &back))
		require.Equal(t, text, back)
	})
}

func TestNumbersForPeople(t *testing.T) {
	assert.Equal(t, "1 puzzle", Plural(1, "puzzle"))
	assert.Equal(t, "123,456,000 puzzles", Plural(123456000, "puzzle"))
	assert.Equal(t, "1.23ms", Elapsed(1234567))
	assert.Equal(t, "3h25m46s", Elapsed(12345678*time.Millisecond))
}

func TestProgressLine(t *testing.T) {
	quarter := Progress{Text: "5 done", Fraction: 0.25}
	assert.Equal(t, "█████░░░░░░░░░░░░░░░ 25%  5 done, 31s left", quarter.line(10*time.Second, 80))
	assert.Equal(t, 19, utf8.RuneCountInString(quarter.line(time.Second, 20)))
	assert.Equal(t, "5 done in 10s", Progress{Text: "5 done"}.line(10*time.Second, 80))
	assert.Contains(t, Progress{Text: "x", Fraction: 1e-30}.line(time.Second, 80), "3.17e+22 years left")
}

func TestTheStatusLineNeverSplitsOrErasesOutput(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "screen"))
	require.NoError(t, err)
	defer file.Close()
	c := &console{file: file}
	c.setStatus("10%")
	c.Write([]byte("one\ntw"))
	c.setStatus("20%")
	c.Write([]byte("o\n"))
	c.setStatus("")
	got, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	assert.Equal(t, "10%<one\ntwo\n20%<", strings.ReplaceAll(string(got), eraseLine, "<"))
}
