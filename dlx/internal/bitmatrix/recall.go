package bitmatrix

import (
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/memo"
)

// maxRecalledSize caps the nodes that one hit stands for, so that sums of them
// do not overflow. To a forecast that is as good as endless.
const maxRecalledSize = 1 << 32

// A memory remembers the counts of subproblems, from job to job.
//
// A subproblem is its open items and its live options, so those are its key,
// numbered as in the root so that shrinking changes nothing. Colours and
// exclusions matter only through the options that they leave live.
//
// Without secondary items the key is much shorter: an option is live when its
// items are all open, unless the prefix excludes it. One word then replaces the
// options. It is 0 once no excluded option would otherwise be live, and until
// then a number that no other job has.
type memory struct {
	table  *memo.Table
	ledger memo.Ledger
	always bool

	root        *matrix
	keysOptions bool
	keyWords    int
	keys        []uint64 // a stack, for the nodes whose counts are awaited

	serial    uint64      // of this job
	solutions cover.Count // found below the deepest of those nodes
	recalled  float64     // the nodes that hits have saved this job
}

func newMemory(p *engine.Matrix, root *matrix, config engine.Config) *memory {
	y := &memory{table: config.Table, root: root, always: config.Memo == engine.MemoOn, keysOptions: p.NumItems > p.NumPrimary}
	y.keyWords = len(root.open(root.start)) + 1
	if y.keysOptions {
		y.keyWords += root.liveWords - 1
	}
	return y
}

func (y *memory) start() {
	y.serial = y.table.Serial()
	y.keys, y.solutions, y.recalled = y.keys[:0], cover.Count{}, 0
}

// wants reports whether to look up, and then store, a subtree with this forecast.
func (y *memory) wants(job *engine.Job, f *forecast) bool {
	return job.Visit == nil && (y.always || y.ledger.Affords(uint64(f.size)))
}

// beatsThreads reports whether recalling saves so much that the job is best left
// whole: threads would mostly work out the same counts at the same time. A
// moment's trial comes first, to give hits a chance.
func (y *memory) beatsThreads(job *engine.Job) bool {
	const saving, trial = 64, 5_000_000
	return job.Visit == nil && (y.ledger.Total() < trial || y.recalled > saving*float64(job.Stats.Nodes))
}

func (y *memory) costOfLookUp(live int) float64 {
	cost := 200 + 20*y.keyWords
	if y.keysOptions {
		cost += 4 * live
	}
	return float64(cost)
}

// pushKey puts the key of s on the stack, and returns it.
func (y *memory) pushKey(m *matrix, s state, excluded []cover.Option) state {
	top := len(y.keys)
	y.keys = slices.Grow(y.keys, y.keyWords)[:top+y.keyWords]
	key := state(y.keys[top:])
	clear(key)
	if m == y.root {
		copy(key, m.open(s))
	} else {
		for item := range m.open(s).members() {
			key.add(int(m.items[item]))
		}
	}
	rest := key[ceilDiv(len(y.root.items), 64):]
	if y.keysOptions {
		for option := range m.live(s).members() {
			rest.add(int(m.options[option]))
		}
	} else if slices.ContainsFunc(excluded, func(o cover.Option) bool { return y.fits(o, key) }) {
		rest[0] = y.serial
	}
	return key
}

// fits reports whether all the items of an option are open.
func (y *memory) fits(option cover.Option, open state) bool {
	return !slices.ContainsFunc(y.root.entriesOf(int(option)), func(item int32) bool { return !open.has(int(item)) })
}

// recall reports the count of the subtree of s from memory, or else searches
// the subtree and remembers.
func (e *Engine) recall(m *matrix, s state, c choice, live int, f *forecast) bool {
	y := e.memory
	key := y.pushKey(m, s, e.job.Excluded)
	defer func() { y.keys = y.keys[:len(y.keys)-y.keyWords] }()
	entry, hit := y.table.Get(key)
	// A count cannot stand in for a solution that the job wants to see.
	hit = hit && (entry.Count.Is(0) || !e.job.WantsSolution())
	if hit {
		y.ledger.Record(uint64(f.size), y.costOfLookUp(live), float64(entry.Size)*float64(m.nodeCost)/2)
		e.job.Stats.MemoHits++
		e.treeSize += entry.Size
		y.recalled += float64(entry.Size)
		e.tally(entry.Count)
		if count, small := entry.Count.Uint64(); small {
			return e.job.Add(count)
		}
		return e.job.AddCount(entry.Count)
	}

	y.ledger.Record(uint64(f.size), y.costOfLookUp(live)+missCost, 0)
	earlier, size := y.solutions, e.treeSize
	y.solutions = cover.Count{}
	// A sweep hides the nodes below from the memory. They are worth a try only
	// where this size of subtree has shown a profit.
	maySweep := !y.always && !y.ledger.InProfit(uint64(f.size))
	if !e.descend(m, s, c, live, f, maySweep) {
		return false
	}
	y.table.Put(key, memo.Entry{Count: y.solutions, Size: min(e.treeSize-size, maxRecalledSize)})
	e.tally(earlier)
	return true
}

// tally credits solutions to the deepest node whose count is awaited.
func (e *Engine) tally(solutions cover.Count) {
	if y := e.memory; y != nil {
		y.solutions = y.solutions.Add(solutions)
	}
}
