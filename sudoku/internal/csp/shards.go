package csp

import (
	"slices"

	"example.com/exactcover/sudoku/internal/primitive"
)

// A shard is cells that matches have put in one region. Clues such as arrows join cells
// long before anyone knows the region's label, so shards reason without labels.
type shard struct {
	members []variable
	placed  set
}

// A link is a match between the labels of two cells of the grid.
type link struct {
	to, flag variable
	touches  bool // the two share a side
}

// A shards propagator keeps each shard able to grow into a region. It notes its reasons as it goes.
type shards struct {
	links [][]link // per cell
	size  int

	// Scratch.
	shards  []shard
	order   []variable // the members of one shard after another
	shardOf []int32    // per cell
	joins   []variable // per cell, the flag that brought it into its shard, or -1 for the first
	walls   []variable // per shard, a flag that parts it from the shard at hand, or -1
	seen    []bool     // per cell
	stack   []variable
}

// addPartition adds a piece for each label, and the shards. Those alone keep the values of a region different.
func (b *builder) addPartition(given primitive.Partition) {
	n := len(given.Cells)
	for i := range n / given.Size {
		b.addPiece(primitive.Piece{Graph: given.Graph, In: 1 << i, Size: given.Size})
	}
	for _, x := range given.Cells {
		b.roles[x] = label
	}
	p := &shards{links: make([][]link, n), size: given.Size, order: make([]variable, 0, n),
		shardOf: make([]int32, n), joins: make([]variable, n), walls: slices.Repeat([]variable{-1}, n), seen: make([]bool, n)}
	cellOf, scope := map[primitive.Cell]variable{}, []variable(nil)
	for x, label := range given.Cells {
		cellOf[label], scope = variable(x), append(scope, variable(x))
	}
	join := func(a, b primitive.Cell, flag func() variable) {
		x, isLabel := cellOf[a]
		if y, ok := cellOf[b]; ok && isLabel {
			f, touches := flag(), slices.Contains(given.Next[x], int32(y))
			p.links[x], p.links[y] = append(p.links[x], link{y, f, touches}), append(p.links[y], link{x, f, touches})
			scope = append(scope, f)
		}
	}
	for _, m := range b.model.Matches {
		join(m.A, m.B, func() variable { return m.Flag })
	}
	same := primitive.NewRelation(b.size, func(u, v int) bool { return u == v })
	for _, t := range b.model.Tables {
		if *t.Relation == *same {
			join(t.A, t.B, func() variable { return b.newVariable(yes, plain) })
		}
	}
	for _, label := range given.Cells {
		for other := range b.sees[label].all() {
			if label < other {
				join(label, other, func() variable { return b.newVariable(no, plain) })
			}
		}
	}
	b.add(slow, p, scope)
}

func (p *shards) propagate(s *Solver, _ reason) bool {
	p.gather(s)
	start := len(s.trail)
	for i := range p.shards {
		if !p.keepDifferent(s, &p.shards[i]) {
			return false
		}
	}
	for i := range p.shards {
		if !p.settleLinks(s, int32(i)) {
			return false
		}
	}
	return len(s.trail) > start || p.checkAreas(s)
}

// explain is never called, since every removal has a note.
func (*shards) explain(*Solver, removal) set { return 0 }

func (p *shards) gather(s *Solver) {
	p.shards, p.order = p.shards[:0], p.order[:0]
	clear(p.seen)
	for first := range variable(len(p.links)) {
		if p.seen[first] {
			continue
		}
		start, placed := len(p.order), set(0)
		p.order, p.seen[first], p.joins[first] = append(p.order, first), true, -1
		for i := start; i < len(p.order); i++ {
			x := p.order[i]
			p.shardOf[x], placed = int32(len(p.shards)), placed|s.domains[x].ifSingle()
			for _, l := range p.links[x] {
				if s.domains[l.flag] == yes && !p.seen[l.to] {
					p.order, p.seen[l.to], p.joins[l.to] = append(p.order, l.to), true, l.flag
				}
			}
		}
		p.shards = append(p.shards, shard{p.order[start:], placed})
	}
}

// noteJoins notes why a shard is one.
func (p *shards) noteJoins(s *Solver, h *shard) {
	for _, x := range h.members[1:] {
		s.note(p.joins[x], no)
	}
}

