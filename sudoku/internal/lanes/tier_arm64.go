//go:build !purego

package lanes

import "errors"

// Every arm64 CPU that Go runs on has NEON.
func (t Tier) kernels() (kernels, error) {
	if t != NEON {
		return kernels{}, errors.New("AVX2 and AVX-512 need an amd64 CPU")
	}
	return kernels{loadNEON, propagateNEON, unloadNEON, pushNEON, popNEON}, nil
}
