package bitmatrix

// A *table* is an open item whose options all give a colour to some secondary item. Its live options
// *support* those colours, and any other colour of that item is in no solution. A plain search
// sees that only once the colour is taken, so it never puts together what two tables have lost.
//
// supports has, for each table and each colour of such an item, the options that support it.
type supports struct {
	list    []support
	options lists // an empty one has the option that is never live

	sizes, places []int32 // scratch, per plane of flags
}

type support = struct {
	closed int32 // the table's flag
	bar    int32 // the colour's plane
}

// listSupports is for a layout that has none yet.
func (l *layout) listSupports(m *matrix) {
	s, start := &l.supports, int32(0)
	s.options.reset()
	s.sizes, s.places = sized(s.sizes, 128*l.words), zeroed(s.places, 128*l.words)
	// The bound is for many small tables on an item with many colours.
	for i := 0; i < len(m.items) && len(s.list) < len(m.entries); i++ {
		if holders := l.holders[start:l.next[i]]; len(holders) > 1 {
			l.addTable(m, l.items[i].closed, holders)
		}
		start = l.items[i].end
	}
}

// addTable sorts the holders of an item by their colours, for each item that they all colour.
func (l *layout) addTable(m *matrix, closed int32, holders []int32) {
	s, first, earlier := &l.supports, m.entriesOf(int(holders[0]/planeWords)), len(l.supports.list)
	for _, r := range first {
		colors := l.colorsBeside(m, r)
		clear(s.sizes[colors.first:colors.end])
	}
	for _, holder := range holders {
		for _, bar := range l.bars.of(int(holder / planeWords)) {
			s.sizes[uint32(bar)/planeWords]++
		}
	}
	for _, r := range first {
		s.makePlaces(l.colorsBeside(m, r), closed, len(holders), int32(len(m.options)))
	}
	for _, holder := range holders {
		for _, bar := range l.bars.of(int(holder / planeWords)) {
			if end := &s.places[uint32(bar)/planeWords]; *end > 0 {
				*end--
				s.options.planes[*end] = holder
			}
		}
	}
	for _, added := range s.list[earlier:] {
		s.places[added.bar/planeWords] = 0
	}
}

// colorsBeside returns the bars of all the colours of an item, given the row of one. Any other row has none.
func (l *layout) colorsBeside(m *matrix, r int32) span {
	if m.owners[r] == noRow {
		return span{}
	}
	palette, barred := l.rows[m.owners[r]], int32(64*l.words)
	return span{barred + palette.first + 1, barred + palette.end}
}

// makePlaces adds a support for each of some colours, if their sizes add up to all.
func (s *supports) makePlaces(colors span, closed int32, all int, neverLive int32) {
	for _, size := range s.sizes[colors.first:colors.end] {
		all -= int(size)
	}
	for bar := colors.first; all == 0 && bar < colors.end; bar++ {
		for range max(s.sizes[bar], 1) {
			s.options.add(neverLive)
		}
		s.options.end()
		s.list, s.places[bar] = append(s.list, support{closed, planeWords * bar}), int32(len(s.options.planes))
	}
}

// barUnsupported bars each colour in the nodes where an open table has no live option for it.
func (p *planes) barUnsupported(s *supports) {
	var unsupported plane
	for i, support := range s.list {
		unsupported.selectBy(&p.busy, s.options.of(i), p.live, 1<<64-1)
		for k, nodes := range unsupported {
			p.flags[int(support.bar)+k] |= nodes &^ p.flags[int(support.closed)+k]
		}
	}
}

// A trial finds whether supports repay their cost, which is about half a step. Some bulk
// counts judge their nodes both without and with them, and the others go by what those saw.
type trial struct {
	next          int64  // the search's cost at which another is due
	running       bool   // in the present bulk count
	without, with uint64 // recent nodes that were left to be searched
}

// begin reports whether the next bulk count is to have supports.
func (t *trial) begin(paid int64) bool {
	if t.running = paid >= t.next; t.running {
		t.next, t.without, t.with = 3*paid, t.without/2, t.with/2
	}
	return t.running || t.favours()
}

func (t *trial) favours() bool { return 16*t.with <= 15*t.without }

// dropUnsupported is the part of a step that comes between finding the live options and judging by them.
func (b *bulkCounter) dropUnsupported() (listed int) {
	l, p, tier := &b.layout, &b.planes, b.matrix.tier
	tally := func(nodes *uint64) {
		if b.trial.running {
			tier.judge(p, l)
			*nodes += p.forced.count() + p.branching.count()
		}
	}
	tally(&b.trial.without)
	tier.barUnsupported(p, &l.supports)
	listed = tier.findLive(p, l)
	tally(&b.trial.with)
	return listed
}

// narrow removes from s the options with a colour that has no support, until there is none such.
// It runs the kernels of a bulk count on that one node.
func (e *Engine) narrow(m *matrix, s state) {
	b := &e.bulk
	if m.colorRows == 0 || !b.trial.favours() {
		return
	}
	l, p, rest := &b.layout, &b.planes, m.remainder(s)
	start, _, ok := b.start(m, rest, true)
	if e.unpaid += start; !ok || len(l.supports.list) == 0 {
		b.trial.with++ // so it is not tried again, unless a trial finds tables
		return
	}
	clear(p.flags)
	p.busy = plane{1}
	for before, live := len(rest.options)+1, m.tier.findLive(p, l); live < before && e.pay(b.costOfSupports()); {
		m.tier.barUnsupported(p, &l.supports)
		before, live = live, m.tier.findLive(p, l)
	}
	for k, option := range rest.options {
		if p.live[planeWords*k] == 0 {
			s.remove(int(option))
		}
	}
}
