package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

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

func TestProgressText(t *testing.T) {
	assert.Equal(t, "25%  5 done, 31s left", Progress{Text: "5 done", Fraction: 0.25}.describe(10*time.Second))
	assert.Equal(t, "5 done in 10s", Progress{Text: "5 done"}.describe(10*time.Second))
	assert.Contains(t, Progress{Text: "x", Fraction: 1e-30}.describe(time.Second), "years left")
}

func TestTheBarNeverSplitsOrLosesOutput(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "screen"))
	require.NoError(t, err)
	defer file.Close()
	c := &console{file: file}
	c.Write([]byte("zero\n"))
	for _, text := range []string{"one\ntw", "o\nthr", "ee\n", "fo"} {
		c.show("some")
		c.Write([]byte(text))
	}
	c.show("")
	c.Write([]byte("ur\n"))
	c.show("more")
	c.show("")
	got, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	assert.Equal(t, 3+1, strings.Count(string(got), "\x1b[?7l"), "the line is drawn whenever none is unfinished")
	// As on a screen, a carriage return takes back the line so far.
	assert.Equal(t, "zero\none\ntwo\nthree\nfour\n", regexp.MustCompile(`.*\r\x1b\[K`).ReplaceAllString(string(got), ""))
	assert.Equal(t, "██████░░░░░░░░░░░░░░░░░░ ", Progress{Text: "some", Fraction: 0.25}.bar())
}
