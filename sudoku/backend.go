package sudoku

import (
	"context"
	"fmt"

	"example.com/exactcover/dlx"
	"example.com/exactcover/sudoku/internal/csp"
)

// A Backend names an algorithm.
type Backend string

// The backends. [Backend.Description] says what each is.
const (
	Auto       Backend = "auto"
	DLX        Backend = "dlx"
	Textbook   Backend = "textbook"
	Cells      Backend = "cells"
	Bits       Backend = "bits"
	GAC        Backend = "gac"
	FC         Backend = "fc"
	FCLCV      Backend = "fc-lcv"
	FCSnapshot Backend = "fc-snapshot"
	FCList     Backend = "fc-list"
	Bitboard   Backend = "bitboard"
	SIMD       Backend = "simd"
	SIMDAVX2   Backend = "simd-avx2"
	SIMDAVX512 Backend = "simd-avx512"
	SIMDNEON   Backend = "simd-neon"
	Bands      Backend = "bands"
)

// ErrUnsupported is wrapped by the errors about settings that mean nothing, and
// about a backend that does not exist, does not run here, or cannot do what was asked.
// It is [dlx.ErrUnsupported].
var ErrUnsupported = dlx.ErrUnsupported

// A searcher is the one interface that every backend implements. It holds
// scratch state, and so belongs to one goroutine.
type searcher interface {
	// search counts the solutions of a valid puzzle into r, which comes zeroed
	// but for the capacity of r.Solution. If ctx ends the search, it returns
	// ctx.Err() and r holds what was found until then. Once warm it does not allocate.
	search(ctx context.Context, p Puzzle, q query, r *Result) error
}

// A query says what a search is for.
type query struct {
	limit  uint64          // stop at this many solutions; 0 is no limit
	visit  func(Grid) bool // if set, is lent each solution and returns false to stop
	wanted []uint64        // if set, visit needs only solutions with one of these values in some cell, and takes theirs out
	steps  *[]Step         // if set, the path to the first solution is appended

	threads  int            // how many the search may use; 0 is 1
	progress func(Progress) // if set, is called now and then on the calling goroutine

	// For a backend that learns, in a team.
	branch *csp.Branch                                 // if set, where to search
	poll   func(found uint64, fork func() *csp.Branch) // if set, is called often; fork gives a branch away, if it can
}

type backendInfo struct {
	name        Backend
	description string
	classicOnly bool
	takesRules  bool
	givesSteps  bool
	countsOnly  bool
	ownThreads  bool               // its searcher heeds query.threads; the others get them from a team
	unavailable func() error       // nil if the backend runs everywhere
	refuses     func(*Shape) error // if set, foretells an error that a search would return
	newSearcher func() searcher
}

// Backends returns every backend, whether or not this CPU runs it.
func Backends() []Backend {
	var names []Backend
	for _, info := range backendTable() {
		names = append(names, info.name)
	}
	return names
}

func (b Backend) info() (backendInfo, error) {
	if b == "" {
		b = Auto
	}
	for _, info := range backendTable() {
		if info.name == b {
			return info, nil
		}
	}
	return backendInfo{}, fmt.Errorf("%w backend %q: choose one of %v", ErrUnsupported, string(b), Backends())
}

// Description says in one line what b is.
func (b Backend) Description() string {
	info, _ := b.info()
	return info.description
}

// Available returns nil if b exists and runs on this CPU, and otherwise the reason.
func (b Backend) Available() error {
	info, err := b.info()
	if err != nil || info.unavailable == nil {
		return err
	}
	if err := info.unavailable(); err != nil {
		return fmt.Errorf("%w backend %s: %w", ErrUnsupported, b, err)
	}
	return nil
}

// Supports returns nil if b is available and solves puzzles of that shape, and otherwise the reason.
func (b Backend) Supports(shape *Shape) error {
	if err := b.Available(); err != nil {
		return err
	}
	if shape == nil || shape.size == 0 {
		return fmt.Errorf("%w shape: it does not come from Classic or NewShape", ErrUnsupported)
	}
	info, _ := b.info()
	if err := info.checkShape(shape); err != nil || info.refuses == nil {
		return err
	}
	return info.refuses(shape)
}

func (info *backendInfo) checkShape(shape *Shape) error {
	switch {
	case info.takesRules || shape.isPlainSquare():
	case !shape.HasLayout():
		return fmt.Errorf("%w shape: backend %s cannot solve %s; use auto, gac, dlx or cells", ErrUnsupported, info.name, shape)
	default:
		return fmt.Errorf("%w rule: backend %s cannot apply %s; use auto, gac, dlx or cells",
			ErrUnsupported, info.name, shape.RuleName(0))
	}
	if info.classicOnly && shape != classic {
		return fmt.Errorf("%w shape: backend %s solves only classic 9x9 puzzles, not %s", ErrUnsupported, info.name, shape)
	}
	return nil
}
