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
	"cmp"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// An Orbit is an option, and the number of its item's options that it stands for.
type Orbit struct {
	Option cover.Option
	Size   uint64
}

// A Finder holds the scratch state for one matrix.
type Finder struct {
	graph
	matcher
	root    coloring
	kinds   []int32 // per edge: the first that root does not tell from it
	leaders forest  // of the edges that symmetries have joined
	misses  int
	counted []int32 // per edge: the latest count that met it
	count   int32
}

// New returns a finder for m.
func New(m *engine.Matrix) *Finder { return &Finder{graph: graph{sets: sets.New(m)}} }

// SetupWork is roughly the nanoseconds that it takes to see that a problem has no symmetry.
func SetupWork(m *engine.Matrix) int64 { return 2 * sets.SetupWork(m) }

// mostMisses is the searches for a symmetry that may find nothing new, and wrongTries the wrong turns in each.
const mostMisses, wrongTries = 12, 6

// Find returns the orbits of an item to branch on, after a checked prefix. It returns
// nil if it finds no symmetry that helps, or once spend returns false.
func (f *Finder) Find(taken, excluded []cover.Option, spend func(work int) bool) []Orbit {
	f.spend, f.stopped = spend, false
	if !f.sets.Load(taken, excluded) || !f.sets.Force() {
		return nil
	}
	f.build()
	f.root = f.refine(slices.Clone(f.labels))
	// Symmetries of a few options here and there save little, and take long to go through.
	if kinds := f.findKinds(); 4*kinds > 3*len(f.kinds) {
		return nil
	}
	f.leaders, f.counted, f.count = append(f.leaders[:0], f.twins...), make([]int32, len(f.kinds)), 0
	f.images = sets.Resize(f.images, len(f.kinds))
	if likely := f.candidates(func(edge int32) int32 { return f.kinds[edge] }); len(likely) > 0 {
		return f.search(likely[0])
	}
	return nil
}

// search singles out one row after another. At each step it looks for symmetries that keep the earlier
// rows in place, and move this one. Together those generate them all, but it stops at what it can hope for.
func (f *Finder) search(hope candidate) []Orbit {
	var found []candidate
	f.misses = 0
	for c := f.root; f.misses < mostMisses && !f.stopped; {
		class := f.smallestClass(c)
		if class == nil {
			break
		}
		finer := f.singleOut(c, class[0])
		if f.move(c, finer, class) {
			if found = f.candidates(f.leaders.of); len(found) > 0 && found[0].cost() <= hope.cost() {
				break
			}
		}
		c = finer
	}
	if len(found) == 0 || f.stopped {
		return nil
	}
	return f.orbits(found[0].item)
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

// findKinds returns their number.
func (f *Finder) findKinds() (n int) {
	if f.kinds = append(f.kinds[:0], f.twins...); len(f.sizes) < len(f.root) {
		firsts := make(map[uint64]int32, len(f.kinds))
		for edge := range slices.Backward(f.kinds) {
			firsts[f.root.hashOf(f.rowsOf(int32(edge)))] = int32(edge)
		}
		for edge := range f.kinds {
			f.kinds[edge] = firsts[f.root.hashOf(f.rowsOf(int32(edge)))]
		}
		f.pay(20 * len(f.kinds))
	}
	for edge, kind := range f.kinds {
		if int(kind) == edge {
			n++
		}
	}
	return n
}

// A candidate is an item whose options fall into fewer classes.
type candidate struct {
	item          int32
	classes, size int
}

// cost grows with the branches, and with the share of the search that they leave.
func (c candidate) cost() float64 { return float64(c.classes) * float64(c.classes) / float64(c.size) }

// candidates returns the items that are worth branching on, the best first.
func (f *Finder) candidates(classOf func(edge int32) int32) (all []candidate) {
	fewest := len(f.leaders)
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
		if fewest = min(fewest, c.size); c.classes < c.size {
			all = append(all, c)
		}
	}
	f.pay(len(f.rows))
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.classes > fewest })
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.cost(), b.cost()) })
	return all
}

func (f *Finder) orbits(item int32) (orbits []Orbit) {
	places := map[int32]int{}
	for _, option := range f.sets.AppendOptions(nil, item) {
		leader := f.leaders.of(f.edgeOf[option])
		if _, met := places[leader]; !met {
			places[leader], orbits = len(orbits), append(orbits, Orbit{Option: f.sets.Origins[option]})
		}
		orbits[places[leader]].Size++
	}
	return orbits
}
