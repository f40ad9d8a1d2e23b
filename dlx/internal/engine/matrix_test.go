package engine

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/exactcover/cover"
)

func TestDroppingLoneItemsLeavesTheMatrixOfAProblemWithoutThem(t *testing.T) {
	read := func(text string) *Matrix {
		p, err := cover.Read(strings.NewReader(text))
		require.NoError(t, err)
		return NewMatrix(p)
	}
	m := read("a 0:2|b c | unused x lone y tinted\na x:r lone y\nb tinted:r x:g\nb y\n")
	m.DropLoneItems()
	want := read("a 0:2|b c | x y\na x:r y\nb x:g\nb y\n")
	want.Origins = []cover.Item{0, 1, 2, 4, 6}
	require.Equal(t, want, m)
}
