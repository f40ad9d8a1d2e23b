package orbits

// A forest holds disjoint sets. Each element points towards the leader of its set.
type forest []int32

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

func (f forest) of(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

// join puts each element in the set of its image, and reports whether any was not there.
func (f forest) join(images []int32) (changed bool) {
	for i, image := range images {
		from, to := f.of(int32(i)), f.of(image)
		f[from], changed = to, changed || from != to
	}
	return changed
}
