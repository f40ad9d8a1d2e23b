package csp

import "example.com/exactcover/sudoku/internal/primitive"

// addPartition adds a piece for each label, the values of each, and the shards that have no label yet.
func (b *builder) addPartition(p primitive.Partition) {
	labels := p.Cells
	scope := make([]variable, len(labels), 2*len(labels))
	for x := range scope {
		scope[x] = variable(x)
	}
	for _, x := range labels {
		b.roles[x] = label
	}
	r := &regionValues{labels: labels, count: len(labels) / p.Size}
	if values := b.valuesOf(scope); values.len() == p.Size {
		r.needed = values
	}
	for label := range r.count {
		b.addPiece(primitive.Piece{Graph: p.Graph, In: 1 << label, Size: p.Size})
	}
	b.add(slow, r, append(scope, labels...))
	b.addShards(p)
}

// A regionValues keeps the cells with one label different. Cell x of the grid has labels[x].
type regionValues struct {
	labels []variable
	count  int // of regions
	needed set // the values that every region has, if they are known
}

// The deductions of a regionValues. A reason's detail is one of them, plus 16 times a label, plus a value.
const (
	valueTaken = iota << 8 // a region has the value elsewhere
	labelTaken             // a region has every value of the cell elsewhere
	lastPlace              // a region has no other place for the value
)

func (g *regionValues) propagate(s *Solver, why reason) bool {
	var once, twice, placed [primitive.MaxValues]set // per label
	for x, label := range g.labels {
		domain, labels := s.domains[x], s.domains[label]
		if k := labels.first() & 15; labels.single() && domain.single() {
			if why.detail = valueTaken | uint16(k<<4); placed[k]&domain != 0 {
				return s.remove(variable(x), 0, why)
			}
			placed[k] |= domain
		}
		for ; labels != 0; labels &= labels - 1 {
			k := labels.first() & 15
			twice[k] |= once[k] & domain
			once[k] |= domain
		}
	}
	for x, label := range g.labels {
		domain, labels := s.domains[x], s.domains[label]
		if k := labels.first() & 15; labels.single() {
			if why.detail = valueTaken | uint16(k<<4); !domain.single() && !s.narrow(variable(x), ^placed[k], why) {
				return false
			}
			continue
		}
		for ; labels != 0; labels &= labels - 1 {
			k := labels.first() & 15
			if why.detail = labelTaken | uint16(k<<4); domain&^placed[k] == 0 && !s.remove(label, ^(labels&-labels), why) {
				return false
			}
		}
	}
	for k := range g.count {
		for values := g.needed &^ twice[k] &^ placed[k]; values != 0; values &= values - 1 {
			if why.detail = lastPlace | uint16(k<<4|values.first()); !g.place(s, 1<<k, values&-values, why) {
				return false
			}
		}
	}
	return true
}

// place puts a value in the only cell of a region that can have it. If none can, any will do to show the conflict.
func (g *regionValues) place(s *Solver, label, value set, why reason) bool {
	x := len(g.labels) - 1
	for x > 0 && (s.domains[x]&value == 0 || s.domains[g.labels[x]]&label == 0) {
		x--
	}
	return s.narrow(g.labels[x], label, why) && s.narrow(variable(x), value, why)
}

func (g *regionValues) explain(s *Solver, r removal) set {
	label, value := set(1)<<(r.reason.detail>>4&15), set(1)<<(r.reason.detail&15)
	cell := r.x
	for x := 0; int(cell) >= len(g.labels); x++ {
		if g.labels[x] == r.x {
			cell = variable(x)
		}
	}
	taken := r.values
	switch r.reason.detail &^ 0xff {
	case lastPlace:
		for x, other := range g.labels {
			switch {
			case variable(x) == cell:
			case s.root[x]&value == 0 || s.domains[other]&label != 0:
				s.because(variable(x), value)
			default:
				s.because(other, label)
			}
		}
		return r.values
	case labelTaken:
		taken = s.domains[cell]
		s.because(cell, ^taken)
	case valueTaken:
		s.because(g.labels[cell], ^label)
	}
	for x, other := range g.labels {
		if domain := s.domains[x]; variable(x) != cell && domain.ifSingle()&taken != 0 && s.domains[other] == label {
			s.because(variable(x), ^domain)
			s.because(other, ^label)
			taken &^= domain
		}
	}
	return r.values
}
