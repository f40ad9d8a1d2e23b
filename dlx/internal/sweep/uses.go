package sweep

import (
	"math/big"
	"math/rand/v2"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
)

// CountPerOption reports the count to job, which has no limit, without a first
// solution. It returns the number of solutions that hold each option, or nil if
// there are none or job is stopped.
func (e *Engine) CountPerOption(job *engine.Job) (counts []cover.Count) {
	e.countAndGoBack(job, func(s *sweep, total number) error {
		// Going back, a state's number is the ways to finish from it. An arc is in
		// as many solutions as there are ways to its start times ways from its end.
		sums := make([]uint64, e.matrix.NumOptions()*len(total))
		sum := func(option cover.Option) number { return sums[int(option)*len(total):][:len(total)] }
		err := s.goBack(one, func(at int, source *block, a arc, ahead number) bool {
			if option := s.steps[at].options[a.move]; option != noOption {
				sum(option).addProduct(source.number(int(a.from)), ahead)
			}
			return s.backward[at].add(source.key(int(a.from)), ahead, s.memory)
		})
		if err != nil {
			return err
		}
		for _, option := range job.Taken {
			copy(sum(option), total)
		}
		counts = make([]cover.Count, e.matrix.NumOptions())
		for option := range counts {
			counts[option] = sum(cover.Option(option)).count()
		}
		return nil
	})
	return counts
}

// A draw is a solution that is being traced back from its end.
type draw struct {
	// rank picks one of the ways to reach the state at which the draw stands.
	rank   big.Int
	chosen []cover.Option
	next   *draw // at the same state
}

// Sample is like CountPerOption, but returns n whole solutions, drawn uniformly
// and independently.
func (e *Engine) Sample(job *engine.Job, n int, random *rand.Rand) (solutions [][]cover.Option) {
	e.countAndGoBack(job, func(s *sweep, total number) error {
		// Going back, a state's number is the place of its list of draws.
		draws, lists := make([]draw, n), make([][]*draw, len(s.steps))
		lists[s.last()] = []*draw{nil}
		var ways big.Int
		total.setBig(&ways)
		for i := range draws {
			d := &draws[i]
			engine.DrawBelow(&d.rank, &ways, random)
			d.next, lists[s.last()][0] = lists[s.last()][0], d
		}
		visit := func(at int, source *block, a arc, ahead number) bool {
			source.number(int(a.from)).setBig(&ways)
			moved, work := takeBelow(&lists[a.to][ahead[0]], &ways)
			if s.owed += work; moved == nil {
				return true
			}
			from := source.key(int(a.from))
			place := s.backward[at].find(from)
			if place < 0 {
				place, lists[at] = len(lists[at]), append(lists[at], nil)
				if !s.backward[at].add(from, number{uint64(place)}, s.memory) {
					return false
				}
			}
			for d := moved; d != nil; d = moved {
				if option := s.steps[at].options[a.move]; option != noOption {
					d.chosen = append(d.chosen, option)
				}
				moved, d.next, lists[at][place] = d.next, lists[at][place], d
			}
			return true
		}
		if err := s.goBack(number{0}, visit); err != nil {
			return err
		}
		for i := range draws {
			solutions = append(solutions, append(draws[i].chosen, job.Taken...))
		}
		return nil
	})
	return solutions
}

// takeBelow moves the draws whose rank is below ways from a list to one of their
// own. The others go on to the next arc, so they lose that much rank.
func takeBelow(list **draw, ways *big.Int) (taken *draw, work int64) {
	for d := *list; d != nil; d = *list {
		if work += 30; d.rank.Cmp(ways) < 0 {
			*list, d.next, taken = d.next, taken, d
		} else {
			d.rank.Sub(&d.rank, ways)
			list = &d.next
		}
	}
	return taken, work
}

// countAndGoBack counts, and calls goBack if there is a solution.
func (e *Engine) countAndGoBack(job *engine.Job, goBack func(s *sweep, total number) error) {
	e.run(job, func(s *sweep) error {
		s.passes = 2
		total, err := s.countKeeping()
		if err == nil && total != nil {
			if err = goBack(s, total); err == nil {
				job.AddCount(total.count())
			}
		}
		return err
	})
}
