package generate

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/sudoku"
)

// A localSearch improves a pool of unique puzzles: first by fewer clues, until
// they are within the range; then by a rating nearer to its range; and then, if
// asked, by hardness. A step drops an orbit of clues from a member, and
// offers the pool every way to make it unique again with one orbit.
type localSearch struct {
	*Generator
	random      *rand.Rand
	thinner     *thinner
	samplesLeft int   // of those that first fill the pool
	err         error // that has ended the search

	pool      []*member // the best first
	seen      map[string]bool
	nextOrbit int // the first to try in the next step

	leastShortfall int
	stalled        int     // steps since that last changed
	nearest        *member // the best of the pools that were given up
}

// A member is a puzzle of the pool.
type member struct {
	clues     sudoku.Grid
	excess    int // clues above the range
	shortfall int // tenths of ER below the range, or tooHard; 0 while there is an excess
	hardness  float64
	untried   []orbit // those that no step has dropped yet
}

func (m *member) meetsRequest() bool { return m.excess == 0 && m.shortfall == 0 }

func compareMembers(a, b *member) int {
	return cmp.Or(cmp.Compare(a.excess, b.excess), cmp.Compare(a.shortfall, b.shortfall), cmp.Compare(b.hardness, a.hardness))
}

// searchHard returns the best of a few searches, as many settle on a family that leads nowhere.
func (g *Generator) searchHard(ctx context.Context, index uint64) (*member, error) {
	finalists := make([]*member, hardSearches)
	for i := range finalists {
		var err error
		if finalists[i], err = g.newSearch(0, index*hardSearches+uint64(i)).finish(ctx); err != nil {
			return nil, err
		}
	}
	return g.hardest(finalists, index), nil
}

// hardest measures afresh, because the score that won a search owes much to luck.
func (g *Generator) hardest(finalists []*member, stream uint64) *member {
	const measurements = 8
	random := newRandom(g.settings.Seed, judging, stream)
	for _, m := range finalists {
		m.hardness = 1
		for range measurements {
			m.hardness *= g.meter.measure(random, m.clues, 0)
		}
	}
	return slices.MinFunc(finalists, compareMembers)
}

// newSearch returns a search on one stream of random numbers. Those that are under way at once differ in their slot.
func (g *Generator) newSearch(slot int, stream uint64) *localSearch {
	if slot == len(g.thinners) {
		g.thinners = append(g.thinners, new(thinner))
	}
	random := newRandom(g.settings.Seed, g.settings.Ratings.purpose(), stream)
	return &localSearch{Generator: g, random: random, thinner: g.thinners[slot], samplesLeft: scaleOf(g.settings.Shape).poolSize}
}

// finish spends the budget, and returns the best puzzle.
func (s *localSearch) finish(ctx context.Context) (*member, error) {
	if s.err != nil {
		return nil, s.err
	}
	if err := s.sample(ctx, s.samplesLeft); err != nil {
		return nil, err
	}
	if err := s.improve(ctx, s.settings.Effort); err != nil {
		return nil, err
	}
	if s.nearest != nil && compareMembers(s.nearest, s.pool[0]) < 0 {
		return s.nearest, nil
	}
	return s.pool[0], nil
}

// sample offers the pool up to n puzzles from new grids.
func (s *localSearch) sample(ctx context.Context, n int) error {
	for ; n > 0 && !s.done(); n-- {
		grid, err := s.filler.fill(ctx, s.random)
		if err != nil {
			return err
		}
		if err := s.offer(ctx, grid); err != nil {
			return err
		}
	}
	return nil
}

