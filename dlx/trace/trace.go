// Package trace follows a Dancing Links search, event by event. It listens
// where an engine asks leave to try an option, so other searches pay nothing for it.
package trace

import (
	"context"
	"fmt"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/links"
	"example.com/exactcover/dlx/internal/textbook"
	"example.com/exactcover/internal/turns"
)

// A Kind says what happened.
type Kind string

// The kinds of event.
const (
	Guess    Kind = "guess"  // one of several alternatives is tried, be it the last
	Forced   Kind = "forced" // there is no alternative
	DeadEnd  Kind = "dead end"
	Solution Kind = "solution"
)

// An Event is a moment of a search.
type Event struct {
	Kind Kind
	// Depth is the number of guesses that are in force, with this one if it is one.
	Depth int
	// Option is the one chosen, by a guess or by force.
	Option cover.Option
}

// Search makes the search that a count up to limit would make with an engine, and
// shows its events to observe until that returns false. The engine is [dlx.Links]
// or [dlx.Textbook], and the problem has no multiplicities: other searches are not
// trees of options. If ctx ends the search, the error is the context's.
func Search(ctx context.Context, p *cover.Problem, name dlx.Engine, limit uint64, observe func(Event) bool, prefix ...cover.Decision) error {
	m := engine.NewMatrix(p)
	var e engine.Engine
	switch {
	case name == dlx.Links && m.Min == nil:
		e = links.New(m)
	case name == dlx.Textbook && textbook.Check(m) == nil:
		e = textbook.New(m)
	default:
		return fmt.Errorf("%w: engine %s cannot trace this problem", dlx.ErrUnsupported, name)
	}
	for _, d := range prefix {
		if d.Option < 0 || int(d.Option) >= p.NumOptions() {
			return fmt.Errorf("%w: there is no option %d", dlx.ErrPrefix, d.Option)
		}
	}
	l := &listener{observe: observe, wanted: true}
	l.job = engine.Job{Limit: limit, Admit: l.choose, Visit: l.solve, Poll: func() bool { return l.wanted && turns.Err(ctx) == nil }}
	if l.job.Start(); engine.NewPrefixChecker(m).Load(&l.job, prefix) {
		e.Search(&l.job)
	}
	if l.job.Stopped() && (limit == 0 || !l.job.Count().Is(limit)) && l.wanted {
		return ctx.Err()
	}
	l.backUp()
	return nil
}

// A listener works out the events from the options that an engine tries.
type listener struct {
	job     engine.Job
	observe func(Event) bool
	wanted  bool

	depths  []int  // of each option on the path
	guesses uint64 // as of the last option
	solved  bool   // by the path
}

func (l *listener) depth() int {
	if len(l.depths) == 0 {
		return 0
	}
	return l.depths[len(l.depths)-1]
}

func (l *listener) tell(kind Kind, option cover.Option) bool {
	l.wanted = l.wanted && l.observe(Event{kind, l.depth(), option})
	return l.wanted
}

// backUp ends the path, which failed unless it was a solution.
func (l *listener) backUp() {
	if !l.solved {
		l.tell(DeadEnd, 0)
	}
	l.solved = false
}

func (l *listener) choose(level int, option cover.Option) bool {
	// An engine counts every alternative but the last, which shows by coming after another.
	isGuess := l.job.Stats.Guesses > l.guesses || level < len(l.depths)
	if level < len(l.depths) {
		l.backUp()
	}
	l.guesses, l.depths = l.job.Stats.Guesses, l.depths[:level]
	if isGuess {
		l.depths = append(l.depths, l.depth()+1)
		return l.tell(Guess, option)
	}
	l.depths = append(l.depths, l.depth())
	return l.tell(Forced, option)
}

func (l *listener) solve([]cover.Option) bool {
	l.solved = true
	return l.tell(Solution, 0)
}
