package components

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"example.com/exactcover/dlx/internal/sets"
)

// An item is not eliminated if it has more than widest neighbours, or over a part in narrowest
// of all that it is connected to. So wide a cut is of no use, and the items that are left go by size alone.
const widest, narrowest = 56, 4

// A graph joins the items that share a live option, unless both are secondary.
// To eliminate an item is to join all its neighbours to each other, and its *fill* is
// the edges which that adds. Those neighbours cut it off from the rest.
type graph struct {
	neighbors [][]int32 // an item that is gone keeps those that it had then
	limits    []int     // per item: the most neighbours with which it may be eliminated
	marks     []uint64
	marking   uint64
	work      int
}

// A ranking says how soon to branch on each item.
type ranking struct {
	// levels has a level for each. Once the items of higher levels are decided, the others fall into parts.
	levels []int32
	// order has the items from the highest level down, and places says where each is in that.
	order, places []int32
	// line has the items so that those of each part are together, from the lowest level up.
	line []int32
}

// newRanking breaks ties for the items with more neighbours.
func newRanking(levels, degrees, line []int32) ranking {
	r := ranking{levels, slices.Clone(line), make([]int32, len(line)), line}
	slices.SortFunc(r.order, func(a, b int32) int { return int(cmp.Or(levels[b]-levels[a], degrees[b]-degrees[a], a-b)) })
	for place, i := range r.order {
		r.places[i] = int32(place)
	}
	return r
}

func inOrder(s *sets.Sets) ranking {
	n := int32(len(s.Items))
	levels, order := make([]int32, n), make([]int32, n)
	for i := range n {
		levels[i], order[i] = n-1-i, i
	}
	return ranking{levels, order, order, levels}
}

// eliminate ranks the items by when a least-fill elimination takes them.
func eliminate(s *sets.Sets, spend func(work int) bool) ranking {
	n := len(s.Items)
	g := &graph{neighbors: make([][]int32, n), marks: make([]uint64, n)}
	pay := func() bool {
		work := 2*g.work + 100
		g.work = 0
		return spend(work)
	}
	joining := make([]bool, n)
	for i := range joining {
		joining[i] = s.Joins(int32(i))
	}
	waiting := queue{places: make([]int, n)}
	for i := range int32(n) {
		if joining[i] {
			if g.connect(s, i, joining); !pay() {
				return ranking{}
			}
			heap.Push(&waiting, candidate{item: i, degree: len(g.neighbors[i]), stale: true})
		}
	}
	levels, degrees := make([]int32, n), make([]int32, n)
	for i := range levels {
		levels[i], degrees[i] = 2*int32(n)+2, int32(len(g.neighbors[i]))
	}
	var eliminated []int32
	g.setLimits()
	// Working a fill out is dear, so a candidate waits with a guess that is too low, until it comes first.
	for level, degree := int32(0), 0; waiting.Len() > 0 && pay(); {
		if first := &waiting.candidates[0]; first.stale {
			first.fill, first.stale = g.fill(first.item), false
			heap.Fix(&waiting, 0)
			continue
		} else if first.fill == tooWide {
			break
		}
		gone := heap.Pop(&waiting).(candidate)
		// The items of one cut may be decided in any order, so they share a level.
		if gone.fill > 0 || gone.degree != degree-1 {
			level += 2
		}
		levels[gone.item], degree, eliminated = level, gone.degree, append(eliminated, gone.item)
		for _, i := range g.eliminate(gone.item) {
			c := &waiting.candidates[waiting.places[i]]
			c.fill, c.degree, c.stale = max(c.fill%tooWide-gone.fill-c.degree, 0), len(g.neighbors[i]), true
			heap.Fix(&waiting, waiting.places[i])
			g.work += 30
		}
	}
	// Within a cut, the primary items come first.
	for i := range s.Matrix.NumPrimary {
		levels[i]++
	}
	g.work += 60 * n
	pay()
	return newRanking(levels, degrees, g.line(eliminated))
}