func (s *localSearch) improve(ctx context.Context, steps int) error {
	for ; steps > 0 && !s.done(); steps-- {
		if err := s.step(ctx); err != nil {
			return err
		}
		if s.pool[0].shortfall > 0 {
			if err := s.widen(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// widen brings in new grids, after a step that left the pool short of its rating.
func (s *localSearch) widen(ctx context.Context) error {
	// Left alone, one search in eight for ER 9.2 spent its whole budget on a family at 9.1.
	patience := max(s.settings.Effort/8, 100)
	if s.stalled++; s.pool[0].shortfall != s.leastShortfall {
		s.stalled, s.leastShortfall = 0, s.pool[0].shortfall
	}
	if s.stalled <= patience {
		return s.sample(ctx, s.settings.Ratings.samplesPerStep())
	}
	if s.nearest == nil || compareMembers(s.pool[0], s.nearest) < 0 {
		s.nearest = s.pool[0]
	}
	s.pool, s.seen, s.stalled = nil, nil, 0
	return s.sample(ctx, s.poolSize())
}

func (s *localSearch) poolSize() int { return scaleOf(s.settings.Shape).poolSize }

func (s *localSearch) done() bool {
	return !s.settings.Hard && len(s.pool) > 0 && s.pool[0].meetsRequest()
}

func (s *localSearch) step(ctx context.Context) error {
	parent := s.pool[s.random.IntN(len(s.pool))]
	clues, err := s.loosen(ctx, parent)
	if err != nil {
		return err
	}
	children, err := s.completer.completions(ctx, clues, &s.nextOrbit)
	if err != nil {
		return err
	}
	// A puzzle that is far from minimal has many, and they are all alike.
	const maxChildren = 16
	children = slices.DeleteFunc(children, func(child sudoku.Grid) bool { return slices.Equal(child, parent.clues) })
	shuffle(s.random, children)
	for _, child := range children[:min(len(children), maxChildren)] {
		if err := s.offer(ctx, child); err != nil {
			return err
		}
	}
	return nil
}

// loosen returns the clues of a member less an orbit. If all its
// orbits have been tried, it goes further afield: it drops two and adds one.
func (s *localSearch) loosen(ctx context.Context, m *member) (sudoku.Grid, error) {
	clues := slices.Clone(m.clues)
	if len(m.untried) > 0 {
		m.untried[0].erase(clues)
		m.untried = m.untried[1:]
		return clues, nil
	}
	given := s.shuffledOrbits(nil, clues)
	for _, o := range given[:min(2, len(given))] {
		o.erase(clues)
	}
	return clues, s.completer.addAtRandom(ctx, s.random, clues)
}

// offer thins a unique puzzle, and adds it to the pool if it is new and good enough.
func (s *localSearch) offer(ctx context.Context, clues sudoku.Grid) error {
	if !s.isPromising(clues) {
		return nil
	}
	s.startThinning(clues)
	return s.admit(ctx)
}

// draw starts to thin a new grid.
func (s *localSearch) draw(ctx context.Context) error {
	grid, err := s.filler.fill(ctx, s.random)
	if err == nil {
		s.startThinning(grid)
	}
	return err
}

func (s *localSearch) startThinning(clues sudoku.Grid) {
	orbits := s.shuffledOrbits(s.thinner.orbits, clues)
	s.thinner.start(s.filler.unitTable, sudoku.Puzzle{Shape: s.settings.Shape, Clues: clues}, orbits, s.settings.MinClues)
}

// shuffledOrbits returns the orbits of the clues in a random order, in the memory of spare.
func (s *localSearch) shuffledOrbits(spare []orbit, clues sudoku.Grid) []orbit {
	orbits := slices.DeleteFunc(append(spare[:0], s.orbits...), func(o orbit) bool { return !o.isGiven(clues) })
	shuffle(s.random, orbits)
	return orbits
}

// admit is the rest of offer, once the thinner has started.
func (s *localSearch) admit(ctx context.Context) error {
	p, err := s.thinner.finish(ctx, s.solver)
	if err != nil {
		return err
	}
	clues := p.Clues
	m := &member{clues: clues, excess: max(countClues(clues)-s.settings.MaxClues, 0)}
	if m.excess == 0 && !s.settings.Hard && !s.settings.Ratings.wanted() {
		s.pool = slices.Insert(s.pool, 0, m) // it ends the search
		return nil
	}
	if m.excess == 0 && s.settings.Hard {
		if m.hardness = s.meter.measure(s.random, clues, s.bar()); m.hardness < s.bar() {
			return nil
		}
	}
	if !s.isNew(clues) {
		return nil
	}
	if m.excess == 0 {
		if m.shortfall, err = s.shortfall(ctx, clues); err != nil {
			return err
		}
	}
	// A newcomer goes before its equals, so that the search drifts over a plateau.
	if place, _ := slices.BinarySearchFunc(s.pool, m, compareMembers); place < s.poolSize() {
		m.untried = s.shuffledOrbits(nil, clues)
		s.pool = slices.Insert(s.pool[:min(len(s.pool), s.poolSize()-1)], place, m)
	}
	if s.bar() > 0 {
		s.pool = s.pool[:hardPoolSize]
	}
	return nil
}

// isPromising spares the thinning of the many puzzles that are far easier than the pool's last.
func (s *localSearch) isPromising(clues sudoku.Grid) bool {
	if countClues(clues) < s.settings.MinClues {
		return false
	}
	const gainFromThinning = 2
	least := s.bar() / gainFromThinning
	return least == 0 || s.meter.measure(s.random, clues, least) >= least
}

const (
	hardSearches = 3 // for each puzzle
	// hardPoolSize is that of a pool which meets the request and seeks hardness. A larger one climbs too slowly.
	hardPoolSize = 4
)

// bar returns the hardness that it takes to enter the pool.
func (s *localSearch) bar() float64 {
	if len(s.pool) < hardPoolSize || !s.pool[hardPoolSize-1].meetsRequest() {
		return 0
	}
	return s.pool[hardPoolSize-1].hardness
}

// isNew remembers a puzzle, and reports whether it or, if classic, an equivalent one was not seen before.
func (s *localSearch) isNew(clues sudoku.Grid) bool {
	const maxSeen = 1 << 18
	if s.settings.Shape == sudoku.Classic() {
		clues = canonicalForm(clues, false)
	}
	key := clues.String()
	if s.seen[key] {
		return false
	}
	if s.seen == nil || len(s.seen) == maxSeen {
		s.seen = map[string]bool{}
		for _, m := range s.pool {
			s.isNew(m.clues)
		}
	}
	s.seen[key] = true
	return true
}
