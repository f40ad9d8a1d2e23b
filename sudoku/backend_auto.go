package sudoku

import (
	"context"
	"math/big"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/sudoku/internal/gac"
)

const (
	// quickNodes is the bitboard's try at a lone puzzle. Most puzzles take fewer
	// nodes, and so are done before they could have spread over the lanes.
	quickNodes = 8
	// The links get a try of linkPolls, about 15 ms, at grids of up to mostLinked values. A node of
	// theirs costs a third as much as one of cells, and most such puzzles take as many of either.
	linkPolls, mostLinked = 128, 16
	// listFirst is how many solutions a count lists before it looks for a better
	// way. That takes about as long as a count by bands takes to set up.
	listFirst = 10_000
	// solutionCycles is what listing one of many classic solutions costs, in CPU
	// cycles, on a Zen 3 with AVX2.
	solutionCycles = 400
)

// An autoSearcher hands each search to the fastest backend that can do it. The
// choice rests on the puzzle and the query alone, never on their company.
type autoSearcher struct {
	classicBackend      Backend
	classic             searcher // once it is needed
	quick               bitboardLister
	marked              marksSearcher
	small, links, large coverSearcher
	variant             constraintSearcher
	team                team
	try                 metered // of the links
	polls               int     // that are left of it
	// many has the default settings, and so leaves the choice to package dlx, which may count by a sweep.
	many coverSearcher
}

func autoBackend() backendInfo {
	return backendInfo{
		name:        Auto,
		description: "the fastest backend that applies: simd, bitboard or bands for classic 9x9, gac for variants, else bits, dlx or cells",
		takesRules:  true,
		givesSteps:  true,
		ownThreads:  true,
		newSearcher: func() searcher {
			s := &autoSearcher{classicBackend: SIMD, variant: constraintSearcher{method: gac.AllDifferent}}
			s.small.settings, s.links.settings, s.large.settings = plainSettings(dlx.Bits), plainSettings(dlx.Links), plainSettings(dlx.Cells)
			s.try.goOn = func() bool {
				s.polls--
				return s.polls >= 0
			}
			if SIMD.Available() != nil {
				s.classicBackend = Bitboard
			}
			return s
		},
	}
}

func (s *autoSearcher) classicSearcher() searcher {
	if s.classic == nil {
		info, _ := s.classicBackend.info()
		s.classic = info.newSearcher()
	}
	return s.classic
}

func (s *autoSearcher) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	if q.visit != nil || q.limit != 0 && q.limit <= listFirst || !p.Shape.isUnitsOnly() {
		return s.list(ctx, p, q, r)
	}
	first := q
	first.limit = listFirst
	if err := s.list(ctx, p, first, r); err != nil || r.Exact {
		return err
	}
	if p.Shape == classic {
		return s.countClassic(ctx, p, q, r)
	}
	return r.recount(func(r *Result) error { return s.countAsCover(ctx, p, q, r) })
}

