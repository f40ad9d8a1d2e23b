package format

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

const (
	puzzle   = ".....43.7...72.486.............7.9......3..6.3..8...147..3.1..9.9....1.8.2.....3."
	solution = "286514397915723486437698521842176953571439862369852714758361249693245178124987635"
)

// endless repeats a text for ever.
type endless struct {
	text []byte
	at   int
}

func repeat(text string) *endless {
	return &endless{text: bytes.Repeat([]byte(text), 1+(128<<10)/len(text))}
}

func (e *endless) Read(p []byte) (int, error) {
	for n := 0; n < len(p); {
		copied := copy(p[n:], e.text[e.at:])
		n, e.at = n+copied, (e.at+copied)%len(e.text)
	}
	return len(p), nil
}

func BenchmarkRead(b *testing.B) {
	for _, input := range []struct{ name, header, record string }{
		{"plain", "", puzzle + "\n"},
		{"kaggle", "quizzes,solutions\n", puzzle + "," + solution + "\n"},
		{"rated", "", puzzle + ";11.9;1.2;1.2;set_a\n"},
		{"comment", "", puzzle + " # id 12\n"},
		{"columns", "id,puzzle,solution,clues,difficulty\n", "1234," + puzzle + "," + solution + ",27,2.2\n"},
		{"short", "", puzzle[1:] + "\n"},
		{"16x16", "", large + "\n"},
		{"grid", "", "Grid 01\n" + bare.draw(puzzle)},
		{"json", "", `{"puzzle":"` + puzzle + `"}` + "\n"},
	} {
		b.Run("input="+input.name, func(b *testing.B) {
			r, err := NewReader(io.MultiReader(strings.NewReader(input.header), repeat(input.record)), "input", Settings{})
			require.NoError(b, err)
			b.ReportAllocs()
			var batch Batch
			for n := 0; n < b.N; n += batch.Len() {
				if err := r.ReadBatch(&batch, 1024); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkAppendSolution(b *testing.B) {
	p, err := sudoku.Parse(solution)
	require.NoError(b, err)
	b.ReportAllocs()
	var text []byte
	for range b.N {
		text = Canonical.AppendGrid(text[:0], p.Clues)
	}
}
