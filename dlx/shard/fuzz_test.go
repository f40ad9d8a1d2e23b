package shard

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/dlx"
)

// The fuzzer's text is sealed here, or it would never get past the digest.
func fuzzRecord(f *testing.F, path, kind string, check func(*testing.T, *Plan, *recordReader)) {
	plan, err := Open("testdata/version1")
	require.NoError(f, err)
	seed, err := os.ReadFile(path)
	require.NoError(f, err)
	f.Add(seed[:len(seed)-len("end \n"+plan.digest)])
	f.Fuzz(func(t *testing.T, content []byte) {
		if _, err := parseRecord(path, kind, content); err == nil {
			return
		}
		sealed, _ := seal(content[:len(content):len(content)])
		if r, err := parseRecord(path, kind, sealed); err == nil {
			check(t, plan, r)
		}
	})
}

func FuzzPlan(f *testing.F) {
	fuzzRecord(f, "testdata/version1/plan.txt", planKind, func(t *testing.T, original *Plan, r *recordReader) {
		r.field("problem")
		plan := &Plan{problem: original.problem}
		if plan.readParts(r) == nil && plan.checkPartition() == nil {
			require.Equal(t, countAllPrefixes(t, original), countAllPrefixes(t, plan))
		}
	})
}

func countAllPrefixes(t *testing.T, plan *Plan) string {
	solver, err := dlx.NewSolver(plan.problem, dlx.Settings{Engine: dlx.Links})
	require.NoError(t, err)
	var total Tally
	for i := range plan.parts {
		tally, err := planRun{Plan: plan, solver: solver}.countPrefix(t.Context(), i)
		require.NoError(t, err)
		total = total.plus(tally)
	}
	return total.Count.String()
}

func FuzzResult(f *testing.F) {
	fuzzRecord(f, "testdata/version1/results/0.result", resultKind, func(t *testing.T, plan *Plan, r *recordReader) {
		if l, err := plan.parseLedger(0, r); err == nil {
			for prefix := range l {
				require.Contains(t, plan.shards[0], prefix)
			}
		}
	})
}