// list finds the solutions one by one.
func (s *autoSearcher) list(ctx context.Context, p Puzzle, q query, r *Result) error {
	switch {
	case p.Shape == classic && q.steps == nil:
		return s.listClassic(ctx, p, q, r)
	case p.Shape.HasRules() && q.threads > 1:
		return s.team.count(ctx, GAC, p, q, r)
	case p.Shape.HasRules():
		return s.variant.search(ctx, p, q, r)
	case p.Shape.size < classic.size:
		return s.small.search(ctx, p, q, r)
	case p.Shape.size <= mostLinked && q.visit == nil && q.steps == nil:
		s.try.Context, s.polls = ctx, linkPolls
		if err := s.links.search(&s.try, p, query{limit: q.limit}, r); err == nil {
			return nil
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	// From 9x9 up, a sparse grid can trap an engine that does not learn.
	return r.restart(func() error { return s.large.search(ctx, p, q, r) })
}

// listClassic needs no threads: it either visits, or is over in a millisecond or two.
func (s *autoSearcher) listClassic(ctx context.Context, p Puzzle, q query, r *Result) error {
	if p.isLooselyMarked() {
		return s.marked.search(ctx, p, q, r)
	}
	if s.classicBackend == SIMD && q.visit == nil { // visits cannot be taken back
		if err := ctx.Err(); err != nil || s.quick.list(p, q, r, quickNodes, func(uint64) bool { return false }) {
			return err
		}
	}
	return r.restart(func() error { return s.classicSearcher().search(ctx, p, q, r) })
}

// countClassic counts by bands unless listing looks quicker, as it does when
// pencilmarks rule out many solutions but few of the ways to fill a band.
func (s *autoSearcher) countClassic(ctx context.Context, p Puzzle, q query, r *Result) error {
	plan := planBands(p)
	var listed uint64 // how far to try listing
	if breakEven := plan.Cycles / solutionCycles; plan.Solutions() < breakEven {
		listed = uint64(2 * breakEven) // no further, as the estimate may be far too low
	}
	// A limit below the size of the tables is not worth their memory either.
	if q.limit != 0 && q.limit <= max(listed, uint64(plan.Entries)) {
		listed = q.limit
	}
	if listed > listFirst {
		trial := q
		trial.limit = listed
		err := r.recount(func(r *Result) error { return s.team.count(ctx, s.classicBackend, p, trial, r) })
		if err != nil || r.Exact || listed == q.limit {
			return err
		}
	}
	return r.recount(func(r *Result) error { return countByBands(ctx, plan, q, r) })
}

// countAsCover counts the solutions that have their like values in one order, and multiplies.
func (s *autoSearcher) countAsCover(ctx context.Context, p Puzzle, q query, r *Result) error {
	p, orders := p.withLikeValuesInOrder()
	times := func(n cover.Count) cover.Count { return cover.CountOfBig(new(big.Int).Mul(n.Big(), orders)) }
	part := query{threads: q.threads}
	if q.limit != 0 {
		each, _ := cover.CountOfBig(orders).Uint64()
		part.limit = (q.limit-1)/each + 1
	}
	if q.progress != nil {
		part.progress = func(now Progress) { q.progress(Progress{times(now.Count), now.Fraction}) }
	}
	err := s.many.search(ctx, p, part, r)
	if q.limit != 0 && r.Count.Is(part.limit) {
		r.Count = cover.CountOf(q.limit)
	} else {
		r.Count = times(r.Count)
	}
	return err
}

func (s *autoSearcher) searchBatch(ctx context.Context, puzzles []Puzzle, limit uint64, outcomes []Outcome) {
	for len(puzzles) > 0 {
		n := 0
		for n < len(puzzles) && !puzzles[n].isLooselyMarked() {
			n++
		}
		searchTogether(ctx, s.classicSearcher(), puzzles[:n], limit, outcomes[:n])
		if n < len(puzzles) {
			outcomes[n].Err, n = errPending, n+1
		}
		puzzles, outcomes = puzzles[n:], outcomes[n:]
	}
}

// likeValues returns, for each value, those that the same cells may hold.
// Without variant rules, such values can be exchanged in any solution.
func (p Puzzle) likeValues() []ValueSet {
	alike := slices.Repeat([]ValueSet{p.Shape.AllValues()}, p.Shape.size+1)
	for _, allowed := range p.withMarks().Marks {
		for v := range p.Shape.AllValues().All() {
			if allowed.Has(v) {
				alike[v] &= allowed
			} else {
				alike[v] &^= allowed
			}
		}
	}
	return alike
}

// withLikeValuesInOrder looks for k like values that have just k cells left in some
// unit, and fills those in. It returns how many solutions each one left stands for.
func (p Puzzle) withLikeValuesInOrder() (_ Puzzle, orders *big.Int) {
	p, orders = p.withMarks(), big.NewInt(1)
	for v, class := range p.likeValues() {
		if class.least() != Value(v) {
			continue // each class once
		}
		for _, unit := range p.Shape.units {
			cells := slices.DeleteFunc(slices.Clone(unit), func(c Cell) bool { return p.Marks[c]&class == 0 })
			if len(cells) == class.Len() {
				for i, value := range slices.Collect(class.All()) {
					p.Marks[cells[i]] = SetOf(value)
					orders.Mul(orders, big.NewInt(int64(i+1)))
				}
				break
			}
		}
	}
	return p, orders
}
