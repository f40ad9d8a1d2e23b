package generate_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/generate"
)

// withRandomMarks bars a wrong value from each blank cell of a unique puzzle.
func withRandomMarks(j judge, random *rand.Rand, p sudoku.Puzzle) sudoku.Puzzle {
	p = p.Clone()
	for _, v := range j.count(p, 1).Solution {
		barred := sudoku.SetOf(sudoku.Value(1 + random.IntN(p.Shape.Size())))
		p.Marks = append(p.Marks, p.Shape.AllValues()&^barred|sudoku.SetOf(v))
	}
	return p
}

func TestShuffleKeepsTheCount(t *testing.T) {
	judge, shuffler, random := newJudge(t), generate.NewShuffler(1), rand.New(rand.NewPCG(1, 2))
	for _, shape := range variedShapes(t) {
		for _, p := range makePuzzles(t, generate.Settings{Shape: shape}, fewerIfShort(5)) {
			for _, p := range []sudoku.Puzzle{withRandomMarks(judge, random, p), p} {
				clear(p.Clues[:shape.Size()/2])
				original, want, changed := p.Clone(), judge.count(p, 200).Count, false
				for range 8 {
					form := shuffler.Shuffle(p)
					require.Equal(t, want, judge.count(form, 200).Count, "%s: %s", shape, p.Clues)
					changed = changed || form.Clues.String() != p.Clues.String()
				}
				require.True(t, changed)
				require.Equal(t, original, p)
			}
		}
	}
}

func TestShuffleReachesEveryForm(t *testing.T) {
	// Two different clues in one row and one box can go to the 16 such pairs of cells, with 4 times 3 labels.
	p := sudoku.Puzzle{Shape: shapeOf(t, sudoku.Layout{BoxRows: 2, BoxCols: 2}), Clues: make(sudoku.Grid, 16)}
	p.Clues[0], p.Clues[1] = 1, 2
	shuffler := generate.NewShuffler(1)
	forms := map[string]bool{}
	for range 3000 {
		forms[shuffler.Shuffle(p).Clues.String()] = true
	}
	require.Len(t, forms, 16*4*3)
}

func TestShuffleFollowsItsSeed(t *testing.T) {
	p := makePuzzles(t, generate.Settings{}, 1)[0]
	require.Equal(t, generate.NewShuffler(1).Shuffle(p), generate.NewShuffler(1).Shuffle(p))
	require.NotEqual(t, generate.NewShuffler(1).Shuffle(p), generate.NewShuffler(2).Shuffle(p))
}

func TestShuffleLeavesAMalformedPuzzle(t *testing.T) {
	p := sudoku.Puzzle{Shape: sudoku.Classic(), Clues: sudoku.Grid{1, 2}}
	require.Equal(t, p, generate.NewShuffler(1).Shuffle(p))
}
