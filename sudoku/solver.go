// Package sudoku solves and counts Sudoku puzzles of any [Shape], with a choice
// of algorithms behind one [Solver].
//
// There is one primitive: count the solutions up to a limit. A limit of 1
// solves a puzzle, and a limit of 2 checks that its solution is unique.
// [Solver.CountBatch] does that for many puzzles at once, several times faster
// than one by one. With a large limit or none, a count need not list the solutions.
package sudoku

import (
	"context"
	"fmt"
	"iter"
	"time"
)

// Settings configure a [Solver]. The zero value is the default.
type Settings struct {
	// Backend is the algorithm. The default is [Auto].
	Backend Backend
	// Threads is how many goroutines [Solver.Count] spreads one puzzle over, when
	// its limit is not 1 or 2, or is 2 for a variant. The default is 1. With more,
	// a count allocates, and which solution it finds first may vary.
	Threads int
	// Timeout bounds the search of each puzzle, which then ends with
	// [context.DeadlineExceeded]. The default is no bound.
	Timeout time.Duration
}

// A Solver holds the scratch state of a backend. It belongs to one goroutine,
// takes puzzles of any shape that its backend supports, and allocates nothing
// per puzzle once warm, unless the search is long or counts without listing.
type Solver struct {
	settings Settings
	backend  backendInfo
	idle     *workspace // nil while a listing has it
	progress func(Progress)
}

// A workspace is what one search writes to.
type workspace struct {
	searcher searcher
	team     team
	result   Result
}

// workspace returns one that no search is using.
func (s *Solver) workspace() *workspace {
	if s.idle == nil {
		s.idle = &workspace{searcher: s.backend.newSearcher()}
	}
	return s.idle
}

// NewSolver returns a solver, or an error that wraps [ErrUnsupported].
func NewSolver(settings Settings) (*Solver, error) {
	if err := settings.Backend.Available(); err != nil {
		return nil, err
	}
	if settings.Threads < 0 || settings.Timeout < 0 {
		return nil, fmt.Errorf("%w settings: the number of threads or the timeout is negative", ErrUnsupported)
	}
	backend, _ := settings.Backend.info()
	return &Solver{settings: settings, backend: backend}, nil
}

// OnProgress has s call report now and then during [Solver.Count] and the
// searches for candidates, on the goroutine that called them. The backends that
// list without being exact cover report only when they have several threads.
func (s *Solver) OnProgress(report func(Progress)) { s.progress = report }

// Count counts the solutions of p up to limit, where 0 is no limit. The
// result's Solution belongs to s and is valid until its next call. With a large
// limit or none, [Auto] counts without listing where that is quicker.
//
// Clashing clues give an exact count of 0 and a [*ClashError]. If ctx or the
// timeout ends the search, the error is the context's and the result holds
// what was found until then.
func (s *Solver) Count(ctx context.Context, p Puzzle, limit uint64) (Result, error) {
	w := s.workspace()
	q := query{limit: limit, progress: s.progress}
	// Solving and checking end at the first luck, and a backend that picks its own
	// branches and learns from its failures has more of that than one held to a part.
	// Threads that pass on what they have learned do gain on a check.
	if limit == 0 || limit > 2 || limit == 2 && p.Shape != nil && s.backend.name.learns(p.Shape) {
		q.threads = s.settings.Threads
	}
	err := s.search(ctx, w.searcher, p, q, &w.result)
	return w.result, err
}

// Solutions yields the solutions of p, each grid valid until the next. If the
// search cannot start or is cut short, the last pair is a nil grid and the
// error, as for [Solver.Count]. The loop's body may use s.
func (s *Solver) Solutions(ctx context.Context, p Puzzle) iter.Seq2[Grid, error] {
	return func(yield func(Grid, error) bool) {
		if s.backend.countsOnly {
			yield(nil, fmt.Errorf("%w: backend %s only counts, and lists no solutions", ErrUnsupported, s.backend.name))
			return
		}
		wanted := true
		visit := func(solution Grid) bool {
			wanted = yield(solution, nil)
			return wanted
		}
		w := s.workspace()
		s.idle = nil
		err := s.search(ctx, w.searcher, p, query{visit: visit}, &w.result)
		if s.idle = w; err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Steps is like Count with a limit of 1, and also returns the placements that
// lead from the clues to the solution, in order. The exact-cover backends, GAC
// and the FC family keep that path; [Auto] uses one of them.
func (s *Solver) Steps(ctx context.Context, p Puzzle) ([]Step, Result, error) {
	if !s.backend.givesSteps {
		return nil, Result{}, fmt.Errorf("%w: backend %s keeps no solution path; use dlx, fc or gac", ErrUnsupported, s.backend.name)
	}
	var steps []Step
	w := s.workspace()
	err := s.search(ctx, w.searcher, p, query{limit: 1, steps: &steps}, &w.result)
	return steps, w.result, err
}

// Stats returns the work of the latest Count, Solutions or Steps.
func (s *Solver) Stats() Stats { return s.workspace().result.Stats }

func (s *Solver) search(ctx context.Context, searcher searcher, p Puzzle, q query, r *Result) error {
	*r = Result{Solution: r.Solution[:0]}
	if err := p.checkForm(); err != nil {
		return err
	}
	if err := s.backend.checkShape(p.Shape); err != nil {
		return err
	}
	if clash := p.Shape.findClash(p.Clues); clash != nil {
		r.Exact = true
		return clash
	}
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	if q.threads > 1 && !s.backend.ownThreads {
		return s.workspace().team.count(ctx, s.backend.name, p, q, r)
	}
	return searcher.search(ctx, p, q, r)
}

func (s *Solver) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.settings.Timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, s.settings.Timeout)
}
