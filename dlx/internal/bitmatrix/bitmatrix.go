// Package bitmatrix searches an exact-cover problem held as a matrix of bits.
//
// A node of the search is a [state]: the set of options still live and the set
// of items still open. Taking an option is an AND-NOT for each of its entries,
// an item's size is a population count, and backing up undoes nothing. A
// forecast of each subtree decides among the shortcuts on top of that:
//
//   - shrink: copy what is live into a smaller matrix;
//   - bulk: count a subtree 512 nodes at a time, without naming its solutions. Several
//     small ones may go in one batch, and colours that have no [supports] are ruled out;
//   - look ahead: in a count, try the branches before choosing an item.
//
// None changes the order in which solutions are listed, so that is the same on
// every CPU. A [gambler] searches the same matrix in a random order, for one
// solution. docs/internals/bit-matrix.md has the longer story.
//
// Start at search.go. The other files fall into four groups.
//
//   - The matrix: matrix.go, state.go and quota.go. root.go and order.go make the first, and shrink.go the others.
//   - Choices: forecast.go and costs.go pick the shortcuts; lookahead.go and gamble.go pick the branches.
//   - Bulk counts: bulk.go, with layout.go, planes.go, gauge.go, batch.go and support.go.
//   - Kernels: kernel.go has the portable tier, and the files for amd64 the others.
package bitmatrix

import (
	"fmt"
	"slices"
	"sync"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// MaxBytes is the size of the largest matrix. It also keeps an item's size and
// its number small enough to share 31 bits: see [matrix.seeds].
const MaxBytes = 64 << 20

// Check returns nil if the engine can take m, and otherwise the reason.
func Check(m *engine.Matrix) error {
	if bytes := bytesFor(m); bytes > MaxBytes {
		return fmt.Errorf("its bit matrix would take %d MiB, and the limit is %d", (bytes-1)>>20+1, MaxBytes>>20)
	}
	return nil
}

// SetupWork returns roughly the nanoseconds that the first engine for m takes to make, and whether m passes [Check].
func SetupWork(m *engine.Matrix) (work int64, fits bool) {
	bytes := bytesFor(m)
	return 25*int64(len(m.Items)) + bytes, bytes <= MaxBytes
}

// IsDense reports whether m is full enough to suit this engine better than one that goes from entry
// to entry. A node costs this one the options times the items, and that one the entries that it removes.
func IsDense(m *engine.Matrix) bool {
	items, length := float64(m.NumItems), float64(len(m.Items))/float64(m.NumOptions())
	return m.NumOptions() == 0 || items*float64(m.NumPrimary) <= 3000*length*length*length
}

func bytesFor(m *engine.Matrix) int64 {
	// The search keeps one state for each level, as long as a row.
	lines := max(m.NumItems+len(m.ColorItems), maxDepth(m))
	return int64(lines) * int64(strideFor(m.NumOptions(), m.NumPrimary)) * 8
}

// maxDepth bounds the number of options in a solution.
func maxDepth(m *engine.Matrix) int {
	uses := 0
	for item := range int32(m.NumPrimary) {
		_, most := m.Bounds(item)
		uses += int(most)
	}
	return min(uses, m.NumOptions())
}

// An Engine searches one problem, on one goroutine.
type Engine struct {
	root      *matrix
	rootQuota quota // the root's quota before any option is taken

	job    *engine.Job
	chosen []cover.Option
	path   []engine.Step
	states []state // per level
	level  int     // the calls of tryEach under way
	struck []int32 // scratch for [Engine.take]
	batch  state   // scratch for [Engine.countBatch]
	unpaid int     // work done since the job was last charged
	paid   int64   // in this search
	named  int64   // solutions, in all jobs

	forecasts forecasts
	bulk      bulkCounter
	lookout   lookout
	gambler   *gambler // nil in a plain search
}

// A Maker makes engines for one problem, on any goroutine. They share its bits, which the first lays out.
type Maker struct{ root func() *matrix }

// NewMaker returns the maker for m, which must have passed [Check].
func NewMaker(m *engine.Matrix) Maker {
	return Maker{sync.OnceValue(func() *matrix {
		all := tiers()
		return newRoot(m, all[len(all)-1])
	})}
}

// Engine returns one for any job.
func (k Maker) Engine() engine.Engine { return newEngine(k.root()) }

// Gambler returns one for jobs with a limit of 1. Those with different seeds search differently.
func (k Maker) Gambler(seed uint64) engine.Engine {
	e := newEngine(k.root())
	e.gambler = &gambler{seed: seed}
	return e
}

// newEngine copies what a search changes in a matrix that has never been searched.
func newEngine(root *matrix) *Engine {
	own := *root
	own.quota, own.keys, own.liveHalves = quota{}, slices.Clone(root.keys), slices.Clone(root.liveHalves)
	own.quota.copyFrom(root.quota)
	return &Engine{root: &own, rootQuota: root.quota}
}

// Search implements [engine.Engine].
func (e *Engine) Search(job *engine.Job) {
	e.job, e.chosen, e.path, e.unpaid = job, e.chosen[:0], e.path[:0], 0
	if e.level = 0; !job.Sequel {
		e.forecasts.reset(len(e.root.options))
		e.bulk.trial = trial{}
		e.paid, e.lookout.staked, e.lookout.dearness, e.lookout.nested = 0, 0, 0, 0
	}
	m, s := e.root, e.assumePrefix()
	// The forecasts would come to shrink what the prefix has left only after a long time.
	if 4*m.live(s).count() < 3*len(m.options) {
		m = m.shrink(m.remainder(s))
		s = m.start
	}
	if e.gambler != nil {
		e.gamble(m, s)
	} else {
		e.visit(m, s)
	}
	e.job = nil
}

func (e *Engine) assumePrefix() state {
	m := e.root
	s := e.stateAt(0, m)
	copy(s, m.start)
	if m.bounded {
		m.quota.copyFrom(e.rootQuota)
	}
	for _, option := range e.job.Excluded {
		s.remove(int(option))
	}
	for _, option := range e.job.Taken {
		s.remove(int(option))
		e.take(m, s, s, int(option))
	}
	return s
}

// stateAt returns the space for the state of a node at the given level.
func (e *Engine) stateAt(level int, m *matrix) state {
	if level == len(e.states) {
		e.states = append(e.states, make(state, e.root.stride))
	}
	return e.states[level][:m.stride]
}

// Path implements [engine.Engine].
func (e *Engine) Path(dst []engine.Step) ([]engine.Step, bool) {
	return append(dst, e.path...), e.gambler == nil
}
