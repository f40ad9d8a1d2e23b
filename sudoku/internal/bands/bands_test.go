package bands

import (
	"context"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

func parse(line string) *Grid {
	var g Grid
	for i := range 81 {
		if g[i/9][i%9] = AllDigits; line[i] != '.' {
			g[i/9][i%9] = 1 << (line[i] - '1')
		}
	}
	return &g
}

type knownCount struct {
	grid         *Grid
	clues, count string
}

// sparse returns puzzles with 10 to 20 clues, densest first, and then six with a pattern.
func sparse(t testing.TB) (known []knownCount) {
	text, err := os.ReadFile("testdata/sparse.tsv")
	require.NoError(t, err)
	for fields := strings.Fields(string(text))[3:]; len(fields) > 0; fields = fields[3:] {
		known = append(known, knownCount{parse(fields[0]), fields[1], fields[2]})
	}
	return known
}

func count(t testing.TB, p *Plan, q Query) cover.Count {
	n, err := p.Count(t.Context(), q)
	require.NoError(t, err)
	return n
}

// cases is how many random cases a test tries.
func cases(n int) int {
	switch {
	case os.Getenv("DLX_SLOW") != "":
		return 100 * n
	case testing.Short():
		return max(n/30, 1)
	}
	return n
}

// list is the oracle: it counts by trying the digits of the cell that has fewest.
// Its count means nothing if the budget of nodes ends below 0.
func list(g Grid, open []int, budget *int) (n uint64) {
	if *budget--; *budget < 0 || len(open) == 0 {
		return 1
	}
	for i, cell := range open {
		if g[cell/9][cell%9].len() < g[open[0]/9][open[0]%9].len() {
			open[0], open[i] = cell, open[0]
		}
	}
	row, column := open[0]/9, open[0]%9
	for rest := g[row][column]; rest != 0; rest &= rest - 1 {
		next, digit := g, rest&-rest
		for i := range 9 {
			next[row][i] &^= digit
			next[i][column] &^= digit
			next[row/3*3+i/3][column/3*3+i%3] &^= digit
		}
		n += list(next, open[1:], budget)
	}
	return n
}

// shuffled returns a random form of g that has as many solutions.
func shuffled(random *rand.Rand, g *Grid) *Grid {
	lines := func() (lines []int) {
		for _, chute := range random.Perm(3) {
			for _, line := range random.Perm(3) {
				lines = append(lines, 3*chute+line)
			}
		}
		return lines
	}
	var form Grid
	rows, columns, digits := lines(), lines(), random.Perm(9)
	for i := range 81 {
		for from, to := range digits {
			form[i/9][i%9] |= g[rows[i/9]][columns[i%9]] >> from & 1 << to
		}
	}
	if random.IntN(2) == 0 {
		return form.transposed()
	}
	return &form
}

// randomGrid loosens a solution. It often frees whole lines and digits, which
// makes them alike, and sometimes rules the solution out.
func randomGrid(random *rand.Rand) *Grid {
	g := shuffled(random, parse("693784512487512936125963874932651487568247391741398625319475268856129743274836159"))
	freeDigits := Digits(1<<random.IntN(4) - 1)
	freeRows, freeColumns := [...]int{0, 2, 2, 3}[random.IntN(4)], [...]int{0, 0, 2}[random.IntN(3)]
	looseness := random.IntN(60 - 12*freeDigits.len() - 4*freeRows)
	for i := range 81 {
		switch cell := &g[i/9][i%9]; {
		case *cell&freeDigits != 0 || i/9 < freeRows || i%9 < freeColumns || random.IntN(100) < looseness:
			*cell = AllDigits
		case random.IntN(200) == 0:
			*cell = AllDigits &^ *cell
		case random.IntN(10) == 0:
			*cell |= Digits(random.Uint32()) & AllDigits &^ freeDigits
		}
	}
	return shuffled(random, g)
}

func TestEveryPlanAgreesWithListing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for tried := 0; tried < cases(300); {
		g, budget := randomGrid(random), 20_000
		want := cover.CountOf(list(*g, random.Perm(81), &budget))
		if budget < 0 {
			continue
		}
		tried++
		p := NewPlan(g)
		require.Equal(t, want, count(t, p, Query{}), "%o", g)

		p.roles, p.bandOrder = orders[random.IntN(6)], orders[random.IntN(6)]
		if random.IntN(2) == 0 {
			p.bands, p.stacks = p.stacks, p.bands
		}
		require.Equal(t, want, count(t, p, Query{Threads: 3}), "%o", g)
	}
}

