package logic

import "slices"

// A form is the shape of a proof by chains. Of two equally long proofs, the
// scale prefers the earlier form.
type form uint8

const (
	bothWays      form = iota // a candidate, on or off, leads to the conclusion
	xChain                    // one chain, or a cycle, on one digit
	yChain                    // a cycle through cells with two candidates
	mixedChain                // any other chain or cycle
	everyDigit                // each candidate of a cell leads to the conclusion
	everyPlace                // each place of a digit in a house does
	contradiction             // the opposite of the conclusion leads to a clash
)

// A cost orders proofs: by rating, then by the number of nodes, then by form.
type cost uint32

const (
	noProof  cost = 1<<32 - 1
	maxNodes      = 1<<21 - 1
)

func costOf(base Rating, nodes int, f form) cost {
	nodes = min(nodes, maxNodes)
	return cost(base+lengthRating(nodes))<<24 | cost(nodes)<<3 | cost(f)
}

func (c cost) rating() Rating { return Rating(c >> 24) }
func (c cost) nodes() int     { return int(c >> 3 & maxNodes) }
func (c cost) form() form     { return form(c & 7) }

// lengthRating is 0.1 for each of 4, 6, 8, 12, 16, 24, ... that nodes-2 exceeds.
func lengthRating(nodes int) (r Rating) {
	for step := 4; nodes-2 > step; step *= 2 {
		r++
		if nodes-2 > step+step/2 {
			r++
		}
	}
	return r
}

// A proof says how to find the chains for a conclusion again.
type proof struct {
	cost       cost
	conclusion literal
	// source is the node that bothWays or a single chain assumes, and item that of everyDigit and everyPlace.
	source node
	item   item
}

// A branch is one chain of a proof: the part of a trail that leads to a literal.
type branch struct {
	*trail
	end literal
}

// branches lists the chains of a proof.
func (s *search) branches(p proof, list []branch) []branch {
	switch p.cost.form() {
	case bothWays:
		return append(list, branch{&s.trails[p.source.on()], p.conclusion}, branch{&s.trails[p.source.off()], p.conclusion})
	case everyDigit, everyPlace:
		for i := range s.marks[p.item].all {
			list = append(list, branch{&s.trails[s.member(p.item, i).on()], p.conclusion})
		}
		return list
	case contradiction:
		t := &s.trails[p.conclusion.opposite()]
		if s.method == nishio {
			t = s.follow(p.conclusion.opposite())
		}
		return append(list, branch{t, t.clash.opposite()}, branch{t, t.clash})
	}
	t := &s.trails[p.conclusion.opposite()]
	t.followStatic(&s.graph, p.conclusion.opposite(), p.cost.form().links(), p.cost.nodes())
	return append(list, branch{t, p.conclusion})
}

// ancestors returns the literals that the end of a branch rests on, itself
// included. The list is valid until the next call.
func (s *search) ancestors(b branch) []literal {
	if s.visit++; s.visit == 0 {
		clear(s.visited[:])
		s.visit++
	}
	list := s.enlist(s.scratch[:0], b.end)
	for i := 0; i < len(list); i++ {
		l := list[i]
		switch cause := b.facts[l].cause(); {
		case cause == assumed:
		case l.isOn():
			for places := s.marks[cause]; places != 0; places = places.rest() {
				if n := s.member(item(cause), places.first()); n != l.node() {
					list = s.enlist(list, n.off())
				}
			}
		case cause < firstLemma:
			list = s.enlist(list, literal(cause))
		default:
			for _, premise := range b.premisesOf(cause - firstLemma) {
				list = s.enlist(list, premise)
			}
		}
	}
	return list
}

func (s *search) enlist(list []literal, l literal) []literal {
	if s.visited[l] == s.visit {
		return list
	}
	s.visited[l] = s.visit
	return append(list, l)
}

// lemmaOf returns the index of the lemma that switched l off, if one did.
func (t *trail) lemmaOf(l literal) (index int, ok bool) {
	cause := t.facts[l].cause()
	return cause - firstLemma, cause >= firstLemma && cause != assumed
}

// size counts the nodes of a proof: each branch on its own, and each nested chain once.
// It may stop once the count is above limit. lowest is that of the first method that has its lemmas.
func (s *search) size(branches []branch, limit int) (nodes int, lowest Rating) {
	lowest = min(s.method.lowest, dynamicChains.lowest)
	for _, b := range branches {
		nodes += b.facts[b.end].depth()
	}
	s.counted = s.counted[:0]
	for _, b := range branches {
		if nodes > limit {
			break
		}
		ancestors := s.ancestors(b)
		nodes += len(ancestors) - b.facts[b.end].depth()
		if !s.method.plus {
			continue
		}
		for _, l := range ancestors {
			i, ok := b.lemmaOf(l)
			if ok {
				lowest = max(lowest, b.lemmas[i].lowest)
			}
			if ok && b.lemmas[i].nodes > 0 && !slices.Contains(s.counted, b.lemmas[i].id) {
				s.counted = append(s.counted, b.lemmas[i].id)
				nodes += b.lemmas[i].nodes
			}
		}
	}
	return nodes, lowest
}
