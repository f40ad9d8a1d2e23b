package memo

import (
	"math"
	"math/bits"
)

// A Ledger decides which subproblems to memoise, by what that has cost and
// saved so far. Small subproblems are many and cheap, large ones few and dear,
// so it keeps an account for each power of two of their size. An account may go
// into debt, to find out whether hits will come, but only by a share of all the
// work done, and that share falls as the search goes on. So where nothing
// repeats, memoising fades out. Costs are in any one unit of about a CPU cycle.
type Ledger struct {
	work     float64
	balances [65]float64
}

// Work records the cost of searching.
func (l *Ledger) Work(cost int) { l.work += float64(cost) }

// Total returns the cost of all the searching so far.
func (l *Ledger) Total() float64 { return l.work }

// Affords reports whether to look up a subproblem of about this many nodes.
func (l *Ledger) Affords(size uint64) bool {
	balance := l.balances[bits.Len64(size)]
	if balance >= 0 {
		return true
	}
	// The debt allowed is 0.8% of a millisecond's work, and 0.04% of a minute's.
	root := math.Sqrt(l.work)
	return -balance < root*math.Sqrt(root)/3
}

// InProfit reports whether subproblems of about this size have saved more than they cost.
func (l *Ledger) InProfit(size uint64) bool { return l.balances[bits.Len64(size)] > 0 }

// Record accounts for one look-up, and for the work that it saved.
func (l *Ledger) Record(size uint64, cost, saved float64) {
	// A cap on savings lets an account notice when the good times end.
	const maxBalance = 1e9
	balance := &l.balances[bits.Len64(size)]
	*balance = min(*balance+saved-cost, maxBalance)
}
