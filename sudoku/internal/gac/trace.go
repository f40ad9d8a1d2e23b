package gac

// An Observer is told of each placement, and of each dead end.
type Observer interface {
	// Place is told how many cells were placed before this one, given ones included.
	Place(before int, cell Cell, v Value, guessed bool)
	DeadEnd()
}

// Observe makes s tell o of all its searches. It wraps the store, so that a solver
// that is not observed pays nothing.
func (s *Solver) Observe(o Observer) {
	s.store = &observedStore{store: s.store, board: &s.board, observer: o}
}

type observedStore struct {
	store
	board    *board
	observer Observer
	guessed  bool // the next placement is
}

func (s *observedStore) narrow(cell Cell, v Value) {
	s.guessed = true
	s.store.narrow(cell, v)
}

func (s *observedStore) propagate() bool {
	first := s.board.placed
	alive := s.store.propagate()
	for i, cell := range s.board.path[first:s.board.placed] {
		s.observer.Place(first+i, cell, s.board.values[cell], s.guessed)
		s.guessed = false
	}
	if !alive {
		s.observer.DeadEnd()
	}
	return alive
}
