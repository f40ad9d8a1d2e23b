package shard

import (
	"context"
	"runtime"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/internal/parallel"
)

// mostWork keeps sums of estimates finite.
const mostWork = 1e280

// A gauge estimates the work below branches. Each estimate has a seed of its
// own, so it does not matter which thread makes it.
type gauge struct {
	solvers  []*dlx.Solver // per thread, nil until needed
	problem  *cover.Problem
	nextSeed uint64
	probes   int64 // asked for so far
}

// A reading is the work below a branch, in nodes.
type reading struct {
	work  float64
	exact bool
}

func newGauge(p *cover.Problem, settings Settings) *gauge {
	threads := min(max(settings.Threads, 1), runtime.GOMAXPROCS(0))
	return &gauge{solvers: make([]*dlx.Solver, threads), problem: p, nextSeed: settings.Seed<<32 | settings.Seed>>32}
}

func (g *gauge) solver(thread int) (_ *dlx.Solver, err error) {
	if g.solvers[thread] == nil {
		// Faster engines pace their work by the CPU, which would show in the plan.
		g.solvers[thread], err = dlx.NewSolver(g.problem, dlx.Settings{Engine: dlx.Links})
	}
	return g.solvers[thread], err
}

func (g *gauge) split(prefix []cover.Decision) ([][]cover.Decision, error) {
	solver, err := g.solver(0)
	if err != nil {
		return nil, err
	}
	return solver.Split(prefix...)
}

func (g *gauge) measure(ctx context.Context, branches []*branch, probes int) ([]reading, error) {
	readings, firstSeed := make([]reading, len(branches)), g.nextSeed
	g.nextSeed += uint64(len(branches))
	g.probes += int64(len(branches) * probes)
	return readings, parallel.For(ctx, len(g.solvers), len(branches), func(thread, i int) error {
		solver, err := g.solver(thread)
		if err != nil {
			return err
		}
		estimate, err := solver.Estimate(ctx, dlx.EstimateSettings{Seed: firstSeed + uint64(i), Probes: probes}, branches[i].prefix...)
		readings[i] = reading{1 + min(estimate.Nodes.Mean, mostWork), estimate.Exact}
		return err
	})
}