// line returns all the items, each soon after those that it cuts off. An item hangs from the first
// to go of the neighbours that it had when it went, and this is a postorder of that tree.
func (g *graph) line(eliminated []int32) []int32 {
	n := int32(len(g.neighbors))
	// The list is backwards and starts at n. At first it has the items that were not eliminated.
	next, times := make([]int32, n+1), make([]int32, n+1)
	for time, i := range eliminated {
		times[i] = int32(time) - n
	}
	times[n], next[n] = 1, n
	for i := range n {
		if times[i] == 0 {
			next[i], next[n] = next[n], i
		}
	}
	for _, i := range slices.Backward(eliminated) {
		parent := n
		for _, neighbor := range g.neighbors[i] {
			if times[neighbor] < times[parent] {
				parent = neighbor
			}
		}
		next[i], next[parent] = next[parent], i
	}
	line := make([]int32, n)
	for k, i := n-1, next[n]; i != n; k, i = k-1, next[i] {
		line[k] = i
	}
	return line
}

func (g *graph) setLimits() {
	g.limits = make([]int, len(g.neighbors))
	g.marking++
	var connected []int32
	for first := range int32(len(g.neighbors)) {
		if g.marks[first] == g.marking {
			continue
		}
		connected, g.marks[first] = append(connected[:0], first), g.marking
		for next := 0; next < len(connected); next++ {
			for _, i := range g.neighbors[connected[next]] {
				if g.work++; g.marks[i] != g.marking {
					connected, g.marks[i] = append(connected, i), g.marking
				}
			}
		}
		for _, i := range connected {
			g.limits[i] = min(len(connected)/narrowest, widest)
		}
	}
}

func (g *graph) connect(s *sets.Sets, i int32, joining []bool) {
	g.marking++
	g.marks[i] = g.marking
	for _, member := range s.Live(i) {
		for _, entry := range s.EntriesOf(s.Entries[member].Option) {
			primary := int(min(i, entry.Item)) < s.Matrix.NumPrimary
			if g.work++; primary && joining[entry.Item] && g.marks[entry.Item] != g.marking {
				g.marks[entry.Item], g.neighbors[i] = g.marking, append(g.neighbors[i], entry.Item)
			}
		}
	}
}

func (g *graph) mark(items []int32) {
	g.marking++
	for _, i := range items {
		g.marks[i] = g.marking
	}
	g.work += len(items)
}

const tooWide = math.MaxInt32

func (g *graph) fill(i int32) int {
	around := g.neighbors[i]
	if len(around) > g.limits[i] {
		return tooWide
	}
	g.mark(around)
	missing := len(around) * (len(around) - 1)
	for _, a := range around {
		for _, b := range g.neighbors[a] {
			if g.marks[b] == g.marking {
				missing--
			}
		}
		g.work += len(g.neighbors[a]) / 2
	}
	return missing / 2
}

// eliminate returns the neighbours that the item had.
func (g *graph) eliminate(i int32) []int32 {
	around := g.neighbors[i]
	for _, a := range around {
		list := g.neighbors[a]
		list[slices.Index(list, i)] = list[len(list)-1]
		list = list[:len(list)-1]
		g.mark(list)
		for _, b := range around {
			if b != a && g.marks[b] != g.marking {
				list = append(list, b)
			}
		}
		g.neighbors[a] = list
	}
	return around
}

type candidate struct {
	item         int32
	stale        bool
	fill, degree int
}

// A queue is a [heap.Interface], with the least fill first.
type queue struct {
	candidates []candidate
	places     []int // per item
}

func (q *queue) Len() int { return len(q.candidates) }

func (q *queue) Less(i, j int) bool {
	a, b := &q.candidates[i], &q.candidates[j]
	return a.fill < b.fill || a.fill == b.fill && a.degree < b.degree
}

func (q *queue) Swap(i, j int) {
	c := q.candidates
	c[i], c[j] = c[j], c[i]
	q.places[c[i].item], q.places[c[j].item] = i, j
}

func (q *queue) Push(c any) {
	q.places[c.(candidate).item], q.candidates = len(q.candidates), append(q.candidates, c.(candidate))
}

func (q *queue) Pop() any {
	last := q.candidates[len(q.candidates)-1]
	q.candidates = q.candidates[:len(q.candidates)-1]
	return last
}
