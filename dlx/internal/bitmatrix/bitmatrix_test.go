package bitmatrix

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/links"
)

// An eager engine takes some shortcuts wherever it can, however small the job.
type eager struct {
	*Engine
	shortcuts
}

type shortcuts uint8

const (
	shrinks shortcuts = 1 << iota
	inBulk
	inBatches
	looks
)

func (e eager) Search(job *engine.Job) {
	f := forecast{seen: 16}
	if e.shortcuts&shrinks != 0 {
		f.nodes = 1e200
	}
	if f.cost = -1e200; e.shortcuts&looks != 0 {
		f.cost = 1e200
	}
	e.forecasts.prior, e.forecasts.fixed, e.forecasts.inBulk = f, true, e.shortcuts&inBulk != 0
	e.forecasts.inBatches = e.shortcuts&inBatches != 0
	e.forecasts.reset(len(e.root.options))
	e.Engine.Search(job)
	e.forecasts = forecasts{}
}

func fastest(m *engine.Matrix) *Engine { return newEngine(NewMaker(m).root()) }

func run(e engine.Engine, m *engine.Matrix, job *engine.Job, prefix ...cover.Decision) *engine.Job {
	job.Start()
	if engine.NewPrefixChecker(m).Load(job, prefix) {
		e.Search(job)
	}
	return job
}

func TestContract(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine { return NewMaker(m).Engine() }, enginetest.AllFeatures())
}

func TestContractWhileLookingAhead(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine { return eager{fastest(m), looks | inBulk} }, enginetest.AllFeatures())
}

func TestContractInBatches(t *testing.T) {
	enginetest.Conform(t, func(m *engine.Matrix) engine.Engine { return eager{fastest(m), inBatches} }, enginetest.AllFeatures())
}

func TestBulkCountShowsItsProgress(t *testing.T) {
	m := engine.NewMatrix(enginetest.Queens(12))
	var job engine.Job
	var fractions []float64
	job.HasFirst, job.Poll = true, func() bool {
		fractions = append(fractions, job.Fraction)
		return true
	}
	run(eager{fastest(m), inBulk}, m, &job)
	require.True(t, job.Count().Is(14_200))
	require.True(t, slices.IsSorted(fractions))
	require.InDelta(t, 0.5, fractions[len(fractions)/2], 0.25)
	require.InDelta(t, 1, fractions[len(fractions)-1], 0.02)
	require.Zero(t, job.Fraction)
}

// Each free item has two branches and decides nothing else, so the fewest branches are the wrong guide.
func TestLookAheadGoesWhereTheProblemIsHard(t *testing.T) {
	const free, holes = 12, 4
	m := engine.NewMatrix(enginetest.Build(func(b *cover.Builder) {
		for _, item := range enginetest.Items(b.Primary, "free", free) {
			b.Option(item)
			b.Option(item)
		}
		nests := enginetest.Items(b.Secondary, "hole", holes)
		for _, pigeon := range enginetest.Items(b.Primary, "pigeon", holes+1) {
			for _, hole := range nests {
				b.Option(pigeon, hole)
			}
		}
	}))
	plain, wise := run(eager{fastest(m), 0}, m, &engine.Job{}), run(eager{fastest(m), looks}, m, &engine.Job{})
	require.True(t, plain.Count().Is(0) && wise.Count().Is(0))
	require.Greater(t, plain.Stats.Guesses, uint64(1<<free))
	require.Less(t, wise.Stats.Guesses, uint64(100))
}

func TestLooksKeepFewCopiesOfADeepMatrix(t *testing.T) {
	m := engine.NewMatrix(enginetest.Independent(200, 2))
	e := eager{fastest(m), looks}
	require.True(t, run(e, m, &engine.Job{Limit: 3}).Count().Is(3))
	copies := 0
	for smaller := e.root.smaller; smaller != nil; smaller = smaller.smaller {
		copies++
	}
	require.Equal(t, mostNested, copies)
}

func TestShortcutsAgreeWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem
		m := engine.NewMatrix(p)
		prefix := enginetest.Prefixes(p).Draw(t, "prefix")
		all, some := len(enginetest.Oracle(p)), len(enginetest.Oracle(p, prefix...))
		for _, tier := range tiers() {
			e := eager{Engine: newEngine(newRoot(m, tier))}
			for e.shortcuts = range 2 * looks {
				require.Equal(t, cover.CountOf(uint64(some)), run(e, m, &engine.Job{}, prefix...).Count())
				require.Equal(t, cover.CountOf(uint64(all)), run(e, m, &engine.Job{}).Count())
			}
			listed := 0
			run(e, m, &engine.Job{Visit: func([]cover.Option) bool { listed++; return true }})
			require.Equal(t, all, listed)
		}
	})
}

// randomProblem returns a problem of any width and height that the kernels tell
// apart. Its options are runs of items, so that many of them fit together.
func randomProblem(random *rand.Rand) *cover.Problem {
	sizes := []int{40, 140, 420, 1300, 2500}
	options, width := 1+random.IntN(sizes[random.IntN(len(sizes))]), 1+random.IntN(sizes[random.IntN(2)])
	longest := max(2, width/(2+random.IntN(6)))
	shared, rarity := random.IntN(2)*random.IntN(12), 10
	if random.IntN(4) == 0 { // sparse
		width, longest = 300+random.IntN(500), 2+random.IntN(3)
		options, shared, rarity = width*(1+random.IntN(2)), shared*20, 500
	}
	bounded, colors := random.IntN(4) == 0, random.IntN(3)
	return enginetest.Build(func(b *cover.Builder) {
		primary := enginetest.Items(func(name string) cover.Item {
			if least := random.IntN(3); bounded && random.IntN(width) < 3 {
				return b.PrimaryWithin(name, cover.Bounds{Min: least, Max: max(least, 1) + random.IntN(2)})
			}
			return b.Primary(name)
		}, "p", width)
		random.Shuffle(width, func(i, j int) { primary[i], primary[j] = primary[j], primary[i] })
		secondary := enginetest.Items(b.Secondary, "s", shared)
		for at := 0; options > 0; options-- {
			var entries []cover.Entry
			end := min(at+1+random.IntN(longest), width)
			for _, item := range primary[at:end] {
				entries = append(entries, item.Plain())
			}
			for _, item := range secondary {
				if color := random.IntN(colors + 1); random.IntN(rarity) > 0 {
					continue
				} else if color == 0 {
					entries = append(entries, item.Plain())
				} else {
					entries = append(entries, item.Colored(b.Color(fmt.Sprint(color))))
				}
			}
			b.ColoredOption(entries...)
			at = end % width
		}
	})
}

// smallEnough returns a random prefix under which both this engine and Dancing
// Links finish quickly, and the count that Dancing Links gives.
func smallEnough(random *rand.Rand, m *engine.Matrix) (prefix []cover.Decision, count cover.Count) {
	reference, tested := links.New(m), NewMaker(m).Engine()
	briefly := func(e engine.Engine, polls int) *engine.Job {
		return run(e, m, &engine.Job{Poll: func() bool { polls--; return polls > 0 }}, prefix...)
	}
	for range random.IntN(3) {
		prefix = append(prefix, cover.Exclude(cover.Option(random.IntN(m.NumOptions()))))
	}
	for {
		job := briefly(reference, 8)
		if !job.Stopped() && !briefly(tested, 100).Stopped() {
			return prefix, job.Count()
		}
		if len(job.First) > 0 {
			for _, option := range job.First[:1+len(job.First)/8] {
				prefix = append(prefix, cover.Take(option))
			}
			continue
		}
		for range 1 + m.NumOptions()/4 {
			prefix = append(prefix, cover.Exclude(cover.Option(random.IntN(m.NumOptions()))))
		}
	}
}

func problems() uint64 {
	switch {
	case os.Getenv("DLX_SLOW") == "1":
		return 1000
	case testing.Short():
		return 9
	}
	return 60
}

