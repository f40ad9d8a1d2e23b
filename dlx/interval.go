package dlx

import (
	"math"
)

// An Interval is an estimate with its approximate 95% confidence bounds. A value
// too large for a float64 is cut down to fit, so all three are finite. Where the
// probes cannot support any bounds, they are 0 and the largest float64.
type Interval struct{ Mean, Low, High float64 }

// Bounded reports whether the probes support the bounds. If not, Mean may be far too low.
func (i Interval) Bounded() bool { return i.Low > 0 || i.High < math.MaxFloat64 }

func point(x float64) Interval { return Interval{x, x, x} }

func unbounded(mean float64) Interval { return Interval{mean, 0, math.MaxFloat64} }

// A sample sums up unbiased estimates of one number that is not negative.
type sample struct {
	size          int
	mean, largest float64
	// spread is the root of the sum of squared deviations, which would itself
	// overflow on the counts of quite ordinary problems.
	spread float64
}

// add is Welford's update.
func (s *sample) add(x float64) {
	s.size++
	x = min(x, math.MaxFloat64)
	n, deviation := float64(s.size), x-s.mean
	s.mean, s.largest = s.mean+deviation/n, max(s.largest, x)
	s.spread = min(math.Hypot(s.spread, deviation*math.Sqrt((n-1)/n)), math.MaxFloat64)
}

// interval is on a log scale, since the sizes of subtrees are skewed. The constants
// were set on fifty problems with known counts.
func (s *sample) interval() Interval {
	const (
		deviations = 2.3
		// heaviestTrusted is the most of the sum that one estimate may make up. With a tail so
		// heavy, it is likely that the probes have missed most of what there is.
		heaviestTrusted = 0.25
		// unseen is how many more like the heaviest the upper bound allows for.
		unseen = 2
	)
	n := float64(s.size)
	if s.mean == 0 || s.largest/s.mean/n > heaviestTrusted {
		return unbounded(s.mean)
	}
	// Even probes that all agree may have missed a branch.
	relativeError := max(s.spread/s.mean/math.Sqrt(n*(n-1)), 1/n)
	below := math.Exp(deviations * relativeError)
	above := below * math.Exp(unseen*(s.largest/s.mean/n))
	return Interval{Mean: s.mean, Low: s.mean / below, High: min(s.mean*above, math.MaxFloat64)}
}
