package iss

import (
	"context"
	"encoding/base64"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku"
)

func puzzleOf(text string) (sudoku.Puzzle, error) {
	b, err := Read(text)
	if err != nil {
		return sudoku.Puzzle{}, err
	}
	r, err := b.Finish(sudoku.Layout{})
	return r.Puzzle, err
}

// check requires, of text that can be read, that a solution keeps its rules, and those of the text that is written for it.
func check(t *testing.T, text string) {
	p, err := puzzleOf(text)
	if err != nil {
		return
	}
	solver, err := sudoku.NewSolver(sudoku.Settings{Timeout: 20 * time.Millisecond})
	require.NoError(t, err)
	result, _ := solver.Count(context.Background(), p, 1)
	written, err := Append(nil, p)
	if err != nil {
		require.ErrorContains(t, err, "cannot state")
		return
	}
	again, err := puzzleOf(string(written))
	require.NoError(t, err, "%s", written)
	if len(result.Solution) > 0 {
		require.NoError(t, p.Verify(result.Solution))
		require.NoError(t, again.Verify(result.Solution), "%s", written)
	}
}

func FuzzText(f *testing.F) {
	for _, text := range []string{
		".Shape~4x4~0-3.Var~A~a~2x2.Or.Cage~3~R1C1~VA2.And.~R2C2_1.Lunchbox~1~R1C1~R2C2~R3C3.End.XSum~R1~3~.End.Quad~VA1~0",
		".Shape~4x4.NoBoxes.ChaosConstruction.ChaosArrow~R1C1~1.ChaosCount~R2C2~~CC1~CC2.SameValues~2~CC3~CC4",
		".Shape~3x5~3~Raw.ConnectedValues~~1_2~6.Replicate~H~R1C1.Thermo~R1C1~R2C2.End.SumLine~3~R1C1~R2C1~LOOP",
		".Shape~4x4~0-4.Doppelganger.Sandwich~3~C2.LookAndSay~1102~R1C1~R1C2.RellikCage~3~R3C3~R3C4.EqualityCage~R4C1~R4C2",
		".Shape~4x4.FullRank~R1~3~.FullRankTies~any.HiddenSkyscraper~C2~~1.NumberedRoom~R3~2~.LittleKiller~5~R3C1.Indexing~C~R4C4",
		".Shape~4x6~9.RegionSize~6.NoBoxes.Jigsaw~000111000111222333222333.RegionSameValues.GlobalMod.RegionSumLine~R1C3~R1C4.Windoku",
		".Shape~6x6.CountDistinct~R1C1~R2C2~R3C3.ValueIndexing~R1C1~R1C2~R2C1~R3C1.EqualSum~R4C4~-~R5C5~R6C6.Pair~__~_a~R1C1~R6C1.PillArrow~2~R3C1~R3C2~R4C1~R5C2~R5C3",
	} {
		f.Add(text)
	}
	f.Fuzz(check)
}

func FuzzNFA(f *testing.F) {
	for _, code := range []string{"SYl_bbbYD-222_8kkk_2223-SSSQ", "EgIKpAIiIZkQqmY7ohMgEABGISIQjKY0MhFOpWQxnS54VCJA"} {
		bytes, _ := base64.RawURLEncoding.DecodeString(code)
		f.Add(bytes)
	}
	f.Fuzz(func(t *testing.T, code []byte) {
		check(t, ".Shape~4x4.NFA~"+base64.RawURLEncoding.EncodeToString(code)+"~_~R1C1~R2C3~R1C1~R4C4~~R3C1~-~R3C2")
	})
}

func FuzzRegex(f *testing.F) {
	for _, pattern := range []string{"[^2]+3?", ".?(13|31)+?.{1,2}", "([0-3]|)*a"} {
		f.Add(pattern)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		check(t, ".Shape~4x4~0-11.Regex~"+base64.RawURLEncoding.EncodeToString([]byte(pattern))+"~R1C1~R2C3~R1C2~R4C4")
	})
}
