package sudoku

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"example.com/exactcover/cover"
)

// mostTallied is how many classic solutions auto tallies one by one. That takes about as
// long as the few hundred counts by bands that would otherwise be needed.
const mostTallied = 5_000_000

// Candidates returns, for each cell of p, the values that it has in at least one
// solution. Without a solution they are all empty. The errors are those of
// [Solver.Count], and come with no candidates. The timeout bounds the whole call.
func (s *Solver) Candidates(ctx context.Context, p Puzzle) ([]ValueSet, error) {
	if err := p.checkForm(); err != nil {
		return nil, err
	}
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	found := make([]ValueSet, len(p.Clues))
	if s.backend.countsOnly {
		counts, err := s.CandidateCounts(ctx, p)
		return counts.Candidates(), err
	}
	if s.backend.name.learns(p.Shape) {
		return s.searchForCandidates(ctx, p)
	}
	w, spent := s.workspace(), Stats{}
	defer func() { w.result.Stats = spent }()
	note := func(solution Grid) {
		for cell, v := range solution {
			found[cell] |= SetOf(v)
		}
	}
	search := func(p Puzzle, q query) error {
		err := s.search(ctx, w.searcher, p, q, &w.result)
		spent = spent.plus(w.result.Stats)
		return err
	}
	// To list this many solutions costs less than a search for each candidate.
	left := 1000
	err := search(p, query{visit: func(solution Grid) bool {
		note(solution)
		left--
		return left > 0
	}})
	if err != nil {
		return nil, err
	} else if left > 0 {
		return found, nil
	}

	// Ask for a solution that is new in one cell, until there is none.
	narrowed := p.withMarks()
	for cell := range found {
		for {
			if narrowed.Marks[cell] &^= found[cell]; narrowed.Marks[cell] == 0 {
				break
			}
			if err := search(narrowed, query{limit: 1}); err != nil {
				return nil, err
			} else if w.result.Count.Is(0) {
				break
			}
			note(w.result.Solution)
		}
		narrowed.Marks[cell] = found[cell]
		s.reportCells(cell+1, len(found), cover.Count{})
	}
	return found, nil
}

// searchForCandidates makes one search, which passes over the solutions that show nothing new.
// A search for each candidate would prove the same dead ends again and again.
func (s *Solver) searchForCandidates(ctx context.Context, p Puzzle) ([]ValueSet, error) {
	w, listed := s.workspace(), uint64(0)
	found, wanted := make([]ValueSet, len(p.Clues)), slices.Repeat([]uint64{uint64(p.Shape.AllValues())}, len(p.Clues))
	err := s.search(ctx, w.searcher, p, query{wanted: wanted, visit: func(solution Grid) bool {
		for cell, v := range solution {
			found[cell] |= SetOf(v)
			wanted[cell] &^= uint64(SetOf(v))
		}
		if listed++; s.progress != nil {
			s.progress(Progress{Count: cover.CountOf(listed)})
		}
		return true
	}}, &w.result)
	if err != nil {
		return nil, err
	}
	return found, nil
}

// CandidateCounts has, for each cell and then for each value from 1 up, the
// number of solutions in which the cell has that value.
type CandidateCounts [][]cover.Count

// Solutions returns the number of solutions, which is the sum for any one cell.
func (c CandidateCounts) Solutions() (sum cover.Count) {
	for _, count := range slices.Concat(c[:min(len(c), 1)]...) {
		sum = sum.Add(count)
	}
	return sum
}

// Candidates returns, for each cell, the values whose count is not 0.
func (c CandidateCounts) Candidates() (candidates []ValueSet) {
	for _, counts := range c {
		var values ValueSet
		for i, count := range counts {
			if !count.Is(0) {
				values |= SetOf(Value(i + 1))
			}
		}
		candidates = append(candidates, values)
	}
	return candidates
}

// CandidateCounts is like [Solver.Candidates], and counts each candidate's solutions
// exactly. Like [Solver.Count], [Auto] and [Bands] need not list them for that.
func (s *Solver) CandidateCounts(ctx context.Context, p Puzzle) (CandidateCounts, error) {
	if err := p.checkForm(); err != nil {
		return nil, err
	}
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	if s.backend.countsOnly {
		return s.countEachCandidate(ctx, p)
	}
	if s.backend.name == Auto && !p.Shape.HasRules() {
		w, most, count := s.workspace(), uint64(listFirst), s.countPerOption
		if p.Shape == classic {
			most, count = mostTallied, s.countEachCandidate
		}
		if err := s.search(ctx, w.searcher, p, query{limit: most}, &w.result); err != nil {
			return nil, err
		} else if !w.result.Exact {
			return count(ctx, p)
		}
	}
	return s.tally(ctx, p)
}

