package textbook

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

func TestConforms(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine { return New(m) }, enginetest.Features{})
}

func matrixOf(t *testing.T, text string) *engine.Matrix {
	p, err := cover.Read(strings.NewReader(text))
	require.NoError(t, err)
	return engine.NewMatrix(p)
}

func TestTheDiagramIsTrue(t *testing.T) {
	assert.Equal(t, []node{
		1: {1, 10, 5}, {2, 11, 8}, {3, 6, 6},
		{0, 0, 6}, {1, 1, 10}, {3, 3, 3},
		{-1, 5, 8}, {2, 2, 11},
		{-2, 8, 11}, {1, 5, 1}, {2, 8, 2},
		{-3, 10, 0},
	}, New(matrixOf(t, "a b c\na c\nb\na b\n")).nodes)
}

func TestRefusesWhatAlgorithmXCannotDo(t *testing.T) {
	assert.Error(t, Check(matrixOf(t, "2|a\na\n")))
	assert.Error(t, Check(matrixOf(t, "a | x\na x:R\n")))
	assert.NoError(t, Check(matrixOf(t, "a | x\na x\n")))
}
