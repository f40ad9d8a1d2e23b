package simplify

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx/internal/engine"
	"example.com/exactcover/dlx/internal/sets"
)

// Hashes hardly ever collide, so no other test has unlike options compared.
func TestOnlyEqualOptionsReplaceEachOther(t *testing.T) {
	p, err := cover.Read(strings.NewReader("a b | x lone\na x:r\nx:r lone a\na x:g\na x\na b x:r\na\nb x:r\n"))
	require.NoError(t, err)
	s := sets.New(engine.NewMatrix(p))
	require.True(t, s.Load(nil, nil))
	twins := FindTwins(s, func(int64) bool { return true })
	require.Equal(t, []sets.Option{1}, twins.younger)
	for a := range sets.Option(s.NumOptions()) {
		for b := range a {
			require.Equal(t, a == 1, twins.replaces(a, b) && twins.replaces(b, a), "%d and %d", a, b)
		}
	}
}
