package sweep

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/model"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

// A narrow problem has a known count, and a good order of about so many states.
type narrow struct {
	name    string
	problem *cover.Problem
	count   string
	states  uint64
}

func narrowProblems(t testing.TB) []narrow {
	tiling := func(rows, columns int, names, count string, states uint64) narrow {
		board, err := model.Rectangle(rows, columns)
		require.NoError(t, err)
		pieces, err := model.StandardPieces(names)
		require.NoError(t, err)
		p, err := model.Packing{Board: board, Pieces: pieces}.Problem()
		require.NoError(t, err)
		return narrow{fmt.Sprintf("%dx%d-%s", rows, columns, names), p, count, states}
	}
	latin, err := cover.ReadFile("../../../cover/testdata/latin5.dlx")
	require.NoError(t, err)
	return []narrow{
		tiling(8, 8, "dominoes,O1:2", "1760337760", 4_000),
		tiling(12, 12, "L3:any", "2033502499954", 90_000),
		{"kings10", kings(10), "32572756", 40_000}, // by a separate count, row by row
		{"latin5", latin, "161280", 70_000},
		{"aztec12", aztecDiamond(12), "302231454903657293676544", 110_000}, // 2^(12*13/2)
		tiling(9, 9, "trominoes:any", "928789262080", 130_000),
		tiling(12, 12, "dominoes,monominoes", "5270137993816086266962874395450234534887", 90_000),
		tiling(10, 6, "pentominoes:any", "7845888732", 180_000),
		tiling(8, 8, "tetrominoes:any", "19077209438", 400_000),
		tiling(12, 8, "I3:16,L3:16", "22916064878086", 550_000),
		tiling(15, 15, "L3:any", "458324092996867592192", 1_250_000),
	}
}

func aztecDiamond(n int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		cells := map[[2]int]cover.Item{}
		for row := range 2 * n {
			margin := max(n-1-row, row-n)
			for column := margin; column < 2*n-margin; column++ {
				cell := b.Primary(fmt.Sprint("r", row, "c", column))
				cells[[2]int{row, column}] = cell
				for _, place := range [][2]int{{row - 1, column}, {row, column - 1}} {
					if other, found := cells[place]; found {
						b.Option(other, cell)
					}
				}
			}
		}
	})
}

// kings places the most kings that fit on a board of even side. Its one primary item is in every option.
func kings(side int) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		all := b.PrimaryWithin("kings", cover.Bounds{Min: side * side / 4, Max: side * side / 4})
		corners := enginetest.Items(b.Secondary, "c", (side+1)*(side+1))
		for square := range side * side {
			at := square + square/side
			b.Option(all, corners[at], corners[at+1], corners[at+side+1], corners[at+side+2])
		}
	})
}

// shuffled returns a problem without colours in another order, and under other names.
func shuffled(p *cover.Problem, random *rand.Rand) *cover.Problem {
	return enginetest.Build(func(b *cover.Builder) {
		items := make([]cover.Item, p.NumItems())
		for name, i := range random.Perm(len(items)) {
			if p.IsPrimary(cover.Item(i)) {
				items[i] = b.PrimaryWithin(fmt.Sprint(name), p.Bounds(cover.Item(i)))
			} else {
				items[i] = b.Secondary(fmt.Sprint(name))
			}
		}
		for _, option := range random.Perm(p.NumOptions()) {
			entries := p.Entries(cover.Option(option))
			var held []cover.Item
			for _, i := range random.Perm(len(entries)) {
				held = append(held, items[entries[i].Item])
			}
			b.Option(held...)
		}
	})
}

func TestShufflingLeavesTheOrderNarrow(t *testing.T) {
	problems, shuffles := narrowProblems(t), 1
	if testing.Short() {
		problems = problems[:3]
	} else if os.Getenv("DLX_SLOW") == "1" {
		shuffles = 30
	}
	for _, n := range problems {
		t.Run(n.name, func(t *testing.T) {
			random, p := rand.New(rand.NewPCG(1, 2)), n.problem
			for range 1 + shuffles {
				job := requireCount(t, p, newEngine(p, ample, 1), n.count)
				require.Less(t, job.Stats.Updates, 4*n.states)
				p = shuffled(n.problem, random)
			}
		})
	}
}

