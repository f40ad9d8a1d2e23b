package logic

import (
	"cmp"
	"math"
	"slices"
)

// A lemma is a deduction inside a chain: a pattern or a nested proof, which
// holds once some nodes are off.
type lemma struct {
	// Its premises, those off literals, are from first to end in the trail's list.
	first, end int
	// nodes is the size of a nested proof, and id tells it from the others.
	nodes int
	// lowest is that of the first method that may use this lemma.
	lowest Rating
	id     uint64
	text   string
}

func (t *trail) premisesOf(index int) []literal {
	return t.premises[t.lemmas[index].first:t.lemmas[index].end]
}

// innerPatterns are the patterns that a chain may use, in the order of the scale.
var innerPatterns = []patternSearch{
	func(m *marks, yield func(pattern) bool) { pointing(m, yield); claiming(m, yield) },
	subsets{hiddenMatrices, 2, 5}.search, subsets{nakedMatrices, 2, 4}.search, subsets{fishMatrices, 2, 4}.search,
}

// A stall is a propagation that has run out of singles, with the position that it has reached.
type stall struct {
	*search
	*trail
	left marks
}

// useLemmas keeps a stalled propagation going: each time it stalls, it gets all
// the lemmas of the first kind that has any.
func (s *search) useLemmas(limit int) {
	st := &s.stall
	st.search, st.trail, st.left = s, s.propagation.trail, s.marks
	for ons, offs := 0, 0; ; {
		for _, list := range [2][]literal{st.ons[ons:], st.offs[offs:]} {
			for _, l := range list {
				st.left.remove(s.candidate(l))
			}
		}
		ons, offs = len(st.ons), len(st.offs)
		if !st.addPatterns() && !st.addProofs() || !s.propagation.run(limit) {
			return
		}
	}
}

func (st *stall) addPatterns() bool {
	before := len(st.offs)
	for _, search := range innerPatterns {
		if search(&st.left, st.addPattern); len(st.offs) > before {
			return true
		}
	}
	return false
}

func (st *stall) addPattern(p pattern) bool {
	l := lemma{first: len(st.premises), lowest: dynamicPlus.lowest}
	for _, it := range p.base[:p.size] {
		for i := range (st.marks[it] &^ st.left[it]).all {
			if c := members[it][i]; !c.covers(p.cover[:p.size]...) {
				st.premises = append(st.premises, st.nodes[c].off())
			}
		}
	}
	if st.wordy {
		l.text = p.premise()
	}
	f := st.addLemma(l)
	p.victims(&st.left, func(c candidate) { st.switchOff(c, f) })
	return true
}

// addLemma closes the list of a lemma's premises, and returns the fact for its victims.
func (st *stall) addLemma(l lemma) fact {
	l.end = len(st.premises)
	st.lemmas = append(st.lemmas, l)
	var deepest fact
	for _, premise := range st.premises[l.first:] {
		deepest = max(deepest, st.facts[premise])
	}
	return deepest.then(firstLemma + len(st.lemmas) - 1)
}

func (st *stall) switchOff(c candidate, f fact) {
	if off := st.nodes[c].off(); st.facts[off] == 0 {
		st.add(off, f)
	}
}

// maxRounds stops the trails of a quick search once they have used far more nested
// searches than the best clash so far, as they are then seldom shorter. On puzzles
// rated 11.6 and above, that halved the time and moved 1 rating in 11 by a tenth.
func (s *search) maxRounds() int {
	if !s.quick || s.best.cost == noProof {
		return math.MaxInt
	}
	return max(s.trails[s.best.conclusion.opposite()].rounds*3/2, 1)
}

// addProofs runs the inner methods on the position reached, and adds their conclusions, easiest first.
func (st *stall) addProofs() bool {
	if st.method.inner == nil || st.rounds >= st.maxRounds() {
		return false
	}
	st.rounds++
	if st.inner == nil {
		st.inner = &search{nested: true}
	}
	inner := st.inner
	inner.ctx, inner.wordy, inner.quick = st.ctx, st.wordy, st.quick
	inner.build(&st.left)
	for i, m := range st.method.inner {
		inner.run(m)
		proofs := slices.DeleteFunc(inner.proofs, func(p proof) bool { return p.cost == noProof })
		slices.SortFunc(proofs, func(p, q proof) int {
			return cmp.Or(cmp.Compare(p.cost, q.cost), cmp.Compare(p.conclusion, q.conclusion))
		})
		for _, p := range proofs {
			// Each further inner method adds 0.5.
			st.addProof(p, st.method.lowest-5*Rating(len(st.method.inner)-1-i))
		}
		if len(proofs) > 0 {
			return true
		}
	}
	return false
}

func (st *stall) addProof(p proof, lowest Rating) {
	inner := st.inner
	c := inner.candidate(p.conclusion)
	victims := mask(1) << c.digit()
	if p.conclusion.isOn() {
		victims ^= st.left.digits(c.cell())
	}
	for d := range victims.all {
		if st.facts[st.nodes[c.cell().with(digit(d))].off()] != 0 {
			victims &^= 1 << d
		}
	}
	if victims == 0 {
		return
	}
	l := lemma{first: len(st.premises), nodes: p.cost.nodes(), lowest: lowest, id: uint64(p.cost)}
	var buffer [9]branch
	branches := inner.branches(p, buffer[:0])
	if f := p.cost.form(); f == everyDigit || f == everyPlace {
		st.relyOn(p.item)
	}
	for _, b := range branches {
		for _, a := range inner.ancestors(b) {
			l.id = (l.id + uint64(inner.candidate(a))<<1 + uint64(a&1)) * 0x9e3779b97f4a7c15
			if cause := b.facts[a].cause(); a.isOn() && cause != assumed {
				st.relyOn(item(cause))
			}
		}
	}
	if st.wordy {
		l.text = inner.argument(p, branches)
	}
	f := st.addLemma(l)
	for d := range victims.all {
		st.switchOff(c.cell().with(digit(d)), f)
	}
}

// relyOn adds as premises the nodes that an item has lost.
func (st *stall) relyOn(it item) {
	for lost := st.marks[it] &^ st.left[it]; lost != 0; lost = lost.rest() {
		st.premises = append(st.premises, st.member(it, lost.first()).off())
	}
}
