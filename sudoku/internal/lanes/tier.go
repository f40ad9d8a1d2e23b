package lanes

// A Tier is an instruction set. All tiers make the same searches, step for step.
type Tier int

// The tiers. Those of one architecture go from slowest to fastest.
const (
	AVX2 Tier = iota
	AVX512
	// BITALG is AVX-512 with a population count, as on Ice Lake, Zen 4 and later.
	BITALG
	NEON
)

// Available returns nil if this CPU and this build run t, and otherwise the reason.
func (t Tier) Available() error {
	_, err := t.kernels()
	return err
}

// Best returns the fastest tier that is available, and AVX2 if none is.
func Best() Tier { return bestFrom(AVX2, NEON) }

// BestAVX512 is like [Best] among the tiers of AVX-512.
func BestAVX512() Tier { return bestFrom(AVX512, BITALG) }

func bestFrom(least, most Tier) Tier {
	best := most
	for best > least && best.Available() != nil {
		best--
	}
	return best
}
