package enginetest

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A Maker builds the engine under test.
type Maker func(*engine.Matrix) engine.Engine

// Conform checks an engine against its contract, on problems with the given features.
func Conform(t *testing.T, build Maker, features Features) {
	ConformOnAnswers(t, build, features)
	for _, known := range KnownProblems(features) {
		t.Run(known.Name+" in parts", func(t *testing.T) { newHarness(t, build, known.Problem).checkParts(t, known.Count) })
	}
}

// ConformOnAnswers is the part of [Conform] that holds for an engine which gives
// no paths, and allocates.
func ConformOnAnswers(t *testing.T, build Maker, features Features) {
	conformOnSmall(t, build, features, true)
	for _, known := range KnownProblems(features) {
		t.Run(known.Name, func(t *testing.T) { newHarness(t, build, known.Problem).checkKnown(t, known.Count) })
	}
}

// ConformWithoutPruning is for an engine that takes no [engine.Job.Admit], and only problems with few solutions.
func ConformWithoutPruning(t *testing.T, build Maker, features Features) {
	conformOnSmall(t, build, features, false)
}

func conformOnSmall(t *testing.T, build Maker, features Features, prunes bool) {
	t.Run("oracle", rapid.MakeCheck(func(t *rapid.T) {
		// One engine serves several jobs, so that what each leaves behind shows.
		for range 4 {
			h := newHarness(t, build, Problems(features).Draw(t, "problem").Problem)
			all := Oracle(h.problem)
			h.prunes = prunes
			h.checkJobs(t, nil, all)
			for range 3 {
				prefix := Prefixes(h.problem).Draw(t, "prefix")
				h.checkJobs(t, prefix, slices.DeleteFunc(slices.Clone(all), func(s []cover.Option) bool { return !Agrees(s, prefix) }))
			}
		}
	}))
	t.Run("no items", func(t *testing.T) {
		h := newHarness(t, build, Build(func(*cover.Builder) {}))
		require.Len(t, h.list(nil, &engine.Job{}), 1)
	})
}

type harness struct {
	t       require.TestingT
	problem *cover.Problem
	engine  engine.Engine
	checker *engine.PrefixChecker
	prunes  bool
}

func newHarness(t require.TestingT, build Maker, p *cover.Problem) *harness {
	m := engine.NewMatrix(p)
	return &harness{t: t, problem: p, engine: build(m), checker: engine.NewPrefixChecker(m)}
}

func (h *harness) run(prefix []cover.Decision, job *engine.Job) *engine.Job {
	job.Start()
	if h.checker.Load(job, prefix) {
		h.engine.Search(job)
	}
	return job
}

func (h *harness) list(prefix []cover.Decision, job *engine.Job) (solutions [][]cover.Option) {
	job.Visit = func(chosen []cover.Option) bool {
		solutions = append(solutions, slices.Concat(job.Taken, chosen))
		return true
	}
	h.run(prefix, job)
	return solutions
}

func (h *harness) requireSame(want, got [][]cover.Option) {
	if got = Sorted(got); !slices.EqualFunc(want, got, slices.Equal) {
		require.Equal(h.t, want, got)
	}
}

func (h *harness) checkJobs(t *rapid.T, prefix []cover.Decision, want [][]cover.Option) {
	for _, limit := range []uint64{1, rapid.Uint64Range(2, 9).Draw(t, "limit"), 0} {
		h.checkCount(prefix, limit, uint64(len(want)))
	}
	visits := 0
	job := h.run(prefix, &engine.Job{Visit: func([]cover.Option) bool { visits++; return false }})
	require.Equal(t, min(len(want), 1), visits, "visits after the first said stop")
	require.Equal(t, len(want) > 0, job.Stopped())

	h.requireSame(want, h.list(prefix, &engine.Job{}))
	if h.prunes {
		h.checkAdmit(prefix, want, cover.Cost(rapid.IntRange(0, 25).Draw(t, "budget")))
	}
}

func (h *harness) checkCount(prefix []cover.Decision, limit, want uint64) {
	job := h.run(prefix, &engine.Job{Limit: limit})
	reached := limit > 0 && want >= limit
	if reached {
		want = limit
	}
	require.Equal(h.t, cover.CountOf(want), job.Count(), "count up to %d", limit)
	require.Equal(h.t, reached, job.Stopped())
	if want > 0 {
		first := slices.Concat(job.Taken, job.First)
		require.NoError(h.t, h.problem.Verify(first))
		require.True(h.t, Agrees(first, prefix))
	}
}

// checkAdmit prunes by the cost of the options beyond the prefix.
func (h *harness) checkAdmit(prefix []cover.Decision, all [][]cover.Option, budget cover.Cost) {
	spent := make([]cover.Cost, h.problem.NumOptions()+1)
	job := &engine.Job{Admit: func(depth int, option cover.Option) bool {
		spent[depth+1] = spent[depth] + h.problem.Cost(option)
		return spent[depth+1] <= budget
	}}
	got := h.list(prefix, job)
	h.requireSame(slices.DeleteFunc(slices.Clone(all), func(s []cover.Option) bool {
		return h.problem.Cost(s...)-h.problem.Cost(job.Taken...) > budget
	}), got)
}

func (h *harness) checkKnown(t *testing.T, want uint64) {
	h.checkCount(nil, 1, want)
	h.checkCount(nil, want/2, want)
	h.checkCount(nil, 0, want)
	all := Sorted(h.list(nil, &engine.Job{}))
	require.Len(t, slices.CompactFunc(all, slices.Equal), int(want))
}

func (h *harness) checkParts(t *testing.T, want uint64) {
	all := Sorted(h.list(nil, &engine.Job{}))
	var counted cover.Count
	h.inParts(nil, func(prefix []cover.Decision, job *engine.Job) { counted = counted.Add(h.run(prefix, job).Count()) })
	require.Equal(t, cover.CountOf(want), counted, "count in parts")

	var listed [][]cover.Option
	parts := h.inParts(nil, func(prefix []cover.Decision, job *engine.Job) { listed = append(listed, h.list(prefix, job)...) })
	h.requireSame(all, listed)
	require.Greater(t, parts, 1, "the engine never gave a path")

	job := &engine.Job{}
	h.run(nil, job)
	require.Zero(t, testing.AllocsPerRun(3, func() { h.run(nil, job) }), "allocations once warm")
}

// inParts stops every job at its first poll, and goes on with the prefixes
// that its path leaves. It returns the number of jobs.
func (h *harness) inParts(prefix []cover.Decision, run func([]cover.Decision, *engine.Job)) int {
	var rest []engine.Step
	run(prefix, &engine.Job{Poll: func() bool {
		require.Nil(h.t, rest, "polled after being told to stop")
		path, ok := h.engine.Path(nil)
		if ok && slices.ContainsFunc(path, func(s engine.Step) bool { return s.Left > 0 }) {
			rest = path
		}
		return rest == nil
	}})
	if rest == nil {
		return 1
	}
	jobs := 1
	prefix = slices.Clone(prefix)
	for _, step := range rest {
		if step.Left > 0 {
			jobs += h.inParts(append(prefix, cover.Exclude(step.Option)), run)
		}
		prefix = append(prefix, step.Decision)
	}
	return jobs + h.inParts(prefix, run)
}
