package dlx_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

// pigeons has one more pigeon than holes: a tree of nothing but dead ends.
func pigeons(n int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		holes := enginetest.Items(b.Secondary, "hole", n-1)
		for _, pigeon := range enginetest.Items(b.Primary, "pigeon", n) {
			for _, hole := range holes {
				b.Option(pigeon, hole)
			}
		}
	})
}

func TestAutoChoosesByStructure(t *testing.T) {
	stopped, stop := context.WithCancel(context.Background())
	stop()
	for name, c := range map[string]struct {
		problem *cover.Problem
		memo    dlx.Memo
		limit   uint64
		want    dlx.Engine
	}{
		"shallow":                    {pigeons(20), dlx.MemoOff, 1, dlx.Bits},
		"count of middling depth":    {pigeons(50), dlx.MemoOff, 0, dlx.Bits},
		"search of middling depth":   {pigeons(50), dlx.MemoOff, 1, dlx.Cells},
		"deep, with dead ends":       {pigeons(80), dlx.MemoAuto, 0, dlx.Cells},
		"deep, with many solutions":  {enginetest.Dominoes(30, 30), dlx.MemoOff, 0, dlx.Bits},
		"deep search for a solution": {enginetest.Dominoes(30, 30), dlx.MemoAuto, 1, dlx.Cells},
		"large":                      {enginetest.Dominoes(4, 1500), dlx.MemoOff, 0, dlx.Cells},
		"too large for bits":         {enginetest.Independent(20_000, 1), dlx.MemoAuto, 0, dlx.Cells},
	} {
		result, _ := newSolver(t, c.problem, dlx.Settings{Memo: c.memo}).Count(stopped, c.limit)
		require.Equal(t, c.want, result.Engine, name)
	}
}

// BenchmarkDominoes16 counts the domino tilings of a 16x16 board. Run alone, its
// peak-MB is all the memory that the process took from the system.
func BenchmarkDominoes16(b *testing.B) {
	p := enginetest.Dominoes(16, 16)
	for b.Loop() {
		result, err := newSolver(b, p, dlx.Settings{}).Count(context.Background(), 0)
		require.NoError(b, err)
		require.Equal(b, "2444888770250892795802079170816", fmt.Sprint(result.Count))
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
