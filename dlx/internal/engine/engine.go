// Package engine is the contract between package dlx and its search engines.
//
// An engine searches one [Matrix] on one goroutine, a [Job] at a time. Threads,
// progress, estimates and costs are built above it from two things that every
// engine can do: start from a prefix, and say where it is.
package engine

import (
	"errors"
	"fmt"

	"example.com/exactcover/cover"
)

// An Engine holds the scratch state for searching one matrix.
type Engine interface {
	// Search reports to job each solution of the job's prefix, once, until there
	// are no more or a method of job returns false. Either way it leaves the
	// engine ready for another job. Once warm, only one that memoises allocates.
	Search(job *Job)

	// Path appends the steps from the job's prefix to the node being entered.
	// It is called only from inside [Job.Spend]. Forced steps may be left out.
	//
	// An engine returns false if a path cannot describe what it has done, or if
	// its work should not be divided: if it restarts, or memoises.
	Path(dst []Step) (path []Step, ok bool)
}

// A Step is a decision on the way to a node. Among the solutions that agree
// with all the earlier steps of a path:
//
//   - those that hold an excluded option have all been reported;
//   - those that lack a taken option have not, and if Left is 0 there are none.
//
// No solution that agrees with the whole path has been reported. So an engine
// that is trying the third of an item's five options gives two exclusions, then
// a take with Left 2.
type Step struct {
	cover.Decision
	// Left is the number of branches still to try after a taken option.
	Left int32
}

// ErrMemory is wrapped by the error of a job that needs more than [Config.MemoBytes].
var ErrMemory = errors.New("out of memory")

// OutOfMemory returns the error for some things that do not fit in so many bytes.
func OutOfMemory(things string, bytes int64) error {
	if bytes%(1<<20) == 0 {
		return fmt.Errorf("%w: %s take more than %d MiB", ErrMemory, things, bytes>>20)
	}
	return fmt.Errorf("%w: %s take more than %d bytes", ErrMemory, things, bytes)
}

// Config holds what an engine is told when it is built.
type Config struct {
	// Memo says whether it may remember the counts of subproblems.
	Memo bool
	// MemoBytes caps the memory for that.
	MemoBytes int64
	// Threads is for an engine that starts its own.
	Threads int
}

// Stats measure the work of a search.
type Stats struct {
	// Nodes counts the options tried.
	Nodes uint64
	// Updates counts the engine's elementary steps, such as links changed.
	Updates uint64
	// Guesses counts the branches tried while another branch remained.
	Guesses uint64
	// MemoHits counts the subproblems that were met again, and not solved again.
	MemoHits uint64
}

// Add adds the work of t to s.
func (s *Stats) Add(t Stats) {
	s.Nodes += t.Nodes
	s.Updates += t.Updates
	s.Guesses += t.Guesses
	s.MemoHits += t.MemoHits
}
