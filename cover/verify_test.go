package cover_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

func TestVerify(t *testing.T) {
	p, err := cover.Read(strings.NewReader(`a 0:2|b | x
		a x:red
		b x:red
		b x:blue
		b x
		b
		a x
		b`))
	require.NoError(t, err)
	for _, solution := range [][]cover.Option{{0}, {5}, {1, 0}, {0, 1, 4}, {4, 5, 6}} {
		require.NoError(t, p.Verify(solution), solution)
	}
	for _, test := range []struct {
		options []cover.Option
		want    string
	}{
		{nil, `item "a" occurs 0 times`},
		{[]cover.Option{0, 1, 4, 6}, `item "b" occurs 3 times`},
		{[]cover.Option{0, 2}, `clash on item "x"`},
		{[]cover.Option{0, 3}, `clash on item "x"`},
		{[]cover.Option{3, 0}, `clash on item "x"`},
		{[]cover.Option{3, 5}, `clash on item "x"`},
		{[]cover.Option{0, 4, 4}, `option 4 is chosen twice`},
		{[]cover.Option{0, 7}, `there is no option 7`},
		{[]cover.Option{-1}, `there is no option -1`},
	} {
		err := p.Verify(test.options)
		require.ErrorIs(t, err, cover.ErrNotSolution)
		require.ErrorContains(t, err, test.want)
	}
}
