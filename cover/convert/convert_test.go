package convert_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/cover/convert"
)

// randomProblem has few enough options to try every set of them.
func randomProblem(t *testing.T, seed uint64) *cover.Problem {
	r := rand.New(rand.NewPCG(seed, 0))
	var b cover.Builder
	var primary []cover.Item
	for i := range 1 + r.IntN(3) {
		least := r.IntN(3)
		bounds := []cover.Bounds{{Min: 1, Max: 1}, cover.AtLeast(least), {Min: least, Max: max(1, least+r.IntN(3))}}[r.IntN(3)]
		primary = append(primary, b.PrimaryWithin(fmt.Sprint("p\nEnd", i), bounds))
	}
	secondary := []cover.Item{b.Secondary("x"), b.Secondary("y")}
	colors := []cover.Color{cover.NoColor, b.Color("a"), b.Color("b")}
	for range r.IntN(11) {
		var entries []cover.Entry
		for _, i := range r.Perm(len(primary))[:1+r.IntN(len(primary))] {
			entries = append(entries, primary[i].Plain())
		}
		for _, item := range secondary[r.IntN(3):] {
			entries = append(entries, item.Colored(colors[r.IntN(3)]))
		}
		b.SetCost(b.ColoredOption(entries...), cover.Cost(r.IntN(20)))
	}
	p, err := b.Build()
	require.NoError(t, err)
	return p
}

func solveByTrying(p *cover.Problem) (count int, cheapest cover.Cost) {
	for set := range 1 << p.NumOptions() {
		var options []cover.Option
		for o := range cover.Option(p.NumOptions()) {
			if set>>o&1 == 1 {
				options = append(options, o)
			}
		}
		if p.Verify(options) == nil {
			if count++; count == 1 || p.Cost(options...) < cheapest {
				cheapest = p.Cost(options...)
			}
		}
	}
	return count, cheapest
}

// solverFor writes p to a file, and returns what a solver prints about it.
func solverFor(t *testing.T, name string, write func(io.Writer, *cover.Problem) error, args ...string) func(*cover.Problem) string {
	if _, err := exec.LookPath(name); err != nil || testing.Short() {
		t.Skip("needs " + name + ", and no -short")
	}
	path := filepath.Join(t.TempDir(), "problem")
	return func(p *cover.Problem) string {
		var text strings.Builder
		require.NoError(t, write(&text, p))
		require.NoError(t, os.WriteFile(path, []byte(text.String()), 0o600))
		out, _ := exec.Command(name, append(args, path)...).CombinedOutput() // the status is the answer
		return string(out)
	}
}

func TestCNFHasAModelForEachSolution(t *testing.T) {
	solve := solverFor(t, "picosat", convert.WriteCNF, "--all", "-n")
	for seed := range uint64(150) {
		p := randomProblem(t, seed)
		count, _ := solveByTrying(p)
		require.Contains(t, solve(p), fmt.Sprintf("s SOLUTIONS %d\n", count), "seed %d", seed)
	}
	p, err := cover.Read(strings.NewReader("a\n" + strings.Repeat("a\n", 40)))
	require.NoError(t, err)
	require.Contains(t, solve(p), "s SOLUTIONS 40\n")
}

func TestLPHasTheSameOptimum(t *testing.T) {
	report := filepath.Join(t.TempDir(), "report") // glpsol deletes this path before it writes there
	solve := solverFor(t, "glpsol", convert.WriteLP, "--output", report, "--lp")
	for seed := range uint64(150) {
		p := randomProblem(t, seed)
		want := "Status: +INTEGER EMPTY"
		if count, cheapest := solveByTrying(p); count > 0 {
			want = fmt.Sprintf(`Status: +INTEGER OPTIMAL\nObjective: +cost = %d \(`, cheapest)
		}
		log := solve(p)
		text, err := os.ReadFile(report)
		require.NoError(t, err, log)
		require.Regexp(t, want, string(text), "seed %d", seed)
	}
}

func TestCNFRefusesHugeCounters(t *testing.T) {
	p, err := cover.Read(strings.NewReader("15000|a\n" + strings.Repeat("a\n", 30000)))
	require.NoError(t, err)
	require.ErrorContains(t, convert.WriteCNF(io.Discard, p), "which is the limit")
}

func TestCNFHeaderGivesItsSize(t *testing.T) {
	for seed := range uint64(500) {
		p := randomProblem(t, seed)
		var text strings.Builder
		require.NoError(t, convert.WriteCNF(&text, p))
		lines := strings.Split(strings.TrimSpace(text.String()), "\n")
		header, clauses, last := lines[1], lines[2:], p.NumOptions()
		for _, literal := range strings.Fields(strings.Join(clauses, " ")) {
			n, err := strconv.Atoi(literal)
			require.NoError(t, err)
			last = max(last, n, -n)
		}
		require.Equal(t, fmt.Sprintf("p cnf %d %d", last, len(clauses)), header, "seed %d", seed)
	}
}
