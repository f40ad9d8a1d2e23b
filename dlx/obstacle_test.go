package dlx_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/exactcover/cover"
	"example.com/exactcover/dlx"
	"example.com/exactcover/dlx/internal/enginetest"
)

func TestObstacleNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"a b\na":                   `item "b" is in no option`,
		"3|a\na\na":                `item "a" is needed 3 times, but the options hold it only 2`,
		"a b | x\na x:red\nb x":    `items "a" and "b" leave no choice of options, and those clash on item "x"`,
		"a b c\na b\nb c\na c":     `every option holds a multiple of 2 primary items, but 3 are needed in all`,
		"a b c\na b\nb c\nb\nb\nb": `items "a" and "c" leave no choice of options, and those clash on item "b"`,
	} {
		p, err := cover.Read(strings.NewReader(text))
		require.NoError(t, err)
		require.EqualError(t, dlx.Obstacle(p), want)
	}
}

func TestSolvableProblemHasNoObstacle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			if p := enginetest.Problems(enginetest.AllFeatures()).Draw(t, "problem").Problem; dlx.Obstacle(p) != nil {
				require.Empty(t, enginetest.Oracle(p))
			}
		}
	})
}
