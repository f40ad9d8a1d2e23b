//go:build !purego

package bands

import "golang.org/x/sys/cpu"

func sumStrips(sum *strip, strips []strip, chosen []uint16) {
	if cpu.X86.HasAVX2 {
		sumStripsAVX2(sum, strips, chosen)
	} else {
		sumStripsGo(sum, strips, chosen)
	}
}

func sumProducts(sums *[numPairs]uint64, first, second, third []vector, runs []run, terms []term) {
	if cpu.X86.HasAVX2 {
		sumProductsAVX2(sums, first, second, third, runs, terms)
	} else {
		sumProductsGo(sums, first, second, third, runs, terms)
	}
}

//go:noescape
func sumStripsAVX2(sum *strip, strips []strip, chosen []uint16)

// sumProductsAVX2 needs at least one run, and a term in each.
//
//go:noescape
func sumProductsAVX2(sums *[numPairs]uint64, first, second, third []vector, runs []run, terms []term)
