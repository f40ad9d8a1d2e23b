package sudoku

import (
	"example.com/exactcover/dlx"
	"example.com/exactcover/sudoku/internal/gac"
	"example.com/exactcover/sudoku/internal/lanes"
)

// backendTable lists the backends in the order that users see them.
func backendTable() []backendInfo {
	return []backendInfo{
		autoBackend(),

		// Exact cover.
		coverBackend(DLX, dlx.Links, "exact cover by Algorithm X over Dancing Links"),
		coverBackend(Textbook, dlx.Textbook, "dlx exactly as Knuth's book has it, to read and to compare with"),
		coverBackend(Cells, dlx.Cells, "exact cover on sparse sets, which learns from its failures"),
		coverBackend(Bits, dlx.Bits, "exact cover on a bit matrix that shrinks"),

		// Constraint propagation.
		constraintBackend(GAC, gac.AllDifferent, "forward checking plus generalized arc consistency on every unit"),
		constraintBackend(FC, gac.Trail, "forward checking on bit masks, undone from a trail"),
		constraintBackend(FCLCV, gac.LeastConstraining, "fc that tries the least constraining value first"),
		constraintBackend(FCSnapshot, gac.Snapshot, "fc undone from saved copies of the domains"),
		constraintBackend(FCList, gac.Lists, "fc with lists of values, the textbook baseline"),

		// Classic 9x9 only.
		bitboardBackend(),
		simdBackend(SIMD, lanes.Best(), "32 searches at once in vector lanes, on the best tier here"),
		simdBackend(SIMDAVX2, lanes.AVX2, "simd on AVX2"),
		simdBackend(SIMDAVX512, lanes.BestAVX512(), "simd on AVX-512"),
		simdBackend(SIMDNEON, lanes.NEON, "simd on the NEON of arm64"),
		bandsBackend(),
	}
}
