package lanes

// A Tier is an instruction set. All tiers make the same searches, step for step.
type Tier int

// The tiers, slowest first.
const (
	AVX2 Tier = iota
	AVX512
	// BITALG is AVX-512 with a population count, as on Ice Lake, Zen 4 and later.
	BITALG
)

// Available returns nil if this CPU and this build run t, and otherwise the reason.
func (t Tier) Available() error {
	_, err := t.kernels()
	return err
}

// Best returns the fastest tier that is available, and AVX2 if none is.
func Best() Tier {
	best := BITALG
	for best > AVX2 && best.Available() != nil {
		best--
	}
	return best
}
