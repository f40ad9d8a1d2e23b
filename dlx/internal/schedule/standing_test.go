package schedule

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

// A sweep that has its count, and has only a solution left to name, must keep the lead.
func TestMethodThatIsAllButDoneHasLittleLeft(t *testing.T) {
	var s standing
	for _, done := range []float64{0.25, 0.5, math.Nextafter(1, 2)} {
		s.work, s.tally.Fraction = int64(done*1e6), done
		s.forecast(0)
	}
	require.Equal(t, 1.0, s.left)
}