func TestEveryPathSearchesTheSameTree(t *testing.T) {
	kinds := map[[2]bool]int{} // of the problems that have solutions
	for seed := range problems() {
		random := rand.New(rand.NewPCG(seed, 1))
		p := randomProblem(random)
		m := engine.NewMatrix(p)
		prefix, want := smallEnough(random, m)
		plain := run(eager{Engine: newEngine(newRoot(m, portable))}, m, &engine.Job{}, prefix...)
		bulk := run(eager{newEngine(newRoot(m, portable)), inBulk}, m, &engine.Job{}, prefix...)
		for _, tier := range tiers() {
			e := newEngine(newRoot(m, tier))
			for _, way := range []engine.Engine{eager{e, shrinks | inBulk}, eager{e, inBulk}, eager{e, shrinks}, eager{e, inBatches}} {
				job := run(way, m, &engine.Job{}, prefix...)
				require.Equal(t, want, job.Count(), "seed %d, %v", seed, tier.name)
				require.ElementsMatch(t, plain.First, job.First, "seed %d, %v", seed, tier.name)
			}
			for _, way := range []engine.Engine{e, eager{e, looks | inBulk}, eager{e, looks}} {
				job := run(way, m, &engine.Job{}, prefix...)
				require.Equal(t, want, job.Count(), "seed %d, %v", seed, tier.name)
				if !want.Is(0) {
					require.NoError(t, p.Verify(slices.Concat(job.Taken, job.First)), "seed %d", seed)
				}
			}
			for _, limit := range []uint64{1, 2} {
				for _, way := range []engine.Engine{e, eager{e, looks}} {
					require.ElementsMatch(t, plain.First, run(way, m, &engine.Job{Limit: limit}, prefix...).First, "seed %d, %v", seed, tier.name)
				}
			}
			require.Equal(t, plain.Stats.Guesses, run(eager{e, shrinks}, m, &engine.Job{}, prefix...).Stats.Guesses, "seed %d, %v", seed, tier.name)
			require.Equal(t, bulk.Stats, run(eager{e, inBulk}, m, &engine.Job{}, prefix...).Stats, "seed %d, %v", seed, tier.name)
			var listed uint64
			run(eager{e, shrinks | inBulk}, m, &engine.Job{Visit: func([]cover.Option) bool { listed++; return true }}, prefix...)
			require.Equal(t, want, cover.CountOf(listed), "seed %d, %v", seed, tier.name)
		}
		if !want.Is(0) {
			root := NewMaker(m).root()
			kinds[[2]bool{root.bounded, root.colorRows > 0}]++
			require.NoError(t, p.Verify(slices.Concat(plain.Taken, plain.First)), "seed %d", seed)
		}
	}
	if !testing.Short() {
		require.GreaterOrEqual(t, len(kinds), 4, "the problems are too much alike: %v", kinds)
	}
}

func TestBulkCountThatOverrunsFallsBackOnBranching(t *testing.T) {
	for _, known := range enginetest.KnownProblems(enginetest.AllFeatures()) {
		m := engine.NewMatrix(known.Problem)
		for _, tier := range tiers() {
			for _, way := range []shortcuts{inBulk, inBatches} {
				e := eager{newEngine(newRoot(m, tier)), way}
				require.Equal(t, cover.CountOf(known.Count), run(e, m, &engine.Job{}).Count(), "%s, %v", known.Name, tier.name)
			}
		}
	}
}

func TestBulkCountTakesEveryBranchOfAnItemWithSeveralUses(t *testing.T) {
	for options := 3; options <= 40; options++ {
		for _, uses := range []int{2, 3, options - 2} {
			m := engine.NewMatrix(enginetest.Build(func(b *cover.Builder) {
				item := b.PrimaryWithin("all", cover.Bounds{Min: uses, Max: uses})
				for range options {
					b.Option(item)
				}
			}))
			want := new(big.Int).Binomial(int64(options), int64(uses)).Uint64()
			for _, tier := range tiers() {
				for _, way := range []shortcuts{inBulk, inBatches} {
					job := run(eager{newEngine(newRoot(m, tier)), way}, m, &engine.Job{})
					require.Equal(t, cover.CountOf(want), job.Count(), "%d of %d, %v", uses, options, tier.name)
				}
			}
		}
	}
}

func TestCheckGivesTheSizeOfAMatrixTooLarge(t *testing.T) {
	require.NoError(t, Check(engine.NewMatrix(enginetest.Independent(1000, 2))))
	require.EqualError(t, Check(engine.NewMatrix(enginetest.Independent(20_000, 1))),
		"its bit matrix would take 97 MiB, and the limit is 64")

	deep := enginetest.Build(func(b *cover.Builder) {
		item := b.PrimaryWithin("all", cover.Bounds{Min: 30_000, Max: 30_000})
		for range 30_000 {
			b.Option(item)
		}
	})
	require.Error(t, Check(engine.NewMatrix(deep)), "a state for each level counts too")
}
