package dlx

import (
	"fmt"

	"example.com/exactcover/dlx/internal/bitmatrix"
	"example.com/exactcover/dlx/internal/cells"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/links"
	"example.com/exactcover/dlx/internal/sweep"
	"example.com/exactcover/dlx/internal/textbook"
)

// An Engine names a search algorithm.
type Engine string

// The engines.
const (
	// Auto picks an engine from the shape of the problem and the work asked for,
	// and gives other methods turns while that searches.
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
)

type engineInfo struct {
	name Engine
	// check returns the reason why the engine cannot take a matrix. It is nil for
	// an engine that takes all.
	check func(*engine.Matrix) error
	build func(*engine.Matrix, engine.Config) engine.Engine
}

// engineTable lists the engines in the order that users see them.
func engineTable() []engineInfo {
	return []engineInfo{
		{name: Links, build: func(m *engine.Matrix, _ engine.Config) engine.Engine { return links.New(m) }},
		{name: Textbook, check: textbook.Check, build: func(m *engine.Matrix, _ engine.Config) engine.Engine { return textbook.New(m) }},
		{name: Cells, build: func(m *engine.Matrix, _ engine.Config) engine.Engine { return cells.New(m) }},
		{name: Bits, check: bitmatrix.Check, build: func(m *engine.Matrix, _ engine.Config) engine.Engine { return bitmatrix.New(m) }},
		{name: Sweep, build: func(m *engine.Matrix, c engine.Config) engine.Engine { return sweep.New(m, c) }},
	}
}

// Engines returns [Auto] and then every engine.
func Engines() []Engine {
	names := []Engine{Auto}
	for _, info := range engineTable() {
		names = append(names, info.name)
	}
	return names
}

// info returns the row of the table for e, which is empty if there is none.
func (e Engine) info() engineInfo {
	for _, info := range engineTable() {
		if info.name == e {
			return info
		}
	}
	return engineInfo{}
}

// check returns nil if there is an engine of that name, and it can take m.
func (e Engine) check(m *engine.Matrix) error {
	info := e.info()
	if info.build == nil {
		return fmt.Errorf("%w engine %q: choose one of %v", ErrUnsupported, e, Engines())
	}
	if info.check != nil {
		if err := info.check(m); err != nil {
			return fmt.Errorf("%w problem for engine %s: %w", ErrUnsupported, e, err)
		}
	}
	return nil
}
