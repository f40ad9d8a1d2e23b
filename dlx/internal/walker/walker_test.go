package walker

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
	"example.com/exactcover/dlx/internal/sets"
)

func TestFindsASolutionOfItsPrefix(t *testing.T) {
	p := enginetest.BinaryMatrices(20, cover.Bounds{Min: 7, Max: 7})
	s, taken := sets.New(engine.NewMatrix(p)), []cover.Option{0, 1, 20}
	require.True(t, s.Load(taken, []cover.Option{2, 3}))
	left := 1000 * int64(p.NumEntries())
	job := engine.NewJob(func(work int64) bool { left -= work; return left > 0 })
	chosen, found := Find(s, job)
	require.True(t, found)
	require.NoError(t, p.Verify(append(taken, chosen...)))
	require.GreaterOrEqual(t, job.Stats.Nodes, uint64(len(chosen)))
	require.NotContains(t, chosen, cover.Option(2))
}
