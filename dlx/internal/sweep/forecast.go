package sweep

import (
	"math"

	"example.com/exactcover/dlx/internal/engine"
)

// foresee gives the job a first forecast from an order's states, so that a short sweep does not lose its
// turn before it has begun. Of a long one, or of a walk, they say too little.
func (s *sweep) foresee(states float64) {
	const short = 1e8
	if left := 10*workPerState*states + 1; left < short && s.job.IsCount() {
		s.job.Left = left
	}
}

// fitForFew is for a job that a search may well finish first. Where an order has few states, a sweep
// may yet show in milliseconds that there is no solution, or only one, where a search stalls.
func fitForFew(states float64) float64 {
	const fair, least, most = 0x1p42, 1.0 / 16, 4
	return min(max(math.Pow(fair/states, 0.25), least), most)
}

// calibrate finds, now and then, the power that turns the states forecast before a step into those
// that were met. It is far below 1 where the items of a frontier mostly follow from one another.
func (s *sweep) calibrate(at int) {
	if s.returning || s.met < 1.5*s.metThen+1000 {
		return
	}
	var foreseen float64
	for i := range at {
		foreseen += s.steps[i].states
	}
	s.metThen = s.met
	s.weigh(min(math.Log1p(s.met)/math.Log1p(foreseen), 1))
}

// weigh shares out the whole among the steps, by their forecasts to a power.
func (p *plan) weigh(power float64) {
	p.power = power
	for at := range p.last() {
		p.steps[at+1].before = p.steps[at].before + math.Pow(p.steps[at].states, power)
	}
	for at := range p.last() {
		p.steps[at+1].before /= p.steps[p.last()].before
	}
}

// forecast tells the job what is left, given the part of the forecast states and of the
// steps that is behind. Where layers grow faster than the order foresaw, they tend to go
// on doing so, and the steps are then the better guide.
func (s *sweep) forecast(done, position float64) {
	// Power creeps up as layers grow, so the rest is mostly longer than it looks.
	const markup, growthToCome = 2.5, 0.8
	swept := s.swept - s.sweptBefore
	if since, ok := s.trend.Note(swept, position); ok && swept > 4*engine.PollInterval {
		growth := math.Log(swept/max(since.Work, swept/8)) / (position - since.Done)
		left := swept * max(markup*(1-done)/done, growthToCome*growth*(1-position))
		s.job.Fraction, s.job.Left = done/s.passes, left+(s.passes-1)*(swept+left)
	}
}

// orderingDue returns the work that is to have gone into better orders. Forecasts say little
// of what a sweep will really cost, so that is a share of the sweeping, unless it looks hopeless.
func (s *sweep) orderingDue() float64 {
	const usualShare, hopelessShare, hopeless = 0.25, 8, 1e4
	if s.job.Left > hopeless*s.swept {
		return hopelessShare * s.swept
	}
	return usualShare * s.swept
}

// reconsider looks for a better order until so much work has gone into that, and
// returns errBetterOrder if starting again beats finishing a sweep that is so far done.
func (s *sweep) reconsider(work, done float64) error {
	if err := s.orderer.improve(work); err != nil {
		return err
	}
	// Real states vary between orders about as the square of their forecasts. Forecasts that are
	// far too high vary more than the states do, and rank the orders worse too.
	if ratio := s.orderer.best.states / s.states; math.Pow(ratio, 2*s.power*s.power) < 0.9*(1-done) {
		return errBetterOrder
	}
	return nil
}
