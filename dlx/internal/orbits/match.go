package orbits

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/exactcover/dlx/internal/sets"
)

// A coloring gives each row a hash of what is known about it. A symmetry can map a row only to one of its *class*,
// which have the same hash.
type coloring []uint64

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^0x9e3779b97f4a7c15, x^0xbf58476d1ce4e5b9)
	return high ^ low
}

// A matcher is the scratch state for finding one symmetry, by singling out rows and
// refining (McKay and Piperno, Practical graph isomorphism II, 2014).
type matcher struct {
	images  []int32 // per edge, under the symmetry last found
	tries   int     // that are left
	next    coloring
	classes census
}

func (c coloring) hashOf(rows []int32) (sum uint64) {
	for _, row := range rows {
		sum += c[row]
	}
	return mix(sum)
}

// refine has each row take in the hashes of its neighbours, until that splits no class. It changes c.
func (f *Finder) refine(c coloring) coloring {
	f.next = sets.Resize(f.next, len(c))
	for classes := 0; !f.stopped; classes = f.classes.n {
		for row := range c {
			f.next[row], c[row] = c[row], mix(c[row])
		}
		for row, owner := range f.owners {
			f.next[row] += c[owner]
			f.next[owner] += 3 * c[row]
		}
		for edge, next := int32(0), f.next; int(edge) < len(f.twins); edge++ {
			rows := f.rowsOf(edge)
			hash := c.hashOf(rows)
			for _, row := range rows {
				next[row] += hash
			}
		}
		copy(c, f.next)
		if f.measure(c); f.classes.n <= classes || f.classes.n == len(c) {
			break
		}
	}
	return c
}

// measure takes the census of c.
func (f *Finder) measure(c coloring) {
	f.classes.reset(len(c))
	for _, hash := range c {
		f.classes.add(hash)
	}
	f.pay(len(f.rows) + 3*len(c))
}

// singleOut returns a refined copy of c in which some rows stand apart from the rest.
func (f *Finder) singleOut(c coloring, rows ...int32) coloring {
	c = slices.Clone(c)
	for _, row := range rows {
		c[row] = mix(c[row] + 1)
	}
	return f.refine(c)
}

// match returns a symmetry that turns one colouring into another, or nil. It tries the plainest
// permutation, and if that is none, each place for one of the rows that it got wrong.
func (f *Finder) match(left, right coloring) (to []int32) {
	to = pair(left, right)
	if f.pay(30 * len(left)); to == nil || f.stopped {
		return nil
	}
	wrong := f.check(to, f.images)
	if wrong == nil {
		return to
	}
	f.measure(left)
	row := slices.MaxFunc(wrong, func(a, b int32) int { return cmp.Compare(f.classes.size(left[a]), f.classes.size(left[b])) })
	if f.classes.size(left[row]) == 1 {
		return nil
	}
	finer := f.singleOut(left, row)
	for image, hash := range right {
		if hash == left[row] && f.tries > 0 {
			if to = f.match(finer, f.singleOut(right, int32(image))); to != nil {
				return to
			}
			f.tries--
		}
	}
	return nil
}

// pair returns a permutation that turns left into right and moves few rows, or nil if there is none.
func pair(left, right coloring) []int32 {
	to := make([]int32, len(left))
	var moved []int32
	for row := range to {
		if to[row] = int32(row); left[row] != right[row] {
			moved = append(moved, int32(row))
		}
	}
	byHash := func(c coloring) []int32 {
		return slices.SortedFunc(slices.Values(moved), func(a, b int32) int { return cmp.Or(cmp.Compare(c[a], c[b]), cmp.Compare(a, b)) })
	}
	images := byHash(right)
	for k, row := range byHash(left) {
		if to[row] = images[k]; left[row] != right[images[k]] {
			return nil
		}
	}
	return to
}

// smallestClass returns the rows of one that has several, or nil.
func (f *Finder) smallestClass(c coloring) (rows []int32) {
	f.measure(c)
	var best uint64
	least := len(c) + 1
	for _, hash := range c {
		if size := f.classes.size(hash); 1 < size && size < least {
			best, least = hash, size
		}
	}
	for row, hash := range c {
		if hash == best {
			rows = append(rows, int32(row))
		}
	}
	return rows
}
