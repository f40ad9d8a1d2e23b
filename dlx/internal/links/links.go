// Package links is Algorithm X over Dancing Links (Knuth, The Art of Computer
// Programming, 7.2.2.1), with colours and multiplicities. It takes every problem.
//
// It differs from package textbook in these ways:
//
//   - Every unlinked node goes on a trail, so that undoing is one flat loop and a
//     hopeless option can be dropped half way (dance.go).
//   - An item that gets down to one choice joins a queue, so that forced moves and
//     dead ends are seen without scanning the items (choose.go).
//   - In a search for one or two solutions, ties go to the item that has had a part
//     in most dead ends (choose.go).
//   - A small matrix is linked afresh for each job, from only the options that the
//     prefix leaves (layout.go).
//   - Options that all have four items get loops of their own (quad.go).
package links

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/unchecked"
)

// Links is an [engine.Engine].
type Links struct {
	arena
	store        []int32 // the arena
	matrix       *engine.Matrix
	root         link
	firstEntry   link
	endOfPrimary link
	options      unchecked.Array[cover.Option] // per entry
	counted      bool                          // there are multiplicities

	// For laying out each job afresh; nil if the matrix is too large for that.
	holders    [][]cover.Option // per item
	ruledOut   []uint8          // per option, 1 or 0
	live       []link
	quads      bool    // every option is one; see quad.go
	emptyLists []int32 // the items' part of the arena, before any option is linked

	weights unchecked.Array[int32] // per item, from [Links.blame]
	blamed  []link                 // the items with a weight

	// Stacks, whose heights are in top.
	unlinked unchecked.Array[link] // nodes out of their item's list
	closed   unchecked.Array[link] // for each closed item, the node that closed it
	queue    unchecked.Array[link] // items whose degree has fallen below 2
	chosen   unchecked.Array[link] // a node of each option: the prefix's, then the search's
	top      mark
	start    mark // top, between jobs

	frames []frame
	named  []cover.Option // what solution returned last
	job    *engine.Job
	work   int // done but not yet spent, less top.unlinked
}

// A mark is a state that [Links.rewind] can return to.
type mark struct {
	unlinked, closed, chosen int32
	open                     int32 // the number of open primary items
	// The closed items from delisted on are still in the list of open ones. Only a
	// scan needs that list, and most branches fail before there is one.
	delisted int32
	// The items in the queue before queueHead are dealt with, and those before
	// queueChecked are known to have a way left.
	queueHead, queueChecked, queueTail int32
}

// New returns an engine for m.
func New(m *engine.Matrix) *Links {
	return newLinks(m, len(m.Items) <= mostEntriesLaidOut && m.Min == nil && m.Colors == nil)
}

func newLinks(m *engine.Matrix, layOutEachJob bool) *Links {
	root := link(m.NumItems) * itemWords
	firstEntry := (root + itemWords + cacheLineWords - 1) / cacheLineWords * cacheLineWords
	store := make([]int32, int(firstEntry)+len(m.Items)*int(nodeWords))
	l := &Links{
		arena:        arena{unchecked.View(store)},
		store:        store,
		counted:      m.Min != nil,
		weights:      makeArray[int32](m.NumItems),
		matrix:       m,
		root:         root,
		firstEntry:   firstEntry,
		endOfPrimary: link(m.NumPrimary) * itemWords,
		options:      makeArray[cover.Option](len(m.Items)),
		unlinked:     makeArray[link](len(m.Items)),
		closed:       makeArray[link](m.NumItems),
	}
	// An item joins the queue at degrees 1 and 0 or, with multiplicities, at the
	// start and whenever it loses an option.
	queueSize, depth := 2*m.NumPrimary+1, m.NumPrimary
	if m.Min != nil {
		queueSize, depth = queueSize+len(m.Items), m.NumOptions()
	}
	l.queue, l.chosen = makeArray[link](queueSize), makeArray[link](depth)
	for option := range cover.Option(m.NumOptions()) {
		l.placeNodes(option)
	}
	l.clearLists()
	if layOutEachJob {
		l.holders, l.ruledOut, l.live = m.OptionsByItem(), make([]uint8, m.NumOptions()), make([]link, m.NumOptions()+1)
		l.quads = true
		for option := range cover.Option(m.NumOptions()) {
			l.quads = l.quads && len(m.ItemsOf(option)) == 4
		}
		l.emptyLists = slices.Clone(store[:firstEntry])
		return l
	}
	for option := range cover.Option(m.NumOptions()) {
		l.linkOptions([]link{l.firstNode(option)})
	}
	l.queueItems()
	l.start = l.top
	return l
}

func makeArray[T any](n int) unchecked.Array[T] { return unchecked.View(make([]T, n)) }

func (l *Links) firstNode(option cover.Option) link {
	return l.firstEntry + link(l.matrix.Starts[option])*nodeWords
}

func (l *Links) entryOf(p link) int32 { return int32((p - l.firstEntry) / nodeWords) }

func (l *Links) optionOf(p link) cover.Option { return *l.options.At(l.entryOf(p)) }

func (l *Links) colorOf(p link) cover.Color { return l.matrix.Color(l.entryOf(p)) }

// solved reports whether no primary item is open.
func (l *Links) solved() bool { return l.top.open == 0 }

// depth returns the number of options chosen beyond the prefix.
func (l *Links) depth() int { return int(l.top.chosen) - len(l.job.Taken) }

// solution returns those options, valid until the next call.
func (l *Links) solution() []cover.Option {
	l.named = l.named[:0]
	for k := int32(len(l.job.Taken)); k < l.top.chosen; k++ {
		l.named = append(l.named, l.optionOf(*l.chosen.At(k)))
	}
	return l.named
}
