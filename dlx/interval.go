package dlx

import "math"

// An Interval is an estimate with its approximate 95% confidence bounds. A value
// too large for a float64 is cut down to fit, so all three are finite.
type Interval struct{ Mean, Low, High float64 }

func point(x float64) Interval { return Interval{x, x, x} }

// A sample keeps the mean and the spread of numbers that are not negative.
type sample struct {
	size int
	mean float64
	// spread is the root of the sum of squared deviations, which would itself
	// overflow on the counts of quite ordinary problems.
	spread float64
}

// add is Welford's update.
func (s *sample) add(x float64) {
	s.size++
	n, deviation := float64(s.size), min(x, math.MaxFloat64)-s.mean
	s.mean += deviation / n
	s.spread = min(math.Hypot(s.spread, deviation*math.Sqrt((n-1)/n)), math.MaxFloat64)
}

// interval is symmetric on a log scale, since the sizes of subtrees are skewed.
func (s *sample) interval() Interval {
	if s.mean == 0 {
		return Interval{}
	}
	relativeError := 1.0 // the greatest possible, when one number is all of the sum
	if n := float64(s.size); n > 1 {
		relativeError = s.spread / s.mean / math.Sqrt(n*(n-1))
	}
	factor := math.Exp(1.96 * relativeError)
	return Interval{Mean: s.mean, Low: s.mean / factor, High: min(s.mean*factor, math.MaxFloat64)}
}
