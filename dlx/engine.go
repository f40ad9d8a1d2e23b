package dlx

import (
	"fmt"
	"slices"

	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/textbook"
)

// An Engine names a search algorithm.
type Engine string

// The engines.
const (
	// Auto lets several methods take turns, and gives most of the work to the one
	// that promises to finish first.
	Auto Engine = "auto"
	// Links is Algorithm X over Dancing Links. It takes every problem.
	Links Engine = "links"
	// Textbook is Algorithm X exactly as Knuth describes it, for reading and for
	// comparison. It takes neither colours nor multiplicities.
	Textbook Engine = "textbook"
	// Cells uses sparse sets, and suits large sparse problems.
	Cells Engine = "cells"
	// Bits uses a bit matrix that shrinks, and suits small dense problems.
	Bits Engine = "bits"
	// Sweep counts without listing, by merging the partial solutions that can be
	// finished in the same ways. It suits narrow problems, such as tilings.
	Sweep Engine = "sweep"
	// Components counts each independent part of a problem once, and multiplies. It
	// suits problems that fall apart after a few choices, such as sparse graphs.
	Components Engine = "components"
)

// Engines returns [Auto] and then every engine.
func Engines() []Engine { return []Engine{Auto, Links, Textbook, Cells, Bits, Sweep, Components} }

// check returns nil if there is an engine of that name, and it can take m.
func (e Engine) check(m *engine.Matrix) (err error) {
	switch {
	case !slices.Contains(Engines(), e):
		return fmt.Errorf("%w engine %q: choose one of %v", ErrUnsupported, e, Engines())
	case e == Textbook:
		err = textbook.Check(m)
	case e == Bits:
		err = bitmatrix.Check(m)
	}
	if err != nil {
		return fmt.Errorf("%w problem for engine %s: %w", ErrUnsupported, e, err)
	}
	return nil
}

// ErrMemory is wrapped by the error of engine [Sweep] or [Components] when what it
// must remember does not fit in [Settings.MemoBytes].
var ErrMemory = engine.ErrMemory
