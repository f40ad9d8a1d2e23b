package cover_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
)

func TestCountAgreesWithBigInt(t *testing.T) {
	numbers := rapid.Custom(func(t *rapid.T) *big.Int {
		low := rapid.OneOf(rapid.Uint64(), rapid.Uint64Range(math.MaxUint64-2, math.MaxUint64)).Draw(t, "low")
		n := big.NewInt(rapid.SampledFrom([]int64{0, 0, 1, 1 << 40}).Draw(t, "high"))
		return n.Add(n.Lsh(n, 64), new(big.Int).SetUint64(low))
	})
	rapid.Check(t, func(t *rapid.T) {
		x, y := numbers.Draw(t, "x"), numbers.Draw(t, "y")
		c, d := cover.CountOfBig(x), cover.CountOfBig(y)
		require.Equal(t, new(big.Int).Add(x, y).String(), c.Add(d).String())
		require.Equal(t, x.Cmp(y), c.Cmp(d))
		require.Equal(t, fmt.Sprintf("%d %30v %s %x", x, x, x, x), fmt.Sprintf("%d %30v %s %x", c, c, c, c))
		require.Equal(t, x.IsUint64(), c.Is(x.Uint64()))
		if n, fits := c.Uint64(); x.IsUint64() {
			require.True(t, fits && n == x.Uint64())
		} else {
			require.True(t, !fits && n == math.MaxUint64)
		}

		c.Big().SetInt64(-1)
		text, err := json.Marshal(c)
		require.NoError(t, err)
		require.Equal(t, `"`+x.String()+`"`, string(text), "adding, and changing a copy, leave a count as it was")
		require.NoError(t, json.Unmarshal(text, &d))
		require.Zero(t, c.Cmp(d))
	})
}

func TestCountReadsOnlyDigits(t *testing.T) {
	for _, text := range []string{"", "-1", "+1", "1.0", "1e3", "0x10", "1_000", " 1", ">=5"} {
		require.Error(t, new(cover.Count).UnmarshalText([]byte(text)), text)
	}
}

func TestSmallCountAllocatesNothing(t *testing.T) {
	var total cover.Count
	require.Zero(t, testing.AllocsPerRun(9, func() { total = total.Add(cover.CountOf(1 << 59)) }))
	require.True(t, total.Is(10<<59))
}

func TestCountsCannotBeComparedByOperator(t *testing.T) {
	require.False(t, reflect.TypeFor[cover.Count]().Comparable())
}
