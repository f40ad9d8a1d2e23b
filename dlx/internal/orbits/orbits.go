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
	kinds   []int32     // per edge: the first that root does not tell from it
	likely  []candidate // by their kinds
	leaders []int32     // per edge: a forest of those that symmetries have joined
	counted []int32     // per edge: the latest count that met it
	count   int32
}

// New returns a finder for m.
func New(m *engine.Matrix) *Finder { return &Finder{graph: graph{sets: sets.New(m)}} }

// SetupWork is roughly the nanoseconds that it takes to see that a problem has no symmetry.
func SetupWork(m *engine.Matrix) int64 { return 2 * sets.SetupWork(m) }

// mostMisses is the searches for a symmetry that may fail, for one item and then for so many items.
const mostMisses = 3

// Load readies f for a checked prefix, and reports whether what is left looks symmetric.
// The work is told to spend, which returns false to stop.
func (f *Finder) Load(taken, excluded []cover.Option, spend func(work int) bool) bool {
	f.spend, f.stopped, f.likely = spend, false, nil
	if !f.sets.Load(taken, excluded) || !f.sets.Force() {
		return false
	}
	f.build()
	f.root = f.refine(slices.Clone(f.labels))
	// Symmetries of a few options here and there save little, and take long to go through.
	if kinds := f.findKinds(); 4*kinds <= 3*len(f.kinds) {
		f.leaders, f.counted, f.count = append(f.leaders[:0], f.twins...), make([]int32, len(f.kinds)), 0
		f.likely = f.candidates(func(edge int32) int32 { return f.kinds[edge] })
	}
	return len(f.likely) > 0
}

// Find returns the orbits of an item to branch on, or nil if it finds no symmetry that helps.
func (f *Finder) Find() []Orbit {
	for _, c := range f.likely[:min(len(f.likely), mostMisses)] {
		f.join(c.item)
		if found := f.candidates(f.leader); len(found) > 0 && !f.stopped {
			return f.orbits(found[0].item)
		}
	}
	return nil
}

// findKinds returns their number.
func (f *Finder) findKinds() (n int) {
	if f.kinds = append(f.kinds[:0], f.twins...); len(f.sizes) < len(f.root) {
		firsts := make(map[uint64]int32, len(f.kinds))
		for edge := range slices.Backward(f.kinds) {
			firsts[f.hashOf(f.root, int32(edge))] = int32(edge)
		}
		for edge := range f.kinds {
			f.kinds[edge] = firsts[f.hashOf(f.root, int32(edge))]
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

// candidates returns the items that are worth branching on, the best first. Few
// branches matter, and so does the share of the search that is left.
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
	all = slices.DeleteFunc(all, func(c candidate) bool { return c.classes > 2*fewest })
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Compare(float64(a.classes)*float64(a.classes)/float64(a.size), float64(b.classes)*float64(b.classes)/float64(b.size))
	})
	return all
}

// join looks for symmetries that map the options of an item to the first one of their kind.
func (f *Finder) join(item int32) {
	firsts, misses := map[int32]int32{}, 0
	for _, option := range f.sets.AppendOptions(nil, item) {
		edge := f.edgeOf[option]
		switch first, met := firsts[f.kinds[edge]]; {
		case !met:
			firsts[f.kinds[edge]] = edge
		case f.leader(first) == f.leader(edge):
		case f.mapsTo(first, edge):
			for from, to := range f.images {
				f.leaders[f.leader(int32(from))] = f.leader(to)
			}
		default:
			if misses++; misses == mostMisses {
				return
			}
		}
	}
}

func (f *Finder) leader(edge int32) int32 {
	for f.leaders[edge] != edge {
		f.leaders[edge] = f.leaders[f.leaders[edge]]
		edge = f.leaders[edge]
	}
	return edge
}

func (f *Finder) orbits(item int32) (orbits []Orbit) {
	places := map[int32]int{}
	for _, option := range f.sets.AppendOptions(nil, item) {
		leader := f.leader(f.edgeOf[option])
		if _, met := places[leader]; !met {
			places[leader], orbits = len(orbits), append(orbits, Orbit{Option: f.sets.Origins[option]})
		}
		orbits[places[leader]].Size++
	}
	return orbits
}