func TestKnownCountsInAnyForm(t *testing.T) {
	random, known := rand.New(rand.NewPCG(3, 4)), sparse(t)
	if testing.Short() {
		known = known[:2]
	}
	for _, k := range known {
		assert.Equal(t, k.count, count(t, NewPlan(shuffled(random, k.grid)), Query{Threads: 2}).String())
	}
}

func TestTheValuesOfACellAddUpToTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range cases(8) {
		k := sparse(t)[i%13]
		g := shuffled(random, k.grid)
		cell := &g[0][0]
		for *cell != AllDigits {
			cell = &g[random.IntN(9)][random.IntN(9)]
		}
		// Two sets of values, as pencilmarks, and then single values.
		part := Digits(random.Uint32()) & AllDigits
		*cell = AllDigits &^ part
		sum := count(t, NewPlan(g), Query{})
		for ; part != 0; part &= part - 1 {
			*cell = part & -part
			sum = sum.Add(count(t, NewPlan(g), Query{}))
		}
		require.Equal(t, k.count, sum.String())
	}
}

func TestLimitProgressAndCancelling(t *testing.T) {
	const total = 2511479
	p := NewPlan(sparse(t)[0].grid)
	assert.InEpsilon(t, total, p.Solutions(), 0.5)
	for _, limit := range []uint64{1, total, total + 1} {
		assert.Equal(t, cover.CountOf(min(limit, total)), count(t, p, Query{Limit: limit}))
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var told cover.Count
	partial, err := p.Count(ctx, Query{Progress: func(count cover.Count, fraction float64) {
		if told = count; fraction > 0.4 {
			cancel()
		}
	}})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, told, partial)
	assert.True(t, !partial.Is(0) && partial.Cmp(cover.CountOf(total)) < 0, partial)
}

func TestKernelsAgreeOnTheLargestEntries(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var rows [3][maxSplits]vector
	for i := range maxSplits * numLanes {
		for table := range rows {
			if lane := i % numLanes; table > 0 || lane%2 == 0 {
				rows[table][i/numLanes][lane/4] |= (1728 - random.Uint64N(50)) << (lane % 4 * 16)
			}
		}
	}
	somewhere := func() place { return place(maxSplits-1-random.IntN(99)) * vectorBytes }
	runs, terms := []run{{somewhere(), 56}, {0, 1}, {somewhere(), 6}}, make([]term, 63)
	for i := range terms {
		terms[i] = term{somewhere(), somewhere()}
	}
	want, rest := [numPairs]uint64{1, 2, 3}, terms
	for _, r := range runs {
		for i := range int(r.length) * numLanes {
			entry := func(table int, p place, lane int) uint64 {
				return rows[table][p/vectorBytes][lane/4] >> (lane % 4 * 16) & 0xffff
			}
			term, lane := rest[i/numLanes], i%numLanes
			want[lane/2] += entry(0, r.place, lane&^1) * entry(1, term[0], lane) * entry(2, term[1], lane)
		}
		rest = rest[r.length:]
	}
	got, portable := [numPairs]uint64{1, 2, 3}, [numPairs]uint64{1, 2, 3}
	sumProducts(&got, rows[0][:], rows[1][:], rows[2][:], runs, terms)
	sumProductsGo(&portable, rows[0][:], rows[1][:], rows[2][:], runs, terms)
	assert.Equal(t, want, got)
	assert.Equal(t, want, portable)
}

func BenchmarkSparse(b *testing.B) {
	for _, k := range sparse(b) {
		b.Run("clues="+k.clues, func(b *testing.B) {
			for b.Loop() {
				require.Equal(b, k.count, count(b, NewPlan(k.grid), Query{}).String())
			}
		})
	}
}
