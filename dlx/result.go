package dlx

import "example.com/exactcover/cover"

// A Result is what a count found.
type Result struct {
	// Count is the number of solutions found. It never exceeds the limit.
	Count cover.Count
	// Exact is true if the search was exhausted. If it reached the limit or was
	// stopped, Count is only a lower bound.
	Exact bool
	// Solution is the first solution found, if Count is not 0: the options that
	// the prefix takes, then the others in the order that they were chosen.
	Solution []cover.Option
	// Engine is the engine that ran. It is never [Auto].
	Engine Engine
	Stats  Stats
}

// Stats measure the work of a search.
type Stats struct {
	// Nodes counts the options tried.
	Nodes uint64
	// Updates counts elementary steps. For [Links] they are the nodes unlinked;
	// they do not compare across engines.
	Updates uint64
	// Guesses counts the branches tried while another branch remained: a choice
	// between k options that are all tried is k-1 guesses.
	Guesses uint64
	// MemoHits counts the subproblems that were met again, and not solved again.
	MemoHits uint64
}
