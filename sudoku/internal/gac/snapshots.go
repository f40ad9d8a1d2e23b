package gac

// snapshots is forward checking that copies all domains before each guess. The
// trail serves it only as scratch space, to find the peers left with one value.
type snapshots[W word] struct {
	*masks[W]
	copies [][]W // copies[:depth] are in use
	depth  int
}

func (s *snapshots[W]) load(domains []Set) {
	s.masks.load(domains)
	s.depth = 0
}

func (s *snapshots[W]) save() int {
	if s.depth == len(s.copies) {
		s.copies = append(s.copies, make([]W, s.numCells()))
	}
	copy(s.copies[s.depth], s.domains[:])
	s.depth++
	return s.depth - 1
}

func (s *snapshots[W]) restore(mark int) {
	copy(s.domains[:], s.copies[mark])
	s.depth, s.top = mark, 0
}
