package cover_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

// expectedCounts maps the path of each file listed in dir to the last field of its row.
func expectedCounts(t testing.TB, dir string) map[string]string {
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	require.NoError(t, err)
	counts := map[string]string{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(row)
		counts[filepath.Join(dir, fields[0])] = fields[len(fields)-1]
	}
	return counts
}

func countSubsetsThatSolve(p *cover.Problem) (count int) {
	for subset := range 1 << p.NumOptions() {
		var options []cover.Option
		for o := range cover.Option(p.NumOptions()) {
			if subset>>o&1 == 1 {
				options = append(options, o)
			}
		}
		if p.Verify(options) == nil {
			count++
		}
	}
	return count
}

func TestReadEdgeCases(t *testing.T) {
	for path, want := range expectedCounts(t, "testdata/edge") {
		p, err := cover.ReadFile(path)
		if want == "error" {
			var fault *cover.SyntaxError
			if assert.ErrorAs(t, err, &fault, path) {
				assert.Equal(t, path, fault.File)
			}
		} else if assert.NoError(t, err, path) {
			assert.Equal(t, want, strconv.Itoa(countSubsetsThatSolve(p)), path)
		}
	}
}

func TestInstancesAreWrittenAsTheyWereRead(t *testing.T) {
	for path := range expectedCounts(t, "testdata") {
		p, err := cover.ReadFile(path)
		require.NoError(t, err)
		original, err := os.ReadFile(path)
		require.NoError(t, err)
		_, options, _ := strings.Cut(withoutComments(string(original)), "\n")
		_, writtenOptions, _ := strings.Cut(withoutComments(written(t, p)), "\n")
		assert.Equal(t, options, writtenOptions, path)
	}
}

func written(t require.TestingT, p *cover.Problem) string {
	var text strings.Builder
	require.NoError(t, cover.Write(&text, p))
	return text.String()
}

func withoutComments(text string) string {
	for strings.HasPrefix(text, "|") {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text
}
