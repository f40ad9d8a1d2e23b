// Package links is Algorithm X over Dancing Links (Knuth, The Art of Computer
// Programming, 7.2.2.1), with colours and multiplicities. It takes every problem.
//
// It differs from the textbook in two ways. Every unlinked node goes on a
// trail, so that undoing is one flat loop and a hopeless option can be dropped
// half way. And an item that gets down to one choice joins a queue, so that
// forced moves and dead ends are seen without scanning the items.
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
	pristine     []int32 // a copy from between jobs, if that is small
	matrix       *engine.Matrix
	root         link
	firstEntry   link
	endOfPrimary link
	options      unchecked.Array[cover.Option] // per entry
	quotas       []quota                       // per primary item, if there are multiplicities

	// Stacks, whose heights are in top.
	unlinked unchecked.Array[link] // nodes out of their item's list
	closed   unchecked.Array[link] // for each closed item, the node that closed it
	queue    unchecked.Array[link] // items whose degree has fallen below 2
	chosen   []cover.Option        // the prefix's options, then the search's
	top      mark
	start    mark // top, between jobs

	frames []frame
	job    *engine.Job
	work   int // done but not yet spent, less top.unlinked
}

// A mark is a state that [Links.rewind] can return to.
type mark struct {
	unlinked, closed, chosen int32
	// The items in the queue before queueHead are dealt with, and those before
	// queueChecked are known to have a way left.
	queueHead, queueChecked, queueTail int32
}

// A quota is an item's lower and upper bound, less its uses so far.
type quota struct{ needs, room int32 }

// mostWordsCopied keeps a small arena and its copy within the second-level cache.
const mostWordsCopied = 1 << 16

// New returns an engine for m.
func New(m *engine.Matrix) *Links {
	root := link(m.NumItems) * itemWords
	firstEntry := (root + itemWords + cacheLineWords - 1) / cacheLineWords * cacheLineWords
	store := make([]int32, int(firstEntry)+len(m.Items)*int(nodeWords))
	l := &Links{
		arena:        arena{unchecked.View(store)},
		store:        store,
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
	queueSize, depth := 2*m.NumPrimary, m.NumPrimary
	if m.Min != nil {
		queueSize, depth = queueSize+len(m.Items), m.NumOptions()
		l.quotas = make([]quota, m.NumPrimary)
		for i := range l.quotas {
			l.quotas[i] = quota{m.Min[i], m.Max[i]}
		}
	}
	l.queue, l.chosen = makeArray[link](queueSize), make([]cover.Option, depth)
	l.linkItems()
	for option := range cover.Option(m.NumOptions()) {
		l.linkOption(option)
	}
	l.start = l.top
	if len(store) <= mostWordsCopied && l.quotas == nil {
		l.pristine = slices.Clone(store)
	}
	return l
}

func makeArray[T any](n int) unchecked.Array[T] { return unchecked.View(make([]T, n)) }

func (l *Links) linkItems() {
	root := l.item(l.root)
	root.prev, root.next = l.root, l.root
	for number, size := range l.matrix.Sizes {
		i := link(number) * itemWords
		it := l.item(i)
		*it = item{up: i, down: i, self: i, degree: size + secondaryOffset, prev: i, next: i}
		if i >= l.endOfPrimary {
			continue
		}
		it.prev, it.next = root.prev, l.root
		l.item(root.prev).next, root.prev = i, i
		least, _ := l.matrix.Bounds(int32(number))
		if it.degree = size - least + 1; it.degree < 2 {
			*l.queue.At(l.top.queueTail) = i
			l.top.queueTail++
		}
	}
}

func (l *Links) linkOption(option cover.Option) {
	first := l.firstNode(option)
	p := first
	for _, number := range l.matrix.ItemsOf(option) {
		head := l.item(number * itemWords)
		*l.node(p) = node{up: head.up, down: head.self, item: head.self, right: p + nodeWords}
		l.node(head.up).down, head.up = p, p
		*l.options.At(l.entryOf(p)) = option
		p += nodeWords
	}
	l.node(p - nodeWords).right = first
}

func (l *Links) firstNode(option cover.Option) link {
	return l.firstEntry + l.matrix.Starts[option]*nodeWords
}

func (l *Links) entryOf(p link) int32 { return int32(uint32(p-l.firstEntry) / uint32(nodeWords)) }

func (l *Links) optionOf(p link) cover.Option { return *l.options.At(l.entryOf(p)) }

func (l *Links) colorOf(p link) cover.Color { return l.matrix.Color(l.entryOf(p)) }

func (l *Links) quotaOf(i link) *quota { return &l.quotas[uint32(i)/uint32(itemWords)] }

// solved reports whether no primary item is open.
func (l *Links) solved() bool { return l.item(l.root).next == l.root }

// solution returns the options chosen beyond the prefix.
func (l *Links) solution() []cover.Option { return l.chosen[len(l.job.Taken):l.top.chosen] }
