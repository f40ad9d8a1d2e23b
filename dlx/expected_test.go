package dlx_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
)

// An instance is a file with a published count.
type instance struct {
	name, path string
	count      uint64
}

func (i instance) read(t testing.TB) *cover.Problem {
	p, err := cover.ReadFile(i.path)
	require.NoError(t, err)
	return p
}

// instancesIn returns the valid instances that a folder's expected.tsv lists.
func instancesIn(t testing.TB, folder string) []instance {
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	require.NoError(t, err)
	var instances []instance
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(row)
		if answer := fields[len(fields)-1]; answer != "error" {
			count, err := strconv.ParseUint(answer, 10, 64)
			require.NoError(t, err)
			instances = append(instances, instance{strings.TrimSuffix(fields[0], ".dlx"), filepath.Join(folder, fields[0]), count})
		}
	}
	require.NotEmpty(t, instances)
	return instances
}

// largeInstances returns the benchmark suite, which DLX_DATA makes longer.
func largeInstances(t testing.TB) []instance {
	if data := os.Getenv("DLX_DATA"); data != "" {
		return instancesIn(t, filepath.Join(data, "cover"))
	}
	return instancesIn(t, "../cover/testdata")
}

func requireInstance(t *testing.T, i instance, threads ...int) {
	p := i.read(t)
	forEachSetting(t, p, dlx.MemoAuto, threads, func(t *testing.T, s *dlx.Solver) {
		result, err := s.Count(t.Context(), 0)
		if errors.Is(err, dlx.ErrMemory) && result.Engine == dlx.Sweep {
			t.Skip(err)
		}
		requireResult(t, p, result, err, 0, i.count)
	})
}

func TestEdgeCounts(t *testing.T) {
	for _, i := range instancesIn(t, "../cover/testdata/edge") {
		t.Run(i.name, func(t *testing.T) { requireInstance(t, i, 1, 2, 8) })
	}
}

func TestAAWCounts(t *testing.T) {
	data := os.Getenv("DLX_DATA")
	if data == "" {
		t.Skip("DLX_DATA is not set")
	}
	for _, i := range instancesIn(t, filepath.Join(data, "cover", "aaw")) {
		t.Run(i.name, func(t *testing.T) { requireInstance(t, i, 1, 2, 8) })
	}
}

func TestLargeCounts(t *testing.T) {
	quick := []string{"mates-z2z2z2", "queendom7"}
	for k, i := range largeInstances(t) {
		t.Run(i.name, func(t *testing.T) {
			if os.Getenv("DLX_SLOW") != "1" && (testing.Short() || !slices.Contains(quick, i.name)) {
				t.Skip("slow: set DLX_SLOW=1")
			}
			requireInstance(t, i, []int{1, 2, 8}[k%3])
		})
	}
}

func BenchmarkCount(b *testing.B) {
	for _, i := range largeInstances(b) {
		for _, engine := range dlx.Engines() {
			if engine == dlx.Sweep {
				continue // it does nothing but memoise, and has a benchmark of its own
			}
			b.Run(fmt.Sprintf("set=%s/engine=%s", i.name, engine), func(b *testing.B) {
				s := newSolver(b, i.read(b), dlx.Settings{Engine: engine, Memo: dlx.MemoOff})
				for b.Loop() {
					result, err := s.Count(b.Context(), 0)
					require.NoError(b, err)
					require.Equal(b, cover.CountOf(i.count), result.Count)
				}
				b.ReportMetric(float64(s.Stats().Nodes), "nodes/op")
				b.ReportMetric(float64(s.Stats().Updates), "updates/op")
			})
		}
	}
}
