package sudoku

import (
	"bytes"
	"context"
	"slices"
	"unsafe"

	"example.com/exactcover/cover"
	"example.com/exactcover/sudoku/internal/lanes"
)

const classicCells = 81

// lanesPollNodes is the work of the lanes between polls, in nodes of the bitboard that take as long.
const lanesPollNodes = 512

// A simdSearcher runs the SIMD backends.
type simdSearcher struct {
	solver *lanes.Solver
	rescue rescue
	jobs   []lanes.Job
	owners []*Outcome // of each job
}

func simdBackend(name Backend, tier lanes.Tier, description string) backendInfo {
	return backendInfo{
		name:        name,
		description: description,
		classicOnly: true,
		unavailable: tier.Available,
		newSearcher: func() searcher { return &simdSearcher{solver: lanes.New(tier)} },
	}
}

// hasLanes reports whether b gives classic puzzles to a simdSearcher on this CPU.
func (b Backend) hasLanes() bool {
	return slices.Contains([]Backend{"", Auto, SIMD, SIMDAVX2, SIMDAVX512, SIMDNEON}, b) && lanes.Best().Available() == nil
}

func (s *simdSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	var visit func(*[classicCells]byte) bool
	if q.visit != nil {
		visit = func(solution *[classicCells]byte) bool {
			return q.visit((*[classicCells]Value)(unsafe.Pointer(solution))[:])
		}
	}
	var job lanes.Job
	prepareJob(&job, &p, r)
	s.rescue.start(p, q)
	defer s.rescue.stop()
	s.solver.Spread(&job, q.limit, visit, func() bool { return ctx.Err() != nil || !s.rescue.spend(lanesPollNodes, job.Count) })
	reportJob(&job, r)
	if job.Status != lanes.Unfinished {
		return nil
	}
	return s.rescue.finish(ctx, r)
}

func (s *simdSearcher) searchBatch(ctx context.Context, puzzles []Puzzle, limit uint64, outcomes []Outcome) {
	if cap(s.jobs) < len(puzzles) {
		s.jobs, s.owners = make([]lanes.Job, len(puzzles)), make([]*Outcome, len(puzzles))
	}
	jobs, owners, n := s.jobs[:len(puzzles)], s.owners[:len(puzzles)], 0
	for i := range puzzles {
		p, outcome := &puzzles[i], &outcomes[i]
		outcome.Err = errPending
		if p.Shape == classic && len(p.Clues) == classicCells && (p.Marks == nil || len(p.Marks) == classicCells) {
			prepareJob(&jobs[n], p, &outcome.Result)
			owners[n] = outcome
			n++
		}
	}
	s.solver.Batch(ctx, jobs[:n], limit)
	for i, outcome := range owners[:n] {
		if job := &jobs[i]; job.Status != lanes.Unfinished {
			reportJob(job, &outcome.Result)
			outcome.Err = nil
		}
	}
	clear(jobs[:n]) // the puzzles are the caller's
}

// bytesOf returns the memory of a classic grid, whose values are bytes.
func bytesOf(grid Grid) *[classicCells]byte {
	return (*[classicCells]byte)(unsafe.Pointer((*[classicCells]Value)(grid)))
}

// countBlanks counts those of a classic grid, many at a time.
func countBlanks(grid Grid) int { return bytes.Count(bytesOf(grid)[:], []byte{byte(Blank)}) }

// prepareJob points job at the memory of a classic puzzle and of its result.
func prepareJob(job *lanes.Job, p *Puzzle, r *Result) {
	if cap(r.Solution) < classicCells {
		r.Solution = make(Grid, 0, classicCells)
	}
	job.Clues, job.Solution = bytesOf(p.Clues), bytesOf(r.Solution[:classicCells])
	if p.Marks != nil {
		job.Marks = (*[classicCells]uint64)(unsafe.Pointer((*[classicCells]ValueSet)(p.Marks)))
	}
}

func reportJob(job *lanes.Job, r *Result) {
	r.Count = cover.CountOf(job.Count)
	r.Exact = job.Status == lanes.Exhausted
	r.Solution = r.Solution[:classicCells*min(job.Count, 1)]
	r.Stats = Stats{Guesses: job.Guesses, Nodes: job.Nodes}
}
