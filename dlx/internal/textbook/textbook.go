// Package textbook is Algorithm X over Dancing Links, step for step as in section
// 7.2.2.1 of Knuth's The Art of Computer Programming, and with the book's names.
// It is here to be read, and to measure the other engines against.
//
// Take the items a, b, c and the options "a c", "b" and "a b". Each item heads a
// vertical list of the options that hold it, and the items that are still to be
// covered form a horizontal list. Every list is a ring, linked both ways. The
// nodes of an option need no links, as they lie side by side between two spacers:
//
//	       (0) ↔ a(1) ↔ b(2) ↔ c(3) ↔ back to (0)
//	              ↕      │      ↕
//	spacer 4     (5)     │     (6)     option "a c"
//	              │      ↕
//	spacer 7      │     (8)            option "b"
//	              ↕      ↕
//	spacer 9     (10)   (11)           option "a b"
//	spacer 12
//
// To cover a, take it out of the horizontal list, and take its options out of all
// other vertical lists: nodes 6 and 11. A node that is out keeps its own links, so
// it still knows where it belongs. Undoing the changes in reverse order puts
// everything back, without a copy or a log. That is the dance.
package textbook

import (
	"errors"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// A link is the index of a node. Nodes 1 to N head the lists of items 1 to N.
type link int32

type item struct {
	llink, rlink link
	len          int32 // of its vertical list
}

// In a spacer, top is minus the number of options before it, ulink leads to the
// start of the option before, and dlink to the end of the option after.
type node struct{ top, ulink, dlink link }

// Textbook is an [engine.Engine].
type Textbook struct {
	items []item // items[0] heads the horizontal list
	nodes []node
	x     []link // per level, the node of the option being tried

	job      *engine.Job
	starts   []link // per option, its first node
	solution []cover.Option
	work     int
}

// Check says why Algorithm X cannot take m, if it cannot.
func Check(m *engine.Matrix) error {
	if m.Colors != nil || m.Min != nil {
		return errors.New("it has neither colours nor multiplicities; links has both")
	}
	return nil
}

// New is step X1: it sets the problem up in memory.
func New(m *engine.Matrix) *Textbook {
	t := &Textbook{items: make([]item, m.NumItems+1), nodes: make([]node, m.NumItems+1)}
	for i := range link(len(t.items)) {
		// A secondary item stays a ring of its own, so it is never chosen.
		t.items[i], t.nodes[i] = item{llink: i, rlink: i}, node{top: i, ulink: i, dlink: i}
		if last := t.items[0].llink; 0 < i && int(i) <= m.NumPrimary {
			t.items[i].llink, t.items[i].rlink = last, 0
			t.items[last].rlink, t.items[0].llink = i, i
		}
	}
	t.nodes = append(t.nodes, node{})
	for option := range cover.Option(m.NumOptions()) {
		first := link(len(t.nodes))
		for _, number := range m.ItemsOf(option) {
			i, p := link(number+1), link(len(t.nodes))
			above := t.nodes[i].ulink
			t.nodes = append(t.nodes, node{top: i, ulink: above, dlink: i})
			t.nodes[above].dlink, t.nodes[i].ulink = p, p
			t.items[i].len++
		}
		t.nodes[first-1].dlink = link(len(t.nodes) - 1)
		t.nodes = append(t.nodes, node{top: -link(option + 1), ulink: first})
		t.starts = append(t.starts, first)
	}
	return t
}

// search is steps X2 to X8.
func (t *Textbook) search() {
	var i, x link // the item that this level covers, and the option being tried

X2: // Enter a level.
	if t.items[0].rlink == 0 {
		t.visit()
		goto X8
	}

	// X3: Choose an item.
	i = t.choose()

	// X4: Cover it.
	t.cover(i)
	x = t.nodes[i].dlink

X5: // Try x.
	if x == i || t.job.Stopped() {
		goto X7
	}
	if t.x = append(t.x, x); !t.enter() {
		t.x, x = t.x[:len(t.x)-1], t.nodes[x].dlink
		goto X5
	}
	for p := t.right(x); p != x; p = t.right(p) {
		t.cover(t.nodes[p].top)
	}
	goto X2

X6: // Try again.
	for p := t.left(x); p != x; p = t.left(p) {
		t.uncover(t.nodes[p].top)
	}
	i, x = t.nodes[x].top, t.nodes[x].dlink
	goto X5

X7: // Backtrack.
	t.uncover(i)

X8: // Leave the level.
	if len(t.x) > 0 {
		x, t.x = t.x[len(t.x)-1], t.x[:len(t.x)-1]
		goto X6
	}
}

// choose returns the first of the items with the fewest options.
func (t *Textbook) choose() link {
	best := t.items[0].rlink
	for i := best; i != 0 && t.items[best].len > 0; i = t.items[i].rlink {
		if t.work++; t.items[i].len < t.items[best].len {
			best = i
		}
	}
	return best
}

// cover takes an item, and the options that hold it, out of the problem.
func (t *Textbook) cover(i link) {
	for p := t.nodes[i].dlink; p != i; p = t.nodes[p].dlink {
		t.hide(p)
	}
	l, r := t.items[i].llink, t.items[i].rlink
	t.items[l].rlink, t.items[r].llink = r, l
}

func (t *Textbook) uncover(i link) {
	l, r := t.items[i].llink, t.items[i].rlink
	t.items[l].rlink, t.items[r].llink = i, i
	for p := t.nodes[i].ulink; p != i; p = t.nodes[p].ulink {
		t.unhide(p)
	}
}

// hide takes the other nodes of p's option out of their lists.
func (t *Textbook) hide(p link) {
	for q := t.right(p); q != p; q = t.right(q) {
		t.unlink(q)
	}
}

func (t *Textbook) unhide(p link) {
	for q := t.left(p); q != p; q = t.left(q) {
		t.relink(q)
	}
}

func (t *Textbook) unlink(q link) {
	n := t.nodes[q]
	t.nodes[n.ulink].dlink, t.nodes[n.dlink].ulink = n.dlink, n.ulink
	t.items[n.top].len--
	t.job.Stats.Updates++
}

func (t *Textbook) relink(q link) {
	n := t.nodes[q]
	t.nodes[n.ulink].dlink, t.nodes[n.dlink].ulink = q, q
	t.items[n.top].len++
}

// right and left go round an option: a spacer sends them to its other end.
func (t *Textbook) right(p link) link {
	if p++; t.nodes[p].top <= 0 {
		return t.nodes[p].ulink
	}
	return p
}

func (t *Textbook) left(p link) link {
	if p--; t.nodes[p].top <= 0 {
		return t.nodes[p].dlink
	}
	return p
}
