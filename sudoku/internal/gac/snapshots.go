package gac

// snapshots is forward checking that copies all domains before each guess, and keeps no trail.
type snapshots[W word] struct {
	*masks[W]
	copies [][]W // copies[:depth] are in use
	depth  int
}

func (s *snapshots[W]) load(domains []Set) {
	s.masks.load(domains)
	s.depth = 0
}

func (s *snapshots[W]) propagate() bool {
	for s.placed < len(s.path) {
		if !s.place(s.next()) {
			return false
		}
	}
	return true
}

// place is that of masks, less the trail whose cost this variant is there to show.
func (s *snapshots[W]) place(cell Cell) bool {
	bit := s.domains[cell%maxCells]
	s.values[cell], s.domains[cell%maxCells] = lowest(bit), 0
	path, queued := s.path[:cap(s.path)], len(s.path)
	for _, peer := range findHolders(&s.domains, s.peers[cell], bit, &s.holders) {
		left := s.domains[peer%maxCells] &^ bit
		if left == 0 {
			return false
		}
		s.domains[peer%maxCells], path[queued] = left, peer
		queued += count(left&(left-1) == 0)
	}
	s.path = s.path[:queued]
	return true
}

func (s *snapshots[W]) narrow(cell Cell, v Value) { s.domains[cell] = 1 << v }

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
	s.depth = mark
}
