package simplex

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func randomProgram(random *rand.Rand, rows int) Program {
	p := Program{Starts: []int32{0}}
	for range rows {
		least := random.IntN(3)
		p.Least, p.Most = append(p.Least, float64(least)), append(p.Most, float64(least+random.IntN(2)))
	}
	for range rows * (2 + random.IntN(6)) {
		for _, i := range random.Perm(rows)[:random.IntN(min(rows, 6)+1)] {
			p.Rows = append(p.Rows, int32(i))
		}
		p.Starts, p.Costs = append(p.Starts, int32(len(p.Rows))), append(p.Costs, float64(random.IntN(4)))
	}
	return p
}

// floor is the lower bound that some prices give, by weak duality.
func floor(p Program, s *Solver, prices, costs []float64) (total float64) {
	for i, price := range prices {
		total += min(price*p.Least[i], price*p.Most[i])
	}
	for j, reduced := range costs {
		for _, i := range p.Rows[p.Starts[j]:p.Starts[j+1]] {
			reduced -= prices[i]
		}
		total += min(reduced*s.lower[j], reduced*s.upper[j])
	}
	return total
}

// requireProof solves, and checks the certificate that comes with either answer.
func requireProof(t *testing.T, p Program, s *Solver) Status {
	status, prices := s.Solve(math.Inf(1), 10_000), make([]float64, len(p.Least))
	if status == Infeasible {
		s.Ray(prices)
		require.Greater(t, floor(p, s, prices, make([]float64, len(p.Costs))), 1e-8)
		return status
	}
	require.Equal(t, Optimal, status)
	cost, sums, worst := 0.0, make([]float64, len(p.Least)), 0.0
	for j := range int32(len(p.Costs)) {
		cost, worst = cost+p.Costs[j]*s.Value(j), max(worst, s.lower[j]-s.Value(j), s.Value(j)-s.upper[j])
		for _, i := range p.Rows[p.Starts[j]:p.Starts[j+1]] {
			sums[i] += s.Value(j)
		}
	}
	for i, sum := range sums {
		worst = max(worst, p.Least[i]-sum, sum-p.Most[i])
	}
	require.Less(t, worst, 1e-6, "the values are out of bounds")
	s.Prices(prices)
	require.InDelta(t, cost, floor(p, s, prices, p.Costs), 1e-3)
	require.InDelta(t, cost, s.Objective(), 1e-3)
	return status
}

func TestEveryAnswerComesWithItsProof(t *testing.T) {
	seen := map[Status]int{}
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := randomProgram(random, 1+int(seed))
		s := New(p, func(int) bool { return true })
		requireProof(t, p, s)
		first := s.Basis()
		for range 6 {
			bounds := [][2]float64{{0, 0}, {1, 1}, {0, 1}}[random.IntN(3)]
			s.SetBounds(random.Int32N(int32(len(p.Costs))), bounds[0], bounds[1])
			if random.IntN(3) == 0 {
				s.SetBasis(first)
			}
			seen[requireProof(t, p, s)]++
		}
	}
	require.Greater(t, min(seen[Optimal], seen[Infeasible]), 100)
}

func TestCrashRefutesEquationsInFewSteps(t *testing.T) {
	// Dominoes on a path of odd length.
	const n = 101
	p := Program{Least: slices.Repeat([]float64{1}, n), Most: slices.Repeat([]float64{1}, n), Costs: make([]float64, n-1), Starts: []int32{0}}
	for j := range int32(n - 1) {
		p.Starts, p.Rows = append(p.Starts, 2*j+2), append(p.Rows, j, j+1)
	}
	s, weights := New(p, func(int) bool { return true }), make([]float64, n)
	s.Crash()
	require.Equal(t, Infeasible, s.Solve(math.Inf(1), 1))
	s.Ray(weights)
	require.InDelta(t, 1, floor(p, s, weights, p.Costs), 1e-9)
}

func TestSingularBasisIsMended(t *testing.T) {
	p := Program{Starts: []int32{0, 2, 4, 5}, Rows: []int32{0, 1, 0, 1, 1}, Costs: []float64{3, 2, 1}, Least: []float64{1, 2}, Most: []float64{1, 2}}
	s := New(p, func(int) bool { return true })
	s.SetBasis(&Basis{variables: []int32{0, 1}, weights: []float32{1, 1}})
	require.Equal(t, Optimal, requireProof(t, p, s))
	require.InDelta(t, 3, s.Objective(), 1e-3)
}

func TestSolveEndsEarlyWhenTold(t *testing.T) {
	const n = 50
	p := Program{Least: slices.Repeat([]float64{1}, n), Most: slices.Repeat([]float64{1}, n), Costs: slices.Repeat([]float64{1}, n)}
	for j := range int32(n) {
		p.Starts, p.Rows = append(p.Starts, j), append(p.Rows, j)
	}
	p.Starts = append(p.Starts, n)
	more := true
	s := New(p, func(int) bool { return more })
	require.Equal(t, OutOfSteps, s.Solve(math.Inf(1), 10))
	require.Equal(t, CutOff, s.Solve(20.5, n))
	require.InDelta(t, 21, s.Objective(), 1e-3)
	more = false
	require.Equal(t, Stopped, s.Solve(math.Inf(1), n))
}
