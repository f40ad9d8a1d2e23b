// Package symmetry counts the solutions of an exact-cover problem up to the
// symmetries that it declares, so that a packing and its mirror image are one.
//
// By Burnside's lemma, that count is the mean, over the group of symmetries, of
// the number of solutions that each leaves unchanged. Those are the solutions of
// a smaller exact-cover problem, so nothing is listed and counts can be of any size.
package symmetry

import (
	"context"
	"errors"
	"math"
	"math/big"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// ErrInvalid is wrapped by the errors about declared symmetries that are none,
// or that are too many to count with.
var ErrInvalid = errors.New("invalid symmetries")

// A Result is a count of distinct solutions. It holds no Solution.
type Result struct {
	dlx.Result
	// Order is the number of symmetries, with their combinations and the identity.
	Order int
}

// Count counts the classes of solutions that the symmetries of p turn into one
// another, up to limit, where 0 is no limit. It first checks that each is a
// symmetry. Costs play no part.
//
// If ctx ends the search, the error is the context's and the count is a lower bound.
func Count(ctx context.Context, p *cover.Problem, limit uint64, settings dlx.Settings) (Result, error) {
	g, err := newGroup(p)
	if err != nil {
		return Result{}, err
	}
	s := &sum{order: int64(len(g.elements)), limit: limit, settings: settings}
	s.result.Exact = true
	// The identity has the greatest term by far, so it comes first for the sake of a limit.
	err = s.add(ctx, p, 1)
	for _, class := range g.classes()[1:] {
		var fixed *cover.Problem
		if err == nil {
			fixed, err = g.fixedBy(class.example)
		}
		if err == nil && fixed != nil {
			err = s.add(ctx, fixed, class.size)
		}
	}
	s.result.Count = s.distinct(&s.total)
	if err == errEnough {
		s.result.Count, err = cover.CountOf(limit), nil
		s.result.Exact = false
	} else if err != nil {
		s.result.Exact = false
	}
	return Result{s.result, len(g.elements)}, err
}

// A sum adds up the terms of Burnside's lemma.
type sum struct {
	order    int64
	limit    uint64
	settings dlx.Settings
	total    big.Int
	result   dlx.Result
}

var errEnough = errors.New("the limit is reached")

// distinct rounds up, since the whole sum is a multiple of the order.
func (s *sum) distinct(total *big.Int) cover.Count {
	n := new(big.Int).Add(total, big.NewInt(s.order-1))
	return cover.CountOfBig(n.Div(n, big.NewInt(s.order)))
}

func (s *sum) plus(count cover.Count, weight int) *big.Int {
	n := count.Big()
	return n.Add(n.Mul(n, big.NewInt(int64(weight))), &s.total)
}

func (s *sum) add(ctx context.Context, p *cover.Problem, weight int) error {
	settings, isFirst := s.settings, s.result.Engine == ""
	if report := settings.Progress; report != nil {
		settings.Progress = func(progress dlx.Progress) {
			progress.Count, progress.Stats = s.distinct(s.plus(progress.Count, weight)), addStats(s.result.Stats, progress.Stats)
			if !isFirst {
				progress.Fraction = 1
			}
			report(progress)
		}
	}
	solver, err := dlx.NewSolver(p, settings)
	if err != nil {
		return err
	}
	var limit uint64
	if s.limit <= math.MaxUint64/uint64(s.order) {
		limit = s.limit * uint64(s.order)
	}
	result, err := solver.Count(ctx, limit)
	s.total.Set(s.plus(result.Count, weight))
	s.result.Stats = addStats(s.result.Stats, result.Stats)
	if isFirst {
		s.result.Engine = result.Engine
	}
	if s.limit > 0 && s.distinct(&s.total).Cmp(cover.CountOf(s.limit)) >= 0 {
		return errEnough
	}
	return err
}

func addStats(a, b dlx.Stats) dlx.Stats {
	return dlx.Stats{Nodes: a.Nodes + b.Nodes, Updates: a.Updates + b.Updates, Guesses: a.Guesses + b.Guesses, MemoHits: a.MemoHits + b.MemoHits}
}
