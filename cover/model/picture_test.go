package model_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
)

func paint(t *testing.T, text string) (model.Picture, error) {
	p, err := cover.Read(strings.NewReader(text))
	require.NoError(t, err)
	painter, err := model.NewPainter(p)
	if err != nil {
		return model.Picture{}, err
	}
	return painter.Paint(search(t, p, 1).Solution)
}

func TestPicturesKnowTheUsualNamesOfCells(t *testing.T) {
	const want = "" +
		"┌───────┐\n" +
		"│     A │\n" +
		"├───┬───┘\n" +
		"│ B │ ·\n" +
		"└───┘\n"
	for _, cells := range [][3]string{{"r1c1", "r1c2", "r2c1"}, {"(0,0)", "(0,1)", "(1,0)"}, {"09", "0a", "19"}} {
		picture, err := paint(t, strings.NewReplacer("x", cells[0], "y", cells[1], "z", cells[2]).Replace("A B x y z\nA x y\nB z\n"))
		require.NoError(t, err)
		assert.Equal(t, want, picture.String())
		assert.Equal(t, "\x1b[38;5;16;48;5;217m  \x1b[38;5;16;48;5;217mA \x1b[0m\n\x1b[38;5;16;48;5;117mB \x1b[0m  \x1b[0m\n", picture.ANSI())
	}
}

func TestPictureRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"r1 c1\nr1 c1\n":                   "no items are named like cells",
		"2|r1c1\nr1c1\nr1c1\n":             "options overlap",
		"r1c1 r9999c9999\nr1c1 r9999c9999": "limit for a picture",
	} {
		_, err := paint(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestLabelsStayText(t *testing.T) {
	const label = "\x1b</text>&"
	picture, err := paint(t, "r1c1 "+label+"\nr1c1 "+label)
	require.NoError(t, err)
	assert.Contains(t, picture.String(), "│?</│")

	var text strings.Builder
	require.NoError(t, model.WriteSVG(&text, picture, picture))
	var image struct {
		Labels []string `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(text.String()), &image))
	assert.Equal(t, []string{"\uFFFD</text>&", "\uFFFD</text>&"}, image.Labels)
}
