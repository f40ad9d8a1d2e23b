package lanes

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/sudoku/internal/bitboard"
)

var tierNames = []string{AVX2: "avx2", AVX512: "avx512", BITALG: "bitalg", NEON: "neon"}

func eachTier(t *testing.T, test func(t *testing.T, s *Solver)) {
	for tier, name := range tierNames {
		t.Run(name, func(t *testing.T) {
			if err := Tier(tier).Available(); err != nil {
				t.Skip(err)
			}
			test(t, New(Tier(tier)))
		})
	}
}

func never() bool { return false }

func jobsFor(puzzles []puzzle) []Job {
	jobs, solutions := make([]Job, len(puzzles)), make([]grid, len(puzzles))
	for i := range puzzles {
		jobs[i] = Job{Clues: &puzzles[i].clues, Marks: puzzles[i].marks, Solution: &solutions[i]}
	}
	return jobs
}

func batchOf(s *Solver, puzzles []puzzle, limit uint64) []Job {
	jobs := jobsFor(puzzles)
	s.Batch(context.Background(), jobs, limit)
	return jobs
}

func spreadEach(s *Solver, puzzles []puzzle, limit uint64) []Job {
	jobs := jobsFor(puzzles)
	for i := range jobs {
		s.Spread(&jobs[i], limit, nil, never)
	}
	return jobs
}

func requireCounts(t *testing.T, puzzles []puzzle, jobs []Job, want []uint64, limit uint64) {
	t.Helper()
	for i, job := range jobs {
		status := Exhausted
		if want[i] == limit {
			status = Stopped
		}
		if job.Count != want[i] || job.Status != status || job.Count > 0 && !puzzles[i].isSolvedBy(job.Solution) {
			require.Failf(t, "wrong answer", "puzzle %v: want %d solutions, got %+v, %v", puzzles[i], want[i], job, job.Solution)
		}
	}
}

func TestCountsMatchOracle(t *testing.T) {
	const limit = 40
	puzzles := randomPuzzles(1, 400)
	var want []uint64
	for _, p := range puzzles {
		want = append(want, p.count(limit))
	}
	require.Subset(t, want, []uint64{0, 1, 2, limit})
	eachTier(t, func(t *testing.T, s *Solver) {
		requireCounts(t, puzzles, batchOf(s, puzzles, limit), want, limit)
		requireCounts(t, puzzles, spreadEach(s, puzzles, limit), want, limit)
	})
}

var puzzleCount = flag.Uint64("puzzles", 10_000, "how many TestCountsMatchBitboard checks; DLX_SLOW=1 makes it ten million")

// This reaches numbers of puzzles that are past the oracle's speed.
func TestCountsMatchBitboard(t *testing.T) {
	const limit, perRound = 3, 10_000
	if err := Best().Available(); err != nil {
		t.Skip(err)
	}
	rounds := max(*puzzleCount/perRound, 1)
	if os.Getenv("DLX_SLOW") == "1" {
		rounds = 1000
	}
	var reference bitboard.Solver
	var seen [limit + 1]int
	var overdue uint64
	for round := range rounds {
		puzzles := randomPuzzles(100+round, perRound)
		want := make([]uint64, perRound)
		for i, p := range puzzles {
			var marks []uint64
			if p.marks != nil {
				marks = p.marks[:]
			}
			bitboard.Load(&reference, p.clues[:], marks)
			for want[i] < limit && reference.Next(1<<63) == bitboard.Found {
				want[i]++
			}
			seen[want[i]]++
		}
		for tier := range Tier(len(tierNames)) {
			if tier.Available() != nil {
				continue
			}
			s := New(tier)
			jobs := batchOf(s, puzzles, limit)
			for i := range jobs {
				if jobs[i].Status == Unfinished {
					jobs[i] = spreadEach(s, puzzles[i:i+1], limit)[0]
					overdue++
				}
			}
			requireCounts(t, puzzles, jobs, want, limit)
			requireCounts(t, puzzles, spreadEach(s, puzzles[:perRound/20], limit), want, limit)
		}
	}
	t.Logf("puzzles with 0, 1, 2 and more solutions: %v", seen)
	assert.NotContains(t, seen, 0)
	assert.LessOrEqual(t, overdue, rounds, "hardly any puzzle is too long for a lane")
}

func TestOutcomeIgnoresTierAndBatchMates(t *testing.T) {
	puzzles := randomPuzzles(2, 300)
	eachTier(t, func(t *testing.T, s *Solver) {
		for _, limit := range []uint64{1, 2, 1500} { // 1500 solutions take about laneSteps
			for i, together := range batchOf(New(Best()), puzzles, limit) {
				alone := batchOf(s, puzzles[i:i+1], limit)[0]
				if require.Equal(t, together.Status, alone.Status); alone.Status != Unfinished {
					require.Equal(t, together, alone)
				}
			}
		}
		require.Equal(t, spreadEach(New(Best()), puzzles, 2), spreadEach(s, puzzles, 2))
	})
}

// No CPU runs every tier, so they meet in a checksum of their searches. A change of method changes it for all.
func TestTiersMakeTheSameSearches(t *testing.T) {
	puzzles := randomPuzzles(4, 2000)
	for i := range puzzles[:1000] {
		clear(puzzles[i].clues[:20]) // for deeper searches
	}
	eachTier(t, func(t *testing.T, s *Solver) {
		sum := crc32.NewIEEE()
		for _, job := range slices.Concat(batchOf(s, puzzles, 20), spreadEach(s, puzzles[900:1100], 20)) {
			fmt.Fprintln(sum, job.Status, job.Count, job.Guesses, job.Nodes, *job.Solution)
		}
		assert.Equal(t, uint32(0xf688f0ee), sum.Sum32())
	})
}

func TestSpreadVisitsEachSolutionOnce(t *testing.T) {
	p := puzzle{clues: randomGrid(rand.New(rand.NewPCG(3, 1)))}
	for p.count(2000) < 2000 {
		p.clues[slices.IndexFunc(p.clues[:], func(v byte) bool { return v != 0 })] = 0
	}
	want := map[grid]int{}
	for solution := range p.solutions {
		want[solution]++
	}
	eachTier(t, func(t *testing.T, s *Solver) {
		got, job := map[grid]int{}, jobsFor([]puzzle{p})[0]
		s.Spread(&job, 0, func(solution *grid) bool {
			got[*solution]++
			return true
		}, never)
		assert.True(t, assert.ObjectsAreEqual(want, got))
		assert.Equal(t, Exhausted, job.Status)
		assert.Equal(t, 2*job.Guesses+1, job.Nodes, "a whole binary tree")
	})
}

func TestLongJobsAreLeftUnfinished(t *testing.T) {
	eachTier(t, func(t *testing.T, s *Solver) {
		jobs := batchOf(s, []puzzle{{}, {clues: grid{5, 5}}}, 0)
		assert.Equal(t, Unfinished, jobs[0].Status)
		assert.Equal(t, Exhausted, jobs[1].Status)

		job := jobsFor([]puzzle{{}})[0]
		s.Spread(&job, 0, nil, func() bool { return true })
		assert.Equal(t, Unfinished, job.Status)
	})
}

func TestValuesAboveNineLeaveNoSolution(t *testing.T) {
	var puzzles []puzzle
	for v := 10; v < 256; v++ {
		var p puzzle
		p.clues[v%cellCount] = byte(v)
		puzzles = append(puzzles, p)
	}
	eachTier(t, func(t *testing.T, s *Solver) {
		requireCounts(t, puzzles, batchOf(s, puzzles, 1), make([]uint64, len(puzzles)), 1)
	})
}
