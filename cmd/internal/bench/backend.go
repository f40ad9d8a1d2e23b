package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/exactcover/cmd/internal/cli"
	"example.com/exactcover/sudoku"
	"example.com/exactcover/sudoku/crosscheck"
)

// A backendRunner solves the forms with a solver for each thread.
type backendRunner struct {
	set        *Puzzles
	countsOnly bool
	solvers    []crosscheck.Solver
	puzzles    []sudoku.Puzzle // the forms, repeated if need be to fill the batches
	outcomes   []sudoku.Outcome
	verified   []sudoku.Grid // of each form, a solution that need not be verified again
	chunk      int           // puzzles that a thread takes at once
	next       atomic.Int64

	// The best time of each puzzle leaves out the system's hiccups. Both are nil
	// for a backend that works on batches.
	least     []time.Duration // in this sample
	leastEver []time.Duration
	passes    int // in this sample
	stopwatch bool
}

// Backend returns a contender with a solver for each thread, or the reason why the backend cannot take the puzzles.
func (p *Puzzles) Backend(backend sudoku.Backend, threads int, newSolver func(sudoku.Settings) (crosscheck.Solver, error)) (_ *Contender, err error) {
	if p.limit == 1 && backend.CountsOnly() {
		return nil, fmt.Errorf("%w job: backend %s only counts", sudoku.ErrUnsupported, backend)
	}
	for shape := range p.shapes {
		err = cmp.Or(err, backend.Supports(shape))
	}
	solvers := make([]crosscheck.Solver, threads)
	for i := 0; i < threads && err == nil; i++ {
		solvers[i], err = newSolver(sudoku.Settings{Backend: backend})
	}
	if err != nil {
		return nil, err
	}
	return p.contender(string(backend), solvers, backend.BatchSize(p.Shape()), backend.CountsOnly()), nil
}

func (p *Puzzles) contender(name string, solvers []crosscheck.Solver, batchSize int, countsOnly bool) *Contender {
	threads := len(solvers)
	r := &backendRunner{set: p, countsOnly: countsOnly, solvers: solvers, puzzles: p.forms, verified: make([]sudoku.Grid, len(p.forms))}
	if batchSize > 1 && p.limit != 0 { // an exact count gains nothing from a full batch
		r.puzzles = slices.Repeat(p.forms, (threads*batchSize-1)/len(p.forms)+1)
		batches := max(len(r.puzzles)/batchSize/threads, 1) * threads
		r.chunk = (len(r.puzzles)-1)/batches + 1
	} else {
		r.chunk = max(len(p.forms)/(64*threads), 1)
		r.least, r.stopwatch = make([]time.Duration, len(p.forms)), true
		r.leastEver = slices.Repeat([]time.Duration{math.MaxInt64}, len(p.forms))
	}
	r.outcomes = make([]sudoku.Outcome, len(r.puzzles))
	return &Contender{Job: p.job(), Set: p.name, Name: name, Threads: threads, runner: r}
}

func (r *backendRunner) run(ctx context.Context) (int, error) {
	r.next.Store(0)
	if len(r.solvers) == 1 {
		return len(r.puzzles), r.work(ctx, r.solvers[0])
	}
	var threads errgroup.Group
	for _, solver := range r.solvers {
		threads.Go(func() error { return cli.Guard(func() error { return r.work(ctx, solver) }) })
	}
	return len(r.puzzles), threads.Wait()
}

func (r *backendRunner) work(ctx context.Context, solver crosscheck.Solver) (err error) {
	for err == nil {
		end := int(r.next.Add(int64(r.chunk)))
		start, end := end-r.chunk, min(end, len(r.puzzles))
		switch {
		case start >= end:
			return nil
		case r.stopwatch:
			err = r.timeEach(ctx, solver, start, end)
		default:
			err = r.solve(ctx, solver, start, end)
		}
	}
	return err
}