// notePlaced notes, for each of some values, a member of a shard that has it.
func (p *shards) notePlaced(s *Solver, h *shard, values set, except variable) {
	for _, x := range h.members {
		if domain := s.domains[x].ifSingle(); domain&values != 0 && x != except {
			s.note(x, ^domain)
			values &^= domain
		}
	}
}

func (p *shards) keepDifferent(s *Solver, h *shard) bool {
	if len(h.members) > p.size {
		p.noteJoins(s, h)
		return s.removeAsNoted(h.members[0], 0)
	}
	var earlier set
	for _, x := range h.members {
		domain, taken := s.domains[x], h.placed
		if domain.single() {
			taken, earlier = earlier, earlier|domain&h.placed
		}
		if domain&taken != 0 {
			p.noteJoins(s, h)
			p.notePlaced(s, h, domain&taken, x)
			if !s.removeAsNoted(x, ^(domain & taken)) {
				return false
			}
		}
	}
	return true
}

// settleLinks decides the links of a shard that can go only one way.
func (p *shards) settleLinks(s *Solver, i int32) bool {
	h := &p.shards[i]
	ok, exit, exits := true, link{}, 0
	for _, x := range h.members {
		for _, l := range p.links[x] {
			if s.domains[l.flag] == no {
				p.walls[p.shardOf[l.to]] = l.flag
			}
		}
	}
	for _, x := range h.members {
		for _, l := range p.links[x] {
			j := p.shardOf[l.to]
			if flag := s.domains[l.flag]; j == i && flag != yes {
				p.noteJoins(s, h)
				ok = ok && s.removeAsNoted(l.flag, yes)
			} else if j != i && flag != no && p.noteApart(s, h, j) {
				ok = ok && s.removeAsNoted(l.flag, no)
			} else if j != i && flag != no && l.touches && (exits == 0 || j != p.shardOf[exit.to]) {
				exit, exits = l, exits+1
			}
		}
	}
	for _, x := range h.members {
		for _, l := range p.links[x] {
			p.walls[p.shardOf[l.to]] = -1
		}
	}
	if !ok || len(h.members) == p.size || exits != 1 || s.domains[exit.flag] == yes {
		return ok
	}
	// The shard must grow, and has only one other to grow into.
	p.noteJoins(s, h)
	p.noteJoins(s, &p.shards[p.shardOf[exit.to]])
	for _, x := range h.members {
		for _, l := range p.links[x] {
			if j := p.shardOf[l.to]; l.touches && j != i && j != p.shardOf[exit.to] {
				s.note(l.flag, yes)
			}
		}
	}
	return s.removeAsNoted(exit.flag, yes)
}

// noteApart reports whether shard j cannot be in one region with h, and if so notes why.
func (p *shards) noteApart(s *Solver, h *shard, j int32) bool {
	other := &p.shards[j]
	switch both := h.placed & other.placed; {
	case len(h.members)+len(other.members) > p.size:
	case p.walls[j] >= 0:
		s.note(p.walls[j], yes)
	case both != 0:
		p.notePlaced(s, h, both&-both, -1)
		p.notePlaced(s, other, both&-both, -1)
	default:
		return false
	}
	p.noteJoins(s, h)
	p.noteJoins(s, other)
	return true
}

// checkAreas fails if walls enclose cells that whole regions cannot fill.
func (p *shards) checkAreas(s *Solver) bool {
	clear(p.seen)
	for first := range variable(len(p.links)) {
		if p.seen[first] {
			continue
		}
		area := append(p.stack[:0], first)
		p.seen[first] = true
		for i := 0; i < len(area); i++ {
			for _, l := range p.links[area[i]] {
				if l.touches && !p.seen[l.to] && s.domains[l.flag] != no {
					area, p.seen[l.to] = append(area, l.to), true
				}
			}
		}
		if p.stack = area; len(area)%p.size == 0 {
			continue
		}
		for _, x := range area {
			for _, l := range p.links[x] {
				if l.touches && !slices.Contains(area, l.to) {
					s.note(l.flag, yes)
				}
			}
		}
		return s.removeAsNoted(first, 0)
	}
	return true
}
