package schedule

import (
	"math/rand/v2"
	"slices"

	"example.com/exactcover/cover"
)

// A listing lets several methods visit solutions, and passes each on only once. It
// remembers the first few. After those, the method that has found the most goes on
// alone, and skips the ones that others have found for it. Only the calling goroutine uses it.
type listing struct {
	room    int // the solutions to remember; 0 if there is only one method
	batches chan *batch

	known   map[uint64][]known // by the sum of the options' hashes
	size    int
	found   []int // per method
	owner   int   // the method that goes on alone, or nobody
	refused bool  // the query has said to stop
}

type known struct {
	solution []cover.Option // sorted
	finders  uint32         // a bit for each method that has visited it in this race
}

const nobody = -1

func (l *listing) start() {
	l.size, l.owner, l.refused = 0, nobody, false
	clear(l.known)
}

func (l *listing) restart() {
	clear(l.found)
	for _, list := range l.known {
		for k := range list {
			list[k].finders = 0
		}
	}
}

// isNew reports whether a method's solution has yet to be passed on.
func (l *listing) isNew(method int, solution []cover.Option) bool {
	if l.room == 0 || l.owner != nobody && l.size == 0 {
		return true
	}
	var hash uint64
	for _, option := range solution {
		hash += rand.NewPCG(uint64(option), 0).Uint64()
	}
	list := l.known[hash]
	if l.owner != nobody && list == nil {
		return true
	}
	sorted := slices.Clone(solution)
	slices.Sort(sorted)
	k := slices.IndexFunc(list, func(old known) bool { return slices.Equal(old.solution, sorted) })
	switch l.found[method]++; {
	case l.owner != nobody && k >= 0:
		l.size--
	case k >= 0:
		list[k].finders |= 1 << method
	case l.owner == nobody:
		if l.size++; l.known == nil {
			l.known = map[uint64][]known{}
		}
		l.known[hash] = append(list, known{sorted, 1 << method})
	}
	return k < 0
}

// settle gives the listing to a method. Its size is then the known solutions that the method has yet to meet.
func (l *listing) settle(owner int) {
	l.owner = owner
	for _, list := range l.known {
		for _, old := range list {
			l.size -= int(old.finders >> owner & 1)
		}
	}
}

// deliver passes a method's solution on, if it is new. It returns false if the method is to stop.
func (s *Scheduler) deliver(method int, solution []cover.Option) bool {
	l := &s.listing
	if l.refused || l.owner != nobody && l.owner != method {
		return false
	}
	if l.isNew(method, solution) && !s.query.Visit(solution) {
		l.refused = true
		s.over.Store(true)
	}
	if l.owner == nobody && l.room > 0 && l.size >= l.room {
		s.chooseOwner()
	}
	return !l.refused
}

func (s *Scheduler) chooseOwner() {
	s.mu.Lock()
	defer s.mu.Unlock()
	owner := slices.Index(s.listing.found, slices.Max(s.listing.found))
	// After a restart, what is known may be nearly all from the race before.
	if s.over.Load() || s.entrants[owner].out.Load() || 4*s.listing.found[owner] <= s.listing.room {
		return
	}
	s.listing.settle(owner)
	s.offer = nil // starting again would repeat solutions that are not remembered
	for i := range s.entrants {
		if e := &s.entrants[i]; i != owner && !(e.Tabulates && s.query.Tabulate != nil) {
			e.out.Store(true)
		}
	}
}

// batchSize is the number of options at which a batch is sent.
const batchSize = 4096

// A batch carries a method's solutions from a thread to the calling goroutine.
type batch struct {
	method  int
	options []cover.Option
	ends    []int
}

func (b *batch) add(solution []cover.Option) {
	b.options = append(b.options, solution...)
	b.ends = append(b.ends, len(b.options))
}

// deliverBatch returns false if the query has said to stop.
func (s *Scheduler) deliverBatch(b *batch) bool {
	start := 0
	for _, end := range b.ends {
		if !s.deliver(b.method, b.options[start:end:end]) {
			break
		}
		start = end
	}
	return !s.listing.refused
}