// tally adds up the solutions as they are listed.
func (s *Solver) tally(ctx context.Context, p Puzzle) (CandidateCounts, error) {
	size, w := p.Shape.size, s.workspace()
	tallies, listed := make([]uint64, len(p.Clues)*size), uint64(0)
	var tooMany error
	err := s.search(ctx, w.searcher, p, query{visit: func(solution Grid) bool {
		for cell, v := range solution {
			tallies[cell*size+int(v-1)]++
		}
		if listed++; listed%listFirst == 0 && s.progress != nil {
			s.progress(Progress{Count: cover.CountOf(listed)})
		}
		if listed == suspiciouslyMany {
			tooMany = p.checkListable(ctx)
		}
		return tooMany == nil
	}}, &w.result)
	if err = cmp.Or(err, tooMany); err != nil {
		return nil, err
	}
	counts := make([]cover.Count, len(tallies))
	for i, n := range tallies {
		counts[i] = cover.CountOf(n)
	}
	return slices.Collect(slices.Chunk(counts, size)), nil
}

// A listing that has come to suspiciouslyMany solutions is refused if it would go on to over
// mostListed, which takes days.
const suspiciouslyMany, mostListed = 500_000, 1e11

func (p Puzzle) checkListable(ctx context.Context) error {
	estimate, err := p.probe(ctx, 0)
	if err != nil || estimate.Low <= mostListed && estimate.Mean <= 1000*mostListed {
		return nil
	}
	return fmt.Errorf("%w: there are about %.2g, and at most %g can be listed", ErrTooMany, estimate.Mean, mostListed)
}

// ErrTooMany is wrapped by the error about a puzzle whose solutions could never be listed. It wraps [ErrUnsupported].
var ErrTooMany = fmt.Errorf("%w number of solutions", ErrUnsupported)

// countPerOption leaves the work to package dlx, which may do it by a sweep.
func (s *Solver) countPerOption(ctx context.Context, p Puzzle) (CandidateCounts, error) {
	var c coverSearcher
	if err := c.prepare(p, query{threads: s.settings.Threads, progress: s.progress}); err != nil {
		return nil, err
	}
	found, err := c.solver.CountPerOption(ctx, c.prefix...)
	if err != nil {
		return nil, err
	}
	return slices.Collect(slices.Chunk(found.Counts, p.Shape.size)), nil
}

// countEachCandidate counts p with each value put in each cell, and spares two
// kinds of count. Values that the same cells may hold have the same counts, and
// the last of a cell's counts follows from the total.
func (s *Solver) countEachCandidate(ctx context.Context, p Puzzle) (CandidateCounts, error) {
	w := s.workspace()
	spent := w.result.Stats
	defer func() { w.result.Stats = spent }()
	count := func(p Puzzle) (cover.Count, error) {
		err := s.search(ctx, w.searcher, p, query{threads: s.settings.Threads}, &w.result)
		spent = spent.plus(w.result.Stats)
		return w.result.Count, err
	}
	total, err := count(p)
	if err != nil {
		return nil, err
	}
	narrowed, alike := p.withMarks(), p.likeValues()
	counts := make(CandidateCounts, len(p.Clues))
	for cell, allowed := range narrowed.Marks {
		counts[cell] = make([]cover.Count, p.Shape.size)
		left := total.Big()
		for values := allowed; values != 0 && left.Sign() > 0; {
			class, each := alike[values.least()], cover.Count{}
			size := big.NewInt(int64(class.Len()))
			narrowed.Marks[cell] = SetOf(values.least())
			if values &^= class; values == 0 {
				each = cover.CountOfBig(new(big.Int).Div(left, size))
			} else if each, err = count(narrowed); err != nil {
				return nil, err
			}
			left.Sub(left, size.Mul(size, each.Big()))
			for v := range class.All() {
				counts[cell][v-1] = each
			}
		}
		narrowed.Marks[cell] = allowed
		s.reportCells(cell+1, len(counts), total)
	}
	return counts, nil
}

func (s *Solver) reportCells(done, cells int, count cover.Count) {
	if s.progress != nil {
		s.progress(Progress{count, float64(done) / float64(cells)})
	}
}

// withMarks returns p with marks of its own, which say all that a cell's clue and marks allow.
func (p Puzzle) withMarks() Puzzle {
	marks := make([]ValueSet, len(p.Clues))
	for cell := range marks {
		marks[cell] = p.Allowed(Cell(cell))
	}
	p.Marks = marks
	return p
}
