//go:build !amd64 || purego

package bands

func sumStrips(sum *strip, strips []strip, chosen []uint16) { sumStripsGo(sum, strips, chosen) }

func sumProducts(sums *[numPairs]uint64, first, second, third []vector, runs []run, terms []term) {
	sumProductsGo(sums, first, second, third, runs, terms)
}
