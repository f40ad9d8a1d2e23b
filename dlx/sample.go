package dlx

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/schedule"
)

// OptionCounts say how many solutions hold each option.
type OptionCounts struct {
	// Total is the number of solutions.
	Total cover.Count
	// Counts has an element for each option of the problem.
	Counts []cover.Count
	// Engine is the engine that ran. It is never [Auto].
	Engine Engine
}

// CountPerOption counts the solutions that agree with prefix, and how many of
// them hold each option. It costs as much as two to four counts. If ctx ends it,
// the error is the context's and there are no counts.
func (s *Solver) CountPerOption(ctx context.Context, prefix ...cover.Decision) (OptionCounts, error) {
	listed := make([]uint64, s.problem.NumOptions()) // no listing gets beyond 2^64
	result, table, err := s.search(ctx, schedule.Query{
		Prefix: prefix,
		Visit: func(solution []cover.Option) bool {
			for _, option := range solution {
				listed[option]++
			}
			return true
		},
		Tabulate: func(e engine.Tabulator, job *engine.Job) schedule.Table {
			return schedule.Table{PerOption: e.CountPerOption(job)}
		},
	})
	if err != nil {
		return OptionCounts{Engine: result.Engine}, err
	}
	if table.PerOption == nil {
		table.PerOption = make([]cover.Count, len(listed))
		for option, count := range listed {
			table.PerOption[option] = cover.CountOf(count)
		}
	}
	return OptionCounts{result.Count, table.PerOption, result.Engine}, nil
}

// sampleOptions is about the most options that Samples holds at once.
const sampleOptions = 1 << 23

// Samples yields n of the solutions that agree with prefix, each drawn uniformly
// and independently, so the same one may come twice. It yields none if there are
// none. A solution is in ascending order, and is the caller's to keep. If ctx ends
// the draw, or it cannot start, the last pair is nil and the error.
//
// The first sample costs as much as two to four counts, and the next hundred
// thousand or so next to nothing.
//
// The same seed, settings and n give the same samples. The exception is [Auto]
// with several threads, on a long draw that two methods finish neck and neck.
func (s *Solver) Samples(ctx context.Context, n int, seed uint64, prefix ...cover.Decision) iter.Seq2[[]cover.Option, error] {
	return func(yield func([]cover.Option, error) bool) {
		if n < 0 {
			yield(nil, fmt.Errorf("%w number of samples: %d", ErrUnsupported, n))
			return
		}
		random := rand.New(rand.NewPCG(seed, 0))
		most := max(sampleOptions/(16+int(s.matrix.TypicalDepth())), 1)
		for left := n; left > 0; left -= most {
			solutions, err := s.draw(ctx, min(left, most), random.Uint64(), prefix)
			if err != nil {
				yield(nil, err)
			}
			for _, solution := range solutions {
				if slices.Sort(solution); !yield(solution, nil) {
					return
				}
			}
			if len(solutions) == 0 {
				return
			}
		}
	}
}

// draw returns n samples, or none.
func (s *Solver) draw(ctx context.Context, n int, seed uint64, prefix []cover.Decision) ([][]cover.Option, error) {
	lottery := newLottery(n, s.problem.NumOptions(), rand.New(rand.NewPCG(seed, 1)))
	result, table, err := s.search(ctx, schedule.Query{
		Prefix: prefix,
		Visit:  lottery.enter,
		Tabulate: func(e engine.Tabulator, job *engine.Job) schedule.Table {
			return schedule.Table{Samples: e.Sample(job, n, rand.New(rand.NewPCG(seed, 2)))}
		},
	})
	switch {
	case err != nil || result.Count.Is(0):
		return nil, err
	case table.Samples != nil:
		return table.Samples, nil
	}
	return lottery.draw(), nil
}

// A lottery draws samples from one listing, whatever its order. Each solution
// gets a random ticket, made from its options alone, and the lowest tickets win.
type lottery struct {
	winners int
	random  *rand.Rand
	tokens  []uint64 // per option
	entered uint64
	kept    []entrant
	cutoff  uint64 // no higher ticket can win
}

type entrant struct {
	ticket   uint64
	solution []cover.Option
}

func newLottery(winners, options int, random *rand.Rand) *lottery {
	l := &lottery{winners: winners, random: random, tokens: make([]uint64, options), cutoff: math.MaxUint64}
	for option := range l.tokens {
		l.tokens[option] = random.Uint64()
	}
	return l
}

func (l *lottery) enter(solution []cover.Option) bool {
	var sum uint64
	for _, option := range solution {
		sum += l.tokens[option]
	}
	// The sums of related solutions are related. As seeds of a generator they are not.
	l.entered++
	if ticket := rand.NewPCG(sum, sum).Uint64(); ticket <= l.cutoff {
		if l.kept = append(l.kept, entrant{ticket, slices.Clone(solution)}); len(l.kept) > 2*l.winners {
			l.dropLosers()
		}
	}
	return true
}

func (l *lottery) dropLosers() {
	slices.SortFunc(l.kept, func(a, b entrant) int { return cmp.Compare(a.ticket, b.ticket) })
	if len(l.kept) > l.winners {
		l.kept, l.cutoff = l.kept[:l.winners], l.kept[l.winners].ticket
	}
}

// draw turns the winners, which all differ, into independent samples: after k
// different ones, the next repeats one of them with a chance of k in the total.
func (l *lottery) draw() [][]cover.Option {
	l.dropLosers()
	samples, different := make([][]cover.Option, l.winners), uint64(0)
	for i := range samples {
		pick := min(l.random.Uint64N(l.entered), different)
		samples[i], different = slices.Clone(l.kept[pick].solution), max(different, pick+1)
	}
	return samples
}
