package dlx

import (
	"slices"
	"sync/atomic"

	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/cells"
	"example.com/exactcover/dlx/internal/components"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/learner"
	"example.com/exactcover/dlx/internal/links"
	"example.com/exactcover/dlx/internal/orbits"
	"example.com/exactcover/dlx/internal/schedule"
	"example.com/exactcover/dlx/internal/sets"
	"example.com/exactcover/dlx/internal/sweep"
	"example.com/exactcover/dlx/internal/textbook"
)

// newScheduler returns a scheduler for m, which is all or part of the solver's matrix.
func (s *Solver) newScheduler(m *engine.Matrix, settings Settings) *schedule.Scheduler {
	return newMethodTable(m, settings, &s.refutation).scheduler()
}

func newMethodTable(m *engine.Matrix, settings Settings, refutation *atomic.Int64) methodTable {
	return methodTable{m, settings, refutation, bitmatrix.NewMaker(m)}
}

// A methodTable makes the methods for one matrix.
type methodTable struct {
	m *engine.Matrix
	Settings
	refutation *atomic.Int64
	bitMaker   bitmatrix.Maker
}

type method = schedule.Method

// rows returns the methods of the engine. The first that takes a query starts alone.
func (t methodTable) rows() []method {
	memo := t.Memo != MemoOff
	switch t.Engine {
	case Links:
		return []method{t.backtracker(Links, 0, level, func() engine.Engine { return links.New(t.m) })}
	case Textbook:
		return []method{t.backtracker(Textbook, 0, level, func() engine.Engine { return textbook.New(t.m) })}
	case Cells:
		return []method{t.cells(namedCellsShares), t.learner(), t.walker()}
	case Sweep:
		return []method{t.sweep(t.MemoBytes)}
	case Components:
		var parts *components.Memo
		if memo {
			parts = components.NewMemo(t.MemoBytes, t.Threads)
		}
		return []method{t.components(parts), t.simplifier(Components)}
	case Bits:
		if memo {
			return []method{t.bits(0, level), t.sweep(t.MemoBytes)}
		}
		return []method{t.bits(0, level)}
	}
	rows := []method{t.cells(loneCellsShares), t.learner()}
	// Bits is often ten times as fast, so it starts unless its matrix is large and mostly empty space.
	const trifle = 500_000
	setup, fits := bitmatrix.SetupWork(t.m)
	compact := fits && setup <= 3*sets.SetupWork(t.m)+trifle
	switch {
	case compact && bitmatrix.IsDense(t.m):
		rows = []method{t.bits(setup, denseBitsShares), t.cells(denseCellsShares), t.learner(), t.gambler(setup / 8)}
	case compact:
		rows = []method{t.cells(cellsShares), t.bits(setup, sparseBitsShares), t.learner()}
	case fits:
		rows = slices.Insert(rows, 1, t.bits(setup, largeBitsShares))
	}
	lead := Engine(rows[0].Name)
	rows = append(rows, t.simplifier(lead), t.sifter(), t.walker(), t.diver(), t.relaxer(lead))
	if memo {
		// A sweep that is short of memory fails, where the components only forget.
		parts := components.NewMemo(t.MemoBytes/12, t.Threads)
		rows = append(rows, t.sweep(t.MemoBytes-t.MemoBytes/8-t.MemoBytes/partsMemoDivisor), t.components(parts), t.inOrder(t.MemoBytes/24), t.symmetric(compact))
	}
	return rows
}

// backtracker is the row of a search of the whole tree.
func (t methodTable) backtracker(name Engine, setup int64, s shares, build func() engine.Engine) method {
	return method{
		Name: string(name), Setup: setup, Spread: schedule.Divided, Share: s.while(always),
		New: func(int) schedule.Run { return schedule.Search(t.m, build(), 0) },
	}
}

func (t methodTable) bits(setup int64, s shares) method {
	return t.backtracker(Bits, setup, s, t.bitMaker.Engine)
}

// gambler is a second search by bits, for one solution. The first has laid out the matrix.
func (t methodTable) gambler(setup int64) method {
	return method{
		Name: string(Bits), Setup: setup, Spread: schedule.Repeated,
		Share: gamblerShares.while(func(q *schedule.Query, _ uint64) bool { return q.Limit == 1 && q.NewAdmit == nil }),
		New:   func(thread int) schedule.Run { return schedule.Search(t.m, t.bitMaker.Gambler(uint64(thread)), 0) },
	}
}

