// Package bench times solvers against each other, fairly: on the same inputs,
// warmed up, interleaved, and with every answer verified outside the timing.
package bench

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"example.com/exactcover/cmd/internal/cli"
)

var (
	// ErrWrong is wrapped by the error about a wrong answer.
	ErrWrong = errors.New("wrong answer")
	// ErrFailed is wrapped by the error about an outside program that did not run to its end.
	ErrFailed = errors.New("failed")
)

// A Plan says how much to measure.
type Plan struct {
	Samples int
	// SampleTime is the least length of a sample, which is a whole number of passes.
	SampleTime time.Duration
	// Budget is the time allowed for one pass over a set; 0 is no limit.
	Budget time.Duration
}

// A Contender is one solver on one set.
type Contender struct {
	Job, Set, Name string
	// Threads is 0 if unknown, as for a peer.
	Threads int
	runner  runner

	// Samples is empty if the contender dropped out, and Err then says why. It
	// is context.DeadlineExceeded for a pass over budget.
	Samples []Sample
	Err     error
}

func (c *Contender) isProcess() bool {
	_, is := c.runner.(*process)
	return is
}

// A runner makes passes over a set.
type runner interface {
	// run is the part that is timed. It returns the number of puzzles or problems done.
	run(ctx context.Context) (ops int, err error)
	// verify checks the answers of the last run, and adds the work behind them to s.
	verify(ctx context.Context, s *Sample) error
	// metrics returns what is known about s beyond its time.
	metrics(s Sample) []Metric
}

// A Sample adds up some passes.
type Sample struct {
	Ops            int
	Time, CPUTime  time.Duration
	Guesses, Nodes uint64
	Allocs, Bytes  uint64
	// Spread has the [Quantiles] of the puzzles' times, where they are solved one by one.
	Spread []Metric
}

// Measure takes the samples of contenders that share a set, and calls starting
// before each turn. There are plan.Samples+1 turns for each contender. A wrong
// answer from the library ends the measurement; a peer merely drops out.
func Measure(ctx context.Context, plan Plan, contenders []*Contender, starting func(*Contender)) error {
	for round := range plan.Samples + 1 {
		for turn := range contenders {
			// Each round starts with another contender, so that none always follows the same pause.
			c := contenders[(turn+round)%len(contenders)]
			if starting(c); c.Err != nil {
				continue
			}
			if err := c.takeTurn(ctx, plan, round == 0); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Contender) takeTurn(ctx context.Context, plan Plan, warmUp bool) error {
	if warmUp {
		plan.SampleTime /= 4
	}
	var s Sample
	runtime.GC() // of the garbage that others left
	// Verifying a pass may take longer than making it.
	for start := time.Now(); c.Err == nil && (s.Ops == 0 || s.Time < plan.SampleTime && time.Since(start) < 3*plan.SampleTime); {
		c.Err = c.pass(ctx, plan.Budget, &s)
	}
	if r, ok := c.runner.(*backendRunner); ok {
		r.endSample(&s)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(c.Err, context.DeadlineExceeded) || c.Err != nil && c.isProcess():
		c.Samples = nil // the passes that happened to be quick would flatter it
	case c.Err != nil:
		return fmt.Errorf("%s on %s: %w", c.Name, c.Set, c.Err)
	case !warmUp:
		c.Samples = append(c.Samples, s)
	}
	return nil
}

func (c *Contender) pass(ctx context.Context, budget time.Duration, s *Sample) error {
	limited, cancel := cli.WithTimeout(ctx, budget)
	defer cancel()
	limited.Done() // allocates the channel now, not on the solver's account
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	used, start := cpuTime(), time.Now()
	ops, err := c.runner.run(limited)
	if s.Time += time.Since(start); !c.isProcess() {
		s.CPUTime += cpuTime() - used
	}
	runtime.ReadMemStats(&after)
	if err != nil {
		return err
	}
	s.Ops += ops
	s.Allocs += after.Mallocs - before.Mallocs
	s.Bytes += after.TotalAlloc - before.TotalAlloc
	return c.runner.verify(ctx, s)
}
