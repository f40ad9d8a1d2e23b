package model_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
)

func TestReadBoard(t *testing.T) {
	want := model.Shape{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}}
	for _, text := range []string{
		"###\n#.#\n", "XXX\r\nX X", "...\r. .\r", "| a comment: U\n\n111\n101\n\n", "# # #\n# . #\n", "\uFEFF███\n█·█\n",
		"\xff\xfe#\x00#\x00#\x00\n\x00#\x00.\x00#\x00", "1,1,1\n1,0,1\n", "x;x;x\nx;;x\n", "x\tx\tx\nx\t\tx\n",
	} {
		board, err := model.ReadBoard(strings.NewReader(text), model.DrawingSettings{})
		require.NoError(t, err, "%q", text)
		assert.Equal(t, want, board, "%q", text)
	}
	board, err := model.ReadBoard(strings.NewReader("..o\n.#.\n"), model.DrawingSettings{CellMarks: ".o"})
	require.NoError(t, err)
	assert.Equal(t, want, board)
}

func TestReadBoardRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"\n":                         "b:1:1: nothing is drawn",
		"##\n#o\n":                   "b:2:2: both '#' and 'o' are drawn",
		"##\n\n##\n":                 "b:3:1: a second drawing",
		"###\n\t#\n":                 "b:2:1: a tab",
		"\x01":                       "not a drawing",
		strings.Repeat("#", 4<<20+1): "larger than 4 MiB",
	} {
		_, err := model.ReadBoard(strings.NewReader(text), model.DrawingSettings{Name: "b"})
		assert.ErrorContains(t, err, want)
	}
}

func TestReadPieces(t *testing.T) {
	pieces, err := model.ReadPieces(strings.NewReader("my hook: 2\n##\n#\nbar: any\noo\n\n#\n"), model.DrawingSettings{})
	require.NoError(t, err)
	assert.Equal(t, []model.Piece{
		{Name: "my_hook", Shape: model.Shape{{0, 0}, {0, 1}, {1, 0}}, Copies: cover.Bounds{Min: 2, Max: 2}},
		{Name: "bar", Shape: model.Shape{{0, 0}, {0, 1}}, Copies: model.AnyNumber()},
		{Name: "p3", Shape: model.Shape{{0, 0}}},
	}, pieces)

	for text, want := range map[string]string{
		"##  ##\n":         "1:1: the piece falls apart",
		"a:\n\n##\n":       "1:1: a title is",
		"a: lots\n##\n":    "1:3: \"lots\" is not a number of copies",
		"a:\n##\na:\n#\n":  `two pieces are called "a"`,
		"a\x1b[31m:\n##\n": "1:1: a title is",
	} {
		_, err := model.ReadPieces(strings.NewReader(text), model.DrawingSettings{Name: "p"})
		assert.ErrorContains(t, err, want)
	}
}

// FuzzReadDrawings holds that a board which reads as a piece too fits itself.
func FuzzReadDrawings(f *testing.F) {
	for _, text := range []string{"###\n#.#\n", "a: 2\n##\n\n# #\n", "x,x\n,x\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		board, boardErr := model.ReadBoard(strings.NewReader(text), model.DrawingSettings{})
		pieces, piecesErr := model.ReadPieces(strings.NewReader(text), model.DrawingSettings{})
		if boardErr == nil && piecesErr == nil && len(board) < 200 && !strings.Contains(text, ":") {
			p := problemOf(t, model.Packing{Board: board, Pieces: pieces})
			require.Equal(t, 1, p.NumOptions())
		}
	})
}