func (t methodTable) cells(s shares) method {
	return t.backtracker(Cells, sets.SetupWork(t.m), s, func() engine.Engine { return cells.New(t.m) })
}

// learner is the second search of Cells.
func (t methodTable) learner() method {
	s := learnerShares
	if learner.IsTabular(t.m) {
		s = tabularLearnerShares
	}
	few := schedule.Few(t.m)
	share := s.while(func(q *schedule.Query, found uint64) bool { return q.NewAdmit == nil && found <= few })
	return method{
		Name: string(Cells), Setup: learner.SetupWork(t.m), Spread: t.repeated(),
		// The more solutions have been found, the less likely it is that there are only a few.
		Share: func(q *schedule.Query, found uint64) float64 {
			return share(q, found) / (1 + float64(found)/120)
		},
		New: func(thread int) schedule.Run {
			return schedule.Search(t.m, learner.New(t.m, uint64(thread), t.learnerBytes()), few)
		},
	}
}

func (t methodTable) learnerBytes() int { return min(256<<20, 1<<30/t.Threads) }

// symmetric searches one branch of each orbit, so it cannot name the solutions of the others.
func (t methodTable) symmetric(byBits bool) method {
	name, build := Cells, func() engine.Engine { return cells.New(t.m) }
	if byBits {
		name, build = Bits, t.bitMaker.Engine
	}
	return method{
		Name: string(name), Setup: orbits.SetupWork(t.m), Spread: schedule.Divided,
		Share: symmetricShares.while(func(q *schedule.Query, _ uint64) bool { return q.Visit == nil && q.Tabulate == nil }),
		New:   func(int) schedule.Run { return schedule.SymmetricSearch(t.m, build) },
	}
}

// memoising is the row of an engine that is of no use beside others for a listing, unless it has a share for showing that one is empty.
func (t methodTable) memoising(name Engine, s shares, whileEmpty float64, spread schedule.Spread, setup int64, build func(thread int) engine.Engine) method {
	if t.Memo == MemoOn {
		s = forcedMemoShares
	}
	share := func(q *schedule.Query, found uint64) float64 {
		switch listing := q.Visit != nil && q.Tabulate == nil; {
		case name == t.Engine:
			return 1
		case listing && found == 0:
			return whileEmpty
		case listing:
			return 0
		case q.WantsFew():
			return s.few
		}
		return s.more * abundance(found)
	}
	return method{
		Name: string(name), Setup: setup, Spread: spread, Tabulates: t.Memo != MemoOff, Share: share,
		New: func(thread int) schedule.Run { return schedule.Search(t.m, build(thread), 0) },
	}
}

func (t methodTable) sweep(bytes int64) method {
	config := engine.Config{Memo: t.Memo != MemoOff, MemoBytes: bytes, Threads: t.Threads}
	return t.memoising(Sweep, sweepShares, sweepShares.few, schedule.Single, sets.SetupWork(t.m)/2, func(int) engine.Engine {
		e := sweep.New(t.m, config)
		e.AlwaysCounts = t.Engine != Sweep
		return e
	})
}

func (t methodTable) components(memo *components.Memo) method {
	return t.memoising(Components, componentsShares, 0, t.repeated(), components.SetupWork(t.m), func(thread int) engine.Engine {
		return components.New(t.m, memo, thread)
	})
}

// inOrder is a second count by components. Where no cut is narrow, the author's order of the items may yet make parts come again.
func (t methodTable) inOrder(bytes int64) method {
	return method{
		Name: string(Components), Setup: components.SetupWork(t.m),
		Share: inOrderShares.while(func(q *schedule.Query, _ uint64) bool { return q.Visit == nil && q.Tabulate == nil }),
		New:   func(int) schedule.Run { return schedule.Search(t.m, components.InOrder(t.m, bytes), 0) },
	}
}

// repeated keeps a method to one thread where a copy for each would take gigabytes.
func (t methodTable) repeated() schedule.Spread {
	if t.Threads > maxEntriesOverThreads/8/(len(t.m.Items)+1) {
		return schedule.Single
	}
	return schedule.Repeated
}
