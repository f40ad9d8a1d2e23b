package engine

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

func matrixOf(t *testing.T, text string) *Matrix {
	p, err := cover.Read(strings.NewReader(strings.ReplaceAll(text, "; ", "\n")))
	require.NoError(t, err)
	return NewMatrix(p)
}

func requireMatrix(t *testing.T, text string, got *Matrix) {
	want := matrixOf(t, text)
	want.Origins = got.Origins
	require.Equal(t, want, got)
}

func TestLean(t *testing.T) {
	for name, c := range map[string]struct{ given, want string }{
		"lone items":       {"a b | unused x lone tinted; a x:r lone; b tinted:r x:g; b x:r", "a b | x; a x:r; b x:g; b x:r"},
		"needless colours": {"a b | x y; a x:r y:r; b x:g y:r; b x", "a b | x; a x; b x; b x"},
		"at most once":     {"0:1|x a b; a x; b x; a b", "a b | x; a x; b x; a b"},
		"room for all":     {"a b 0:2|x 0:2|y; a x y; b x y; a y", "a b 0:2|y; a y; b y; a y"},
		"twins":            {"a b c | x y; a b x y; a b; c x y; c", "a c | x; a x; a; c x; c"},
		"implied":          {"a b 0:2|c | x y; a c x y:r; a c x y:r; a c; b", "a b; a; a; a; b"},
		"tighter bounds":   {"1:2|a 0:1|b 2|c; a b c; a b c; a b c", "2|c | b; b c; b c; b c"},
		"coloured company": {"a b | x y; a x y:r; b x y:r; a y:g; b y:g", "a b | x y; a x y:r; b x y:r; a y:g; b y:g"},
		"the only primary": {"a b 0:1|x 0:1|y; a x; x; a y; b y", "a b 0:1|x | y; a x; x; a y; b y"},
	} {
		t.Run(name, func(t *testing.T) { requireMatrix(t, c.want, matrixOf(t, c.given).Lean()) })
	}
}

func TestLeanKeepsTheIdsOfItems(t *testing.T) {
	m := matrixOf(t, "0:1|x a b | lone y; a x y; b x lone; b y").Lean()
	require.Equal(t, []cover.Item{1, 2, 0, 4}, m.Origins)
}

func TestWithoutSlack(t *testing.T) {
	// Without y and z, their option would have no primary item. w has two ways to go unused.
	s := matrixOf(t, "a b w x y z; x; a x; b x; a w; b; y z; y; z; w; w; b").WithoutSlack()
	requireMatrix(t, "a b w y z | x; a x; b x; a w; b; y z; y; z; w; w; b", s.Matrix)
	require.Equal(t, []cover.Option{3, 4, 5, 0}, s.Complete(nil, []cover.Option{2, 3, 4}))
	require.Nil(t, matrixOf(t, "a b; a b; a; b").WithoutSlack())
}