func (r *backendRunner) solve(ctx context.Context, solver crosscheck.Solver, start, end int) error {
	_, err := solver.CountBatch(ctx, r.outcomes[start:start:end], r.puzzles[start:end], r.set.limit)
	return err
}

func (r *backendRunner) timeEach(ctx context.Context, solver crosscheck.Solver, start, end int) error {
	origin, began := time.Now(), time.Duration(0)
	for i := start; i < end; i++ {
		if err := r.solve(ctx, solver, i, i+1); err != nil {
			return err
		}
		now := time.Since(origin)
		if took := now - began; r.passes == 0 || took < r.least[i] {
			r.least[i], r.leastEver[i] = took, min(took, r.leastEver[i])
		}
		began = now
	}
	return nil
}

func (r *backendRunner) verify(ctx context.Context, s *Sample) error {
	// Reading the clock would show in the time of quick puzzles, so those are
	// timed singly in the first few passes of a sample only.
	const timedPasses, quick = 3, 20 * time.Microsecond
	if r.passes++; r.passes == timedPasses && s.Time < quick*time.Duration(s.Ops) {
		r.stopwatch = false
	}
	for i := range r.outcomes {
		outcome, form := &r.outcomes[i], i%len(r.verified)
		if err := r.check(ctx, form, outcome); err != nil {
			return r.set.wrong(form, err)
		}
		s.Guesses += outcome.Stats.Guesses
		s.Nodes += outcome.Stats.Nodes
		// The next pass must not get by on this one's answer.
		clear(outcome.Solution)
		*outcome = sudoku.Outcome{Result: sudoku.Result{Solution: outcome.Solution[:0]}}
	}
	return nil
}

func (r *backendRunner) check(ctx context.Context, form int, outcome *sudoku.Outcome) error {
	if err := ignoreClash(outcome.Err); err != nil {
		return err
	}
	from := r.set.originals[form]
	if from.count == nil {
		from.count = new(outcome.Count)
	}
	switch {
	case outcome.Count.Cmp(*from.count) != 0:
		return fmt.Errorf("it counted %v where another search counted %v", outcome.Count, *from.count)
	case !outcome.Exact && (r.set.limit == 0 || !outcome.Count.Is(r.set.limit)):
		return errors.New("it did not finish its search")
	case outcome.Count.Is(0), r.countsOnly, r.verified[form] != nil && string(outcome.Solution) == string(r.verified[form]):
		return nil
	}
	r.verified[form] = slices.Clone(outcome.Solution)
	// A pass shows only the first solution, and the tests of our own backends vouch for the rest.
	if outsider, ok := r.solvers[0].(*algorithmSolver); ok && !outcome.Count.Is(1) {
		comparisons, err := crosscheck.Compare(ctx, []crosscheck.Solver{outsider}, r.set.forms[form:form+1], r.set.limit)
		if err != nil {
			return err
		}
		return comparisons[0][0].Fault
	}
	return r.set.forms[form].Verify(outcome.Solution)
}

func (r *backendRunner) endSample(s *Sample) {
	if r.least == nil {
		return
	}
	slices.Sort(r.least)
	for _, q := range Quantiles() {
		s.Spread = append(s.Spread, Metric{float64(r.least[(len(r.least)*q.Percent+99)/100-1]), q.Unit})
	}
	r.passes, r.stopwatch = 0, true
}

func (r *backendRunner) metrics(s Sample) []Metric {
	metrics := slices.Concat(s.work(), r.set.metrics(s), s.Spread)
	if _, isOutsider := r.solvers[0].(*algorithmSolver); isOutsider {
		metrics = slices.DeleteFunc(metrics, func(m Metric) bool { return m.Unit == Nodes })
	}
	if r.least == nil {
		return metrics
	}
	line := r.set.originals[slices.Index(r.leastEver, slices.Max(r.leastEver))].line
	return append(metrics, Metric{float64(line), SlowestLine})
}
