package model_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx"
)

func search(t *testing.T, p *cover.Problem, limit uint64) dlx.Result {
	solver, err := dlx.NewSolver(p, dlx.Settings{})
	require.NoError(t, err)
	result, err := solver.Count(context.Background(), limit)
	require.NoError(t, err)
	return result
}

func TestPublishedSequences(t *testing.T) {
	for name, c := range map[string]struct {
		build  func(int) (*cover.Problem, error)
		counts []uint64
	}{
		"OEIS A000170":       {model.Queens, []uint64{1, 0, 0, 2, 10, 4, 40, 92, 352}},
		"twice OEIS A014552": {model.Langford, []uint64{0, 0, 2, 2, 0, 0, 52, 300}},
	} {
		for i, want := range c.counts {
			p, err := c.build(i + 1)
			require.NoError(t, err)
			assert.Equal(t, cover.CountOf(want), search(t, p, 0).Count, "%s, n = %d", name, i+1)
		}
		for _, n := range []int{-1, 0, model.MaxOrder + 1} {
			_, err := c.build(n)
			assert.ErrorContains(t, err, "the size must be from 1")
		}
	}
}

func packing(t *testing.T, rows, columns int, list string) model.Packing {
	board, err := model.Rectangle(rows, columns)
	require.NoError(t, err)
	pieces, err := model.StandardPieces(list)
	require.NoError(t, err)
	return model.Packing{Board: board, Pieces: pieces}
}

func problemOf(t *testing.T, packing model.Packing) *cover.Problem {
	p, err := packing.Problem()
	require.NoError(t, err)
	return p
}

func TestPackingCounts(t *testing.T) {
	for _, c := range []struct {
		rows, columns int
		pieces        string
		turns         model.Turns
		want          uint64
	}{
		{3, 20, "pentominoes", model.RotateAndFlip, 8},
		{6, 6, "dominoes", model.RotateAndFlip, 6728},
		{2, 10, "domino", model.RotateOnly, 89},
		{2, 10, "domino", model.NoTurns, 1},
		{4, 4, "dominoes:8", model.RotateAndFlip, 36},
		{4, 4, "tetrominoes:any", model.RotateAndFlip, 117},
		{4, 5, "tetrominoes", model.RotateAndFlip, 0},
		{3, 3, "dominoes,O1:0-1", model.RotateAndFlip, 18},
		{2, 4, "L4:2", model.RotateAndFlip, 2},
		{2, 4, "L4:2", model.RotateOnly, 1},
	} {
		p := packing(t, c.rows, c.columns, c.pieces)
		p.Turns = c.turns
		assert.Equal(t, cover.CountOf(c.want), search(t, problemOf(t, p), 0).Count, "%+v", c)
	}
}

func TestPentominoesHaveTheirKnownPlacements(t *testing.T) {
	assert.Equal(t, 2056, problemOf(t, packing(t, 6, 10, "pentominoes")).NumOptions())
}

func TestCheckArea(t *testing.T) {
	assert.NoError(t, packing(t, 8, 8, "pentominoes,O4").CheckArea())
	assert.NoError(t, packing(t, 3, 3, "dominoes,I3").CheckArea())
	assert.ErrorContains(t, packing(t, 8, 8, "pentominoes").CheckArea(), "cover only 60")
	assert.ErrorContains(t, packing(t, 7, 7, "pentominoes").CheckArea(), "need 60")
	assert.ErrorContains(t, packing(t, 7, 7, "dominoes,O4:any").CheckArea(), "no choice")
}

func TestPackingRefusals(t *testing.T) {
	for list, want := range map[string]string{
		"Q": `no piece is called "Q"`, "F,F": `two pieces are called "F"`,
		"F:0": "not a number of copies", "F:3-2": "not a number of copies", "F:99999999999": "not a number of copies",
	} {
		_, err := model.StandardPieces(list)
		assert.ErrorContains(t, err, want)
	}
	_, err := model.Rectangle(1<<30, 1<<30)
	assert.Error(t, err)
	_, err = model.Packing{}.Problem()
	assert.Error(t, err)
	_, err = packing(t, 1000, 1000, "pentominoes").Problem()
	assert.ErrorContains(t, err, "limit")
}
