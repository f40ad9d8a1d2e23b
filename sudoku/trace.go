package sudoku

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/trace"
	"example.com/exactcover/sudoku/internal/gac"
)

// An Event is a moment of a search.
type Event struct {
	Kind trace.Kind
	// Depth is the number of guesses that are in force, with this one if it is one.
	Depth int
	// Cell and Value are what a guess or a forced step places. Value is Blank if it
	// settles a part of a variant rule instead.
	Cell  Cell
	Value Value
	// Grid is the position after the event. It is valid until the next.
	Grid Grid
}

// Trace yields the events of the search that [Solver.Count] makes on one thread.
// If the search cannot start or is cut short, the last pair holds the error.
// The backends are those whose search is a tree of single placements: [DLX],
// [Textbook], and without variant rules [GAC] and the FC family.
func (s *Solver) Trace(ctx context.Context, p Puzzle, limit uint64) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		t := &tracer{backend: s.backend, yield: yield, wanted: true}
		if err := s.search(ctx, t, p, query{limit: limit}, new(Result)); err != nil && t.wanted {
			yield(Event{}, err)
		}
	}
}

// A tracer is a searcher that reports events in place of a result.
type tracer struct {
	backend backendInfo
	yield   func(Event, error) bool
	wanted  bool
	stop    func()

	grid    Grid
	placed  []Cell
	guesses []int // for each in force, how many were placed before it
	told    bool  // of a dead end or a solution
}

func (t *tracer) search(ctx context.Context, p Puzzle, q query, r *Result) error {
	ctx, t.stop = context.WithCancel(ctx)
	defer t.stop()
	t.grid = slices.Clone(p.Clues)
	switch s := t.backend.newSearcher().(type) {
	case *coverSearcher:
		if engine := s.settings.Engine; engine == dlx.Links || engine == dlx.Textbook {
			return t.followCover(ctx, p, q, engine)
		}
	case *constraintSearcher:
		if !p.Shape.HasRules() || s.method != gac.AllDifferent {
			return t.followConstraints(ctx, p, q, s)
		}
		return fmt.Errorf("%w: with variant rules backend %s learns and jumps back, so its search is no tree; trace dlx", ErrUnsupported, t.backend.name)
	}
	return fmt.Errorf("%w: the search of backend %s is no tree of single placements; trace dlx, textbook, gac or fc", ErrUnsupported, t.backend.name)
}

// tell completes an event, and yields it.
func (t *tracer) tell(e Event) bool {
	if e.Kind == trace.Guess {
		if e.Depth <= len(t.guesses) {
			t.undo(e.Depth - 1)
		}
		t.guesses = append(t.guesses, len(t.placed))
	}
	if e.Value != Blank {
		t.grid[e.Cell], t.placed = e.Value, append(t.placed, e.Cell)
	}
	e.Depth, e.Grid = len(t.guesses), t.grid
	t.told = t.told || e.Kind == trace.DeadEnd || e.Kind == trace.Solution
	if t.wanted = t.wanted && t.yield(e, nil); !t.wanted {
		t.stop()
	}
	return t.wanted
}

// undo leaves the first guesses in force.
func (t *tracer) undo(guesses int) {
	kept := t.guesses[guesses]
	for _, cell := range t.placed[kept:] {
		t.grid[cell] = Blank
	}
	t.placed, t.guesses = t.placed[:kept], t.guesses[:guesses]
}

func (t *tracer) followCover(ctx context.Context, p Puzzle, q query, engine dlx.Engine) error {
	problem, err := p.Shape.problem()
	if err != nil {
		return err
	}
	if p.Shape.compiled.relaxed {
		return fmt.Errorf("%w: exact cover only filters by some of these rules, so its tree does not show their solutions", ErrUnsupported)
	}
	return trace.Search(ctx, problem, engine, q.limit, func(e trace.Event) bool {
		event := Event{Kind: e.Kind, Depth: e.Depth}
		if e.Kind == trace.Guess || e.Kind == trace.Forced {
			for cell, v := range p.Shape.placements([]cover.Option{e.Option}) {
				event.Cell, event.Value = cell, v
			}
		}
		return t.tell(event)
	}, p.appendPrefix(nil)...)
}

func (t *tracer) followConstraints(ctx context.Context, p Puzzle, q query, s *constraintSearcher) error {
	o := constraintObserver{tracer: t}
	for cell := range Cell(len(p.Clues)) {
		if allowed := p.Allowed(cell); allowed.Len() == 1 { // the backend takes a lone pencilmark for a clue
			t.grid[cell], o.given = allowed.least(), o.given+1
		}
	}
	s.load(p)
	s.solver.Observe(o)
	q.visit = func(Grid) bool { return t.tell(Event{Kind: trace.Solution}) }
	err := s.search(ctx, p, q, new(Result))
	if err == nil && !t.told { // the clues alone showed it
		o.DeadEnd()
	}
	return err
}

type constraintObserver struct {
	*tracer
	given int
}

func (o constraintObserver) Place(before int, cell gac.Cell, v gac.Value, guessed bool) {
	e := Event{Kind: trace.Forced, Cell: Cell(cell), Value: Value(v + 1)}
	if guessed {
		earlier, _ := slices.BinarySearch(o.guesses, before-o.given)
		e.Kind, e.Depth = trace.Guess, earlier+1
	}
	o.tell(e)
}

func (o constraintObserver) DeadEnd() { o.tell(Event{Kind: trace.DeadEnd}) }
