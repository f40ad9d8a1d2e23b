package simplify

import (
	"slices"

	"example.com/exactcover/dlx/internal/sets"
)

// Probe removes the options that *fail*, from sets in which nothing is forced. Those are the ones
// whose forced moves end in a dead end. That sees much further than [Run], at a far higher price,
// so it leaves off after a pass that has removed little.
func Probe(s *sets.Sets, spend func(work int64) bool) Outcome {
	const little = 1.0 / 64
	// Options of small items force the most, so they are the likeliest to fail.
	items := make([]int32, s.Matrix.NumPrimary)
	for i := range items {
		items[i] = int32(i)
	}
	p := prober{Sets: s, meter: newMeter(s, spend), passed: make([]bool, s.NumOptions())}
	for {
		before := s.Top
		items = slices.DeleteFunc(items, func(i int32) bool { return s.Items[i].Size() == 0 })
		slices.SortFunc(items, func(a, b int32) int { return int(s.Items[a].Size() - s.Items[b].Size()) })
		p.owed += workPerSorted * int64(len(items))
		if outcome := p.pass(items); outcome != Finished {
			return outcome
		}
		if removed, left := int(s.Top-before), len(s.Members)-int(s.Top); float64(removed) <= little*float64(left) {
			return Finished
		}
	}
}

type prober struct {
	*sets.Sets
	meter
	passed []bool // per option, in this pass
}

func (p *prober) pass(items []int32) Outcome {
	clear(p.passed)
	var options []sets.Option
	for _, i := range items {
		options = p.AppendOptions(options[:0], i)
		for _, o := range options {
			if p.passed[o] || !p.IsLive(o) {
				continue
			}
			if p.fails(o) && !(p.Remove(o) && p.Force()) {
				return Refuted
			}
			if !p.pay() {
				return Stopped
			}
		}
		p.owed += int64(len(options)) * workPerOption
	}
	return Finished
}

func (p *prober) fails(o sets.Option) bool {
	before := p.Mark()
	alive := p.Take(o) && p.Force()
	// What an option forces leads no further than the option itself.
	for _, forced := range p.Chosen[before.Chosen:] {
		p.passed[forced] = p.passed[forced] || alive
	}
	p.owed += int64(p.Top-before.Top) * sets.WorkPerUpdate
	p.Restore(before)
	return !alive
}
