package format

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

// A result is all that reading a file gives.
type result struct {
	records []Record
	lines   []string // each record in canonical form, or "!" and its error
	notes   []string
	err     error
}

func read(t testing.TB, input io.Reader, name string, settings Settings) result {
	t.Helper()
	r, err := NewReader(input, name, settings)
	require.NoError(t, err)
	return readAll(r)
}

func readAll(r *Reader) (got result) {
	for r.Scan() {
		record := r.Record()
		record.Puzzle, record.Stated = record.Puzzle.Clone(), append(record.Stated[:0:0], record.Stated...)
		record.Puzzle.Shape, record.Played.Shape = firstLike(record.Puzzle.Shape), firstLike(record.Played.Shape)
		got.records = append(got.records, record)
		if record.Err != nil {
			got.lines = append(got.lines, "!"+record.Err.Error())
		} else {
			got.lines = append(got.lines, string(Canonical.AppendPuzzle(nil, record.Puzzle)))
		}
	}
	got.notes, got.err = r.Notes(), r.Err()
	return got
}

var (
	seenShapes     = map[string][]*sudoku.Shape{}
	seenShapesLock sync.Mutex
)

// firstLike returns one address for all like shapes. They hold functions, so otherwise no two would be deeply equal.
func firstLike(shape *sudoku.Shape) *sudoku.Shape {
	if shape == nil || shape == sudoku.Classic() {
		return shape
	}
	seenShapesLock.Lock()
	defer seenShapesLock.Unlock()
	key := fmt.Sprint(shape.Board(), shape.Layout(), len(shape.Rules()))
	for _, seen := range seenShapes[key] {
		if reflect.DeepEqual(seen.Rules(), shape.Rules()) {
			return seen
		}
	}
	seenShapes[key] = append(seenShapes[key], shape)
	return shape
}

func readText(t testing.TB, text string, settings Settings) result {
	t.Helper()
	return read(t, strings.NewReader(text), "in", settings)
}

type sample struct {
	name string
	data []byte
	want []string
}

func samples(t testing.TB) []sample {
	t.Helper()
	expectations, err := filepath.Glob("testdata/*.expected")
	require.NoError(t, err)
	require.NotEmpty(t, expectations)
	var found []sample
	for _, expectation := range expectations {
		path := strings.TrimSuffix(expectation, ".expected")
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		want, err := os.ReadFile(expectation)
		require.NoError(t, err)
		found = append(found, sample{filepath.Base(path), data, strings.Fields(string(want))})
	}
	return found
}

func TestSamples(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			got := read(t, bytes.NewReader(s.data), s.name, Settings{})
			require.NoError(t, got.err)
			assert.Equal(t, s.want, got.lines)
			assert.Equal(t, got, read(t, iotest.OneByteReader(bytes.NewReader(s.data)), s.name, Settings{}),
				"the result must not depend on how the bytes arrive")
		})
	}
}