func TestRetracingPutsBackItemsThatCameEarly(t *testing.T) {
	r := newResidue(engine.NewMatrix(enginetest.Dominoes(30, 4)), started())
	o, err := newOrderer(r, func(int64) bool { return true }, func(float64) {})
	require.NoError(t, err)
	good := o.best
	early := []int32{good.items[0], good.items[len(good.items)/3], good.items[len(good.items)/2]}
	o.best.states = math.Inf(1)
	_, err = o.try(following(slices.Concat(early, good.items), -100), 1)
	require.NoError(t, err)
	require.Greater(t, o.best.states, 4*good.states)
	require.NoError(t, o.retrace())
	require.Less(t, o.best.states, 1.5*good.states)
}

func TestStraighteningSmoothsARaggedEdge(t *testing.T) {
	const rows, columns = 40, 8
	r := newResidue(engine.NewMatrix(enginetest.Dominoes(rows, columns)), started())
	o, err := newOrderer(r, func(int64) bool { return true }, func(float64) {})
	require.NoError(t, err)
	good, ragged, random := o.best, slices.Clone(o.starts), rand.New(rand.NewPCG(1, 2))
	slices.Sort(ragged)
	for part := range slices.Chunk(ragged, 8*columns) {
		random.Shuffle(len(part), func(a, b int) { part[a], part[b] = part[b], part[a] })
	}
	o.best.states = math.Inf(1)
	_, err = o.try(following(ragged, -100), 1)
	require.NoError(t, err)
	require.Greater(t, o.best.states, 1000*good.states)
	require.NoError(t, o.straighten())
	require.Less(t, o.best.states, 2*good.states)
}

// Every item here has copies, which the forecast takes for independent.
func TestProgressHoldsWhereTheForecastIsFarTooHigh(t *testing.T) {
	const copies = 8
	diamond := aztecDiamond(12)
	p := enginetest.Build(func(b *cover.Builder) {
		cells := enginetest.Items(b.Primary, "c", copies*diamond.NumItems())
		for option := range diamond.NumOptions() {
			var held []cover.Item
			for _, entry := range diamond.Entries(cover.Option(option)) {
				held = append(held, cells[copies*int(entry.Item):][:copies]...)
			}
			b.Option(held...)
		}
	})
	job := started()
	r := newResidue(engine.NewMatrix(p), job)
	o, err := newOrderer(r, func(int64) bool { return true }, func(float64) {})
	require.NoError(t, err)
	o.tries = maxTries // so that it keeps to this order
	s := &sweep{job: job, memory: newMemory(ample), orderer: o, passes: 1}
	require.NoError(t, s.compile(r, o.best))
	var fractions []float64
	job.Poll = func() bool { fractions = append(fractions, job.Fraction); return true }
	_, err = s.countForward(1)
	require.NoError(t, err)
	require.InDelta(t, 0.25, fractions[len(fractions)/4], 0.2)
	require.InDelta(t, 0.75, fractions[3*len(fractions)/4], 0.2)
}

// BenchmarkCount also reports the work that the sweep charges, which should be near its time.
func BenchmarkCount(b *testing.B) {
	for _, n := range narrowProblems(b) {
		b.Run("set="+n.name, func(b *testing.B) {
			polls, e := 0, newEngine(n.problem, ample, 1)
			job := &engine.Job{Poll: func() bool { polls++; return true }}
			for b.Loop() {
				polls = 0
				job.Start()
				e.Search(job)
				require.Equal(b, n.count, job.Count().String())
			}
			b.ReportMetric(float64(job.Stats.Updates), "states/op")
			b.ReportMetric(float64(polls)*engine.PollInterval, "work/op")
		})
	}
}
