package bitmatrix

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/enginetest"
)

func TestOrderChangesOnlyAWideFrontier(t *testing.T) {
	for _, p := range []*cover.Problem{enginetest.Dominoes(30, 4), enginetest.Dominoes(8, 8), enginetest.Queens(8)} {
		order, _ := narrowOrder(engine.NewMatrix(p))
		require.IsIncreasing(t, order)
	}
	_, frontier := narrowOrder(engine.NewMatrix(enginetest.Dominoes(4, 30)))
	require.LessOrEqual(t, frontier, 5)
}
