//go:build !purego

package lanes

import (
	"errors"

	"golang.org/x/sys/cpu"
)

func (t Tier) kernels() (kernels, error) {
	switch {
	case t == NEON:
		return kernels{}, errors.New("NEON needs an arm64 CPU")
	case !cpu.X86.HasAVX2:
		return kernels{}, errors.New("this CPU lacks AVX2")
	case t == AVX2:
		return kernels{loadAVX2, propagateAVX2, unloadAVX2, pushAVX2, popAVX2}, nil
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512VL:
		return kernels{}, errors.New("this CPU lacks AVX-512 (F, BW and VL)")
	case t == AVX512:
		return kernels{loadAVX512, propagateAVX512, unloadAVX512, pushAVX512, popAVX512}, nil
	case !cpu.X86.HasAVX512BITALG:
		return kernels{}, errors.New("this CPU lacks AVX-512 BITALG")
	}
	return kernels{loadAVX512, propagateBITALG, unloadAVX512, pushAVX512, popAVX512}, nil
}
