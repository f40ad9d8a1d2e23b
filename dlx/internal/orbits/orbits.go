// Package orbits finds symmetries of what is left of a problem, so that a search
// may try just one of the options that they map to each other (Ostrowski et al.,
// Orbital branching, Mathematical Programming, 2011).
//
// An item that is wanted once has each solution in exactly one of its options. If a
// symmetry maps one of those to another, the two are in as many solutions. On an empty
// board the X pentomino has 32 places but 8 orbits of 4, so a quarter of the search will do.
//
// Hashes only suggest a symmetry, and each is then checked in full. One that is missed costs time and nothing else.
package orbits

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// A Branch keeps an item to one option from each of some orbits.
type Branch struct {
	Decisions []cover.Decision
	Orbits    int
	Weight    uint64 // the size of each orbit
	// Rigid is true if the decisions leave too little symmetry to look for.
	Rigid bool
}

// A Finder holds the scratch state for one matrix.
type Finder struct {
	// Saving is how many times smaller the symmetries may make the search, as far as
	// the latest call of Find has come. It is 0 without a sign of any.
	Saving float64

	graph
	matcher
	root    coloring
	kinds   []int32 // per edge: its class
	leaders forest  // of the edges that symmetries have joined
	misses  int
	counted []int32 // per class of edges: the latest count that met it
	count   int32
}

// New returns a finder for m.
func New(m *engine.Matrix) *Finder { return &Finder{graph: graph{sets: sets.New(m)}} }

// SetupWork is roughly the nanoseconds that it takes to see that a problem has no symmetry.
func SetupWork(m *engine.Matrix) int64 { return 2 * sets.SetupWork(m) }

// mostMisses is the searches for a symmetry that may find nothing new, and wrongTries the wrong turns in each.
const mostMisses, wrongTries = 12, 6

// Find returns branches that stand for all the solutions of a checked prefix. It returns
// nil if it finds no symmetry that helps, or once spend returns false.
func (f *Finder) Find(taken, excluded []cover.Option, spend func(work int) bool) []Branch {
	f.spend, f.stopped, f.Saving = spend, false, 0
	if !f.sets.Load(taken, excluded) || !f.sets.Force() {
		return nil
	}
	f.build()
	if f.root = f.refine(slices.Clone(f.labels)); f.isRigid(f.root) {
		return nil
	}
	f.leaders, f.counted, f.count = append(f.leaders[:0], f.twins...), make([]int32, len(f.classes.hashes)), 0
	f.images = sets.Resize(f.images, len(f.kinds))
	hope, ok := f.bestItem(func(edge int32) int32 { return f.kinds[edge] })
	if !ok {
		return nil
	}
	f.Saving = hope.saving()
	best, ok := f.search(hope)
	if !ok || f.stopped {
		return nil
	}
	f.Saving = best.saving()
	return f.branches(f.orbits(best.item))
}

// search singles out one row after another. At each step it looks for symmetries that keep the earlier
// rows in place, and move this one. Together those generate them all, but it stops at what it can hope for.
func (f *Finder) search(hope candidate) (best candidate, ok bool) {
	f.misses = 0
	for c := f.root; f.misses < mostMisses && !f.stopped; {
		class := f.smallestClass(c)
		if class == nil {
			break
		}
		finer := f.singleOut(c, class[0])
		if f.move(c, finer, class) {
			if best, ok = f.bestItem(f.leaders.of); ok && best.cost() <= hope.cost() {
				break
			}
		}
		c = finer
	}
	return best, ok
}

// move looks for symmetries of c that take the first row of a class to the others. finer has
// that row singled out. It reports whether it has joined any orbits of edges.
func (f *Finder) move(c, finer coloring, class []int32) (joined bool) {
	places, limit := newForest(len(c)), f.misses+mostMisses/3
	for _, row := range class[1:] {
		if places.of(row) == places.of(class[0]) || f.misses >= limit {
			continue
		}
		f.tries = wrongTries
		if to := f.match(finer, f.singleOut(c, row)); to != nil && places.join(to) && f.leaders.join(f.images) {
			joined = true
		} else {
			f.misses++
		}
	}
	return joined
}

// isRigid sets the kinds of the edges, and reports whether c tells most of them apart.
// Symmetries of a few options here and there save little, and take long to go through.
func (f *Finder) isRigid(c coloring) bool {
	f.kinds = sets.Resize(f.kinds, len(f.twins))
	f.classes.reset(len(f.kinds))
	for edge := range f.kinds {
		f.kinds[edge] = f.classes.add(c.hashOf(f.rowsOf(int32(edge))))
	}
	f.pay(len(f.rows))
	return 4*f.classes.n > 3*len(f.kinds)
}

// A candidate is an item whose options fall into fewer classes.
type candidate struct {
	item          int32
	classes, size int
}

func (c candidate) saving() float64 { return float64(c.size) / float64(c.classes) }

// cost grows with the branches, and with the share of the search that they leave.
func (c candidate) cost() float64 { return float64(c.classes) / c.saving() }

// leastSaving is what it takes to repay starting afresh.
const leastSaving = 1.4

// bestItem returns the candidate with the least cost, if there is one.
func (f *Finder) bestItem(classOf func(edge int32) int32) (best candidate, ok bool) {
	for i, it := range f.sets.Items[:f.sets.Matrix.NumPrimary] {
		if it.Need() != 1 || it.Room != 1 {
			continue
		}
		c := candidate{item: int32(i), size: int(it.Size())}
		f.count++
		for _, entry := range f.sets.Live(c.item) {
			if class := classOf(f.edgeOf[f.sets.Entries[entry].Option]); f.counted[class] != f.count {
				f.counted[class] = f.count
				c.classes++
			}
		}
		if c.saving() > leastSaving && (!ok || c.cost() < best.cost()) {
			best, ok = c, true
		}
	}
	f.pay(len(f.rows))
	return best, ok
}

func (f *Finder) orbits(item int32) (orbits [][]sets.Option) {
	places := map[int32]int{}
	for _, option := range f.sets.AppendOptions(nil, item) {
		leader := f.leaders.of(f.edgeOf[option])
		if _, met := places[leader]; !met {
			places[leader], orbits = len(orbits), append(orbits, nil)
		}
		orbits[places[leader]] = append(orbits[places[leader]], option)
	}
	return orbits
}

// branches takes the first option of each orbit. But if those of the largest orbits leave no symmetry, they share a
// branch that only excludes the item's other options. Its search is then free to begin at a better item.
func (f *Finder) branches(orbits [][]sets.Option) (all []Branch) {
	largest := slices.MaxFunc(orbits, func(a, b []sets.Option) int { return len(a) - len(b) })
	shared := Branch{Weight: uint64(len(largest)), Rigid: f.isRigid(f.singleOut(f.root, f.rowsOf(f.edgeOf[largest[0]])...))}
	for _, orbit := range orbits {
		if shared.Rigid && len(orbit) == len(largest) {
			shared.Orbits, orbit = shared.Orbits+1, orbit[1:]
		} else {
			all = append(all, Branch{Decisions: []cover.Decision{cover.Take(f.sets.Origins[orbit[0]])}, Orbits: 1, Weight: uint64(len(orbit))})
		}
		for _, option := range orbit {
			shared.Decisions = append(shared.Decisions, cover.Exclude(f.sets.Origins[option]))
		}
	}
	if shared.Rigid {
		all = slices.Insert(all, 0, shared)
	}
	return all
}
