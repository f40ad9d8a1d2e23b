//go:build unix

package shard_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/shard"
)

// cpuTime leaves out waiting, for the disk or for a busy machine.
func cpuTime(b *testing.B, work func()) float64 {
	now := func() time.Duration {
		var usage syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	began := now()
	work()
	return (now() - began).Seconds()
}

// BenchmarkBalance compares 64 shards with a direct count, in nodes and in CPU
// time. Each shard opens the plan afresh, as a task of a cluster would.
func BenchmarkBalance(b *testing.B) {
	queens, err := model.Queens(15)
	require.NoError(b, err)
	pentominoes, err := cover.ReadFile("../../cover/testdata/pent6x10.dlx")
	require.NoError(b, err)
	for _, engine := range []dlx.Engine{dlx.Auto, dlx.Links} {
		solver := dlx.Settings{Engine: engine}
		b.Run("instance=queens15/engine="+string(engine), func(b *testing.B) { benchmarkBalance(b, queens, solver) })
		b.Run("instance=pent6x10/engine="+string(engine), func(b *testing.B) { benchmarkBalance(b, pentominoes, solver) })
	}
}

// A load is the work of all shards, and of the largest.
type load struct{ total, largest float64 }

func (l *load) add(work float64) { l.total, l.largest = l.total+work, max(l.largest, work) }

func benchmarkBalance(b *testing.B, p *cover.Problem, solverSettings dlx.Settings) {
	const shards = 64
	for b.Loop() {
		dir := b.TempDir()
		var plan *shard.Plan
		var direct dlx.Result
		var err error
		splitSeconds := cpuTime(b, func() { plan, err = shard.Create(b.Context(), dir, p, shard.Settings{Shards: shards}) })
		require.NoError(b, err)
		solver, err := dlx.NewSolver(p, solverSettings)
		require.NoError(b, err)
		directSeconds := cpuTime(b, func() { direct, err = solver.Count(b.Context(), 0) })
		require.NoError(b, err)

		var nodes, seconds load
		settings := shard.RunSettings{Solver: solverSettings, OnShard: func(_ shard.ID, tally shard.Tally) { nodes.add(float64(tally.Nodes)) }}
		for s := range shard.ID(shards) {
			seconds.add(cpuTime(b, func() {
				own, err := shard.Open(dir)
				require.NoError(b, err)
				require.NoError(b, own.Run(b.Context(), settings, s))
			}))
		}
		total, err := plan.Merge()
		require.NoError(b, err)
		require.Equal(b, direct.Count, total.Count)

		b.ReportMetric(nodes.largest*shards/nodes.total, "largest/mean-nodes")
		b.ReportMetric(seconds.largest*shards/seconds.total, "largest/mean-cpu")
		b.ReportMetric(nodes.total/float64(direct.Stats.Nodes), "total/direct-nodes")
		b.ReportMetric(seconds.total/directSeconds, "total/direct-cpu")
		b.ReportMetric(directSeconds, "direct-cpu-sec")
		b.ReportMetric(splitSeconds, "split-cpu-sec")
	}
}
