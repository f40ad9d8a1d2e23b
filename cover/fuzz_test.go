package cover_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

func FuzzReadKnuth(f *testing.F)    { fuzzFormat(f, cover.FormatKnuth) }
func FuzzReadAAW(f *testing.F)      { fuzzFormat(f, cover.FormatAAW) }
func FuzzReadMatrix(f *testing.F)   { fuzzFormat(f, cover.FormatMatrix) }
func FuzzReadEC(f *testing.F)       { fuzzFormat(f, cover.FormatEC) }
func FuzzReadORLib(f *testing.F)    { fuzzFormat(f, cover.FormatORLib) }
func FuzzReadDetected(f *testing.F) { fuzzFormat(f, cover.FormatAuto) }

// fuzzFormat holds that a text is either refused at a place, or read as a
// problem that survives being written and read again.
func fuzzFormat(f *testing.F, format cover.Format) {
	for path := range expectedCounts(f, "testdata/edge") {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(text))
	}
	for _, text := range []string{"// c\na[0:2] \\\nb | x\na x:R // d\n", ",a,\"b\"\nr,1,0\n", "1 0\n0 1\n", "101\n010\n", "< a >\na;",
		"A = [[1,0],\n[0,1]]", "sep=;\nTitle\n#;a\n# 1;1\n", "2 1\na b\na\n", "p ec 2 1\ns 1 2\n", "2 1\n5 2 1 2\n",
		"| names: percent-encoded\na%20b c\nc\n| symmetry: a%20b c\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		document, err := read(text, cover.ReadSettings{Format: format, KeepText: true})
		if err != nil {
			var fault *cover.SyntaxError
			require.ErrorAs(t, err, &fault)
			require.Positive(t, min(fault.Line, fault.Column))
			require.NotContains(t, fault.Cause, cover.ErrInvalid.Error(), "the reader left a check to the builder")
			return
		}
		p := document.Problem
		for o := range cover.Option(p.NumOptions()) {
			require.NotEmpty(t, document.OptionText(o))
		}
		again, err := cover.Read(strings.NewReader(written(t, p)))
		require.NoError(t, err)
		assertSameOptions(t, p, again)
	})
}
