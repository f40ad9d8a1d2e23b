package benchreport

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzAnyResultsGiveAnErrorOrAWellFormedReport(f *testing.F) {
	f.Add("cpu: a\x1b\n" + strings.Repeat("BenchmarkCheck/set=a/backend=dlx/threads=2-8 1 5 ns/op 3 forms 1 records\n", 6) +
		"BenchmarkCheck/set=a/backend=<\uffff 1 1e20 ns/op 0 verified\nBenchmarkX/set=b/engine=c/d 1 1 wrong\n")
	f.Fuzz(func(t *testing.T, text string) {
		var report Report
		if report.Read(strings.NewReader(text), "results") != nil || report.Summarize(nil) != nil {
			return
		}
		var markdown, chart bytes.Buffer
		report.WriteMarkdown(&markdown, false)
		require.NotContains(t, markdown.String(), "\x1b")
		_, err := json.Marshal(report.Rows())
		require.NoError(t, err)
		require.NoError(t, report.WriteChart(&chart))
		for decoder := xml.NewDecoder(&chart); err == nil; {
			_, err = decoder.Token()
		}
		require.ErrorIs(t, err, io.EOF)
	})
}
