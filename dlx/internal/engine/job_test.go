package engine

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestJobCountsExactlyUpToItsLimit(t *testing.T) {
	numbers := rapid.OneOf(rapid.Uint64Range(0, 4), rapid.Uint64Range(math.MaxUint64-4, math.MaxUint64), rapid.Uint64())
	var job Job
	rapid.Check(t, func(t *rapid.T) {
		job.Limit = numbers.Draw(t, "limit")
		job.Start()
		want, limit := new(big.Int), new(big.Int).SetUint64(job.Limit)
		for _, n := range rapid.SliceOf(numbers).Draw(t, "counts") {
			want.Add(want, new(big.Int).SetUint64(n))
			reached := job.Limit > 0 && want.Cmp(limit) >= 0
			require.Equal(t, !reached, job.Add(n))
			require.Equal(t, reached, job.Stopped())
			if reached {
				want = limit
				break
			}
		}
		require.Equal(t, want.String(), job.Count().String())
	})
}
